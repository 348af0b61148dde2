//! The faces and pages that the web page can ask for, and how they are drawn for it.

use std::sync::Arc;

use serde::Serialize;

use crate::cache;
use crate::face::Face;
use crate::memo::Digest;
use crate::paint::{self, FlatImage, Flattener, dpi_within};
use crate::press::Press;
use crate::sheet::{Finish, Page, Placement};
use crate::units::{Contour, Mm, Point, Shape, Size};

/// Faces are drawn with this much bleed, which the web page crops until its guides are on.
const BLEED: Mm = Mm(3.0);

/// Something that can be drawn as a PNG when it is asked for.
#[derive(Clone)]
pub enum Drawing {
    Face(Arc<Face>, Finish),
    Page(Arc<Page>),
}

/// How closely a picture is looked at, which decides its resolution.
#[derive(Clone, Copy)]
pub enum Zoom {
    /// It is one of many in the gallery.
    Gallery,
    /// It has been opened by itself.
    CloseUp,
}

/// A drawing, with what the web page must know to lay it out before its PNG has come.
#[derive(Clone, Serialize)]
pub struct PreviewPicture {
    /// The digest of what it shows, which is the name that the web page asks for it by.
    pub id: Digest,
    /// In millimetres, without bleed.
    width: f64,
    height: f64,
    bleed: f64,
    /// The corners of each line to cut along.
    cut: Vec<Vec<[f32; 2]>>,
    /// The same for the edge of the zone that is safe for text.
    safe: Vec<Vec<[f32; 2]>>,
    #[serde(skip)]
    pub drawing: Drawing,
}

fn pairs(contours: Vec<Contour>) -> Vec<Vec<[f32; 2]>> {
    let pair = |point: Point| [point.x.0 as f32, point.y.0 as f32];
    contours.into_iter().map(|contour| contour.into_iter().map(pair).collect()).collect()
}

impl PreviewPicture {
    /// The picture of a face. `printed_bleed` is its component's. With no bleed, the face looks
    /// inside its trim just as it prints, with any white corners.
    pub fn of_face(face: &Arc<Face>, printed_bleed: Mm) -> PreviewPicture {
        let finish = Finish { fills_gaps: printed_bleed > Mm::ZERO, ..Finish::PRINT };
        PreviewPicture {
            id: Digest::of(&(face.digest, finish)),
            width: face.size.width.0,
            height: face.size.height.0,
            bleed: BLEED.0,
            cut: pairs(face.shape.cuts(face.size)),
            safe: pairs(face.shape.offset_cuts(face.size, -face.safe_distance)),
            drawing: Drawing::Face(Arc::clone(face), finish),
        }
    }

    pub fn of_page(page: Page) -> PreviewPicture {
        PreviewPicture {
            id: page.digest(),
            width: page.size.width.0,
            height: page.size.height.0,
            bleed: 0.0,
            cut: pairs(Shape::Square.cuts(page.size)),
            safe: Vec::new(),
            drawing: Drawing::Page(Arc::new(page)),
        }
    }
}

impl Zoom {
    /// The resolution for something of this size. It is lower for large things, such as boards.
    fn dpi(self, size: Size) -> u32 {
        const GALLERY_DPI: u32 = 170;
        const GALLERY_MOST_PIXELS: u32 = 1200;
        const CLOSE_UP_DPI: u32 = 450;
        const CLOSE_UP_MOST_PIXELS: u32 = 3000;
        match self {
            Zoom::Gallery => dpi_within(size, GALLERY_DPI, GALLERY_MOST_PIXELS),
            Zoom::CloseUp => dpi_within(size, CLOSE_UP_DPI, CLOSE_UP_MOST_PIXELS),
        }
    }
}

impl Drawing {
    /// The bytes of a PNG file, or `None` if it cannot be drawn.
    pub fn png(&self, zoom: Zoom) -> Option<Vec<u8>> {
        match self {
            Drawing::Face(face, finish) if face.layers.iter().any(paint::has_large_art) => {
                let key = ("preview", face.digest, finish, zoom.dpi(face.size));
                cache::get_or_make(&key, || self.draw_png(zoom))
            }
            Drawing::Face(..) | Drawing::Page(_) => self.draw_png(zoom),
        }
    }

    /// Like `png`, in the colours that the built-in press would print.
    pub fn proof_png(&self, zoom: Zoom) -> Option<Vec<u8>> {
        self.draw(zoom)?.recoloured(|row| Press::built_in().proof(row)).png(None)
    }

    fn draw_png(&self, zoom: Zoom) -> Option<Vec<u8>> {
        self.draw(zoom)?.png(None)
    }

    fn draw(&self, zoom: Zoom) -> Option<FlatImage> {
        match self {
            Drawing::Face(face, finish) => {
                let placement = Placement { finish: *finish, ..Placement::alone(face, BLEED) };
                Flattener::alone(&placement, zoom.dpi(face.size))
            }
            Drawing::Page(page) => paint::page(page, zoom.dpi(page.size)),
        }
    }
}

//! A face or a sheet that the page can ask for.

use std::sync::Arc;

use serde::Serialize;

use crate::face::Face;
use crate::memo::Digest;
use crate::paint::{self, Flattener, dpi_within};
use crate::sheet::{Page, Placement};
use crate::units::{Mm, Size};

/// Faces are drawn with this much bleed, which the page crops until its guides are on.
pub const BLEED: Mm = Mm(3.0);

#[derive(Clone)]
pub enum Drawing {
    Face(Arc<Face>),
    Sheet(Arc<Page>),
}

#[derive(Clone, Copy)]
pub enum Detail {
    Gallery,
    Zoomed,
}

/// A drawing, and what the page must know to lay it out before it has come.
#[derive(Clone, Serialize)]
pub struct Picture {
    pub id: Digest,
    width: f64,
    height: f64,
    shape: &'static str,
    #[serde(skip)]
    pub drawing: Drawing,
}

impl Picture {
    pub fn of_face(face: &Arc<Face>) -> Picture {
        let Size { width, height } = face.size;
        let drawing = Drawing::Face(Arc::clone(face));
        Picture {
            id: face.digest,
            width: width.0,
            height: height.0,
            shape: face.shape.name(),
            drawing,
        }
    }

    pub fn of_sheet(page: Page) -> Picture {
        let (id, Size { width, height }) = (page.digest(), page.size);
        Picture {
            id,
            width: width.0,
            height: height.0,
            shape: "sheet",
            drawing: Drawing::Sheet(Arc::new(page)),
        }
    }
}

impl Drawing {
    pub fn png(&self, detail: Detail) -> Option<Vec<u8>> {
        let dpi = |size: Size| match detail {
            Detail::Gallery => dpi_within(size, 170, 1200),
            Detail::Zoomed => dpi_within(size, 450, 3000),
        };
        let flat = match self {
            Drawing::Face(face) => Flattener::alone(&Placement::alone(face, BLEED), dpi(face.size)),
            Drawing::Sheet(page) => paint::page(page, dpi(page.size)),
        };
        flat?.png(None)
    }
}

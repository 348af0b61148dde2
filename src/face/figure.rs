//! An icon with a figure on it, as `:coin(3):` asks for.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::ImageRendering;
use svgtypes::Color;

use super::fragment::{Art, ArtImage};
use super::geometry::Extent;
use super::languages::Languages;
use super::markup::hex;
use super::opacity;
use super::renderer::FaceRenderer;
use crate::diag::{Fallible, xml_escaped};
use crate::expr::contrast;
use crate::memo::Digest;
use crate::world::File;

/// The height of an icon, in the units of the elements that are written here.
const HEIGHT: f32 = 100.0;
/// The font size of a figure that has room.
const FONT_SIZE: f32 = 78.0;
/// The share of the icon's width that a figure may take.
const WIDTH_SHARE: f32 = 0.92;
/// The width of the line round the figure, half of which is hidden by it.
const HALO_WIDTH: f32 = 17.0;
/// An oval of the icon's colour covers what the icon has in its middle, such as the sign on a coin.
const OVAL_RADII: [f32; 2] = [21.0, 29.0];
/// The icon's colour is measured in a square of this many pixels, of which the middle half counts.
const SAMPLE_PIXELS: u32 = 32;
/// An icon that covers less of its middle than this is no ground for a figure.
const LEAST_COVER: f32 = 0.4;

/// Keeps the characters on its two sides on one line.
const WORD_JOINER: &str = "\u{2060}";
const NO_BREAK_SPACE: &str = "\u{a0}";

/// The SVG elements of an icon, in a box of `size`.
pub(super) struct IconDrawing {
    pub elements: String,
    pub size: Extent,
}

fn black_or_white_on(ground: Color) -> Color {
    let is_light = contrast(Color::black(), ground) > contrast(Color::white(), ground);
    if is_light { Color::black() } else { Color::white() }
}

/// The colour of the middle of some art, unless that is mostly clear.
fn middle_colour(art: &Art) -> Option<Color> {
    let ArtImage::Vector(fragment) = &art.image else { return None };
    let tree =
        fragment.tree(&|raster| opacity::thumbnail(raster), ImageRendering::default()).ok()?;
    let side = SAMPLE_PIXELS as f32;
    let mut middle = Pixmap::new(SAMPLE_PIXELS / 2, SAMPLE_PIXELS / 2)?;
    let onto_middle = Transform::from_scale(side / art.size.width, side / art.size.height)
        .post_translate(-side / 4.0, -side / 4.0);
    resvg::render(&tree, onto_middle, &mut middle.as_mut());

    // The pixels are premultiplied, so each counts by its alpha.
    let sum = |channel: usize| -> f32 {
        middle.data().chunks(4).map(|pixel| f32::from(pixel[channel])).sum()
    };
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(sum);
    let cover = alpha / (255.0 * middle.pixels().len() as f32);
    let [red, green, blue] = [red, green, blue].map(|total| (255.0 * total / alpha) as u8);
    (cover >= LEAST_COVER).then(|| Color::new_rgb(red, green, blue))
}

impl IconDrawing {
    /// The drawing as a file that lies beside the file at `path`.
    pub fn file_beside(&self, path: &str) -> Arc<File> {
        let Extent { width, height } = self.size;
        let svg = format!("<svg viewBox=\"0 0 {width} {height}\">{}</svg>", self.elements);
        let path = format!("{path}#{}", Digest::of(&svg));
        File::new("an icon with a figure".to_owned(), path, svg.into_bytes().into())
    }

    /// Covers the middle of the icon with an oval of this colour.
    fn add_oval(&mut self, colour: Color) {
        let [rx, ry] = OVAL_RADII;
        self.elements += &format!(
            "<ellipse cx=\"{}\" cy=\"{}\" rx=\"{rx}\" ry=\"{ry}\" fill=\"{}\"/>",
            self.size.width / 2.0,
            HEIGHT / 2.0,
            hex(colour)
        );
    }

    /// Writes a figure across the middle of the icon, in `ink` with a line of `halo` round it.
    fn add_figure(&mut self, figure: &str, ink: Color, halo: Color) {
        let width = self.size.width;
        let room = width * WIDTH_SHARE;
        self.elements += &format!(
            "<text data-box=\"{} 0 {room} {HEIGHT}\" data-valign=\"middle\" text-anchor=\"middle\" \
             font-size=\"{FONT_SIZE}\" font-weight=\"bold\" fill=\"{}\" stroke=\"{}\" \
             stroke-width=\"{HALO_WIDTH}\" stroke-linejoin=\"round\" paint-order=\"stroke\">{}</text>",
            (width - room) / 2.0,
            hex(ink),
            hex(halo),
            unbreakable(figure)
        );
    }
}

impl FaceRenderer {
    /// Draws the icon of this name and file, in a text of this colour. The figure is black or white,
    /// as suits the icon, and has a halo that hides the icon's details next to it.
    pub(super) fn icon_drawing(
        &self,
        name: &str,
        file: &Arc<File>,
        figure: Option<&str>,
        colour: Color,
    ) -> Fallible<IconDrawing> {
        let (art_width, art_height) = self.art_size(file)?;
        let width = HEIGHT * art_width / art_height;
        let ending = if file.path.ends_with(".png") { "png" } else { "svg" };
        let elements = format!(
            "<image href=\"icons/{}.{ending}\" width=\"{width}\" height=\"{HEIGHT}\" color=\"{}\"/>",
            xml_escaped(name),
            hex(colour)
        );
        let mut drawing = IconDrawing { elements, size: Extent { width, height: HEIGHT } };
        let Some(figure) = figure else { return Ok(drawing) };

        let bare = drawing.file_beside(&icons_folder(name, file));
        let ground = self.icon_grounds.get(bare.path.clone(), || {
            let art = self.read_art(&bare, None, colour, 0, &Languages::default()).ok()?;
            middle_colour(&art)
        });
        if let Some(ground) = ground {
            drawing.add_oval(ground);
            drawing.add_figure(figure, black_or_white_on(ground), ground);
        } else {
            let ink = Color { alpha: u8::MAX, ..colour };
            drawing.add_figure(figure, ink, black_or_white_on(colour));
        }
        Ok(drawing)
    }
}

/// The path of the `icons` folder that an icon was found in. A file that has this path finds it again.
pub(super) fn icons_folder(name: &str, file: &File) -> String {
    // An icon in a subfolder lies one deeper, while a pack lies in the folder itself.
    let depth = if file.path.contains(&format!("/{name}.")) { name.split('/').count() } else { 1 };
    file.path.rsplitn(depth + 1, '/').last().unwrap_or_default().to_owned()
}

/// The figure as SVG text, with word joiners that keep it on one line.
fn unbreakable(figure: &str) -> String {
    let characters: Vec<String> =
        figure.chars().map(|c| xml_escaped(&c.to_string()).to_string()).collect();
    characters.join(WORD_JOINER).replace(' ', NO_BREAK_SPACE)
}

//! Reads a PDF back: pictures through hayro, which shares no code with the writer, and text.

use std::collections::HashMap;
use std::path::Path;

use hayro::vello_cpu::color::palette::css::WHITE;
use lopdf::{Document, Object};

use super::Picture;

/// A PDF file as bytes, as objects, and ready to be drawn. Pages count from 0.
pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: Document,
    drawn: hayro::hayro_syntax::Pdf,
}

impl Pdf {
    pub fn read(path: &Path) -> Pdf {
        let bytes = std::fs::read(path).unwrap();
        Pdf {
            document: Document::load_mem(&bytes).unwrap(),
            drawn: hayro::hayro_syntax::Pdf::new(bytes.clone()).unwrap(),
            bytes,
        }
    }

    pub fn pages(&self) -> usize {
        self.drawn.pages().len()
    }

    /// A page's width and height, to a hundredth of a millimetre.
    pub fn size(&self, page: usize) -> (f64, f64) {
        let (width, height) = self.drawn.pages()[page].render_dimensions();
        let millimetres = |points: f32| (f64::from(points) / 72.0 * 2540.0).round() / 100.0;
        (millimetres(width), millimetres(height))
    }

    /// Draws a page on white paper.
    pub fn picture(&self, page: usize, dpi: u16) -> Picture {
        // The nudge keeps rounding from dropping the last row or column of pixels.
        let scale = f32::from(dpi) / 72.0 * 1.000_001;
        let settings = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let pixmap = hayro::render(
            &self.drawn.pages()[page],
            &hayro::RenderCache::new(),
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let pixels = pixmap
            .data_as_u8_slice()
            .as_chunks()
            .0
            .iter()
            .map(|[red, green, blue, _]| [*red, *green, *blue])
            .collect();
        Picture::new(pixmap.width().into(), pixels, dpi)
    }

    /// The image objects, not counting masks.
    pub fn images(&self) -> Vec<&lopdf::Stream> {
        let streams = self.document.objects.values().filter_map(|object| object.as_stream().ok());
        streams.filter(|stream| is_colour_image(stream)).collect()
    }

    /// The text that each code of a font stands for.
    fn letters(&self, font: &lopdf::Dictionary) -> HashMap<u8, String> {
        let stream = font.get_deref(b"ToUnicode", &self.document).unwrap().as_stream().unwrap();
        let map = String::from_utf8(stream.decompressed_content().unwrap()).unwrap();
        map.lines().filter_map(parse_mapping).collect()
    }

    /// The page's text in drawing order, a line to each baseline, with glyphs from left to right.
    pub fn lines(&self, page: usize) -> Vec<String> {
        let id = self.document.page_iter().nth(page).unwrap();
        let fonts: HashMap<_, _> = self
            .document
            .get_page_fonts(id)
            .unwrap()
            .into_iter()
            .map(|(name, font)| (name, self.letters(font)))
            .collect();
        let mut lines: Vec<String> = Vec::new();
        let mut font = None;
        let mut baseline = None;
        for operation in self.document.get_and_decode_page_content(id).unwrap().operations {
            // `BT` begins a text, `Tf` sets its font, `Tm` positions it and `TJ` shows glyphs.
            match operation.operator.as_str() {
                "BT" => baseline = None,
                "Tf" => font = fonts.get(operation.operands[0].as_name().unwrap()),
                "Tm" => {
                    let y = operation.operands[5].as_float().ok();
                    if y != baseline {
                        lines.push(String::new());
                    }
                    baseline = y;
                }
                "TJ" => {
                    let line = lines.last_mut().unwrap();
                    let items = operation.operands[0].as_array().unwrap();
                    for code in items.iter().filter_map(|item| item.as_str().ok()).flatten() {
                        line.push_str(&font.unwrap()[code]);
                    }
                }
                _ => {}
            }
        }
        lines
    }

    /// The page's `lines`, joined by line breaks.
    pub fn text(&self, page: usize) -> String {
        self.lines(page).join("\n")
    }

    /// The value of a key of the catalogue's viewer preferences.
    pub fn preference(&self, key: &str) -> String {
        let preferences =
            self.document.catalog().unwrap().get(b"ViewerPreferences").unwrap().as_dict().unwrap();
        String::from_utf8_lossy(preferences.get(key.as_bytes()).unwrap().as_name().unwrap())
            .into_owned()
    }
}

/// Masks are the only grey images.
fn is_colour_image(stream: &lopdf::Stream) -> bool {
    let colour_space = stream.dict.get(b"ColorSpace").and_then(Object::as_name).ok();
    stream.dict.has(b"Width") && colour_space != Some(b"DeviceGray")
}

/// Reads a line such as `<01> <0041>` of a ToUnicode map: a glyph's code, and its text in UTF-16.
fn parse_mapping(line: &str) -> Option<(u8, String)> {
    let (code, hex) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
    let unit_at = |start: usize| u16::from_str_radix(&hex[start..start + 4], 16).unwrap();
    let units: Vec<u16> = (0..hex.len()).step_by(4).map(unit_at).collect();
    Some((u8::from_str_radix(code, 16).ok()?, String::from_utf16(&units).ok()?))
}

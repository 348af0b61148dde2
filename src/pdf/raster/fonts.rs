//! Type 3 fonts, made of just the glyphs that are used. Footers and the rulebook are drawn with
//! them. Faces, which are bitmaps, get blank glyphs so that their text can be searched.

use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Slice;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};
use resvg::tiny_skia::{Path, PathSegment, Point};

use crate::memo::Digest;
use crate::paint::deflate;
use crate::text::{Font, Glyph, GlyphRun};

pub const UNITS_PER_EM: f32 = 1000.0;
/// The lowest character code in use. PDF treats code 32 as a space, whatever it stands for.
const FIRST_CODE: usize = 33;
/// Readers guess the size of a Type 3 font from its glyph `m`, and split a word where that guess
/// changes. So every font has the same unused one, with the width that they expect.
const YARDSTICK_WIDTH: f32 = 600.0;
const CODES_PER_FONT: usize = 256 - FIRST_CODE;

/// How a page asks for one character.
pub struct CharacterCode {
    /// The number of the Type 3 font that holds it.
    pub font: usize,
    pub byte: u8,
    /// How far it moves the pen, in thousandths of an em.
    pub width: f32,
}

/// What makes two characters the same.
#[derive(PartialEq, Eq, Hash)]
struct CharacterKey {
    font: Digest,
    /// `None` for invisible text.
    glyph: Option<u16>,
    /// The text that a search or a copy gives for it.
    text: String,
    /// Kerning changes it, and readers split a word where a glyph ends short of the next.
    width: i32,
}

struct Character {
    /// The font and the glyph to draw, or `None` for invisible text.
    glyph: Option<(Arc<Font>, u16)>,
}

/// Every character of one PDF file. They are dealt into fonts in the order of their first use.
#[derive(Default)]
pub struct Type3Fonts {
    characters: IndexMap<CharacterKey, Character>,
}

/// A stream object that holds these bytes, compressed.
pub fn compressed(content: &[u8]) -> Stream {
    const ZLIB_LEVEL: u32 = 4;
    Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(content, ZLIB_LEVEL))
}

/// A point of an outline, in the font's units with y pointing up.
fn font_units(point: Point) -> String {
    format!("{:.0} {:.0}", point.x * UNITS_PER_EM, -point.y * UNITS_PER_EM)
}

/// PDF has only cubic curves. This is the control point, next to `end`, of the one that equals a
/// quadratic curve.
fn cubic_control(end: Point, quadratic_control: Point) -> Point {
    let x = (end.x + 2.0 * quadratic_control.x) / 3.0;
    let y = (end.y + 2.0 * quadratic_control.y) / 3.0;
    Point::from_xy(x, y)
}

/// The operators that draw one glyph. `d1` gives its width and its bounds.
fn glyph_procedure(width: f32, outline: Option<&Path>) -> String {
    const MARGIN_EMS: f32 = 0.01;
    let Some(outline) = outline else { return format!("{width} 0 0 -200 {width} 800 d1\n") };
    let bounds = outline.bounds();
    let bottom_left = Point::from_xy(bounds.left() - MARGIN_EMS, bounds.bottom() + MARGIN_EMS);
    let top_right = Point::from_xy(bounds.right() + MARGIN_EMS, bounds.top() - MARGIN_EMS);
    let mut procedure =
        format!("{width} 0 {} {} d1\n", font_units(bottom_left), font_units(top_right));

    let mut pen = Point::zero();
    for segment in outline.segments() {
        let (points, operator) = match segment {
            PathSegment::MoveTo(to) => (vec![to], "m"),
            PathSegment::LineTo(to) => (vec![to], "l"),
            PathSegment::QuadTo(control, to) => {
                (vec![cubic_control(pen, control), cubic_control(to, control), to], "c")
            }
            PathSegment::CubicTo(first, second, to) => (vec![first, second, to], "c"),
            PathSegment::Close => (Vec::new(), "h"),
        };
        pen = points.last().copied().unwrap_or(pen);
        let operands: Vec<String> = points.into_iter().map(font_units).collect();
        procedure += &format!("{} {operator}\n", operands.join(" "));
    }
    procedure + "f\n"
}

/// The later glyphs of a cluster stand for no text, which is spelt as a joiner of no width.
fn utf16_hex(text: &str) -> String {
    let text = if text.is_empty() { "\u{2060}" } else { text };
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// The map from a font's codes to their text, which lets a viewer search and copy it.
fn to_unicode_map(characters: &Slice<CharacterKey, Character>) -> String {
    const MOST_PER_BLOCK: usize = 100;
    let mut map = String::from(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n\
         1 begincodespacerange <00> <FF> endcodespacerange\n",
    );
    let entries: Vec<String> = std::iter::zip(FIRST_CODE.., characters.keys())
        .map(|(code, key)| format!("<{code:02X}> <{}>\n", utf16_hex(&key.text)))
        .collect();
    for block in entries.chunks(MOST_PER_BLOCK) {
        map += &format!("{} beginbfchar\n{}endbfchar\n", block.len(), block.concat());
    }
    map + "endcmap CMapName currentdict /CMap defineresource pop end end\n"
}

/// One font's dictionary. The streams that it refers to are added to the file.
fn font_dictionary(characters: &Slice<CharacterKey, Character>, file: &mut Document) -> Dictionary {
    let mut procedures = Dictionary::new();
    let yardstick_code = FIRST_CODE as i64 - 1;
    procedures
        .set("m", file.add_object(compressed(glyph_procedure(YARDSTICK_WIDTH, None).as_bytes())));
    let mut encoding = vec![Object::from(yardstick_code), Object::from("m")];
    for (code, (key, character)) in std::iter::zip(FIRST_CODE.., characters) {
        let glyph_name = format!("g{code}");
        let outline = character.glyph.as_ref().and_then(|(font, glyph)| font.outline(*glyph));
        let procedure = compressed(glyph_procedure(key.width as f32, outline).as_bytes());
        procedures.set(glyph_name.clone(), file.add_object(procedure));
        encoding.push(Object::Name(glyph_name.into_bytes()));
    }
    let widths = characters.keys().map(|key| key.width as f32);
    let widths: Vec<Object> =
        [YARDSTICK_WIDTH].into_iter().chain(widths).map(Object::from).collect();
    let units_to_ems =
        [1.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(|entry| Object::from(entry / UNITS_PER_EM));
    let to_unicode = file.add_object(compressed(to_unicode_map(characters).as_bytes()));
    dictionary! {
        "Type" => "Font",
        "Subtype" => "Type3",
        "FontBBox" => [-500, -400, 2000, 1200].map(Object::from).to_vec(),
        "FontMatrix" => units_to_ems.to_vec(),
        "FirstChar" => yardstick_code,
        "LastChar" => (FIRST_CODE + characters.len() - 1) as i64,
        "Widths" => widths,
        "Encoding" => dictionary! { "Type" => "Encoding", "Differences" => encoding },
        "CharProcs" => procedures,
        "Resources" => Dictionary::new(),
        "ToUnicode" => to_unicode,
    }
}

impl Type3Fonts {
    /// The name that pages know a font by.
    pub fn name(font: usize) -> String {
        format!("T{font}")
    }

    /// The code of a glyph that stands for `text`. The first use of it adds it to a font.
    pub fn code(
        &mut self,
        run: &GlyphRun,
        glyph: &Glyph,
        text: &str,
        is_visible: bool,
    ) -> CharacterCode {
        let width = (glyph.advance / run.size * UNITS_PER_EM).round();
        let key = CharacterKey {
            font: run.font.digest,
            glyph: is_visible.then_some(glyph.id),
            text: text.to_owned(),
            width: width as i32,
        };
        let entry = self.characters.entry(key);
        let index = entry.index();
        entry.or_insert_with(|| Character {
            glyph: is_visible.then(|| (Arc::clone(&run.font), glyph.id)),
        });
        CharacterCode {
            font: index / CODES_PER_FONT,
            byte: (FIRST_CODE + index % CODES_PER_FONT) as u8,
            width,
        }
    }

    /// Adds the fonts to the file, and returns them by name.
    pub fn embed(&self, file: &mut Document) -> Dictionary {
        let count = self.characters.len();
        let mut fonts = Dictionary::new();
        for (number, start) in (0..count).step_by(CODES_PER_FONT).enumerate() {
            let characters = &self.characters[start..count.min(start + CODES_PER_FONT)];
            let font = font_dictionary(characters, file);
            fonts.set(Type3Fonts::name(number), file.add_object(font));
        }
        fonts
    }
}

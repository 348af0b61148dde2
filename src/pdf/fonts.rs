//! Type 3 fonts, made of just the glyphs that are used. Footers and the rulebook are drawn with
//! them; faces, which are bitmaps, get blank glyphs so that their text can be searched.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexMap;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};
use resvg::tiny_skia::{Path, PathSegment, Point};

use crate::memo::Digest;
use crate::paint::deflate;
use crate::text::{Font, Glyph, GlyphRun};

pub const UNITS_PER_EM: f32 = 1000.0;
/// Code 0 is not used, and 32 is kept from standing for anything but a space.
const FIRST_CODE: usize = 33;
const CODES_PER_FONT: usize = 256 - FIRST_CODE;

pub struct Code {
    pub font: usize,
    pub byte: u8,
    pub width: f32,
}

struct Letter {
    width: f32,
    /// `None` if it is blank.
    outline: Option<(Arc<Font>, u16)>,
}

/// Each letter by its font, its glyph if that is drawn, and the text that it stands for.
#[derive(Default)]
pub struct Fonts(IndexMap<(Digest, Option<u16>, String), Letter>);

fn procedure(width: f32, outline: Option<&Path>) -> Vec<u8> {
    let at = |point: Point| format!("{:.0} {:.0}", point.x * UNITS_PER_EM, -point.y * UNITS_PER_EM);
    let Some(outline) = outline else {
        return format!("{width} 0 0 -200 {width} 800 d1\n").into_bytes();
    };
    let bounds = outline.bounds();
    let mut code = format!(
        "{width} 0 {} {} d1\n",
        at(Point::from_xy(bounds.left() - 0.01, bounds.bottom() + 0.01)),
        at(Point::from_xy(bounds.right() + 0.01, bounds.top() - 0.01))
    );
    let mut pen = Point::zero();
    for segment in outline.segments() {
        let two_thirds_to = |from: Point, via: Point| {
            Point::from_xy((from.x + 2.0 * via.x) / 3.0, (from.y + 2.0 * via.y) / 3.0)
        };
        let (points, operator) = match segment {
            PathSegment::MoveTo(to) => (vec![to], "m"),
            PathSegment::LineTo(to) => (vec![to], "l"),
            PathSegment::QuadTo(via, to) => {
                (vec![two_thirds_to(pen, via), two_thirds_to(to, via), to], "c")
            }
            PathSegment::CubicTo(first, second, to) => (vec![first, second, to], "c"),
            PathSegment::Close => (Vec::new(), "h"),
        };
        pen = points.last().copied().unwrap_or(pen);
        let _ = writeln!(
            code,
            "{} {operator}",
            points.into_iter().map(at).collect::<Vec<_>>().join(" ")
        );
    }
    (code + "f\n").into_bytes()
}

fn to_unicode(texts: &[&str]) -> Vec<u8> {
    const MOST_PER_BLOCK: usize = 100;
    let mut map = String::from(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n\
         1 begincodespacerange <00> <FF> endcodespacerange\n",
    );
    // The later glyphs of a cluster stand for nothing, which is spelt as a joiner of no width.
    let utf16 = |text: &str| {
        (if text.is_empty() { "\u{2060}" } else { text })
            .encode_utf16()
            .map(|unit| format!("{unit:04X}"))
            .collect::<String>()
    };
    let entries: Vec<String> = texts
        .iter()
        .zip(FIRST_CODE..)
        .map(|(text, code)| format!("<{code:02X}> <{}>\n", utf16(text)))
        .collect();
    for block in entries.chunks(MOST_PER_BLOCK) {
        let _ = writeln!(map, "{} beginbfchar\n{}endbfchar", block.len(), block.concat());
    }
    (map + "endcmap CMapName currentdict /CMap defineresource pop end end\n").into_bytes()
}

pub fn compressed(content: &[u8]) -> Stream {
    Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(content, 4))
}

impl Fonts {
    pub fn name(font: usize) -> String {
        format!("T{font}")
    }

    pub fn code(&mut self, run: &GlyphRun, glyph: &Glyph, text: &str, is_visible: bool) -> Code {
        let entry =
            self.0.entry((run.font.digest, is_visible.then_some(glyph.id), text.to_owned()));
        let place = entry.index();
        let new = || Letter {
            width: (glyph.advance / run.size * UNITS_PER_EM).round(),
            outline: is_visible.then(|| (Arc::clone(&run.font), glyph.id)),
        };
        Code {
            font: place / CODES_PER_FONT,
            byte: (FIRST_CODE + place % CODES_PER_FONT) as u8,
            width: entry.or_insert_with(new).width,
        }
    }

    /// Adds the fonts to the file, and returns them by name.
    pub fn embed(&self, file: &mut Document) -> Dictionary {
        let all: Vec<_> = self.0.iter().collect();
        let mut fonts = Dictionary::new();
        for (number, letters) in all.chunks(CODES_PER_FONT).enumerate() {
            let mut procedures = Dictionary::new();
            let mut names = vec![Object::from(FIRST_CODE as i64)];
            for ((_, letter), code) in letters.iter().zip(FIRST_CODE..) {
                let outline =
                    letter.outline.as_ref().and_then(|(font, glyph)| font.outline(*glyph));
                procedures.set(
                    format!("g{code}"),
                    file.add_object(compressed(&procedure(letter.width, outline))),
                );
                names.push(Object::Name(format!("g{code}").into_bytes()));
            }
            let texts: Vec<&str> = letters.iter().map(|((.., text), _)| text.as_str()).collect();
            let font = dictionary! {
                "Type" => "Font",
                "Subtype" => "Type3",
                "FontBBox" => [-500, -400, 2000, 1200].map(Object::from).to_vec(),
                "FontMatrix" => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(|entry| Object::Real(entry / UNITS_PER_EM)).to_vec(),
                "FirstChar" => FIRST_CODE as i64,
                "LastChar" => (FIRST_CODE + letters.len() - 1) as i64,
                "Widths" => letters.iter().map(|(_, letter)| Object::Real(letter.width)).collect::<Vec<_>>(),
                "Encoding" => dictionary! { "Type" => "Encoding", "Differences" => names },
                "CharProcs" => procedures,
                "Resources" => Dictionary::new(),
                "ToUnicode" => file.add_object(compressed(&to_unicode(&texts))),
            };
            fonts.set(Fonts::name(number), file.add_object(font));
        }
        fonts
    }
}

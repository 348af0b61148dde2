//! A run of glyphs as PDF text operators.

use printpdf::{DictItem, Op, TextMatrix};
use resvg::tiny_skia::Transform;

use super::fonts::{Type3Fonts, UNITS_PER_EM};
use super::images;
use crate::text::GlyphRun;

/// How far a visible glyph may stand from its true position, in thousandths of an em.
const VISIBLE_DRIFT: f32 = 0.5;
/// The same for text that is only there to be searched, whose words are best left in one string.
const INVISIBLE_DRIFT: f32 = 90.0;

/// A transform as the six numbers of a PDF matrix.
pub fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

/// An operator that printpdf has no name for.
fn operator(name: &str, operands: Vec<DictItem>) -> Op {
    Op::Unknown { key: name.to_owned(), value: operands }
}

/// Glyphs that share a font and a baseline, and so can be shown by one `TJ` operator.
struct TextStretch {
    font: usize,
    baseline: f32,
    /// Strings of character codes, and between them the adjustments of the pen.
    shown: Vec<DictItem>,
    /// Where the next glyph would stand without an adjustment, in the run's units.
    pen: f32,
}

impl TextStretch {
    fn finish(self) -> Op {
        operator("TJ", vec![DictItem::Array(self.shown)])
    }
}

/// Appends the operators that show a run. `transform` leads from the run's units to the page's.
pub fn show_run(
    run: &GlyphRun,
    transform: Transform,
    is_visible: bool,
    fonts: &mut Type3Fonts,
    operations: &mut Vec<Op>,
) {
    let most_drift = if is_visible { VISIBLE_DRIFT } else { INVISIBLE_DRIFT };
    let mut open: Option<TextStretch> = None;
    for (glyph, text) in run.letters() {
        if !is_visible && text.is_empty() {
            continue;
        }
        let code = fonts.code(run, glyph, text, is_visible);
        let ends_here = |stretch: &mut TextStretch| {
            stretch.font != code.font || (is_visible && stretch.baseline != glyph.y)
        };
        if let Some(ended) = open.take_if(ends_here) {
            operations.push(ended.finish());
        }
        let stretch = open.get_or_insert_with(|| {
            let font = images::name(&Type3Fonts::name(code.font));
            operations.push(operator("Tf", vec![font, DictItem::Int(1)]));
            let at_glyph = Transform::from_row(run.size, 0.0, 0.0, -run.size, glyph.x, glyph.y);
            let matrix = TextMatrix::Raw(matrix(transform.pre_concat(at_glyph)));
            operations.push(Op::SetTextMatrix { matrix });
            TextStretch { font: code.font, baseline: glyph.y, shown: Vec::new(), pen: glyph.x }
        });

        let drift = ((stretch.pen - glyph.x) / run.size * UNITS_PER_EM).round();
        if drift.abs() > most_drift {
            stretch.shown.push(DictItem::Int(drift as i64));
            stretch.pen -= drift / UNITS_PER_EM * run.size;
        }
        match stretch.shown.last_mut() {
            Some(DictItem::String { data, .. }) => data.push(code.byte),
            _ => stretch.shown.push(DictItem::String { data: vec![code.byte], literal: false }),
        }
        stretch.pen += code.width / UNITS_PER_EM * run.size;
    }
    if let Some(last) = open {
        operations.push(last.finish());
    }
}

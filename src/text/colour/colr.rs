//! Writes a glyph of a font's `COLR` table as SVG.

use resvg::tiny_skia::{Path, Transform};
use rustybuzz::Face;
use rustybuzz::ttf_parser::colr::{ClipBox, CompositeMode, Paint, Painter};
use rustybuzz::ttf_parser::{self, GlyphId};

use super::composite::composited;
use super::gradient::{self, FOREGROUND};
use crate::text::outline::{glyph_outline, path_data};

/// The most SVG that one glyph may come to, in bytes. The table's layers can refer to each other
/// many times over.
const MOST_BYTES: usize = 4 << 20;

/// A glyph as SVG elements in the font's units, with y pointing down.
pub fn drawing(face: &Face, glyph: GlyphId) -> Option<String> {
    let mut painter = SvgPainter {
        face,
        svg: String::new(),
        written: 0,
        transforms: vec![Transform::from_scale(1.0, -1.0)],
        outline: None,
        clips: Vec::new(),
        backdrops: Vec::new(),
        last_id: 0,
    };
    face.paint_color_glyph(glyph, 0, FOREGROUND, &mut painter)?;
    (painter.written <= MOST_BYTES).then_some(painter.svg)
}

/// Follows the font's drawing steps. All paths are kept in the coordinates of the whole glyph.
struct SvgPainter<'f> {
    face: &'f Face<'f>,
    /// What has been drawn in the current layer.
    svg: String,
    /// How many bytes have been drawn in all layers.
    written: usize,
    /// The open transforms, of which the last is in force.
    transforms: Vec<Transform>,
    /// The outline that was named last, unless it has become a clip.
    outline: Option<Path>,
    /// The open clips, the innermost last. A clip box is `None`, since it only repeats the glyph's
    /// bounds.
    clips: Vec<Option<Path>>,
    /// For each open layer, what lies below it and how it is laid over that.
    backdrops: Vec<(String, CompositeMode)>,
    last_id: usize,
}

impl SvgPainter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn new_id(&mut self) -> String {
        self.last_id += 1;
        format!("n{}", self.last_id)
    }

    fn clipped(&mut self, svg: &str, clip: &Path) -> String {
        let id = self.new_id();
        format!(
            "<clipPath id=\"{id}\"><path d=\"{}\"/></clipPath><g clip-path=\"url(#{id})\">{svg}</g>",
            path_data(clip)
        )
    }
}

impl<'a> Painter<'a> for SvgPainter<'_> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        self.outline =
            glyph_outline(self.face, glyph).and_then(|outline| outline.transform(self.transform()));
    }

    /// Fills the innermost outline, and clips that to the others.
    fn paint(&mut self, paint: Paint<'a>) {
        if self.written > MOST_BYTES {
            return;
        }
        let mut outlines: Vec<Path> = self.clips.iter().flatten().cloned().collect();
        outlines.extend(self.outline.take());
        let Some(shape) = outlines.pop() else { return };
        let id = self.new_id();
        let mut svg = gradient::filled(&shape, &paint, self.transform(), self.face, &id);
        for clip in &outlines {
            svg = self.clipped(&svg, clip);
        }
        self.written += svg.len();
        self.svg += &svg;
    }

    fn push_clip(&mut self) {
        self.clips.push(self.outline.take());
    }

    fn push_clip_box(&mut self, _: ClipBox) {
        self.clips.push(None);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.backdrops.push((std::mem::take(&mut self.svg), mode));
    }

    fn pop_layer(&mut self) {
        let Some((backdrop, mode)) = self.backdrops.pop() else { return };
        if self.written <= MOST_BYTES {
            let id = self.new_id();
            let before = backdrop.len() + self.svg.len();
            self.svg = composited(&self.svg, &backdrop, mode, &id);
            self.written += self.svg.len().saturating_sub(before);
        }
    }

    fn push_transform(&mut self, transform: ttf_parser::Transform) {
        let ttf_parser::Transform { a, b, c, d, e, f } = transform;
        self.transforms.push(self.transform().pre_concat(Transform::from_row(a, b, c, d, e, f)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }
}

//! Changes to the SVG that usvg writes for a tree.

use std::ops::Range;

use resvg::tiny_skia::Rect;

/// Text that replaces a range of the SVG's bytes. An empty range inserts it.
pub struct SvgEdit {
    pub range: Range<usize>,
    pub text: String,
}

/// The SVG with these edits, which must not overlap.
pub fn applied(svg: &str, mut edits: Vec<SvgEdit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let mut edited = String::with_capacity(svg.len());
    let mut copied = 0;
    for edit in edits {
        edited += &svg[copied..edit.range.start];
        edited += &edit.text;
        copied = edit.range.end;
    }
    edited + &svg[copied..]
}

/// A rectangle's width times its height.
pub fn area(rect: Rect) -> f32 {
    rect.width() * rect.height()
}

//! Measures one line of text, and places its glyphs and icons.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use super::block::TextBlock;
use super::ink::InkBounds;
use super::letter::Letter;
use super::paragraph::{Cluster, Paragraph};
use super::shape::ShapedText;

/// Where a line stands in its room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// At the left, or at the right in a right-to-left paragraph.
    Start,
    Centre,
    End,
    /// Stretched to fill the room. The last line of a paragraph stands at the start.
    Justify,
}

/// A line, measured at the text's full size.
pub struct TextLine<'a> {
    paragraph: &'a Paragraph,
    /// The range of the paragraph's clusters, without the spaces at the line's end.
    clusters: Range<usize>,
    /// The range of the spaces at its end.
    end_spaces: Range<usize>,
    pub(super) ends_paragraph: bool,
    indent: f32,
    /// The sum of its clusters' advances, without the indent and the spaces at its end.
    pub width: f32,
    /// The width of the spaces at its end.
    pub trailing: f32,
    /// The largest font size on it.
    pub size: f32,
    /// Measured from the line's origin, at the left end of its baseline.
    pub(super) ink: InkBounds,
}

impl<'a> TextLine<'a> {
    /// Measures the line that is made of this range of a paragraph's clusters.
    pub(super) fn measure(
        shaped: &ShapedText,
        paragraph: &'a Paragraph,
        mut clusters: Range<usize>,
        indent: f32,
    ) -> TextLine<'a> {
        let ends_paragraph = clusters.end == paragraph.clusters.len();
        let end = clusters.end;
        let mut trailing = 0.0;
        while let Some(last) = paragraph.clusters[clusters.clone()].last()
            && last.is_space
        {
            trailing += last.advance;
            clusters.end -= 1;
        }
        let mut line = TextLine {
            paragraph,
            end_spaces: clusters.end..end,
            clusters,
            ends_paragraph,
            indent,
            width: 0.0,
            trailing,
            size: 0.0,
            ink: InkBounds::NONE,
        };
        for cluster in line.left_to_right() {
            line.ink = line.ink.union(cluster.ink.moved(line.width, 0.0));
            line.width += cluster.advance;
            line.size = line.size.max(shaped.styles[cluster.style].size);
        }
        if line.clusters.is_empty() {
            line.size = shaped.styles[0].size;
        }
        line
    }

    /// The clusters to draw, from left to right.
    fn left_to_right(&self) -> Vec<&'a Cluster> {
        let clusters = &self.paragraph.clusters[self.clusters.clone()];
        let mut drawn = Vec::with_capacity(clusters.len());
        for (index, cluster) in clusters.iter().enumerate() {
            let is_at_break = index + 1 == clusters.len() && !self.ends_paragraph;
            if is_at_break || !cluster.is_soft_hyphen {
                drawn.push(cluster);
            }
        }
        if drawn.iter().all(|cluster| cluster.level == Level::ltr()) {
            return drawn;
        }
        let levels: Vec<Level> = drawn.iter().map(|cluster| cluster.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().map(|index| drawn[index]).collect()
    }

    /// The letters from left to right, and then the spaces at the line's end.
    pub fn letters(&self) -> Vec<Letter<'a>> {
        let paragraph = self.paragraph;
        let end_spaces = &paragraph.clusters[self.end_spaces.clone()];
        let clusters = self.left_to_right().into_iter().chain(end_spaces);
        clusters.map(|cluster| Letter { paragraph, cluster }).collect()
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        self.paragraph.is_right_to_left
    }

    /// The letter spacing after the last letter, which `width` includes.
    pub fn end_spacing(&self) -> f32 {
        let last = self.paragraph.clusters[self.clusters.clone()].last();
        last.map_or(0.0, |last| last.advance - last.width)
    }

    /// The width that the line needs, with its indent and any ink that sticks out.
    pub fn extent(&self) -> f32 {
        self.indent + self.width.max(self.ink.right) - self.ink.left.min(0.0)
    }

    /// Adds the line to `block`, scaled by `scale` and aligned in a width of `room` from `left`.
    pub fn place(
        &self,
        (left, room): (f32, f32),
        baseline: f32,
        align: Align,
        scale: f32,
        block: &mut TextBlock,
    ) {
        let clusters = self.left_to_right();
        let room = room / scale;
        let spare = (room - self.extent()).max(0.0);
        let gaps = StretchableGaps::of(&clusters);
        let is_justified = align == Align::Justify && !self.ends_paragraph;
        let stretch = if is_justified { gaps.share_of(spare) } else { 0.0 };
        let mut x = if stretch > 0.0 { self.leftmost() } else { self.aligned(align, room, spare) };

        let mut follows_on = false;
        for (index, cluster) in clusters.iter().enumerate() {
            let letter = Letter { paragraph: self.paragraph, cluster };
            letter.place(left + x * scale, baseline, scale, follows_on, block);
            follows_on = letter.can_be_followed();
            let gap = if gaps.is_after(index) { stretch } else { 0.0 };
            x += cluster.advance + gap;
        }
    }

    /// Adds the line to `block` at full size, with its origin exactly at `x`.
    pub fn place_at(&self, x: f32, baseline: f32, block: &mut TextBlock) {
        let left_of_ink = x + self.ink.left.min(0.0);
        self.place((left_of_ink, 0.0), baseline, Align::Start, 1.0, block);
    }

    /// The least offset of the line's origin that keeps its indent and its ink inside its room.
    fn leftmost(&self) -> f32 {
        let left_indent = if self.paragraph.is_right_to_left { 0.0 } else { self.indent };
        left_indent - self.ink.left.min(0.0)
    }

    /// The offset of the line's origin in `room`, of which it leaves `spare` unused.
    fn aligned(&self, align: Align, room: f32, spare: f32) -> f32 {
        let leftmost = self.leftmost();
        let rightmost = leftmost + spare;
        let is_right_to_left = self.paragraph.is_right_to_left;
        match align {
            Align::Centre => ((room - self.width) / 2.0).min(rightmost).max(leftmost),
            Align::Start | Align::Justify if is_right_to_left => rightmost,
            Align::Start | Align::Justify => leftmost,
            Align::End if is_right_to_left => leftmost,
            Align::End => rightmost,
        }
    }
}

/// The gaps that widen to justify a line: its spaces, or in a line that has none, as in Chinese,
/// the places where it could break.
struct StretchableGaps<'a> {
    clusters: &'a [&'a Cluster],
    has_spaces: bool,
}

impl<'a> StretchableGaps<'a> {
    fn of(clusters: &'a [&'a Cluster]) -> StretchableGaps<'a> {
        StretchableGaps { clusters, has_spaces: clusters.iter().any(|cluster| cluster.is_space) }
    }

    /// Whether there is a gap after the cluster at `index`.
    fn is_after(&self, index: usize) -> bool {
        let cluster = self.clusters[index];
        let stretches = if self.has_spaces { cluster.is_space } else { cluster.can_break_after };
        stretches && index + 1 < self.clusters.len()
    }

    /// How much each gap must widen to use up `spare`.
    fn share_of(&self, spare: f32) -> f32 {
        let count = (0..self.clusters.len()).filter(|index| self.is_after(*index)).count();
        if count == 0 { 0.0 } else { spare / count as f32 }
    }
}

//! Measures one line of text, and places its glyphs and icons.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};

use super::block::{Glyph, GlyphRun, PlacedIcon, TextBlock};
use super::font::Font;
use super::ink::InkBounds;
use super::paragraph::{Cluster, ClusterBody, Paragraph};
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
    ends_paragraph: bool,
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
        let mut trailing = 0.0;
        while let Some(last) = paragraph.clusters[clusters.clone()].last()
            && last.is_space
        {
            trailing += last.advance;
            clusters.end -= 1;
        }
        let mut line = TextLine {
            paragraph,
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

    /// The width that the line needs, with its indent and any ink that sticks out.
    pub fn extent(&self) -> f32 {
        self.indent + self.width.max(self.ink.right) - self.ink.left.min(0.0)
    }

    /// Adds the line to `block`, scaled by `scale` and aligned in a width of `room` from `left`.
    pub fn place(
        &self,
        shaped: &ShapedText,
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

        let mut writer = LineWriter {
            shaped,
            paragraph: self.paragraph,
            baseline,
            scale,
            block,
            can_extend_run: false,
        };
        for (index, cluster) in clusters.iter().enumerate() {
            writer.write(cluster, left + x * scale);
            let gap = if gaps.is_after(index) { stretch } else { 0.0 };
            x += cluster.advance + gap;
        }
    }

    /// Adds the line to `block` at full size, with its origin exactly at `x`.
    pub fn place_at(&self, shaped: &ShapedText, x: f32, baseline: f32, block: &mut TextBlock) {
        let left_of_ink = x + self.ink.left.min(0.0);
        self.place(shaped, (left_of_ink, 0.0), baseline, Align::Start, 1.0, block);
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

/// Adds the clusters of one line to a block, from left to right.
struct LineWriter<'a> {
    shaped: &'a ShapedText,
    paragraph: &'a Paragraph,
    baseline: f32,
    scale: f32,
    block: &'a mut TextBlock,
    /// Whether the block's last run is on this line, with no icon after it.
    can_extend_run: bool,
}

impl LineWriter<'_> {
    /// Adds a cluster with its origin at `x`.
    fn write(&mut self, cluster: &Cluster, x: f32) {
        match &cluster.body {
            ClusterBody::Icon(icon) => {
                if let Some(bounds) = cluster.ink.scaled(self.scale).moved(x, self.baseline).rect()
                {
                    self.block.icons.push(PlacedIcon { icon: *icon, bounds });
                }
                self.can_extend_run = false;
            }
            ClusterBody::Glyphs { font, glyphs } => {
                let run_index = self.run_for(font, cluster.style);
                let run = &mut self.block.runs[run_index];
                for glyph in &self.paragraph.glyphs[glyphs.clone()] {
                    run.glyphs.push(Glyph {
                        x: x + glyph.x * self.scale,
                        y: self.baseline + glyph.y * self.scale,
                        advance: glyph.advance * self.scale,
                        ..*glyph
                    });
                }
                run.text += &self.paragraph.text[cluster.text.clone()];
                self.can_extend_run = true;
            }
        }
    }

    /// The index of the run to add glyphs to. It starts a new run unless the last one suits them.
    fn run_for(&mut self, font: &Arc<Font>, style: usize) -> usize {
        let runs = &mut self.block.runs;
        let suits = |run: &GlyphRun| run.style == style && Arc::ptr_eq(&run.font, font);
        if !(self.can_extend_run && runs.last().is_some_and(suits)) {
            runs.push(GlyphRun {
                font: Arc::clone(font),
                size: self.shaped.styles[style].size * self.scale,
                style,
                glyphs: Vec::new(),
                text: String::new(),
            });
        }
        runs.len() - 1
    }
}

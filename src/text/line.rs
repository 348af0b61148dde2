//! Breaks shaped paragraphs into lines, and places a line's glyphs.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::BidiInfo;

use super::shape::{Body, Cluster, Paragraph};
use super::{Glyph, GlyphRun, Ink, PlacedIcon, ShapedText, TextBlock};

/// Forgives the rounding of `f32` sums.
pub(super) const SLACK: f32 = 1.0001;

/// `Start` is the right for a right-to-left paragraph.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Centre,
    End,
    Justify,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    /// A word that is too long makes its line too long.
    BetweenWords,
    /// Such a word is broken.
    Anywhere,
}

/// A line, measured at the text's full size.
pub struct TextLine<'a> {
    paragraph: &'a Paragraph,
    /// Without the spaces at its end.
    clusters: Range<usize>,
    is_last: bool,
    indent: f32,
    pub width: f32,
    /// The width of the spaces at its end.
    pub trailing: f32,
    /// The largest font size on it.
    pub size: f32,
    pub(super) ink: Ink,
}

impl Cluster {
    /// How far its ink sticks out before and after it, in reading order.
    fn overhang(&self) -> (f32, f32) {
        let (left, right) = ((-self.ink.left).max(0.0), (self.ink.right - self.advance).max(0.0));
        if self.level.is_rtl() { (right, left) } else { (left, right) }
    }
}

impl Paragraph {
    /// Where the line that begins at `start` ends.
    fn line_end(&self, start: usize, room: f32, wrap: Wrap) -> usize {
        let mut width = self.clusters[start].overhang().0;
        let (mut last_break, mut fits) = (None, true);
        for (at, cluster) in self.clusters.iter().enumerate().skip(start) {
            let ends_word = cluster.can_break_after
                || self.clusters.get(at + 1).is_none_or(|next| next.is_space);
            let overhang =
                if ends_word || wrap == Wrap::Anywhere { cluster.overhang().1 } else { 0.0 };
            let overflows = !cluster.is_space && width + cluster.advance + overhang > room * SLACK;
            if cluster.is_soft_hyphen && overflows {
                continue;
            }
            fits &= !overflows;
            match last_break {
                Some(end) if !fits => return end,
                None if !fits && wrap == Wrap::Anywhere && at > start && !cluster.is_space => {
                    return at;
                }
                _ => {}
            }
            width += if cluster.is_soft_hyphen { 0.0 } else { cluster.advance };
            if cluster.can_break_after {
                last_break = Some(at + 1);
            }
        }
        self.clusters.len()
    }
}

impl ShapedText {
    pub fn lines(&self, room: f32, wrap: Wrap) -> Vec<TextLine<'_>> {
        let mut lines = Vec::new();
        for paragraph in &self.paragraphs {
            let mut start = 0;
            loop {
                let indent = if start == 0 { 0.0 } else { paragraph.hanging_indent };
                let end = if paragraph.clusters.is_empty() {
                    0
                } else {
                    paragraph.line_end(start, room - indent, wrap)
                };
                lines.push(TextLine::measure(self, paragraph, start..end, indent));
                start = end;
                if start == paragraph.clusters.len() {
                    break;
                }
            }
        }
        lines
    }
}

impl<'a> TextLine<'a> {
    fn measure(
        shaped: &ShapedText,
        paragraph: &'a Paragraph,
        all: Range<usize>,
        indent: f32,
    ) -> TextLine<'a> {
        let spaces =
            paragraph.clusters[all.clone()].iter().rev().take_while(|cluster| cluster.is_space);
        let (space_count, trailing) =
            spaces.fold((0, 0.0), |(count, width), space| (count + 1, width + space.advance));
        let (clusters, is_last) =
            (all.start..all.end - space_count, all.end == paragraph.clusters.len());
        let mut line = TextLine {
            paragraph,
            clusters,
            is_last,
            indent,
            width: 0.0,
            trailing,
            size: 0.0,
            ink: Ink::NONE,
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

    fn left_to_right(&self) -> Vec<&'a Cluster> {
        let clusters = &self.paragraph.clusters[self.clusters.clone()];
        let is_drawn = |(at, cluster): &(usize, &Cluster)| {
            !cluster.is_soft_hyphen || (at + 1 == clusters.len() && !self.is_last)
        };
        let drawn: Vec<&Cluster> =
            clusters.iter().enumerate().filter(is_drawn).map(|(_, cluster)| cluster).collect();
        if drawn.iter().all(|cluster| cluster.level.number() == 0) {
            return drawn;
        }
        let levels: Vec<_> = drawn.iter().map(|cluster| cluster.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().map(|at| drawn[at]).collect()
    }

    /// The room that it needs, with its indent and any ink that sticks out.
    pub fn extent(&self) -> f32 {
        self.indent + self.width.max(self.ink.right) - self.ink.left.min(0.0)
    }

    /// Adds the line to `block`, aligned in `room` from `left`, with everything scaled by `scale`.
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
        let (room, is_reversed) = (room / scale, self.paragraph.is_right_to_left);
        let spare = (room - self.extent()).max(0.0);
        let has_spaces = clusters.iter().any(|cluster| cluster.is_space);
        let stretches = |at: usize| {
            at + 1 < clusters.len()
                && if has_spaces { clusters[at].is_space } else { clusters[at].can_break_after }
        };
        let gaps = (0..clusters.len()).filter(|at| stretches(*at)).count();
        let stretch = if align == Align::Justify && !self.is_last && gaps > 0 {
            spare / gaps as f32
        } else {
            0.0
        };

        let leftmost = if is_reversed { 0.0 } else { self.indent } - self.ink.left.min(0.0);
        let mut x = match (align, is_reversed) {
            _ if stretch > 0.0 => leftmost,
            (Align::Centre, _) => ((room - self.width) / 2.0).min(leftmost + spare).max(leftmost),
            (Align::Start | Align::Justify, false) | (Align::End, true) => leftmost,
            (Align::Start | Align::Justify, true) | (Align::End, false) => leftmost + spare,
        };
        let first_run = block.runs.len();
        let mut follows_icon = false;
        for (at, cluster) in clusters.iter().enumerate() {
            let origin = left + x * scale;
            match &cluster.body {
                Body::Icon(icon) => block.icons.extend(
                    cluster
                        .ink
                        .scaled(scale)
                        .moved(origin, baseline)
                        .rect()
                        .map(|bounds| PlacedIcon { icon: *icon, bounds }),
                ),
                Body::Glyphs(font, glyphs) => {
                    let continues = |run: &GlyphRun| {
                        run.style == cluster.style && Arc::ptr_eq(&run.font, font) && !follows_icon
                    };
                    if !block.runs[first_run..].last().is_some_and(continues) {
                        let size = shaped.styles[cluster.style].size * scale;
                        block.runs.push(GlyphRun {
                            font: Arc::clone(font),
                            size,
                            style: cluster.style,
                            glyphs: Vec::new(),
                            text: String::new(),
                        });
                    }
                    if let Some(run) = block.runs.last_mut() {
                        let placed = |glyph: &Glyph| Glyph {
                            x: origin + glyph.x * scale,
                            y: baseline + glyph.y * scale,
                            advance: glyph.advance * scale,
                            ..*glyph
                        };
                        run.glyphs.extend(self.paragraph.glyphs[glyphs.clone()].iter().map(placed));
                        run.text += &self.paragraph.text[cluster.text.clone()];
                    }
                }
            }
            follows_icon = matches!(cluster.body, Body::Icon(_));
            x += cluster.advance + if stretches(at) { stretch } else { 0.0 };
        }
    }

    /// Adds the line at full size, with its origin exactly at `x`.
    pub fn place_at(&self, shaped: &ShapedText, x: f32, baseline: f32, block: &mut TextBlock) {
        self.place(shaped, (x + self.ink.left.min(0.0), 0.0), baseline, Align::Start, 1.0, block);
    }
}

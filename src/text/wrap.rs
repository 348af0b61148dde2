//! Breaks shaped paragraphs into lines, each as long as will fit.

use super::line::TextLine;
use super::paragraph::{Cluster, Paragraph};
use super::shape::ShapedText;

/// A length still fits if it is this many times its room, which forgives the rounding of `f32` sums.
pub(super) const SLACK: f32 = 1.0001;

/// Where a line may end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    /// A word that is wider than the room makes its line too long.
    BetweenWords,
    /// A word that is wider than the room is broken.
    Anywhere,
}

/// The place in a text at which a line begins.
#[derive(Clone, Copy, Default)]
pub(super) struct LineStart {
    paragraph: usize,
    cluster: usize,
}

impl ShapedText {
    /// Breaks the text into lines for a width of `room`. An empty paragraph is an empty line.
    pub fn lines(&self, room: f32, wrap: Wrap) -> Vec<TextLine<'_>> {
        let mut lines = Vec::new();
        let mut next = Some(LineStart::default());
        while let Some(start) = next {
            let (line, after) = self.line_at(start, room, wrap);
            lines.push(line);
            next = after;
        }
        lines
    }

    /// The line that begins at `start`, and where the next one begins if there is any.
    pub(super) fn line_at(
        &self,
        start: LineStart,
        room: f32,
        wrap: Wrap,
    ) -> (TextLine<'_>, Option<LineStart>) {
        let paragraph = &self.paragraphs[start.paragraph];
        let indent = if start.cluster == 0 { 0.0 } else { paragraph.hanging_indent };
        let end = if paragraph.clusters.is_empty() {
            0
        } else {
            line_end(paragraph, start.cluster, room - indent, wrap, self.hyphenation_zone)
        };
        let next = if end < paragraph.clusters.len() {
            LineStart { cluster: end, ..start }
        } else {
            LineStart { paragraph: start.paragraph + 1, cluster: 0 }
        };
        let line = TextLine::measure(self, paragraph, start.cluster..end, indent);
        let has_more = next.paragraph < self.paragraphs.len();
        (line, has_more.then_some(next))
    }
}

/// How far a cluster's ink sticks out of its advance, before it and after it in reading order.
struct Overhang {
    before: f32,
    after: f32,
}

impl Overhang {
    fn of(cluster: &Cluster) -> Overhang {
        let left = (-cluster.ink.left).max(0.0);
        let right = (cluster.ink.right - cluster.advance).max(0.0);
        if cluster.level.is_rtl() {
            Overhang { before: right, after: left }
        } else {
            Overhang { before: left, after: right }
        }
    }
}

/// The index after the last cluster of the line that begins at the cluster `start`. No word is
/// hyphenated for a line that falls short by less than `zone` without it.
fn line_end(paragraph: &Paragraph, start: usize, room: f32, wrap: Wrap, zone: f32) -> usize {
    let clusters = &paragraph.clusters;
    let mut width = Overhang::of(&clusters[start]).before;
    let mut last_break = None;
    let mut is_full_enough = false;
    let mut is_too_long = false;
    for (index, cluster) in clusters.iter().enumerate().skip(start) {
        let ends_word =
            cluster.can_break_after || clusters.get(index + 1).is_none_or(|next| next.is_space);
        let could_end_line = ends_word || wrap == Wrap::Anywhere;
        let overhang = if could_end_line { Overhang::of(cluster).after } else { 0.0 };
        let overflows = !cluster.is_space && width + cluster.advance + overhang > room * SLACK;
        // A line cannot end at a soft hyphen that there is no room to draw.
        if cluster.is_soft_hyphen && overflows {
            continue;
        }
        is_too_long |= overflows;
        if is_too_long {
            if let Some(end) = last_break {
                return end;
            }
            if wrap == Wrap::Anywhere && index > start && !cluster.is_space {
                // A soft hyphen that there was no room for goes unseen to the next line.
                let follows_hyphen = clusters[index - 1].is_soft_hyphen && index - 1 > start;
                return index - usize::from(follows_hyphen);
            }
        }
        if !cluster.is_soft_hyphen {
            width += cluster.advance;
        }
        if cluster.can_break_after && !(cluster.is_soft_hyphen && is_full_enough) {
            last_break = Some(index + 1);
            is_full_enough = !cluster.is_soft_hyphen && zone > 0.0 && room - width < zone;
        }
    }
    clusters.len()
}

//! The letters of a line one by one, for text whose letters each get a place of their own.

use std::sync::Arc;

use super::block::{Glyph, GlyphRun, PlacedIcon, RunLine, TextBlock};
use super::paragraph::{Cluster, ClusterBody, HYPHEN, Mark, Paragraph};

/// A letter with its accents, a ligature, a space or an icon.
#[derive(Clone, Copy)]
pub struct Letter<'a> {
    pub(super) paragraph: &'a Paragraph,
    pub(super) cluster: &'a Cluster,
}

impl Letter<'_> {
    /// An index into the text's styles.
    pub fn style(&self) -> usize {
        self.cluster.style
    }

    /// How far the letter moves the pen, with letter and word spacing.
    pub fn advance(&self) -> f32 {
        self.cluster.advance
    }

    /// How far the letter moves the pen, without any spacing.
    pub fn width(&self) -> f32 {
        self.cluster.width
    }

    pub fn is_space(&self) -> bool {
        self.cluster.is_space
    }

    /// How far above the line lies the point that the letter turns about.
    pub fn pivot_height(&self) -> f32 {
        self.cluster.pivot_height
    }

    /// The caller's numbers for the marks that stand before any of its characters.
    pub fn marks(&self) -> impl Iterator<Item = usize> {
        self.marks_within().map(|mark| mark.number)
    }

    /// The number of the mark that stands before its first character, if one does.
    pub fn first_mark(&self) -> Option<usize> {
        let first = self.marks_within().next()?;
        (first.offset == self.cluster.text.start).then_some(first.number)
    }

    fn marks_within(&self) -> impl Iterator<Item = &Mark> {
        let marks = &self.paragraph.marks;
        let first = marks.partition_point(|mark| mark.offset < self.cluster.text.start);
        let is_within = |mark: &&Mark| mark.offset < self.cluster.text.end;
        marks[first..].iter().take_while(is_within)
    }

    /// Adds the letter to a block, scaled by `scale` and with its origin at `x` and `baseline`. With
    /// `follows_on`, it joins the block's last run if that suits it.
    pub fn place(
        &self,
        x: f32,
        baseline: f32,
        scale: f32,
        follows_on: bool,
        block: &mut TextBlock,
    ) {
        let cluster = self.cluster;
        let style = cluster.style;
        let is_upright = cluster.is_upright;
        let (font, size, glyphs) = match &cluster.body {
            ClusterBody::Glyphs { font, size, glyphs } => (font, size * scale, glyphs),
            ClusterBody::Icon(icon) => {
                if let Some(bounds) = cluster.ink.scaled(scale).moved(x, baseline).rect() {
                    block.icons.push(PlacedIcon { icon: *icon, bounds, style, is_upright });
                }
                return;
            }
        };
        let suits = |run: &mut GlyphRun| {
            follows_on
                && run.style == style
                && run.size == size
                && run.is_upright == is_upright
                && Arc::ptr_eq(&run.font, font)
        };
        let mut run = block.runs.pop_if(suits).unwrap_or_else(|| GlyphRun {
            font: Arc::clone(font),
            size,
            style,
            is_upright,
            line: RunLine { left: x, right: x, baseline, scale },
            glyphs: Vec::new(),
            text: String::new(),
        });
        for glyph in &self.paragraph.glyphs[glyphs.clone()] {
            run.glyphs.push(Glyph {
                x: x + glyph.x * scale,
                y: baseline + glyph.y * scale,
                advance: glyph.advance * scale,
                ..*glyph
            });
        }
        run.line.right = x + cluster.width * scale;
        run.text += if cluster.is_soft_hyphen {
            HYPHEN
        } else {
            &self.paragraph.text[cluster.text.clone()]
        };
        block.runs.push(run);
    }

    /// Whether a letter that is placed after this one may join its run.
    pub fn can_be_followed(&self) -> bool {
        !matches!(self.cluster.body, ClusterBody::Icon(_))
    }
}

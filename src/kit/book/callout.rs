//! Sets the blocks that stand apart from the text: quotes and call-outs.

use super::document::{MarkdownBlock, Phrase};
use super::strip::{Keep, Measure, Strip, height_of, kept, with_space_above};
use super::typesetter::Typesetter;
use crate::sheet::PageItem;
use crate::units::{Mm, Rect};

const BAR_WIDTH: Mm = Mm(0.9);

impl Typesetter<'_> {
    /// Draws a bar down the left of the strips, and a tint behind them if `is_tinted`.
    fn set_apart(&self, strips: &mut [Strip], measure: Measure, is_tinted: bool) {
        for (index, strip) in strips.iter_mut().enumerate() {
            let top = if index == 0 { Mm::ZERO } else { -strip.space_above };
            let fill = |right: Mm, colour| {
                let area = Rect::between(measure.left, top, right, strip.height);
                PageItem::Fill(area.corners().to_vec(), colour)
            };
            let mut backdrop = Vec::new();
            if is_tinted && let Some(tint) = self.theme.tint() {
                backdrop.push(fill(measure.right(), tint));
            }
            backdrop.push(fill(measure.left + BAR_WIDTH, self.theme.colour));
            strip.items.splice(0..0, backdrop);
        }
    }

    /// Indented blocks, with a bar beside them.
    pub fn quote(&mut self, blocks: &[MarkdownBlock], measure: Measure) -> Vec<Strip> {
        /// In ems.
        const INDENT: f64 = 1.2;
        let mut strips = self.blocks(blocks, measure.inset(self.theme.size * INDENT, Mm::ZERO));
        self.set_apart(&mut strips, measure, false);
        with_space_above(strips, self.theme.space())
    }

    /// A tinted box with a title. It is one strip, unless it is taller than a column.
    pub fn call_out(
        &mut self,
        title: &[Phrase],
        blocks: &[MarkdownBlock],
        measure: Measure,
    ) -> Vec<Strip> {
        let space = self.theme.space();
        let side_padding = space * 1.4;
        let inner = measure.inset(side_padding + BAR_WIDTH, side_padding);
        let padding = || Strip { height: space, ..Strip::default() };
        let mut strips = vec![padding()];
        if !title.iter().all(Phrase::is_blank) {
            strips.extend(self.lines(title, self.theme.display(1.15), inner));
        }
        strips = kept(strips, Keep::Always);
        strips.extend(with_space_above(self.blocks(blocks, inner), space * 0.4));
        if let Some(last) = strips.last_mut() {
            last.keep = Keep::Always;
        }
        strips.push(padding());
        if height_of(&strips).fits_in(self.area.bounds.height) {
            strips = vec![Strip::stacked(strips)];
        }
        self.set_apart(&mut strips, measure, true);
        if let Some(last) = strips.last_mut() {
            last.height += space * 0.4;
        }
        with_space_above(strips, space * 1.4)
    }
}

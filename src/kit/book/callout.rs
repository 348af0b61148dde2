//! Sets the blocks that stand apart from the text: quotes and call-outs.

use super::document::{Block, Phrase};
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
            let tint = self.theme.tint().filter(|_| is_tinted).map(|it| fill(measure.right(), it));
            let bar = fill(measure.left + BAR_WIDTH, self.theme.colour);
            strip.items.splice(0..0, tint.into_iter().chain([bar]));
        }
    }

    pub fn quote(&mut self, blocks: &[Block], measure: Measure) -> Vec<Strip> {
        let mut strips = self.blocks(blocks, measure.inset(self.theme.size * 1.2, Mm::ZERO));
        self.set_apart(&mut strips, measure, false);
        with_space_above(strips, self.theme.space())
    }

    /// A tinted box with a title. It is one strip, unless it is taller than a column.
    pub fn call_out(&mut self, title: &[Phrase], blocks: &[Block], measure: Measure) -> Vec<Strip> {
        let space = self.theme.space();
        let inner = measure.inset(space * 1.4 + BAR_WIDTH, space * 1.4);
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

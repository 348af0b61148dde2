//! The `chance` test.

use super::Trial;
use super::bound::figure;
use super::group::Group;
use crate::diag::{Fallible, counted};
use crate::expr::Expr;
use crate::game::Bound;
use crate::odds::DrawPile;

impl Trial<'_> {
    /// `settings` are `draw`, `hits` and `hands`; each is 1 if it is not given.
    pub(super) fn chance(
        &mut self,
        group: &Group,
        stack: &DrawPile,
        settings: [Option<&Expr>; 3],
        bound: &Bound,
    ) -> Fallible<()> {
        let [draw, hits, hands] =
            settings.map(|setting| setting.map_or(Ok(1), |expr| self.positive(group, expr)));
        let (draw, hits, hands, expected) =
            (draw?, hits?, hands?, self.fraction_range(group, bound)?);
        if draw.saturating_mul(hands) > stack.size() {
            self.found.push(self.failure(
                group,
                format!(
                    "found {}, too few to deal {} of {draw}",
                    counted(stack.size(), "card"),
                    counted(hands, "hand")
                ),
            ));
            return Ok(());
        }
        let odds = stack.odds(&group.cards);
        // In a plain deck every hand has the same odds.
        let different_hands = if self.rule.pile.is_some() { hands } else { 1 };
        let mut failing = Vec::new();
        for hand in 0..different_hands {
            let found = odds.at_least(hits, hand * draw..(hand + 1) * draw)?;
            if !expected.holds(found) {
                failing.push((hand, found));
            }
        }
        let miss = |found: f64| {
            if expected.is_below(found) {
                expected.min.unwrap_or(0.0) - found
            } else {
                found - expected.max.unwrap_or(1.0)
            }
        };
        if let Some((hand, found)) =
            failing.into_iter().rev().max_by(|(_, a), (_, b)| miss(*a).total_cmp(&miss(*b)))
        {
            let seat =
                if different_hands > 1 { format!(" in hand {}", hand + 1) } else { String::new() };
            let failure = self.failure(
                group,
                format!("found a chance of {}{seat}, expected {expected}", figure(found)),
            );
            self.found.push(failure.note(format!(
                "that is for at least {hits} of {} in a draw of {draw} from {}",
                counted(odds.hits(), "picked card"),
                stack.size()
            )));
        }
        Ok(())
    }
}

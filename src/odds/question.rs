//! The two questions of the `odds` command: how likely a draw is, and how deep a card lies.

use super::exact::{HitDepth, PileOdds};
use super::named::{DrawError, NamedPile};
use crate::diag::counted;
use crate::game::Card;

/// A deck or a pile, with the cards that the designer is hoping to draw from it.
pub struct OddsQuestion<'a> {
    name: &'a str,
    /// The number of copies in the pile.
    pub size: usize,
    odds: PileOdds,
}

impl<'a> OddsQuestion<'a> {
    pub fn new(pile: &NamedPile<'a>, hits: &[&Card]) -> OddsQuestion<'a> {
        OddsQuestion { name: pile.name, size: pile.cards.size(), odds: pile.cards.odds(hits) }
    }

    /// The number of copies that are hoped for.
    pub fn hits(&self) -> usize {
        self.odds.hits()
    }

    /// Words such as "year has 18 cards, of which 2 match".
    pub fn summary(&self) -> String {
        let hits = self.hits();
        let verb = if hits == 1 { "matches" } else { "match" };
        format!("{} has {}, of which {hits} {verb}", self.name, counted(self.size, "card"))
    }

    /// The probability of at least `wanted` hits among the top `draw` cards.
    pub fn chance_in_draw(&self, wanted: usize, draw: usize) -> Result<f64, DrawError> {
        check_draw(self.name, self.size, draw)?;
        self.odds.at_least(wanted, 0..draw).map_err(|error| DrawError::Failed(vec![error]))
    }

    /// How deep the `nth` hit lies, counting from 1.
    pub fn depth_of_hit(&self, nth: usize) -> Result<HitDepth, DrawError> {
        if nth > self.hits() {
            let message = format!("{}, so there is no match number {nth}", self.summary());
            return Err(DrawError::bad_request(message, "lower --until, or widen --where"));
        }
        self.odds.depth_of_hit(nth).map_err(|error| DrawError::Failed(vec![error]))
    }
}

/// Fails if the pile of this name and size has too few cards for a draw.
pub fn check_draw(name: &str, size: usize, draw: usize) -> Result<(), DrawError> {
    if draw > size {
        let message = format!("{name} has {}, too few to draw {draw}", counted(size, "card"));
        return Err(DrawError::bad_request(message, "lower --draw"));
    }
    Ok(())
}

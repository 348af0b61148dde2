//! Drawing cards from a shuffled deck or a staged pile: exact odds, and sample deals.
//!
//! A hit is a copy of a card that the designer is hoping for. `pile` stacks the cards, `exact` works
//! out the odds of hits in such a stack, `wants` those of several kinds at once, and `question` and
//! `deal` answer the `odds` and `deal` commands.

mod deal;
mod distribution;
mod exact;
mod joint;
mod named;
mod pile;
mod question;
#[cfg(test)]
mod tests;
mod wants;

pub use deal::{Deal, DealRequest, DealtDeck};
pub use exact::HitDepth;
pub use named::{DrawError, NamedPile};
pub use pile::DrawPile;
pub use question::{OddsQuestion, check_draw};
pub use wants::{WantedCount, with_mulligans};

//! Cards as the `reachable` search sees them: what they need, and what they give.
//!
//! A track is a running total, such as food. Tracks are numbered from 0, and a slice of `totals`
//! holds the total of each.

use std::hash::{Hash, Hasher};

use crate::rules::bound::TOLERANCE;

/// An amount that a card needs of one track, or gives to it.
#[derive(Debug, Clone, Copy)]
pub struct TrackAmount {
    pub track: usize,
    pub amount: f64,
}

/// What a card needs before it can be played, and what it then gives. Neither lists a zero.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CardEffect {
    /// The least total that each of these tracks must have. Playing the card does not spend it.
    pub needs: Vec<TrackAmount>,
    /// What is added to each of these tracks. It may be negative.
    pub gives: Vec<TrackAmount>,
}

/// All the cards that have one effect. The search need not tell them apart.
#[derive(Debug)]
pub struct CardClass {
    pub effect: CardEffect,
    pub copies: usize,
}

// Amounts are compared by their bits, so that an effect can be the key of a map.
impl PartialEq for TrackAmount {
    fn eq(&self, other: &TrackAmount) -> bool {
        self.track == other.track && self.amount.to_bits() == other.amount.to_bits()
    }
}

impl Eq for TrackAmount {}

impl Hash for TrackAmount {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.track.hash(hasher);
        self.amount.to_bits().hash(hasher);
    }
}

impl TrackAmount {
    /// How far the track's total is below this amount. It is negative if the total is above it.
    pub fn gap(&self, totals: &[f64]) -> f64 {
        self.amount - totals[self.track]
    }
}

impl CardEffect {
    /// Whether the totals meet every need.
    pub fn is_playable(&self, totals: &[f64]) -> bool {
        self.needs.iter().all(|need| totals[need.track] >= need.amount - TOLERANCE)
    }

    /// How much is still needed, on all tracks together.
    pub fn total_gap(&self, totals: &[f64]) -> f64 {
        self.needs.iter().map(|need| need.gap(totals).max(0.0)).sum()
    }

    pub fn raises_a_track(&self) -> bool {
        self.gives.iter().any(|gift| gift.amount > 0.0)
    }

    /// The totals once this card has been played.
    pub fn totals_after(&self, totals: &[f64]) -> Vec<f64> {
        let mut after = totals.to_vec();
        for gift in &self.gives {
            after[gift.track] += gift.amount;
        }
        after
    }
}

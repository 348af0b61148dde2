//! Lengths in millimetres, and numbers as they are shown to people.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

/// A length in millimetres.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Mm(pub f64);

impl Mm {
    pub const ZERO: Mm = Mm(0.0);
    pub const INCH: Mm = Mm(25.4);
    /// The typographic point, which is the unit of PDF.
    pub const POINT: Mm = Mm(25.4 / 72.0);
    /// Lengths closer than this are equal, so that rounding never costs a row of cards.
    pub const SLACK: Mm = Mm(1e-6);
    /// Messages and reports give a length to this many decimal places.
    pub(super) const SHOWN_DECIMALS: usize = 2;

    pub fn min(self, other: Mm) -> Mm {
        Mm(self.0.min(other.0))
    }

    pub fn max(self, other: Mm) -> Mm {
        Mm(self.0.max(other.0))
    }

    pub fn abs(self) -> Mm {
        Mm(self.0.abs())
    }

    /// Whether this is no longer than `room`, give or take [`Mm::SLACK`].
    pub fn fits_in(self, room: Mm) -> bool {
        self <= room + Mm::SLACK
    }

    /// The length in typographic points.
    pub fn points(self) -> f64 {
        self / Mm::POINT
    }
}

/// Writes a number for people, with at most `decimals` places and no trailing zeros.
pub fn rounded(number: f64, decimals: usize) -> String {
    let fixed = format!("{number:.decimals$}");
    let short = if fixed.contains('.') {
        fixed.trim_end_matches('0').trim_end_matches('.')
    } else {
        &fixed
    };
    // A small negative number rounds to a zero with a sign.
    if short == "-0" { "0".to_owned() } else { short.to_owned() }
}

impl fmt::Display for Mm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} mm", rounded(self.0, Mm::SHOWN_DECIMALS))
    }
}

impl Add for Mm {
    type Output = Mm;
    fn add(self, other: Mm) -> Mm {
        Mm(self.0 + other.0)
    }
}

impl AddAssign for Mm {
    fn add_assign(&mut self, other: Mm) {
        self.0 += other.0;
    }
}

impl Sub for Mm {
    type Output = Mm;
    fn sub(self, other: Mm) -> Mm {
        Mm(self.0 - other.0)
    }
}

impl Neg for Mm {
    type Output = Mm;
    fn neg(self) -> Mm {
        Mm(-self.0)
    }
}

impl Mul<f64> for Mm {
    type Output = Mm;
    fn mul(self, factor: f64) -> Mm {
        Mm(self.0 * factor)
    }
}

impl Div<f64> for Mm {
    type Output = Mm;
    fn div(self, divisor: f64) -> Mm {
        Mm(self.0 / divisor)
    }
}

impl Div for Mm {
    type Output = f64;
    fn div(self, other: Mm) -> f64 {
        self.0 / other.0
    }
}

//! Bounds, once their expressions have been worked out.

use std::fmt;

use super::Trial;
use super::group::Group;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::expr::Expr;
use crate::game::Bound;
use crate::units::rounded;

/// Forgives the rounding of binary fractions.
pub const TOLERANCE: f64 = 1e-9;

pub fn figure(number: f64) -> String {
    rounded(number, 6)
}

pub struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Range {
    pub fn is_below(&self, found: f64) -> bool {
        self.min.is_some_and(|min| found < min - TOLERANCE)
    }

    pub fn holds(&self, found: f64) -> bool {
        !self.is_below(found) && self.max.is_none_or(|max| found <= max + TOLERANCE)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min.map(figure), self.max.map(figure)) {
            (Some(min), Some(max)) if min == max => write!(f, "{min}"),
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => write!(f, "anything"),
        }
    }
}

impl Trial<'_> {
    fn number(&self, group: &Group, expr: &Expr) -> Fallible<f64> {
        expr.number(&|name| self.lookup(group, name))
    }

    pub(super) fn range(&self, group: &Group, bound: &Bound) -> Fallible<Range> {
        let end =
            |expr: &Option<Expr>| expr.as_ref().map(|expr| self.number(group, expr)).transpose();
        Ok(Range { min: end(&bound.min)?, max: end(&bound.max)? })
    }

    /// The range of a share or a chance. `max = 30`, meant as a percentage, would always pass.
    pub(super) fn fraction_range(&self, group: &Group, bound: &Bound) -> Fallible<Range> {
        for expr in bound.expressions() {
            let end = self.number(group, expr)?;
            if !(0.0..=1.0).contains(&end) {
                return Err(Diagnostic::new(
                    Code::BadRule,
                    format!("this runs from 0 to 1, so {} is out of range", figure(end)),
                )
                .at(expr.span())
                .hint("write 30% as 0.3"));
            }
        }
        self.range(group, bound)
    }

    /// A whole number from 1.
    pub(super) fn positive(&self, group: &Group, expr: &Expr) -> Fallible<usize> {
        match self.number(group, expr)? {
            number if number >= 1.0 && number.fract() == 0.0 => Ok(number as usize),
            number => Err(Diagnostic::new(
                Code::BadRule,
                format!("this must be a whole number from 1, not {}", figure(number)),
            )
            .at(expr.span())
            .hint("use `//` to divide and round down")),
        }
    }
}

//! The numbers that a rule is written with: its bounds, and counts such as `draw` or `slots`.
//!
//! Each is an expression, which is evaluated once for each group.

use std::fmt;

use super::group::Group;
use super::run::RuleRun;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::expr::Expr;
use crate::game::Bound;
use crate::units::rounded;

/// Numbers this close count as equal, so that the rounding of binary fractions fails no rule.
pub const TOLERANCE: f64 = 1e-9;

/// A number as messages show it.
pub fn figure(number: f64) -> String {
    const DECIMALS: usize = 6;
    rounded(number, DECIMALS)
}

/// The numbers that a `Bound` allows for one group. Both ends are included.
pub struct AllowedRange {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl AllowedRange {
    pub const ONLY_ZERO: AllowedRange = AllowedRange { min: Some(0.0), max: Some(0.0) };

    /// Evaluates the ends of a bound for a group.
    pub fn of(run: &RuleRun, group: &Group, bound: &Bound) -> Fallible<AllowedRange> {
        let evaluate = |end: &Expr| number(run, group, end);
        let min = bound.min.as_ref().map(evaluate).transpose()?;
        let max = bound.max.as_ref().map(evaluate).transpose()?;
        if let Some(min) = min
            && let Some(max) = max
            && min > max + TOLERANCE
        {
            let message = format!(
                "`min` is {}, which is above `max`, {}, so nothing can pass",
                figure(min),
                figure(max)
            );
            let error = Diagnostic::new(Code::BadRule, message).severity(run.rule.severity);
            return Err(error.hint("swap `min` and `max`, or correct one of them"));
        }
        Ok(AllowedRange { min, max })
    }

    /// Like `of`, for a share or a chance. An end outside 0 to 1 is an error, since `max = 30`,
    /// meant as a percentage, would always pass.
    pub fn of_fraction(run: &RuleRun, group: &Group, bound: &Bound) -> Fallible<AllowedRange> {
        for expr in bound.expressions() {
            let end = number(run, group, expr)?;
            if !(0.0..=1.0).contains(&end) {
                let message = format!("this runs from 0 to 1, so {} is out of range", figure(end));
                let error = Diagnostic::new(Code::BadRule, message);
                return Err(error.at(expr.span()).hint("write 30% as 0.3"));
            }
        }
        AllowedRange::of(run, group, bound)
    }

    /// Whether a number is less than the least that is allowed.
    pub fn is_too_low(&self, number: f64) -> bool {
        self.min.is_some_and(|min| number < min - TOLERANCE)
    }

    pub fn contains(&self, number: f64) -> bool {
        !self.is_too_low(number) && self.max.is_none_or(|max| number <= max + TOLERANCE)
    }
}

impl fmt::Display for AllowedRange {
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

fn number(run: &RuleRun, group: &Group, expr: &Expr) -> Fallible<f64> {
    expr.number(&|name| run.group_lookup(group, name))
}

/// Evaluates an expression that must give a whole number from 1.
pub fn positive_count(run: &RuleRun, group: &Group, expr: &Expr) -> Fallible<usize> {
    whole_count(run, group, expr, 1)
}

/// Evaluates an expression that must give a whole number from `least`.
pub fn whole_count(run: &RuleRun, group: &Group, expr: &Expr, least: u32) -> Fallible<usize> {
    let count = number(run, group, expr)?;
    let is_too_low = count < f64::from(least);
    if !is_too_low && count.fract() == 0.0 {
        return Ok(count as usize);
    }
    let message = format!("this must be a whole number from {least}, not {}", figure(count));
    let hint = if is_too_low {
        format!("make it at least {least}")
    } else {
        "use `//` to divide and round down".to_owned()
    };
    Err(Diagnostic::new(Code::BadRule, message).at(expr.span()).hint(hint))
}

//! A game's rules, as tests of its components.

use clap::ValueEnum;

use crate::diag::{Severity, Span};
use crate::expr::{Expr, Value};

/// What a rule reads from each card: a field, or an expression.
#[derive(Clone)]
pub struct Key {
    pub name: String,
    pub expr: Expr,
}

/// An exact number has equal ends.
#[derive(Clone, Default)]
pub struct Bound {
    pub min: Option<Expr>,
    pub max: Option<Expr>,
}

impl Bound {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.min.iter().chain(&self.max)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Trend {
    Rising,
    Falling,
    Equal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Sum,
    Mean,
    Distinct,
}

pub enum Test {
    Count(Bound),
    Share(Bound),
    Counts { of: Key, tally: Vec<(String, Bound)> },
    Measure { measure: Measure, of: Key, bound: Bound, top: Option<Expr>, trend: Option<Trend> },
    Each(Expr),
    EachPair(Expr),
    Unique(Vec<Key>),
    Covers { values: Vec<(Key, Vec<Value>)>, times: Bound, others: bool },
    Refers { field: Key, component: usize, target: Key },
    SameBack,
    Chance { draw: Expr, hits: Option<Expr>, hands: Option<Expr>, bound: Bound },
    Reachable { needs: Key, gives: Key, slots: Expr },
    Assert(Expr),
}

impl Test {
    /// The expressions that are evaluated for each picked card.
    pub fn card_expressions(&self) -> Vec<&Expr> {
        match self {
            Test::Counts { of, .. } | Test::Measure { of, .. } | Test::Refers { field: of, .. } => {
                vec![&of.expr]
            }
            Test::Each(expr) => vec![expr],
            Test::Unique(keys) => keys.iter().map(|key| &key.expr).collect(),
            Test::Covers { values, .. } => values.iter().map(|(key, _)| &key.expr).collect(),
            Test::Reachable { needs, gives, .. } => vec![&needs.expr, &gives.expr],
            Test::Count(_)
            | Test::Share(_)
            | Test::EachPair(_)
            | Test::SameBack
            | Test::Chance { .. }
            | Test::Assert(_) => Vec::new(),
        }
    }

    /// The expressions that are evaluated once for a group.
    pub fn group_expressions(&self) -> Vec<&Expr> {
        match self {
            Test::Count(bound) | Test::Share(bound) | Test::Covers { times: bound, .. } => {
                bound.expressions().collect()
            }
            Test::Counts { tally, .. } => {
                tally.iter().flat_map(|(_, bound)| bound.expressions()).collect()
            }
            Test::Measure { bound, top, .. } => bound.expressions().chain(top).collect(),
            Test::Chance { draw, hits, hands, bound } => {
                bound.expressions().chain([draw]).chain(hits).chain(hands).collect()
            }
            Test::Reachable { slots: expr, .. } | Test::Assert(expr) => vec![expr],
            Test::Each(_)
            | Test::EachPair(_)
            | Test::Unique(_)
            | Test::Refers { .. }
            | Test::SameBack => Vec::new(),
        }
    }
}

pub struct Rule {
    pub name: String,
    /// Where the test is written.
    pub span: Span,
    /// The components of `in`.
    pub components: Vec<usize>,
    /// The pile that `in` names, if it names one.
    pub pile: Option<usize>,
    pub filter: Option<Expr>,
    pub per: Vec<Key>,
    pub test: Test,
    pub severity: Severity,
    pub because: Option<String>,
}

impl Rule {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let pair = if let Test::EachPair(expr) = &self.test { Some(expr) } else { None };
        let picking = self.filter.iter().chain(self.per.iter().map(|key| &key.expr));
        picking.chain(self.test.card_expressions()).chain(self.test.group_expressions()).chain(pair)
    }
}

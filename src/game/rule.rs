//! A game's rules, as tests of its components.

use clap::ValueEnum;

use crate::diag::{Severity, Span};
use crate::expr::{Expr, Value};

/// What a rule reads from each card: a field, or an expression.
#[derive(Clone)]
pub struct RuleField {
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
pub enum RuleTest {
    Count(Bound),
    Share(Bound),
    Counts {
        of: RuleField,
        tally: Vec<(String, Bound)>,
    },
    Measure {
        measure: Measure,
        of: RuleField,
        bound: Bound,
        top: Option<Expr>,
        trend: Option<Trend>,
    },
    Each(Expr),
    EachPair(Expr),
    Unique(Vec<RuleField>),
    Covers {
        values: Vec<(RuleField, Vec<Value>)>,
        times: Bound,
        others: bool,
    },
    Refers {
        field: RuleField,
        component: usize,
        target: RuleField,
    },
    SameBack,
    Chance {
        draw: Expr,
        hits: Option<Expr>,
        hands: Option<Expr>,
        bound: Bound,
    },
    Reachable {
        needs: RuleField,
        gives: RuleField,
        slots: Expr,
    },
    Assert(Expr),
}

impl RuleTest {
    /// The expressions that are evaluated for each picked card.
    pub fn card_expressions(&self) -> Vec<&Expr> {
        match self {
            RuleTest::Counts { of, .. }
            | RuleTest::Measure { of, .. }
            | RuleTest::Refers { field: of, .. } => {
                vec![&of.expr]
            }
            RuleTest::Each(expr) => vec![expr],
            RuleTest::Unique(keys) => keys.iter().map(|key| &key.expr).collect(),
            RuleTest::Covers { values, .. } => values.iter().map(|(key, _)| &key.expr).collect(),
            RuleTest::Reachable { needs, gives, .. } => vec![&needs.expr, &gives.expr],
            RuleTest::Count(_)
            | RuleTest::Share(_)
            | RuleTest::EachPair(_)
            | RuleTest::SameBack
            | RuleTest::Chance { .. }
            | RuleTest::Assert(_) => Vec::new(),
        }
    }

    /// The expressions that are evaluated once for a group.
    pub fn group_expressions(&self) -> Vec<&Expr> {
        match self {
            RuleTest::Count(bound)
            | RuleTest::Share(bound)
            | RuleTest::Covers { times: bound, .. } => bound.expressions().collect(),
            RuleTest::Counts { tally, .. } => {
                tally.iter().flat_map(|(_, bound)| bound.expressions()).collect()
            }
            RuleTest::Measure { bound, top, .. } => bound.expressions().chain(top).collect(),
            RuleTest::Chance { draw, hits, hands, bound } => {
                bound.expressions().chain([draw]).chain(hits).chain(hands).collect()
            }
            RuleTest::Reachable { slots: expr, .. } | RuleTest::Assert(expr) => vec![expr],
            RuleTest::Each(_)
            | RuleTest::EachPair(_)
            | RuleTest::Unique(_)
            | RuleTest::Refers { .. }
            | RuleTest::SameBack => Vec::new(),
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
    pub per: Vec<RuleField>,
    pub test: RuleTest,
    pub severity: Severity,
    pub because: Option<String>,
}

impl Rule {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let pair = if let RuleTest::EachPair(expr) = &self.test { Some(expr) } else { None };
        let picking = self.filter.iter().chain(self.per.iter().map(|key| &key.expr));
        picking.chain(self.test.card_expressions()).chain(self.test.group_expressions()).chain(pair)
    }
}

//! A game's rules, as tests of its components.

use clap::ValueEnum;

use crate::diag::{Severity, Span};
use crate::expr::{Expr, Value};

/// What a rule reads from each card: a field, or an expression.
#[derive(Clone)]
pub struct RuleField {
    /// The field's name or the expression, as the rule spells it.
    pub name: String,
    pub expr: Expr,
}

/// The range that a number must lie in, ends included. An exact number has equal ends.
#[derive(Clone, Default)]
pub struct Bound {
    pub min: Option<Expr>,
    pub max: Option<Expr>,
}

impl Bound {
    /// The ends that are given.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.min.iter().chain(&self.max)
    }
}

/// How the measure of each group of `per` must compare with that of the group before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Trend {
    Rising,
    Falling,
    Equal,
}

/// How the values of a field are made into one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Sum,
    Mean,
    /// The number of different values.
    Distinct,
}

/// Cards that a hand must have, and how many.
#[derive(Clone)]
pub struct Want {
    pub filter: Expr,
    /// With neither end, it is at least one.
    pub count: Bound,
}

/// What a rule demands of the cards that it picks.
#[derive(Clone)]
pub enum RuleTest {
    /// The number of picked copies is within the bound.
    Count(Bound),
    /// The picked copies' share of the component, from 0 to 1, is within the bound.
    Share(Bound),
    /// Each value of a field has the number of copies that `tally` gives for it.
    Counts { of: RuleField, tally: Vec<(String, Bound)> },
    /// A sum, a mean or a number of different values is within the bound, and follows the trend.
    Measure {
        measure: Measure,
        of: RuleField,
        bound: Bound,
        /// If given, only this many of the largest copies are measured.
        top: Option<Expr>,
        trend: Option<Trend>,
    },
    /// The expression is true of every card.
    Each(Expr),
    /// The expression in `a` and `b` is true of every two entries.
    EachPair(Expr),
    /// No two entries agree on all these fields.
    Unique(Vec<RuleField>),
    /// Every combination of the values of some fields occurs.
    Covers {
        /// Each field, with the values that it must take.
        values: Vec<(RuleField, Vec<Value>)>,
        /// How often each combination must occur.
        times: Bound,
        /// Whether other combinations may occur too.
        others: bool,
    },
    /// Every value of `field` is the `target` of some card of the component with this index.
    Refers { field: RuleField, component: usize, target: RuleField },
    /// The cards cannot be told apart face down.
    SameBack,
    /// The odds of drawing the picked cards are within the bound.
    Chance {
        /// How many cards are drawn.
        draw: Expr,
        /// How many of them must be picked cards, at least. The default is 1.
        hits: Option<Expr>,
        /// If given, the worst of this many hands is tested.
        hands: Option<Expr>,
        /// What a hand must have all at once, in the place of `hits`.
        wants: Vec<Want>,
        /// How often a hand may be drawn again.
        mulligans: Option<Expr>,
        bound: Bound,
    },
    /// What each card `needs` can be met by what other cards give, with at most `slots` in play.
    Reachable { needs: RuleField, gives: RuleField, slots: Expr },
    /// The expression about the whole game is true.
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
            RuleTest::Unique(fields) => fields.iter().map(|field| &field.expr).collect(),
            RuleTest::Covers { values, .. } => {
                values.iter().map(|(field, _)| &field.expr).collect()
            }
            RuleTest::Reachable { needs, gives, .. } => vec![&needs.expr, &gives.expr],
            RuleTest::Chance { wants, .. } => wants.iter().map(|want| &want.filter).collect(),
            RuleTest::Count(_)
            | RuleTest::Share(_)
            | RuleTest::EachPair(_)
            | RuleTest::SameBack
            | RuleTest::Assert(_) => Vec::new(),
        }
    }

    /// The expressions that are evaluated once for each group of picked cards.
    pub fn group_expressions(&self) -> Vec<&Expr> {
        match self {
            RuleTest::Count(bound)
            | RuleTest::Share(bound)
            | RuleTest::Covers { times: bound, .. } => bound.expressions().collect(),
            RuleTest::Counts { tally, .. } => {
                tally.iter().flat_map(|(_, bound)| bound.expressions()).collect()
            }
            RuleTest::Measure { bound, top, .. } => bound.expressions().chain(top).collect(),
            RuleTest::Chance { draw, hits, hands, wants, mulligans, bound } => {
                let counts = wants.iter().flat_map(|want| want.count.expressions());
                let optional = [hits, hands, mulligans].into_iter().flatten();
                bound.expressions().chain([draw]).chain(optional).chain(counts).collect()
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

/// One `[[rules]]` table: which cards it picks, and what it demands of them.
#[derive(Clone)]
pub struct Rule {
    pub name: String,
    /// Where the test is written.
    pub span: Span,
    /// The indexes of the components that `in` names, or of the one that its pile is made of.
    pub components: Vec<usize>,
    /// The index of the pile that `in` names, if it names one.
    pub pile: Option<usize>,
    /// The rule's `where`, which picks the cards.
    pub filter: Option<Expr>,
    /// The fields that sort the picked cards into groups, each of which is tested alone.
    pub per: Vec<RuleField>,
    pub test: RuleTest,
    pub severity: Severity,
    /// The designer's reason, which is shown when the rule fails.
    pub because: Option<String>,
}

impl Rule {
    /// Every expression that the rule evaluates about the components of `in`.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let mut expressions = Vec::from_iter(&self.filter);
        expressions.extend(self.per.iter().map(|field| &field.expr));
        expressions.extend(self.test.card_expressions());
        expressions.extend(self.test.group_expressions());
        match &self.test {
            RuleTest::EachPair(expr) => expressions.push(expr),
            RuleTest::Count(_)
            | RuleTest::Share(_)
            | RuleTest::Counts { .. }
            | RuleTest::Measure { .. }
            | RuleTest::Each(_)
            | RuleTest::Unique(_)
            | RuleTest::Covers { .. }
            | RuleTest::Refers { .. }
            | RuleTest::SameBack
            | RuleTest::Chance { .. }
            | RuleTest::Reachable { .. }
            | RuleTest::Assert(_) => {}
        }
        expressions.into_iter()
    }
}

//! Everything that depends on which test a rule has.
//!
//! Each `match` here names every variant of `RuleTest`, so a new test does not compile until it is
//! handled in all of them. Do not add a `_` arm.

use super::chance::ChanceTest;
use super::group::Group;
use super::measure::MeasureTest;
use super::reachable::ReachableTest;
use super::run::RuleRun;
use super::{amounts, cards, chance, conditions, grouping, measure, reachable, tallies};
use crate::diag::Fallible;
use crate::expr::Expr;
use crate::game::{Rule, RuleTest};

/// What a test must be given before it counts as having tested something.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TestInput {
    /// Any group, even one with no cards: zero is an answer.
    AnyGroup,
    /// A group with a card in it.
    Cards,
    /// More than cards, such as two of them, or a field that is not left out. The test's own
    /// function sets `RuleRun::has_tested` when it meets that.
    Values,
}

/// An expression of a test that is about neither one picked card nor a whole group.
pub enum OtherExpression<'a> {
    /// It is about two picked cards, `a` and `b`.
    Pair(&'a Expr),
    /// It is about each card of this component, which need not be one of the rule's own.
    Target { component: usize, expr: &'a Expr },
}

fn input_of(test: &RuleTest) -> TestInput {
    match test {
        RuleTest::Count(_) | RuleTest::Share(_) | RuleTest::Assert(_) => TestInput::AnyGroup,
        RuleTest::Counts { .. }
        | RuleTest::Covers { .. }
        | RuleTest::Measure { .. }
        | RuleTest::Each(_)
        | RuleTest::SameBack
        | RuleTest::Chance { .. }
        | RuleTest::Reachable { .. } => TestInput::Cards,
        RuleTest::EachPair(_) | RuleTest::Unique(_) | RuleTest::Refers { .. } => TestInput::Values,
    }
}

/// The expression of a test that `RuleTest::card_expressions` and `RuleTest::group_expressions`
/// both leave out, if it has one.
pub fn other_expression(test: &RuleTest) -> Option<OtherExpression<'_>> {
    match test {
        RuleTest::EachPair(expr) => Some(OtherExpression::Pair(expr)),
        RuleTest::Refers { component, target, .. } => {
            Some(OtherExpression::Target { component: *component, expr: &target.expr })
        }
        RuleTest::Count(_)
        | RuleTest::Share(_)
        | RuleTest::Counts { .. }
        | RuleTest::Covers { .. }
        | RuleTest::Measure { .. }
        | RuleTest::Each(_)
        | RuleTest::Unique(_)
        | RuleTest::SameBack
        | RuleTest::Chance { .. }
        | RuleTest::Reachable { .. }
        | RuleTest::Assert(_) => None,
    }
}

/// Picks and groups the cards, and runs the rule's test on them. Failures are recorded in `run`.
///
/// An error means that the rule itself is at fault, as when a bound is not a number, and ends the run.
pub fn run_test(run: &mut RuleRun) -> Fallible<()> {
    let input = input_of(&run.rule.test);
    let mut groups = grouping::picked_groups(run)?;
    // With `per` and no cards there is no group. Zero is still the answer, unless the bound needs a
    // group's values.
    if input == TestInput::AnyGroup && groups.is_empty() && !reads_group_values(run.rule) {
        groups.push(Group::default());
    }
    run.has_tested = match input {
        TestInput::AnyGroup => !groups.is_empty(),
        TestInput::Cards => groups.iter().any(|group| !group.cards.is_empty()),
        TestInput::Values => false,
    };
    test_groups(run, &groups)
}

/// Whether the bound of the rule mentions a field of `per`.
fn reads_group_values(rule: &Rule) -> bool {
    let mentions_per = |expr: &Expr| rule.per.iter().any(|field| expr.mentions(&field.name));
    rule.test.group_expressions().into_iter().any(mentions_per)
}

fn test_groups<'a>(run: &mut RuleRun<'a>, groups: &[Group<'a>]) -> Fallible<()> {
    let rule = run.rule;
    match &rule.test {
        RuleTest::Count(bound) => amounts::count(run, groups, bound),
        RuleTest::Share(bound) => amounts::share(run, groups, bound),
        RuleTest::Counts { of, tally } => tallies::counts(run, groups, of, tally),
        RuleTest::Covers { values, times, others } => {
            tallies::covers(run, groups, values, times, *others)
        }
        RuleTest::Measure { measure, of, bound, top, trend } => {
            let test =
                MeasureTest { measure: *measure, of, bound, top: top.as_ref(), trend: *trend };
            measure::measure(run, groups, &test)
        }
        RuleTest::Each(condition) => conditions::each(run, groups, condition),
        RuleTest::EachPair(condition) => conditions::each_pair(run, groups, condition),
        RuleTest::Assert(condition) => conditions::assert(run, groups, condition),
        RuleTest::Unique(fields) => cards::unique(run, groups, fields),
        RuleTest::Refers { field, component, target } => {
            cards::refers(run, groups, field, *component, target)
        }
        RuleTest::SameBack => cards::same_back(run, groups),
        RuleTest::Chance { draw, hits, hands, wants, mulligans, bound } => {
            let hits = hits.as_ref();
            let hands = hands.as_ref();
            let mulligans = mulligans.as_ref();
            let test = ChanceTest { draw, hits, hands, wants, mulligans, bound };
            chance::chance(run, groups, &test)
        }
        RuleTest::Reachable { needs, gives, slots } => {
            reachable::reachable(run, groups, &ReachableTest { needs, gives, slots })
        }
    }
}

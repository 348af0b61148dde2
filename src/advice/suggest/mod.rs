//! Finds the rules that a deck already keeps.
//!
//! `counts`, `grids`, `values`, `formulas` and `follows` each look for some kinds of `pattern`, and
//! leave out what may be chance. Here those are weeded: a rule is offered only if the validator
//! agrees that it holds, and it would catch a slip that the game's own rules miss.

mod counts;
mod follows;
mod formulas;
mod grids;
mod pattern;
mod values;

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::columns::DeckTable;
use super::coverage::{Bench, Slip, pick_at_random, slips_in};
use crate::compile::Build;
use crate::game::{Copies, Rule, RuleTest};
use crate::{load, paint};
use pattern::{
    FEWEST_WITH_EXCEPTIONS, Finding, MOST_EXCEPTIONS, Pattern, PatternKind, commonest, exception,
};

/// The most rules for one deck, and the most of them that are mere ranges or lists of values.
const MOST_RULES: usize = 15;
const MOST_WEAK_RULES: usize = 5;
const MOST_COMMENTS: usize = 10;
/// A component of fewer entries has nothing to say.
const FEWEST_ENTRIES: usize = 2;
/// The slips that are made in each field to see what a rule adds, times the entries of the deck.
const SLIPS_TIMES_ENTRIES: usize = 20_000;
const FEWEST_SLIPS: usize = 12;

/// What a suggested rule does when it fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Firmness {
    /// Every rule stops the build.
    Firm,
    /// A rule that a deck may well outgrow only warns.
    ForPrototype,
}

/// The rules for the decks and tokens that a build selects, as TOML to append to its game file.
/// Patterns that a card or two break come first, as comments.
pub fn suggestions(build: &Build, firmness: Firmness) -> String {
    let plain = &*build.scopes.plain;
    let game = &plain.game;
    let listed =
        (0..game.components.len()).filter(|index| game.components[*index].kind.is_listed());
    let tables: Vec<DeckTable> =
        listed.map(|index| DeckTable::of(plain, index, build.world())).collect();
    let selected = build.selection().components(game);
    let mut names: HashSet<String> = game.rules.iter().map(|rule| rule.name.clone()).collect();
    let mut comments = String::new();
    let mut rules = String::new();
    for deck in &tables {
        if !selected.contains(&deck.index) || deck.cards.len() < FEWEST_ENTRIES {
            continue;
        }
        let name = &deck.component.name;
        let (broken, kept): (Vec<_>, Vec<_>) =
            patterns(deck, &tables, build).into_iter().partition(Pattern::is_broken);
        let broken = worth_a_comment(broken);
        let kept = worth_a_rule(deck, kept, &broken);
        for pattern in broken {
            comments += &format!("\n{}", pattern.text(name, ""));
        }
        for mut pattern in kept {
            pattern.name = unused_name(&pattern.name, name, &mut names);
            let is_lenient = firmness == Firmness::ForPrototype && pattern.kind.is_provisional();
            let severity = if is_lenient { "severity = \"warning\"\n" } else { "" };
            rules += &format!("\n{}", pattern.text(name, severity));
        }
    }
    comments + &rules
}

/// A rule's name, with its deck's and a number added if need be. The result is added to `taken`.
fn unused_name(name: &str, deck: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{name} ({deck} {number})"));
    let mut names = [name.to_owned(), format!("{name} ({deck})")].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

/// All that the deck seems to keep, the best first.
fn patterns(deck: &DeckTable, tables: &[DeckTable], build: &Build) -> Vec<Pattern> {
    let mut patterns = formulas::formulas(deck);
    let worked_out: Vec<String> =
        patterns.iter().flat_map(|pattern| pattern.columns.clone()).collect();
    patterns.extend(follows::fields(deck, &worked_out));
    patterns.extend(follows::presence(deck));
    patterns.extend(counts::total(deck));
    patterns.extend(one_back(deck, build));
    for column in &deck.columns {
        patterns.extend(values::of_column(deck, column));
        patterns.extend(values::reference(deck, column, tables));
    }
    // A count that holds for only one number of players would fail with `--players`.
    if deck.component.entries.iter().all(|entry| matches!(entry.copies, Copies::Fixed(_))) {
        patterns.extend(grids::grids(deck));
        let copies = follows::copies(deck).or_else(|| counts::equal_copies(deck));
        patterns.extend(copies.or_else(|| follows::copies_of_one_kind(deck)));
        patterns.extend(counts::by_group(deck));
        patterns.extend(counts::equal_sums(deck));
    }
    patterns.sort_by_key(|pattern| pattern.kind);
    patterns
}

/// The pattern that all the cards of a deck have the same back.
fn one_back(deck: &DeckTable, build: &Build) -> Option<Pattern> {
    let is_about_backs = |rule: &Rule| {
        matches!(rule.test, RuleTest::SameBack) && rule.components.contains(&deck.index)
    };
    let has_backs =
        deck.cards.iter().filter(|card| card.entry.back.is_some()).count() * 2 > deck.cards.len();
    if !has_backs
        || deck.component.back_from.is_some()
        || deck.scope.game.rules.iter().any(is_about_backs)
    {
        return None;
    }
    let backs: Vec<Arc<_>> = deck.cards.iter().map(|card| build.renderer.back(card.id)).collect();
    let looks = paint::tell_apart(&backs);
    let (usual, count) = commonest(&looks)?;
    let odd: Vec<usize> = (0..looks.len()).filter(|card| looks[*card] != *usual).collect();
    let finding = if odd.is_empty() {
        Finding::kept(["same_back = true".to_owned()], "A back that differs gives its card away.")
    } else if odd.len() <= MOST_EXCEPTIONS && count >= FEWEST_WITH_EXCEPTIONS {
        Finding::Broken(odd.iter().map(|card| exception(deck, *card, "its back differs")).collect())
    } else {
        return None;
    };
    Some(Pattern::new(PatternKind::OneBack, &[], "One back for all".to_owned(), finding))
}

/// Whether a better pattern about the same columns says all that is worth saying of them.
fn is_covered_by(pattern: &Pattern, better: &Pattern) -> bool {
    use PatternKind::{
        EqualGroups, EqualSums, Follows, Formula, Grid, Range, Reference, Tally, Values,
    };
    let Some(subject) = pattern.columns.first() else { return false };
    match (pattern.kind, better.kind) {
        (EqualGroups | EqualSums | Tally | Values | Range, Grid) => {
            better.columns.contains(subject)
        }
        (EqualGroups | EqualSums | Tally | Values | Range, Follows | Formula)
            if better.columns.len() > 1 =>
        {
            better.columns[0] == *subject
        }
        (Values | Range, EqualGroups | Tally) | (Values, Reference) => {
            better.columns[0] == *subject
        }
        _ => false,
    }
}

/// The first few of the broken patterns, without those that an earlier one covers.
fn worth_a_comment(broken: Vec<Pattern>) -> Vec<Pattern> {
    let mut comments: Vec<Pattern> = Vec::new();
    for pattern in broken {
        let is_covered = comments.iter().any(|better| is_covered_by(&pattern, better));
        if comments.len() < MOST_COMMENTS && !is_covered {
            comments.push(pattern);
        }
    }
    comments
}

/// Whether a broken pattern says that a column seems to have a slip in it.
fn casts_doubt_on(broken: &Pattern, column: &String) -> bool {
    if broken.kind == PatternKind::Grid {
        broken.columns.contains(column)
    } else {
        broken.columns.first() == Some(column)
    }
}

/// Those of the kept patterns that hold as rules, and would catch a slip that the game misses.
fn worth_a_rule(deck: &DeckTable, mut kept: Vec<Pattern>, broken: &[Pattern]) -> Vec<Pattern> {
    // A rule about a column that seems to have a slip in it would only hold the slip in place.
    let is_doubtful = |column: &String| broken.iter().any(|other| casts_doubt_on(other, column));
    kept.retain(|pattern| !pattern.columns.iter().any(is_doubtful));

    let bench = Bench::new(deck);
    let missed = missed_slips(&bench);
    let mut needless: Vec<Pattern> = Vec::new();
    let mut rules: Vec<Pattern> = Vec::new();
    for pattern in kept {
        let weak_rules = rules.iter().filter(|rule| rule.kind >= PatternKind::Values).count();
        let is_covered =
            needless.iter().chain(&rules).any(|better| is_covered_by(&pattern, better));
        if rules.len() == MOST_RULES || weak_rules == MOST_WEAK_RULES || is_covered {
            continue;
        }
        let Some(rule) = as_rule(&pattern, deck) else { continue };
        if !bench.keeps(&rule) {
            continue;
        }
        let adds_something = pattern.kind == PatternKind::OneBack
            || (!is_stated_by_game(&pattern, &rule, deck)
                && missed.par_iter().any(|slip| bench.trial(slip).breaks(&rule)));
        if adds_something { rules.push(pattern) } else { needless.push(pattern) }
    }
    rules
}

/// The rule that the game would read from a pattern's text.
fn as_rule(pattern: &Pattern, deck: &DeckTable) -> Option<Rule> {
    let text = pattern.text(&deck.component.name, "");
    load::rules_in(&text, &deck.scope.game)?.pop()
}

/// Whether the game says such a thing already, though perhaps more loosely.
fn is_stated_by_game(pattern: &Pattern, suggested: &Rule, deck: &DeckTable) -> bool {
    let mut deck_rules =
        deck.scope.game.rules.iter().filter(|rule| rule.components == [deck.index]);
    let field = pattern.columns[0].split('.').next().unwrap_or_default();
    match (pattern.kind, &suggested.test) {
        (PatternKind::Range, _) => {
            let declared = deck.component.declared.get(field);
            let has_range =
                declared.is_some_and(|field| field.min.is_some() && field.max.is_some());
            let tests_field =
                |rule: &Rule| matches!(&rule.test, RuleTest::Each(test) if test.mentions(field));
            has_range || deck_rules.any(tests_field)
        }
        (_, RuleTest::Count(_)) => deck_rules.any(|rule| {
            matches!(rule.test, RuleTest::Count(_)) && rule.filter.is_none() && rule.per.is_empty()
        }),
        _ => false,
    }
}

/// Slips in each field that the game's own rules and declarations do not notice.
fn missed_slips(bench: &Bench) -> Vec<Slip> {
    let deck = bench.deck;
    let mut by_subject = IndexMap::<String, Vec<Slip>>::new();
    for slip in slips_in(deck) {
        by_subject.entry(slip.subject(deck)).or_default().push(slip);
    }
    let most = (SLIPS_TIMES_ENTRIES / deck.cards.len()).max(FEWEST_SLIPS);
    let slips: Vec<Slip> =
        by_subject.into_values().flat_map(|slips| pick_at_random(slips, most, 0)).collect();
    let rules = bench.kept_rules();
    slips.into_par_iter().filter(|slip| !bench.trial(slip).is_caught_by(&rules)).collect()
}

//! Patterns in which the kind of a card decides another field, its copies, or which fields it has.

use indexmap::IndexMap;

use super::counts::piece_noun;
use super::pattern::{
    Finding, MOST_EXCEPTIONS, Pattern, PatternKind, capitalised, code, commonest, exception,
    literal, series, words,
};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::counted;
use crate::diag::toml_text::string;
use crate::expr::{Value, value};

/// The most values of a field that another may follow from.
const MOST_KINDS: usize = 16;
/// Cards that are sorted at random agree so well with at most this probability. Many pairs of
/// fields are tried, while copies are tried against few.
const CHANCE_OF_FIELDS: f64 = 1e-4;
const CHANCE_OF_COPIES: f64 = 0.02;
/// Each exception could have been any card, so it makes the agreement this much less striking.
const COST_OF_EXCEPTION: f64 = 30.0;

/// What each kind of card has for an outcome.
struct Mapping {
    /// The outcome of each value of the deciding column, in the order of its groups.
    outcomes: Vec<(String, Value)>,
    /// The cards that have another, each with its own.
    exceptions: Vec<(usize, Value)>,
}

/// The mapping from a column's groups to an outcome, if the cards keep it too well for chance.
/// A card that has no outcome is passed over.
fn mapping(
    decider: &Column,
    outcome: impl Fn(usize) -> Option<Value>,
    most_chance: f64,
) -> Option<Mapping> {
    let mut mapping = Mapping { outcomes: Vec::new(), exceptions: Vec::new() };
    let mut sizes = Vec::new();
    let mut totals = IndexMap::<String, usize>::new();
    for (kind, cards) in decider.groups() {
        let given: Vec<(usize, Value)> =
            cards.iter().filter_map(|card| Some((*card, outcome(*card)?))).collect();
        let Some((usual, count)) = commonest(given.iter().map(|(_, it)| value::text(it))) else {
            continue;
        };
        let (alike, odd): (Vec<_>, Vec<_>) =
            given.into_iter().partition(|(_, it)| value::text(it) == usual);
        if count < 3 * odd.len() {
            return None;
        }
        mapping.outcomes.push((kind, alike[0].1.clone()));
        mapping.exceptions.extend(odd);
        sizes.push(count);
        *totals.entry(usual).or_default() += count;
    }
    let all: usize = sizes.iter().sum();
    let chance_of_agreeing = |size: &usize| -> f64 {
        totals.values().map(|count| (*count as f64 / all as f64).powi(*size as i32)).sum()
    };
    // That all the cards agree is no mapping. The root allows for the totals being given.
    let chance_of_a_mapping =
        sizes.iter().map(chance_of_agreeing).product::<f64>() - chance_of_agreeing(&all);
    let chance = chance_of_a_mapping
        * (all as f64).sqrt()
        * COST_OF_EXCEPTION.powi(mapping.exceptions.len() as i32);
    (totals.len() > 1 && mapping.exceptions.len() <= MOST_EXCEPTIONS && chance <= most_chance)
        .then_some(mapping)
}

impl Mapping {
    /// The rule that `subject` has the outcome of the card's kind, or the cards that do not.
    fn finding(
        &self,
        deck: &DeckTable,
        decider: &Column,
        subject: (&str, &str),
        columns: &[&Column],
    ) -> Finding {
        let (subject_code, subject_words) = subject;
        if self.exceptions.is_empty() {
            let members: Vec<String> = self
                .outcomes
                .iter()
                .map(|(kind, it)| format!("{}: {}", literal(&kind.as_str().into()), literal(it)))
                .collect();
            let is_text = decider.filled().all(|(_, cell)| cell.is_string());
            let kind = if is_text { code(decider) } else { format!("'' ~ {}", code(decider)) };
            let pairs = self
                .outcomes
                .iter()
                .map(|(kind, it)| format!("{kind} has {}", value::text(it)))
                .collect();
            // With the default, a kind that is new or misspelt fails the rule, and does not break it.
            let expected = format!("{{{}}}[{kind}] | default(value='?')", members.join(", "));
            let condition = format!("{subject_code} == {expected}");
            return Finding::each(&condition, columns, capitalised(&series(pairs, "and")) + ".");
        }
        let line = |(card, own): &(usize, Value)| {
            let kind = decider.text(*card).unwrap_or_default();
            let usual = self
                .outcomes
                .iter()
                .find(|(other, _)| *other == kind)
                .map(|(_, it)| value::text(it));
            let oddity = format!(
                "{subject_words} {}, where the others of {} {kind} have {}",
                value::text(own),
                words(decider),
                usual.unwrap_or_default()
            );
            exception(deck, *card, &oddity)
        };
        Finding::Broken(self.exceptions.iter().map(line).collect())
    }
}

/// The columns that sort the cards into a few kinds: labels first, and then the fewest kinds first.
fn deciders<'a>(deck: &'a DeckTable) -> Vec<&'a Column> {
    let is_decider = |column: &&Column| {
        matches!(column.role, Role::Label | Role::Number)
            && !column.holds_lists()
            && !column.is_computed
            && (2..=MOST_KINDS).contains(&column.groups().len())
    };
    let mut columns: Vec<&Column> = deck.columns.iter().filter(is_decider).collect();
    columns.sort_by_cached_key(|column| (column.role != Role::Label, column.groups().len()));
    columns
}

/// The first of the patterns that every card keeps, or else the first.
fn best(patterns: impl Iterator<Item = Pattern>) -> Option<Pattern> {
    patterns.min_by_key(|pattern| pattern.is_broken())
}

/// That a card's copies follow from its kind, as from its rarity.
pub fn copies(deck: &DeckTable) -> Option<Pattern> {
    best(deciders(deck).into_iter().filter_map(|decider| {
        let mapping = mapping(
            decider,
            |card| Some((deck.cards[card].copies as u64).into()),
            CHANCE_OF_COPIES,
        )?;
        let finding = mapping.finding(deck, decider, ("copies", "copies"), &[decider]);
        let mut pattern = Pattern::new(
            PatternKind::Copies,
            &[],
            format!("Copies go by {}", words(decider)),
            finding,
        );
        pattern.columns.push("copies".to_owned());
        Some(pattern)
    }))
}

/// That all the cards of one large kind have as many copies, where the other kinds vary.
pub fn copies_of_one_kind(deck: &DeckTable) -> Option<Pattern> {
    const FEWEST_CARDS: usize = 8;
    let of_kind = |decider: &Column, kind: &str, cards: &[usize]| {
        let (usual, count) = commonest(cards.iter().map(|card| deck.cards[*card].copies))?;
        let odd: Vec<&usize> =
            cards.iter().filter(|card| deck.cards[**card].copies != usual).collect();
        let others_alike = deck.cards.iter().filter(|card| card.copies == usual).count() - count;
        let do_others_differ = others_alike * 2 < deck.cards.len() - cards.len();
        if count < FEWEST_CARDS || odd.len() > 1 || !do_others_differ {
            return None;
        }
        let finding = if let [card] = odd[..] {
            let copies = counted(deck.cards[*card].copies, "copy");
            Finding::Broken(vec![exception(deck, *card, &format!("it has {copies}"))])
        } else {
            let filter =
                format!("{} == {}", code(decider), literal(decider.cells[cards[0]].as_ref()?));
            let keys =
                [format!("where = {}", string(&filter)), format!("each = \"copies == {usual}\"")];
            Finding::kept(keys, "None of them is commoner than another.")
        };
        let name = format!("{} of each {kind} {}", counted(usual, "copy"), piece_noun(deck));
        Some(Pattern {
            kind: PatternKind::Copies,
            columns: vec!["copies".to_owned()],
            name,
            finding,
        })
    };
    let labels = deciders(deck).into_iter().filter(|decider| decider.role == Role::Label);
    best(labels.flat_map(|decider| {
        decider
            .groups()
            .into_iter()
            .filter_map(move |(kind, cards)| of_kind(decider, &kind, &cards))
    }))
}

/// For each column but those that are `explained`, a column whose value decides it.
pub fn fields(deck: &DeckTable, explained: &[String]) -> Vec<Pattern> {
    let deciders = deciders(deck);
    let mut patterns: Vec<Pattern> = Vec::new();
    let may_follow = |it: &&Column| {
        matches!(it.role, Role::Label | Role::Number | Role::Art | Role::Prose)
            && !it.is_computed
            && !it.holds_lists()
            && !explained.contains(&it.name())
    };
    // A field usually stands after the one that it follows from.
    for column in deck.columns.iter().rev().filter(may_follow) {
        let is_new = |decider: &&&Column| {
            decider.path != column.path
                && !patterns.iter().any(|it| it.columns == [decider.name(), column.name()])
        };
        let found = best(deciders.iter().filter(is_new).filter_map(|decider| {
            let mapping = mapping(decider, |card| column.cells[card].clone(), CHANCE_OF_FIELDS)?;
            let columns = [column, *decider];
            let finding = mapping.finding(deck, decider, (&code(column), &words(column)), &columns);
            let name = format!("{} goes by {}", capitalised(&words(column)), words(decider));
            Some(Pattern::new(PatternKind::Follows, &columns, name, finding))
        }));
        // A rule that repeats whole sentences is a second copy of the list.
        let is_worth_it = |pattern: &Pattern| column.role != Role::Prose || pattern.is_broken();
        patterns.extend(found.filter(is_worth_it));
    }
    patterns.reverse();
    patterns
}

/// That only some kinds of card have a field, and all of those do. Fields that go together share a rule.
pub fn presence(deck: &DeckTable) -> Vec<Pattern> {
    let deciders: Vec<&Column> =
        deciders(deck).into_iter().filter(|it| it.is_full() && it.role == Role::Label).collect();
    let mut patterns = Vec::new();
    let mut together = IndexMap::<(usize, Vec<String>), Vec<&Column>>::new();
    let is_optional = |it: &&Column| {
        matches!(it.role, Role::Label | Role::Number | Role::Prose)
            && !it.is_full()
            && !it.is_computed
            && it.path.len() == 1
    };
    for column in deck.columns.iter().filter(is_optional) {
        let found = deciders.iter().enumerate().filter_map(|(index, decider)| {
            Some((
                index,
                mapping(
                    decider,
                    |card| Some(column.cells[card].is_some().into()),
                    CHANCE_OF_FIELDS,
                )?,
            ))
        });
        let Some((index, mapping)) = found.min_by_key(|(_, mapping)| mapping.exceptions.len())
        else {
            continue;
        };
        let kinds = mapping
            .outcomes
            .into_iter()
            .filter(|(_, has)| has.is_truthy())
            .map(|(kind, _)| kind)
            .collect();
        if mapping.exceptions.is_empty() {
            together.entry((index, kinds)).or_default().push(column);
            continue;
        }
        let line = |(card, has): &(usize, Value)| {
            exception(
                deck,
                *card,
                &format!(
                    "it has {} {}",
                    if has.is_truthy() { "its own" } else { "no" },
                    words(column)
                ),
            )
        };
        let finding = Finding::Broken(mapping.exceptions.iter().map(line).collect());
        patterns.push(Pattern::new(
            PatternKind::Follows,
            &[],
            presence_name(deck, kinds, &[column]),
            finding,
        ));
    }
    for ((index, kinds), columns) in together {
        let decider = deciders[index];
        let groups = decider.groups();
        let values: Vec<String> = kinds
            .iter()
            .filter_map(|kind| decider.cells[groups[kind][0]].as_ref())
            .map(literal)
            .collect();
        let is_such = match &values[..] {
            [only] => format!("{} == {only}", code(decider)),
            _ => format!("{} in [{}]", code(decider), values.join(", ")),
        };
        let tests: Vec<String> =
            columns.iter().map(|it| format!("({} is defined) == ({is_such})", code(it))).collect();
        let because = format!(
            "A blank there, or a value elsewhere, means that the {} is wrong or the row is unfinished.",
            words(decider)
        );
        let finding = Finding::each(&tests.join(" and "), &[], because);
        patterns.push(Pattern::new(
            PatternKind::Follows,
            &[decider],
            presence_name(deck, kinds, &columns),
            finding,
        ));
    }
    patterns
}

fn presence_name(deck: &DeckTable, kinds: Vec<String>, columns: &[&Column]) -> String {
    let fields = series(columns.iter().map(|column| words(column)).collect(), "and");
    format!("Just the {} {}s have {fields}", series(kinds, "and"), piece_noun(deck))
}

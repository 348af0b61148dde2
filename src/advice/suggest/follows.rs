//! Patterns in which the kind of a card decides another field, its copies, or which fields it has.

use indexmap::IndexMap;

use super::counts::piece_noun;
use super::pattern::{
    Finding, MOST_EXCEPTIONS, Pattern, PatternKind, code, commonest, exception, series, words,
};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::capitalised;
use crate::diag::counted;
use crate::diag::toml_text::string;
use crate::expr::spelling::literal;
use crate::expr::{Value, value};

/// The most values of a field that another may follow from.
const MOST_KINDS: usize = 16;
/// Cards that are sorted at random agree so well with at most this probability. Many pairs of
/// fields are tried, while copies are tried against few.
const CHANCE_OF_FIELDS: f64 = 1e-4;
const CHANCE_OF_COPIES: f64 = 0.02;
/// Each exception could have been any card, so it makes the agreement this much less striking.
const COST_OF_EXCEPTION: f64 = 30.0;
/// Within one kind, there must be this many cards that agree for each that does not.
const AGREEING_PER_EXCEPTION: usize = 3;

/// What each kind of card has for an outcome.
struct Mapping {
    /// The outcome of each value of the deciding column, in the order of its groups.
    outcomes: Vec<(String, Value)>,
    /// The cards that have another outcome than their kind, each with that outcome.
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
        let texts = given.iter().map(|(_, outcome)| value::text(outcome));
        let Some((usual, count)) = commonest(texts) else { continue };
        let (alike, odd): (Vec<_>, Vec<_>) =
            given.into_iter().partition(|(_, outcome)| value::text(outcome) == usual);
        if count < AGREEING_PER_EXCEPTION * odd.len() {
            return None;
        }
        mapping.outcomes.push((kind, alike[0].1.clone()));
        mapping.exceptions.extend(odd);
        sizes.push(count);
        *totals.entry(usual).or_default() += count;
    }
    let exceptions = mapping.exceptions.len();
    let chance = chance_of_mapping(&sizes, &totals) * COST_OF_EXCEPTION.powi(exceptions as i32);
    let is_striking = totals.len() > 1 && exceptions <= MOST_EXCEPTIONS && chance <= most_chance;
    is_striking.then_some(mapping)
}

/// The probability that kinds of these sizes each have one outcome, if outcomes with these totals
/// are dealt out at random.
fn chance_of_mapping(sizes: &[usize], totals: &IndexMap<String, usize>) -> f64 {
    let all: usize = sizes.iter().sum();
    let chance_of_agreeing = |size: &usize| -> f64 {
        totals.values().map(|count| (*count as f64 / all as f64).powi(*size as i32)).sum()
    };
    // That all the cards agree is no mapping. The root allows for the totals being given.
    let chance = sizes.iter().map(chance_of_agreeing).product::<f64>() - chance_of_agreeing(&all);
    chance * (all as f64).sqrt()
}

/// What follows from a card's kind, as an expression spells it and as a sentence calls it.
struct Subject {
    code: String,
    words: String,
}

impl Mapping {
    /// The rule that `subject` has the outcome of the card's kind, or the cards that do not.
    fn finding(
        &self,
        deck: &DeckTable,
        decider: &Column,
        subject: &Subject,
        columns: &[&Column],
    ) -> Finding {
        if self.exceptions.is_empty() {
            self.rule(decider, subject, columns)
        } else {
            Finding::Broken(self.exception_lines(deck, decider, subject))
        }
    }

    fn rule(&self, decider: &Column, subject: &Subject, columns: &[&Column]) -> Finding {
        let mut members = Vec::new();
        let mut clauses = Vec::new();
        for (kind, outcome) in &self.outcomes {
            members.push(format!("{}: {}", literal(&kind.as_str().into()), literal(outcome)));
            clauses.push(format!("{kind} has {}", value::text(outcome)));
        }
        let is_text = decider.filled().all(|(_, cell)| cell.is_string());
        let kind = if is_text { code(decider) } else { format!("'' ~ {}", code(decider)) };
        // With the default, a kind that is new or misspelt fails the rule, and does not break it.
        let expected = format!("{{{}}}[{kind}] | default(value='?')", members.join(", "));
        let condition = format!("{} == {expected}", subject.code);
        Finding::each(&condition, columns, capitalised(&series(clauses, "and")) + ".")
    }

    fn exception_lines(
        &self,
        deck: &DeckTable,
        decider: &Column,
        subject: &Subject,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for (card, outcome) in &self.exceptions {
            let kind = decider.text(*card).unwrap_or_default();
            let usual = self.outcomes.iter().find(|(other, _)| *other == kind);
            let usual = usual.map(|(_, usual)| value::text(usual)).unwrap_or_default();
            let oddity = format!(
                "{} {}, where the others of {} {kind} have {usual}",
                subject.words,
                value::text(outcome),
                words(decider)
            );
            lines.push(exception(deck, *card, &oddity));
        }
        lines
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

/// The pattern that a card's copies follow from its kind, as from its rarity.
pub fn copies(deck: &DeckTable) -> Option<Pattern> {
    best(deciders(deck).into_iter().filter_map(|decider| copies_by(deck, decider)))
}

fn copies_by(deck: &DeckTable, decider: &Column) -> Option<Pattern> {
    let copies_of = |card: usize| Some((deck.cards[card].copies as u64).into());
    let mapping = mapping(decider, copies_of, CHANCE_OF_COPIES)?;
    let subject = Subject { code: "copies".to_owned(), words: "copies".to_owned() };
    let finding = mapping.finding(deck, decider, &subject, &[decider]);
    let name = format!("Copies go by {}", words(decider));
    Some(Pattern::new(PatternKind::Copies, &[], name, finding).about_copies())
}

/// The pattern that all the cards of one large kind have as many copies, where the other kinds vary.
pub fn copies_of_one_kind(deck: &DeckTable) -> Option<Pattern> {
    let mut patterns = Vec::new();
    for decider in deciders(deck).into_iter().filter(|decider| decider.role == Role::Label) {
        for (kind, cards) in decider.groups() {
            patterns.extend(copies_of_kind(deck, decider, &kind, &cards));
        }
    }
    best(patterns.into_iter())
}

fn copies_of_kind(
    deck: &DeckTable,
    decider: &Column,
    kind: &str,
    cards: &[usize],
) -> Option<Pattern> {
    const FEWEST_CARDS: usize = 8;
    let (usual, count) = commonest(cards.iter().map(|card| deck.cards[*card].copies))?;
    let odd: Vec<usize> =
        cards.iter().copied().filter(|card| deck.cards[*card].copies != usual).collect();
    let others_alike = deck.cards.iter().filter(|card| card.copies == usual).count() - count;
    let do_others_differ = others_alike * 2 < deck.cards.len() - cards.len();
    if count < FEWEST_CARDS || odd.len() > 1 || !do_others_differ {
        return None;
    }
    let finding = if let [card] = odd[..] {
        let copies = counted(deck.cards[card].copies, "copy");
        Finding::Broken(vec![exception(deck, card, &format!("it has {copies}"))])
    } else {
        let filter = format!("{} == {}", code(decider), literal(decider.cells[cards[0]].as_ref()?));
        let keys =
            [format!("where = {}", string(&filter)), format!("each = \"copies == {usual}\"")];
        Finding::kept(keys, "None of them is commoner than another.")
    };
    let name = format!("{} of each {kind} {}", counted(usual, "copy"), piece_noun(deck));
    Some(Pattern::new(PatternKind::Copies, &[], name, finding).about_copies())
}

/// For each column but those that are `explained`, a column whose value decides it.
pub fn fields(deck: &DeckTable, explained: &[String]) -> Vec<Pattern> {
    let deciders = deciders(deck);
    let mut patterns: Vec<Pattern> = Vec::new();
    let may_follow = |column: &&Column| {
        matches!(column.role, Role::Label | Role::Number | Role::Art | Role::Prose)
            && !column.is_computed
            && !column.holds_lists()
            && !explained.contains(&column.name())
    };
    // A field usually stands after the one that it follows from.
    for column in deck.columns.iter().rev().filter(may_follow) {
        let is_new = |decider: &&Column| {
            let converse = [decider.name(), column.name()];
            decider.path != column.path
                && !patterns.iter().any(|pattern| pattern.columns == converse)
        };
        let untried = deciders.iter().copied().filter(is_new);
        let found = best(untried.filter_map(|decider| field_by(deck, column, decider)));
        // A rule that repeats whole sentences is a second copy of the list.
        if let Some(pattern) = found
            && (column.role != Role::Prose || pattern.is_broken())
        {
            patterns.push(pattern);
        }
    }
    patterns.reverse();
    patterns
}

fn field_by(deck: &DeckTable, column: &Column, decider: &Column) -> Option<Pattern> {
    let mapping = mapping(decider, |card| column.cells[card].clone(), CHANCE_OF_FIELDS)?;
    let columns = [column, decider];
    let subject = Subject { code: code(column), words: words(column) };
    let finding = mapping.finding(deck, decider, &subject, &columns);
    let name = format!("{} goes by {}", capitalised(&subject.words), words(decider));
    Some(Pattern::new(PatternKind::Follows, &columns, name, finding))
}

/// The patterns that only some kinds of card have a field, and all of those do. Fields that go
/// together share a rule.
pub fn presence(deck: &DeckTable) -> Vec<Pattern> {
    let mut deciders = deciders(deck);
    deciders.retain(|decider| decider.is_full() && decider.role == Role::Label);
    let is_optional = |column: &&Column| {
        matches!(column.role, Role::Label | Role::Number | Role::Prose)
            && !column.is_full()
            && !column.is_computed
            && column.path.len() == 1
    };
    let mut patterns = Vec::new();
    // The columns that follow from each decider, by its index and the kinds that have them.
    let mut together = IndexMap::<(usize, Vec<String>), Vec<&Column>>::new();
    for column in deck.columns.iter().filter(is_optional) {
        let Some((index, mapping)) = presence_mapping(column, &deciders) else { continue };
        let having = mapping.outcomes.into_iter().filter(|(_, has)| has.is_truthy());
        let kinds = having.map(|(kind, _)| kind).collect();
        if mapping.exceptions.is_empty() {
            together.entry((index, kinds)).or_default().push(column);
        } else {
            let name = presence_name(deck, kinds, &[column]);
            let finding = presence_exceptions(deck, column, &mapping.exceptions);
            patterns.push(Pattern::new(PatternKind::Follows, &[], name, finding));
        }
    }
    for ((index, kinds), columns) in together {
        let decider = deciders[index];
        let finding = presence_rule(decider, &kinds, &columns);
        let name = presence_name(deck, kinds, &columns);
        patterns.push(Pattern::new(PatternKind::Follows, &[decider], name, finding));
    }
    patterns
}

/// The index of the decider that best tells whether a card fills a column in, with its mapping.
fn presence_mapping(column: &Column, deciders: &[&Column]) -> Option<(usize, Mapping)> {
    let is_filled = |card: usize| Some(column.cells[card].is_some().into());
    let mut mappings = Vec::new();
    for (index, decider) in deciders.iter().enumerate() {
        if let Some(mapping) = mapping(decider, is_filled, CHANCE_OF_FIELDS) {
            mappings.push((index, mapping));
        }
    }
    mappings.into_iter().min_by_key(|(_, mapping)| mapping.exceptions.len())
}

fn presence_exceptions(
    deck: &DeckTable,
    column: &Column,
    exceptions: &[(usize, Value)],
) -> Finding {
    let mut lines = Vec::new();
    for (card, has) in exceptions {
        let article = if has.is_truthy() { "its own" } else { "no" };
        lines.push(exception(deck, *card, &format!("it has {article} {}", words(column))));
    }
    Finding::Broken(lines)
}

/// The rule that just the cards of these kinds fill these columns in.
fn presence_rule(decider: &Column, kinds: &[String], columns: &[&Column]) -> Finding {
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
    let tests: Vec<String> = columns
        .iter()
        .map(|column| format!("({} is defined) == ({is_such})", code(column)))
        .collect();
    let because = format!(
        "A blank there, or a value elsewhere, means that the {} is wrong or the row is unfinished.",
        words(decider)
    );
    Finding::each(&tests.join(" and "), &[], because)
}

fn presence_name(deck: &DeckTable, kinds: Vec<String>, columns: &[&Column]) -> String {
    let fields = series(columns.iter().map(|column| words(column)).collect(), "and");
    format!("Just the {} {}s have {fields}", series(kinds, "and"), piece_noun(deck))
}

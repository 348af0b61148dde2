//! Patterns in the values of one column: that they differ, are few, lie in a range, or name other cards.

use std::collections::HashSet;

use super::counts::piece_noun;
use super::pattern::{
    Finding, MOST_EXCEPTIONS, Pattern, PatternKind, code, exception, rule_field, series, words,
};
use crate::advice::columns::{Column, DeckTable, ROUND_STEPS, Role, round_step};
use crate::advice::spelling::misspellings;
use crate::diag::capitalised;
use crate::diag::toml_text::string;
use crate::expr::spelling::literal;
use crate::expr::{Value, value};

/// Fewer cards than this show no pattern, and exceptions stand out only among twice as many.
const FEWEST_CARDS: usize = 4;
/// Numbers that all differ may do so by chance among fewer cards than this.
const FEWEST_DISTINCT_NUMBERS: usize = 10;
const MOST_LISTED_VALUES: usize = 12;

/// The patterns that a column's values make by themselves.
pub fn of_column(deck: &DeckTable, column: &Column) -> Vec<Pattern> {
    if column.is_computed {
        return Vec::new();
    }
    let is_identity = || deck.identity().is_some_and(|identity| identity.path == column.path);
    let patterns = match column.role {
        Role::Name | Role::Id | Role::Art => [unique(deck, column), None],
        Role::Number => [unique(deck, column), range(deck, column)],
        Role::Label => [known_values(deck, column), stray_words(deck, column)],
        Role::Prose if is_identity() => [unique(deck, column), None],
        Role::Flavour | Role::Aside | Role::Prose => return Vec::new(),
    };
    patterns.into_iter().flatten().collect()
}

/// The pattern that no two cards have the same value.
fn unique(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    let groups = column.groups();
    let filled = column.filled().count();
    let repeats = filled - groups.len();
    // Numbers from a wide range differ anyway, unlike those that are dealt out one to a card.
    let spread =
        column.numbers().fold(f64::MIN, f64::max) - column.numbers().fold(f64::MAX, f64::min);
    let is_striking = match column.role {
        Role::Number => {
            repeats == 0 && filled >= FEWEST_DISTINCT_NUMBERS && spread < 2.0 * filled as f64
        }
        _ => filled >= FEWEST_CARDS,
    };
    // Cards that have names may well come to share a picture.
    let is_mere_art = column.role == Role::Art && deck.with_role(Role::Name).next().is_some();
    if !is_striking || is_mere_art {
        return None;
    }
    let finding = if repeats == 0 {
        let because = format!(
            "A repeated {} is usually a row that was copied and not finished.",
            words(column)
        );
        Finding::kept([format!("unique = {}", string(&rule_field(column)))], because)
    } else if repeats <= MOST_EXCEPTIONS && filled >= 2 * FEWEST_CARDS * repeats {
        let mut lines = Vec::new();
        for (value, cards) in groups.iter().filter(|(_, cards)| cards.len() > 1) {
            let oddity = format!("{} {value}", words(column));
            lines.extend(cards.iter().map(|card| exception(deck, *card, &oddity)));
        }
        Finding::Broken(lines)
    } else {
        return None;
    };
    let name = format!("Every {} has its own {}", piece_noun(deck), words(column));
    Some(Pattern::new(PatternKind::Unique, &[column], name, finding))
}

/// The pattern that a label is one of a few, or would be but for a misspelling.
fn known_values(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    const CARDS_EACH: usize = 3;
    if deck.component.choices.contains_key(column.field()) {
        return None;
    }
    let slips = misspellings(column);
    let mut groups = column.item_groups();
    groups.retain(|value, _| slips.iter().all(|slip| slip.typed != *value));
    let values = series(groups.keys().cloned().collect(), "or");
    let name = format!("{} is {values}", capitalised(&words(column)));
    let is_text = column.filled().flat_map(|(_, cell)| value::items(cell)).all(Value::is_string);
    let finding = if !slips.is_empty() {
        let lines = slips.iter().flat_map(|slip| {
            let oddity = format!(
                "{} \"{}\", where {} have \"{}\"",
                words(column),
                slip.typed,
                slip.intended_count,
                slip.intended
            );
            slip.cards.iter().map(move |card| exception(deck, *card, &oddity))
        });
        Finding::Broken(lines.collect())
    } else if is_text
        && column.has_kinds_of(CARDS_EACH)
        && (2..=MOST_LISTED_VALUES).contains(&groups.len())
    {
        let literals: Vec<String> =
            groups.keys().map(|value| literal(&value.as_str().into())).collect();
        let list = literals.join(", ");
        let condition = if column.holds_lists() {
            format!("[it for it in {} if it not in [{list}]] | length == 0", code(column))
        } else {
            format!("{} in [{list}]", code(column))
        };
        Finding::each(&condition, &[column], "Anything else is a misspelling.")
    } else {
        return None;
    };
    Some(Pattern::new(PatternKind::Values, &[column], name, finding))
}

/// The cell or two that keep a column from being numbers, if they look like numbers mistyped.
fn stray_words(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    let strays: Vec<(usize, &Value)> =
        column.filled().filter(|(card, _)| column.number(*card).is_none()).collect();
    let is_mistyped = |cell: &Value| {
        value::text(cell).chars().all(|c| c.is_ascii_digit() || "OolI.,' ".contains(c))
    };
    let is_striking = strays.len() <= MOST_EXCEPTIONS
        && column.filled().count() >= 2 * FEWEST_CARDS
        && strays.iter().all(|(_, cell)| is_mistyped(cell));
    let lines =
        strays.iter().map(|(card, cell)| exception(deck, *card, &value::quoted(cell))).collect();
    let name = format!("{} is a number", capitalised(&words(column)));
    is_striking.then(|| Pattern::new(PatternKind::Range, &[column], name, Finding::Broken(lines)))
}

/// A number in a column, and the index of its card.
type CardNumber = (f64, usize);

/// Whether the last of some sorted numbers lies far beyond the others.
fn ends_far_out(numbers: &[CardNumber]) -> bool {
    /// A number is far out if it is this many times the spread of the others beyond them.
    const FAR_OUT: f64 = 2.0;
    /// A narrower spread counts as this.
    const LEAST_SPREAD: f64 = 3.0;
    let [(least, _), .., (next, _), (most, _)] = *numbers else { return false };
    next > least && most - next > FAR_OUT * (next - least).max(LEAST_SPREAD)
}

/// The largest round step that all but one of the numbers keep, and the one that does not.
fn nearly_kept_step(numbers: &[CardNumber]) -> Option<(f64, CardNumber)> {
    for step in ROUND_STEPS {
        let off_step: Vec<_> = numbers.iter().filter(|(number, _)| number % step != 0.0).collect();
        if let [only] = off_step[..] {
            return Some((step, *only));
        }
    }
    None
}

/// The least and the most of a column of numbers, and the step that they go in.
fn range(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    let mut numbers: Vec<CardNumber> =
        (0..deck.cards.len()).filter_map(|card| Some((column.number(card)?, card))).collect();
    numbers.sort_by(|(first, _), (second, _)| first.total_cmp(second));
    let distinct = column.groups().len();
    if numbers.len() <= FEWEST_CARDS || distinct < 2 {
        return None;
    }
    let may_have_exceptions = numbers.len() >= 2 * FEWEST_CARDS;
    let mut odd = Vec::new();
    if may_have_exceptions && ends_far_out(&numbers) {
        odd.extend(numbers.pop());
    }
    let amounts: Vec<f64> = numbers.iter().map(|(number, _)| *number).collect();
    let mut step = round_step(column, &amounts);
    if step.is_none()
        && may_have_exceptions
        && distinct > FEWEST_CARDS
        && let Some((nearly_kept, off_step)) = nearly_kept_step(&numbers)
    {
        step = Some(nearly_kept);
        odd.push(off_step);
    }

    let least = value::text(&value::number(amounts[0]));
    let most = value::text(&value::number(amounts[amounts.len() - 1]));
    let mut name = format!("Keep {} from {least} to {most}", words(column));
    let mut condition = format!("{0} >= {least} and {0} <= {most}", code(column));
    if let Some(step) = step {
        name += &format!(" in steps of {step}");
        condition += &format!(" and {} % {step} == 0", code(column));
    }
    let finding = if odd.is_empty() {
        let because = "A figure outside that is likelier a slip than a plan.";
        Finding::each(&condition, &[column], because)
    } else {
        let line = |(number, card): CardNumber| {
            exception(deck, card, &format!("{} {number}", words(column)))
        };
        Finding::Broken(odd.into_iter().map(line).collect())
    };
    Some(Pattern::new(PatternKind::Range, &[column], name, finding))
}

/// The columns by which the cards or rows of these decks may be named, each with its deck.
fn key_columns<'a>(targets: &'a [DeckTable<'a>]) -> Vec<(&'a DeckTable<'a>, &'a Column)> {
    let mut keys = Vec::new();
    for target in targets {
        for column in &target.columns {
            let is_table_key = target.component.key.as_deref() == Some(column.field());
            if matches!(column.role, Role::Name | Role::Id) || is_table_key {
                keys.push((target, column));
            }
        }
    }
    keys
}

/// The pattern that the words of a column name the cards or rows of one of the `targets`.
pub fn reference(deck: &DeckTable, column: &Column, targets: &[DeckTable]) -> Option<Pattern> {
    let groups = column.item_groups();
    let has_words = groups.keys().all(|value| value.contains(char::is_alphabetic));
    let is_back = deck.component.back_from.as_deref() == Some(column.field());
    if !matches!(column.role, Role::Label | Role::Prose)
        || !has_words
        || is_back
        || groups.len() < 2
    {
        return None;
    }
    let unknown_in = |key: &Column| {
        let known: HashSet<String> = key.groups().into_keys().collect();
        groups.iter().filter(|(value, _)| !known.contains(*value)).collect::<Vec<_>>()
    };
    let (target, key, unknown) = key_columns(targets)
        .into_iter()
        .map(|(target, key)| (target, key, unknown_in(key)))
        .min_by_key(|(_, _, unknown)| unknown.len())?;
    // A card whose kind is its own name refers to nothing.
    let is_own_name = |(card, _): (usize, &Value)| {
        target.index == deck.index && key.text(card) == column.text(card)
    };
    if column.filled().any(is_own_name) {
        return None;
    }
    let odd_cards: usize = unknown.iter().map(|(_, cards)| cards.len()).sum();
    let finding = if unknown.is_empty() {
        let field = string(&rule_field(column));
        let to = string(&format!("{}.{}", target.component.name, key.name()));
        let keys = [format!("refers = {{ field = {field}, to = {to} }}")];
        Finding::kept(keys, "What is renamed there must be renamed here.")
    } else if odd_cards <= MOST_EXCEPTIONS
        && column.filled().count() >= FEWEST_CARDS * odd_cards
        && groups.len() > unknown.len() + 1
    {
        let mut lines = Vec::new();
        for (value, cards) in unknown {
            let oddity = format!("there is no \"{value}\"");
            lines.extend(cards.iter().map(|card| exception(deck, *card, &oddity)));
        }
        Finding::Broken(lines)
    } else {
        return None;
    };
    let target_words = target.component.name.replace('_', " ");
    let name = format!("Each {} names one of the {target_words}", words(column));
    Some(Pattern::new(PatternKind::Reference, &[column], name, finding))
}

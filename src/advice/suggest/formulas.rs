//! Patterns in which a number is worked out from others, or stays below another.

use super::pattern::{
    Finding, MOST_EXCEPTIONS, Pattern, PatternKind, code, commonest, exception, words,
};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::capitalised;

/// The most columns of numbers that are tried against each other.
const MOST_COLUMNS: usize = 10;
/// The factors that a designer works out in their head.
const FACTORS: [i64; 10] = [1, 2, 3, 4, 5, 10, 20, 50, 100, -1];
/// A formula is no chance if it holds for this many cards with this many different results. Each
/// exception calls for some more cards.
const FEWEST_CARDS: usize = 6;
const FEWEST_RESULTS: usize = 3;
const CARDS_PER_EXCEPTION: usize = 3;

/// A sum of columns, each with a factor.
type Terms<'a> = Vec<(i64, &'a Column)>;

/// The whole number in a cell.
fn whole(column: &Column, card: usize) -> Option<i64> {
    const LARGEST: f64 = 1e12;
    let number = column.number(card)?;
    (number.fract() == 0.0 && number.abs() < LARGEST).then_some(number as i64)
}

/// A sum with a constant, where `spell` gives each column and `times` stands after a factor.
fn spelt(terms: &Terms, constant: i64, spell: fn(&Column) -> String, times: &str) -> String {
    let parts = terms.iter().map(|(factor, column)| match factor {
        1 => spell(column),
        _ => format!("{factor} {times} {}", spell(column)),
    });
    let sum = parts.collect::<Vec<_>>().join(" + ");
    match (constant, &terms[..]) {
        (_, [(-1, column)]) => format!("{constant} - {}", spell(column)),
        (0, _) => sum,
        (1.., _) => format!("{sum} + {constant}"),
        _ => format!("{sum} - {}", -constant),
    }
}

/// The pattern that a column is this sum plus a constant.
fn formula(deck: &DeckTable, result: &Column, terms: &Terms) -> Option<Pattern> {
    let rest = |card: usize| {
        let sum: Option<i64> =
            terms.iter().map(|(factor, column)| Some(factor * whole(column, card)?)).sum();
        Some((card, whole(result, card)? - sum?))
    };
    let rests: Vec<(usize, i64)> = (0..deck.cards.len()).filter_map(rest).collect();
    let (constant, count) = commonest(rests.iter().map(|(_, rest)| *rest))?;
    let (kept, odd): (Vec<_>, Vec<_>) = rests.into_iter().partition(|(_, rest)| *rest == constant);
    let varies = |column: &Column| {
        let most_alike = commonest(kept.iter().map(|(card, _)| whole(column, *card)))
            .map_or(0, |(_, count)| count);
        count - most_alike >= FEWEST_RESULTS
    };
    let columns: Vec<&Column> =
        [result].into_iter().chain(terms.iter().map(|(_, column)| *column)).collect();
    if odd.len() > MOST_EXCEPTIONS
        || count < FEWEST_CARDS + CARDS_PER_EXCEPTION * odd.len()
        || !columns.iter().copied().all(varies)
    {
        return None;
    }
    let finding = if odd.is_empty() {
        let condition = format!("{} == {}", code(result), spelt(terms, constant, code, "*"));
        let because = "A change to one figure must be carried into the other.";
        Finding::each(&condition, &columns, because)
    } else {
        let mut lines = Vec::new();
        for (card, rest) in odd {
            let found = whole(result, card).unwrap_or(0);
            let expected = found - rest + constant;
            let oddity = format!("{} is {found}, not {expected}", words(result));
            lines.push(exception(deck, card, &oddity));
        }
        Finding::Broken(lines)
    };
    let name = format!("{} is {}", capitalised(&words(result)), spelt(terms, constant, words, "×"));
    Some(Pattern::new(PatternKind::Formula, &columns, name, finding))
}

/// The pattern that one column is below another whose name shares a word, as `sale_cost` is below
/// `cost`.
fn below(deck: &DeckTable, lower: &Column, upper: &Column) -> Option<Pattern> {
    let is_in_upper = |word: &str| upper.name().split('_').any(|other| other == word);
    let is_related = lower.path.len() == 1 && lower.name().split('_').any(is_in_upper);
    let pairs: Vec<(f64, f64)> = (0..deck.cards.len())
        .filter_map(|card| lower.number(card).zip(upper.number(card)))
        .collect();
    let most_of_lower = pairs.iter().map(|(low, _)| *low).fold(f64::MIN, f64::max);
    let least_of_upper = pairs.iter().map(|(_, high)| *high).fold(f64::MAX, f64::min);
    // If the two ranges do not meet, they say it already.
    let do_ranges_meet = most_of_lower > least_of_upper;
    if !is_related
        || !do_ranges_meet
        || pairs.len() < 2 * FEWEST_CARDS
        || pairs.iter().any(|(low, high)| low > high)
    {
        return None;
    }
    let (operator, relation) =
        if pairs.iter().all(|(low, high)| low < high) { ("<", "below") } else { ("<=", "at most") };
    let condition = format!("{} {operator} {}", code(lower), code(upper));
    let finding =
        Finding::each(&condition, &[lower, upper], "Otherwise the two have been mixed up.");
    let name = format!("{} is {relation} {}", capitalised(&words(lower)), words(upper));
    Some(Pattern::new(PatternKind::Formula, &[lower, upper], name, finding))
}

/// The sums that are tried, the simplest first: each column with each factor, and then each two.
fn sums_of<'a>(inputs: &[&'a Column]) -> Vec<Terms<'a>> {
    let mut sums = Vec::new();
    for input in inputs {
        sums.extend(FACTORS.map(|factor| vec![(factor, *input)]));
    }
    for (index, first) in inputs.iter().enumerate() {
        for second in &inputs[index + 1..] {
            sums.push(vec![(1, *first), (1, *second)]);
        }
    }
    sums
}

/// For each column, its simplest formula. The first of a pattern's columns is its result.
pub fn formulas(deck: &DeckTable) -> Vec<Pattern> {
    let numbers: Vec<&Column> = deck
        .with_role(Role::Number)
        .filter(|column| !column.is_computed)
        .take(MOST_COLUMNS)
        .collect();
    let mut patterns: Vec<Pattern> = Vec::new();
    // A result usually stands after what it is worked out from.
    for result in numbers.iter().rev() {
        let others = || numbers.iter().copied().filter(|column| column.path != result.path);
        let is_result =
            |column: &Column| patterns.iter().any(|pattern| pattern.columns[0] == column.name());
        let inputs: Vec<&Column> = others().filter(|column| !is_result(column)).collect();
        let found = sums_of(&inputs).iter().find_map(|terms| formula(deck, result, terms));
        patterns.extend(found.or_else(|| others().find_map(|upper| below(deck, result, upper))));
    }
    patterns.reverse();
    patterns
}

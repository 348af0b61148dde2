//! Patterns in how many cards there are: in all, of each kind, and of each card.

use super::pattern::{
    FEWEST_WITH_EXCEPTIONS, Finding, MOST_EXCEPTIONS, Pattern, PatternKind, commonest, exception,
    rule_field, series, toml_value, where_filled, words,
};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::counted;
use crate::diag::toml_text::{key, string};
use crate::game::ComponentKind;

/// The most values of a field whose groups are counted.
const MOST_GROUPS: usize = 24;
/// The most values of a field whose uneven mix is worth pinning, and the most such fields.
const MOST_TALLIED: usize = 8;
const MOST_TALLIES: usize = 2;
/// Fewer cards than this that agree may do so by chance.
const FEWEST_ALIKE: usize = 4;
/// There must be this many equal groups for each that is one off.
const EQUAL_GROUPS_PER_EXCEPTION: usize = 3;

/// What a rule's name calls one of the component's entries.
pub fn piece_noun(deck: &DeckTable) -> &'static str {
    if deck.component.kind == ComponentKind::Deck { "card" } else { "piece" }
}

/// The number of copies in all. If that depends on the players, it must rise evenly with them.
pub fn total(deck: &DeckTable) -> Option<Pattern> {
    let info = &deck.scope.game.info;
    let name = &deck.component.name;
    let total_for = |players: u32| deck.component.count(Some(players)) as i64;
    let totals: Vec<i64> = info.player_counts().into_iter().map(total_for).collect();
    let each = if let [first, second, ..] = totals[..] { second - first } else { 0 };
    if totals.windows(2).any(|pair| pair[1] - pair[0] != each) || each < 0 {
        return None;
    }
    let total = deck.component.count(info.players());
    let besides = total as i64 - each * i64::from(info.players().unwrap_or(0));
    let per_player = format!("{} a player", counted(each as usize, piece_noun(deck)));
    let (amount, in_words) = match (each, besides) {
        (0, _) => (total.to_string(), counted(total, piece_noun(deck))),
        (_, 0) => (string(&format!("{each} * players")), per_player),
        (_, 1..) => (
            string(&format!("{each} * players + {besides}")),
            format!("{per_player} and {besides} more"),
        ),
        _ => (
            string(&format!("{each} * players - {}", -besides)),
            format!("{per_player}, less {}", -besides),
        ),
    };
    let because = format!("A {} that is dropped or doubled changes the total.", piece_noun(deck));
    let place = if name == "cards" { "all".to_owned() } else { name.replace('_', " ") };
    let name = format!("{in_words} in {place}");
    let finding = Finding::kept([format!("count = {amount}")], because);
    Some(Pattern::new(PatternKind::Total, &[], name, finding).about_copies())
}

/// The same number of copies of every card, if that is more than one.
pub fn equal_copies(deck: &DeckTable) -> Option<Pattern> {
    let (usual, count) = commonest(deck.cards.iter().map(|card| card.copies))?;
    let odd: Vec<usize> =
        (0..deck.cards.len()).filter(|card| deck.cards[*card].copies != usual).collect();
    if usual == 1 || count < FEWEST_ALIKE {
        return None;
    }
    let finding = if odd.is_empty() {
        Finding::each(&format!("copies == {usual}"), &[], "None is rarer than another.")
    } else if odd.len() <= MOST_EXCEPTIONS && count >= FEWEST_WITH_EXCEPTIONS {
        let line = |card: usize| exception(deck, card, &counted(deck.cards[card].copies, "copy"));
        Finding::Broken(odd.into_iter().map(line).collect())
    } else {
        return None;
    };
    let name = format!("{usual} copies of every {}", piece_noun(deck));
    Some(Pattern::new(PatternKind::Copies, &[], name, finding).about_copies())
}

/// The same number of copies for each value of a column.
fn equal_groups(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    /// Two groups are equal by chance too often, unless each is this large.
    const SMALLEST_OF_TWO: usize = 6;
    let groups = column.groups();
    let (usual, count) = commonest(groups.values().map(|cards| deck.copies(cards)))?;
    let is_striking = (2..=MOST_GROUPS).contains(&groups.len())
        && column.filled().count() >= groups.len() * 2
        && (groups.len() > 2 || usual >= SMALLEST_OF_TWO);
    if !is_striking {
        return None;
    }
    let odd: Vec<_> = groups.iter().filter(|(_, cards)| deck.copies(cards) != usual).collect();
    let is_one_off = odd.iter().all(|(_, cards)| deck.copies(cards).abs_diff(usual) == 1);
    let finding = if odd.is_empty() {
        let values: Vec<String> = groups
            .values()
            .filter_map(|cards| column.cells[cards[0]].as_ref())
            .map(toml_value)
            .collect();
        let keys = [
            format!("covers.values = {{ {} = [{}] }}", key(&rule_field(column)), values.join(", ")),
            format!("covers.times = {usual}"),
        ];
        let because = format!("No {} is commoner than another.", words(column));
        Finding::kept(where_filled(&[column]).into_iter().chain(keys), because)
    } else if is_one_off
        && odd.len() <= MOST_EXCEPTIONS
        && count >= EQUAL_GROUPS_PER_EXCEPTION * odd.len()
        && usual > FEWEST_ALIKE
    {
        let mut lines = Vec::new();
        for (value, cards) in odd {
            lines.push(format!("{} {value} has {}", words(column), deck.copies(cards)));
        }
        Finding::Broken(lines)
    } else {
        return None;
    };
    let name = format!("{} of each {}", counted(usual, piece_noun(deck)), words(column));
    Some(Pattern::new(PatternKind::EqualGroups, &[column], name, finding).about_copies())
}

/// The `counts` key that holds the counted cards to the mix that they have in a column.
pub fn counts_keys(
    deck: &DeckTable,
    column: &Column,
    is_counted: impl Fn(usize) -> bool,
) -> [String; 2] {
    let mut members = Vec::new();
    for (value, mut group) in column.item_groups() {
        group.retain(|card| is_counted(*card));
        if !group.is_empty() {
            members.push(format!("{} = {}", key(&value), deck.copies(&group)));
        }
    }
    [
        format!("counts.of = {}", string(&rule_field(column))),
        format!("counts.is = {{ {} }}", members.join(", ")),
    ]
}

/// The mix of a column's values as it stands.
fn tally(deck: &DeckTable, column: &Column) -> Option<Pattern> {
    const CARDS_EACH: usize = 2;
    const FEWEST_CARDS: usize = 8;
    let groups = column.item_groups();
    if !(2..=MOST_TALLIED).contains(&groups.len())
        || !column.has_kinds_of(CARDS_EACH)
        || deck.cards.len() < FEWEST_CARDS
    {
        return None;
    }
    let keys = where_filled(&[column]).into_iter().chain(counts_keys(deck, column, |_| true));
    let shares =
        groups.iter().map(|(value, cards)| format!("{} {value}", deck.copies(cards))).collect();
    let because = format!("The balance rests on {}.", series(shares, "and"));
    let name = format!("The mix by {}", words(column));
    let finding = Finding::kept(keys, because);
    Some(Pattern::new(PatternKind::Tally, &[column], name, finding).about_copies())
}

/// For each column that sorts the cards into groups, that those are equal, or else their mix.
pub fn by_group(deck: &DeckTable) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    let mut tallies = Vec::new();
    for column in &deck.columns {
        if !matches!(column.role, Role::Label | Role::Number) || column.is_computed {
            continue;
        }
        if !column.holds_lists()
            && let Some(pattern) = equal_groups(deck, column)
        {
            patterns.push(pattern);
        } else if let Some(pattern) = tally(deck, column) {
            tallies.push((!column.is_full(), pattern));
        }
    }
    tallies.sort_by_key(|(has_blanks, _)| *has_blanks);
    patterns.extend(tallies.into_iter().take(MOST_TALLIES).map(|(_, pattern)| pattern));
    patterns
}

/// The pattern that a number adds up to the same in each group, as the costs of each faction may.
fn equal_sum(deck: &DeckTable, number: &Column, label: &Column) -> Option<Pattern> {
    /// Fewer groups, or smaller sums, agree by chance too often.
    const FEWEST_GROUPS: usize = 3;
    const SMALLEST_SUM_OF_FEWEST: f64 = 30.0;
    const FEWEST_CARDS_EACH: usize = 4;
    let groups = label.groups();
    let sum_of = |cards: &Vec<usize>| -> Option<f64> {
        cards.iter().map(|card| Some(number.number(*card)? * deck.cards[*card].copies as f64)).sum()
    };
    let sums: Vec<f64> = groups.values().map(sum_of).collect::<Option<_>>()?;
    let sum = *sums.first()?;
    let is_striking = (groups.len() > FEWEST_GROUPS || sum >= SMALLEST_SUM_OF_FEWEST)
        && groups.len() >= FEWEST_GROUPS
        && groups.values().all(|cards| cards.len() >= FEWEST_CARDS_EACH)
        && number.groups().len() > 2;
    if !is_striking || sum.fract() != 0.0 || sums.iter().any(|other| *other != sum) {
        return None;
    }
    let keys = [
        format!("per = {}", string(&rule_field(label))),
        format!("sum = {{ of = {}, is = {sum} }}", string(&rule_field(number))),
    ];
    let name = format!("Each {} has {sum} {} in all", words(label), words(number));
    let finding = Finding::kept(keys, format!("No {} has an edge over another.", words(label)));
    Some(Pattern::new(PatternKind::EqualSums, &[number, label], name, finding))
}

/// For each column of numbers, the first label whose groups have equal sums of it.
pub fn equal_sums(deck: &DeckTable) -> Vec<Pattern> {
    let labels = || deck.with_role(Role::Label).filter(|label| !label.holds_lists());
    let numbers = deck.with_role(Role::Number).filter(|number| !number.is_computed);
    numbers.filter_map(|number| labels().find_map(|label| equal_sum(deck, number, label))).collect()
}

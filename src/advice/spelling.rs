//! Finds the values that are likely a slip for a commoner one.

use super::columns::Column;

/// A shorter value is one letter away from too many others.
const SHORTEST_COMPARED: usize = 4;
/// A value on more cards than this is meant.
const MOST_CARDS_WITH_SLIP: usize = 2;
/// The right spelling is on at least this many times as many cards.
const COMMONER_BY: usize = 3;
/// The same, where the two differ only in letter case, word breaks or umlauts.
const COMMONER_SPELLING_BY: usize = 2;
/// The most common values that each rare one is compared with.
const MOST_COMPARED: usize = 300;

/// A rare value of a column.
pub struct Misspelling {
    pub typed: String,
    /// The indexes of the cards that have it.
    pub cards: Vec<usize>,
    pub intended: String,
    /// How many cards have that.
    pub intended_count: usize,
}

/// A value without its letter case, word breaks and umlauts.
fn bare(text: &str) -> String {
    let joined = text.to_lowercase().replace([' ', '-', '_'], "");
    joined.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue").replace('ß', "ss")
}

/// Whether two values are of one series, as "Level 1" and "Level 2", "Pile A" and "Pile B", or
/// "XXXX" and "XXXXX" are.
fn are_in_series(first: &str, second: &str) -> bool {
    let marks = |text: &str| -> Vec<String> {
        let is_mark = |word: &&str| {
            word.chars().count() == 1
                || word.chars().all(|c| "IVX".contains(c))
                || !word.chars().all(char::is_alphabetic)
        };
        text.split([' ', '-', '_']).filter(is_mark).map(str::to_owned).collect()
    };
    marks(first) != marks(second)
}

/// How many times as common `intended` must be for `typed` to be a slip for it, if it can be one.
fn needed_majority(typed: &str, intended: &str) -> Option<usize> {
    let bare_typed = bare(typed);
    let bare_intended = bare(intended);
    if bare_typed == bare_intended && bare_typed.contains(char::is_alphabetic) {
        return Some(COMMONER_SPELLING_BY);
    }
    let is_one_letter_off = bare_intended.chars().count() >= SHORTEST_COMPARED
        && strsim::osa_distance(&bare_typed, &bare_intended) == 1;
    // "Light" and "Night" differ where a slip seldom falls.
    let is_other_word =
        typed.len() == intended.len() && typed.chars().skip(1).eq(intended.chars().skip(1));
    (is_one_letter_off && !is_other_word && !are_in_series(typed, intended)).then_some(COMMONER_BY)
}

/// The rare values of a column that are likely slips, each with the value that was meant.
pub fn misspellings(column: &Column) -> Vec<Misspelling> {
    let groups = column.item_groups();
    let mut common: Vec<_> = groups.iter().filter(|(_, cards)| cards.len() > 1).collect();
    common.sort_by_key(|(_, cards)| std::cmp::Reverse(cards.len()));
    common.truncate(MOST_COMPARED);
    let mut found = Vec::new();
    for (typed, cards) in groups.iter().filter(|(_, cards)| cards.len() <= MOST_CARDS_WITH_SLIP) {
        let intended = common.iter().find(|(intended, others)| {
            needed_majority(typed, intended)
                .is_some_and(|times| others.len() >= cards.len() * times)
        });
        if let Some((intended, others)) = intended {
            found.push(Misspelling {
                typed: typed.clone(),
                cards: cards.clone(),
                intended: (*intended).clone(),
                intended_count: others.len(),
            });
        }
    }
    found
}

//! Decks that have every combination of some fields, as a pack has each rank in each suit.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::counts::{counts_keys, piece_noun};
use super::pattern::{
    Finding, MOST_EXCEPTIONS, Pattern, PatternKind, commonest, exception, rule_field, series,
    toml_value, where_filled, words,
};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::counted;
use crate::diag::toml_text::{key, string};

const MOST_AXES: usize = 4;
/// The most columns that are tried as axes, and the most values that one may have.
const MOST_COLUMNS: usize = 10;
const MOST_VALUES: usize = 60;
/// A smaller grid may be full by chance, and in one of fewer than twice as many a gap says nothing.
const FEWEST_CELLS: usize = 6;

/// The cards of each combination of values, by the index of its value on each axis.
type Cells = BTreeMap<Vec<usize>, Vec<usize>>;

/// A column, with the cards that have each of its values.
struct Axis<'a> {
    column: &'a Column,
    groups: IndexMap<String, Vec<usize>>,
}

impl Axis<'_> {
    fn index_of(&self, card: usize) -> Option<usize> {
        self.groups.get_index_of(&self.column.text(card)?)
    }

    /// A value, after the column's name.
    fn label(&self, index: usize) -> String {
        format!(
            "{} {}",
            words(self.column),
            self.groups.get_index(index).map_or("", |(value, _)| value)
        )
    }
}

/// Every way to take one index from each of these lists.
fn combinations(lists: &[Vec<usize>]) -> Vec<Vec<usize>> {
    lists.iter().fold(vec![Vec::new()], |starts, list| {
        starts
            .iter()
            .flat_map(|start| list.iter().map(move |next| [start, &[*next][..]].concat()))
            .collect()
    })
}

fn cells_of(deck: &DeckTable, axes: &[&Axis]) -> Cells {
    let mut cells = Cells::new();
    for card in 0..deck.cards.len() {
        if let Some(cell) = axes.iter().map(|axis| axis.index_of(card)).collect() {
            cells.entry(cell).or_default().push(card);
        }
    }
    cells
}

/// For each axis, the values that fill more than half as many cells as its fullest. A misspelt
/// value fills one, and so does a joker's.
fn usual_values(cells: &Cells, axes: &[&Axis]) -> Vec<Vec<usize>> {
    let usual = |(position, axis): (usize, &&Axis)| {
        let mut filled = vec![0; axis.groups.len()];
        for cell in cells.keys() {
            filled[cell[position]] += 1;
        }
        let most = filled.iter().copied().max().unwrap_or(0);
        (0..filled.len()).filter(|index| filled[*index] * 2 > most).collect()
    };
    axes.iter().enumerate().map(usual).collect()
}

/// The grid of these axes, if the deck fills it evenly, or all but a few cells of it.
fn grid(deck: &DeckTable, axes: &[&Axis]) -> Option<Pattern> {
    let cells = cells_of(deck, axes);
    let values = usual_values(&cells, axes);
    let size = values.iter().map(Vec::len).product::<usize>();
    let covers_most = cells.values().map(Vec::len).sum::<usize>() * 2 > deck.cards.len();
    if size < FEWEST_CELLS
        || size > cells.len() + MOST_EXCEPTIONS.max(size / (2 * FEWEST_CELLS))
        || values.iter().any(|it| it.len() < 2)
        || !covers_most
    {
        return None;
    }
    let wanted = combinations(&values);
    let copies_in = |cell: &Vec<usize>| cells.get(cell).map_or(0, |cards| deck.copies(cards));
    let (times, _) = commonest(wanted.iter().map(copies_in))?;
    let label = |cell: &[usize]| {
        axes.iter().zip(cell).map(|(axis, index)| axis.label(*index)).collect::<Vec<_>>().join(", ")
    };
    let odd_cells: Vec<_> = wanted.iter().filter(|cell| copies_in(cell) != times).collect();
    let is_outside =
        |cell: &Vec<usize>| cell.iter().zip(&values).any(|(index, usual)| !usual.contains(index));
    let strays: Vec<_> = cells.keys().filter(|cell| is_outside(cell)).collect();

    let columns: Vec<&Column> = axes.iter().map(|axis| axis.column).collect();
    let finding = if odd_cells.is_empty() {
        let lists = axes.iter().zip(&values).map(|(axis, usual)| {
            let cells =
                usual.iter().filter_map(|index| axis.column.cells[axis.groups[*index][0]].as_ref());
            format!(
                "{} = [{}]",
                key(&rule_field(axis.column)),
                cells.map(toml_value).collect::<Vec<_>>().join(", ")
            )
        });
        let mut keys = Vec::from_iter(where_filled(&columns));
        keys.push(format!("covers.values = {{ {} }}", lists.collect::<Vec<_>>().join(", ")));
        keys.extend((times > 1).then(|| format!("covers.times = {times}")));
        keys.extend((!strays.is_empty()).then(|| "covers.others = true".to_owned()));
        (strays.len() * 4 <= size)
            .then(|| Finding::kept(keys, "Players count on a complete set."))?
    } else if odd_cells.len() + strays.len() <= (2 * MOST_EXCEPTIONS).max(size / FEWEST_CELLS)
        && odd_cells.len() * FEWEST_CELLS <= size
        && size >= 2 * FEWEST_CELLS
    {
        let mut exceptions = Vec::new();
        for cell in odd_cells.into_iter().chain(strays) {
            let found = format!("{} has {}", label(cell), counted(copies_in(cell), "copy"));
            match cells.get(cell) {
                Some(cards) => {
                    exceptions.extend(cards.iter().map(|card| exception(deck, *card, &found)))
                }
                None => exceptions.push(format!("{} is missing", label(cell))),
            }
        }
        Finding::Broken(exceptions)
    } else {
        return None;
    };
    let fields = series(columns.iter().map(|column| words(column)).collect(), "and");
    let name = format!("{} for every {fields}", counted(times, piece_noun(deck)));
    let mut pattern = Pattern::new(PatternKind::Grid, &columns, name, finding);
    pattern.columns.push("copies".to_owned());
    Some(pattern)
}

/// That each value of `outer` has the same uneven mix of `inner`, as each colour has in Uno.
fn same_mix(deck: &DeckTable, outer: &Axis, inner: &Axis) -> Option<Pattern> {
    let mixes: Vec<Vec<usize>> = outer
        .groups
        .values()
        .map(|cards| {
            let mut mix = vec![0; inner.groups.len()];
            for card in cards {
                mix[inner.index_of(*card)?] += deck.cards[*card].copies;
            }
            Some(mix)
        })
        .collect::<Option<_>>()?;
    let kinds = mixes[0].iter().filter(|copies| **copies > 0).count();
    if kinds < 2
        || kinds * mixes.len() < 2 * FEWEST_CELLS
        || mixes.iter().any(|mix| *mix != mixes[0])
    {
        return None;
    }
    let mut keys = vec![format!("per = {}", string(&rule_field(outer.column)))];
    keys.extend(counts_keys(deck, inner.column, |card| outer.index_of(card) == Some(0)));
    let name = format!("Every {} has the same mix by {}", words(outer.column), words(inner.column));
    let because = format!("No {} has an edge over another.", words(outer.column));
    Some(Pattern::new(
        PatternKind::Grid,
        &[outer.column, inner.column],
        name,
        Finding::kept(keys, because),
    ))
}

/// The grids of a deck, of which no two share a column. One of more axes is preferred.
pub fn grids(deck: &DeckTable) -> Vec<Pattern> {
    let usable = deck.columns.iter().filter(|it| {
        matches!(it.role, Role::Label | Role::Number | Role::Name)
            && !it.is_computed
            && !it.holds_lists()
    });
    let axes = usable.map(|column| Axis { column, groups: column.groups() });
    let repeats = |axis: &Axis| {
        (2..=MOST_VALUES).contains(&axis.groups.len())
            && axis.groups.len() * 3 <= axis.column.filled().count() * 2
    };
    let axes: Vec<Axis> = axes.filter(repeats).take(MOST_COLUMNS).collect();

    let mut choices: Vec<u32> = (0..1_u32 << axes.len())
        .filter(|it| (2..=MOST_AXES).contains(&(it.count_ones() as usize)))
        .collect();
    choices.sort_by_key(|choice| std::cmp::Reverse(choice.count_ones()));
    let mut patterns = Vec::new();
    let mut taken = 0;
    for choice in choices {
        let chosen: Vec<&Axis> = axes
            .iter()
            .enumerate()
            .filter(|(index, _)| choice >> index & 1 == 1)
            .map(|(_, axis)| axis)
            .collect();
        if choice & taken != 0 {
            continue;
        }
        let mix = || match chosen[..] {
            [first, second] => {
                same_mix(deck, first, second).or_else(|| same_mix(deck, second, first))
            }
            _ => None,
        };
        // A mix that every group keeps is no grid with exceptions.
        let pattern = match grid(deck, &chosen) {
            Some(whole @ Pattern { finding: Finding::Kept { .. }, .. }) => Some(whole),
            broken => mix().or(broken),
        };
        if let Some(pattern) = pattern {
            patterns.push(pattern);
            taken |= choice;
        }
    }
    patterns
}

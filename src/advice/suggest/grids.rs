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
/// A complete grid has at least this many cells for each that lies outside it, as a joker's does.
const CELLS_PER_STRAY: usize = 4;

/// The cards of each combination of values, by the index of its value on each axis.
type Cells = BTreeMap<Vec<usize>, Vec<usize>>;

/// A column, with the cards that have each of its values.
struct GridAxis<'a> {
    column: &'a Column,
    groups: IndexMap<String, Vec<usize>>,
}

impl GridAxis<'_> {
    fn index_of(&self, card: usize) -> Option<usize> {
        self.groups.get_index_of(&self.column.text(card)?)
    }

    /// A value, after the column's name.
    fn label(&self, index: usize) -> String {
        let value = self.groups.get_index(index).map_or("", |(value, _)| value);
        format!("{} {value}", words(self.column))
    }
}

/// Every way to take one index from each of these lists.
fn combinations(lists: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut combinations = vec![Vec::new()];
    for list in lists {
        let mut longer = Vec::new();
        for start in &combinations {
            for next in list {
                longer.push([start.as_slice(), &[*next]].concat());
            }
        }
        combinations = longer;
    }
    combinations
}

fn cells_of(deck: &DeckTable, axes: &[&GridAxis]) -> Cells {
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
fn usual_values(cells: &Cells, axes: &[&GridAxis]) -> Vec<Vec<usize>> {
    let usual = |(position, axis): (usize, &&GridAxis)| {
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
fn grid(deck: &DeckTable, axes: &[&GridAxis]) -> Option<Pattern> {
    let cells = cells_of(deck, axes);
    let values = usual_values(&cells, axes);
    let size = values.iter().map(Vec::len).product::<usize>();
    let covers_most = cells.values().map(Vec::len).sum::<usize>() * 2 > deck.cards.len();
    let most_gaps = MOST_EXCEPTIONS.max(size / (2 * FEWEST_CELLS));
    if size < FEWEST_CELLS
        || size > cells.len() + most_gaps
        || values.iter().any(|usual| usual.len() < 2)
        || !covers_most
    {
        return None;
    }
    let wanted = combinations(&values);
    let copies_in = |cell: &Vec<usize>| cells.get(cell).map_or(0, |cards| deck.copies(cards));
    let (times, _) = commonest(wanted.iter().map(copies_in))?;
    let odd_cells: Vec<_> = wanted.iter().filter(|cell| copies_in(cell) != times).collect();
    let is_outside =
        |cell: &Vec<usize>| cell.iter().zip(&values).any(|(index, usual)| !usual.contains(index));
    let strays: Vec<_> = cells.keys().filter(|cell| is_outside(cell)).collect();

    let columns: Vec<&Column> = axes.iter().map(|axis| axis.column).collect();
    let most_exceptions = (2 * MOST_EXCEPTIONS).max(size / FEWEST_CELLS);
    let is_nearly_complete = odd_cells.len() + strays.len() <= most_exceptions
        && odd_cells.len() * FEWEST_CELLS <= size
        && size >= 2 * FEWEST_CELLS;
    let finding = if odd_cells.is_empty() {
        if strays.len() * CELLS_PER_STRAY > size {
            return None;
        }
        let mut keys = Vec::from_iter(where_filled(&columns));
        keys.extend(covers_keys(axes, &values, times, !strays.is_empty()));
        Finding::kept(keys, "Players count on a complete set.")
    } else if is_nearly_complete {
        let faulty = odd_cells.into_iter().chain(strays);
        Finding::Broken(faulty.flat_map(|cell| cell_exceptions(deck, axes, &cells, cell)).collect())
    } else {
        return None;
    };
    let fields = series(columns.iter().map(|column| words(column)).collect(), "and");
    let name = format!("{} for every {fields}", counted(times, piece_noun(deck)));
    Some(Pattern::new(PatternKind::Grid, &columns, name, finding).about_copies())
}

/// The `covers` key that demands each combination of these values so many `times`.
fn covers_keys(
    axes: &[&GridAxis],
    values: &[Vec<usize>],
    times: usize,
    has_others: bool,
) -> Vec<String> {
    let mut lists = Vec::new();
    for (axis, usual) in axes.iter().zip(values) {
        let first_cards = usual.iter().map(|index| axis.groups[*index][0]);
        let cells = first_cards.filter_map(|card| axis.column.cells[card].as_ref());
        let items: Vec<String> = cells.map(toml_value).collect();
        lists.push(format!("{} = [{}]", key(&rule_field(axis.column)), items.join(", ")));
    }
    let mut keys = vec![format!("covers.values = {{ {} }}", lists.join(", "))];
    if times > 1 {
        keys.push(format!("covers.times = {times}"));
    }
    if has_others {
        keys.push("covers.others = true".to_owned());
    }
    keys
}

/// A line for each card in a cell that breaks its grid, or one to say that the cell is empty.
fn cell_exceptions(
    deck: &DeckTable,
    axes: &[&GridAxis],
    cells: &Cells,
    cell: &[usize],
) -> Vec<String> {
    let labels: Vec<String> =
        axes.iter().zip(cell).map(|(axis, index)| axis.label(*index)).collect();
    let label = labels.join(", ");
    let Some(cards) = cells.get(cell) else { return vec![format!("{label} is missing")] };
    let oddity = format!("{label} has {}", counted(deck.copies(cards), "copy"));
    cards.iter().map(|card| exception(deck, *card, &oddity)).collect()
}

/// The pattern that each value of `outer` has the same uneven mix of `inner`, as each colour has
/// in Uno.
fn same_mix(deck: &DeckTable, outer: &GridAxis, inner: &GridAxis) -> Option<Pattern> {
    let mut mixes = Vec::new();
    for cards in outer.groups.values() {
        let mut mix = vec![0; inner.groups.len()];
        for card in cards {
            mix[inner.index_of(*card)?] += deck.cards[*card].copies;
        }
        mixes.push(mix);
    }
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
    let finding = Finding::kept(keys, because);
    Some(Pattern::new(PatternKind::Grid, &[outer.column, inner.column], name, finding))
}

/// The columns whose values repeat enough for them to be axes of a grid.
fn axes_of<'a>(deck: &'a DeckTable) -> Vec<GridAxis<'a>> {
    let usable = deck.columns.iter().filter(|column| {
        matches!(column.role, Role::Label | Role::Number | Role::Name)
            && !column.is_computed
            && !column.holds_lists()
    });
    let axes = usable.map(|column| GridAxis { column, groups: column.groups() });
    let repeats = |axis: &GridAxis| {
        (2..=MOST_VALUES).contains(&axis.groups.len())
            && axis.groups.len() * 3 <= axis.column.filled().count() * 2
    };
    axes.filter(repeats).take(MOST_COLUMNS).collect()
}

/// The complete grid of these axes, or else a mix that they keep, or else a grid with exceptions.
fn pattern_of(deck: &DeckTable, axes: &[&GridAxis]) -> Option<Pattern> {
    let grid = grid(deck, axes);
    if grid.as_ref().is_some_and(|grid| !grid.is_broken()) {
        return grid;
    }
    let [first, second] = axes else { return grid };
    same_mix(deck, first, second).or_else(|| same_mix(deck, second, first)).or(grid)
}

/// The grids of a deck, of which no two share a column. One of more axes is preferred.
pub fn grids(deck: &DeckTable) -> Vec<Pattern> {
    let axes = axes_of(deck);
    // A choice of axes has a bit for each, which is set if the axis is in it.
    let mut choices: Vec<u32> = (0..1_u32 << axes.len())
        .filter(|choice| (2..=MOST_AXES).contains(&(choice.count_ones() as usize)))
        .collect();
    choices.sort_by_key(|choice| std::cmp::Reverse(choice.count_ones()));
    let mut patterns = Vec::new();
    let mut taken = 0;
    for choice in choices {
        if choice & taken != 0 {
            continue;
        }
        let indexes = (0..axes.len()).filter(|index| choice & (1 << index) != 0);
        let chosen: Vec<&GridAxis> = indexes.map(|index| &axes[index]).collect();
        if let Some(pattern) = pattern_of(deck, &chosen) {
            patterns.push(pattern);
            taken |= choice;
        }
    }
    patterns
}

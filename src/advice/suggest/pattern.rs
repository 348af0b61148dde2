//! A pattern in a deck: the rule that says it, or the few cards that break it.

use crate::advice::columns::{Column, DeckTable};
use crate::diag::listed;
use crate::diag::toml_text::{comment, string};
use crate::expr::{Value, spelling, value};

/// A pattern may have this many exceptions, and still be worth a comment.
pub const MOST_EXCEPTIONS: usize = 2;
/// Exceptions stand out only among this many cards that agree.
pub const FEWEST_WITH_EXCEPTIONS: usize = 8;
/// The most values that a rule's name lists.
const MOST_NAMED: usize = 6;

/// The kinds of pattern, from the one that says most about a deck to the one that says least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PatternKind {
    Grid,
    Total,
    Unique,
    Reference,
    Copies,
    EqualGroups,
    Formula,
    Follows,
    EqualSums,
    OneBack,
    Tally,
    Values,
    Range,
}

impl PatternKind {
    /// Whether a deck that is still being designed may well outgrow a pattern of this kind.
    pub fn is_provisional(self) -> bool {
        !matches!(
            self,
            PatternKind::Grid | PatternKind::Unique | PatternKind::Reference | PatternKind::OneBack
        )
    }
}

/// Something that all the cards of a deck keep to, or nearly all.
pub struct Pattern {
    pub kind: PatternKind,
    /// The names of the columns that the pattern is about. `copies` stands for the number of cards.
    pub columns: Vec<String>,
    /// What the pattern says, as the name of a rule.
    pub name: String,
    pub finding: Finding,
}

/// Whether a deck keeps a pattern, with what is written about it either way.
pub enum Finding {
    /// Every card keeps the pattern. `keys` are the lines of the rule that pick and test the cards.
    Kept { keys: Vec<String>, because: String },
    /// A line about each card or group that breaks the pattern.
    Broken(Vec<String>),
}

impl Pattern {
    pub fn new(kind: PatternKind, columns: &[&Column], name: String, finding: Finding) -> Pattern {
        Pattern {
            kind,
            columns: columns.iter().map(|column| column.name()).collect(),
            name,
            finding,
        }
    }

    /// Marks the pattern as being about the number of cards too.
    pub fn about_copies(mut self) -> Pattern {
        self.columns.push("copies".to_owned());
        self
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.finding, Finding::Broken(_))
    }

    /// The pattern as a `[[rules]]` table or as a comment. `extra` is further lines for the table.
    pub fn text(&self, deck: &str, extra: &str) -> String {
        match &self.finding {
            Finding::Kept { keys, because } => format!(
                "[[rules]]\nname = {}\nin = {}\n{}\nbecause = {}\n{extra}",
                string(&self.name),
                string(deck),
                keys.join("\n"),
                string(because)
            ),
            Finding::Broken(exceptions) => {
                let name = &self.name;
                let mut text = comment(&format!(
                    "Likely slips in `{deck}`. \"{name}\" would hold, except for:"
                ));
                for exception in exceptions {
                    text += &comment(&format!("  {exception}"));
                }
                text
            }
        }
    }
}

impl Finding {
    pub fn kept(keys: impl IntoIterator<Item = String>, because: impl Into<String>) -> Finding {
        Finding::Kept { keys: keys.into_iter().collect(), because: because.into() }
    }

    /// An `each` rule, about the cards that fill these columns in.
    pub fn each(condition: &str, columns: &[&Column], because: impl Into<String>) -> Finding {
        let test = format!("each = {}", string(condition));
        Finding::kept(where_filled(columns).into_iter().chain([test]), because)
    }
}

/// The `where` that picks the cards which fill these columns in, unless all do.
pub fn where_filled(columns: &[&Column]) -> Option<String> {
    let tests: Vec<String> = columns
        .iter()
        .filter(|column| !column.is_full())
        .map(|column| format!("{} is defined", code(column)))
        .collect();
    (!tests.is_empty()).then(|| format!("where = {}", string(&tests.join(" and "))))
}

/// A column as an expression spells it.
pub fn code(column: &Column) -> String {
    let mut code = spelling::field(column.field());
    for name in &column.path[1..] {
        code += &spelling::member(name);
    }
    code
}

/// A column as `of`, `per` and `unique` take it.
pub fn rule_field(column: &Column) -> String {
    if column.path.len() == 1 { column.name() } else { code(column) }
}

/// A value as TOML spells it.
pub fn toml_value(given: &Value) -> String {
    given.as_str().map_or_else(|| value::text(given), string)
}

/// A column as a sentence calls it.
pub fn words(column: &Column) -> String {
    column.path.join(" ").replace('_', " ")
}

/// Such as "a, b or c", where `last_word` is "or".
pub fn series(mut items: Vec<String>, last_word: &str) -> String {
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) if items.len() < MOST_NAMED => {
            format!("{} {last_word} {last}", items.join(", "))
        }
        last => listed(items.into_iter().chain(last), MOST_NAMED),
    }
}

/// A card with its place, and what is odd about it.
pub fn exception(deck: &DeckTable, card: usize, oddity: &str) -> String {
    let entry = &deck.cards[card].entry;
    format!(
        "\"{}\" ({}, line {}): {oddity}",
        entry.label,
        entry.span.list_name(),
        entry.span.line()
    )
}

/// The commonest of some items, and how often it occurs. Of two as common, it is the first.
pub fn commonest<T: std::hash::Hash + Eq>(
    items: impl IntoIterator<Item = T>,
) -> Option<(T, usize)> {
    let mut counts = indexmap::IndexMap::<T, usize>::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}

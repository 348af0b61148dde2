//! What the readers of decks, tokens, boards and boxes share.

use indexmap::IndexMap;

use super::node::{Node, TableReader};
use super::unused::UnpickedRows;
use super::{allow, keys, print};
use crate::diag::{Diagnostics, Span};
use crate::expr::{Value, value};
use crate::game::{
    Component, ComponentKind, Download, FileName, GameInfo, PrintOptions, PrintSettings,
    StatedSlots, TranslatedText,
};
use crate::units::Shape;
use crate::world::World;

/// What every component of a game file is read against.
pub struct Loader<'a> {
    pub world: &'a World,
    pub diagnostics: &'a Diagnostics,
    pub info: &'a GameInfo,
    /// A table of `game`, `vars` and `players`, before any translation.
    pub globals: Value,
    /// The print settings of the command line.
    pub print_flags: &'a PrintOptions,
    /// The print settings of `[print]`.
    pub game_print: &'a PrintOptions,
    /// The table of each rule and each pile, which may name the fields of a component.
    pub rules_and_piles: Vec<&'a Node>,
    /// The templates that the game's components name, which may print the fields of any table.
    pub templates: Vec<FileName>,
    /// The value of `tables`, with those that have been read so far.
    pub tables: Value,
    pub downloads: Vec<Download>,
    pub unpicked_rows: UnpickedRows,
}

/// The table of one component or pile, such as `[decks.ships]`.
#[derive(Clone, Copy)]
pub struct NamedTable<'a> {
    pub name: &'a str,
    pub name_span: &'a Span,
    pub node: &'a Node,
}

/// The tables in one section of the game file, such as `decks`.
pub fn section<'a>(root: &TableReader<'a>, key: &str) -> Vec<NamedTable<'a>> {
    let Some(members) = root.optional(key, Node::members) else { return Vec::new() };
    members
        .iter()
        .map(|(name, member)| NamedTable { name, name_span: &member.key, node: &member.node })
        .collect()
}

impl Loader<'_> {
    /// A component with its print settings and no entries, which is incomplete until they are read.
    /// `table` is `None` if something other than a table stands under the component's name.
    pub fn empty_component(
        &self,
        named: NamedTable,
        kind: ComponentKind,
        table: Option<&TableReader>,
    ) -> Component {
        let component_print = match table {
            Some(table) if kind.is_printed() => {
                print::read(table, keys::COMPONENT_PRINT, self.diagnostics)
            }
            _ => PrintOptions::default(),
        };
        let words = |key| match table {
            Some(table) if kind.is_printed() => table.translated(key, Node::text),
            _ => TranslatedText::default(),
        };
        Component {
            title: words("title"),
            instruction: words("instruction"),
            stock: words("stock"),
            name: named.name.to_owned(),
            span: named.name_span.clone(),
            kind,
            shape: Shape::Square,
            is_standee: false,
            entries: Vec::new(),
            game_box: None,
            die: None,
            sample: value::table::<String>([]),
            headers: IndexMap::new(),
            skipped_rows: Vec::new(),
            delimited_lists: Vec::new(),
            slots: StatedSlots::default(),
            back_from: None,
            key: None,
            choices: IndexMap::new(),
            declared: IndexMap::new(),
            computed: Vec::new(),
            print: PrintSettings::from(&[self.print_flags, &component_print, self.game_print]),
            hand: None,
            allowed: table.map(allow::read).unwrap_or_default(),
            is_incomplete: true,
        }
    }
}

//! Reads a game file and its card lists into the model.
//!
//! A file is parsed into a tree (`node`), whose tables are checked against their keys (`keys`). Each
//! kind of table has its own reader. An error is recorded and reading goes on, so that one run finds
//! them all.

mod allow;
mod bare_list;
mod board;
mod box_contents;
mod deck;
mod dice;
mod downloads;
mod entries;
mod fields;
mod game_box;
mod info;
mod keys;
mod list;
mod loader;
mod matrix;
mod node;
mod outline;
mod overrides;
mod pile;
mod placeholders;
mod print;
mod rule;
mod rulebook;
mod slots;
mod table;
mod toml;
mod unused;
mod usage;
mod wording;

use std::collections::HashMap;

use crate::diag::{Code, Diagnostic, Diagnostics, Source, Span};
use crate::expr::value;
use crate::game::{
    Component, ComponentKind, Download, FileName, Game, PrintSettings, Rule, table_value,
};
use crate::limits;
use crate::world::{File, World};
use keys::NEWEST_FORMAT;
use loader::{Loader, NamedTable, section};
use node::TableReader;
use unused::UnpickedRows;

pub use self::toml::parse as parse_toml;
pub use bare_list::{is_card_list, is_game};
pub use keys::schema;
pub use list::{
    EVERY_LIST, ListFileFormat, NO_SEPARATOR, SEPARATORS, SplitCell, SplitRows, cleaned_cell,
    field_path, is_quantity, list_names, split_list_name,
};
pub use node::{Member, Node, NodeContent};
pub use overrides::Overrides;

/// Reads the world's game. It may have errors; `None` means that nothing could be read.
pub fn load(
    world: &World,
    default_name: &str,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<Game> {
    let file = diagnostics.ok_or_record(world.game_file())?;
    let parsed = parse_game_file(&file, overrides, diagnostics)?;
    if parsed.bare_list.is_none() {
        return read_game(world, parsed, default_name, overrides, diagnostics);
    }
    let about_list = Diagnostics::default();
    let game = read_game(world, parsed, default_name, overrides, &about_list);
    let (_, file_name) = file.address();
    let source = bare_list::source_name(file_name, overrides.worksheet.as_deref());
    for diagnostic in about_list.into_vec() {
        diagnostics.push(bare_list::with_game_file_hint(diagnostic, &source));
    }
    game
}

/// Reads only a game's `[downloads]`, since its lists may not have been downloaded yet.
pub fn downloads(world: &World, diagnostics: &Diagnostics) -> Vec<Download> {
    let read = || {
        let file = diagnostics.ok_or_record(world.game_file())?;
        let root = parse_game_file(&file, &Overrides::default(), diagnostics)?.root;
        if !is_readable_format(&root, diagnostics) {
            return None;
        }
        let table = TableReader::new(&root, keys::ROOT, diagnostics)?;
        Some(downloads::read(&table))
    };
    read().unwrap_or_default()
}

/// Reads `[[rules]]` tables that are not in the game's file. Gives `None` if any is wrong.
pub fn rules_in(text: &str, game: &Game) -> Option<Vec<Rule>> {
    let diagnostics = Diagnostics::default();
    let source = Source::new(String::new(), String::new(), text.to_owned());
    let root = toml::parse(&source, &diagnostics)?;
    let nodes = root.members().ok()?.get("rules")?.node.list().ok()?;
    nodes.iter().map(|node| rule::read(game, node, &[], &diagnostics)).collect()
}

fn read_game(
    world: &World,
    parsed: ParsedGameFile,
    default_name: &str,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<Game> {
    if !is_readable_format(&parsed.root, diagnostics) {
        return None;
    }
    let root = TableReader::new(&parsed.root, keys::ROOT, diagnostics)?;
    let mut info = info::read(&root, default_name, overrides, diagnostics);
    info.bare_list = parsed.bare_list;
    info.wording = wording::read(&root, &info, diagnostics);
    info.rulebook_settings = rulebook::settings(&root, info.rulebook.as_ref(), diagnostics);
    info.replaced_words = rulebook::replaced_words(&root, diagnostics);
    let game_print = print::read(&root, keys::PRINT, diagnostics);

    let mut loader = Loader {
        world,
        diagnostics,
        info: &info,
        globals: info.globals(info.players(), None),
        print_flags: &overrides.print,
        game_print: &game_print,
        rules_and_piles: rules_and_piles(&root),
        templates: named_templates(&root),
        tables: value::table::<String>([]),
        downloads: downloads::read(&root),
        unpicked_rows: UnpickedRows::default(),
    };
    let components = read_components(&mut loader, &root);
    diagnostics.extend(loader.unpicked_rows.warnings(&components));

    let mut game = Game {
        info,
        print: PrintSettings::from(&[&overrides.print, &game_print]),
        components,
        piles: Vec::new(),
        rules: Vec::new(),
    };
    enforce_piece_limit(&mut game, diagnostics);
    let broken_piles = add_piles(&mut game, &root, diagnostics);
    add_rules(&mut game, &root, &broken_piles, diagnostics);
    if game.printed_components().is_empty() && game.info.rulebook.is_none() && !root.has_failed() {
        diagnostics.push(nothing_to_print(root.span));
    }
    Some(game)
}

/// The tree of a game file, or of the game file that a bare card list stands for.
struct ParsedGameFile {
    root: Node,
    /// The file's name, if it is a bare card list.
    bare_list: Option<String>,
}

fn parse_game_file(
    file: &File,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<ParsedGameFile> {
    if file.path.to_lowercase().ends_with(".toml") {
        let source = diagnostics.ok_or_record(file.source())?;
        let root = toml::parse(&source, diagnostics)?;
        if overrides.worksheet.is_none() && !bare_list::is_list(file, &root) {
            return Some(ParsedGameFile { root, bare_list: None });
        }
    }
    let root = bare_list::game_around(file, overrides.worksheet.as_deref());
    Some(ParsedGameFile { root, bare_list: Some(file.name.clone()) })
}

/// Refuses a newer `format`. This comes before any key is checked, since a newer format's keys
/// would all be reported as unknown.
fn is_readable_format(root: &Node, diagnostics: &Diagnostics) -> bool {
    if let Ok(members) = root.members()
        && let Some(member) = members.get("format")
        && let Some(format) = diagnostics.ok_or_record(member.node.whole(1..=i64::from(u16::MAX)))
        && format > NEWEST_FORMAT
    {
        let error = Diagnostic::newer_format("game", format, NEWEST_FORMAT);
        diagnostics.push(error.at(&member.node.span));
        return false;
    }
    true
}

/// The table of each rule and each pile. What is wrong with them is reported when they are read.
fn rules_and_piles<'a>(root: &TableReader<'a>) -> Vec<&'a Node> {
    let rules = root.node("rules").and_then(|node| node.list().ok()).unwrap_or_default();
    let piles = root.node("piles").and_then(|node| node.members().ok());
    let piles = piles.into_iter().flat_map(|members| members.values()).map(|pile| &pile.node);
    rules.iter().chain(piles).collect()
}

/// The fronts and backs that the components name. What is wrong with them is reported later.
fn named_templates(root: &TableReader) -> Vec<FileName> {
    let sections =
        ComponentKind::all().filter_map(|kind| root.node(kind.section())?.members().ok());
    let components = sections.flat_map(|section| section.values());
    let tables = components.filter_map(|component| component.node.members().ok());
    let names = tables.flat_map(|keys| [keys.get("template"), keys.get("back")]).flatten();
    names.filter_map(|name| name.node.spanned_text().ok()).collect()
}

/// Reads the components kind by kind, and gives them in file order with the tables last. The tables
/// are read first, since any later field may be computed from them.
fn read_components(loader: &mut Loader, root: &TableReader) -> Vec<Component> {
    let mut tables = Vec::new();
    let mut table_values = Vec::new();
    for named in section(root, ComponentKind::Table.section()) {
        let table = read_component(loader, named, ComponentKind::Table, &[]);
        table_values.push((named.name, table_value(&table, None)));
        loader.tables = value::table(table_values.clone());
        tables.push(table);
    }

    let mut components = Vec::new();
    for kind in ComponentKind::all().filter(|kind| kind.is_printed()) {
        let kind_start = components.len();
        for named in section(root, kind.section()) {
            components.push(read_component(loader, named, kind, &components[..kind_start]));
        }
    }
    components.sort_by_key(|component| component.span.range.start);
    components.extend(tables);
    components
}

fn read_component(
    loader: &Loader,
    named: NamedTable,
    kind: ComponentKind,
    earlier_kinds: &[Component],
) -> Component {
    let keys = TableReader::new(named.node, keys::of_component(kind), loader.diagnostics);
    let mut component = loader.empty_component(named, kind, keys.as_ref());
    if let Some(keys) = &keys {
        match kind {
            ComponentKind::Deck => deck::read_deck(loader, keys, &mut component),
            ComponentKind::Tokens => deck::read_tokens(loader, keys, &mut component),
            ComponentKind::Board => board::read(loader, named, keys, &mut component),
            ComponentKind::Dice => dice::read(loader, keys, &mut component),
            ComponentKind::Box => game_box::read(loader, keys, earlier_kinds, &mut component),
            ComponentKind::Table => table::read(loader, keys, &mut component),
        }
    }
    component
}

/// Reports and empties each component that would take the game over the limit on pieces.
fn enforce_piece_limit(game: &mut Game, diagnostics: &Diagnostics) {
    let mut total = 0;
    for component in game.components.iter_mut().filter(|component| component.kind.is_printed()) {
        let pieces = component.count(game.info.players()) * component.sets();
        if total + pieces > limits::PIECES {
            let message = format!("the game has more than {} pieces", limits::PIECES);
            let hint = "look for a mistyped number of copies, or split the game into several files";
            diagnostics.push(Diagnostic::limit(message).at(&component.span).hint(hint));
            component.entries.clear();
            component.is_incomplete = true;
        } else {
            total += pieces;
        }
    }
}

/// Adds the piles that can be read, and gives the names of those that cannot.
fn add_piles<'a>(
    game: &mut Game,
    root: &TableReader<'a>,
    diagnostics: &Diagnostics,
) -> Vec<&'a str> {
    let mut broken_piles = Vec::new();
    for named in section(root, "piles") {
        match pile::read(game, named, diagnostics) {
            Some(pile) => game.piles.push(pile),
            None => broken_piles.push(named.name),
        }
    }
    let components = game.components.iter().map(|component| (&component.name, &component.span));
    let piles = game.piles.iter().map(|pile| (&pile.name, &pile.span));
    check_names_differ("components, tables or piles", components.chain(piles), diagnostics);
    broken_piles
}

/// Adds the rules that can be read.
fn add_rules(
    game: &mut Game,
    root: &TableReader,
    broken_piles: &[&str],
    diagnostics: &Diagnostics,
) {
    for node in root.optional("rules", Node::list).unwrap_or_default() {
        if let Some(rule) = rule::read(game, node, broken_piles, diagnostics) {
            game.rules.push(rule);
        }
    }
    let names = game.rules.iter().map(|rule| (&rule.name, &rule.span));
    check_names_differ("rules", names, diagnostics);
}

/// Reports each name that is used twice. `things` is what the message calls their owners.
fn check_names_differ<'a>(
    things: &str,
    names: impl Iterator<Item = (&'a String, &'a Span)>,
    diagnostics: &Diagnostics,
) {
    let mut seen = HashMap::new();
    for (name, span) in names {
        if let Some(earlier) = seen.insert(name, span) {
            let message = format!("two {things} are named `{name}`");
            let error = Diagnostic::new(Code::DuplicateName, message)
                .at(span)
                .see(earlier, "the other one")
                .hint("rename one of them");
            diagnostics.push(error);
        }
    }
}

fn nothing_to_print(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::NothingToPrint, "this game has no decks, tokens, boards, dice or boxes")
        .at(span)
        .hint("add a deck, such as [decks.cards] with [[decks.cards.cards]] entries")
}

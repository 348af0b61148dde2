//! Game files and card lists into the model.

mod about;
mod board;
mod deck;
mod entries;
mod fields;
mod keys;
mod list;
mod matrix;
mod node;
mod pile;
mod print;
mod rule;
mod toml;
mod tuck_box;
mod unused;

use crate::diag::{Code, Diagnostic, Diagnostics, Span};
use crate::expr::{Value, value};
use crate::game::{
    Component, ComponentKind, Game, GameInfo, Language, PrintOptions, PrintSettings,
};
use crate::limits;
use crate::units::Shape;
use crate::world::{File, World};
use node::{Content, Member, Node, Table};

pub use keys::schema;
pub use list::split_part;

const NEWEST_FORMAT: i64 = 1;

/// What the command line sets.
#[derive(Clone, Default)]
pub struct Overrides {
    pub print: PrintOptions,
    pub players: Option<u32>,
    pub language: Option<Language>,
    /// The part of a bare card list that follows its `#`.
    pub sheet: Option<String>,
}

/// What every part of a game file is read against.
struct Loader<'a> {
    world: &'a World,
    diagnostics: &'a Diagnostics,
    about: &'a GameInfo,
    globals: Value,
    flags: &'a PrintOptions,
    print: &'a PrintOptions,
    turned_away: unused::TurnedAway,
}

/// A component's table, under its name.
#[derive(Clone, Copy)]
struct Named<'a> {
    name: &'a str,
    key: &'a Span,
    node: &'a Node,
}

impl Loader<'_> {
    /// A component with no entries yet.
    fn component(&self, named: Named, kind: ComponentKind, table: Option<&Table>) -> Component {
        let own = table
            .and_then(|table| table.node("print"))
            .map(|node| print::read(node, keys::COMPONENT_PRINT, self.diagnostics));
        Component {
            name: named.name.to_owned(),
            span: named.key.clone(),
            kind,
            shape: Shape::Square,
            entries: Vec::new(),
            tuck_box: None,
            sample: value::table::<String>([]),
            choices: Default::default(),
            computed: Vec::new(),
            print: PrintSettings::from(&[self.flags, &own.unwrap_or_default(), self.print]),
            hand: None,
            is_incomplete: true,
        }
    }

    fn components(&self, root: &Table) -> Vec<Component> {
        let mut components = Vec::new();
        for kind in ComponentKind::all() {
            for named in section(root, kind.section()) {
                let component = match kind {
                    ComponentKind::Deck | ComponentKind::Tokens => deck::read(self, named, kind),
                    ComponentKind::Board => board::read(self, named),
                    ComponentKind::Box => tuck_box::read(self, named, &components),
                };
                components.push(component);
            }
        }
        components.sort_by_key(|component| component.span.range.start);
        components
    }
}

fn section<'a>(root: &Table<'a>, key: &str) -> impl Iterator<Item = Named<'a>> + use<'a> {
    let members = root.optional(key, Node::members).into_iter().flatten();
    members.map(|(name, Member { key, node, .. })| Named { name, key, node })
}

fn is_readable_format(root: &Node, diagnostics: &Diagnostics) -> bool {
    let Some(node) =
        root.members().ok().and_then(|members| members.get("format")).map(|member| &member.node)
    else {
        return true;
    };
    match diagnostics.keep(node.whole(1..=i64::from(u16::MAX))) {
        Some(format) if format > NEWEST_FORMAT => {
            diagnostics
                .push(Diagnostic::newer_format("game", format, NEWEST_FORMAT).at(&node.span));
            false
        }
        _ => true,
    }
}

fn check_names_differ<'a>(
    what: &str,
    named: impl Iterator<Item = (&'a String, &'a Span)>,
    diagnostics: &Diagnostics,
) {
    let mut seen = std::collections::HashMap::new();
    for (name, span) in named {
        if let Some(first) = seen.insert(name, span) {
            let error =
                Diagnostic::new(Code::DuplicateName, format!("two {what} are named `{name}`"));
            diagnostics.push(error.at(span).see(first, "the other one").hint("rename one of them"));
        }
    }
}

fn check_size(game: &mut Game, diagnostics: &Diagnostics) {
    let mut pieces = 0;
    for component in &mut game.components {
        pieces += component.count(game.about.players());
        if pieces > limits::PIECES {
            diagnostics.push(
                Diagnostic::limit(format!("the game has more than {} pieces", limits::PIECES))
                    .at(&component.span),
            );
            pieces -= component.count(game.about.players());
            component.entries.clear();
            component.is_incomplete = true;
        }
    }
}

/// Whether a TOML file holds nothing but `[[cards]]`, and so belongs to some game and is not one.
pub fn is_card_list(file: &std::path::Path) -> bool {
    let source = World::new(file, None).and_then(|world| world.game_file()?.source()).ok();
    let root = source.and_then(|source| toml::parse(&source, &Diagnostics::default()));
    root.as_ref().is_some_and(is_only_cards)
}

fn is_only_cards(root: &Node) -> bool {
    root.members().is_ok_and(|members| members.keys().eq(["cards"]))
}

/// The game that a bare card list stands for: one deck on the built-in template.
fn game_around(list: &File, sheet: Option<&str>) -> Node {
    let (span, (_, name)) = (list.start(), list.address());
    let source = Node::scalar(
        sheet.map_or(name.to_owned(), |sheet| format!("{name}#{sheet}")).into(),
        &span,
    );
    let under = |node: Node, key: &str| Node {
        span: span.clone(),
        content: Content::Table([(key.to_owned(), Member::new(span.clone(), node))].into()),
    };
    ["source", "cards", "decks"].into_iter().fold(source, under)
}

/// Reads the world's game. It may have errors; `None` means that nothing could be read.
pub fn load(
    world: &World,
    default_name: &str,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<Game> {
    let file = diagnostics.keep(world.game_file())?;
    let parsed = match file.path.to_lowercase().ends_with(".toml") {
        true => Some(toml::parse(&diagnostics.keep(file.source())?, diagnostics)?)
            .filter(|root| !is_only_cards(root)),
        false => None,
    };
    let bare_list = parsed.is_none().then(|| file.name.clone());
    let root = parsed.unwrap_or_else(|| game_around(&file, overrides.sheet.as_deref()));
    if !is_readable_format(&root, diagnostics) {
        return None;
    }
    let root = Table::new(&root, keys::ROOT, diagnostics)?;
    let about = GameInfo { bare_list, ..about::read(&root, default_name, overrides, diagnostics) };
    let print = root
        .node("print")
        .map(|node| print::read(node, keys::PRINT, diagnostics))
        .unwrap_or_default();
    let loader = Loader {
        world,
        diagnostics,
        globals: about.globals(about.players(), None),
        about: &about,
        flags: &overrides.print,
        print: &print,
        turned_away: Default::default(),
    };
    let components = loader.components(&root);
    diagnostics.extend(loader.turned_away.warnings(&components));

    let mut game = Game {
        about,
        print: PrintSettings::from(&[&overrides.print, &print]),
        components,
        piles: Vec::new(),
        rules: Vec::new(),
    };
    check_size(&mut game, diagnostics);
    let piles: Vec<_> = section(&root, "piles")
        .map(|named| (named.name, pile::read(&game, named, diagnostics)))
        .collect();
    let broken_piles: Vec<&str> =
        piles.iter().filter(|(_, pile)| pile.is_none()).map(|(name, _)| *name).collect();
    game.piles = piles.into_iter().filter_map(|(_, pile)| pile).collect();
    let components = game.components.iter().map(|component| (&component.name, &component.span));
    check_names_differ(
        "components or piles",
        components.chain(game.piles.iter().map(|pile| (&pile.name, &pile.span))),
        diagnostics,
    );
    let rules = root.optional("rules", Node::list).unwrap_or_default();
    game.rules = rules
        .iter()
        .filter_map(|node| rule::read(&game, node, &broken_piles, diagnostics))
        .collect();
    check_names_differ(
        "rules",
        game.rules.iter().map(|rule| (&rule.name, &rule.span)),
        diagnostics,
    );
    if game.components.is_empty() && game.about.rulebook.is_none() && !root.has_failed() {
        let hint = "add a deck, such as [decks.cards] with [[decks.cards.cards]] entries";
        diagnostics.push(
            Diagnostic::new(
                Code::NothingToPrint,
                "this game has no decks, tokens, boards or boxes",
            )
            .at(root.span)
            .hint(hint),
        );
    }
    Some(game)
}

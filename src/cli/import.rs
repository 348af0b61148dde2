//! `import`: a card list as a commented TOML game.

use std::fmt::Write;

use super::args::{ImportArgs, SelectionFlags};
use super::open::Query;
use super::{Outcome, save, terminal, usage};
use crate::diag::counted;
use crate::expr::{Value, value};
use crate::game::{Component, Game};
use crate::world::shown;

fn toml(value: &Value) -> Option<String> {
    fn convert(own: &Value) -> Option<toml::Value> {
        Some(match own.as_array() {
            Some(items) => items.iter().filter_map(convert).collect::<Vec<_>>().into(),
            None if own.is_map() => value::members(own)
                .filter_map(|(key, member)| Some((key.to_owned(), convert(member)?)))
                .collect::<toml::Table>()
                .into(),
            None => toml::Value::try_from(own).ok()?,
        })
    }
    convert(value).map(|value| value.to_string())
}

/// In TOML these three name a card's templates and matrix, so a field of that name gives way.
fn key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match name {
        "template" | "back" | "matrix" => format!("{name}_text"),
        _ if is_bare => name.to_owned(),
        _ => toml::Value::from(name).to_string(),
    }
}

fn declaration(deck: &Component, name: &str) -> String {
    let given: Vec<&Value> =
        deck.entries.iter().filter_map(|entry| Some(&entry.fields.get(name)?.value)).collect();
    type Admits = fn(&Value) -> bool;
    let types: [(&str, Admits); 6] = [
        ("text", Value::is_string),
        ("integer", |own| own.as_i64().is_some()),
        ("number", Value::is_number),
        ("boolean", Value::is_bool),
        ("list", Value::is_array),
        ("table", Value::is_map),
    ];
    let kind = types
        .iter()
        .find(|(_, admits)| given.iter().all(|own| admits(own)))
        .map(|(kind, _)| format!("type = \"{kind}\""));
    let parts: Vec<String> = kind
        .into_iter()
        .chain((given.len() < deck.entries.len()).then(|| "optional = true".to_owned()))
        .collect();
    format!("{} = {{ {} }}\n", key(name), parts.join(", ")).replace("{  }", "{}")
}

fn game_file(game: &Game, deck: &Component) -> String {
    let (name, count) = (toml::Value::from(game.about.name.as_str()), deck.count(None));
    let fields: String =
        value::members(&deck.sample).map(|(name, _)| declaration(deck, name)).collect();
    let mut text = format!(
        "# Check this game with `deckpress check FILE`, and print it with `deckpress build FILE`.\nformat = 1\n\n\
         [game]\nname = {name}\nversion = \"0.1\"\n# players = {{ min = 2, max = 4 }}\n\n\
         [decks.cards]\nsize = \"poker\"\n# template = \"card.svg\"       # your own SVG, in place of the built-in card\n# back = \"builtin/back.svg\"\n\n\
         # A card with any other field is an error. Add `min`, `max` or `values` to catch more slips.\n[decks.cards.fields]\n{fields}\n\
         # A rule is a test of the cards. This one warns when the deck's size changes.\n\
         [[rules]]\nname = \"The size of the deck\"\nin = \"cards\"\ncount = {count}\nseverity = \"warning\"\n"
    );
    for entry in &deck.entries {
        text += "\n[[decks.cards.cards]]\n";
        let fields =
            entry.fields.iter().filter_map(|(name, field)| Some((key(name), toml(&field.value)?)));
        let copies = Some(entry.copies.at(None))
            .filter(|copies| *copies != 1)
            .map(|copies| ("copies".to_owned(), copies.to_string()));
        let faces = [("template", &entry.front), ("back", &entry.back)].into_iter().filter_map(
            |(side, file)| Some((side.to_owned(), toml(&file.as_ref()?.value.as_str().into())?)),
        );
        for (key, value) in fields.chain(copies).chain(faces) {
            let _ = writeln!(text, "{key} = {value}");
        }
    }
    text
}

pub fn import(args: &ImportArgs, is_quiet: bool) -> Outcome {
    let query = Query::open(&SelectionFlags::default(), Some(&args.list))?;
    let game = query.scopes.game();
    let (Some(list), [deck]) = (&game.about.bare_list, &game.components[..]) else {
        return Err(usage(
            format!("`{}` is a game already", args.list.display()),
            "name a CSV, TSV, XLSX, ODS, JSON or YAML list",
        ));
    };
    let path =
        args.output.clone().unwrap_or_else(|| std::path::Path::new(list).with_extension("toml"));
    save::save_new(&path, game_file(game, deck).as_bytes()).map_err(terminal::fail)?;
    let (entries, copies) =
        (counted(deck.entries.len(), "entry"), counted(deck.count(None), "copy"));
    terminal::say_summary(&format!("{entries}, {copies}: {}", shown(&path)), is_quiet)
}

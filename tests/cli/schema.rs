//! `schema` agrees with the loader, and `tests/every-key` uses all that it describes.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Project, fenced, repository};

/// The game that uses every key. Unlike the frozen games, it grows with the schema.
const EVERY_KEY: &str = "tests/every-key";

fn schema() -> Value {
    Project::empty().run(&["schema"]).succeeds_quietly().json()
}

fn as_json(game: &str) -> Value {
    serde_json::to_value(game.parse::<toml::Table>().unwrap()).unwrap()
}

fn game_file(folder: &str) -> String {
    std::fs::read_to_string(repository().join(folder).join("game.toml")).unwrap()
}

/// A function that checks the text of a game file against the schema.
fn validator() -> impl Fn(&str) -> Result<(), String> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler.add_resource("urn:game", schema()).unwrap();
    let index = compiler.compile("urn:game", &mut schemas).unwrap();
    move |game| schemas.validate(&as_json(game), index).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_schema_accepts_every_game_that_ships_or_is_in_the_manual() {
    let validate = validator();
    for folder in ["data/tune-it-up", "data/urban-regeneration", "starter/data/starter", EVERY_KEY]
    {
        validate(&game_file(folder)).unwrap();
    }
    for page in ["docs/game-file.md", "docs/rules.md", "docs/languages.md"] {
        for game in fenced(page, "toml") {
            validate(&game).unwrap();
        }
    }
}

#[test]
fn the_schema_accepts_the_frozen_games() {
    let validate = validator();
    let frozen = Project::empty().with_copy("tests/frozen/format-1/data", "");
    for file in ["every-key/game.toml", "printed.toml"] {
        validate(&frozen.read(file)).unwrap();
    }
    validate(&game_file("tests/frozen/release-0.2.0")).unwrap();
}

#[test]
fn the_schema_refuses_what_the_loader_does() {
    let validate = validator();
    for slip in [
        "format = 2",
        "[game]\nplayers = { min = 2 }",
        "[print]\nsides = \"both\"",
        "[print]\ndpi = 1",
        "[decks.b]\nsise = \"poker\"",
        "[decks.b]\nprint = { dpi = 600 }",
        "[decks.b]\nfields = { a = { type = \"txt\" } }",
        "[tokens.b]\npieces = [{}]",
        "[boards.b]\ngrid = { columns = 2, rows = 2 }",
        "[[rules]]\nin = \"a\"\ncount = { most = 2 }",
    ] {
        let game = format!("{slip}\n[decks.a]\ncards = [{{}}]");
        assert!(validate(&game).is_err(), "{slip}");
        Project::new(&game).run(&["check"]).exits(1);
    }
}

/// Adds to `unused` the path of each key that `schema` describes and that none of `values` gives.
fn collect_unused(schema: &Value, values: &[&Value], path: &str, unused: &mut BTreeSet<String>) {
    for (key, key_schema) in schema["properties"].as_object().into_iter().flatten() {
        let given: Vec<&Value> = values.iter().filter_map(|value| value.get(key)).collect();
        let path = format!("{path}.{key}");
        if given.is_empty() {
            unused.insert(path);
        } else {
            collect_unused(key_schema, &given, &path, unused);
        }
    }
    if schema["additionalProperties"].is_object() {
        let tables = values.iter().filter_map(|value| value.as_object());
        let members: Vec<&Value> = tables.flat_map(|table| table.values()).collect();
        collect_unused(&schema["additionalProperties"], &members, path, unused);
    }
    if schema["items"].is_object() {
        let lists = values.iter().filter_map(|value| value.as_array());
        let items: Vec<&Value> = lists.flatten().collect();
        collect_unused(&schema["items"], &items, path, unused);
    }
    // Where a key takes one table or a list of them, the list comes last, and using it is enough.
    if let Some(last) = schema["anyOf"].as_array().and_then(|choices| choices.last()) {
        collect_unused(last, values, path, unused);
    }
}

#[test]
fn the_every_key_game_uses_every_key() {
    let game = as_json(&game_file(EVERY_KEY));
    let mut unused = BTreeSet::new();
    collect_unused(&schema(), &[&game], "", &mut unused);
    assert!(
        unused.is_empty(),
        "Add these keys of the schema to {EVERY_KEY}/game.toml, and not to a frozen game: {unused:#?}"
    );
}

#[test]
fn the_every_key_game_passes_and_builds() {
    let project = Project::empty().with_copy(EVERY_KEY, "");
    project.passes();
    assert!(project.build(&[]).pages() > 0);
}

//! `schema`, `completions`, `--help`, `--quiet` and colour.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::support::{Project, fenced, repository};

fn schema() -> Value {
    Project::empty().run(&["schema"]).succeeds_quietly().json()
}

fn as_json(game: &str) -> Value {
    serde_json::to_value(game.parse::<toml::Table>().unwrap()).unwrap()
}

fn game_file(folder: &str) -> String {
    std::fs::read_to_string(repository().join(folder).join("game.toml")).unwrap()
}

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:game", schema()).unwrap();
    let place = compiler.compile("urn:game", &mut schemas).unwrap();
    move |game| schemas.validate(&as_json(game), place).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_schema_accepts_every_game_that_ships_or_is_in_the_manual() {
    let folders = [
        "data/tune-it-up",
        "data/urban-regeneration",
        "starter/data/starter",
        "tests/frozen/format-1/data/every-key",
    ];
    let manual = ["docs/game-file.md", "docs/rules.md", "docs/languages.md"]
        .map(|page| fenced(page, "toml"));
    let validate = validator();
    folders
        .map(game_file)
        .iter()
        .chain(manual.iter().flatten())
        .for_each(|game| validate(game).unwrap());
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
        "[boards.b]\ngrid = { columns = 2, cell = \"9mm\" }",
        "[[rules]]\nin = \"a\"\ncount = { most = 2 }",
    ] {
        let game = format!("{slip}\n[decks.a]\ncards = [{{}}]");
        assert!(validate(&game).is_err(), "{slip}");
        Project::new(&game).run(&["check"]).exits(1);
    }
}

/// The paths of the keys that a schema describes and that no part of `values` gives.
fn unused_keys(schema: &Value, values: &[&Value], path: &str, unused: &mut BTreeSet<String>) {
    for (key, own) in schema["properties"].as_object().into_iter().flatten() {
        let given: Vec<&Value> = values.iter().filter_map(|value| value.get(key)).collect();
        let path = format!("{path}.{key}");
        if given.is_empty() {
            unused.insert(path);
        } else {
            unused_keys(own, &given, &path, unused);
        }
    }
    if schema["additionalProperties"].is_object() {
        let members =
            values.iter().filter_map(|value| value.as_object()).flat_map(|own| own.values());
        unused_keys(&schema["additionalProperties"], &members.collect::<Vec<_>>(), path, unused);
    }
    if schema["items"].is_object() {
        let items = values.iter().filter_map(|value| value.as_array()).flatten();
        unused_keys(&schema["items"], &items.collect::<Vec<_>>(), path, unused);
    }
    // Of one table or a list of them, the list is enough.
    if let Some(last) = schema["anyOf"].as_array().and_then(|choices| choices.last()) {
        unused_keys(last, values, path, unused);
    }
}

/// A key that a later release adds goes into a new frozen game, which is then named here too.
#[test]
fn the_frozen_games_use_every_key() {
    let (game, mut unused) =
        (as_json(&game_file("tests/frozen/format-1/data/every-key")), BTreeSet::new());
    unused_keys(&schema(), &[&game], "", &mut unused);
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn every_shell_gets_its_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Project::empty()
            .run(&["completions", shell])
            .succeeds_quietly()
            .prints("calibrate")
            .prints("mark-printed");
    }
}

#[test]
fn every_commands_help_has_an_example_that_runs() {
    let game = "[game]\nplayers = 3\n[decks.ships]\ncards = [{ name = \"Cog\", kind = \"war\", cost = 4, copies = 6 }]";
    let project =
        Project::empty().file("data/harbour.toml", game).file("cards.csv", "name\nCog").committed();
    project.git(&["branch", "--move", "main"]);
    let help = project.run(&["--help"]).stdout;
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 14);
    for command in commands.into_iter().filter(|name| !matches!(*name, "" | "help")) {
        let help = project.run(&[command, "--help"]).succeeds_quietly().stdout;
        let example = help.split("Example: ").nth(1).unwrap();
        assert!(example.starts_with(&format!("deckpress {command}")));
        project.run_line(example.trim());
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let project = Project::new("nonsense");
    let has_colour = |settings: &[(&str, &str)], args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckpress"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(settings.iter().copied());
        command.args(args).current_dir(project.path("")).output().unwrap().stderr.contains(&0x1b)
    };
    let (forced, refused) = (("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1"));
    for args in [["check"], ["--nonsense"]] {
        assert_eq!(
            [&[][..], &[forced], &[forced, refused]].map(|own| has_colour(own, &args)),
            [false, true, false]
        );
    }
}

#[test]
fn quiet_drops_summaries_and_keeps_results() {
    let project = Project::deck("", &["name = \"Cog\""]);
    for args in [&["check"][..], &["build"], &["export", "tts"], &["calibrate"]] {
        assert_eq!(project.run(&[args, &["--quiet"]].concat()).succeeds_quietly().stdout, "");
    }
    project.run(&["list", "--quiet"]).prints("Cog");
}

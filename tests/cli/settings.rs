//! Each print setting is a key, a flag, a part of the schema and a name in templates.
//!
//! The settings are taken from the schema, so that a new one is tested without an edit here.

use serde_json::{Map, Value};

use crate::support::{Project, repository};

fn schema() -> Value {
    Project::empty().run(&["schema"]).succeeds_quietly().json()
}

/// The schema of each key of `[print]`, by name.
fn settings() -> Map<String, Value> {
    let settings = schema()["properties"]["print"]["properties"].as_object().unwrap().clone();
    assert!(settings.contains_key("paper"));
    settings
}

/// The default that a setting's description states, as the value of a TOML key.
fn default_in_toml(setting: &Value) -> String {
    let description = setting["description"].as_str().unwrap();
    let (_, default) = description.split_once("The default is ").unwrap();
    let default = default.strip_suffix('.').unwrap();
    match setting["type"].as_str() {
        Some("boolean" | "integer" | "array") => default.to_owned(),
        _ if default.parse::<u32>().is_ok() => default.to_owned(),
        _ => format!("\"{default}\""),
    }
}

/// The lines of text on a card whose template has one for each of these expressions.
fn printed(expressions: &[String], print_keys: &str, flags: &[&str]) -> Vec<String> {
    let mut body = String::new();
    for (index, expression) in expressions.iter().enumerate() {
        let y = 6.0 + 2.5 * index as f64;
        body += &format!(r#"<text x="5" y="{y}" font-size="2.2">={{{{ {expression} }}}}</text>"#);
    }
    let project = Project::deck(&body, &["name = \"Cog\""]);
    project.edit("game.toml", "[print]\n", &format!("[print]\n{print_keys}\n"));
    project.build(flags).lines(0)
}

#[test]
fn every_setting_is_a_flag_of_build() {
    let help = Project::empty().run(&["build", "--help"]).succeeds_quietly().stdout;
    let flags: Vec<&str> =
        help.lines().filter_map(|line| line.trim().split([' ', '[']).next()).collect();
    for name in settings().keys() {
        let flag = format!("--{}", name.replace('_', "-"));
        assert!(flags.contains(&flag.as_str()), "{flag}");
    }
}

#[test]
fn every_setting_is_seen_by_templates() {
    let tests: Vec<String> =
        settings().keys().map(|name| format!("1 if print.{name} is defined else 0")).collect();
    assert_eq!(printed(&tests, "", &[]), vec!["=1"; tests.len()]);
}

#[test]
fn every_setting_is_a_key_whose_stated_default_changes_nothing() {
    let build = |print_keys: &str| {
        let deck = "[decks.cards]\ncards = [{ name = \"Cog\" }]";
        let game = format!("[game]\nname = \"Tide\"\n[print]\n{print_keys}{deck}");
        let project = Project::new(&game);
        project.run(&["build", "-o", "kit.pdf"]).exits(0);
        std::fs::read(project.path("kit.pdf")).unwrap()
    };
    let mut defaults = String::new();
    for (name, setting) in &settings() {
        defaults += &format!("{name} = {}\n", default_in_toml(setting));
    }
    assert!(build(&defaults) == build(""), "{defaults}");
}

#[test]
fn the_manual_lists_every_setting_on_its_side_of_the_line() {
    let manual = std::fs::read_to_string(repository().join("docs/printing.md")).unwrap();
    let (above_line, below_line) = manual.split_once("| ——— |").unwrap();
    let deck = &schema()["properties"]["decks"]["additionalProperties"];
    let component_settings = deck["properties"]["print"]["properties"].as_object().unwrap();
    for name in settings().keys() {
        let rows = if component_settings.contains_key(name) { above_line } else { below_line };
        assert!(rows.contains(&format!("\n| `{name}` |")), "{name}");
    }
}

#[test]
fn templates_see_what_keys_and_flags_give() {
    let names = ["overlap", "back_offset.right", "back_offset.down", "own_sheets", "reverse"];
    let names = names.map(|name| format!("print.{name}"));
    let keys = "overlap = \"1.5cm\"\nback_offset = [1, \"-0.5mm\"]\nreverse = true";
    assert_eq!(printed(&names, keys, &[]), ["=15", "=1", "=-0.5", "=false", "=true"]);

    let flags = ["--overlap", "4", "--back_offset", "-2,3", "--own-sheets", "--reverse=false"];
    assert_eq!(printed(&names, keys, &flags), ["=4", "=-2", "=3", "=true", "=false"]);
}

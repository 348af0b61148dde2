//! The formats that CI systems read.

use serde_json::{Value, json};

use crate::support::Project;

/// A TOML string of the characters that have a meaning in one report format or another.
const HOSTILE: &str = r"a\n::error::forged\r\u001b[31m\u009b ##[error]x <&]]> 100%";

/// A game with a rule that fails, one that passes and one that warns.
fn project() -> Project {
    let game = format!(
        "[decks.cards]\ntemplate = \"blank.svg\"\ncards = [\n{{ name = \"{HOSTILE}\", cost = 9 }}, # \u{9b}31m ##[error]y\n]\n\
         [[rules]]\nname = \"Cheap\"\nin = \"cards\"\neach = \"cost < 5 and name != ''\"\n\
         [[rules]]\nname = \"Some\"\nin = \"cards\"\ncount = 1\n\
         [[rules]]\nname = \"Many\"\nin = \"cards\"\ncount = 2\nseverity = \"warning\"\nbecause = \"{HOSTILE}\""
    );
    Project::empty().file("my, game/game.toml", game).file("my, game/blank.svg", "<svg/>")
}

/// All that `check` prints in a format.
fn report(format: &str) -> String {
    let run = project().run(&["check", "my, game", "--format", format]).exits(1);
    run.stdout + &run.stderr
}

#[test]
fn json_has_the_promised_keys() {
    let json: Value = serde_json::from_str(&report("json")).unwrap();
    assert_eq!(json["errors"], 1);
    assert_eq!(json["warnings"], 1);
    let first = &json["diagnostics"][0];
    let keys = ["severity", "code", "file", "line", "rule"].map(|key| first[key].clone());
    assert_eq!(json!(keys), json!(["error", "rule-failed", "my, game/game.toml", 4, "Cheap"]));
    assert!(first["message"].is_string());
    assert!(first["column"].is_u64());
    assert!(first["card"].is_string());
}

#[test]
fn card_text_cannot_forge_an_annotation_or_carry_escapes() {
    let listings = [&["list"][..], &["stats", "--by", "name"], &["deal"]]
        .map(|command| project().run(&[command, &["my, game"]].concat()).succeeds_quietly().stdout);
    for text in
        ["human", "json", "github", "sarif", "junit"].map(report).into_iter().chain(listings)
    {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
        assert!(!text.contains("##["), "{text}");
        assert!(text.lines().all(|line| !line.trim_start().starts_with("::error::")), "{text}");
    }
    let annotations = report("github");
    let lines: Vec<&str> = annotations.lines().collect();
    assert_eq!(lines.len(), 2, "{annotations}");
    assert!(lines[0].starts_with("::error file=my%2C game/game.toml,line=4,col="), "{annotations}");
    assert!(lines[1].starts_with("::warning file="), "{annotations}");
    assert!(lines[1].contains("100%25"));
    assert!(lines[1].contains("%0Ahint: "));
}

#[test]
fn junit_has_a_case_for_each_rule() {
    let text = report("junit");
    let document = roxmltree::Document::parse(&text).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| {
            (
                case.attribute("name").unwrap(),
                case.first_element_child().map(|child| child.tag_name().name()),
            )
        })
        .collect();
    assert_eq!(
        cases[1..],
        [("Cheap", Some("failure")), ("Some", None), ("Many", Some("system-out"))]
    );
    assert_eq!(
        [document.root_element().attribute("tests"), document.root_element().attribute("failures")],
        [Some("4"), Some("1")]
    );
}

/// The standard's schema, as the `serde-sarif` crate ships it.
fn sarif_schema() -> Value {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let metadata = cargo
        .args(["metadata", "--format-version", "1", "--locked"])
        .current_dir(crate::support::repository())
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let package = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .find(|package| package["name"] == "serde-sarif")
        .unwrap();
    let path = std::path::Path::new(package["manifest_path"].as_str().unwrap())
        .with_file_name("src/schema.json");
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn sarif_meets_its_schema_and_what_github_requires() {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler.add_resource("file:///sarif.json", sarif_schema()).unwrap();
    let schema = compiler.compile("file:///sarif.json", &mut schemas).unwrap();
    let mut sarif: Value = serde_json::from_str(&report("sarif")).unwrap();
    schemas.validate(&sarif, schema).unwrap();

    let rule = &sarif["runs"][0]["tool"]["driver"]["rules"][0];
    let result = &sarif["runs"][0]["results"][0];
    assert!(
        ["shortDescription", "fullDescription", "help"]
            .iter()
            .all(|key| rule[key]["text"].as_str().is_some_and(|text| !text.is_empty()))
    );
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(
        json!([
            result["ruleId"],
            location["artifactLocation"]["uri"],
            location["region"]["startLine"]
        ]),
        json!([rule["id"], "my%2C%20game/game.toml", 4])
    );
    sarif["runs"][0]["results"][0]["level"] = json!("notice");
    assert!(schemas.validate(&sarif, schema).is_err());
}

#[test]
fn paths_for_github_count_from_the_repository_and_every_result_has_one() {
    let game = "[decks.cards]\ncards = [{ name = 'Ewe' }]\n[[rules]]\nin = 'cards'\ncount = 2";
    let project = Project::empty().file("games/herd/game.toml", game).committed();
    let in_game = |line: &str| project.run_line_in("games/herd", line).exits(1);
    in_game("deckpress check --format github").prints("file=games/herd/game.toml,line=5");
    for (line, file) in
        [("check", "games/herd/game.toml"), ("check lost.toml", "games/herd/lost.toml")]
    {
        let sarif = in_game(&format!("deckpress {line} --format sarif")).json();
        let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(location["artifactLocation"]["uri"], file);
    }
}

#[test]
fn a_summary_in_markdown_keeps_card_text_as_text() {
    let game = "[decks.cards]\ncards = [{ name = '<img> [a](b)', cost = 1 }]\n[[rules]]\nin = 'cards'\neach = 'cost > 1'";
    let summary = Project::new(game).run(&["check", "--format", "markdown"]).exits(1).stdout;
    let words = pulldown_cmark::Parser::new(&summary).filter_map(|event| match event {
        pulldown_cmark::Event::Text(text) | pulldown_cmark::Event::Code(text) => {
            Some(text.into_string())
        }
        _ => None,
    });
    let shown: String = words.collect();
    assert!(shown.contains("rule-failed") && shown.contains("<img> [a](b)"), "{shown}");
}

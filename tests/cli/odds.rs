//! `odds`, `deal` and `stats`.

use serde_json::{Value, json};

use crate::support::{Project, assert_near, fenced};

/// A deck with this many cards that have the field `hit`, and this many that do not.
fn deck(hits: usize, others: usize) -> Project {
    Project::new(&format!(
        "[decks.cards]\ncards = [{{ hit = true, copies = {hits} }}, {{ copies = {others} }}]"
    ))
}

/// The JSON that a command prints.
fn ask(project: &Project, args: &[&str]) -> Value {
    project.run(&[args, &["--format", "json"]].concat()).succeeds_quietly().json()
}

fn chance(project: &Project, flags: &[&str]) -> f64 {
    ask(project, &[&["odds", "--where", "hit"], flags].concat())["probability"].as_f64().unwrap()
}

/// The pile of `docs/rules.md`: five of nine early cards lie on top, and the other four are
/// shuffled among nine late ones.
fn year() -> Project {
    Project::new(&fenced("docs/rules.md", "toml")[1])
}

#[test]
fn published_odds_are_met() {
    assert_near(chance(&deck(4, 56), &["--draw", "7"]), 0.399_500, 5e-7);
    assert_near(1.0 - chance(&deck(24, 36), &["--draw", "7"]), 0.021_615, 1e-5);
    assert_near(chance(&deck(4, 48), &["--draw", "5", "--hits", "4"]), 48.0 / 2_598_960.0, 1e-18);
    assert!(
        deck(4, 56)
            .run(&["odds", "--where", "hit", "--draw", "7"])
            .stdout
            .contains("39.95% (0.399500)")
    );
}

#[test]
fn odds_stay_exact_for_ten_thousand_cards() {
    // An odd draw from an even split has more hits than misses just half the time.
    assert_near(chance(&deck(5000, 5000), &["--draw", "3001", "--hits", "1501"]), 0.5, 1e-12);
    assert_near(chance(&deck(1, 9999), &["--draw", "1234"]), 0.1234, 1e-12);
    let until = ask(&deck(4000, 6000), &["odds", "--where", "hit", "--until", "1000"]);
    assert_near(until["mean"].as_f64().unwrap(), 1000.0 * 10_001.0 / 4001.0, 1e-6);
    assert_eq!(until["min"], 1000);
    assert_eq!(until["max"], 7000);
}

#[test]
fn until_gives_the_length_of_a_game() {
    let until = ask(&deck(4, 36), &["odds", "--where", "hit", "--until", "4"]);
    assert_near(until["mean"].as_f64().unwrap(), 32.8, 1e-9);
    assert_eq!(until["min"], 4);
    assert_eq!(until["max"], 40);
    assert_eq!(until["distribution"][0][0], 4);
    assert_near(until["distribution"][0][1].as_f64().unwrap(), 1.0 / 91_390.0, 1e-15);
}

#[test]
fn a_pile_stands_wherever_a_deck_does() {
    let until =
        ask(&year(), &["odds", "--only", "year", "--where", "name == 'Frost'", "--until", "1"]);
    assert_eq!(until["min"], 6);
    assert_eq!(until["max"], 18);
    assert_near(until["mean"].as_f64().unwrap(), 12.0, 1e-9);

    let game = fenced("docs/rules.md", "toml")[1].clone()
        + "[[rules]]\nin = \"year\"\nwhere = \"early\"\nchance = { draw = 2, hands = 4, min = 0.9 }";
    Project::new(&game).finds("rule-failed").says("0.538462 in hand 4");
}

#[test]
fn a_card_in_no_pack_or_in_two_or_a_part_left_out_is_an_error() {
    let changed =
        |from: &str, to: &str| Project::new(&fenced("docs/rules.md", "toml")[1].replace(from, to));
    changed(r#""not early""#, r#""name == 'Autumn'""#)
        .finds("bad-pile")
        .on("Frost")
        .says("no pack");
    changed(r#""not early""#, r#""true""#).finds("bad-pile").on("Spring").says("`1`, `2`");
    changed(r#"["1a"], "#, "").finds("bad-pile").says("`1a`");
}

#[test]
fn impossible_questions_are_wrong_usage() {
    for flags in [
        &["--draw", "61"][..],
        &["--until", "5"],
        &["--until", "1", "--hits", "1"],
        &[],
        &["--draw", "1", "--only", "crads"],
    ] {
        deck(4, 56).run(&[&["odds", "--where", "hit"], flags].concat()).exits(2);
    }
}

#[test]
fn a_deal_repeats_by_its_seed_and_respects_the_stack() {
    let deal = |seed: &str| {
        ask(&year(), &["deal", "--players", "2", "--draw", "2", "--seed", seed])["decks"][0].clone()
    };
    let first = deal("1");
    assert!(first == deal("1"));
    assert!(first != deal("2"));
    assert_eq!(first["hands"], json!([["Spring", "Spring"], ["Spring", "Spring"]]));
    let rest = first["rest"].as_array().unwrap();
    assert_eq!(
        ["Spring", "Autumn", "Frost"].map(|name| rest.iter().filter(|card| *card == name).count()),
        [5, 8, 1]
    );
}

#[test]
fn stats_weigh_copies() {
    let project = Project::new(
        "[decks.cards]\ncards = [{ kind = \"a\", cost = 1, copies = 4 }, { kind = \"a\", cost = 3 }, { kind = \"b\", cost = 3, copies = 2 }, { kind = \"b\" }]",
    );
    let stats = ask(&project, &["stats"])["components"][0].clone();
    assert_eq!(stats["copies"], 8);
    assert_eq!(stats["tables"][0]["copies"], json!([[4, 1], [0, 2]]));
    let cost = json!({ "name": "cost", "values": [{ "value": 1, "copies": 4 }, { "value": 3, "copies": 3 }], "left_out": 1, "min": 1, "max": 3, "mean": 13.0 / 7.0, "sum": 13 });
    assert_eq!(stats["fields"][1], cost);

    let chart = project.run(&["stats", "--by", "cost"]).succeeds_quietly().stdout;
    let expected = format!(
        "  cost: 1 to 3, mean 1.86; left out of 1 copy\n    1  4  {}\n    2  0\n    3  3  {}\n",
        "█".repeat(36),
        "█".repeat(27)
    );
    assert!(chart.ends_with(&expected), "{chart}");
    project.run(&["stats", "--by", "cots"]).exits(2).complains("`cost`");
}

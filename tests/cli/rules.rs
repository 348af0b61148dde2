//! Each kind of rule passes and fails as it should, and none passes by accident.

use crate::support::{Found, Project, svg};

/// The cards are on lines 8 to 12, and a rule's keys start on line 19.
const GAME: &str = r#"[game]
players = { min = 2, max = 4 }
[vars]
stock = { sail = 5, steam = 3, storm = 2 }
[decks.boats]
fields = { name = {}, kind = { values = ["sail", "steam", "storm", "ghost"] }, cost = { optional = true }, tags = { optional = true }, into = { optional = true }, adds = { optional = true } }
cards = [
  { name = "Dinghy", kind = "sail", cost = 1, copies = 4, tags = ["a", "b"], into = "Yawl", adds = { food = 1 } },
  { name = "Yawl", kind = "sail", cost = 3, tags = ["b", "c"] },
  { name = "Tug", kind = "steam", cost = 4, copies = 3, tags = ["a", "c"], into = "Liner" },
  { name = "Gale", kind = "storm", copies = 2 },
  { name = "Liner", kind = "steam", cost = 99, copies = 0 },
]
[tokens.flags]
size = "20mm"
pieces = [{ kind = "sail", copies = "2 * players" }]
[[rules]]
name = "The rule"
"#;

/// The lines of a rule whose keys are separated by `; `. It is about `boats`, unless it starts by
/// naming other components or is an `assert`.
fn rule_lines(keys: &str) -> String {
    let lines = keys.replace("; ", "\n");
    if keys.starts_with("in =") || keys.starts_with("assert") {
        lines
    } else {
        lines + "\nin = \"boats\""
    }
}

fn rule(keys: &str) -> Project {
    Project::new(&format!("{GAME}{}", rule_lines(keys)))
}

/// The one diagnostic of a rule that does not hold.
#[track_caller]
fn fails(keys: &str) -> Found {
    let found = rule(keys).finds("rule-failed");
    assert_eq!(found.text("rule"), "The rule");
    found
}

#[test]
fn rules_that_hold_pass() {
    let rules = [
        "count = 10",
        r#"where = "kind == 'ghost'"; count = 0"#,
        r#"where = "cost > 0"; count = { min = "2 * players", max = 8 }"#,
        r#"where = "not (cost > 3)"; count = 5"#,
        r#"where = "'a' in tags"; count = 7"#,
        r#"where = "adds.food == 1"; count = 4"#,
        r#"where = "kind != 'ghost'"; per = "kind"; count = "vars.stock[kind]""#,
        r#"per = "tags"; count = { min = 4, max = 7 }"#,
        r#"in = ["boats", "flags"]; where = "kind == 'sail'"; per = "kind"; count = "5 + 2 * players""#,
        r#"where = "cost > 3"; share = 0.3"#,
        r#"counts = { of = "kind", is = { sail = 5, steam = { min = 1 }, storm = 2 } }"#,
        r#"distinct = { of = "tags", is = 3 }"#,
        r#"where = "cost"; sum = { of = "cost", is = 19 }"#,
        r#"where = "cost"; sum = { of = "cost", top = 4, is = 15 }"#,
        r#"sum = { of = "cost | default(value=0)", is = 19 }"#,
        r#"where = "kind in ['sail', 'steam']"; per = "kind"; mean = { of = "cost", trend = "rising", min = 1.4 }"#,
        r#"each = "kind == 'storm' or cost < 5""#,
        r#"where = "tags"; each_pair = "a.tags | shared(with=b.tags) | length == 1""#,
        r#"unique = ["kind", "cost"]"#,
        r#"covers = { values = { kind = ["sail"], tags = ["a", "b", "c"] }, times = { min = 1 }, others = true }"#,
        r#"where = "kind == 'sail'"; refers = { field = "into", to = "boats.name" }"#,
        "same_back = true",
        r#"where = "kind == 'storm'"; chance = { draw = 5, hits = 2, min = 0.2222, max = 0.2223 }"#,
        r#"assert = "decks.boats.cards | copies == 10 and tokens.flags.count == 2 * players and decks.boats.width == 63.5""#,
    ];
    let tables = rules.map(rule_lines).join("\n[[rules]]\n");
    Project::new(&format!("{GAME}{tables}")).passes();
}

#[test]
fn counts_give_found_against_expected_at_the_rules_line() {
    let found = fails(r#"count = 3; where = "kind == 'storm'"; because = "One for each season.""#)
        .at("game.toml", 19)
        .says("found 2, expected 3")
        .says("One for each season.");
    assert_eq!(found.0["related"][0]["line"], 11);
    fails(r#"count = { min = "3 * players" }"#)
        .says("found 10, expected at least 12 (with 4 players)");
    fails(r#"per = "kind"; count = { min = 1 }"#).says(r#"for kind "ghost": found 0"#);
    fails(r#"where = "cost > 3"; share = { max = 0.25 }"#)
        .says("0.3 (3 of 10), expected at most 0.25");
    fails(r#"distinct = { of = "name", min = 5 }"#)
        .says("4 different values of `name`, expected at least 5");
    fails(r#"where = "cost"; mean = { of = "cost", max = 2 }"#).says("2.375");
    fails(r#"where = "kind in ['sail', 'steam']"; per = "kind"; sum = { of = "cost", trend = "equal" }"#).says("of 12, expected the same as the 7");
    fails(r#"where = "kind == 'storm'"; chance = { draw = 5, min = 0.8 }"#).says("0.777778");
    fails(r#"assert = "decks.boats.count >= 3 * players""#).says("found 10, expected at least 12");
    let narrowed = rule(r#"count = { min = "3 * players" }"#).findings(&["--players", "3"]);
    assert!(narrowed[0].text("message").contains("with 4 players"));
}

#[test]
fn tallies_say_what_is_missing_and_what_is_surplus() {
    fails(r#"counts = { of = "kind", is = { sail = 6, steam = 3 } }"#)
        .says("missing kind sail (found 5, expected 6); surplus kind storm (found 2, expected 0)");
    let found =
        fails(r#"where = "cost"; covers = { values = { kind = ["sail", "steam"], cost = [3] } }"#);
    found
        .says("missing kind steam cost 3 (found 0, expected 1)")
        .says("surplus kind sail cost 1 (found 4, expected 0), kind steam cost 4");
}

#[test]
fn offending_cards_are_named_at_their_own_lines() {
    fails(r#"where = "cost"; each = "cost <= 3""#)
        .at("game.toml", 10)
        .on("Tug")
        .says("found 4, expected at most 3");
    fails(r#"unique = "kind""#).at("game.toml", 9).on("Yawl");
    fails(r#"refers = { field = "into", to = "boats.name" }"#)
        .at("game.toml", 10)
        .says(r#""Liner""#);
    fails(r#"where = "cost"; each_pair = "a.cost + 3 != b.cost""#)
        .at("game.toml", 8)
        .says(r#""Tug""#);
}

#[test]
fn a_long_list_of_failures_is_cut_short_with_its_total() {
    let game = format!(
        "[decks.cards]\ncards = [{{ matrix = {{ n = {:?} }} }}]\n[[rules]]\nin = \"cards\"\neach = \"n < 5\"",
        (0..40).collect::<Vec<_>>()
    );
    let mut findings = Project::new(&game).findings(&["--where", "n == 0"]);
    assert_eq!(findings.len(), 10);
    findings.remove(9).says("35 in all");
}

#[test]
fn a_warning_fails_only_under_strict() {
    let project = rule(r#"count = 1; severity = "warning""#);
    assert_eq!(project.finds("rule-failed").text("severity"), "warning");
    project.run(&["check", "--strict"]).exits(1);
}

#[test]
fn no_misspelt_name_is_silently_false() {
    for keys in [
        r#"where = "cots == 3"; count = 0"#,
        r#"where = "card.cots == 3"; count = 0"#,
        r#"where = "card['cots']"; count = 0"#,
        r#"where = "adds.fod"; count = 0"#,
        r#"where = "kind == sail"; count = 0"#,
        r#"each_pair = "not a.cots""#,
        r#"count = { min = "vars.stok.sail" }"#,
        r#"assert = "not decks.baots""#,
        r#"per = "knd"; count = 1"#,
        r#"unique = ["nmae"]"#,
        r#"refers = { field = "into", to = "boats.nmae" }"#,
        r#"count = "cost""#,
    ] {
        assert_eq!(rule(keys).finds("unknown-field").text("rule"), "The rule", "{keys}");
    }
    for keys in [
        r#"where = "kind == 'sial'"; count = 0"#,
        r#"assert = "not [c for c in decks.boats.cards if c.cots]""#,
        r#"each = "true }} {{ false""#,
        r#"count = "'ten'""#,
    ] {
        rule(keys).finds("bad-expression");
    }
}

#[test]
fn a_left_out_field_is_an_error_at_the_card() {
    for keys in [
        r#"each = "cost < 9""#,
        r#"sum = { of = "cost", min = 0 }"#,
        r#"mean = { of = "cost + 1", min = 0 }"#,
    ] {
        rule(keys).finds("missing-field").at("game.toml", 11).on("Gale").says("`cost`");
    }
}

#[test]
fn a_rule_that_tests_nothing_warns_and_a_malformed_one_is_an_error() {
    for keys in [
        r#"where = "cost > 50"; each = "cost < 0""#,
        r#"where = "cost == 1"; each_pair = "false""#,
        r#"where = "not into"; refers = { field = "into", to = "boats.name" }"#,
        r#"where = "cost > 50"; per = "name"; sum = { of = "cost", min = 1 }"#,
    ] {
        rule(keys).finds("empty-rule");
    }
    for keys in [
        r#"because = "x""#,
        r#"count = 1; each = "true""#,
        r#"sum = { of = "cost" }"#,
        "share = { max = 30 }",
        "same_back = false",
        r#"mean = { of = "cost", trend = "rising" }"#,
        r#"assert = "true"; where = "true""#,
    ] {
        rule(keys).finds("bad-rule");
    }
    rule("cuont = 1").finds("unknown-key").says("`count`");
}

#[test]
fn backs_are_compared_as_they_are_drawn() {
    let game = |cards: &str| {
        Project::new(&format!("[decks.cards]\nback = \"back.svg\"\ncards = [{{ kind = \"a\" }}, {{ kind = \"a\" }},\n{cards}]\n[[rules]]\nin = \"cards\"\nsame_back = true"))
            .file("back.svg", svg(r#"<rect width="9" height="{{ 9 if kind == 'a' else 8 }}"/>"#))
            .file("twin.svg", svg(r#"<!-- another file --><rect width="9" height="9"/>"#))
    };
    game(r#"{ kind = "b", back = "twin.svg" }"#).passes();
    game(r#"{ name = "Tell", kind = "b" }"#).finds("rule-failed").at("game.toml", 4).on("Tell");
    game(r#"{ name = "Bare", kind = "a", back = false }"#).finds("rule-failed").on("Bare");
}

#[test]
fn reachable_names_the_track_that_falls_short() {
    let game = |cards: &str, slots: u32| {
        Project::new(&format!(
            "[decks.cards]\ncards = [{cards}]\n[[rules]]\nin = \"cards\"\nreachable = {{ needs = \"needs\", gives = \"gives\", slots = {slots} }}"
        ))
    };
    let ladder = r#"{ gives = { food = 1 } }, { needs = { food = 1 }, gives = { food = 2, gold = 1 } }, { name = "Top", needs = { food = 3, gold = 1 } }"#;
    game(ladder, 3).passes();
    game(ladder, 2).finds("rule-failed").on("Top").says("3 of `food`").says("at most 1");

    let selfish = |copies: u32| {
        format!(
            r#"{{ gives = 1 }}, {{ needs = 1, gives = 5, copies = {copies} }}, {{ name = "Self", needs = 7, gives = 9 }}"#
        )
    };
    game(&selfish(2), 9).passes();
    game(&selfish(1), 9).finds("rule-failed").on("Self").says("at most 6");
    game(r#"{ gives = { a = 2 }, copies = 2 }, { gives = { b = 2 }, copies = 2 }, { name = "Both", needs = { a = 4, b = 4 } }"#, 4).finds("rule-failed").says("at once");
}

#[test]
fn groups_keep_their_declared_order_across_decks() {
    Project::new(
        "[decks.d]\nfields = { age = { values = [\"early\", \"mid\", \"late\"] }, cost = {} }\n\
         cards = [{ age = \"early\", cost = 1 }, { age = \"mid\", cost = 2 }, { age = \"late\", cost = 3 }]\n\
         [decks.e]\ncards = [{ age = \"mid\", cost = 2 }]\n\
         [[rules]]\nin = [\"d\", \"e\"]\nper = \"age\"\nmean = { of = \"cost\", trend = \"rising\" }",
    )
    .passes();
}

#[test]
fn a_deck_with_a_hyphen_gets_the_spelling_that_works() {
    Project::new(
        "[decks.big-deck]\ncards = [{ n = 1 }]\n[[rules]]\nassert = \"decks.big-deck.count == 1\"",
    )
    .run(&["check"])
    .exits(1)
    .complains("write `decks['big-deck']`");
}

#[test]
fn a_failure_says_when_the_player_count_was_chosen() {
    let findings = rule("count = 11").findings(&["--players", "3"]);
    assert!(findings[0].text("message").ends_with("(with 3 players)"), "{findings:?}");
}

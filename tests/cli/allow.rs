//! `allow`, in `[game]` and on a component.

use crate::support::{Project, Watch, svg};

const NEAR_CUT: &str = r#"<text x="1" y="30" font-size="4">Edge</text>"#;

/// Two decks, `a` and `b`, that have equal faces with a `near-cut` warning.
fn two_decks() -> Project {
    let deck = |name: &str| {
        format!(
            "[decks.{name}]\ntemplate = \"card.svg\"\ncards = [{{ name = \"{name}1\" }}, {{ name = \"{name}2\" }}]\n"
        )
    };
    let game = format!("[game]\n[print]\ndpi = 36\n{}{}", deck("a"), deck("b"));
    Project::new(&game).file("card.svg", svg(NEAR_CUT))
}

fn allow(project: &Project, table: &str, code: &str) {
    let heading = format!("[{table}]\n");
    project.edit("game.toml", &heading, &format!("{heading}allow = [\"{code}\"]\n"));
}

/// Asserts that a game warns with this code until the table allows it, and that `[game]` can too.
#[track_caller]
fn assert_silenced(project: Project, table: &str, code: &str) {
    let game = project.read("game.toml");
    for table in [table, "game"] {
        project.write("game.toml", &game);
        assert_eq!(project.finds(code).text("severity"), "warning");
        allow(&project, table, code);
        project.passes();
    }
}

#[test]
fn an_allowed_warning_is_reported_nowhere() {
    let project = two_decks();
    project.run(&["build", "--strict"]).exits(1);
    allow(&project, "game", "near-cut");
    for format in ["human", "json", "github", "sarif", "junit"] {
        let run = project.run(&["check", "--strict", "--format", format]).succeeds_quietly();
        assert!(!run.stdout.contains("from the cut"), "{}", run.stdout);
        assert!(!run.stdout.contains("1 warning"), "{}", run.stdout);
    }
    assert_eq!(project.run(&["check", "--format", "json"]).json()["warnings"], 0);
    project.build(&["--strict"]);
    project.run(&["export", "png", "--strict"]).succeeds_quietly();
    assert_eq!(Watch::start(&project, &[]).game()["diagnostics"], serde_json::json!([]));
}

#[test]
fn a_component_silences_only_its_own_share_of_a_fault() {
    let project = two_decks();
    project.finds("near-cut").says("on 4 cards");
    allow(&project, "decks.a", "near-cut");
    let found = project.finds("near-cut").says("on 2 cards").on("b1");
    assert!(!found.0.to_string().contains("a1"));
    allow(&project, "decks.b", "near-cut");
    project.passes();
}

#[test]
fn warnings_of_every_phase_can_be_allowed() {
    let game = |rest: &str| Project::new(&format!("[game]\n{rest}"));
    let deck = "[decks.a]\ncards = [{ name = \"x\", cost = 1 }]\n";
    let rule = |test: &str| game(&format!("{deck}[[rules]]\nin = \"a\"\n{test}"));

    let list = game("[decks.a]\nsource = \"a.csv\"\n").file("a.csv", "name,cost\nx,\"1,000\"\n");
    assert_silenced(list, "decks.a", "ambiguous-list");
    assert_silenced(game(&format!("{deck}[decks.b]\n")), "decks.b", "empty-component");
    assert_silenced(rule("each = \"cost > 1\"\nseverity = \"warning\""), "decks.a", "rule-failed");
    assert_silenced(rule("count = 2\nseverity = \"warning\""), "decks.a", "rule-failed");
    assert_silenced(rule("where = \"cost > 1\"\neach = \"cost\""), "decks.a", "empty-rule");
    let translated = format!(
        "languages = [\"en\", \"de\"]\n{deck}[decks.b]\ncards = [{{ name = \"y\", name_de = \"z\" }}]"
    );
    assert_silenced(game(&translated), "decks.a", "missing-translation");
    let footer =
        game("[decks.\"\\uE123\"]\ntemplate = \"t.svg\"\ncards = [{}]").file("t.svg", svg(""));
    assert_silenced(footer, "decks.\"\\uE123\"", "missing-glyph");
    let board =
        game("[boards.a]\nsize = \"poker\"\ntemplate = \"t.svg\"").file("t.svg", svg(NEAR_CUT));
    assert_silenced(board, "boards.a", "near-cut");
}

#[test]
fn commands_that_only_read_and_exports_obey_it() {
    let project = Project::new("[game]\n[decks.a]\nsize = \"50x70mm\"\nsource = \"a.csv\"\n")
        .file("a.csv", "name,cost\nx,\"1,000\"\n");
    project.run(&["list"]).complains("ambiguous-list");
    allow(&project, "game", "ambiguous-list");
    project.list(&[]);
    project.run(&["export", "shop"]).complains("shop-size");
    allow(&project, "decks.a", "shop-size");
    assert!(!project.run(&["export", "shop"]).exits(0).stderr.contains("shop-size"));
}

#[test]
fn a_shared_list_is_reported_until_every_deck_allows_it() {
    let deck =
        |name: &str| format!("[decks.{name}]\nsource = \"a.csv\"\nwhere = \"kind == '{name}'\"\n");
    let project =
        Project::new(&(deck("a") + &deck("b"))).file("a.csv", "name,kind\nx,a\ny,b\nz,c\n");
    allow(&project, "decks.a", "unused-row");
    project.finds("unused-row");
    allow(&project, "decks.b", "unused-row");
    project.passes();
}

#[test]
fn allowed_failures_do_not_crowd_out_the_others() {
    let project = Project::new(&format!(
        "[decks.a]\ncards = [{}]\n[decks.b]\ncards = [{{ name = \"last\", cost = 0 }}]\n\
         [[rules]]\nin = [\"a\", \"b\"]\neach = \"cost > 0\"\nseverity = \"warning\"",
        "{ cost = 0 },".repeat(12)
    ));
    allow(&project, "decks.a", "rule-failed");
    project.finds("rule-failed").on("last").says("found 0");
}

#[test]
fn an_error_is_never_silenced() {
    let project = Project::new(
        "[game]\n[decks.a]\ncards = [{ cost = 1 }]\n[[rules]]\nin = \"a\"\neach = \"cost > 1\"",
    );
    allow(&project, "game", "rule-failed");
    allow(&project, "decks.a", "rule-failed");
    assert_eq!(project.finds("rule-failed").text("severity"), "error");
}

#[test]
fn an_unknown_code_is_an_error_at_its_line() {
    for (codes, hint) in [
        ("[\n\"shop-size\",\n\"near_cut\"]", "did you mean `near-cut`?"),
        ("[\n\n\"near-cut shop-size\"]", "its own quotes"),
        ("[\n\n\"all\"]", "deckpress explain"),
        ("[\n\n3]", "write it like"),
    ] {
        let project = Project::new(&format!("[decks.a]\ncards = [{{}}]\nallow = {codes}"));
        project.finds("bad-value").at("game.toml", 5).says(hint);
    }
}

#[test]
fn a_field_may_be_called_allow() {
    let project = Project::new(
        "[decks.a]\nsource = \"a.csv\"\ndefaults = { allow = \"nobody\" }\ncards = [{ name = \"y\" }]",
    )
    .file("a.csv", "name,allow\nx,everyone\n");
    project.passes();
    let entries = project.list(&[]);
    assert_eq!(entries[0]["fields"]["allow"], "everyone");
    assert_eq!(entries[1]["fields"]["allow"], "nobody");
}

#[test]
fn allowing_a_missing_font_does_not_cast_doubt_on_a_revision() {
    let text = r#"<text x="9" y="30" font-size="4" font-family="Nowhere">Edge</text>"#;
    let project = Project::deck(text, &[""]).committed();
    allow(&project, "decks.cards", "missing-font");
    project.run(&["check", "--strict", "--since", "HEAD"]).succeeds_quietly();
}

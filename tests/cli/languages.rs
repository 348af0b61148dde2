//! `--lang`, and the check of every declared language.

use serde_json::json;

use crate::support::{Project, svg};

const BOX: &str = r#"<text data-box="5 5 50 12" font-size="4">{{ name }} {{ text }}</text>"#;

/// `Project::deck` in English and German. The first card is on line 8.
fn bilingual(body: &str, cards: &[&str]) -> Project {
    let project = Project::deck(body, cards);
    project.edit("game.toml", "[print]", "[game]\nlanguages = [\"en\", \"de\"]\n[print]");
    project
}

#[test]
fn a_translation_stands_in_for_its_field_and_rules_see_the_plain_one() {
    let body = r#"<text x="5" y="20" font-size="3">{{ name }} {{ card.cost }} {{ vars.words.turn }} {{ original.name }} {{ game.language }}</text>"#;
    let project = bilingual(body, &[r#"name = "Ferry", name_de = "Fähre", cost = 2"#]);
    let more = "[vars.words]\nturn = \"Turn\"\nturn_de = \"Zug\"\n[[rules]]\nin = \"cards\"\neach = \"name == 'Ferry'\"";
    project.append("game.toml", more);
    project.passes();
    assert_eq!(project.build(&[]).lines(0), ["Ferry 2 Turn Ferry en"]);
    assert_eq!(project.build(&["--lang", "EN"]).lines(0), ["Ferry 2 Turn Ferry en"]);
    assert_eq!(
        project.build(&["--lang", "de", "--where", "name == 'Ferry'"]).lines(0),
        ["Fähre 2 Zug Ferry de"]
    );
    assert_eq!(project.list(&["--lang", "de"])[0]["fields"], json!({ "name": "Fähre", "cost": 2 }));
    project.run(&["build", "--lang", "fr"]).exits(2).complains("`en`, `de`");
}

#[test]
fn check_finds_what_overflows_in_one_language_and_build_only_in_its_own() {
    let long = format!(r#"text = "Draw.", text_de = "{}""#, "Ziehe eine Karte. ".repeat(30));
    let project = bilingual(BOX, &[r#"text = "Pass.", text_de = "Passe.""#, &long]);
    project.edit("card.svg", "{{ name }}", "");
    project.finds("text-overflow").at("game.toml", 9).says("(in `de`)");
    project.build(&[]);
    assert!(project.findings(&["--lang", "en"]).is_empty());
    project.run(&["build", "--lang", "de"]).exits(1);
}

#[test]
fn a_fault_of_every_language_is_reported_once() {
    bilingual(r#"<image href="no.png"/>"#, &[r#"a = "x", a_de = "y""#]).finds("missing-file");
}

#[test]
fn a_missing_translation_warns_and_the_plain_words_print() {
    let cards = [
        r#"name = "7", name_de = "7", text = "Pass.", text_de = "Passe.""#,
        r#"name = "8", text = "Draw.", text_de = """#,
        r#"text = ":coin: 2""#,
    ];
    let project = bilingual(BOX, &cards);
    project.finds("missing-translation").at("game.toml", 9).on("8").says("no `text_de`");
    project
        .run(&["build", "--lang", "de", "-o", "out.pdf"])
        .exits(0)
        .complains("missing-translation");
    assert_eq!(project.pdf().lines(1), ["8 Draw."]);
}

#[test]
fn a_deck_a_computed_field_and_a_rulebook_can_each_lack_one() {
    let head = "[game]\nlanguages = [\"en\", \"de\"]\n";
    let deck = "[decks.a]\ncards = [{ name = \"Cog\", name_de = \"Kogge\" }]\n";
    let with = |more: &str| Project::new(&format!("{head}{deck}{more}"));
    with("[decks.b]\ncards = [{ name = \"Hulk\" }, { name = \"Raft\" }]")
        .finds("missing-translation")
        .says("`b` (2 entries) has no `name_de`");
    with(r#"fields = { name = {}, loud = { compute = "name | upper" } }"#)
        .finds("missing-translation")
        .says("`loud_de`");
    let project = Project::new(&format!("{head}rulebook = \"r.md\"\n{deck}")).file("r.md", "Sail.");
    project.finds("missing-translation").at("game.toml", 3).says("`r_de.md`");
    project.write(
        "r_de.md",
        "Segle mit der {{ decks.a.cards[0].name }}.\n\n![Kogge](card:a) ![Cog](card:a)",
    );
    assert!(
        project
            .build(&["--lang", "de", "--only", "rulebook"])
            .text(0)
            .contains("Segle mit der Kogge.")
    );
}

#[test]
fn a_spreadsheets_columns_translate_declared_fields_on_the_built_in_card() {
    let game = "[game]\nlanguages = [\"en\", \"pt-BR\"]\n[decks.a]\nsource = \"a.csv\"\nfields = { name = { type = \"text\" }, type = { values = [\"War\"] } }";
    let project =
        Project::new(game).file("a.csv", "Name,Name pt-BR,Type,Type pt-BR\nShip,Navio,War,Guerra");
    project.passes();
    let words = |flags: &[&str]| project.build(flags).text(0).to_lowercase();
    let plain = words(&[]);
    let translated = words(&["--lang", "pt_br"]);
    assert!(plain.contains("ship"), "{plain}");
    assert!(!plain.contains("navio"), "{plain}");
    assert!(translated.contains("guerra"));
    assert!(!translated.contains("ship"));
    assert!(!translated.contains("pt br"));
}

#[test]
fn a_bare_list_needs_no_declared_language() {
    let project = Project::empty().file("a.csv", "name,name_de\nCog,Kogge");
    assert_eq!(project.list(&["a.csv", "--lang", "de"])[0]["fields"]["name"], "Kogge");
    project.run(&["deal", "a.csv", "--lang", "de"]).prints("Kogge");
    assert!(
        !project.run(&["stats", "a.csv", "--lang", "de"]).prints("Kogge").stdout.contains("Cog")
    );
    assert_eq!(project.list(&["a.csv", "--copies", "4"])[0]["copies"], 4);
    project.run(&["list", "a.csv", "--lang", "fr"]).exits(2).complains("`text_fr`");
}

#[test]
fn a_boards_spaces_are_translated() {
    let game = "[game]\nlanguages = [\"en\", \"de\"]\n[boards.b]\ntemplate = \"b.svg\"\nsize = \"poker\"\ndefaults = { t = \"Sea\", t_de = \"Meer\" }\n\
                grid = { columns = 1, rows = 1, cell = \"20mm\" }\nspaces = [{ at = [0, 0], label = \"Port\", label_de = \"Hafen\" }]";
    let project = Project::new(game).file(
        "b.svg",
        svg(r#"<text x="5" y="20" font-size="4">{{ t }} {{ cells[0].label }}</text>"#),
    );
    assert!(project.build(&["--lang", "de"]).text(0).contains("Meer Hafen"));
}

#[test]
fn a_table_of_vars_that_is_mostly_translated_must_be_wholly_so() {
    let words: String =
        ["a", "b", "c", "d"].map(|key| format!("{key} = \"yes\"\n{key}_de = \"ja\"\n")).concat();
    let project = bilingual("", &[""]);
    project.append("game.toml", &format!("[vars]\nink = \"navy\"\n[vars.words]\n{words}"));
    project.run(&["check", "--strict"]).succeeds_quietly().prints("in en, de");
    project.edit("game.toml", "[vars.words]", "[vars.words]\nsale = \"Sale\"");
    project.finds("missing-translation").says("`vars.words` has no `sale_de`");
}

#[test]
fn a_new_translation_of_its_name_leaves_a_card_the_same_card() {
    let project = bilingual(BOX, &[r#"name = "Cog", name_de = "Kahn", text = 1"#]).committed();
    project.edit("game.toml", "Kahn", "Kogge");
    let expected = "cards\n  changed  Kogge\n             name: \"Kahn\" → \"Kogge\"\n\n";
    project.run(&["diff", "--since", "HEAD", "--lang", "de"]).prints(expected);
    project.run(&["diff", "--since", "HEAD"]).prints("prints the same");
}

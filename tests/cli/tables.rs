//! `[tables]`: data that is looked up, and never printed.

use crate::support::Project;

const FACTIONS: &str = r#"
[tables.factions]
rows = [{ name = "Red", motto = "Burn", tax = 2 }, { name = "Blue", motto = "Flow", tax = 1 }]
"#;
const LOOK_UP: &str = r#"<text x="9" y="20" font-size="5">{{ name }} {{ tables.factions.row[faction].motto }}</text>"#;

fn with_factions(body: &str, cards: &[&str]) -> Project {
    let project = Project::deck(body, cards);
    project.append("game.toml", FACTIONS);
    project
}

#[test]
fn a_card_looks_up_its_row_and_the_table_takes_no_page() {
    let cards = ["name = 'Imp', faction = 'Red'", "name = 'Stray'", "name = 'Waif', faction = ''"];
    let pdf = with_factions(LOOK_UP, &cards).build(&[]);
    assert_eq!(pdf.pages(), 3);
    assert_eq!([0, 1, 2].map(|page| pdf.text(page)), ["Imp Burn", "Stray", "Waif"]);
}

#[test]
fn an_unknown_key_is_an_error_at_the_card() {
    with_factions(LOOK_UP, &["name = 'Imp', faction = 'Red'", "name = 'Eel', faction = 'Bleu'"])
        .finds("bad-template")
        .on("Eel")
        .says("no row whose name is \"Bleu\"")
        .says("Blue");
}

#[test]
fn rows_come_from_a_list_and_keep_their_order() {
    let body = r#"<text x="9" y="20" font-size="5">{% for it in tables.ranks.rows %}{{ it.code }} {% endfor %}{{ tables.ranks.row[rank].count }}</text>"#;
    let project =
        Project::deck(body, &["rank = 2"]).file("ranks.csv", "Code;Count\n3;10\n2;20\n1;0\n");
    project.append("game.toml", "[tables.ranks]\nsource = 'ranks.csv'\nkey = 'Code'");
    assert_eq!(project.build(&[]).text(0), "3 2 1 20");
}

#[test]
fn two_rows_cannot_have_one_key() {
    let project = with_factions("", &["name = 'Imp'"]);
    project.edit("game.toml", "Blue", "Red");
    project.finds("duplicate-name").says("two rows of `factions`");
}

#[test]
fn computed_fields_and_rules_see_tables() {
    let project = with_factions("", &["faction = 'Red', cost = 1", "faction = 'Blue', cost = 5"]);
    project.append(
        "game.toml",
        r#"
[decks.cards.fields]
faction = { type = "text" }
cost = { type = "integer" }
price = { compute = "cost + tables.factions.row[faction].tax" }
[[rules]]
in = "cards"
refers = { field = "faction", to = "factions" }
[[rules]]
in = "factions"
each = "tax <= 2"
"#,
    );
    project.passes();
    assert_eq!(project.list(&[])[0]["fields"]["price"], 3);
    project.edit("game.toml", "tax = 2", "tax = 3");
    project.finds("rule-failed").on("Red");
}

#[test]
fn a_value_that_the_table_lacks_fails_refers() {
    let project = with_factions("", &["name = 'Eel', faction = 'Green'"]);
    project.append(
        "game.toml",
        "[[rules]]\nin = 'cards'\nrefers = { field = 'faction', to = 'factions' }",
    );
    project.finds("rule-failed").on("Eel").says("Green");
}

#[test]
fn a_table_is_translated_and_keeps_its_keys() {
    let project = with_factions(LOOK_UP, &["name = 'Imp', name_de = 'Kobold', faction = 'Red'"]);
    project.append("game.toml", "[game]\nlanguages = ['en', 'de']");
    project.edit("game.toml", "tax = 2", "motto_de = 'Brenne', name_de = 'Rot'");
    project.edit("game.toml", "tax = 1", "motto_de = 'Fließe', name_de = 'Blau'");
    assert_eq!(project.build(&["--lang", "de"]).text(0), "Kobold Brenne");
}

#[test]
fn the_rulebook_sees_tables() {
    let project = with_factions("", &["name = 'Imp'"]).file(
        "rules.md",
        "{% for it in tables.factions.rows %}{{ it.name }}: {{ it.motto }}. {% endfor %}",
    );
    project.append("game.toml", "[game]\nrulebook = 'rules.md'");
    let pdf = project.build(&["--only", "rulebook", "--paper", "a5"]);
    assert!(pdf.text(0).contains("Red: Burn. Blue: Flow."), "{}", pdf.text(0));
}

#[test]
fn a_field_named_tables_wins() {
    let body = r#"<text x="9" y="20" font-size="5">{{ tables }}</text>"#;
    assert_eq!(with_factions(body, &["tables = 4"]).build(&[]).text(0), "4");
}

#[test]
fn a_table_is_listed_only_by_name_and_cannot_be_printed() {
    let project = with_factions("", &["name = 'Imp'"]);
    assert_eq!(project.list(&[]).as_array().unwrap().len(), 1);
    assert_eq!(project.list(&["--only", "factions"])[1]["fields"]["motto"], "Flow");
    project.run(&["build", "--only", "factions"]).exits(1).complains("a table is never printed");
}

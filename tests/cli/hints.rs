//! A hint suits its cause, and doing what it says mends the fault.

use crate::support::Project;

const DECK: &str = "[decks.a]\ncards = [{ name = \"x\", cost = 1 }]\n";

/// The pieces of a hint that stand between backticks.
fn quoted(hint: &str) -> Vec<&str> {
    hint.split('`').skip(1).step_by(2).collect()
}

#[test]
fn a_bare_list_is_told_how_to_get_the_key_that_it_needs() {
    let project = Project::empty().file("my cards.csv", "name,count,qty\nx,1,2\n");
    let found = project.findings(&["my cards.csv"]).remove(0);
    let [key, heading, source] = quoted(found.text("hint"))[..] else { panic!("{found:?}") };
    project.write("game.toml", [heading, source, key].join("\n"));
    project.passes();

    project.edit("game.toml", key, "");
    assert_eq!(quoted(project.finds("ambiguous-list").text("hint")), [key]);
}

#[test]
fn a_card_that_is_called_total_can_be_kept() {
    let project =
        Project::new("[decks.a]\nsource = \"a.csv\"\n").file("a.csv", "name,qty\nx,1\nTotal,2\n");
    project.append("game.toml", quoted(project.finds("ambiguous-list").text("hint"))[0]);
    project.passes();
}

#[test]
fn the_declaration_in_a_hint_can_be_pasted() {
    let project = Project::new("[decks.a]\ncards = [{ \"ilość\" = 1 }]\n[decks.a.fields]\n");
    project.append("game.toml", quoted(project.finds("unknown-field").text("hint"))[1]);
    project.passes();

    let project = Project::new(
        "[decks.a]\ncards = [{ name = \"x\", name_de = \"y\" }]\nfields = { name = {} }\n[game]\n",
    );
    project.append("game.toml", quoted(project.finds("unknown-field").text("hint"))[1]);
    project.passes();
}

#[test]
fn a_limit_names_what_to_reduce() {
    for (game, cure) in [
        ("[decks.a]\nsize = \"63x88m\"\ncards = [{}]", "its unit"),
        ("[boards.a]\ntracks = [{ name = \"t\", to = 400, cell = \"1cm\" }]", "`wrap`"),
        ("[boards.a]\ngrid = { columns = 900, rows = 900, cell = \"2mm\" }", "fewer `columns`"),
        ("[decks.a]\ncards = [{ copies = 200000 }]", "lower the number"),
    ] {
        Project::new(game).finds("limit").says(cure);
    }
    let project = Project::new("[decks.a]\ncards = [{}, {}]");
    project.findings(&["--copies", "60000"]).remove(0).says("lower --copies");
}

#[test]
fn nothing_to_export_blames_the_selection_or_the_kind() {
    let project = Project::new(&format!("{DECK}[boxes.b]\nholds = \"a\""));
    project.run(&["export", "shop", "--where", "cost > 1"]).complains("widen --only or --where");
    project.run(&["export", "shop", "--only", "b"]).complains("use `--shop pdfx`");
    project.run(&["export", "tts", "--only", "b"]).complains("use `build`");
}

#[test]
fn only_a_file_that_a_flag_can_move_is_offered_that_flag() {
    let project = Project::new(DECK).file("taken", "");
    let run = project.run(&["new", "taken/game"]).exits(1).complains("name a folder");
    assert!(!run.stderr.contains("with -o"), "{}", run.stderr);
}

#[test]
fn a_file_of_the_wrong_format_is_not_told_to_change_its_encoding_or_ending() {
    let project = Project::new(&format!("[game]\nrulebook = \"rules.pdf\"\n{DECK}"));
    project
        .file("rules.pdf", b"%PDF-1.7\n%\xe2\xe3")
        .finds("unreadable-file")
        .says("export it again");
    let project = Project::new("[decks.a]\nsource = \"a.csv\"");
    let old_workbook = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
    project.file("a.csv", old_workbook).finds("unreadable-file").says("save it as XLSX");
}

#[test]
fn a_hint_does_not_ask_for_what_is_there_already() {
    let empty_list = Project::new(&format!("{DECK}[decks.b]\nsource = \"b.csv\""));
    empty_list.file("b.csv", "name,cost\n").finds("empty-component").says("its list has no cards");

    let bracketed = Project::deck("<text>{{ (name + 1) | money }}</text>", &["name = \"x\""]);
    assert!(!bracketed.finds("bad-template").text("hint").contains("binds tighter"));

    let rulebook = Project::new(&format!("[game]\nrulebook = \"rules.md\"\n{DECK}"));
    let found = rulebook.file("rules.md", "{{ cost }}").finds("unknown-field");
    assert!(!found.text("hint").contains("give a card"));
}

#[test]
fn a_number_out_of_range_gets_a_usable_example() {
    let board = "[boards.a]\ngrid = { columns = 2, rows = 2, cell = \"2cm\" }\nspaces = [{ at = [0.5, 0] }]";
    Project::new(board).finds("bad-value").says("write a whole number");
    let rule = format!("{DECK}[[rules]]\nin = \"a\"\nsum = {{ of = \"cost\", top = 0, max = 3 }}");
    Project::new(&rule).finds("bad-rule").says("at least 1");
}

#[test]
fn a_revision_that_does_not_parse_is_not_blamed_on_its_art() {
    let project = Project::new("[decks.a").committed().file("game.toml", DECK);
    project.findings(&["--since", "HEAD"]).remove(0).says("passes `check`");
}

#[test]
fn a_stray_backslash_is_not_taken_for_an_unclosed_quote() {
    let project = Project::deck(r"<text>{{ 'a\*' }}</text>", &[""]);
    project.finds("bad-template").says("write a backslash twice");
}

//! Each change to a card rewrites only its own bytes.

use serde_json::json;

use super::{Bench, text, with_list};
use crate::support::workbook::plain_xlsx;
use crate::support::{Project, Watch};

#[test]
fn a_list_keeps_its_separator_quotes_titles_and_line_ends() {
    let bench = with_list("My game;;\r\n\r\nName;Cost; Text\r\n\"Ewe\";1; Baa \r\nRam;2", "");
    bench.set(0, "name", "Lamb");
    bench.set(0, "text", "a; \"b\"");
    bench.set(1, "text", "=1+1");
    bench.change(bench.duplicating(1));
    bench.change(bench.adding(json!({ "name": "Goat" })));
    assert_eq!(
        bench.project.read("d.csv"),
        "My game;;\r\n\r\nName;Cost; Text\r\n\"Lamb\";1; \"a; \"\"b\"\"\" \r\nRam;2;'=1+1\r\nRam 2;2;'=1+1\r\nGoat;;"
    );
    assert_eq!(bench.list()["rows"][1]["cells"][2], "=1+1");
}

#[test]
fn a_new_field_is_a_new_column() {
    let bench = with_list("name,cost\nEwe,1\nRam,2\n", "");
    bench.set(1, "copies", "3");
    bench.set(0, "wool", "thick");
    assert_eq!(bench.project.read("d.csv"), "name,cost,copies,wool\nEwe,1,,thick\nRam,2,3,\n");
    assert!(bench.refusal(bench.setting(0, "Hit Points", "1")).contains("hit_points"));
}

#[test]
fn a_list_keeps_its_encoding_or_refuses_what_that_lacks() {
    let bench = with_list(b"name,text\nCaf\x82,x\n", "encoding = 'cp850'");
    bench.set(0, "text", "ü");
    assert_eq!(bench.bytes("d.csv"), b"name,text\nCaf\x82,\x81\n");
    assert!(bench.refusal(bench.setting(0, "text", "羊")).contains("save it as UTF-8"));
    assert_eq!(bench.bytes("d.csv"), b"name,text\nCaf\x82,\x81\n");
}

#[test]
fn a_toml_card_keeps_its_comments_order_and_quotes() {
    let game = "# Sheep\n[decks.d]\nfields = { name = {}, cost = { type = 'integer', optional = true }, \
        code = { type = 'text', optional = true }, tags = { type = 'list', optional = true }, \
        adds = { keys = ['food', 'wool'], optional = true } }\n\n";
    let cards = "  # The first\n  [[decks.d.cards]]\n  name   = 'Ewe' # she\n  cost = 0x10\n  [decks.d.cards.adds]\n  food = 1\n\n\
        # The second\n[[decks.d.cards]]\nname = \"Ram\"\ncost = 2 # dear\n";
    let bench = Bench::new(Project::new(&format!("{game}{cards}")));
    bench.set(0, "name", "Lamb");
    bench.set(0, "code", "7");
    bench.set(0, "adds.wool", "2");
    bench.set(1, "tags", "big, 3");
    bench.set(1, "adds.food", "1");
    bench.set(1, "cost", "");
    let first = "  # The first\n  [[decks.d.cards]]\n  name   = 'Lamb' # she\n  cost = 0x10\n  code = \"7\"\n  \
        [decks.d.cards.adds]\n  food = 1\n  wool = 2\n\n# The second\n";
    let second = "[[decks.d.cards]]\nname = \"Ram\"\n# dear\ntags = [\"big\", 3]\nadds.food = 1\n";
    assert_eq!(bench.project.read("game.toml"), format!("{game}{first}{second}"));
    bench.change(bench.deleting(&[1]));
    assert_eq!(bench.project.read("game.toml"), format!("{game}{first}"));
}

#[test]
fn inline_cards_are_added_and_deleted_with_their_commas() {
    let bench = Bench::new(Project::new(
        "[decks.d]\ncards = [\n  { id = 7, name = 'A' }, # one\n  { id = 8, name = 'B' }\n]\n",
    ));
    bench.change(bench.duplicating(0));
    bench.change(bench.adding(json!({ "name": "C", "copies": "2" })));
    bench.change(bench.deleting(&[2]));
    assert_eq!(
        bench.project.read("game.toml"),
        "[decks.d]\ncards = [\n  { id = 7, name = 'A' }, # one\n  { id = 9, name = 'A 2' },\n  { name = \"C\", copies = 2 }\n]\n"
    );
}

#[test]
fn what_cannot_be_written_says_where_to_change_it() {
    let refusal = |project: Project, field: &str| {
        let bench = Bench::new(project);
        bench.refusal(bench.setting(0, field, "9"))
    };
    let deck = |keys: &str| Project::new(&format!("[decks.d]\n{keys}"));
    let matrix = deck("cards = [{ matrix = { n = [1, 2] } }]");
    assert_eq!(refusal(matrix, "n"), "It comes from a matrix: change it at game.toml:2.");
    let computed = deck("cards = [{ n = 1 }]\nfields = { n = {}, twice = { compute = 'n * 2' } }");
    assert_eq!(refusal(computed, "twice"), "It is computed: change it at game.toml:3.");
    let downloaded = deck("source = 'd.csv'\n[downloads]\n'd.csv' = 'https://example.com/d.csv'");
    assert!(refusal(downloaded.file("d.csv", "name,n\na,1"), "n").contains("under [downloads]"));
    let json = deck("source = 'd.json'").file("d.json", r#"[{ "n": 1 }]"#);
    assert!(refusal(json, "n").ends_with("change it at d.json:1."));
    let workbook =
        deck("source = 'd.xlsx'").file("d.xlsx", plain_xlsx(&[("Cards", "name|n\nEwe|1")]));
    assert!(refusal(workbook, "n").contains("a workbook: change it at d.xlsx, sheet"));
}

#[test]
fn the_keys_typed_into_a_field_are_one_step_and_leave_no_trace() {
    let list = "name,cost\nEwe,1\nRam,2\n";
    let bench = with_list(list, "where = \"name != 'Tot'\"");
    let first = bench.setting(0, "name", "T");
    let ask = |kind: &str, name: &str| {
        let mut operation = first.clone();
        operation["set"][0]["text"] = name.into();
        bench.server.ask(json!({ "ask": kind, "gesture": "g", "operation": operation }))
    };
    ask("change", "T,");
    ask("amend", "Tot");
    assert_eq!(bench.list()["rows"].as_array().unwrap().len(), 1);
    ask("amend", "Totem");
    assert_eq!(bench.project.read("d.csv"), "name,cost\nTotem,1\nRam,2\n");
    bench.travel("undo");
    assert_eq!(bench.project.read("d.csv"), list);
    assert_eq!(ask("amend", "Totems")["refusal"]["is_outdated"], true);
}

#[test]
fn a_dropped_picture_is_saved_where_the_template_looks_and_is_undone_with_its_cell() {
    let project = Project::new("[decks.d]\nsource = 'd.csv'\ntemplate = 'c.svg'")
        .file("d.csv", "name,pic\nEwe,\n")
        .file("c.svg", r#"<svg><image href="paint/{{ pic }}.svg" width="60" height="60"/></svg>"#)
        .file("paint/my-ewe.svg", "<svg viewBox='0 0 1 1'/>");
    let bench = Bench::new(project);
    bench.change(bench.dropping("../my ewe.png"));
    assert_eq!(bench.project.files("paint"), ["my-ewe-2.svg", "my-ewe.svg"]);
    assert_eq!(bench.project.read("d.csv"), "name,pic\nEwe,my-ewe-2\n");
    bench.travel("undo");
    assert_eq!(bench.project.files("paint"), ["my-ewe.svg"]);
    assert_eq!(bench.project.read("d.csv"), "name,pic\nEwe,\n");
    bench.travel("redo");
    bench.project.passes();

    let pictures = bench.server.ask(json!({ "ask": "pictures" }))["result"].take();
    assert_eq!(pictures.as_array().unwrap().len(), 2, "{pictures}");
    let served = bench.server.get(&format!("/{}", text(&pictures[0]["address"])));
    assert!(served.head.contains("sandbox") && served.body == bench.bytes("paint/my-ewe-2.svg"));
}

#[test]
fn the_button_builds_with_the_flags_of_edit_and_of_the_page() {
    let project = Project::new("[decks.d]\ncards = [{ name = 'a' }, { name = 'b' }]");
    let server = Watch::edit(&project, &["--paper", "a3", "--dpi", "40", "--blanks"]);
    let bench = Bench { project, server };
    let build = |flags| bench.server.ask(json!({ "ask": "build", "flags": flags }));
    let result = &build(json!({ "paper": "letter" }))["result"];
    assert!(text(&result["text"]).contains("(Letter)"), "{result}");
    assert!(
        bench
            .server
            .get(&format!("/{}", text(&result["files"][0]["address"])))
            .body
            .starts_with(b"%PDF")
    );
    assert!(text(&build(json!({ "mark-printed": "" }))["result"]["text"]).contains("(A3)"));
    bench.set(0, "name", "c");
    assert!(text(&build(json!({ "changed": "" }))["result"]["text"]).starts_with("1 piece on"));
    assert_eq!(
        build(json!({ "output": "/tmp" }))["refusal"]["message"],
        "--output cannot be given here."
    );
}

#[test]
fn a_toml_number_stays_a_number_and_a_list_keeps_its_layout() {
    let card = |size: &str, tags: &str| {
        format!("[[decks.d.cards]]\nsize = {size}\ntags = [\n  {tags},\n]\nnotes = [1, # why\n]\n")
    };
    let bench = Bench::new(Project::new(&card("1.5", "'a',\n  0x1")));
    bench.set(0, "size", "2.50");
    bench.set(0, "tags", "1, b, 3");
    assert!(bench.refusal(bench.setting(0, "notes", "2")).contains("a comment"));
    assert!(bench.refusal(bench.deleting(&[0])).contains("add one before"));
    assert_eq!(bench.project.read("game.toml"), card("2.50", "0x1,\n  'b',\n  3"));
}

#[test]
fn duplicates_get_ids_of_their_own() {
    let bench = with_list("id,name\n1,A\n2,B\n", "");
    bench.change(json!({ "kind": "duplicate", "cards": bench.deleting(&[0, 1])["cards"] }));
    assert_eq!(bench.project.read("d.csv"), "id,name\n1,A\n3,A 2\n2,B\n4,B 2\n");
}

#[test]
fn a_change_that_would_spoil_the_list_is_refused() {
    let open = with_list("name,text\nA,x\nB,\"oops\n", "");
    assert!(
        open.refusal(open.adding(json!({ "name": "C" })))
            .contains("inside a quote: change it at d.csv:3")
    );
    let counted = with_list("name,copies\nA,1\n", "");
    assert!(counted.refusal(counted.setting(0, "count", "2")).contains("number of copies"));
    let toml =
        Bench::new(Project::new("[decks.d]\ncards = [{ name = 'A' } # x\n, { name = 'B' }]"));
    assert!(toml.refusal(toml.deleting(&[0])).contains("would break game.toml"));
    assert!(
        toml.refusal(json!({ "kind": "new_deck", "name": "D" })).contains("called `d` already")
    );
}

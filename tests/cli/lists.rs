//! Card lists as designers keep them.

use serde_json::{Value, json};

use crate::support::workbook::{archive, ods, xlsx, xlsx_row};
use crate::support::{Project, svg};

/// A list with nothing odd about it. Many tests save the same cards in other ways.
const CLEAN: &str = "name,cost,text,copies\nCog,2,\"Draw, then\ndiscard\",3\nCafé,2.5,,\n";

/// A game of one deck, whose `source` is `name` and which has these further keys.
pub fn deck(name: &str, content: impl AsRef<[u8]>, keys: &str) -> Project {
    Project::new(&format!("[decks.cards]\nsource = \"{name}\"\n{keys}"))
        .file(name.split('#').next().unwrap(), content)
}

pub fn csv(content: impl AsRef<[u8]>, keys: &str) -> Project {
    deck("cards.csv", content, keys)
}

/// Each card as `list` gives it: its copies, then its fields.
pub fn rows(project: &Project) -> Value {
    project
        .list(&[])
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["copies"], entry["fields"]]))
        .collect()
}

/// The rows that `CLEAN` must give.
fn clean_rows() -> Value {
    json!([[3, { "name": "Cog", "cost": 2, "text": "Draw, then\ndiscard" }], [1, { "name": "Café", "cost": 2.5 }]])
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_bare_list_prints_a_prototype() {
    let project = Project::empty().file("ships.csv", CLEAN);
    assert!(
        project
            .run(&["build", "ships.csv"])
            .succeeds_quietly()
            .stdout
            .starts_with("4 pieces on 1 page")
    );
    assert!(crate::support::Pdf::read(&project.path("output/ships.pdf")).text(0).contains("Café"));
}

#[test]
fn text_as_it_is_saved_reads_like_a_clean_file() {
    let semicolons = "name;cost;text;copies\nCog;2;\"Draw, then\ndiscard\";3\nCafé;2.5;;\n";
    for saved in [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        utf16(&format!("\u{feff}{}", semicolons.replace(';', "\t"))),
        semicolons.into(),
        format!("sep=|\n{}", semicolons.replace(';', "|")).into_bytes(),
        format!("Harbour cards\n,,,\nExported,Monday\n\n{CLEAN}\n  \n,,,\n").into_bytes(),
        ", Name ,COST,,Text, Qty,\n,Cog , 2,, \"Draw, then\ndiscard\", 3.0\n,,\n,Cafe\u{301},2.5"
            .into(),
    ] {
        assert_eq!(rows(&csv(&saved, "")), clean_rows(), "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn json_and_yaml_read_in_each_of_their_shapes() {
    let cog = r#""Cost": 2, "text": "Draw, then\ndiscard", "Quantity": 3"#;
    let cafe = r#""cost": 2.5, "text": null"#;
    let array = format!(r#"[{{"name": "Cog", {cog}}}, {{"Name": "Café", {cafe}}}]"#);
    for (name, saved) in [
        ("a.json", array.clone()),
        ("a.json", format!(r#"{{"version": 2, "cards": {array}}}"#)),
        ("a.json#b", format!(r#"{{"a": [{{}}], "b": {array}}}"#)),
        ("a.json", format!(r#"{{"Cog": {{{cog}}}, "Café": {{{cafe}}}}}"#)),
        ("a.yaml", "- &é\n  name: Cog\n  cost: 2\n  text: |-\n    Draw, then\n    discard\n  qty: 3\n- <<: *é\n  name: Café\n  cost: 2.5\n  text:\n  qty: ~\n".to_owned()),
    ] {
        assert_eq!(rows(&deck(name, &saved, "")), clean_rows(), "{saved}");
    }
    assert_eq!(
        rows(&deck("a.yml", "- {name: no, id: 007, rare: true}", "")),
        json!([[1, { "name": "no", "id": "007", "rare": true }]])
    );
    deck("a.yml", "- name: é é é\n- name: b\n  copies: -1", "").finds("bad-value").at("a.yml", 3);
    deck("a.json", "[{\"name\": 1,\n\"name\": 2}]", "").finds("syntax").at("a.json", 2);
    deck("a.json", "[{\"name\": 1},\n3]", "").finds("bad-value").at("a.json", 2);
}

#[test]
fn copies_come_only_from_a_quantity_column() {
    let copies = |text: &str, keys: &str| {
        rows(&csv(text, keys))
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[0].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(copies("name,COUNT\na,0\nb,\nc,2", ""), [0, 1, 2]);
    assert_eq!(copies("name,qty\na,\nb,", ""), [1, 1]);
    assert_eq!(copies("name,qty\na,\nb,1", "defaults = { copies = 4 }"), [4, 1]);
    assert_eq!(copies("id,name\n100234,a", ""), [1]);
    assert_eq!(copies("How Many,name,count\n3,a,9", "copies_from = \"How Many\""), [3]);
    assert_eq!(
        csv("name,qty\na,0\nb,1", "")
            .build(&[])
            .text(0)
            .lines()
            .filter(|line| *line == "a")
            .count(),
        0
    );
    for bad in ["1000000", "-1", "2.5", "x"] {
        let mut findings = csv(format!("name,copies\na,1\nb,{bad}"), "").findings(&[]);
        assert_eq!((findings.len(), findings[0].text("severity")), (1, "error"));
        findings.remove(0).at("cards.csv", 3).on("b");
    }
}

#[test]
fn a_column_named_back_is_a_field_unless_it_names_a_template() {
    let project = csv("name;BACK;text\na;red, dark;one, two\nb;own.svg;three, four, five", "")
        .file("own.svg", svg("<rect width=\"9\" height=\"9\"/>"));
    assert_eq!(
        rows(&project),
        json!([[1, { "name": "a", "back": "red, dark", "text": "one, two" }], [1, { "name": "b", "text": "three, four, five" }]])
    );
    assert_eq!(
        project
            .build(&[])
            .picture(1, 50)
            .patches([0, 0, 0])
            .iter()
            .filter(|patch| patch.height() > 8.0)
            .count(),
        1
    );
}

#[test]
fn only_the_card_with_a_blank_cell_goes_without_its_art() {
    let template = svg(
        "<image href=\"{{ art }}\" width=\"20\" height=\"20\"/><text x=\"30\" y=\"40\">{{ (':' ~ icon ~ ':') | rich }}{{ never_filled }}</text>",
    );
    let project = csv(
        "name,art,icon,never filled\na,icons/star.svg,heart\nb,,heart\nc,icons/star.svg,",
        "template = \"t.svg\"",
    )
    .file("t.svg", template);
    let pdf = project.build(&["--paper", "63.5x88.9mm"]);
    assert_eq!([0, 1, 2].map(|page| pdf.picture(page, 100).lines().len()), [2, 1, 1]);
}

#[test]
fn a_cell_prints_as_typed_and_still_counts_as_a_number() {
    let list = "name;n\na;007\nb;+1\nc;2,5\nd;1.200,50\ne;4-6-5";
    assert_eq!(
        rows(&csv(list, "where = \"name != 'e' and n > 2\"")),
        json!([[1, { "name": "a", "n": "007" }], [1, { "name": "c", "n": "2,5" }], [1, { "name": "d", "n": "1.200,50" }]])
    );
    csv(
        list,
        "[[rules]]\nin = \"cards\"\nwhere = \"name != 'e'\"\nsum = { of = \"n\", is = 1211 }",
    )
    .passes();
    assert_eq!(
        rows(&csv(
            "name,n\na,+1",
            "fields = { name = {}, n = { type = \"integer\" }, m = { compute = \"n * 2\" } }"
        )),
        json!([[1, { "name": "a", "n": "+1", "m": 2 }]])
    );
}

#[test]
fn declarations_say_what_cells_mean() {
    let fields = "fields = { name = { type = \"text\" }, kind = { values = [\"war ship\"] }, tags = { type = \"list\", values = [\"a\", \"b\"] }, rare = { type = \"boolean\" }, adds = { keys = [\"food\", \"gold\"] } }";
    let listed = rows(&csv("name,kind,tags,rare,Adds.Food\n51, WAR  Ship,\"A, b\",x,2", fields));
    assert_eq!(
        listed,
        json!([[1, { "name": "51", "kind": "war ship", "tags": ["a", "b"], "rare": true, "adds": { "food": 2, "gold": 0 } }]])
    );
    assert_eq!(
        rows(&csv("name,rare\nNo,yes\nb,FALSE", "")),
        json!([[1, { "name": "No", "rare": true }], [1, { "name": "b", "rare": false }]])
    );
    csv("name,cots\na,1\nb,2", "fields = { name = {}, cost = {} }")
        .finds("unknown-field")
        .at("cards.csv", 1);
}

#[test]
fn whatever_is_ambiguous_is_said_with_the_setting_that_decides_it() {
    let one_card = |fields: Value| json!([[1, fields]]);
    for (saved, line, setting, decided) in [
        (
            &b"name\nCaf\xe9"[..],
            2,
            "encoding = \"windows-1252\"",
            one_card(json!({ "name": "Café" })),
        ),
        (
            b"name,cost\na,\"1,000\"",
            2,
            "decimal = \".\"",
            one_card(json!({ "name": "a", "cost": 1000 })),
        ),
        (
            b"name,qty,count\na,1,5",
            1,
            "copies_from = \"qty\"",
            one_card(json!({ "name": "a", "count": 5 })),
        ),
        (
            b"Flota\nnombre,valor\na,1",
            2,
            "header_row = 2",
            one_card(json!({ "nombre": "a", "valor": 1 })),
        ),
    ] {
        csv(saved, "").finds("ambiguous-list").at("cards.csv", line).says(setting);
        assert_eq!(rows(&csv(saved, setting)), decided);
    }
    csv("Card Name,card-name\na,b", "").finds("ambiguous-list").says("`columns`");
    csv("name,cost\na,1,lost", "").finds("ambiguous-list").at("cards.csv", 2).says("column C");
    csv("name,cost\na,1\nTotal,1", "").finds("ambiguous-list").at("cards.csv", 3);
    csv("Moon;1969\nWheel;-3500", "").finds("ambiguous-list").says("columns = [");
    assert_eq!(
        rows(&csv(b"\x82t\x82;1969;;x", "encoding = \"cp850\"\ncolumns = [\"name\", \"year\"]")),
        one_card(json!({ "name": "été", "year": 1969 }))
    );
}

#[test]
fn damage_is_an_error_and_not_a_shorter_deck() {
    csv("name,text\na,\"open\nb,x\nc,y", "").finds("syntax").at("cards.csv", 2);
    csv("name,cost\na,#REF!", "").finds("bad-value").at("cards.csv", 2);
    csv("<!DOCTYPE html><html>", "").finds("unreadable-file");
    csv(xlsx(&[]), "").finds("unreadable-file");
    deck("a.xlsx", &xlsx(&[("A", "")])[..200], "").finds("unreadable-file");
    assert_eq!(
        rows(&csv("name,text\na,\"Go\" she said\nb,a 2\" nail", "")),
        json!([[1, { "name": "a", "text": "\"Go\" she said" }], [1, { "name": "b", "text": "a 2\" nail" }]])
    );
}

/// The rows that the XLSX and the ODS workbook must both give.
fn workbook_rows() -> Value {
    json!([[3, { "name": "Cog & Co", "made": "25 Dec 2026", "luck": "50%", "id": "007", "price": 1200.5, "rare": true }]])
}

pub fn ods_cell(attributes: &str, text: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}

const HEADERS: [&str; 7] = ["Name", "Made", "Luck", "ID", "Price", "Rare", "Qty"];

#[test]
fn an_xlsx_gives_stored_results_and_dates_as_shown() {
    let book = |quantity: &str| {
        let cells = [
            "Cog &amp; Co",
            "s=\"1\"><v>46381</v>",
            "s=\"2\"><v>0.5</v>",
            "s=\"3\"><v>7</v>",
            "s=\"4\"><v>1200.5</v>",
            "t=\"b\"><v>1</v>",
            quantity,
        ];
        xlsx(&[
            ("Empty", ""),
            (
                "Ships",
                &[xlsx_row(1, &["Harbour"]), xlsx_row(3, &HEADERS), xlsx_row(5, &cells)].concat(),
            ),
            ("Notes", &xlsx_row(1, &["name"])),
        ])
    };
    let sound = book("><f>1+2</f><v>3</v>");
    assert_eq!(rows(&deck("a.xlsx#ships", &sound, "")), workbook_rows());
    deck("a.xlsx", &sound, "").finds("ambiguous-list").says("a.xlsx#Ships");
    deck("a.xlsx#Shps", &sound, "").finds("missing-file").says("`Ships`");
    for bad in ["><f>1+2</f>", "t=\"e\"><v>#DIV/0!</v>", "><v>-1</v>"] {
        let error = deck("a.xlsx#Ships", book(bad), "")
            .finds("bad-value")
            .at("a.xlsx", 5)
            .says("sheet `Ships`, cell G5");
        assert_eq!(error.0["column"], 7);
    }
    assert_eq!(Project::empty().file("a.xlsx", sound).list(&["a.xlsx#Ships"])[0]["copies"], 3);
}

#[test]
fn an_ods_gives_the_same() {
    let typed = |kind: &str, value: &str, text: &str| {
        ods_cell(&format!("office:value-type=\"{kind}\" office:{value}"), text)
    };
    let card = [
        ods_cell("", "Cog<text:s/>&amp; <text:span>Co</text:span>").replace(
            "<text:p>",
            "<office:annotation><text:p>note</text:p></office:annotation><text:p>",
        ),
        typed("date", "date-value=\"2026-12-25\"", "25 Dec 2026"),
        typed("percentage", "value=\"0.5\"", "50%"),
        typed("float", "value=\"7\"", "007"),
        typed("currency", "value=\"1200.5\"", "1.200,50 €"),
        typed("boolean", "boolean-value=\"true\"", "WAHR"),
        typed("float", "value=\"3\"", "3"),
    ];
    let header = HEADERS.map(|header| ods_cell("", header)).concat();
    let blank_rows = "<table:table-row table:number-rows-repeated=\"1048000\">\
                      <table:table-cell table:number-columns-repeated=\"16384\"/></table:table-row>";
    let table = format!(
        "<table:table table:name=\"Ships\"><table:table-row>{header}</table:table-row><table:table-row>{}</table:table-row>{blank_rows}</table:table>",
        card.concat()
    );
    assert_eq!(rows(&deck("a.ods", ods(&table), "")), workbook_rows());
}

#[test]
fn small_files_that_expand_without_end_meet_a_limit() {
    let repeated = "<table:table><table:table-row table:number-rows-repeated=\"1048000\"><table:table-cell table:number-columns-repeated=\"16384\">\
                    <text:p>LONG</text:p></table:table-cell></table:table-row></table:table>";
    deck("a.ods", ods(&repeated.replace("LONG", &"x".repeat(9000))), "").finds("limit");
    deck("a.xlsx", archive(&[("xl/workbook.xml", &" ".repeat(130 << 20))]), "").finds("limit");
    let laughs: String =
        (1..40).map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}]\n", level - 1)).collect();
    deck("a.yaml", format!("l0: &l0 x\n{laughs}"), "").finds("limit");
    assert_eq!(deck("a.json", "[".repeat(100_000), "").findings(&[]).len(), 1);
}

#[test]
fn import_writes_the_same_cards_and_never_overwrites() {
    let project = Project::empty().file(
        "ships.csv",
        format!("{CLEAN}\"a \"\"b\"\" \\ '''\",x,=1,0\n").replace("text", "Ilość"),
    );
    project.run(&["import", "ships.csv"]).succeeds_quietly();
    assert_eq!(project.list(&["ships.toml"]), project.list(&["ships.csv"]));
    project.run(&["check", "ships.toml", "--strict"]).succeeds_quietly();

    let exported =
        project.run(&["list", "ships.toml", "--format", "csv"]).succeeds_quietly().stdout;
    let project = project.file("again.csv", exported).file("ships.toml", "# mine");
    assert_eq!(project.list(&["again.csv"])[2]["fields"]["ilość"], "=1");
    let again = project.run(&["import", "ships.csv"]);
    again.exits(1).complains("it exists already").complains("nothing was overwritten");
    assert_eq!(std::fs::read_to_string(project.path("ships.toml")).unwrap(), "# mine");
}

#[test]
fn punctuation_does_not_split_a_list_of_one_column() {
    assert_eq!(
        rows(&csv("question\nWho?\nWait; what, then?\nWhy?", "")),
        json!([[1, { "question": "Who?" }], [1, { "question": "Wait; what, then?" }], [1, { "question": "Why?" }]])
    );
}

#[test]
fn text_in_the_copies_column_is_a_bad_count() {
    for cell in ["x", "2x", "pcs (each)"] {
        csv(format!("name,copies\na,{cell}"), "")
            .finds("bad-value")
            .at("cards.csv", 2)
            .says("whole number");
    }
}

#[test]
fn a_merged_cell_belongs_to_each_card_and_a_signed_number_keeps_its_sign() {
    let expected =
        json!([[1, { "name": "a", "bonus": "+2" }], [1, { "name": "b", "bonus": "+2" }]]);
    let sheet = xlsx_row(1, &["name", "bonus"])
        + &xlsx_row(2, &["a", "s=\"5\"><v>2</v>"])
        + &xlsx_row(3, &["b"]);
    let merged = "</sheetData><mergeCells><mergeCell ref=\"B2:B3\"/></mergeCells><sheetData>";
    assert_eq!(rows(&deck("a.xlsx", xlsx(&[("A", &(sheet + merged))]), "")), expected);

    let bonus = ods_cell(
        "table:number-rows-spanned=\"2\" office:value-type=\"float\" office:value=\"2\"",
        "+2",
    );
    let lines = [
        ods_cell("", "name") + &ods_cell("", "bonus"),
        ods_cell("", "a") + &bonus,
        ods_cell("", "b"),
    ];
    let table = lines.map(|line| format!("<table:table-row>{line}</table:table-row>")).concat();
    assert_eq!(
        rows(&deck(
            "a.ods",
            ods(&format!("<table:table table:name=\"A\">{table}</table:table>")),
            ""
        )),
        expected
    );
}

#[test]
fn a_comma_that_shifts_cells_is_a_warning_even_if_the_last_is_blank() {
    let list = |row: &str| csv(format!("name,text,note\nCog,Sail.,\n{row}\n"), "");
    list("Hulk,Eat, then go.,").finds("ambiguous-list").says("\"then go.\" may belong");
    list("Hulk,Eat.,slow,").passes();
    list("Hulk, Eat.,slow").passes();
}

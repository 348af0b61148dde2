//! What a workbook shows besides its values: bold words, pictures, formats and hidden parts.

use serde_json::json;

use crate::lists::{deck, ods_cell, rows};
use crate::support::workbook::{archive, ods, xlsx, xlsx_row, xlsx_with};
use crate::support::{Project, RED, svg};

fn text_of(project: &Project) -> String {
    rows(project)[0][1]["text"].as_str().unwrap().to_owned()
}

fn ods_row(attributes: &str, cells: &[&str]) -> String {
    let cells: String = cells.iter().map(|text| ods_cell("", text)).collect();
    format!("<table:table-row {attributes}>{cells}</table:table-row>")
}

#[test]
fn bold_and_italic_words_become_stars_where_they_are_printed_as_rich_text() {
    let runs = "<r><rPr><b/></rPr><t>Dawn: </t></r><r><t>sail &amp; </t></r>\
                <r><rPr><i/><b val=\"0\"/></rPr><t>row</t></r>";
    let strings = format!("<sst><si><t>Cog</t></si><si>{runs}</si></sst>");
    for cell in [format!("t=\"inlineStr\"><is>{runs}</is>"), "t=\"s\"><v>1</v>".to_owned()] {
        let cell = cell.replace("<t>", "<t xml:space=\"preserve\">");
        let strings = strings.replace("<t>", "<t xml:space=\"preserve\">");
        let sheet = xlsx_row(1, &["Name", "Text"]) + &xlsx_row(2, &["Cog", &cell]);
        let book = xlsx_with(&[("A", &sheet)], &[("xl/sharedStrings.xml", &strings)]);
        assert_eq!(text_of(&deck("a.xlsx", &book, "")), "**Dawn:** sail & *row*");

        let own = deck("a.xlsx", &book, "template = \"t.svg\"");
        own.write("t.svg", svg("<text>{{ text }}</text>"));
        assert_eq!(text_of(&own), "Dawn: sail & row");
        own.write("t.svg", svg("<text>{{ text | rich }}</text>"));
        assert_eq!(text_of(&own), "**Dawn:** sail & *row*");
    }
}

#[test]
fn an_ods_has_bold_words_hidden_rows_and_hidden_sheets_too() {
    let styles = r#"<style:style style:name="T"><style:text-properties fo:font-weight="bold"/></style:style>
        <style:style style:name="H"><style:table-properties table:display="false"/></style:style>"#;
    let lookup = ods_row("", &["Type"]) + &ods_row("", &["Ship"]);
    let cards = ods_row("", &["Name", "Text"])
        + &ods_row("", &["Cog", "<text:span text:style-name=\"T\">Dawn:</text:span> sail"])
        + &ods_row("table:visibility=\"filter\"", &["Hulk", "Carry"]);
    let book = ods(&format!(
        r#"{styles}<table:table table:name="Lookup" table:style-name="H">{lookup}</table:table>
        <table:table table:name="Cards">{cards}</table:table>"#
    ));
    deck("a.ods", &book, "").finds("ambiguous-list").says("row 3 is hidden");
    assert_eq!(text_of(&deck("a.ods", &book, "allow = \"ambiguous-list\"")), "**Dawn:** sail");
    assert_eq!(rows(&deck("a.ods#Lookup", &book, "")), json!([[1, { "type": "Ship" }]]));
}

#[test]
fn a_picture_in_a_cell_or_over_it_is_the_art() {
    let picture = svg("<rect width=\"70\" height=\"90\" fill=\"red\"/>");
    let link = |target: &str| {
        format!(r#"<Relationships><Relationship Id="p" Target="{target}"/></Relationships>"#)
    };
    let to_picture = link("../media/a.svg");
    let header = xlsx_row(1, &["Name", "Art"]);

    let placed = header.clone() + &xlsx_row(2, &["Cog", "t=\"e\" vm=\"1\"><v>#VALUE!</v>"]);
    let in_cell = xlsx_with(
        &[("A", &placed)],
        &[
            ("xl/metadata.xml", r#"<m><rvb i="0"/><valueMetadata><rc v="0"/></valueMetadata></m>"#),
            ("xl/richData/rdrichvalue.xml", r#"<d><rv s="0"><v>5</v><v>0</v></rv></d>"#),
            (
                "xl/richData/rdrichvaluestructure.xml",
                r#"<d><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></d>"#,
            ),
            ("xl/richData/richValueRel.xml", r#"<d><rel r:id="p"/></d>"#),
            ("xl/richData/_rels/richValueRel.xml.rels", &to_picture),
            ("xl/media/a.svg", &picture),
        ],
    );
    let drawn = header + &xlsx_row(2, &["Cog"]) + "</sheetData><drawing r:id=\"p\"/><sheetData>";
    let over_cell = xlsx_with(
        &[("A", &drawn)],
        &[
            ("xl/worksheets/_rels/s1.xml.rels", &link("../drawings/d.xml")),
            (
                "xl/drawings/d.xml",
                r#"<d><from><col>1</col><colOff>9</colOff><row>1</row></from><blip r:embed="p"/></d>"#,
            ),
            ("xl/drawings/_rels/d.xml.rels", &to_picture),
            ("xl/media/a.svg", &picture),
        ],
    );
    let frame = r#"<draw:frame><draw:image xlink:href="Pictures/a.svg"/></draw:frame>"#;
    let table = ods_row("", &["Name", "Art"]) + &ods_row("", &["Cog", frame]);
    let content = format!(r#"<table:table table:name="A">{table}</table:table>"#);
    let in_ods = archive(&[("content.xml", &content), ("Pictures/a.svg", &picture)]);

    for (name, book) in [("a.xlsx", in_cell), ("b.xlsx", over_cell), ("a.ods", in_ods)] {
        let printed = deck(name, book, "").build(&[]).picture(0, 30);
        assert!(printed.area_of(RED).is_some(), "{name}");
    }
}

#[test]
fn a_fraction_prints_as_shown_unless_the_game_calculates_with_it() {
    let sheet = xlsx_row(1, &["Name", "Share"]) + &xlsx_row(2, &["Cog", "s=\"6\"><v>1.5</v>"]);
    let share =
        |keys: &str| rows(&deck("a.xlsx", xlsx(&[("A", &sheet)]), keys))[0][1]["share"].clone();
    assert_eq!(share(""), "1 1/2");
    assert_eq!(share("where = \"share > 1\""), 1.5);
}

#[test]
fn the_summary_of_apple_numbers_is_passed_over() {
    let summary = xlsx_row(1, &["Aus Numbers exportiert."])
        + &xlsx_row(3, &["Numbers-Blatt", "Numbers-Tabelle", "Excel-Blatt"]);
    let cards = xlsx_row(1, &["Name"]) + &xlsx_row(2, &["Cog"]);
    let project = deck("a.xlsx", xlsx(&[("Übersicht", &summary), ("Karten", &cards)]), "");
    assert_eq!(rows(&project), json!([[1, { "name": "Cog" }]]));
}

#[test]
fn text_with_a_point_beside_a_decimal_comma_is_ambiguous() {
    let sheet = xlsx_row(1, &["Name", "Cost"])
        + &xlsx_row(2, &["Cog", "1.200"])
        + &xlsx_row(3, &["Hulk", "2,5"]);
    deck("a.xlsx", xlsx(&[("A", &sheet)]), "").finds("ambiguous-list").says("`1.200`");
}

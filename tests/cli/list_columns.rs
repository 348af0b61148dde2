//! What the columns of a list mean, and how the built-in card prints them.

use serde_json::json;

use crate::list_rows::counts;
use crate::lists::{csv, rows};
use crate::support::{RED, svg};

fn with_column(header: &str) -> String {
    format!("Name,{header}\nCog,4\nHulk,2\nRaft,3\n")
}

#[test]
fn a_header_that_plainly_means_copies_is_read_so() {
    let english = ["How many?", "Card Quantity", "CardCount", "No. of cards", "# in deck"];
    for header in english.into_iter().chain([
        "ANZAHL",
        "Nombre de cartes",
        "Cantidad",
        "枚数",
        "Stk.",
        "Pcs",
        "Кол-во",
    ]) {
        let project = csv(with_column(header), "");
        project.passes();
        assert_eq!(counts(&project), (3, 9), "{header}");
    }
}

#[test]
fn a_column_that_the_game_declares_or_uses_stays_a_field() {
    for keys in [
        "fields = { name = {}, anzahl = {} }",
        "where = \"anzahl > 0\"",
        "template = \"own.svg\"",
        "template = \"outer.svg\"",
        "[[rules]]\nin = \"cards\"\nsum = { of = \"anzahl\", is = 9 }",
    ] {
        let project = csv(with_column("Anzahl"), keys)
            .file("own.svg", svg("<text x=\"9\" y=\"20\">{{ anzahl }}</text>"))
            .file("outer.svg", "{% include \"own.svg\" %}");
        project.passes();
        assert_eq!(counts(&project), (3, 3), "{keys}");
    }
    assert_eq!(counts(&csv(with_column("Anzahl"), "# anzahl")), (3, 9));
    assert_eq!(counts(&csv("Name,Anzahl,Copies\nCog,4,2", "")), (1, 2));
}

#[test]
fn a_doubtful_header_warns_unless_it_numbers_the_rows() {
    for header in ["Amount", "#", "Number", "Qty (base)"] {
        let project = csv(with_column(header), "");
        let key = format!("copies_from = \"{header}\"");
        project.finds("ambiguous-list").at("cards.csv", 1).says(&key);
        assert_eq!(counts(&project), (3, 3));
        assert_eq!(counts(&csv(with_column(header), &key)), (3, 9));
    }
    csv("#,Name\n1,Cog\n2,Hulk\n3,Raft", "").passes();
    csv("Name,Amount\nCog,500\nHulk,20", "").passes();
    csv(with_column("Dice count"), "").passes();
    csv(with_column("Card No."), "").passes();
    csv("Name,Anzahl\nCog,2x", "").finds("ambiguous-list").says("`Anzahl`");
}

#[test]
fn a_header_may_take_two_rows() {
    let hut = json!([[3, { "name": "Hut", "wood": 2, "stone": 0 }]]);
    for header in ["Card,,Cost,\nName,Copies,Wood,Stone", "Name,Copies,Cost,\n,,Wood,Stone"] {
        assert_eq!(rows(&csv(format!("{header}\nHut,3,2,0"), "")), hut, "{header}");
    }
    let shared_names = csv("Name,Cost,,Gives,\n,Wood,Food,Wood,Fame\nHut,1,2,3,4", "");
    let fields = json!({ "name": "Hut", "cost_wood": 1, "food": 2, "gives_wood": 3, "fame": 4 });
    assert_eq!(rows(&shared_names), json!([[1, fields]]));
}

#[test]
fn a_column_with_no_header_goes_by_its_letter() {
    let list = "Name,Cost,\nCog,X,Sail.\nHulk,2,Carry.\n,,a note";
    let project = csv(list, "allow = \"ambiguous-list\"");
    assert_eq!(rows(&project)[1], json!([1, { "name": "Hulk", "cost": 2, "column_c": "Carry." }]));
    assert_eq!(counts(&project), (2, 2));
    csv(list, "fields = { name = {}, cost = {} }").finds("ambiguous-list").says("is not read");
}

#[test]
fn the_built_in_card_labels_fields_as_typed_and_keeps_notes_off() {
    let list =
        "Name,Max ATK,speed,★,⚔\u{fe0f},❤\u{fe0f},Notes,TODO\nCog,1,2,3,4,5,too strong,art?!";
    let printed = csv(list, "").build(&[]).text(0);
    for label in ["Max ATK", "Speed", "★", "⚔", "❤"] {
        assert!(printed.contains(label), "{label}: {printed}");
    }
    assert!(!printed.contains("strong") && !printed.contains("art?"), "{printed}");
    assert!(csv("Name,Note\nSong,C#", "").build(&[]).text(0).contains("C#"));
}

#[test]
fn a_header_that_no_font_has_is_a_warning_at_the_header() {
    let found = csv("Name,💰\nCog,3", "").finds("missing-glyph").at("cards.csv", 1).says("💰");
    assert_eq!(found.text("severity"), "warning");
}

#[test]
fn a_list_with_no_name_takes_its_title_from_a_column_of_short_words() {
    let title = |list: &str| {
        let template = svg("<text x=\"9\" y=\"20\">[{{ usual.name }}]</text>");
        let printed = csv(list, "template = \"t.svg\"").file("t.svg", template).build(&[]).text(0);
        printed.split(['[', ']']).nth(1).unwrap().to_owned()
    };
    assert_eq!(title("Titre,Effet\nBac,Traversez."), "Bac");
    assert_eq!(title("ID,Wert,名前\nA1,3,Ferry"), "Ferry");
    assert_eq!(title(&format!("Frage\n{}", "Warum nur? ".repeat(9))), "");
}

#[test]
fn the_markup_of_other_tools_is_a_warning_where_it_would_print() {
    csv("Name,Text\nCog,Sail.\\nRow.", "").finds("ambiguous-list").at("cards.csv", 2).says(r"`\n`");
    csv("Name,Text\nCog,<B>Sail</B>", "").finds("ambiguous-list").says("**bold**");
    csv("Name,Text,Map\nCog,if < 3,maps\\north.png", "").passes();
    let own = svg(r#"<text x="9" y="20">{{ text | replace(from="\\n", to=" ") }}</text>"#);
    csv("Name,Text\nCog,Sail.\\nRow.", "template = \"t.svg\"").file("t.svg", own).passes();
}

#[test]
fn a_picture_is_found_in_an_art_folder() {
    for folder in ["art", "Images"] {
        let picture = svg("<rect width=\"70\" height=\"90\" fill=\"red\"/>");
        let project = csv("Name,Art\nCog,cog.svg", "").file(&format!("{folder}/cog.svg"), picture);
        assert!(project.build(&[]).picture(0, 30).area_of(RED).is_some());
    }
}

#[test]
fn a_summary_beside_the_cards_is_doubted() {
    let list = "Name,Text,,Type,Count\nAxe,Chop,,Arms,2\nBow,Shoot,,Hats,1\nCap,Wear\nDog,Bark\n";
    csv(list, "").finds("ambiguous-list").says("from D on");
    let project = csv(list, "header_row = 1\ncolumns = ['name', 'text']");
    project.passes();
    assert_eq!(counts(&project), (4, 4));
    csv("Name,,Attack,Health\nAxe,,2,1\nCap\nBow,,1,1\nDog\n", "").passes();
}

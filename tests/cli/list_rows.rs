//! Which rows of a list are cards.

use crate::lists::{csv, deck, rows};
use crate::support::Project;
use crate::support::workbook::{xlsx, xlsx_row};

const CARDS: &str = "Name,Text,Copies\nCog,Sail.,4\nHulk,Carry.,2\n";

/// How many entries and how many copies the deck has.
pub fn counts(project: &Project) -> (usize, u64) {
    let listed = project.run(&["list", "--format", "json"]).exits(0).json();
    let entries = listed.as_array().unwrap();
    (entries.len(), entries.iter().map(|entry| entry["copies"].as_u64().unwrap()).sum())
}

#[test]
fn rows_that_are_plainly_no_cards_are_skipped_and_listed() {
    for (rest, said) in [
        (",,\n,,6\n", "row 5  a total"),
        ("Total:,,6\n", "row 4  a total"),
        ("Total cards in deck,,6\n", "row 4  a total"),
        ("---,---,---\n", "row 4  nothing but"),
        (",SUMME,6\n", "row 4  a total"),
        (",,0\n,,0\n,,#N/A\n", "rows 4 to 6  nothing but"),
        (",,\nNAME,Text,copies\n", "row 5  the header again"),
        (",,\nWeather\nName,Text,Copies\n", "row 5  a title"),
    ] {
        let project = csv(format!("{CARDS}{rest}"), "");
        assert_eq!(rows(&project), rows(&csv(CARDS, "")), "{rest}");
        project.run(&["list"]).succeeds_quietly().prints(&format!("cards.csv, {said}"));
    }
}

#[test]
fn each_section_may_have_a_total_and_the_list_another() {
    let second = "Name,Text,Copies\nFog,Hide.,1\nGale,Blow.,2\n,,3\nGrand total,,9\n";
    let project = csv(format!("{CARDS}Subtotal,,6\n{second}"), "");
    project.passes();
    assert_eq!(counts(&project), (4, 9));
}

#[test]
fn filler_is_an_id_a_zero_or_an_empty_check_box() {
    let project = csv("ID,Name,Done,Worth\nC1,Cog,TRUE,$2\nC2,Hulk,FALSE,$1\nC3,,FALSE,$0.00", "");
    project.passes();
    assert_eq!(counts(&project), (2, 2));
    csv("ID,Name\n1,Cog\n2,Hulk\n3,", "").run(&["list"]).prints("row 4  nothing but an id");
}

#[test]
fn cards_that_look_like_totals_or_filler_stay() {
    for (list, entries) in [
        ("Value,Copies\n1,1\n2,1\n3,2\n0,0", 4),
        ("Name,Value\nSkip,\nSwap,\n,0\n,1\n,2\n,3", 6),
        ("Name,Text,Cost\nCog,Sail.,1\nTotal,Eclipse.,1\nHulk,Carry.,2", 3),
        ("Name,Text\nName,Say a name.\n#1 Fan,Cheer.\nCog,Sail.", 3),
        ("Name,Cost\nCog,1\nHulk,2\nTotal War,3", 3),
        ("Rank,Copies\nAce,4\nKing,4\n8,8\n0,0", 4),
        ("Sign\n+\n-\n=\nFalse\n0", 5),
        ("Name\n#blessed\n#tired\nMonday", 3),
        ("Colour,Name\n#ff0000,Cog\nblue,Hulk\nred,Raft", 3),
    ] {
        let project = csv(list, "");
        project.passes();
        assert_eq!(counts(&project).0, entries, "{list}");
    }
}

#[test]
fn a_doubtful_row_is_a_card_with_a_warning() {
    for (rest, line, said) in [
        (",,7\n", 4, "row 4 is nothing but numbers"),
        ("Total,,7\n", 4, "labelled like a total"),
        ("# boats\n//Raft,Drift.,1\n", 4, "rows 4 and 5 are marked like a comment"),
        (",,\nWeather\nFog,Hide.,1\n", 5, "row 5 is like a heading"),
        ("Total,,9\nFog,Hide.,3\n", 4, "labelled like a total"),
        (",To do,1\n,To do,1\n", 4, "rows 4 and 5 are alike and unnamed"),
        ("Text,Name,\n", 4, "like another header"),
    ] {
        let project = csv(format!("{CARDS}{rest}"), "");
        project.finds("ambiguous-list").at("cards.csv", line).says(said);
        assert!(counts(&project).0 > 2, "{rest}");
    }
    csv(format!("{CARDS}#Raft,Drift.,0\n"), "").passes();
}

#[test]
fn stray_quotes_that_pair_up_are_found_and_a_cell_of_two_lines_is_not() {
    let swallowed = format!("{CARDS}Raft,\"Ahoy,1\nYawl,Tack.,3\nGig,Row 6\",1\n");
    csv(swallowed, "").finds("ambiguous-list").at("cards.csv", 4).says("takes in 2 rows");
    csv(format!("{CARDS}Raft,\"Draw, then\ndiscard, and go\",1\n"), "").passes();
}

#[test]
fn a_hidden_row_is_a_card_with_a_warning() {
    let hidden = xlsx_row(3, &["Hulk"]).replace("<row ", "<row hidden=\"1\" ");
    let sheet = xlsx_row(1, &["Name"]) + &xlsx_row(2, &["Cog"]) + &hidden;
    let project = deck("a.xlsx", xlsx(&[("A", &sheet)]), "");
    project.finds("ambiguous-list").at("a.xlsx", 3).says("row 3 is hidden");
    assert_eq!(counts(&project), (2, 2));
}

#[test]
fn a_first_row_of_sentences_is_doubted_as_a_header() {
    for list in
        ["What is your worst habit?\nName a fruit.\n", "Storm,All lose 1\nFeast,All gain 1\n"]
    {
        csv(list, "").finds("ambiguous-list").says("columns");
    }
    csv("Wer,Was passiert hier eigentlich?\nSturm,nichts\n", "").passes();
}

#[test]
fn a_title_that_could_be_a_header_is_skipped_above_a_wider_header() {
    let read = |list: &str| Project::empty().file("a.csv", list).list(&["a.csv"]);
    assert_eq!(read("Title\n\nName,Cost\nA,1\nB,2\n"), read("Name,Cost\nA,1\nB,2\n"));
    assert_eq!(read("Title\nName, rank and number\nYes, sir\n")[1]["fields"]["title"], "Yes, sir");
}

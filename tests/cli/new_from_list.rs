//! `new --from LIST`, which makes a project around a designer's own card list.

use crate::support::painting::painting_png;
use crate::support::workbook::plain_xlsx;
use crate::support::{Project, Run};

const GAME: &str = "tide/data/tide/game.toml";

fn in_new_project(project: &Project, args: &[&str]) -> Run {
    Run::of(&project.path("tide"), args)
}

#[test]
fn each_sheet_becomes_a_deck_or_a_table_or_is_left_out() {
    let book = plain_xlsx(&[
        ("Read me", "Ideas for later\nMore boats"),
        (
            "Units",
            "My units\nName|Faction|Cost|Effect|How many\nImp|Red|1|Bite.|3\nEel|Blue|2|Slip.|2\n\
             Ogre|Red|5|Smash.|1\nTotal||||6",
        ),
        ("Factions", "Name|Colour\nRed|#c33333\nBlue|#3355cc"),
        ("Questions", "Text\nWho snores?\nWho sings?"),
    ]);
    let project = Project::empty().file("book.xlsx", book);
    project
        .run(&["new", "tide", "--from", "book.xlsx"])
        .succeeds_quietly()
        .prints("left out")
        .prints("the deck `units`: 3 entries, 6 copies, on builtin/classic.svg")
        .prints("the table `factions`")
        .prints("the deck `questions`: 2 entries, 2 copies, on builtin/party.svg");
    in_new_project(&project, &["build", "--strict", "--dpi", "50"])
        .succeeds_quietly()
        .prints("8 pieces");

    let units = in_new_project(&project, &["list", "--only", "units", "--format", "json"]).json();
    assert_eq!(units[1]["fields"]["colour"], "#3355cc");
    assert!(project.read(GAME).contains("cost = { type = \"integer\" }"), "{}", project.read(GAME));
}

#[test]
fn the_declared_fields_catch_a_later_slip() {
    let project = Project::empty().file("cards.csv", "name,cost\nImp,1\nEel,2\n");
    project.run(&["new", "tide", "--from", "cards.csv"]).succeeds_quietly();
    project.edit("tide/data/tide/cards.csv", "2", "two");
    in_new_project(&project, &["check"]).exits(1).complains("cards.csv:3");
    assert_eq!(project.read("cards.csv"), "name,cost\nImp,1\nEel,2\n");
}

#[test]
fn the_pictures_that_the_list_names_come_along() {
    let project = Project::empty()
        .file("old/cards.csv", "name,picture\nImp,imp.png\n")
        .file("old/art/imp.png", painting_png(1))
        .file("old/art/unused.png", painting_png(2));
    project
        .run(&["new", "tide", "--from", "old/cards.csv"])
        .exits(0)
        .prints("builtin/full-art.svg");
    assert_eq!(project.files("tide/data/tide"), ["art/imp.png", "cards.csv", "game.toml"]);
}

#[test]
fn suits_and_ranks_get_the_playing_card() {
    let project = Project::empty().file("cards.csv", "suit,rank\nhearts,7\nspades,Q\n");
    project
        .run(&["new", "tide", "--from", "cards.csv"])
        .succeeds_quietly()
        .prints("playing-card.svg");
}

#[test]
fn any_header_or_sheet_name_gives_a_game_that_passes() {
    let book = plain_xlsx(&[
        ("Größe &quot;1&quot;", "name|a.b|ilość|1st|game\nImp|1|2|x&quot;y|'"),
        ("2", "name\nEel"),
    ]);
    let project = Project::empty().file("my book.xlsx", book);
    project.run(&["new", "tide", "--from", "my book.xlsx"]).succeeds_quietly();
    in_new_project(&project, &["check", "--strict"]).succeeds_quietly();
}

#[test]
fn what_is_no_card_list_makes_no_project() {
    let project = Project::empty()
        .file("broken.xlsx", "PK")
        .file("empty.csv", "")
        .file("game.toml", "[game]");
    for (list, status) in [("broken.xlsx", 1), ("empty.csv", 1), ("game.toml", 1), ("none.csv", 2)]
    {
        project.run(&["new", "tide", "--from", list]).exits(status).complains(list);
        assert!(!project.path("tide").exists());
    }
}

#[test]
fn a_column_that_is_named_as_a_word_of_tera_still_refers_to_its_table() {
    let book = plain_xlsx(&[
        ("Units", "Name|Loop|Cost\nImp|Red|1\nEel|Blue|2\nOgre|Red|5"),
        ("Loops", "Name|Colour\nRed|#c33333\nBlue|#3355cc"),
    ]);
    let project = Project::empty().file("book.xlsx", book);
    project.run(&["new", "tide", "--from", "book.xlsx"]).succeeds_quietly();
    let units = in_new_project(&project, &["list", "--only", "units", "--format", "json"]).json();
    assert_eq!(units[1]["fields"]["colour"], "#3355cc");
}

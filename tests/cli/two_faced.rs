//! `back_from`: a card whose back is the front of another entry.

use crate::support::{Pdf, Project};

fn two_faced(cards: &[&str]) -> Project {
    let body = r#"<text x="9" y="20" font-size="5">{{ name }} {{ side }}</text>"#;
    let project = Project::deck(body, cards);
    project.append("game.toml", "back_from = 'flips_to'\nback = 'card.svg'");
    project
}

fn pages(pdf: &Pdf) -> Vec<String> {
    (0..pdf.pages()).map(|page| pdf.text(page)).collect()
}

#[test]
fn an_entry_that_is_a_back_prints_only_there() {
    let project = two_faced(&[
        "name = 'Man', flips_to = 'Wolf', copies = 2",
        "name = 'Wolf'",
        "name = 'Cow'",
    ]);
    assert_eq!(
        pages(&project.build(&[])),
        ["Man front", "Wolf front", "Man front", "Wolf front", "Cow front", "Cow back"]
    );
}

#[test]
fn a_back_with_copies_of_its_own_is_a_card_too() {
    let project =
        two_faced(&["name = 'Man', flips_to = 'w'", "name = 'Wolf', id = 'w', copies = 1"]);
    assert_eq!(pages(&project.build(&[])), ["Man front", "Wolf front", "Wolf front", "Wolf back"]);
}

#[test]
fn two_that_name_each_other_are_one_card() {
    let project =
        two_faced(&["name = 'Day', flips_to = 'Night'", "name = 'Night', flips_to = 'Day'"]);
    assert_eq!(pages(&project.build(&[])), ["Day front", "Night front"]);
}

#[test]
fn a_back_that_is_unknown_or_in_doubt_is_an_error() {
    let man = "name = 'Man', flips_to = 'Wolf'";
    two_faced(&[man, "name = 'Wolff'"]).finds("bad-value").at("game.toml", 6).says("Wolff");
    two_faced(&[man, "name = 'Wolf'", "name = 'Wolf'"]).finds("duplicate-name").says("`id`");
}

#[test]
fn a_change_to_the_back_reprints_its_card() {
    let project =
        two_faced(&["name = 'Man', flips_to = 'w'", "name = 'Wolf', id = 'w'", "name = 'Cow'"]);
    project.build(&["--mark-printed"]);
    project.edit("game.toml", "Wolf", "Bear");
    assert_eq!(pages(&project.build(&["--changed"])), ["Man front", "Bear front"]);
}

#[test]
fn a_fault_on_the_back_names_the_entry_that_has_it() {
    let long_name = format!("name = '{}', id = 'w'", "Wolf ".repeat(7).trim());
    let project = two_faced(&["name = 'Man', flips_to = 'w'", &long_name]);
    project.finds("text-overflow").at("game.toml", 7);
}

#[test]
fn two_faces_that_both_have_copies_are_doubted() {
    let man = "name = 'Man', flips_to = 'Wolf', copies = 2";
    two_faced(&[man, "name = 'Wolf', flips_to = 'Man', copies = 2"])
        .finds("ambiguous-list")
        .says("two faces");
    two_faced(&[man, "name = 'Wolf', flips_to = 'Man', copies = 0"]).passes();
}

//! Cards are told apart by what they are, and not by their names or their spelling.

use serde_json::{Value, json};

use crate::support::{Project, svg};

const ONE_TO_A_PAGE: &str = "[print]\npaper = \"63.5x88.9mm\"\ndpi = 50\n";

/// Three cards named "Guard", of which the second costs too much.
fn guards() -> Project {
    let decks = "[decks.town]\ntemplate = \"card.svg\"\n\
                 cards = [{ name = \"Guard\", cost = 1 }, { name = \"Guard\", cost = 9 }]\n\
                 [decks.keep]\ntemplate = \"card.svg\"\ncards = [{ name = \"Guard\", cost = 2 }]\n\
                 [[rules]]\nin = [\"town\", \"keep\"]\neach = \"cost < 5\"\n";
    Project::new(&format!("{ONE_TO_A_PAGE}{decks}")).file("card.svg", svg(""))
}

#[test]
fn force_crosses_out_the_faulty_card_and_not_its_namesakes() {
    let project = guards();
    project.run(&["build", "--force", "-o", "out.pdf"]).exits(1);
    let pdf = project.pdf();
    let is_crossed = |page: usize| pdf.picture(page, 50).ink().is_some();
    assert_eq!((0..pdf.pages()).map(is_crossed).collect::<Vec<_>>(), [false, true, false]);

    project.run(&["export", "png", "--force", "-o", "out"]).exits(1);
    let is_crossed =
        |name: &str| project.image(&format!("out/{name}.png")).pixels().any(|pixel| pixel[1] < 99);
    assert_eq!(["town_guard", "town_guard_2", "keep_guard"].map(is_crossed), [false, true, false]);
}

#[test]
fn cards_that_share_a_line_and_a_name_are_reported_once_and_all_crossed_out() {
    let deck = "[decks.town]\ntemplate = \"card.svg\"\n\
                cards = [{ name = \"Guard\", cost = 9, matrix = { suit = [1, 2] } }]\n\
                [[rules]]\nin = \"town\"\neach = \"cost < 5\"\n";
    let project = Project::new(&format!("{ONE_TO_A_PAGE}{deck}")).file("card.svg", svg(""));
    assert_eq!(project.findings(&[]).len(), 1);
    project.run(&["build", "--force", "-o", "out.pdf"]).exits(1);
    let pdf = project.pdf();
    assert_eq!(pdf.pages(), 2);
    assert!((0..2).all(|page| pdf.picture(page, 50).ink().is_some()));
}

#[test]
fn same_back_compares_what_prints_and_not_how_it_is_spelt() {
    let with_second_back = |second: &str| {
        let game = "[decks.cards]\ntemplate = \"front.svg\"\n\
                    cards = [{ back = \"first.svg\" }, { back = \"second.svg\" }]\n\
                    [[rules]]\nin = \"cards\"\nsame_back = true\n";
        Project::new(game)
            .file("front.svg", svg(""))
            .file("first.svg", svg("<rect width=\"63.5\" height=\"88.9\" fill=\"red\"/>"))
            .file("second.svg", svg(second))
    };
    with_second_back("<rect width=\"63.5\" height=\"88.9\" fill=\"#ff0000\"/>").passes();
    with_second_back("<g fill=\"rgb(255,0,0)\"><path d=\"M0 0H63.5V88.9H0Z\"/></g>").passes();
    with_second_back("<rect width=\"63.5\" height=\"88.9\" fill=\"#fe0000\"/>")
        .finds("rule-failed");
}

#[test]
fn where_sees_a_removed_card_as_it_sees_any_other() {
    let game = |dropped: &str, other_deck: &str| {
        format!(
            "[vars]\ndear = 3\n[decks.a]\nsize = \"tarot\"\n\
             cards = [{{ name = \"Kept\", cost = 1, rare = true }}, {dropped}]\n{other_deck}"
        )
    };
    let dropped = "{ name = \"Dropped\", cost = 5, copies = 2 }";
    let project = Project::new(&game(dropped, "[decks.b]\ncards = [{ name = \"Lost\" }]"));
    project.run(&["build", "--mark-printed", "--dpi", "50"]).exits(0);
    let project = project.committed();
    project.write("game.toml", game("", ""));

    for (filter, expected) in [
        ("deck.name == 'a'", json!(["Dropped"])),
        ("deck.name == 'b'", json!(["Lost"])),
        ("deck.name == 'a' and deck.height > 100", json!(["Dropped"])),
        ("index == 2", json!(["Dropped"])),
        ("card.copies == 2", json!(["Dropped"])),
        ("original.name == 'Lost'", json!(["Lost"])),
        ("deck.name == 'a' and not card.rare and cost > vars.dear", json!(["Dropped"])),
        ("name == 'Kept'", json!([])),
    ] {
        for baseline in ["--changed", "--since=HEAD"] {
            let run = project.run(&["diff", baseline, "--format", "json", "--where", filter]);
            let diff = run.exits(0).json();
            let removed: Value = diff["removed"]
                .as_array()
                .unwrap()
                .iter()
                .map(|card| card["name"].clone())
                .collect();
            assert_eq!(removed, expected, "{baseline} --where {filter}");
        }
    }
}

#[test]
fn the_limit_on_pieces_holds_for_every_output() {
    let project = Project::deck("", &["name = \"One\"", "name = \"Two\""]);
    for command in [&["build"][..], &["export", "shop"], &["export", "tts"], &["export", "png"]] {
        for force in [&[][..], &["--force"]] {
            let args = [command, &["--copies", "60000", "-o", "out"], force].concat();
            project.run(&args).exits(1).complains("more than 100000 pieces");
            assert!(!project.path("out").exists(), "{args:?}");
        }
    }
}

#[test]
fn a_box_holds_pieces_and_not_another_box() {
    let game = "[decks.ships]\ncards = [{ name = \"Cog\" }]\n\
                [boxes.inner]\nholds = \"ships\"\n[boxes.outer]\nholds = \"inner\"\n";
    Project::new(game).finds("unknown-component").at("game.toml", 6);
}

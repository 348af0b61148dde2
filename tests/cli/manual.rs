//! The manual's examples work.

use crate::support::{Project, fenced};

#[test]
fn every_game_file_in_the_manual_passes() {
    for page in ["README.md", "docs/game-file.md", "docs/rules.md"] {
        let games = fenced(page, "toml");
        assert!(!games.is_empty(), "{page}");
        games.iter().for_each(|game| Project::new(game).passes());
    }
}

#[test]
fn the_template_example_draws_a_card() {
    let card = "name = \"Gull\", colour = \"navy\", art = \"icons/star.svg\", text = \"Take **two** :coin:.\"";
    assert_eq!(
        Project::deck("", &[card])
            .file("card.svg", &fenced("docs/templates.md", "xml")[0])
            .build(&[])
            .lines(0),
        ["Gull", "Take two ."]
    );
}

#[test]
fn the_rulebook_example_suits_the_game_file_example() {
    let game =
        fenced("docs/game-file.md", "toml")[0].replace("[game]", "[game]\nrulebook = \"rules.md\"");
    let pdf = Project::new(&game)
        .file("rules.md", &fenced("docs/printing.md", "markdown")[0])
        .build(&["--only", "rulebook"]);
    assert!(pdf.text(0).contains("Deal 3 cards") && pdf.text(0).contains("Steam trader 5"));
}

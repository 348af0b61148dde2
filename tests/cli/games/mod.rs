//! The games that ship in `data/`.

mod mutations;
mod playtest;

use crate::support::{Pdf, Project, Run, assert_near, repository};

fn build(game: &str, flags: &[&str]) -> Pdf {
    Project::shipped(game).build(&[&["--strict"], flags].concat())
}

#[test]
fn every_game_passes_a_strict_check() {
    Run::of(repository(), &["check", "--strict"]).succeeds_quietly();
}

fn lays_out_everywhere(game: &str, player_counts: [&str; 3]) {
    for paper in ["a4", "letter"] {
        for sides in ["duplex", "fold"] {
            for players in player_counts {
                let flags = ["--paper", paper, "--sides", sides, "--players", players];
                Run::of(repository(), &[&["check", game, "--strict"], &flags[..]].concat())
                    .succeeds_quietly();
            }
        }
    }
}

#[test]
fn tune_it_up_lays_out_for_every_paper_printer_and_player_count() {
    lays_out_everywhere("tune-it-up", ["3", "4", "5"]);
}

#[test]
fn urban_regeneration_lays_out_for_every_paper_printer_and_player_count() {
    lays_out_everywhere("urban-regeneration", ["2", "3", "4"]);
}

#[test]
fn a_kit_for_four_fits_its_budget_of_sheets() {
    for (game, sheets) in [("tune-it-up", 30), ("urban-regeneration", 20)] {
        let pdf = build(game, &["--players", "4", "--sides", "duplex", "--dpi", "50"]);
        assert!(pdf.pages() <= 2 * sheets, "{game} has {} pages", pdf.pages());
    }
}

/// Compares the raster kit with the vector kit, page by page. It takes the fronts only, because
/// hayro misplaces the slanted pattern on a back.
fn both_writers_agree(game: &str) {
    let flags = ["--copies", "1", "--sides", "front", "--dpi", "150"];
    let raster = build(game, &flags);
    let vector = build(game, &[&flags[..], &["--vector"]].concat());
    assert_eq!(raster.pages(), vector.pages());
    for page in 0..raster.pages() {
        let seen = |pdf: &Pdf| pdf.picture(page, 150).coarser(5);
        let difference = seen(&raster).difference(&seen(&vector));
        assert!(difference < 0.01, "page {page} differs in {difference} of its pixels");
    }
}

#[test]
fn tune_it_up_is_the_same_in_vectors() {
    both_writers_agree("tune-it-up");
}

#[test]
fn urban_regeneration_is_the_same_in_vectors() {
    both_writers_agree("urban-regeneration");
}

#[test]
fn the_cards_print_at_poker_size() {
    for (game, deck) in [("tune-it-up", "parts"), ("urban-regeneration", "buildings")] {
        let flags = ["--only", deck, "--where", "index == 1", "--copies", "1", "--sides", "front"];
        let page = build(game, &[&flags[..], &["--marks", "none", "--edge-bleed", "0mm"]].concat())
            .picture(0, 300);
        // The title band runs from edge to edge.
        assert_near(page.lines()[0].width(), 63.5, 0.2);
    }
}

#[test]
fn a_missing_change_of_season_fails_the_check() {
    let file = "data/tune-it-up/costs.toml";
    let project = Project::shipped("tune-it-up");
    let costs = project.read(file);
    let cards: Vec<&str> =
        costs.split("[[cards]]").filter(|card| !card.contains("Petals")).collect();
    let project = project.file(file, cards.join("[[cards]]"));
    let game = project.read("data/tune-it-up/game.toml");
    let line = game.lines().position(|line| line == r#"count = "vars.seasons""#).unwrap() + 1;
    project
        .run(&["check"])
        .exits(1)
        .complains("Four Changes of Season")
        .complains(&format!("data/tune-it-up/game.toml:{line}:"))
        .complains("found 3, expected 4");
}

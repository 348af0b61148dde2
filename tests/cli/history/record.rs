//! `--mark-printed` and `--changed`.

use serde_json::{Value, json};

use super::reprint::reprint;
use super::{FLEET, NEW_FLEET, fleet};
use crate::support::{Project, repository, svg};

const RECORD: &str = "game.printed.json";

#[test]
fn changes_are_counted_from_the_build_that_was_marked() {
    let project = fleet(FLEET);
    project.run(&["build", "--changed"]).exits(1).complains("--mark-printed");
    assert_eq!(reprint(&project, &["--changed", "--mark-printed"]).0.len(), 10);
    let project = project.file("ships.csv", NEW_FLEET);
    let in_git = fleet(FLEET).committed().file("ships.csv", NEW_FLEET);
    project.build(&[]);
    let expected = reprint(&in_git, &["--since", "HEAD"]);
    assert_eq!(reprint(&project, &["--changed"]), expected);
    project.run(&["diff", "--changed"]).prints("cost: 2 → 4");
    assert_eq!(reprint(&project, &["--changed", "--mark-printed"]), expected);
    assert_eq!(reprint(&project, &["--changed"]), (vec![], vec![]));
    project.run(&["diff", "--changed"]).prints("No card has changed");
}

#[test]
fn marking_part_of_a_game_leaves_the_rest_as_it_was() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    project.write("ships.csv", NEW_FLEET);
    project.build(&["--mark-printed", "--where", "name == 'Cog'"]);
    let (cards, pulls) = reprint(&project, &["--changed"]);
    assert_eq!((cards, pulls.len()), (vec!["Raft 1".to_owned(), "Sloop 6".to_owned()], 2));
}

#[test]
fn how_a_card_is_laid_out_is_no_change_of_look() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    let flags = ["--changed", "--paper", "letter", "--bleed", "2mm", "--dpi", "600", "--vector"];
    assert_eq!(reprint(&project, &flags), (vec![], vec![]));
}

#[test]
fn each_language_has_a_record_of_its_own() {
    let project = fleet("name,name_de,cost\nCog,Kogge,2");
    project.build(&["--mark-printed"]);
    assert_eq!(
        reprint(&project, &["--lang", "de", "--changed", "--mark-printed"]),
        (vec!["Kogge 2".to_owned()], vec![])
    );
    assert_eq!(reprint(&project, &["--changed"]), (vec![], vec![]));
    assert!(project.path("game.printed_de.json").is_file());
}

#[test]
fn a_build_that_fails_marks_nothing() {
    let project = fleet(FLEET);
    project.run(&["build", "--mark-printed", "-o", "game.toml/x.pdf"]).exits(1);
    for flags in [
        ["--copies", "1"],
        ["--sides", "front"],
        ["--sides", "back"],
        ["--since", "HEAD"],
        ["--force", "-q"],
    ] {
        project
            .run(&[&["build", "--mark-printed"][..], &flags].concat())
            .exits(2)
            .complains("cannot be used with");
    }
    project.write("ships.csv", "name,cost\n羊,1");
    project.run(&["build", "--mark-printed"]).exits(1);
    assert!(!project.path(RECORD).exists());
}

#[test]
fn a_damaged_or_newer_record_is_refused_and_kept() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    let whole = project.read(RECORD);
    for (damaged, complaint) in [
        (whole[..whole.len() / 2].to_owned(), "error[syntax]"),
        (whole.replacen("\"copies\": 3", "\"copies\": -3", 1), "game.printed.json:8:"),
        (whole.replace("\"format\": 1", "\"format\": 2, \"more\": 1"), "error[newer-format]"),
    ] {
        project.write(RECORD, &damaged);
        project.run(&["build", "--changed", "--mark-printed"]).exits(1).complains(complaint);
        assert_eq!(project.read(RECORD), damaged);
    }
    project.write(RECORD, format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    assert_eq!(reprint(&project, &["--changed"]), (vec![], vec![]));
}

#[test]
fn a_whole_build_that_is_marked_says_what_it_makes_obsolete() {
    let project = fleet(FLEET);
    assert_eq!(reprint(&project, &["--mark-printed"]).1.len(), 0);
    project.edit("ships.csv", "Hulk,5,,2\n", "");
    assert_eq!(reprint(&project, &["--mark-printed"]).1, ["ships 2 × Hulk removed"]);
}

#[test]
fn the_first_build_to_be_marked_has_the_rulebook() {
    let project = fleet(FLEET).file("r.md", "Sail.");
    project.edit("game.toml", "[print]", "[game]\nrulebook = \"r.md\"\n[print]");
    assert!(
        project.build(&["--changed", "--mark-printed", "--paper", "a4"]).text(1).contains("Sail.")
    );
    assert!(!project.run(&["build", "--changed"]).stdout.contains("rulebook"));
}

#[test]
fn a_where_finds_a_removed_card_by_its_plain_fields() {
    let project = fleet("name,name_de,cost\nCog,Kogge,2\nHulk,Holk,3");
    project.build(&["--lang", "de", "--mark-printed", "--ink", "low"]);
    project.edit("ships.csv", "\nHulk,Holk,3", "");
    let flags = ["diff", "--changed", "--lang", "de", "--ink", "low", "--where", "name == 'Hulk'"];
    project.run(&flags).succeeds_quietly().prints("removed  Holk × 1");
}

fn recorded_pieces(project: &Project) -> Vec<Value> {
    let record: Value = serde_json::from_str(&project.read(RECORD)).unwrap();
    record["pieces"].as_array().unwrap().clone()
}

/// Rewrites the record as a release that drew every card differently would have written it.
fn as_if_marked_by_another_release(project: &Project) {
    let mut record: Value = serde_json::from_str(&project.read(RECORD)).unwrap();
    for (number, piece) in record["pieces"].as_array_mut().unwrap().iter_mut().enumerate() {
        piece["look"] = json!(format!("{number:032x}"));
    }
    project.write(RECORD, format!("{record:#}"));
}

#[test]
fn a_card_that_is_only_drawn_differently_is_named_and_not_reprinted() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    as_if_marked_by_another_release(&project);
    assert_eq!(reprint(&project, &["--changed", "--strict"]), (vec![], vec![]));
    for command in ["build", "diff"] {
        let run = project.run(&[command, "--changed"]).exits(0);
        run.prints("4 unchanged cards").prints("Cog, Hulk").prints("--redrawn");
    }
    let diff = project.run(&["diff", "--changed", "--format", "json"]).exits(0).json();
    assert_eq!(diff["changed"], json!([]));
    assert_eq!(diff["redrawn"][3]["name"], "Yawl");

    // An edit, a new order and a new note cost what they would have cost without the upgrade.
    project.write("ships.csv", NEW_FLEET);
    let (cards, pulls) = reprint(&project, &["--changed", "--mark-printed"]);
    assert_eq!(cards, ["Cog 4", "Cog 4", "Cog 4", "Raft 1", "Sloop 6"]);
    assert_eq!(pulls.len(), 3);

    // The record still says that the other copies on the table are the old ones.
    let (cards, pulls) = reprint(&project, &["--changed", "--redrawn", "--mark-printed"]);
    assert_eq!(cards, ["Yawl 3", "Yawl 3", "Raft 1", "Raft 1"]);
    assert_eq!(pulls, ["ships 2 × Yawl changed", "ships 2 × Raft changed"]);
    assert!(!project.run(&["build", "--changed"]).exits(0).stdout.contains("--redrawn"));
}

#[test]
fn a_whole_marked_build_records_the_new_looks() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    let first = project.read(RECORD);
    as_if_marked_by_another_release(&project);
    project.build(&["--mark-printed"]);
    assert_eq!(project.read(RECORD), first);
    project.run(&["build", "--redrawn"]).exits(2).complains("--changed");
}

#[test]
fn a_record_without_inputs_is_compared_by_looks_alone() {
    let project = fleet(FLEET);
    project.build(&["--mark-printed"]);
    let lines = project.read(RECORD);
    let lines: Vec<&str> = lines.lines().filter(|line| !line.contains("\"inputs\"")).collect();
    project.write(RECORD, lines.join("\n"));
    assert_eq!(reprint(&project, &["--changed"]), (vec![], vec![]));
    as_if_marked_by_another_release(&project);
    assert_eq!(reprint(&project, &["--changed"]).0.len(), 10);
}

/// One card that shows a field, a variable, art within art, an icon and a back.
fn card_with_every_input() -> Project {
    let square = |fill: &str| {
        format!("<svg viewBox=\"0 0 1 1\"><rect width=\"1\" height=\"1\" fill=\"{fill}\"/></svg>")
    };
    let front = "<image href=\"outer.svg\" width=\"9\" height=\"9\"/>\
                 <text data-box=\"5 20 50 9\" font-size=\"8\" data-min-size=\"2\" data-same-size=\"title\">{{ name }}</text>\
                 <text data-box=\"5 40 50 30\" font-size=\"4\">{{ text | rich }} {{ vars.mark }}</text>";
    let game = "[vars]\nmark = \"I\"\n[print]\ndpi = 50\n\
                [decks.ships]\nsize = \"63.5x88.9mm\"\ntemplate = \"card.svg\"\nback = \"back.svg\"\n\
                cards = [{ name = \"Cog\", text = \"**Sail** :gem:\" }, { name = \"Hulk\", text = \"Row\" }]\n";
    Project::new(game)
        .file("card.svg", svg(front))
        .file("back.svg", svg("<rect width=\"9\" height=\"9\" fill=\"navy\"/>"))
        .file(
            "outer.svg",
            "<svg viewBox=\"0 0 1 1\"><image href=\"inner.svg\" width=\"1\" height=\"1\"/></svg>",
        )
        .file("inner.svg", square("red"))
        .file("icons/gem.svg", square("teal"))
}

#[test]
fn every_kind_of_input_still_causes_a_reprint_after_an_upgrade() {
    let is_reprinted = |project: &Project| {
        let listed = project.list(&["--changed", "--where", "name == 'Cog'"]);
        listed.as_array().unwrap().len() == 1
    };
    let marked = || {
        let project = card_with_every_input();
        project.build(&["--mark-printed"]);
        as_if_marked_by_another_release(&project);
        project
    };
    assert!(!is_reprinted(&marked()));
    for (file, from, to) in [
        ("game.toml", "Sail", "Tack"),
        ("game.toml", "mark = \"I\"", "mark = \"II\""),
        ("game.toml", "63.5x88.9mm", "64x89.6mm"),
        ("game.toml", "Hulk", "A hulk whose name makes every title smaller"),
        ("card.svg", "5 40", "5 41"),
        ("back.svg", "navy", "gold"),
        ("inner.svg", "red", "blue"),
        ("icons/gem.svg", "teal", "blue"),
    ] {
        let project = marked();
        project.edit(file, from, to);
        assert!(is_reprinted(&project), "{file}: {to}");
    }
    let mut font = std::fs::read(repository().join("fonts/Alegreya-Bold.ttf")).unwrap();
    font.extend([0; 4]);
    assert!(is_reprinted(&marked().file("fonts/Mine.ttf", font)));
}

/// Records outlive releases. If this fails, an upgrade would reprint every such card again.
#[test]
fn the_digest_of_a_cards_inputs_stays_the_same() {
    let project = card_with_every_input();
    project.build(&["--mark-printed"]);
    assert_eq!(recorded_pieces(&project)[0]["inputs"], "e0c88fde3b1571218e4e326df9cc87bb");
}

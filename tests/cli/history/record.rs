//! `--mark-printed` and `--changed`.

use super::reprint::reprint;
use super::{FLEET, NEW_FLEET, fleet};

const RECORD: &str = "game.printed.json";

#[test]
fn changes_are_counted_from_the_build_that_was_marked() {
    let project = fleet(FLEET);
    project.run(&["build", "--changed"]).exits(1).complains("--mark-printed");
    assert_eq!(reprint(&project, &["--changed", "--mark-printed"]).0.len(), 10);
    let (project, in_git) = (
        project.file("ships.csv", NEW_FLEET),
        fleet(FLEET).committed().file("ships.csv", NEW_FLEET),
    );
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

//! `new`.

use crate::support::{Project, Run};

#[test]
fn a_new_project_checks_and_builds_under_its_folders_name() {
    let project = Project::empty();
    project.run(&["new", "games/low tide"]).succeeds_quietly().prints(r#"cd "games/low tide""#);
    let run = |args: &[&str]| Run::of(&project.path("games/low tide"), args).succeeds_quietly();
    run(&["check", "--strict", "--paper", "letter"]);
    run(&["build", "--strict", "--dpi", "50"]).prints("low-tide.pdf");
    run(&["export", "shop", "--strict", "--shop", "tgc"]);
    let game = project.read("games/low tide/data/low-tide/game.toml");
    assert!(game.starts_with("#:schema ../../game.schema.json\n"));
    assert!(game.contains(r#"name = "Low Tide""#));
    assert!(
        ["[decks.", "[boards.", "[tokens.", "[[rules]]"].iter().all(|part| game.contains(part))
    );
    assert_eq!(project.read("games/low tide/game.schema.json"), run(&["schema"]).stdout);
    project.git(&["init"]);
    assert!(!project.git(&["status", "--short", "--untracked-files"]).contains(".pdf"));
}

#[test]
fn any_folder_name_gives_a_game_that_passes() {
    for name in
        ["a", "{{ x }} & 'y'", "羊", "Größe", &"w".repeat(90), &"long name ".repeat(9)[..89]]
    {
        let project = Project::empty();
        project.run(&["new", name]).succeeds_quietly();
        Run::of(&project.path(name), &["check", "--strict"]).succeeds_quietly();
    }
}

#[test]
fn a_game_is_not_named_as_a_device_of_windows() {
    let project = Project::empty();
    project.run(&["new", "Aux!"]).succeeds_quietly().prints("output/aux-game.pdf");
    assert!(project.path("Aux!/data/aux-game/game.toml").is_file());
}

#[test]
fn each_example_is_copied_whole() {
    for example in ["tune-it-up", "urban-regeneration"] {
        let project = Project::empty();
        assert_eq!(
            project.run(&["new", ".", "--from", example, "--quiet"]).succeeds_quietly().stdout,
            ""
        );
        project.passes();
    }
    Project::empty().run(&["new", "a", "--from", "tune-it"]).exits(2).complains("tune-it-up");
}

#[test]
fn it_never_overwrites() {
    let project = Project::empty()
        .file("a/templates/card.svg", "mine")
        .file("b/.gitignore", "mine")
        .file("c", "mine");
    project.run(&["new", "a"]).exits(1).complains("a/templates/card.svg");
    assert_eq!(project.files("a"), ["templates/card.svg"]);
    project.run(&["new", "b"]).succeeds_quietly().prints("Kept your own `b/.gitignore`");
    project.run(&["new", "b"]).exits(1);
    project.run(&["new", "c"]).exits(1);
    assert_eq!(
        ["a/templates/card.svg", "b/.gitignore", "c"].map(|name| project.read(name)),
        ["mine"; 3]
    );
}

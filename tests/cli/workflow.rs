//! The steps of the workflow that `new` writes, run with bash as GitHub's runner would.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, NO_CACHE, Project, Run};

/// A new game in a repository, with one commit.
fn new_game() -> Project {
    let project = Project::empty();
    project.run(&["new", "snails"]).exits(0);
    Project::empty().with_copy(project.path("snails").to_str().unwrap(), "").committed()
}

/// Runs the script of the step that has this name.
fn run_step(project: &Project, name: &str, variables: &[(&str, &str)]) -> Run {
    let workflow = project.read(".github/workflows/game.yml");
    let (_, rest) = workflow.split_once(&format!("- name: {name}\n")).unwrap();
    let step = rest.split("\n      - ").next().unwrap();
    let script = step.split_once("run: ").unwrap().1.trim_start_matches('|');
    let folder = Path::new(BINARY).parent().unwrap().display();

    let mut bash = Command::new("bash");
    bash.args(["-e", "-o", "pipefail", "-c", script]).current_dir(project.path(""));
    bash.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    bash.env("DECKPRESS_CACHE", NO_CACHE).env("GITHUB_STEP_SUMMARY", project.path("summary.md"));
    Run::of_command(bash.envs(variables.iter().copied()))
}

#[test]
fn with_no_source_it_stops_and_says_what_to_set() {
    run_step(&new_game(), "Install deckpress", &[("DECKPRESS_SOURCE", "")])
        .exits(1)
        .prints("::error file=.github/workflows/game.yml::Set DECKPRESS_SOURCE");
}

#[test]
fn a_changed_card_is_in_the_summary_and_a_first_push_has_none() {
    let project = new_game();
    run_step(&project, "List the changed cards", &[("BEFORE", &"0".repeat(40))]).exits(0);
    assert!(!project.path("summary.md").exists());

    project.edit("data/snails/cards.csv", "Slither", "Glide");
    project.git(&["commit", "--all", "--message", "Rename a card"]);
    run_step(&project, "List the changed cards", &[("BEFORE", "HEAD^1")]).exits(0);
    let summary = project.read("summary.md");
    assert!(summary.contains("Slither") && summary.contains("Glide"), "{summary}");
}

#[test]
fn a_mistake_is_marked_on_its_line() {
    let project = new_game();
    run_step(&project, "Check the game", &[]).exits(0);
    project.edit("data/snails/cards.csv", "Slither", "Slither 羊");
    run_step(&project, "Check the game", &[])
        .exits(1)
        .prints("::error file=data/snails/cards.csv,line=");
}

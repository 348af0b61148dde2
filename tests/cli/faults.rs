//! Whatever goes wrong around a build, the previous output stays whole and nothing is left behind.
#![cfg(unix)]

use std::process::{Command, Stdio};

use crate::support::{BINARY, NO_CACHE, Project, command};

fn project(copies: usize) -> Project {
    Project::new(&format!("[decks.cards]\ncards = [{{ name = \"Ewe\", copies = {copies} }}]"))
}

/// The sorted names at the top of the project's folder, folders too.
fn files(project: &Project) -> Vec<String> {
    let mut names: Vec<String> = std::fs::read_dir(project.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn building(project: &Project) -> Command {
    let mut command = command();
    command.args(["build", "-o", "out.pdf"]).current_dir(project.path("")).stdout(Stdio::null());
    command
}

#[test]
fn a_disk_that_fills_up() {
    let project = project(1).file("out.pdf", "previous");
    // With the signal ignored, a write past the size limit fails as it would on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" build -o out.pdf"#;
    let output = Command::new("sh")
        .args(["-c", script, BINARY])
        .env("DECKPRESS_CACHE", NO_CACHE)
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("error[write-failed]"));
    assert_eq!(std::fs::read(project.path("out.pdf")).unwrap(), b"previous".to_vec());
    assert_eq!(files(&project).len(), 2);
}

#[test]
fn ctrl_c_while_writing() {
    let project = project(30_000).file("out.pdf", "previous");
    let mut child = building(&project).spawn().unwrap();
    while files(&project).len() == 2 {
        assert!(child.try_wait().unwrap().is_none(), "it finished without a temporary file");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(std::fs::read(project.path("out.pdf")).unwrap(), b"previous".to_vec());
    assert_eq!(files(&project).len(), 2);
}

#[test]
fn two_builds_at_once() {
    let project = project(200);
    let children = [building(&project).spawn().unwrap(), building(&project).spawn().unwrap()];
    assert!(children.map(|mut child| child.wait().unwrap().success()) == [true, true]);
    assert_eq!(project.pdf().pages(), 23);
    assert_eq!(files(&project), vec!["game.toml".to_owned(), "out.pdf".to_owned()]);
}

#[test]
fn a_closed_pipe() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let project = project(1);
    let output =
        command().arg("list").current_dir(project.path("")).stdout(writer).output().unwrap();
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
}

#[test]
fn no_name_in_the_data_steers_the_output_and_no_secret_reaches_a_template() {
    let project = Project::empty()
        .file("in/game.toml", "[game]\nname = \"../../escape\"\n[decks.\"../x\"]\ncards = [{}]");
    assert!(
        project.run(&["build", "in"]).succeeds_quietly().stdout.ends_with(": in/output/in.pdf\n")
    );
    assert_eq!(files(&project), ["in"]);

    Project::deck(r#"{{ get_env(name="HOME") }}"#, &[""]).finds("bad-template");
    let entity =
        r#"<!DOCTYPE svg [<!ENTITY secret SYSTEM "game.toml">]><svg><text>&secret;</text></svg>"#;
    Project::deck("", &[""]).file("card.svg", entity).finds("bad-svg");
}

#[test]
fn a_linked_output_folder_cannot_send_the_pdf_elsewhere() {
    let project = Project::empty()
        .file("in/game.toml", "[decks.cards]\ncards = [{}]")
        .file("other/in.pdf", "precious");
    std::os::unix::fs::symlink(project.path("other"), project.path("in/output")).unwrap();
    project.run(&["build", "in"]).exits(1).complains("outside-root");
    assert_eq!(std::fs::read(project.path("other/in.pdf")).unwrap(), b"precious");
}

#[test]
fn a_list_past_the_limits_is_refused_in_every_format() {
    for (name, list) in [
        ("a.csv", "name\n".repeat(100_100)),
        ("b.csv", "a,".repeat(2_001)),
        ("a.yaml", "- a: 1\n".repeat(100_100)),
        ("a.json", format!("[{}1]", "1,".repeat(3_100_000))),
        ("a.toml", format!("cards = [{}]", "{},".repeat(800_000))),
    ] {
        Project::new(&format!("[decks.cards]\nsource = \"{name}\""))
            .file(name, list)
            .finds("limit");
    }
}

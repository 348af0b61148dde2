//! Compiles of games that exist only in memory.

use tempfile::TempDir;

use super::{Build, Request, compile};
use crate::diag::Code;
use crate::world::{Edits, World};

const GAME: &str = "[decks.ships]\ntemplate = \"art/card.svg\"\nsource = \"ships.csv\"\n";
const TEMPLATE: &str = r#"<svg viewBox="0 0 63.5 88.9"><text x="9" y="20">{{ name }}</text></svg>"#;

/// A project on disk that has its game file and its list, but no template.
fn saved_project() -> (TempDir, World) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.toml"), GAME).unwrap();
    std::fs::write(folder.path().join("ships.csv"), "name,copies\nCog,2\n").unwrap();
    let world = World::new(&folder.path().join("game.toml"), None).unwrap();
    (folder, world)
}

fn compiled(world: &World) -> Build {
    compile(world, &Request::default()).ok().unwrap()
}

fn codes(build: &Build) -> Vec<Code> {
    build.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

fn names(build: &Build) -> Vec<String> {
    build.pieces.iter().map(|piece| build.scope().card(piece.id).name_or_label()).collect()
}

#[test]
fn edits_in_memory_add_and_replace_files_and_leave_the_disk_alone() {
    let (folder, saved) = saved_project();
    let edits =
        Edits::default().write("art/card.svg", TEMPLATE).write("ships.csv", "name\nHulk\nKoff\n");
    let build = compiled(&saved.edited(edits));
    assert_eq!(codes(&build), []);
    assert_eq!(names(&build), ["Hulk", "Koff"]);

    let build = compiled(&saved);
    assert_eq!(codes(&build), [Code::MissingFile]);
    assert_eq!(names(&build), ["Cog"]);
    assert!(!folder.path().join("art").exists());
}

#[test]
fn edits_stack_and_can_remove_a_file() {
    let (_folder, saved) = saved_project();
    let whole = saved.edited(Edits::default().write("art/card.svg", TEMPLATE));
    assert_eq!(codes(&compiled(&whole)), []);
    for path in ["art/card.svg", "ships.csv"] {
        let lacking = whole.edited(Edits::default().remove(path));
        assert_eq!(codes(&compiled(&lacking)), [Code::MissingFile], "{path}");
    }
}

#[test]
fn a_name_in_another_letter_case_is_an_error_in_memory_as_on_disk() {
    let (_folder, saved) = saved_project();
    let build = compiled(&saved.edited(Edits::default().write("art/Card.svg", TEMPLATE)));
    assert!(build.diagnostics[0].message.contains("letter case"));
}

#[test]
fn a_build_outlives_its_world_and_can_go_to_another_thread() {
    let (_folder, saved) = saved_project();
    let build = compiled(&saved.edited(Edits::default().write("art/card.svg", TEMPLATE)));
    drop(saved);
    let copies = std::thread::spawn(move || build.pieces[0].copies);
    assert_eq!(copies.join().unwrap(), 2);
}

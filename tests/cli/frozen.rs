//! What a released version read and printed. Nothing under `tests/frozen` is ever edited.

use serde_json::Value;

use crate::support::Project;

fn format_1() -> Project {
    Project::empty().with_copy("tests/frozen/format-1", "")
}

/// Asserts that the current JSON still has all that the frozen JSON has. A later version may add
/// keys, and may reword what is written for people.
#[track_caller]
fn assert_keeps(current: &Value, frozen: &Value, path: &str) {
    match frozen {
        Value::Object(members) => {
            for (key, frozen_member) in members {
                let member = current.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                match key.as_str() {
                    "message" | "hint" => {
                        assert_eq!(member.is_string(), frozen_member.is_string(), "{path}.{key}")
                    }
                    "notes" => assert!(member.is_array(), "{path}.{key}"),
                    "fields" if frozen_member.is_object() => {
                        assert_eq!(member, frozen_member, "{path}.{key}")
                    }
                    _ => assert_keeps(member, frozen_member, &format!("{path}.{key}")),
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(current.as_array().map(Vec::len), Some(items.len()), "{path}: {current:#}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&current[index], item, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(current, frozen, "{path}"),
    }
}

#[test]
fn a_format_1_game_lists_and_checks_as_it_did() {
    let project = format_1();
    for (args, status, file) in [
        (&["list", "every-key"][..], 0, "list.json"),
        (&["list", "every-key", "--lang", "de", "--players", "2"], 0, "list-de.json"),
        (&["check", "every-key"], 0, "check.json"),
        (&["check", "faulty"], 1, "check-faulty.json"),
        (&["diff", "printed", "--changed"], 0, "diff.json"),
        (&["diff", "printed", "--changed", "--lang", "de"], 0, "diff-de.json"),
    ] {
        let current = project.run(&[args, &["--format", "json"]].concat()).exits(status).json();
        assert_keeps(&current, &serde_json::from_str(&project.read(file)).unwrap(), file);
    }
}

#[test]
fn its_template_sees_every_name_and_filter_as_it_did() {
    let project = format_1();
    project.run(&["build", "every-key", "-o", "out.pdf"]).exits(0);
    assert_prints_names(&project, "every-key", "names.txt");
}

/// Asserts that a game's deck `names` prints every line of a frozen file.
#[track_caller]
fn assert_prints_names(project: &Project, game: &str, file: &str) {
    project.run(&["build", game, "--only", "names", "-o", "out.pdf"]).exits(0);
    let printed = project.pdf().lines(0);
    let expected = project.read(file);
    assert!(expected.lines().count() > 5);
    for line in expected.lines() {
        assert!(
            printed.iter().any(|printed_line| printed_line == line),
            "no {line:?} in {printed:#?}"
        );
    }
}

fn release_0_2() -> Project {
    Project::empty().with_copy("tests/frozen/release-0.2.0", "")
}

#[test]
fn a_game_of_release_0_2_gives_the_json_that_it_did() {
    let project = release_0_2();
    for (args, name) in [
        (&["list"][..], "list"),
        (&["list", "--lang", "de", "--players", "2"], "list-de"),
        (&["check"], "check"),
        (&["stats"], "stats"),
        (&["odds", "--only", "mills", "--draw", "2", "--want", "1: cost > 1"], "odds-want"),
        (&["odds", "--only", "mills", "--until", "1", "--where", "cost > 1"], "odds-until"),
        // The print records are from before the quern became rare.
        (&["diff", "--changed"], "diff"),
        (&["diff", "--changed", "--lang", "de"], "diff-de"),
    ] {
        let current = project.run(&[args, &["--format", "json"]].concat()).exits(0).json();
        let file = format!("expected/{name}.json");
        let mut frozen: Value = serde_json::from_str(&project.read(&file)).unwrap();
        // A later release may draw an unchanged card a little differently, and lists it there.
        if let Some(members) = frozen.as_object_mut() {
            members.remove("redrawn");
        }
        assert_keeps(&current, &frozen, &file);
    }
}

#[test]
fn a_game_of_release_0_2_prints_as_it_did() {
    let project = release_0_2();
    assert!(project.build(&["--strict"]).pages() > 20);
    assert_prints_names(&project, "game.toml", "expected/names.txt");
}

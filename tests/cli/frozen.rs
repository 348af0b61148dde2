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
    project.run(&["build", "every-key", "--only", "names", "-o", "out.pdf"]).exits(0);
    let printed = project.pdf().lines(0);
    let expected = project.read("names.txt");
    assert!(expected.lines().count() > 5);
    for line in expected.lines() {
        assert!(
            printed.iter().any(|printed_line| printed_line == line),
            "no {line:?} in {printed:#?}"
        );
    }
}

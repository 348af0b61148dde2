//! What a released version read and printed. Nothing under `tests/frozen` is ever edited.

use serde_json::Value;

use crate::support::Project;

fn format_1() -> Project {
    Project::empty().with_copy("tests/frozen/format-1", "")
}

/// Later versions may add keys, and reword what is written for people.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(members) => {
            for (key, own) in members {
                let found = now.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                match key.as_str() {
                    "message" | "hint" => {
                        assert_eq!(found.is_string(), own.is_string(), "{path}.{key}")
                    }
                    "notes" => assert!(found.is_array(), "{path}.{key}"),
                    "fields" if own.is_object() => assert_eq!(found, own, "{path}.{key}"),
                    _ => assert_keeps(found, own, &format!("{path}.{key}")),
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}: {now:#}");
            items
                .iter()
                .enumerate()
                .for_each(|(at, own)| assert_keeps(&now[at], own, &format!("{path}[{at}]")));
        }
        _ => assert_eq!(now, then, "{path}"),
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
        let now = project.run(&[args, &["--format", "json"]].concat()).exits(status).json();
        assert_keeps(&now, &serde_json::from_str(&project.read(file)).unwrap(), file);
    }
}

#[test]
fn its_template_sees_every_name_and_filter_as_it_did() {
    let project = format_1();
    project.run(&["build", "every-key", "-o", "out.pdf"]).exits(0);
    project.run(&["build", "every-key", "--only", "names", "-o", "out.pdf"]).exits(0);
    let (printed, expected) = (project.pdf().lines(0), project.read("names.txt"));
    assert!(expected.lines().count() > 5);
    for line in expected.lines() {
        assert!(printed.iter().any(|own| own == line), "no {line:?} in {printed:#?}");
    }
}

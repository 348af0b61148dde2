//! Finds fields that are really misspelt reserved keys.
//!
//! Without declarations any key is a field, so `copys = 3` would print one copy without a word.

use super::row::field_members;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::load::keys;
use crate::load::node::Members;

/// A shorter key, like `back`, is one letter away from too many ordinary words.
const SHORTEST_COMPARED: usize = 5;
/// How many letters a slip has right at its start. Other words mostly differ there.
const RIGHT_AT_START: usize = 3;

/// Reports each field of a row, or of `defaults`, that was probably meant as a reserved key.
pub fn check(members: &Members, diagnostics: &Diagnostics) {
    // A column that its list marks as a field is one, whatever its name.
    for (name, member) in field_members(members).filter(|(_, member)| !member.is_field) {
        if let Some(key) = intended_key(name) {
            let message = format!("`{name}` would be read as a field, not as `{key}`");
            let error = Diagnostic::new(Code::UnknownField, message).at(&member.key).hint(format!(
                "write `{key}`, or declare `{name}` under `fields`, with all the others"
            ));
            diagnostics.push(error);
        }
    }
}

/// The reserved key that the name of a field is a slip for.
fn intended_key(name: &str) -> Option<&'static str> {
    // The singular and the regular plural are slips of grammar, and several letters away.
    if matches!(name, "copy" | "copys") {
        return Some("copies");
    }
    keys::reserved_names().find(|key| name.eq_ignore_ascii_case(key) || is_mistyped(name, key))
}

/// Whether `name` is `key` with one letter dropped, added or changed, or with two swapped, in a way
/// that does not make another word of it.
fn is_mistyped(name: &str, key: &str) -> bool {
    let start = name.get(..RIGHT_AT_START);
    key.len() >= SHORTEST_COMPARED
        && start.is_some_and(|start| start.eq_ignore_ascii_case(&key[..RIGHT_AT_START]))
        && strsim::osa_distance(name, key) == 1
        && !has_another_ending(name, key)
}

/// Whether `name` follows `key` up to its last letter, and then ends in its own way, as related
/// words do: `copied`, `copiers`, `templated`. To stop short or to double a letter is no ending.
fn has_another_ending(name: &str, key: &str) -> bool {
    let stem = &key[..key.len() - 1];
    let has_ending = name.strip_prefix(stem).is_some_and(|ending| !ending.is_empty());
    let mut without_doubles = name.as_bytes().to_vec();
    without_doubles.dedup();
    has_ending && without_doubles != key.as_bytes()
}

#[cfg(test)]
mod tests {
    use super::intended_key;

    #[test]
    fn a_slip_stands_for_its_key() {
        let slips = [
            ("template", &["tempalte", "templat", "templete", "templatte", "Template"][..]),
            ("copies", &["copys", "copy", "copise", "coppies", "copiess", "copis"]),
            ("matrix", &["matirx", "matrx"]),
            ("back", &["Back"]),
        ];
        for (key, names) in slips {
            for name in names {
                assert_eq!(intended_key(name), Some(key), "{name}");
            }
        }
    }

    #[test]
    fn an_ordinary_word_near_a_key_is_a_field() {
        let related = ["templated", "templates", "copied", "copier", "copiers", "matric"];
        let unrelated = ["temple", "cookies", "copper", "bank", "pack", "black", "coût", "c"];
        for word in related.into_iter().chain(unrelated) {
            assert_eq!(intended_key(word), None, "{word}");
        }
    }
}

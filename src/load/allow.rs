//! Reads the `allow` key of `[game]` or of a component.

use super::node::{Node, TableReader};
use crate::diag::{AllowedWarnings, Code, Fallible, nearest};

/// The warnings that a table allows. Each code that is not known is reported.
pub fn read(table: &TableReader) -> AllowedWarnings {
    let Some(node) = table.node("allow") else { return AllowedWarnings::default() };
    let mut codes = Vec::new();
    for item in node.list().unwrap_or(std::slice::from_ref(node)) {
        match code(item) {
            Ok(code) => codes.push(code),
            Err(error) => table.fail(error),
        }
    }
    AllowedWarnings(codes)
}

fn code(node: &Node) -> Fallible<Code> {
    const EXAMPLE: &str = "[\"near-cut\", \"low-resolution\"]";
    let name = node.as_str().ok_or_else(|| node.expected("the code of a warning", EXAMPLE))?;
    Code::from_name(name).ok_or_else(|| {
        let is_list = name.split([' ', ',']).any(|word| Code::from_name(word).is_some());
        let hint = match nearest(name, Code::ALL.iter().map(|code| code.name())) {
            Some(close) => format!("did you mean `{close}`?"),
            None if is_list => format!("give each code its own quotes, like {EXAMPLE}"),
            None => "copy the code from the warning; `deckpress explain` lists them all".to_owned(),
        };
        node.bad_value(format!("there is no code `{name}` to allow")).hint(hint)
    })
}

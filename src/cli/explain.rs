//! `explain`.

use super::{Outcome, table, terminal, usage};
use crate::diag::{Code, suggest};

pub fn explain(typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else {
        let rows: Vec<Vec<String>> = Code::ALL
            .iter()
            .map(|code| vec![code.name().to_owned(), code.usual_severity().name().to_owned()])
            .collect();
        return terminal::say(&table::aligned(&rows));
    };
    let name = typed.trim().to_lowercase().replace('_', "-");
    match Code::ALL.iter().find(|code| code.name() == name) {
        Some(code) => terminal::say(&format!("{name}\n\n{}\n", code.explanation())),
        None => Err(usage(
            format!("there is no code `{typed}`"),
            suggest(&name, Code::ALL.iter().map(|code| code.name())),
        )),
    }
}

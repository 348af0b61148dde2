//! `explain`, which gives the cause and cure of a diagnostic code.

use super::{Outcome, table, terminal, usage};
use crate::diag::{Code, suggest};

/// Explains the code that was typed, or lists every code if none was.
pub fn explain(typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else { return terminal::say(&table_of_codes()) };
    let name = typed.trim().to_lowercase().replace('_', "-");
    let Some(code) = Code::from_name(&name) else {
        let hint = suggest(&name, Code::ALL.iter().map(|code| code.name()));
        return Err(usage(format!("there is no code `{typed}`"), hint));
    };
    terminal::say(&format!("{name}\n\n{}\n", code.explanation()))
}

/// Each code, and whether it is usually an error or a warning.
fn table_of_codes() -> String {
    let row = |code: &Code| vec![code.name().to_owned(), code.usual_severity().name().to_owned()];
    let rows: Vec<Vec<String>> = Code::ALL.iter().map(row).collect();
    table::aligned(&rows)
}

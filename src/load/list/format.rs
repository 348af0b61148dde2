//! Tells a card list's format from its name.

use crate::diag::{Code, Diagnostic};

/// The kinds of file that a card list can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListFileFormat {
    Toml,
    /// CSV or TSV.
    Delimited,
    Xlsx,
    Ods,
    Json,
    Yaml,
}

impl ListFileFormat {
    /// The format that a file's ending stands for, in any letter case.
    pub fn of(file_name: &str) -> Option<ListFileFormat> {
        let (_, ending) = file_name.rsplit_once('.')?;
        match ending.to_lowercase().as_str() {
            "toml" => Some(ListFileFormat::Toml),
            "csv" | "tsv" | "tab" | "txt" => Some(ListFileFormat::Delimited),
            "xlsx" | "xlsm" => Some(ListFileFormat::Xlsx),
            "ods" => Some(ListFileFormat::Ods),
            "json" => Some(ListFileFormat::Json),
            "yaml" | "yml" => Some(ListFileFormat::Yaml),
            _ => None,
        }
    }
}

/// The error for a file whose ending is not that of any format.
pub fn unknown(file_name: &str) -> Diagnostic {
    let message = format!("`{file_name}` is not a kind of card list that can be read");
    Diagnostic::new(Code::UnreadableFile, message)
        .hint("save it as CSV, TSV, XLSX, ODS, JSON, YAML or TOML")
}

/// Splits `book.xlsx#Base set` into the file's name, and the worksheet or key that is wanted from
/// it. A `#` that does not follow a known ending is part of the file's name.
pub fn split_list_name(name: &str) -> (&str, Option<&str>) {
    for (offset, _) in name.match_indices('#') {
        let file_name = &name[..offset];
        if ListFileFormat::of(file_name).is_some() {
            return (file_name, Some(&name[offset + 1..]));
        }
    }
    (name, None)
}

//! Warns of the markup of other card makers, which would print as it was typed.

use super::words::HTML_TAGS;
use crate::diag::Diagnostic;
use crate::load::list::listing::{ListCell, ambiguous};

/// The most letters in the ending of a file's name.
const LONGEST_ENDING: usize = 4;

/// Whether text ends as `art\night.png` does.
fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| {
        (1..=LONGEST_ENDING).contains(&ending.len()) && ending.chars().all(char::is_alphanumeric)
    })
}

/// A warning, if the cell holds `\n` for a line break.
pub fn typed_line_break(cell: &ListCell) -> Option<Diagnostic> {
    let text = cell.as_str()?;
    if !text.contains(r"\n") || is_file_name(text.trim()) {
        return None;
    }
    let hint = "break the line in the cell itself: Alt+Enter in a spreadsheet, \
                or a new line within the cell's quotes in CSV";
    Some(ambiguous(cell.span(), r"`\n` prints as a backslash and an n", hint))
}

/// A warning, if the cell holds a tag such as `<b>`.
pub fn html_tag(cell: &ListCell) -> Option<Diagnostic> {
    let text = cell.as_str().filter(|text| text.contains('<'))?.to_lowercase();
    let tag =
        HTML_TAGS.iter().filter(|tag| text.contains(**tag)).min_by_key(|tag| text.find(**tag))?;
    let hint = "write `**bold**` and `*italic*`, and break a line in the cell itself";
    Some(ambiguous(cell.span(), format!("`{tag}` prints as it is typed"), hint))
}

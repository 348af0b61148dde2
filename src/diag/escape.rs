//! Escapes that keep a designer's text as mere text, in a terminal, in XML and in a spreadsheet.

use std::borrow::Cow;

/// A CI runner obeys `##[command]` anywhere in a line.
const CI_COMMAND: &str = "##[";

/// Unicode reserves these two code points, and XML forbids them.
fn is_noncharacter(c: char) -> bool {
    matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn is_unprintable(c: char) -> bool {
    // The line and paragraph separators, and the marks that change the direction of writing.
    let moves_text = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || moves_text || is_noncharacter(c)
}

fn printable_char(c: char) -> char {
    if !is_unprintable(c) {
        c
    } else if c.is_whitespace() {
        ' '
    } else {
        char::REPLACEMENT_CHARACTER
    }
}

/// The text, changed so that it cannot move the cursor, start a line, reorder what follows it or
/// give orders to a CI runner.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) && !text.contains(CI_COMMAND) {
        return Cow::Borrowed(text);
    }
    let replaced: String = text.chars().map(printable_char).collect();
    Cow::Owned(replaced.replace(CI_COMMAND, "# ["))
}

/// Text for XML content or attributes. Characters that XML forbids are dropped.
pub fn xml_escaped(text: &str) -> Cow<'_, str> {
    let is_special =
        |c: char| matches!(c, '&' | '<' | '>' | '"' | '\'') || is_noncharacter(c) || c.is_control();
    if !text.contains(is_special) {
        return Cow::Borrowed(text);
    }
    const ROOM_FOR_ESCAPES: usize = 16;
    let mut escaped = String::with_capacity(text.len() + ROOM_FOR_ESCAPES);
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            '\n' | '\t' => escaped.push(c),
            _ if is_special(c) => {}
            _ => escaped.push(c),
        }
    }
    Cow::Owned(escaped)
}

/// Text for a CSV cell, without control characters. Text that starts like a formula gets an
/// apostrophe in front, which keeps a spreadsheet from running it.
pub fn csv_cell(text: &str) -> String {
    let text: String =
        text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect();
    let is_number = text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let starts_like_formula =
        text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']);
    if starts_like_formula && !is_number { format!("'{text}") } else { text }
}

/// Rows as CSV, in which no cell can be taken for a formula.
pub fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Writing to memory does not fail.
        let _ = writer.write_record(row.iter().map(|cell| csv_cell(cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Escapes text so that Markdown shows it literally, on one line.
pub fn markdown_escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

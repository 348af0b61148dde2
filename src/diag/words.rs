//! Wording shared by every message, and the escapes that keep a user's text as text.

use std::borrow::Cow;

/// The known name that a misspelt one most likely means.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    let name = name.to_lowercase();
    let length = name.chars().count();
    let most_edits = match length {
        0..=1 => 0,
        2..=4 => 1,
        5..=LONGEST_COMPARED => 2,
        _ => return None,
    };
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= most_edits)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(edits, _)| *edits <= most_edits)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, candidate)| candidate)
}

/// A hint for an unknown name: the nearest known one, or else the choice.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(close) => format!("did you mean `{close}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!("choose from {}", listed(known.iter().map(|name| format!("`{name}`")), 24)),
    }
}

/// Items joined by commas, cut short after `most` with the total.
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(most).collect();
    match items.count() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more ({} in all)", shown.join(", "), most + rest),
    }
}

/// "1 card", "2 copies".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// The start of a long text, on one line.
pub fn excerpt(text: &str, most_chars: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let start: String = chars.by_ref().take(most_chars).collect();
    if chars.next().is_some() { format!("{}…", start.trim_end()) } else { start }
}

/// Text that cannot move the cursor, start a line or reorder what follows it.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    // A CI runner obeys `##[command]` anywhere in a line.
    const CI_COMMAND: &str = "##[";
    if !text.contains(is_unsafe) && !text.contains(CI_COMMAND) {
        return Cow::Borrowed(text);
    }
    let replace = |c: char| match c {
        _ if !is_unsafe(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => '\u{fffd}',
    };
    Cow::Owned(text.chars().map(replace).collect::<String>().replace(CI_COMMAND, "# ["))
}

/// Text for XML content or attributes. Characters that XML forbids are dropped.
pub fn xml_escaped(text: &str) -> Cow<'_, str> {
    let is_special = |c: char| {
        matches!(c, '&' | '<' | '>' | '"' | '\'' | '\u{fffe}' | '\u{ffff}') || c.is_control()
    };
    if !text.contains(is_special) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 16);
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

/// A spreadsheet's name for a column, from 0: A, B, … Z, AA.
pub fn column_letters(column: usize) -> String {
    let before = if column >= 26 { column_letters(column / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let text: String =
        text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect();
    let is_number = text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{text}")
    } else {
        text
    }
}

/// Rows as CSV, in which every cell stays text.
pub fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    // Writing to memory does not fail.
    rows.into_iter().for_each(|row| drop(csv.write_record(row.iter().map(|cell| inert(cell)))));
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
}

/// The word that a setting is typed as.
pub fn keyword(setting: &impl clap::ValueEnum) -> String {
    setting.to_possible_value().map(|word| word.get_name().to_owned()).unwrap_or_default()
}

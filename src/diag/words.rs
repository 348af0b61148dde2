//! Wording that many messages share: suggestions, lists, counts and excerpts.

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

/// A hint for an unknown name. It offers the nearest known name, or else lists them all.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(close) => format!("did you mean `{close}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => {
            let quoted = known.iter().map(|name| format!("`{name}`"));
            format!("choose from {}", listed(quoted, MOST_LISTED))
        }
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

/// A count with its noun in the singular or plural, such as "1 card" or "2 copies".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// The text on one line. If it is longer than `most_chars`, it is cut there and ends in "…".
pub fn excerpt(text: &str, most_chars: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let start: String = chars.by_ref().take(most_chars).collect();
    if chars.next().is_some() { format!("{}…", start.trim_end()) } else { start }
}

/// A spreadsheet's name for a column that is counted from 0: A, B, … Z, AA.
pub fn column_letters(column: usize) -> String {
    const LETTERS: usize = 26;
    let mut name =
        if column >= LETTERS { column_letters(column / LETTERS - 1) } else { String::new() };
    name.push(char::from(b'A' + (column % LETTERS) as u8));
    name
}

/// The word that one choice of a setting is typed as, such as `landscape`.
pub fn keyword(choice: &impl clap::ValueEnum) -> String {
    choice.to_possible_value().map(|word| word.get_name().to_owned()).unwrap_or_default()
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

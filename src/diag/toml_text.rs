//! Keys, strings and comments, as they are written in a game file.

use super::words::excerpt;

/// A key, quoted if it must be.
pub fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { name.to_owned() } else { string(name) }
}

pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A comment of one line, whatever the text holds.
pub fn comment(text: &str) -> String {
    const MOST_CHARS: usize = 400;
    format!("# {}\n", excerpt(text, MOST_CHARS).replace(char::is_control, " "))
}

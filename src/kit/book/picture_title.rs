//! The title of a link to a picture: its width, its caption, or the one and then the other.

use crate::diag::{Code, Diagnostic, Fallible};
use crate::units::Mm;

/// The width and the caption that a title such as "40mm The harbour" gives.
pub fn read(title: &str) -> Fallible<(Option<Mm>, &str)> {
    let title = title.trim();
    if !title.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok((None, title));
    }
    let whole = title.parse::<Mm>();
    let Some((first_word, rest)) = title.split_once(' ').filter(|_| whole.is_err()) else {
        let hint = "a picture's title starts with its width, like \"40mm\"";
        let width =
            whole.map_err(|complaint| Diagnostic::new(Code::BadValue, complaint).hint(hint))?;
        return Ok((Some(width), ""));
    };
    if let Some((unit, caption)) = rest.split_once(' ')
        && matches!(unit, "mm" | "cm")
        && let Ok(width) = format!("{first_word}{unit}").parse()
    {
        return Ok((Some(width), caption.trim_start()));
    }
    // A number with no unit starts a caption, as in "3 players".
    let first_word = first_word.trim_end_matches([',', ':', ';']);
    match first_word.parse::<Mm>() {
        Ok(width) if first_word.ends_with(char::is_alphabetic) => {
            Ok((Some(width), rest.trim_start()))
        }
        _ => Ok((None, title)),
    }
}

//! Changes the case or the width of letters, as `text-transform` asks.

use std::borrow::Cow;

/// The distance from each printable ASCII character to its full-width form.
const TO_FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

/// Applies a value of `text-transform` to some text in a language. `before` is the text that it
/// follows, which tells whether it starts a word.
pub fn transformed<'t>(
    text: &'t str,
    transform: &str,
    before: &str,
    language: &str,
) -> Cow<'t, str> {
    // These languages have two letters I, one with a dot and one without.
    let has_dotted_capital = matches!(language.split(['-', '_']).next(), Some("tr" | "az"));
    let upper = |text: &str| {
        if has_dotted_capital {
            text.replace('i', "İ").to_uppercase()
        } else {
            text.to_uppercase()
        }
    };
    match transform {
        "uppercase" => upper(text).into(),
        "lowercase" if has_dotted_capital => {
            text.replace('I', "ı").replace('İ', "i").to_lowercase().into()
        }
        "lowercase" => text.to_lowercase().into(),
        "capitalize" => capitalised(text, before, upper).into(),
        "full-width" => text.chars().map(full_width).collect::<String>().into(),
        _ => text.into(),
    }
}

fn capitalised(text: &str, before: &str, upper: impl Fn(&str) -> String) -> String {
    // An apostrophe or an accent neither starts a word nor ends one.
    let is_neutral = |c: char| matches!(c, '\'' | '’' | '\u{ad}' | '\u{300}'..='\u{36f}');
    let mut is_in_word = before.trim_end_matches(is_neutral).ends_with(char::is_alphanumeric);
    let mut capitalised = String::new();
    for character in text.chars() {
        if is_in_word {
            capitalised.push(character);
        } else {
            capitalised += &upper(&character.to_string());
        }
        if !is_neutral(character) {
            is_in_word = character.is_alphanumeric();
        }
    }
    capitalised
}

fn full_width(character: char) -> char {
    let wide = char::from_u32(u32::from(character) + TO_FULL_WIDTH);
    wide.filter(|_| character.is_ascii_graphic()).unwrap_or(character)
}

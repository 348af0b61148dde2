//! Finds syntax errors and calls of unknown names, with hints for the usual slips.

use tera::{ErrorKind, Tera};

use super::lexer::is_name_character;
use super::template_text::Locate;
use super::usage::{Call, Callee, Usage};
use super::{filters, tera_error};
use crate::diag::{Code, Diagnostic, Fallible, suggest};

/// The filters that a designer may call besides [`filters::ADDED`]: Tera's, and `rich`.
const FILTERS: &str = "abs capitalize default escape escape_html escape_xml first float get \
    group_by indent int join last length lower newlines_to_br nth pairs pluralize replace reverse \
    rich safe sort split str title trim trim_end trim_start truncate unique upper values \
    wordcount";
const TESTS: &str = "array bool containing defined divisible_by ending_with even float integer \
    iterable map none number odd starting_with string undefined";
const FUNCTIONS: &str = "range super throw";

/// Has Tera parse the text as it was written, so that its errors point at the designer's words.
pub fn check_syntax(text: &str, code: Code, locate: Locate) -> Fallible<()> {
    match Tera::new().add_raw_template("syntax", text) {
        Err(error) if matches!(error.kind(), ErrorKind::SyntaxError(_)) => {
            let range = tera_error::position(&error).map_or(0..0, |position| position.range);
            let hint = syntax_hint(&error, text, range.start);
            Err(Diagnostic::new(code, tera_error::message(&error)).at(&locate(range)).hint(hint))
        }
        // Other errors, such as an unknown filter, are found in the rewritten code.
        _ => Ok(()),
    }
}

/// Guesses the cure for a syntax error at the byte `offset` of `text`.
fn syntax_hint(error: &tera::Error, text: &str, offset: usize) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let word_start = before.trim_end_matches(is_name_character).len();
    let word_end = text.len() - after.trim_start_matches(is_name_character).len();
    let word = &text[word_start..word_end];
    let next = after.chars().next().unwrap_or(' ');

    let hint = if tera_error::is_about_comment(error) {
        "`{#` opens a Tera comment; in CSS, put a space after the `{`, and give a heading no `{#id}`"
    } else if tera_error::is_about_escape(error) {
        r"in a string, write a backslash twice: `\\`"
    } else if matches!(next, '“' | '”' | '‘' | '’') {
        "use straight quotes"
    } else if next.is_alphabetic() && !word.is_ascii() {
        return unspellable_hint("card", word);
    } else if next == '=' {
        "compare with `==`"
    } else if matches!(next, '&' | '|' | '!') || before.ends_with('|') {
        "write `and`, `or` and `not`"
    } else if tera_error::is_about_macro(error) || word == "macro" || word == "import" {
        "Tera 2 has components in place of macros"
    } else if is_name_character(next) {
        "an operator may be missing here; write a name that has spaces as `card['my name']`"
    } else {
        "look for an unclosed tag, bracket or quote"
    };
    hint.to_owned()
}

/// The hint for a key of `table` that has a character, such as `-` or `é`, that a name cannot have.
pub fn unspellable_hint(table: &str, key: &str) -> String {
    format!("Tera cannot spell this name; write `{table}['{key}']`")
}

/// Reports each call of a name that does not exist. `components` are the defined Tera components.
pub fn check_calls(
    usage: &Usage,
    components: &[&str],
    code: Code,
    locate: Locate,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for Call { callee, name } in &usage.calls {
        let (noun, known) = match callee {
            Callee::Component => ("component", components.to_vec()),
            Callee::Filter => ("filter", filter_names()),
            Callee::Test => ("test", TESTS.split_whitespace().collect()),
            Callee::Function => ("function", FUNCTIONS.split_whitespace().collect()),
        };
        if !known.contains(&name.text.as_str()) {
            let error = Diagnostic::new(code, format!("there is no {noun} `{}`", name.text));
            errors.push(error.at(&locate(name.range.clone())).hint(suggest(&name.text, known)));
        }
    }
    errors
}

fn filter_names() -> Vec<&'static str> {
    FILTERS.split_whitespace().chain(filters::ADDED.map(|(name, _)| name)).collect()
}

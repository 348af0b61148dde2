//! Syntax errors and unknown calls, with hints for the usual slips.

use std::ops::Range;

use tera::{ErrorKind, Tera};

use super::engine;
use super::usage::{Callee, Usage};
use crate::diag::{Code, Diagnostic, Fallible, Span, suggest};

/// Turns bytes of a template's text into a place in its file.
pub type Locate<'a> = &'a dyn Fn(Range<usize>) -> Span;

fn hint(text: &str, at: usize, message: &str) -> String {
    let (before, rest) = text.split_at(text.floor_char_boundary(at));
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = format!(
        "{}{}",
        &before[before.trim_end_matches(is_word).len()..],
        &rest[..rest.len() - rest.trim_start_matches(is_word).len()]
    );
    match rest.chars().next().unwrap_or(' ') {
        _ if message.contains("comment") => {
            "`{#` opens a Tera comment; in CSS, put a space after the `{`".to_owned()
        }
        '“' | '”' | '‘' | '’' => "use straight quotes".to_owned(),
        first if first.is_alphabetic() && !word.is_ascii() => {
            format!("Tera cannot spell this name; write `card['{word}']`")
        }
        '=' => "compare with `==`".to_owned(),
        '&' | '|' | '!' => "write `and`, `or` and `not`".to_owned(),
        _ if before.ends_with('|') => "write `and`, `or` and `not`".to_owned(),
        _ if message.contains("`macro`") || word == "macro" || word == "import" => {
            "Tera 2 has components in place of macros".to_owned()
        }
        first if is_word(first) => {
            "an operator may be missing here; write a name that has spaces as `card['my name']`"
                .to_owned()
        }
        _ => "look for an unclosed tag, bracket or quote".to_owned(),
    }
}

/// Has Tera parse the text as it was written, so that its errors point at the designer's words.
pub fn check_syntax(text: &str, code: Code, locate: Locate) -> Fallible<()> {
    match Tera::new().add_raw_template("syntax", text) {
        Err(error) if matches!(error.kind(), ErrorKind::SyntaxError(_)) => {
            let (message, place) = engine::dissect(&error);
            let range = place.map_or(0..0, |(_, range)| range);
            let hint = hint(text, range.start, &message);
            Err(Diagnostic::new(code, message).at(&locate(range)).hint(hint))
        }
        _ => Ok(()),
    }
}

pub fn check_calls(
    usage: &Usage,
    components: &[&str],
    code: Code,
    locate: Locate,
) -> Vec<Diagnostic> {
    let unknown = usage.calls.iter().filter_map(|(callee, name)| {
        let (noun, known) = match callee {
            Callee::Component => ("component", components.to_vec()),
            Callee::Filter => ("filter", engine::callable(*callee)),
            Callee::Test => ("test", engine::callable(*callee)),
            Callee::Function => ("function", engine::callable(*callee)),
        };
        let error = || {
            Diagnostic::new(code, format!("there is no {noun} `{}`", name.text))
                .at(&locate(name.range.clone()))
        };
        (!known.contains(&name.text.as_str())).then(|| error().hint(suggest(&name.text, known)))
    });
    unknown.collect()
}

//! Splits a `style` attribute, or the block of a rule, into its declarations.

use std::borrow::Cow;

use bumpalo::Bump;
use cssparser::{Delimiter, Parser, Token};

use super::value::Parsed;

/// One `name: value`, as it is written but for comments and for the letter case of its name.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    /// The value is blank where a template prints a field that is left out.
    pub value: &'a str,
    pub is_important: bool,
}

/// Text that lives as long as the document's own. New text is kept in `arena`.
pub fn kept<'a>(text: Cow<'a, str>, arena: &'a Bump) -> &'a str {
    match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => arena.alloc_str(&text),
    }
}

/// Text in lower case, which is copied only if it is not so already.
pub fn lowercase(text: &str) -> Cow<'_, str> {
    let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { text.to_ascii_lowercase().into() } else { text.into() }
}

/// All the declarations up to the end of `input`. A malformed one is skipped.
pub fn declarations<'a>(input: &mut Parser<'a>, arena: &'a Bump) -> Vec<Declaration<'a>> {
    let mut declarations = Vec::new();
    while !input.is_exhausted() {
        let read = input.parse_until_after(Delimiter::Semicolon, |input| declaration(input, arena));
        declarations.extend(read.ok());
    }
    declarations
}

fn declaration<'a>(input: &mut Parser<'a>, arena: &'a Bump) -> Parsed<Declaration<'a>> {
    input.skip_whitespace();
    let name_start = input.position();
    input.expect_ident()?;
    let mut name = input.slice_from(name_start);
    // Only the names of variables tell capitals from small letters.
    if !name.starts_with("--") {
        name = kept(lowercase(name), arena);
    }
    input.expect_colon()?;

    let value_start = input.position();
    let mut before_mark = None;
    while let Ok(token) = input.next() {
        if *token == Token::Delim('!') {
            before_mark = input.slice_from(value_start).strip_suffix('!');
            input.expect_ident_matching("important")?;
            break;
        }
    }
    let value = before_mark.unwrap_or(input.slice_from(value_start));
    let value = kept(without_comments(value), arena).trim();
    Ok(Declaration { name, value, is_important: before_mark.is_some() })
}

fn without_comments(value: &str) -> Cow<'_, str> {
    if !value.contains("/*") {
        return value.into();
    }
    let mut input = Parser::new(value);
    let mut stripped = String::new();
    let mut copied_to = input.position();
    while let Ok(token) = input.next_including_whitespace_and_comments() {
        if let Token::Comment(comment) = *token {
            let through_comment = input.slice_from(copied_to);
            stripped += through_comment.trim_end_matches(&format!("/*{comment}*/"));
            stripped.push(' ');
            copied_to = input.position();
        }
    }
    (stripped + input.slice_from(copied_to)).into()
}

/// The name and the value of each declaration of a `style` attribute.
pub fn declared_in(style: &str) -> Vec<(String, String)> {
    let arena = Bump::new();
    let declared = declarations(&mut Parser::new(style), &arena);
    declared
        .into_iter()
        .map(|Declaration { name, value, .. }| (name.to_owned(), value.to_owned()))
        .collect()
}

//! TOML text into nodes.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::node::{Content, Member, Node};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Span};
use crate::expr::{Value, value};
use crate::limits;

fn hint(span: &Span, message: &str) -> &'static str {
    let line = &span.source.text[span.source.line_around(span.range.start)];
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    match () {
        () if message.contains("duplicate") => {
            "give each key once; for several cards or rules, use [[double brackets]]"
        }
        () if message.contains("escape") || message.contains("unicode") => {
            "a backslash starts an escape: write paths with `/`, or in 'single quotes'"
        }
        () if value.starts_with(['“', '”', '‘', '’', '„']) || value.ends_with(['”', '’']) => {
            "use straight quotes (\") around text, not curly ones"
        }
        () if line.contains('\u{a0}') => "this line has a no-break space; retype its spaces",
        () if value.starts_with(char::is_alphanumeric) => {
            "put text in \"quotes\"; write numbers with a decimal point, and true and false in lower case"
        }
        () => "a line is `key = value` or a [heading]; look for an unclosed quote or bracket",
    }
}

fn table(source: &Arc<Source>, table: &DeTable, span: Span) -> Fallible<Node> {
    let mut members = Vec::new();
    for (key, value) in table {
        members.push((
            key.get_ref().to_string(),
            Member::new(source.span(key.span()), node(source, value)?),
        ));
    }
    // A [heading]'s span is widened over its values, so that it tells which lines are the table's own.
    let is_plain = |member: &&(String, Member)| member.1.node.span.range.start >= span.range.start;
    let end = members
        .iter()
        .filter(is_plain)
        .map(|(_, member)| member.node.span.range.end)
        .fold(span.range.end, usize::max);
    Ok(Node {
        span: source.span(span.range.start..end),
        content: Content::Table(members.into_iter().collect()),
    })
}

fn node(source: &Arc<Source>, parsed: &Spanned<DeValue>) -> Fallible<Node> {
    let span = source.span(parsed.span());
    let out_of_range = || {
        Diagnostic::new(Code::BadValue, "this number is too large, or not finite")
            .at(&span)
            .hint("put it in quotes to keep it as text")
    };
    let scalar = match parsed.get_ref() {
        DeValue::Table(members) => return table(source, members, span),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| node(source, item)).collect::<Fallible<_>>()?;
            return Ok(Node { span, content: Content::List(items) });
        }
        DeValue::String(text) => Value::from(text.as_ref()),
        DeValue::Boolean(truth) => Value::from(*truth),
        DeValue::Datetime(_) => Value::from(span.text()),
        DeValue::Integer(digits) => Value::from(
            i64::from_str_radix(digits.as_str(), digits.radix()).map_err(|_| out_of_range())?,
        ),
        DeValue::Float(digits) => value::number(
            digits
                .as_str()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .ok_or_else(out_of_range)?,
        ),
    };
    Ok(Node::scalar(scalar, &span))
}

/// The parser takes about a kilobyte for each table, so they are counted before it starts.
fn check_size(source: &Arc<Source>) -> Fallible<()> {
    let (mut marks, mut words) = (0, 0);
    for token in toml_parser::Source::new(&source.text).lex() {
        match token.kind() {
            TokenKind::Equals
            | TokenKind::Comma
            | TokenKind::Dot
            | TokenKind::LeftCurlyBracket
            | TokenKind::LeftSquareBracket => marks += 1,
            _ => words += 1,
        }
        if marks > limits::LIST_CELLS || words > 10 * limits::LIST_CELLS {
            let message = format!("this file has more than {} values", limits::LIST_CELLS);
            return Err(Diagnostic::limit(message).at(&source.start()));
        }
    }
    Ok(())
}

pub fn parse(source: &Arc<Source>, diagnostics: &Diagnostics) -> Option<Node> {
    const MOST_ERRORS: usize = 10;
    diagnostics.keep(check_size(source))?;
    let (root, errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return diagnostics.keep(table(source, root.get_ref(), source.start()));
    }
    let mut errors: Vec<(Span, &str)> = errors
        .iter()
        .map(|error| (source.span(error.span().unwrap_or(0..0)), error.message()))
        .collect();
    errors.sort_by_key(|(span, _)| span.range.start);
    // One slip gives several complaints about its line.
    errors.dedup_by_key(|(span, _)| span.line());
    for (span, message) in errors.into_iter().take(MOST_ERRORS) {
        diagnostics
            .push(Diagnostic::new(Code::Syntax, message).at(&span).hint(hint(&span, message)));
    }
    None
}

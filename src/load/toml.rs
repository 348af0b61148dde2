//! Parses TOML text into nodes.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::node::{Member, Members, Node, NodeContent};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Span};
use crate::expr::{Value, value};
use crate::limits;

/// The most syntax errors to report for one file.
const MOST_SYNTAX_ERRORS: usize = 10;
/// How many words, spaces and comments a file may have for each value that it may have.
const TOKENS_PER_VALUE: usize = 10;

/// The file's top table, or `None` with the errors recorded.
pub fn parse(source: &Arc<Source>, diagnostics: &Diagnostics) -> Option<Node> {
    diagnostics.ok_or_record(check_size(source))?;
    let (root, errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return diagnostics.ok_or_record(table_node(source, root.get_ref(), source.start()));
    }

    let mut errors: Vec<(Span, &str)> = errors
        .iter()
        .map(|error| (source.span(error.span().unwrap_or(0..0)), error.message()))
        .collect();
    errors.sort_by_key(|(span, _)| span.range.start);
    // One slip gives several complaints about its line.
    errors.dedup_by_key(|(span, _)| span.line());
    for (span, message) in errors.into_iter().take(MOST_SYNTAX_ERRORS) {
        let hint = syntax_hint(&span, message);
        diagnostics.push(Diagnostic::new(Code::Syntax, message).at(&span).hint(hint));
    }
    None
}

/// Refuses a file with too many values. The parser takes about a kilobyte for each table, so they
/// are counted before it starts, by the punctuation that each value needs.
fn check_size(source: &Arc<Source>) -> Fallible<()> {
    let mut punctuation = 0;
    let mut other_tokens = 0;
    for token in toml_parser::Source::new(&source.text).lex() {
        match token.kind() {
            TokenKind::Equals
            | TokenKind::Comma
            | TokenKind::Dot
            | TokenKind::LeftCurlyBracket
            | TokenKind::LeftSquareBracket => punctuation += 1,
            _ => other_tokens += 1,
        }
        if punctuation > limits::LIST_CELLS || other_tokens > TOKENS_PER_VALUE * limits::LIST_CELLS
        {
            let message = format!("this file has more than {} values", limits::LIST_CELLS);
            let hint = "move some of its cards to other files, and name each as a deck's `source`";
            return Err(Diagnostic::limit(message).at(&source.start()).hint(hint));
        }
    }
    Ok(())
}

/// Guesses the slip behind a syntax error, from the parser's message and the line that it is about.
fn syntax_hint(span: &Span, message: &str) -> &'static str {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let line = &span.source.text[span.source.line_around(span.range.start)];
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let has_curly_quotes =
        value.starts_with(['“', '”', '‘', '’', '„']) || value.ends_with(['”', '’']);

    if message.contains("duplicate") {
        "give each key once; for several cards or rules, use [[double brackets]]"
    } else if message.contains("escape") || message.contains("unicode") {
        "a backslash starts an escape: write paths with `/`, or in 'single quotes'"
    } else if has_curly_quotes {
        "use straight quotes (\") around text, not curly ones"
    } else if line.contains(NO_BREAK_SPACE) {
        "this line has a no-break space; retype its spaces"
    } else if value.starts_with(char::is_alphanumeric) {
        "put text in \"quotes\"; write numbers with a decimal point, and true and false in lower case"
    } else {
        "a line is `key = value` or a [heading]; look for an unclosed quote or bracket"
    }
}

/// The parser's span of a table under a `[heading]` is the heading alone. The node's span is
/// widened over the values that follow, so that it tells which lines belong to the table.
fn table_node(source: &Arc<Source>, table: &DeTable, heading: Span) -> Fallible<Node> {
    let mut members = Members::with_capacity(table.len());
    let mut range = heading.range;
    for (key, value) in table {
        let node = value_node(source, value)?;
        // A table within this one may have its own heading earlier in the file.
        if node.span.range.start >= range.start {
            range.end = range.end.max(node.span.range.end);
        }
        members.insert(key.get_ref().to_string(), Member::new(source.span(key.span()), node));
    }
    Ok(Node { span: source.span(range), content: NodeContent::Table(members) })
}

fn value_node(source: &Arc<Source>, parsed: &Spanned<DeValue>) -> Fallible<Node> {
    let span = source.span(parsed.span());
    let scalar = match parsed.get_ref() {
        DeValue::Table(table) => return table_node(source, table, span),
        DeValue::Array(items) => {
            let items =
                items.iter().map(|item| value_node(source, item)).collect::<Fallible<_>>()?;
            return Ok(Node { span, content: NodeContent::List(items) });
        }
        DeValue::String(text) => Value::from(text.as_ref()),
        DeValue::Boolean(boolean) => Value::from(*boolean),
        DeValue::Datetime(_) => Value::from(span.text()),
        DeValue::Integer(digits) => match i64::from_str_radix(digits.as_str(), digits.radix()) {
            Ok(number) => Value::from(number),
            Err(_) => return Err(out_of_range(&span)),
        },
        DeValue::Float(digits) => match digits.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => value::number(number),
            _ => return Err(out_of_range(&span)),
        },
    };
    Ok(Node::scalar(scalar, &span))
}

fn out_of_range(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::BadValue, "this number is too large, or not finite")
        .at(span)
        .hint("put it in quotes to keep it as text")
}

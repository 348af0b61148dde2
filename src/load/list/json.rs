//! Parses JSON, which may have comments and trailing commas, into nodes.

use std::sync::Arc;

use jsonc_parser::common::Ranged;
use jsonc_parser::{ParseOptions, ast};

use super::size;
use super::tree::{insert_once, syntax_error};
use crate::diag::{Fallible, Source};
use crate::expr::{Value, value};
use crate::load::node::{Member, Members, Node, NodeContent};
use crate::world::File;

/// From this size on, a floating-point number may lose digits.
const INEXACT_FROM: f64 = 1e15;

/// A number that is too large to be held exactly stays text.
fn number(digits: &str) -> Value {
    if let Ok(whole) = digits.parse::<i64>() {
        return whole.into();
    }
    match digits.parse::<f64>() {
        Ok(real) if real.abs() < INEXACT_FROM => value::number(real),
        _ => digits.into(),
    }
}

fn members(object: &ast::Object, source: &Arc<Source>) -> Fallible<Members> {
    let mut members = Members::new();
    for property in &object.properties {
        let key = source.span(property.name.start()..property.name.end());
        let member = Member::new(key, node(&property.value, source)?);
        insert_once(&mut members, property.name.as_str().to_owned(), member)?;
    }
    Ok(members)
}

fn node(parsed: &ast::Value, source: &Arc<Source>) -> Fallible<Node> {
    let content = match parsed {
        ast::Value::StringLit(text) => NodeContent::Scalar(text.value.as_ref().into()),
        ast::Value::NumberLit(digits) => NodeContent::Scalar(number(digits.value)),
        ast::Value::BooleanLit(truth) => NodeContent::Scalar(truth.value.into()),
        ast::Value::NullKeyword(_) => NodeContent::Scalar(Value::none()),
        ast::Value::Array(array) => {
            let items = array.elements.iter().map(|item| node(item, source));
            NodeContent::List(items.collect::<Fallible<_>>()?)
        }
        ast::Value::Object(object) => NodeContent::Table(members(object, source)?),
    };
    Ok(Node { span: source.span(parsed.start()..parsed.end()), content })
}

/// The file's root value. An empty file is an empty list.
pub fn parse(file: &File) -> Fallible<Node> {
    let source = file.source()?;
    // The parser cannot be stopped part way, so the size is judged first. Text may hold commas too.
    let estimated_cells = source.text.matches(',').count() / 2;
    size::check_cells(estimated_cells, &source.start())?;

    let options = ParseOptions { allow_missing_commas: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(&source.text, &Default::default(), &options);
    let parsed = parsed.map_err(|error| {
        let span = source.span(error.range().start..error.range().end);
        syntax_error(&span, error.kind().to_string())
    })?;
    match parsed.value {
        Some(root) => node(&root, &source),
        None => Ok(Node { span: source.start(), content: NodeContent::List(Vec::new()) }),
    }
}

//! One entry with a `matrix` into an entry for each combination of its values.

use super::node::{Content, Member, Members, Node};
use crate::diag::{Code, Diagnostic, Span};
use crate::expr::{Dialect, Expr, Lookup, Names, Template, TemplateText, Value, value};
use crate::limits;

pub const KEY: &str = "matrix";

type Errors = Vec<Diagnostic>;

/// Every combination, with the first key changing slowest.
pub fn combinations(matrix: &Node) -> Result<Vec<Members>, Diagnostic> {
    let mut combinations = vec![Members::new()];
    for (name, member) in matrix.members()? {
        let values = member.node.one_or_more()?;
        if combinations.len().saturating_mul(values.len()) > limits::PIECES {
            return Err(Diagnostic::limit(format!(
                "this matrix makes more than {} entries",
                limits::PIECES
            ))
            .at(&matrix.span));
        }
        let extended = |combination: &Members, node: &Node| {
            let mut longer = combination.clone();
            longer.insert(name.clone(), Member::new(member.key.clone(), node.clone()));
            longer
        };
        combinations = combinations
            .iter()
            .flat_map(|combination| values.iter().map(|node| extended(combination, node)))
            .collect();
    }
    Ok(combinations)
}

/// A node whose strings are compiled once, to be filled in for each combination.
pub enum Blank {
    Fixed(Node),
    /// Nothing but `{{ expression }}`, which keeps its type.
    Value(Expr, Span),
    Text(Box<Template>, Span),
    List(Vec<Blank>, Span),
    Table(Vec<(String, Span, Blank)>, Span),
}

impl Blank {
    pub fn compile(node: &Node, names: &Names) -> Result<Blank, Errors> {
        let span = node.span.clone();
        let checked =
            |blank: Blank, errors: Errors| if errors.is_empty() { Ok(blank) } else { Err(errors) };
        match (&node.content, node.as_str()) {
            (Content::List(items), _) => Ok(Blank::List(
                items.iter().map(|item| Blank::compile(item, names)).collect::<Result<_, _>>()?,
                span,
            )),
            (Content::Table(members), _) => {
                let member = |(name, member): (&String, &Member)| {
                    Ok((name.clone(), member.key.clone(), Blank::compile(&member.node, names)?))
                };
                Ok(Blank::Table(members.iter().map(member).collect::<Result<_, Errors>>()?, span))
            }
            (_, Some(text)) if text.contains("{{") || text.contains("{%") => {
                let alone = text
                    .strip_prefix("{{")
                    .and_then(|text| text.strip_suffix("}}"))
                    .and_then(|inside| Expr::parse(inside, &span).ok());
                if let Some(expr) = alone {
                    let errors = expr.check(names);
                    return checked(Blank::Value(expr, span), errors);
                }
                let no_files = |_: &str, _: &str| {
                    Err(Diagnostic::new(Code::BadTemplate, "a field cannot include a file")
                        .hint("include it in the template"))
                };
                let template = Template::compile(
                    TemplateText::inline(text, &span),
                    Dialect::Plain,
                    &no_files,
                )?;
                let errors = template.check(&|_| names.clone());
                checked(Blank::Text(Box::new(template), span), errors)
            }
            _ => Ok(Blank::Fixed(node.clone())),
        }
    }

    pub fn fill(&self, lookup: Lookup) -> Result<Node, Diagnostic> {
        let (content, span) = match self {
            Blank::Fixed(node) => return Ok(node.clone()),
            Blank::Value(expr, span) => (Content::Scalar(expr.value(lookup)?), span),
            Blank::Text(template, span) => {
                (Content::Scalar(Value::from(template.render(lookup)?)), span)
            }
            Blank::List(items, span) => (
                Content::List(
                    items.iter().map(|item| item.fill(lookup)).collect::<Result<_, _>>()?,
                ),
                span,
            ),
            Blank::Table(members, span) => {
                let member = |(name, key, blank): &(String, Span, Blank)| {
                    Ok((name.clone(), Member::new(key.clone(), blank.fill(lookup)?)))
                };
                (
                    Content::Table(members.iter().map(member).collect::<Result<_, Diagnostic>>()?),
                    span,
                )
            }
        };
        Ok(Node { span: span.clone(), content })
    }
}

pub fn values(members: &Members) -> Value {
    value::table(members.iter().map(|(name, member)| (name, member.node.value())))
}

/// The entries that a card's `members` stand for. Each field can use the fields written before it.
pub fn expand(
    members: Members,
    defaults: &Members,
    globals: &Value,
) -> Result<Vec<Members>, Errors> {
    let Some(matrix) = members.get(KEY).filter(|matrix| !matrix.is_field) else {
        return Ok(vec![members]);
    };
    let combinations = combinations(&matrix.node).map_err(|error| vec![error])?;
    let varied: Vec<Value> = combinations.iter().map(values).collect();
    let mut card = value::merged([&values(defaults), &values(&members)].into_iter().chain(&varied));
    // A filled-in field has a value of any shape.
    card = value::table(value::members(&card).map(|(name, sample)| {
        (name, if sample.is_string() { Value::none() } else { sample.clone() })
    }));
    let names = Names::default().with_members(&card).with_members(globals).with("card", card);

    let mut blanks = Vec::new();
    for (name, member) in members.iter().filter(|(name, _)| *name != KEY) {
        if combinations[0].contains_key(name) {
            return Err(vec![
                member
                    .node
                    .bad(format!("`{name}` is given both here and in the matrix"))
                    .hint("keep one of them"),
            ]);
        }
        blanks.push((name, member, Blank::compile(&member.node, &names)?));
    }
    let entry = |combination: Members| {
        let mut known = defaults.clone();
        known.extend(
            members
                .iter()
                .map(|(name, member)| (name.clone(), member.clone()))
                .chain(combination.clone()),
        );
        let mut own = Members::new();
        for (name, member, blank) in &blanks {
            let lookup = |name: &str| match value::member(globals, name) {
                Some(global) => global.clone(),
                None if name == "card" => values(&known),
                None => known.get(name).map_or_else(Value::none, |member| member.node.value()),
            };
            let filled =
                Member::new(member.key.clone(), blank.fill(&lookup).map_err(|error| vec![error])?);
            known.insert((*name).clone(), filled.clone());
            own.insert((*name).clone(), filled);
        }
        own.extend(combination);
        Ok(own)
    };
    combinations.into_iter().map(entry).collect()
}

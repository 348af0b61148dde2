//! A parsed file as a tree in which every key and value keeps its place.

use clap::ValueEnum;
use indexmap::IndexMap;

use super::keys::{self, Keys};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, Spanned, nearest, suggest};
use crate::expr::{Expr, Value, value};
use crate::game::PrintOptions;
use crate::limits;
use crate::units::{Mm, Point, Size, parse_piece_size};

#[derive(Clone)]
pub struct Node {
    pub span: Span,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Table(Members),
}

pub type Members = IndexMap<String, Member>;

#[derive(Clone)]
pub struct Member {
    pub key: Span,
    pub node: Node,
    /// Set for a list's column that is a plain field, even if it is named `back` or `template`.
    pub is_field: bool,
}

impl Member {
    pub fn new(key: Span, node: Node) -> Member {
        Member { key, node, is_field: false }
    }
}

impl Node {
    pub fn scalar(value: Value, span: &Span) -> Node {
        Node { span: span.clone(), content: Content::Scalar(value) }
    }

    pub fn value(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => value::list(items.iter().map(Node::value)),
            Content::Table(members) => {
                value::table(members.iter().map(|(key, member)| (key, member.node.value())))
            }
        }
    }

    pub fn bad(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadValue, message).at(&self.span)
    }

    /// An error for a value of the wrong kind.
    pub fn expected(&self, wanted: &str, example: &str) -> Diagnostic {
        self.bad(format!("expected {wanted}, found {}", value::quoted(&self.value())))
            .hint(format!("write it like {example}"))
    }

    /// A parser's complaint, whose cure follows a semicolon.
    pub fn refused(&self, complaint: &str) -> Diagnostic {
        let (message, hint) =
            complaint.rsplit_once("; ").unwrap_or((complaint, "correct the value"));
        self.bad(message).hint(hint)
    }

    fn as_scalar(&self) -> Option<&Value> {
        if let Content::Scalar(value) = &self.content { Some(value) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_scalar()?.as_str()
    }

    pub fn members(&self) -> Fallible<&Members> {
        match &self.content {
            Content::Table(members) => Ok(members),
            _ => Err(self
                .expected("a table", "{ key = value }, or under a [heading] in single brackets")),
        }
    }

    pub fn list(&self) -> Fallible<&[Node]> {
        match &self.content {
            Content::List(items) => Ok(items),
            _ => Err(self
                .expected("a list", "[first, second], or under [[headings]] in double brackets")),
        }
    }

    /// A list's items, or else the node alone.
    pub fn one_or_more(&self) -> Fallible<&[Node]> {
        match self.list() {
            Ok([]) => Err(self.bad("this list is empty").hint("give at least one item")),
            Ok(items) => Ok(items),
            Err(_) => Ok(std::slice::from_ref(self)),
        }
    }

    pub fn text(&self) -> Fallible<String> {
        self.as_str().map(str::to_owned).ok_or_else(|| self.expected("text", "\"this\", in quotes"))
    }

    /// Text, or a number as it was typed: the version `1.10` is not `1.1`.
    pub fn label(&self) -> Fallible<String> {
        if self.as_scalar().is_some_and(Value::is_number) {
            Ok(self.span.text().to_owned())
        } else {
            self.text()
        }
    }

    pub fn spanned_text(&self) -> Fallible<Spanned<String>> {
        Ok(Spanned { value: self.text()?, span: self.span.clone() })
    }

    pub fn boolean(&self) -> Fallible<bool> {
        self.as_scalar()
            .and_then(Value::as_bool)
            .ok_or_else(|| self.expected("true or false", "true, without quotes"))
    }

    pub fn number(&self) -> Fallible<f64> {
        self.as_scalar()
            .and_then(Value::as_f64)
            .ok_or_else(|| self.expected("a number", "3, without quotes"))
    }

    pub fn whole<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(
        &self,
        range: std::ops::RangeInclusive<T>,
    ) -> Fallible<T> {
        let number =
            self.as_scalar().and_then(Value::as_i64).and_then(|number| T::try_from(number).ok());
        let (least, most) = (range.start(), range.end());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(
                &format!("a whole number from {least} to {most}"),
                &format!("{least}, without quotes"),
            )
        })
    }

    /// One of an enum's words, in any letter case.
    pub fn keyword<T: ValueEnum>(&self) -> Fallible<T> {
        let typed = self.text()?;
        T::from_str(&typed.trim().replace(['_', ' '], "-"), true).map_err(|_| {
            let words: Vec<_> =
                T::value_variants().iter().filter_map(T::to_possible_value).collect();
            self.bad(format!("`{typed}` is not one of the choices here"))
                .hint(suggest(&typed, words.iter().map(|word| word.get_name())))
        })
    }

    fn parsed<T>(
        &self,
        wanted: &str,
        example: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Fallible<T> {
        let scalar = self
            .as_scalar()
            .filter(|scalar| !scalar.is_bool())
            .ok_or_else(|| self.expected(wanted, example))?;
        parse(&value::text(scalar)).map_err(|complaint| self.refused(&complaint))
    }

    pub fn distance(&self) -> Fallible<Mm> {
        self.parsed("a length", "\"3mm\"", PrintOptions::parse_distance)
    }

    pub fn point(&self) -> Fallible<Point> {
        let length = |node: &Node| node.parsed("a length", "\"3mm\"", str::parse);
        match self.list() {
            Ok([x, y]) => Ok(Point::new(length(x)?, length(y)?)),
            _ => Err(self.expected("two lengths", "[\"10mm\", \"5mm\"]")),
        }
    }

    pub fn size_by(&self, parse: fn(&str) -> Result<Size, String>) -> Fallible<Size> {
        const SMALLEST: Mm = Mm(1.0);
        let size = self.parsed("a size", "\"63x88mm\"", parse)?;
        if size.width.max(size.height) > limits::LENGTH {
            return Err(Diagnostic::limit(format!("{size} is longer than {}", limits::LENGTH))
                .at(&self.span));
        }
        if size.width.min(size.height) < SMALLEST {
            return Err(self
                .bad(format!("{size} is too small to print"))
                .hint(format!("make each side at least {SMALLEST}")));
        }
        Ok(size)
    }

    pub fn size(&self) -> Fallible<Size> {
        self.size_by(parse_piece_size)
    }

    pub fn expression(&self) -> Fallible<Expr> {
        Expr::parse(
            self.as_str()
                .ok_or_else(|| self.expected("an expression", "\"cost < 3\", in quotes"))?,
            &self.span,
        )
    }

    /// A number, or an expression that gives one.
    pub fn amount(&self) -> Fallible<Expr> {
        match self.number() {
            Ok(number) => Expr::parse(&number.to_string(), &self.span),
            Err(_) if self.as_str().is_some() => self.expression(),
            Err(_) => Err(self.expected("a number or an expression", "4 or \"2 * players\"")),
        }
    }
}

/// A table with known keys. Reading it records its errors, so that all are found in one run.
pub struct Table<'a> {
    pub span: &'a Span,
    members: &'a Members,
    keys: Keys,
    diagnostics: &'a Diagnostics,
    has_failed: std::cell::Cell<bool>,
}

impl<'a> Table<'a> {
    pub fn new(node: &'a Node, keys: Keys, diagnostics: &'a Diagnostics) -> Option<Table<'a>> {
        let members = diagnostics.keep(node.members())?;
        let table =
            Table { span: &node.span, members, keys, diagnostics, has_failed: false.into() };
        for (key, member) in members.iter().filter(|(key, _)| !table.takes(key)) {
            table.fail(
                Diagnostic::new(Code::UnknownKey, format!("unknown key `{key}`"))
                    .at(&member.key)
                    .hint(suggest(key, keys::names(keys))),
            );
        }
        Some(table)
    }

    pub fn takes(&self, key: &str) -> bool {
        keys::names(self.keys).any(|own| own == key)
    }

    pub fn fail(&self, error: Diagnostic) {
        self.has_failed.set(true);
        self.diagnostics.push(error);
    }

    /// Whether any key was unknown, missing or unreadable.
    pub fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    pub fn member(&self, key: &str) -> Option<&'a Member> {
        debug_assert!(self.takes(key), "`{key}` is not among this table's keys");
        self.members.get(key)
    }

    pub fn node(&self, key: &str) -> Option<&'a Node> {
        self.member(key).map(|member| &member.node)
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Fallible<T>) -> Option<T> {
        read(self.node(key)?).map_err(|error| self.fail(error)).ok()
    }

    pub fn required<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Fallible<T>) -> Option<T> {
        let unknown = self.members.keys().map(String::as_str).filter(|own| !self.takes(own));
        let is_misspelt = unknown.into_iter().any(|own| nearest(own, [key]).is_some());
        if self.node(key).is_none() && !is_misspelt {
            self.fail(
                Diagnostic::new(Code::MissingKey, format!("this table needs `{key}`"))
                    .at(self.span)
                    .hint(format!("add `{key} = …`")),
            );
        }
        self.optional(key, read)
    }
}

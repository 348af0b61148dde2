//! The tree that a TOML, JSON or YAML file is parsed into. Every key and value keeps its span.

use indexmap::IndexMap;

use crate::diag::{Code, Diagnostic, Fallible, Span, Spanned};
use crate::expr::{Value, value};
use crate::game::Field;

/// A value in a file, and where it is written.
#[derive(Clone)]
pub struct Node {
    pub span: Span,
    pub content: NodeContent,
}

/// What a node holds.
#[derive(Clone)]
pub enum NodeContent {
    /// A value whose parts, if it has any, have no spans of their own.
    Scalar(Value),
    List(Vec<Node>),
    Table(Members),
}

/// The members of a table by name, in file order.
pub type Members = IndexMap<String, Member>;

/// One key of a table, with its value.
#[derive(Clone)]
pub struct Member {
    /// Where the key is written.
    pub key: Span,
    pub node: Node,
    /// Set for a list's column that is a plain field, even if it is named `back` or `template`.
    pub is_field: bool,
}

impl Member {
    /// A member that is a field or not according to its name alone.
    pub fn new(key: Span, node: Node) -> Member {
        Member { key, node, is_field: false }
    }
}

/// Members as a table, without their spans.
pub fn values_of(members: &Members) -> Value {
    value::table(members.iter().map(|(name, member)| (name, member.node.value())))
}

/// Members as the fields of an entry. Of two with one name, the later one wins.
pub fn fields_of<'a>(
    members: impl IntoIterator<Item = (&'a String, &'a Member)>,
) -> IndexMap<String, Field> {
    let mut fields = IndexMap::new();
    for (name, Member { node, .. }) in members {
        fields.insert(name.clone(), Spanned { value: node.value(), span: node.span.clone() });
    }
    fields
}

impl Node {
    pub fn scalar(value: Value, span: &Span) -> Node {
        Node { span: span.clone(), content: NodeContent::Scalar(value) }
    }

    /// The node and all that is in it, without the spans.
    pub fn value(&self) -> Value {
        match &self.content {
            NodeContent::Scalar(value) => value.clone(),
            NodeContent::List(items) => value::list(items.iter().map(Node::value)),
            NodeContent::Table(members) => values_of(members),
        }
    }

    /// A `bad-value` error at this node.
    pub fn bad_value(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadValue, message).at(&self.span)
    }

    /// The error for a value of the wrong type, with an example of the right one.
    pub fn expected(&self, wanted: &str, example: &str) -> Diagnostic {
        self.bad_value(format!("expected {wanted}, found {}", value::quoted(&self.value())))
            .hint(format!("write it like {example}"))
    }

    /// The error for a value that a parser refused. What follows the last semicolon of the parser's
    /// complaint becomes the hint.
    pub fn refused(&self, complaint: &str) -> Diagnostic {
        match complaint.rsplit_once("; ") {
            Some((message, hint)) => self.bad_value(message).hint(hint),
            None => self.bad_value(complaint).hint("correct the value"),
        }
    }

    pub(super) fn as_scalar(&self) -> Option<&Value> {
        match &self.content {
            NodeContent::Scalar(value) => Some(value),
            NodeContent::List(_) | NodeContent::Table(_) => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_scalar()?.as_str()
    }

    pub fn is_table(&self) -> bool {
        matches!(self.content, NodeContent::Table(_))
    }

    /// Whether this is a list with a table among its items, as a list of cards is.
    pub fn is_list_of_tables(&self) -> bool {
        matches!(&self.content, NodeContent::List(items) if items.iter().any(Node::is_table))
    }

    /// The members of a node that must be a table.
    pub fn members(&self) -> Fallible<&Members> {
        const EXAMPLE: &str = "{ key = value }, or under a [heading] in single brackets";
        match &self.content {
            NodeContent::Table(members) => Ok(members),
            _ => Err(self.expected("a table", EXAMPLE)),
        }
    }

    /// The items of a node that must be a list.
    pub fn list(&self) -> Fallible<&[Node]> {
        const EXAMPLE: &str = "[first, second], or under [[headings]] in double brackets";
        match &self.content {
            NodeContent::List(items) => Ok(items),
            _ => Err(self.expected("a list", EXAMPLE)),
        }
    }

    /// The items of a list that must not be empty. Any other node stands for a list of itself.
    pub fn one_or_more(&self) -> Fallible<&[Node]> {
        match &self.content {
            NodeContent::List(items) if items.is_empty() => {
                Err(self.bad_value("this list is empty").hint("give at least one item"))
            }
            NodeContent::List(items) => Ok(items),
            _ => Ok(std::slice::from_ref(self)),
        }
    }

    /// Reads each of the items that `one_or_more` gives, and stops at the first error.
    pub fn read_each<T>(&self, read: impl FnMut(&Node) -> Fallible<T>) -> Fallible<Vec<T>> {
        self.one_or_more()?.iter().map(read).collect()
    }
}

//! Fills in the `{{ }}` in the values of an entry or a board that has a matrix.

use std::sync::Arc;

use super::node::{Member, Members, Node, NodeContent};
use crate::diag::{Code, Diagnostic, Fallible, Span};
use crate::expr::{Dialect, Expr, Lookup, Names, Template, TemplateText, Value};

/// A node whose texts are compiled once, to be filled in for each combination of a matrix.
pub enum NodeTemplate {
    /// A value with nothing to fill in.
    Fixed(Node),
    /// Text that is nothing but `{{ expression }}`, whose value keeps its type.
    Expression(Expr, Span),
    /// Any other text with tags in it.
    Text(Box<Template>, Span),
    List(Vec<NodeTemplate>, Span),
    Table(Vec<MemberTemplate>, Span),
}

/// One member of a table, whose value is still to be filled in.
pub struct MemberTemplate {
    pub name: String,
    key: Span,
    value: NodeTemplate,
}

impl MemberTemplate {
    /// Compiles the member's value, which may use only these names.
    pub fn compile(name: &str, member: &Member, names: &Names) -> Result<Self, Vec<Diagnostic>> {
        let value = NodeTemplate::compile(&member.node, names)?;
        Ok(MemberTemplate { name: name.to_owned(), key: member.key.clone(), value })
    }

    /// The member with its value filled in.
    pub fn fill(&self, lookup: Lookup) -> Fallible<Member> {
        Ok(Member::new(self.key.clone(), self.value.fill(lookup)?))
    }
}

impl NodeTemplate {
    /// Compiles every text in the node. They may use only these names.
    pub fn compile(node: &Node, names: &Names) -> Result<NodeTemplate, Vec<Diagnostic>> {
        match &node.content {
            NodeContent::List(items) => {
                let items = items.iter().map(|item| NodeTemplate::compile(item, names));
                Ok(NodeTemplate::List(items.collect::<Result<_, _>>()?, node.span.clone()))
            }
            NodeContent::Table(members) => {
                let members = members
                    .iter()
                    .map(|(name, member)| MemberTemplate::compile(name, member, names));
                Ok(NodeTemplate::Table(members.collect::<Result<_, _>>()?, node.span.clone()))
            }
            NodeContent::Scalar(_) => match node.as_str() {
                Some(text) if text.contains("{{") || text.contains("{%") => {
                    NodeTemplate::compile_text(text, &node.span, names)
                }
                _ => Ok(NodeTemplate::Fixed(node.clone())),
            },
        }
    }

    fn compile_text(text: &str, span: &Span, names: &Names) -> Result<Self, Vec<Diagnostic>> {
        let errors;
        let compiled = if let Some(expr) = lone_expression(text, span) {
            errors = expr.check(names);
            NodeTemplate::Expression(expr, span.clone())
        } else {
            let refuse_include = |_: &str, _: &str| {
                let error = Diagnostic::new(Code::BadTemplate, "a field cannot include a file");
                Err(error.hint("include it in the template"))
            };
            let text = TemplateText::inline(text, span);
            let template = Template::compile(text, Dialect::Plain, &refuse_include)?;
            errors = template.check(&|_| names.clone());
            NodeTemplate::Text(Box::new(template), span.clone())
        };
        if errors.is_empty() { Ok(compiled) } else { Err(errors) }
    }

    /// The node with every text filled in. It keeps the spans of what was written.
    pub fn fill(&self, lookup: Lookup) -> Fallible<Node> {
        match self {
            NodeTemplate::Fixed(node) => Ok(node.clone()),
            NodeTemplate::Expression(expr, span) => Ok(Node::scalar(expr.value(lookup)?, span)),
            NodeTemplate::Text(template, span) => {
                Ok(Node::scalar(Value::from(template.render(lookup, &Arc::default())?), span))
            }
            NodeTemplate::List(items, span) => {
                let items = items.iter().map(|item| item.fill(lookup)).collect::<Fallible<_>>()?;
                Ok(Node { span: span.clone(), content: NodeContent::List(items) })
            }
            NodeTemplate::Table(templates, span) => {
                let mut members = Members::new();
                for template in templates {
                    members.insert(template.name.clone(), template.fill(lookup)?);
                }
                Ok(Node { span: span.clone(), content: NodeContent::Table(members) })
            }
        }
    }
}

/// The expression of a text that is nothing but `{{ expression }}`.
fn lone_expression(text: &str, span: &Span) -> Option<Expr> {
    let inside = text.strip_prefix("{{")?.strip_suffix("}}")?;
    Expr::parse(inside, span).ok()
}

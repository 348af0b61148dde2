//! The declaration of one field, and the check of a value against it.

use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, suggest};
use crate::expr::{Expr, Value, value};
use crate::game::{DeclaredField, FieldType};
use crate::load::keys;
use crate::load::node::{Member, Node, NodeContent, TableReader};
use crate::units::rounded;

/// What a component's `fields` table says about one field.
pub struct FieldDeclaration {
    /// Where the field's name is written in `fields`.
    pub span: Span,
    pub field_type: Option<FieldType>,
    /// The range of its numbers, and which end is the better.
    pub(super) numbers: DeclaredField,
    /// The values that the field, or each of its items, may have.
    pub values: Option<Vec<Value>>,
    pub(super) is_optional: bool,
    /// The keys that a field which is a table may have.
    pub keys: Option<Vec<String>>,
    /// The expression that gives the field from the others.
    pub compute: Option<Expr>,
    /// Set for a translation that is declared only by way of the field that it translates.
    pub(super) is_implied: bool,
}

impl FieldDeclaration {
    /// A declaration that allows any value, or none.
    fn unconstrained(span: &Span) -> FieldDeclaration {
        FieldDeclaration {
            span: span.clone(),
            field_type: None,
            numbers: DeclaredField::default(),
            values: None,
            is_optional: true,
            keys: None,
            compute: None,
            is_implied: false,
        }
    }

    /// Reads one member of `fields`. Whatever is wrong in it is reported, and constrains nothing.
    pub(super) fn read(member: &Member, diagnostics: &Diagnostics) -> FieldDeclaration {
        let Some(table) = TableReader::new(&member.node, keys::FIELD, diagnostics) else {
            return FieldDeclaration::unconstrained(&member.key);
        };
        let keys = table.optional("keys", |node| node.read_each(Node::text));
        let mut field_type = table.optional("type", Node::keyword);
        if field_type.is_none() && keys.is_some() {
            field_type = Some(FieldType::Table);
        }
        let min = table.optional("min", Node::number);
        let max = table.optional("max", Node::number);
        let values = table.optional("values", |node| node.read_each(|item| Ok(item.value())));
        let compute = table.optional("compute", Node::expression);
        // A broken declaration must not also fault every card.
        let is_optional = table.is_true("optional") || table.has_failed();
        if min.zip(max).is_some_and(|(min, max)| min > max) {
            diagnostics.push(member.node.bad_value("`min` is above `max`").hint("swap them"));
        }
        FieldDeclaration {
            span: member.key.clone(),
            field_type,
            numbers: DeclaredField {
                field_type,
                min,
                max,
                better: table.optional("better", Node::keyword),
            },
            values,
            is_optional,
            keys,
            compute,
            is_implied: false,
        }
    }

    /// The declaration of a translation of this field, which keeps the type and no more.
    pub(super) fn for_translation(&self) -> FieldDeclaration {
        FieldDeclaration {
            field_type: self.field_type,
            keys: self.keys.clone(),
            is_implied: true,
            ..FieldDeclaration::unconstrained(&self.span)
        }
    }

    /// Checks the value of the field `name`, and gives it as the entry will hold it: the declared
    /// keys that a table leaves out are 0.
    pub fn admit(&self, name: &str, node: &Node) -> Fallible<Value> {
        let mut given = node.value();
        // An expression may give a number where text is wanted, and has no quotes to add.
        let is_from_expression = node.span.text().contains("{{") || self.compute.is_some();
        if self.field_type == Some(FieldType::Text) && is_from_expression {
            given = Value::from(value::text(&given));
        }
        if let Some(field_type) = self.field_type {
            check_type(name, &given, field_type, node)?;
        }
        if given.is_map() {
            self.check_members(name, &given, node)?;
        } else {
            self.check_items(name, &given, node)?;
        }

        let Some(keys) = &self.keys else { return Ok(given) };
        let value_of = |key| value::member(&given, key).cloned().unwrap_or_else(|| Value::from(0));
        Ok(value::table(keys.iter().map(|key| (key, value_of(key)))))
    }

    /// Checks each key and value of a field that is a table.
    fn check_members(&self, name: &str, table: &Value, node: &Node) -> Fallible<()> {
        for (key, member) in value::members(table) {
            let span = match &node.content {
                NodeContent::Table(members) => &members[key].key,
                _ => &node.span,
            };
            if let Some(keys) = &self.keys
                && !keys.iter().any(|declared| declared == key)
            {
                let message = format!("`{name}` has no key `{key}`");
                let hint = suggest(key, keys.iter().map(String::as_str));
                return Err(Diagnostic::new(Code::UnknownField, message).at(span).hint(hint));
            }
            self.check_item(&format!("{name}.{key}"), member, span)?;
        }
        Ok(())
    }

    /// Checks each item of a field that is a list, or else its one value.
    fn check_items(&self, name: &str, given: &Value, node: &Node) -> Fallible<()> {
        for (index, item) in value::items(given).iter().enumerate() {
            let item_node = match &node.content {
                NodeContent::List(items) => items.get(index).unwrap_or(node),
                _ => node,
            };
            self.check_item(name, item, &item_node.span)?;
        }
        Ok(())
    }

    /// Checks one value against `values`, `min` and `max`.
    fn check_item(&self, name: &str, item: &Value, span: &Span) -> Fallible<()> {
        if let Some(allowed) = &self.values
            && !allowed.contains(item)
        {
            let error = must_be(name, item, "one of its declared values", span);
            return Err(error.hint(allowed_values_hint(item, allowed)));
        }
        if !value::as_number(item).is_some_and(|number| self.numbers.is_in_range(number))
            && let Some(range) = self.range_in_words()
        {
            return Err(must_be(name, item, &range, span)
                .see(&self.span, "declared here")
                .hint("change the value, or the declaration"));
        }
        Ok(())
    }

    /// What `min` and `max` demand, if either is given.
    fn range_in_words(&self) -> Option<String> {
        const DECIMALS: usize = 9;
        let min = self.numbers.min.map(|min| rounded(min, DECIMALS));
        let max = self.numbers.max.map(|max| rounded(max, DECIMALS));
        match (min, max) {
            (Some(min), Some(max)) => Some(format!("a number from {min} to {max}")),
            (Some(min), None) => Some(format!("a number of at least {min}")),
            (None, Some(max)) => Some(format!("a number of at most {max}")),
            (None, None) => None,
        }
    }
}

fn check_type(name: &str, given: &Value, field_type: FieldType, node: &Node) -> Fallible<()> {
    let is_of_type = match field_type {
        FieldType::Text => given.is_string(),
        FieldType::Integer => value::as_number(given).is_some_and(|number| number.fract() == 0.0),
        FieldType::Number => value::as_number(given).is_some(),
        FieldType::Boolean => given.is_bool(),
        FieldType::List => given.is_array(),
        FieldType::Table => given.is_map(),
    };
    if is_of_type {
        return Ok(());
    }
    let (wanted, example) = match field_type {
        FieldType::Text => ("text", "\"this\", in quotes"),
        FieldType::Integer => ("a whole number", "3, without quotes"),
        FieldType::Number => ("a number", "2.5, without quotes"),
        FieldType::Boolean => ("true or false", "true, without quotes"),
        FieldType::List => ("a list", "[\"first\", \"second\"]"),
        FieldType::Table => {
            ("a table", "{ key = 1 }, or in a spreadsheet as columns like `adds.food`")
        }
    };
    Err(must_be(name, given, wanted, &node.span).hint(format!("write it like {example}")))
}

fn must_be(name: &str, given: &Value, wanted: &str, span: &Span) -> Diagnostic {
    let message = format!("`{name}` is {}, but must be {wanted}", value::quoted(given));
    Diagnostic::new(Code::BadValue, message).at(span)
}

fn allowed_values_hint(item: &Value, allowed: &[Value]) -> String {
    let typed = value::text(item);
    let words: Vec<String> = allowed.iter().map(value::text).collect();
    // The number 3 and the text "3" read alike, and are different values.
    if words.contains(&typed) {
        "write it as the declaration does, with or without quotes".to_owned()
    } else {
        suggest(&typed, words.iter().map(String::as_str))
    }
}

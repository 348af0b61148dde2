//! Turns one row into one entry: its defaults, declared and computed fields, copies and templates.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::row::{CardRow, EntrySettings, back_template, field_members};
use crate::diag::{Diagnostic, Fallible, Spanned};
use crate::expr::{Expr, Names, Value, value};
use crate::game::{Component, Copies, Entry, Field, FileName};
use crate::limits;
use crate::load::fields::FieldDeclaration;
use crate::load::loader::Loader;
use crate::load::node::{Members, Node};

type Fields = IndexMap<String, Field>;

/// Reads the rows of one component.
pub struct EntryReader<'a> {
    loader: &'a Loader<'a>,
    settings: &'a EntrySettings,
    /// A made-up card with every field that any row has.
    sample: &'a Value,
    /// The names that an expression about a row may use.
    names: &'a Names,
    /// The expressions for `copies` by their text, since many cards give the same one.
    parsed_copies: HashMap<String, Expr>,
    /// For each entry so far, whether its own row gives its copies.
    pub has_own_copies: Vec<bool>,
}

impl<'a> EntryReader<'a> {
    pub fn new(
        loader: &'a Loader<'a>,
        settings: &'a EntrySettings,
        sample: &'a Value,
        names: &'a Names,
    ) -> EntryReader<'a> {
        EntryReader {
            loader,
            settings,
            sample,
            names,
            parsed_copies: HashMap::new(),
            has_own_copies: Vec::new(),
        }
    }

    /// Adds the row to the component, unless the component's `where` does not pick it. A row with
    /// errors is added too, as a faulty entry.
    pub fn add(&mut self, row: CardRow, component: &mut Component) {
        let own_copies = row.members.get("copies").filter(|copies| !copies.node.value().is_none());
        let has_own_copies = own_copies.is_some();
        let row = self.with_defaults(row);
        let mut errors = Vec::new();
        let fields = self.fields(&row, &mut errors);
        match self.is_picked(&row, &fields) {
            Ok(true) => {}
            Ok(false) => return self.record_unpicked(row, &fields, component),
            Err(error) => errors.push(error.moved_to(&row.span, "tested here")),
        }

        let copies = self.copies(&row, &fields).unwrap_or_else(|error| {
            errors.push(error);
            component.is_incomplete = true;
            Copies::Fixed(1)
        });
        let front = self.front(&row).unwrap_or_else(|error| {
            errors.push(error);
            None
        });
        let back = self.back(&row).unwrap_or_else(|error| {
            errors.push(error);
            None
        });
        let entry = Entry {
            span: row.span,
            label: Entry::label_for(&fields, self.settings.slots.name_fields(), component),
            fields,
            copies,
            size: self.settings.size,
            front,
            back,
            back_entry: None,
            board: None,
            is_faulty: !errors.is_empty(),
        };
        self.report(errors, &entry);
        component.entries.push(entry.into());
        self.has_own_copies.push(has_own_copies);
    }

    /// The row with the component's defaults for whatever it leaves out or leaves blank.
    fn with_defaults(&self, mut row: CardRow) -> CardRow {
        row.members.retain(|_, member| !member.node.value().is_none());
        for (name, default) in &self.settings.defaults {
            row.members.entry(name.clone()).or_insert_with(|| default.clone());
        }
        row
    }

    /// The value of a name in an expression about a row that has these fields.
    fn lookup(&self, fields: &Fields, players: Option<u32>, name: &str) -> Value {
        match value::member(&self.loader.globals, name) {
            Some(_) if name == "players" => players.map_or_else(Value::none, Value::from),
            Some(global) => global.clone(),
            None if name == "card" => value::padded(&Entry::values_of(fields), self.sample),
            None => match (fields.get(name), value::member(self.sample, name)) {
                (Some(field), Some(sample)) => value::padded(&field.value, sample),
                (None, None) if name == "tables" => self.loader.tables.clone(),
                _ => Value::none(),
            },
        }
    }

    /// The row's fields, with the computed ones. One that breaks its declaration is kept as given.
    fn fields(&self, row: &CardRow, errors: &mut Vec<Diagnostic>) -> Fields {
        let schema = self.settings.schema.as_ref();
        let mut fields = Fields::new();
        for (name, member) in field_members(&row.members) {
            let value = match schema {
                Some(schema) => schema.admit(name, member).unwrap_or_else(|error| {
                    errors.push(error);
                    member.node.value()
                }),
                None => member.node.value(),
            };
            fields.insert(name.clone(), Spanned { value, span: member.node.span.clone() });
        }

        let Some(schema) = schema else { return fields };
        errors.extend(schema.missing(&row.members, &row.span));
        for (name, expr) in &schema.computed {
            // To compute from a wrong field would only report its fault again.
            if !errors.is_empty() {
                break;
            }
            match self.compute(name, expr, &schema.fields[name], &fields) {
                Ok(value) if value.is_none() => {}
                Ok(value) => {
                    fields.insert(name.clone(), Spanned { value, span: expr.span().clone() });
                }
                Err(error) => errors.push(error.moved_to(&row.span, "computed here")),
            }
        }
        fields
    }

    /// The value of a computed field. It has none if it reads a field that the row leaves out.
    fn compute(
        &self,
        field_name: &str,
        expr: &Expr,
        declaration: &FieldDeclaration,
        fields: &Fields,
    ) -> Fallible<Value> {
        let players = self.loader.info.players();
        let value = expr.value(&|name| self.lookup(fields, players, name))?;
        if value.is_none() {
            return Ok(value);
        }
        declaration.admit(field_name, &Node::scalar(value, expr.span()))
    }

    fn is_picked(&self, row: &CardRow, fields: &Fields) -> Fallible<bool> {
        let players = self.loader.info.players();
        match &self.settings.filter {
            Some(filter) if row.is_from_source => {
                filter.picks(&|name| self.lookup(fields, players, name))
            }
            _ => Ok(true),
        }
    }

    /// Remembers a row that `where` did not pick, to warn of it if no other component does.
    fn record_unpicked(&self, row: CardRow, fields: &Fields, component: &Component) {
        let copies = row.members.get("copies");
        let is_left_out_on_purpose = copies.is_some_and(|copies| copies.node.number() == Ok(0.0));
        if !is_left_out_on_purpose {
            let card_name = Entry::name_in(&Entry::values_of(fields));
            self.loader.unpicked_rows.add(row.span, card_name, &component.name);
        }
    }

    fn front(&self, row: &CardRow) -> Fallible<Option<FileName>> {
        match reserved_node(row, &self.settings.defaults, "template") {
            Some(node) => node.spanned_text().map(Some),
            None => Ok(self.settings.front.clone()),
        }
    }

    fn back(&self, row: &CardRow) -> Fallible<Option<FileName>> {
        match reserved_node(row, &self.settings.defaults, "back") {
            Some(node) => back_template(node),
            None => Ok(self.settings.back.clone()),
        }
    }

    fn copies(&mut self, row: &CardRow, fields: &Fields) -> Fallible<Copies> {
        let Some(node) = reserved_node(row, &self.settings.defaults, "copies") else {
            return Ok(Copies::Fixed(1));
        };
        let number = match node.as_str() {
            Some(text) if is_expression(text, node) => {
                let expr = self.parse_copies(text, node)?;
                return self.evaluate_copies(&expr, node, fields);
            }
            Some(text) => match value::spelt_number(text).as_ref().and_then(value::as_number) {
                Some(number) => value::number(number),
                None => node.value(),
            },
            None => node.value(),
        };
        copy_count(&number, node).map(Copies::Fixed)
    }

    fn parse_copies(&mut self, text: &str, node: &Node) -> Fallible<Expr> {
        if let Some(expr) = self.parsed_copies.get(text) {
            return Ok(expr.clone());
        }
        let expr = node.expression()?;
        if let Some(mistake) = expr.check(self.names).into_iter().next() {
            return Err(mistake);
        }
        self.parsed_copies.insert(text.to_owned(), expr.clone());
        Ok(expr)
    }

    /// Evaluates an expression for `copies`, at every player count if it depends on that.
    fn evaluate_copies(&self, expr: &Expr, node: &Node, fields: &Fields) -> Fallible<Copies> {
        let copies_at = |players: Option<u32>| {
            let number = expr.value(&|name| self.lookup(fields, players, name));
            copy_count(&number.map_err(|error| error.at(&node.span))?, node)
        };
        if !expr.reads_players() || self.loader.info.players().is_none() {
            return copies_at(None).map(Copies::Fixed);
        }
        let mut by_players = BTreeMap::new();
        for players in self.loader.info.player_counts() {
            by_players.insert(players, copies_at(Some(players))?);
        }
        Ok(Copies::ByPlayers(by_players))
    }

    /// Records an entry's errors, and names it in those that lie within it. A fault in `defaults`
    /// or in a header is left unnamed, so that it is one fault however many cards it touches.
    fn report(&self, errors: Vec<Diagnostic>, entry: &Entry) {
        for error in errors {
            let is_in_entry = error.span.as_ref().is_none_or(|span| entry.span.contains(span));
            let error = if is_in_entry { error.labelled(&entry.label) } else { error };
            self.loader.diagnostics.push(error);
        }
    }
}

/// The value of a reserved key. A column that has the key's name but is a field does not count.
fn reserved_node<'a>(row: &'a CardRow, defaults: &'a Members, key: &str) -> Option<&'a Node> {
    let in_row = row.members.get(key).filter(|member| !member.is_field);
    in_row.or(defaults.get(key).filter(|member| !member.is_field)).map(|member| &member.node)
}

/// Whether the text of `copies` is an expression. In a spreadsheet, text that names neither
/// `players` nor `vars` is far likelier a slip.
fn is_expression(text: &str, node: &Node) -> bool {
    node.span.source.path.to_lowercase().ends_with(".toml")
        || text.contains("players")
        || text.contains("vars.")
}

/// Checks that the value of `copies`, which is written at `node`, is a count within the limit.
fn copy_count(number: &Value, node: &Node) -> Fallible<u32> {
    if let Some(count) = number.as_f64()
        && count > limits::PIECES as f64
    {
        let message = format!("{count} copies are more than {}", limits::PIECES);
        let hint = "lower the number; if this column is no count of copies, rename it";
        return Err(Diagnostic::limit(message).at(&node.span).hint(hint));
    }
    match number.as_u64() {
        Some(count) => Ok(count as u32),
        None => {
            let given = value::quoted(number);
            let error =
                node.bad_value(format!("copies must be a whole number from 0, not {given}"));
            Err(error.hint("write it like 3 or \"2 * players\""))
        }
    }
}

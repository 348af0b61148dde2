//! Turns the rows of a card list into the entries of a deck or a set of tokens.

mod backs;
mod reader;
mod row;
mod slips;

use super::fields::FieldSchema;
use super::loader::Loader;
use super::matrix;
use super::node::Members;
use super::slots::{field_named, unknown_field};
use crate::diag::Diagnostic;
use crate::expr::{Names, Value, value};
use crate::game::Component;
use crate::limits;
use reader::EntryReader;
use row::field_members;

pub use row::{CardRow, EntrySettings, back_template};

/// Fills in a component's entries, and all that is known of its fields.
pub fn read(
    loader: &Loader,
    mut rows: Vec<CardRow>,
    mut settings: EntrySettings,
    component: &mut Component,
) {
    let diagnostics = loader.diagnostics;
    if settings.has_only_fields {
        let given = rows.iter_mut().flat_map(|row| row.members.values_mut());
        for member in given.chain(settings.defaults.values_mut()) {
            member.is_field = true;
        }
    }
    let Some(mut rows) = expand_matrices(loader, rows, &settings.defaults, component) else {
        return;
    };
    if settings.schema.is_none() {
        for row in &rows {
            slips::check(&row.members, diagnostics);
        }
        slips::check(&settings.defaults, diagnostics);
    }

    let sample = sample_of_rows(&rows, &settings);
    let names = Names::default()
        .with("tables", loader.tables.clone())
        .with_members(&sample)
        .with_members(&loader.globals)
        .with("card", sample.clone());
    // Rows that could not be read might have given any name, so none can be called unknown.
    if !component.is_incomplete {
        if let Some(filter) = &settings.filter
            && !diagnostics.none_or_record(filter.check(&names))
        {
            component.is_incomplete = true;
            rows.clear();
        }
        if let Some(schema) = &mut settings.schema {
            schema.computed.retain(|(_, expr)| diagnostics.none_or_record(expr.check(&names)));
        }
    }

    let mut reader = EntryReader::new(loader, &settings, &sample, &names);
    for row in rows {
        reader.add(row, component);
    }
    let has_own_copies = reader.has_own_copies;
    component.sample = sample_of_entries(component, &sample, settings.schema.as_ref());
    if let Some(name) = &settings.back_from {
        component.back_from = field_named(&name.value, component);
        match component.back_from.clone() {
            Some(field) => backs::link(component, &field, &has_own_copies, diagnostics),
            None if component.is_incomplete => {}
            None => diagnostics.push(unknown_field(name, component)),
        }
    }
    if let Some(schema) = settings.schema {
        component.choices = schema.choices();
        component.declared = schema.declared();
        component.computed = schema.computed;
    }
}

/// Replaces each row that has a matrix with a row for each combination. Gives `None` if that makes
/// too many. Any error leaves the component incomplete.
fn expand_matrices(
    loader: &Loader,
    rows: Vec<CardRow>,
    defaults: &Members,
    component: &mut Component,
) -> Option<Vec<CardRow>> {
    let mut expanded = Vec::new();
    for CardRow { span, members, is_from_source } in rows {
        match matrix::expand(members, defaults, &loader.globals) {
            Ok(combinations) => {
                for members in combinations {
                    expanded.push(CardRow { span: span.clone(), members, is_from_source });
                }
            }
            Err(errors) => component.is_incomplete |= !loader.diagnostics.none_or_record(errors),
        }
        if expanded.len() > limits::PIECES {
            let message = format!("`{}` has more than {} entries", component.name, limits::PIECES);
            let hint = "remove rows, or shorten the lists of a `matrix`";
            loader.diagnostics.push(Diagnostic::limit(message).at(&span).hint(hint));
            component.is_incomplete = true;
            return None;
        }
    }
    Some(expanded)
}

/// A made-up card with every field that is declared, in the header, in a row or in `defaults`.
fn sample_of_rows(rows: &[CardRow], settings: &EntrySettings) -> Value {
    let mut samples = Vec::new();
    if let Some(schema) = &settings.schema {
        samples.push(schema.sample());
    }
    samples.extend(settings.header_fields.iter().map(|path| sample_of_path(path)));
    samples.extend(rows.iter().map(|row| field_values(&row.members)));
    samples.push(field_values(&settings.defaults));
    value::merged(&samples)
}

/// A card that has only the field at this path, with no value: `{ adds: { food: none } }`.
fn sample_of_path(path: &[String]) -> Value {
    let mut sample = Value::none();
    for key in path.iter().rev() {
        sample = value::table([(key, sample)]);
    }
    sample
}

fn field_values(members: &Members) -> Value {
    value::table(field_members(members).map(|(name, member)| (name, member.node.value())))
}

/// The sample of the rows, with whatever the entries have gained from computed fields.
fn sample_of_entries(
    component: &Component,
    rows_sample: &Value,
    schema: Option<&FieldSchema>,
) -> Value {
    let entries: Vec<Value> = component.entries.iter().map(|entry| entry.values()).collect();
    let sample = value::merged([rows_sample].into_iter().chain(&entries));
    // With declarations, a misspelt field of one card must not become a name for templates.
    let is_known = |name: &str| schema.is_none_or(|schema| schema.fields.contains_key(name));
    let known = value::members(&sample).filter(|(name, _)| is_known(name));
    value::table(known.map(|(name, field)| (name, field.clone())))
}

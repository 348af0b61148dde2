//! Turns a row with a `matrix` into a row for each combination of the matrix's values.

use super::node::{Member, Members, Node, values_of};
use super::placeholders::MemberTemplate;
use crate::diag::{Diagnostic, Fallible};
use crate::expr::{Names, Value, value};
use crate::limits;

/// The key of the matrix, in an entry or a board.
pub const KEY: &str = "matrix";

/// Every combination of a matrix's values, with the first key changing slowest. There is always
/// at least one.
pub fn combinations(matrix: &Node) -> Fallible<Vec<Members>> {
    let mut combinations = vec![Members::new()];
    for (name, member) in matrix.members()? {
        let values = member.node.one_or_more()?;
        if combinations.len().saturating_mul(values.len()) > limits::PIECES {
            let message = format!("this matrix makes more than {} entries", limits::PIECES);
            let hint = "every combination of its lists counts, so shorten or remove one of them";
            return Err(Diagnostic::limit(message).at(&matrix.span).hint(hint));
        }
        let mut with_this_key = Vec::new();
        for combination in &combinations {
            for value in values {
                let mut longer = combination.clone();
                longer.insert(name.clone(), Member::new(member.key.clone(), value.clone()));
                with_this_key.push(longer);
            }
        }
        combinations = with_this_key;
    }
    Ok(combinations)
}

/// The rows that a row stands for: itself, unless it has a matrix.
pub fn expand(
    row: Members,
    defaults: &Members,
    globals: &Value,
) -> Result<Vec<Members>, Vec<Diagnostic>> {
    let Some(matrix) = row.get(KEY).filter(|matrix| !matrix.is_field) else {
        return Ok(vec![row]);
    };
    let combinations = combinations(&matrix.node).map_err(|error| vec![error])?;
    let names = names_for_placeholders(&row, defaults, &combinations, globals);

    let mut templates = Vec::new();
    for (name, member) in row.iter().filter(|(name, _)| *name != KEY) {
        if combinations[0].contains_key(name) {
            let error =
                member.node.bad_value(format!("`{name}` is given both here and in the matrix"));
            return Err(vec![error.hint("keep one of them")]);
        }
        templates.push(MemberTemplate::compile(name, member, &names)?);
    }

    let mut unfilled = defaults.clone();
    unfilled.extend(row);
    combinations
        .into_iter()
        .map(|combination| fill_row(&templates, &unfilled, combination, globals))
        .collect::<Fallible<_>>()
        .map_err(|error| vec![error])
}

/// The names that the `{{ }}` in a row's values may use.
fn names_for_placeholders(
    row: &Members,
    defaults: &Members,
    combinations: &[Members],
    globals: &Value,
) -> Names {
    let samples: Vec<Value> =
        [defaults, row].into_iter().chain(combinations).map(values_of).collect();
    let sample = value::merged(&samples);
    // Text may become a value of any shape once it is filled in, so it says nothing of the shape.
    let shape_of = |field: &Value| if field.is_string() { Value::none() } else { field.clone() };
    let card = value::table(value::members(&sample).map(|(name, field)| (name, shape_of(field))));
    Names::default().with_members(&card).with_members(globals).with("card", card)
}

/// The row for one combination. `unfilled` is the row as written, over its defaults. Each field is
/// filled in turn, and so can use the filled-in fields that are written before it.
fn fill_row(
    templates: &[MemberTemplate],
    unfilled: &Members,
    combination: Members,
    globals: &Value,
) -> Fallible<Members> {
    let mut visible = unfilled.clone();
    visible.extend(combination.clone());

    let mut row = Members::new();
    for template in templates {
        let filled = template.fill(&|name| match value::member(globals, name) {
            Some(global) => global.clone(),
            None if name == "card" => values_of(&visible),
            None => visible.get(name).map_or_else(Value::none, |member| member.node.value()),
        })?;
        visible.insert(template.name.clone(), filled.clone());
        row.insert(template.name.clone(), filled);
    }
    row.extend(combination);
    Ok(row)
}

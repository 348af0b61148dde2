//! The rows of a card list into entries: defaults, declared fields, copies and templates.

use indexmap::IndexMap;

use super::Loader;
use super::fields::Schema;
use super::matrix;
use super::node::{Member, Members, Node};
use crate::diag::{Code, Diagnostic, Fallible, Span, Spanned, nearest};
use crate::expr::{Expr, Names, Value, value};
use crate::game::{Component, Copies, Entry, Field, FileName};
use crate::limits;
use crate::units::Size;

/// The keys of a card that are not fields.
pub const OWN_KEYS: [&str; 4] = ["copies", "template", "back", matrix::KEY];

fn is_field((name, member): &(&String, &Member)) -> bool {
    member.is_field || !OWN_KEYS.contains(&name.as_str())
}

/// One card as its list gives it.
pub struct Row {
    pub span: Span,
    pub members: Members,
    /// Whether the deck's `where` decides if it belongs.
    pub is_from_source: bool,
}

/// What a component's table says about all of its entries.
#[derive(Default)]
pub struct Shared {
    pub size: Size,
    pub front: Option<FileName>,
    pub back: Option<FileName>,
    pub defaults: Members,
    pub schema: Option<Schema>,
    pub filter: Option<Expr>,
    /// The fields that the list's header names, as paths.
    pub listed_fields: Vec<Vec<String>>,
}

/// A template's name, or `None` for `false`.
pub fn optional_template(node: &Node) -> Fallible<Option<FileName>> {
    match node.boolean() {
        Ok(false) => Ok(None),
        _ => node
            .spanned_text()
            .map(Some)
            .map_err(|_| node.expected("a file name or false", "\"back.svg\"")),
    }
}

struct Reader<'a> {
    loader: &'a Loader<'a>,
    shared: &'a Shared,
    sample: Value,
    names: Names,
    /// Many cards give the same expression for their copies.
    parsed_copies: std::collections::HashMap<String, Expr>,
}

impl Reader<'_> {
    fn lookup(&self, fields: &IndexMap<String, Field>, players: Option<u32>, name: &str) -> Value {
        match (name, value::member(&self.loader.globals, name)) {
            ("players", Some(_)) => players.map_or_else(Value::none, Value::from),
            (_, Some(global)) => global.clone(),
            ("card", None) => value::padded(&Entry::values_of(fields), &self.sample),
            _ => fields
                .get(name)
                .zip(value::member(&self.sample, name))
                .map_or_else(Value::none, |(field, sample)| value::padded(&field.value, sample)),
        }
    }

    fn fields(
        &self,
        members: &Members,
        card: &Span,
        errors: &mut Vec<Diagnostic>,
    ) -> IndexMap<String, Field> {
        let mut fields = IndexMap::new();
        for (name, member) in members.iter().filter(is_field) {
            let admitted = self
                .shared
                .schema
                .as_ref()
                .map(|schema| schema.admit(name, member).map_err(|error| errors.push(error)));
            let value = admitted.and_then(Result::ok).unwrap_or_else(|| member.node.value());
            fields.insert(name.clone(), Spanned { value, span: member.node.span.clone() });
        }
        let Some(schema) = &self.shared.schema else { return fields };
        errors.extend(schema.missing(members, card));
        for (name, declaration) in schema.computed.iter().map(|name| (name, &schema.fields[name])) {
            let Some(expr) = declaration.compute.as_ref().filter(|_| errors.is_empty()) else {
                continue;
            };
            let computed =
                expr.value(&|name| self.lookup(&fields, self.loader.about.players(), name));
            let admit = |value: Value| {
                if value.is_none() {
                    Ok(value)
                } else {
                    declaration.admit(name, &Node::scalar(value, expr.span()))
                }
            };
            match computed.and_then(admit) {
                Ok(value) if value.is_none() => {}
                Ok(value) => {
                    drop(fields.insert(name.clone(), Spanned { value, span: expr.span().clone() }))
                }
                Err(error) => errors.push(error.moved_to(card, "computed here")),
            }
        }
        fields
    }

    fn copies(&mut self, node: &Node, fields: &IndexMap<String, Field>) -> Fallible<Copies> {
        let count = |number: &Value| match number.as_f64() {
            Some(many) if many > limits::PIECES as f64 => {
                Err(Diagnostic::limit(format!("{many} copies are more than {}", limits::PIECES))
                    .at(&node.span))
            }
            _ => number.as_u64().map(|count| count as u32).ok_or_else(|| {
                node.bad(format!(
                    "copies must be a whole number from 0, not {}",
                    value::quoted(number)
                ))
                .hint("write it like 3 or \"2 * players\"")
            }),
        };
        let Some(text) = node.as_str() else { return count(&node.value()).map(Copies::Fixed) };
        // In a spreadsheet, other text is far likelier a slip than an expression.
        if !node.span.source.path.to_lowercase().ends_with(".toml")
            && !text.contains("players")
            && !text.contains("vars.")
        {
            return count(
                &value::spelt_number(text)
                    .as_ref()
                    .and_then(value::as_number)
                    .map_or_else(|| node.value(), value::number),
            )
            .map(Copies::Fixed);
        }
        let expr = match self.parsed_copies.get(text) {
            Some(expr) => expr.clone(),
            None => node.expression()?,
        };
        if let Some(unknown) = expr.check(&self.names).into_iter().next() {
            return Err(unknown);
        }
        self.parsed_copies.insert(text.to_owned(), expr.clone());
        let at = |players| {
            expr.value(&|name| self.lookup(fields, players, name))
                .map_err(|error| error.at(&node.span))
                .and_then(|number| count(&number))
        };
        if !expr.reads_players() || self.loader.about.players().is_none() {
            return at(None).map(Copies::Fixed);
        }
        let counts = self.loader.about.player_counts().into_iter();
        counts
            .map(|players| Ok((players, at(Some(players))?)))
            .collect::<Fallible<_>>()
            .map(Copies::ByPlayers)
    }

    /// Adds the row to the component, unless the deck's `where` turns it away.
    fn add(&mut self, row: Row, component: &mut Component) {
        let Row { span, mut members, is_from_source } = row;
        members.retain(|_, member| !member.node.value().is_none());
        for (name, default) in &self.shared.defaults {
            members.entry(name.clone()).or_insert_with(|| default.clone());
        }
        let mut errors = Vec::new();
        let fields = self.fields(&members, &span, &mut errors);
        if let Some(filter) = self.shared.filter.as_ref().filter(|_| is_from_source) {
            match filter.picks(&|name| self.lookup(&fields, self.loader.about.players(), name)) {
                Ok(true) => {}
                Ok(false)
                    if members.get("copies").is_some_and(|own| own.node.number() == Ok(0.0)) =>
                {
                    return;
                }
                Ok(false) => {
                    let name = Entry::name_in(&Entry::values_of(&fields));
                    return self.loader.turned_away.add(span, name, &component.name);
                }
                Err(error) => errors.push(error.moved_to(&span, "tested here")),
            }
        }
        let defaults = &self.shared.defaults;
        let node = |key: &str| {
            members
                .get(key)
                .filter(|member| !member.is_field)
                .or(defaults.get(key))
                .map(|member| &member.node)
        };
        let copies = node("copies").map_or(Ok(Copies::Fixed(1)), |node| self.copies(node, &fields));
        component.is_incomplete |= copies.is_err();
        let front = node("template")
            .map_or(Ok(self.shared.front.clone()), |node| node.spanned_text().map(Some));
        let back = node("back").map_or(Ok(self.shared.back.clone()), optional_template);
        let entry = Entry {
            label: Entry::label_for(&fields, &component.name, component.entries.len()),
            copies: copies.map_err(|error| errors.push(error)).unwrap_or(Copies::Fixed(1)),
            size: self.shared.size,
            front: front.map_err(|error| errors.push(error)).unwrap_or_default(),
            back: back.map_err(|error| errors.push(error)).unwrap_or_default(),
            board: None,
            is_faulty: !errors.is_empty(),
            fields,
            span,
        };
        // A fault in `defaults` or in a header is one fault, however many cards it touches.
        let is_own =
            |error: &Diagnostic| error.span.as_ref().is_none_or(|at| entry.span.contains(at));
        self.loader.diagnostics.extend(
            errors
                .into_iter()
                .map(|error| if is_own(&error) { error.labelled(&entry.label) } else { error }),
        );
        component.entries.push(entry.into());
    }
}

/// Without declarations any key is a field, so `copys = 3` would print one copy without a word.
fn check_near_misses(rows: &[Row], shared: &Shared, loader: &Loader) {
    let members = rows.iter().flat_map(|row| &row.members).chain(&shared.defaults);
    for (name, member) in members.filter(|own| is_field(own) && !own.1.is_field) {
        let is_slip = |own: &&str| {
            name.eq_ignore_ascii_case(own)
                || (*own != "back"
                    && name.to_lowercase().starts_with(&own[..3])
                    && strsim::osa_distance(name, own) == 1)
        };
        let slip = nearest(name, OWN_KEYS)
            .filter(is_slip)
            .or(["copy", "copys"].contains(&name.as_str()).then_some("copies"));
        if let Some(own) = slip.filter(|_| name != "temple") {
            let error = Diagnostic::new(
                Code::UnknownField,
                format!("`{name}` would be read as a field, not as `{own}`"),
            );
            loader.diagnostics.push(
                error
                    .at(&member.key)
                    .hint(format!("write `{own}`, or declare `{name}` under `fields`")),
            );
        }
    }
}

/// Fills in a component's entries and all that is known of its fields.
pub fn read(loader: &Loader, rows: Vec<Row>, shared: &mut Shared, component: &mut Component) {
    let diagnostics = loader.diagnostics;
    let mut expanded = Vec::new();
    for row in rows {
        match matrix::expand(row.members, &shared.defaults, &loader.globals) {
            Ok(all) => expanded.extend(all.into_iter().map(|members| Row {
                span: row.span.clone(),
                members,
                is_from_source: row.is_from_source,
            })),
            Err(errors) => component.is_incomplete |= !diagnostics.accept(errors),
        }
        if expanded.len() > limits::PIECES {
            component.is_incomplete = true;
            return diagnostics.push(
                Diagnostic::limit(format!(
                    "`{}` has more than {} entries",
                    component.name,
                    limits::PIECES
                ))
                .at(&row.span),
            );
        }
    }
    if shared.schema.is_none() {
        check_near_misses(&expanded, shared, loader);
    }
    let fields_of = |members: &Members| {
        value::table(
            members.iter().filter(is_field).map(|(name, member)| (name, member.node.value())),
        )
    };
    let listed = |path: &Vec<String>| {
        path.iter().rev().fold(Value::none(), |inner, key| value::table([(key, inner)]))
    };
    let rows = expanded.iter().map(|row| &row.members).chain([&shared.defaults]);
    let given: Vec<Value> =
        shared.listed_fields.iter().map(listed).chain(rows.map(fields_of)).collect();
    let declared = shared.schema.as_ref().map(Schema::sample);
    let sample = value::merged(declared.iter().chain(&given));
    drop(given);
    let names = Names::default()
        .with_members(&sample)
        .with_members(&loader.globals)
        .with("card", sample.clone());

    if !component.is_incomplete {
        let is_sound = |expr: &Expr| diagnostics.accept(expr.check(&names));
        if !shared.filter.as_ref().is_none_or(is_sound) {
            component.is_incomplete = true;
            expanded.clear();
        }
        if let Some(Schema { fields, computed }) = &mut shared.schema {
            computed.retain(|name| fields[name].compute.as_ref().is_some_and(is_sound));
        }
    }
    let mut reader = Reader { loader, shared, sample, names, parsed_copies: Default::default() };
    expanded.into_iter().for_each(|row| reader.add(row, component));

    // With declarations, a misspelt field of one card must not become a name for templates.
    let own: Vec<Value> = component.entries.iter().map(|entry| entry.values()).collect();
    let is_known =
        |name: &str| shared.schema.as_ref().is_none_or(|schema| schema.fields.contains_key(name));
    let everything = value::merged([&reader.sample].into_iter().chain(&own));
    component.sample = value::table(
        value::members(&everything)
            .filter(|(name, _)| is_known(name))
            .map(|(name, sample)| (name, sample.clone())),
    );
    let formulas = shared.schema.iter().flat_map(|schema| {
        schema
            .computed
            .iter()
            .filter_map(|name| Some((name.clone(), schema.fields[name].compute.clone()?)))
    });
    component.computed = formulas.collect();
    let declarations = shared.schema.iter().flat_map(|schema| &schema.fields);
    component.choices = declarations
        .filter_map(|(name, field)| Some((name.clone(), field.values.clone()?)))
        .collect();
}

//! What a game does with the fields of one deck, as far as the text of its files tells.
//!
//! A list is read before any template is compiled, yet some of its columns mean one thing if the
//! game uses them and another if it does not. So this only looks for names.

use std::collections::HashSet;

use super::entries::EntrySettings;
use super::loader::Loader;
use super::node::{Node, NodeContent, TableReader};
use crate::game::{FileName, StatedSlots};
use crate::world::World;

/// The keys of a deck that may name its fields, besides `fields` itself.
const DECK_KEYS: [&str; 2] = ["where", "defaults"];
/// The keys of a rule that hold prose.
const PROSE_KEYS: [&str; 2] = ["name", "because"];
/// The filters with which a template gives its own meaning to marks in a text.
const REWRITING_FILTERS: [&str; 3] = ["replace", "split", "safe"];

/// The parts of a game that may name a deck's fields.
#[derive(Clone)]
pub struct FieldUsage<'a> {
    world: &'a World,
    /// The keys and texts of the deck's filter and defaults, and of the rules and piles about it.
    expressions: Vec<String>,
    /// What stands within each `{{ }}` and `{% %}` of the deck's templates and of the rulebook.
    tags: Vec<String>,
    /// The paths of the templates that `tags` holds.
    read_templates: HashSet<String>,
    has_built_in_front: bool,
    pub slots: StatedSlots,
}

/// Whether a name stands in some code as a whole word.
fn mentions(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

/// What stands within each `{{ }}` of a template, and then within each `{% %}`.
fn tags_in(template: &str) -> impl Iterator<Item = &str> {
    [("{{", "}}"), ("{%", "%}")].into_iter().flat_map(move |(open, close)| {
        let tags = template.split(open).skip(1).filter_map(move |rest| rest.split_once(close));
        tags.map(|(tag, _)| tag.trim_matches(|c: char| c == '-' || c.is_whitespace()))
    })
}

/// Adds the keys and the texts within a node, but for prose.
fn collect_texts(node: &Node, texts: &mut Vec<String>) {
    match &node.content {
        NodeContent::Scalar(value) => texts.extend(value.as_str().map(str::to_owned)),
        NodeContent::List(items) => {
            for item in items {
                collect_texts(item, texts);
            }
        }
        NodeContent::Table(members) => {
            for (key, member) in members {
                if !PROSE_KEYS.contains(&key.as_str()) {
                    texts.push(key.clone());
                    collect_texts(&member.node, texts);
                }
            }
        }
    }
}

impl<'a> FieldUsage<'a> {
    /// How the game uses the deck or set of tokens that has this name and table.
    pub fn of(
        loader: &Loader<'a>,
        name: &str,
        table: &TableReader,
        settings: &EntrySettings,
    ) -> FieldUsage<'a> {
        let mut expressions = Vec::new();
        for node in DECK_KEYS.into_iter().filter_map(|key| table.node(key)) {
            collect_texts(node, &mut expressions);
        }
        for node in &loader.rules_and_piles {
            let mut texts = Vec::new();
            collect_texts(node, &mut texts);
            if texts.iter().any(|text| text == name || mentions(text, name)) {
                expressions.extend(texts);
            }
        }
        expressions.extend(settings.back_from.iter().map(|field| field.value.clone()));
        let front = settings.front.as_ref();
        let mut usage = FieldUsage {
            world: loader.world,
            expressions,
            tags: Vec::new(),
            read_templates: HashSet::new(),
            has_built_in_front: !settings.has_only_fields
                && front.is_none_or(|name| name.value.starts_with("builtin/")),
            slots: settings.slots.clone(),
        };
        let templates = [&settings.front, &settings.back, &loader.info.rulebook];
        for template in templates.into_iter().flatten() {
            usage.add_template(template);
        }
        // Any template may print a field of a table.
        if settings.has_only_fields {
            for template in &loader.templates {
                usage.add_template(template);
            }
        }
        usage
    }

    /// Takes in a template and those that it includes. One that cannot be read is reported when it
    /// is compiled.
    pub fn add_template(&mut self, name: &FileName) {
        let mut unread = vec![(name.value.clone(), name.span.source.path.clone())];
        while let Some((name, beside)) = unread.pop() {
            if name.starts_with("builtin/") {
                continue;
            }
            let Ok(Some(file)) = self.world.find_any(&[&name], &[beside]) else { continue };
            let Ok(source) = file.source() else { continue };
            if !self.read_templates.insert(file.path.clone()) {
                continue;
            }
            for tag in tags_in(&source.text) {
                if mentions(tag, "include") || mentions(tag, "extends") {
                    let included = tag.split(['"', '\'']).nth(1);
                    unread.extend(included.map(|name| (name.to_owned(), file.path.clone())));
                }
                self.tags.push(tag.to_owned());
            }
        }
    }

    fn tags_naming(&self, field: &str) -> impl Iterator<Item = &String> {
        self.tags.iter().filter(move |tag| mentions(tag, field))
    }

    fn is_in_expression(&self, field: &str) -> bool {
        self.expressions.iter().any(|expression| mentions(expression, field))
    }

    /// Whether a slot, a template, a rule or a filter names the field.
    pub fn is_named(&self, field: &str) -> bool {
        let has_slot = self.slots.fields.values().flatten().any(|stated| stated == field);
        has_slot || self.is_in_expression(field) || self.tags_naming(field).next().is_some()
    }

    /// Whether the game does more with the field than print it as it is.
    pub fn is_calculated_with(&self, field: &str) -> bool {
        let only_prints = |tag: &str| {
            let subject = tag.trim_start_matches("if ").trim_start_matches("card.");
            subject == field
        };
        self.is_in_expression(field) || self.tags_naming(field).any(|tag| !only_prints(tag))
    }

    /// Whether the field is printed, and no template rewrites its text.
    pub fn is_printed_as_typed(&self, field: &str) -> bool {
        let rewrites = |tag: &String| REWRITING_FILTERS.iter().any(|filter| mentions(tag, filter));
        let is_printed = self.has_built_in_front || self.tags_naming(field).next().is_some();
        is_printed && !self.tags_naming(field).any(rewrites)
    }

    /// Whether stars in the field print as bold and italics. The built-in card reads them in the
    /// field that `is_rules_text`.
    pub fn is_rich(&self, field: &str, is_rules_text: bool) -> bool {
        let is_rich = |name: &str| self.tags_naming(name).any(|tag| mentions(tag, "rich"));
        is_rich(field) || (is_rules_text && (self.has_built_in_front || is_rich("usual")))
    }
}

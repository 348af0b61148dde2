//! Gives a component its own copy of a built-in template, before that is changed.

use super::changes::Changes;
use super::refusal::{Planned, Refusal};
use super::toml_table::insertion;
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Diagnostics, toml_text};
use crate::face::FaceParts;
use crate::game::Component;
use crate::load::{self, ListFileFormat, Node};
use crate::world::{TEMPLATES_FOLDER, World, is_built_in, is_device_name};

/// A file's name without its ending, made of a user's words. Every system can have it.
pub fn file_stem(words: &str) -> String {
    const LONGEST: usize = 60;
    let words = words.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let stem: String = Vec::from_iter(words).join("-").chars().take(LONGEST).collect();
    if stem.is_empty() || is_device_name(&stem) { format!("{stem}1") } else { stem }
}

/// The first of `NAME`, `NAME-2` and so on that `is_free` accepts.
pub fn free_stem(stem: &str, is_free: impl Fn(&str) -> bool) -> Planned<String> {
    const MOST_TRIES: usize = 1000;
    let numbered = (2..MOST_TRIES).map(|number| format!("{stem}-{number}"));
    let free = std::iter::once(stem.to_owned()).chain(numbered).find(|name| is_free(name));
    free.ok_or_else(|| Refusal::new(format!("No name like `{stem}` is free for a new file.")))
}

fn table_of(component: &Component, world: &World) -> Option<Node> {
    let root = load::parse_toml(&world.game_file().ok()?.source().ok()?, &Diagnostics::default())?;
    let section = &root.members().ok()?.get(component.kind.section())?.node;
    let table = &section.members().ok()?.get(&component.name)?.node;
    table.span.text().starts_with(['[', '{']).then(|| table.clone())
}

pub fn eject_if_built_in(
    build: &Build,
    id: CardId,
    drawn: &FaceParts,
    changes: &mut Changes,
) -> Planned<()> {
    if !is_built_in(&drawn.template.path) {
        return Ok(());
    }
    let world = build.world();
    let component = &build.game().components[id.component];
    let look = drawn.template.path.rsplit('/').next().unwrap_or_default().trim_end_matches(".svg");
    let is_free = |stem: &str| matches!(world.find_any(&[&format!("{stem}.svg")], &[]), Ok(None));
    let name = free_stem(&file_stem(&format!("{} {look}", component.name)), is_free)? + ".svg";
    changes.copy(&drawn.template, format!("{TEMPLATES_FOLDER}/{name}"));

    let quoted = toml_text::string(&name);
    match (&drawn.named_at, table_of(component, world)) {
        (Some(span), _) if ListFileFormat::of(&span.source.path) == Some(ListFileFormat::Toml) => {
            changes.replace(span, &quoted);
        }
        (Some(span), _) => {
            return Err(Refusal::read_only(
                "Run `deckpress eject`, and name the copy in the list",
                span,
            ));
        }
        (None, Some(table)) if !drawn.is_narrow_panel => {
            let (offset, text) = insertion(&table, &format!("template = {quoted}"));
            changes.insert(&table.span.source, offset, &text);
        }
        (None, _) => {
            return Err(Refusal::new(format!(
                "The template is built in, and its copy must be named under [{}.{}], which no game file \
                 has. Add that heading; for a bare list, `deckpress new --from` makes a game file.",
                component.kind.section(),
                component.name
            )));
        }
    }
    Ok(())
}

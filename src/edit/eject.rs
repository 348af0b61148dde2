//! Gives a component its own copy of a built-in template, before that is changed.

use super::changes::Changes;
use super::file_names::{file_stem, free_file_name};
use super::refusal::{Planned, Refusal};
use super::toml_table::insertion;
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Diagnostics, toml_text};
use crate::face::FaceParts;
use crate::game::Component;
use crate::load::{self, ListFileFormat, Node};
use crate::world::{TEMPLATES_FOLDER, World, is_built_in};

/// A component's table in the game file, if it has a heading or braces to write a key in.
fn table_of(component: &Component, world: &World) -> Option<Node> {
    let source = world.game_file().ok()?.source().ok()?;
    let root = load::parse_toml(&source, &Diagnostics::default())?;
    let section = &root.members().ok()?.get(component.kind.section())?.node;
    let table = &section.members().ok()?.get(&component.name)?.node;
    table.span.text().starts_with(['[', '{']).then(|| table.clone())
}

/// If a face's template is built in, sends its changes to a copy in `templates/`, and has the game
/// name that copy.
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
    let file_name = drawn.template.path.rsplit('/').next().unwrap_or_default();
    let built_in_name = file_name.trim_end_matches(".svg");
    let stem = file_stem(&format!("{} {built_in_name}", component.name));
    let name = free_file_name(&stem, "svg", world)?;
    changes.copy(&drawn.template, format!("{TEMPLATES_FOLDER}/{name}"));
    name_template(&name, component, drawn, world, changes)
}

/// Makes `name` the template of a face: where the game names its present one, or else with a new key.
fn name_template(
    name: &str,
    component: &Component,
    drawn: &FaceParts,
    world: &World,
    changes: &mut Changes,
) -> Planned<()> {
    let quoted = toml_text::string(name);
    if let Some(span) = &drawn.named_at {
        if ListFileFormat::of(&span.source.path) != Some(ListFileFormat::Toml) {
            let why = "Run `deckpress eject`, and name the copy in the list";
            return Err(Refusal::read_only(why, span));
        }
        changes.replace(span, &quoted);
        return Ok(());
    }
    if !drawn.is_narrow_panel
        && let Some(table) = table_of(component, world)
    {
        let (offset, text) = insertion(&table, &format!("template = {quoted}"));
        changes.insert(&table.span.source, offset, &text);
        return Ok(());
    }
    Err(Refusal::new(format!(
        "The template is built in, and its copy must be named under [{}.{}], which no game file \
         has. Add that heading; for a bare list, `deckpress new --from` makes a game file.",
        component.kind.section(),
        component.name
    )))
}

//! The rulebook's file, in the right language, run through Tera.

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Diagnostics, Source};
use crate::expr::{Dialect, Template};
use crate::face::template_text;
use crate::game::{FileName, Scope};
use crate::world::World;

/// `rules_de.md` stands in for `rules.md`.
fn file_name(world: &World, scope: &Scope, name: &FileName, diagnostics: &Diagnostics) -> String {
    let Some(language) = &scope.language else { return name.value.clone() };
    let wanted = match name.value.rsplit_once('.') {
        Some((stem, ending)) => format!("{}.{ending}", language.name_for(stem)),
        None => language.name_for(&name.value),
    };
    if let Ok(None) = world.find_any(&[&wanted], std::slice::from_ref(&name.span.source.path)) {
        diagnostics.push(
            Diagnostic::new(Code::MissingTranslation, format!("there is no rulebook `{wanted}`"))
                .at(&name.span)
                .note(format!("`{}` prints in its place", name.value))
                .hint("save the translated rulebook under that name"),
        );
        return name.value.clone();
    }
    wanted
}

/// The Markdown, and the file that it came from.
pub fn rulebook_text(
    world: &World,
    scope: &Scope,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> Option<(String, Arc<Source>)> {
    let include = |name: &str, beside: &str| template_text(world, name, beside, Dialect::Markdown);
    let text = include(&file_name(world, scope, name, diagnostics), &name.span.source.path);
    let text = diagnostics.keep(text.map_err(|error| error.or_at(&name.span)))?;
    let source = (text.locate)(0..0).source;
    let template = Template::compile(text, Dialect::Markdown, &include)
        .map_err(|errors| diagnostics.extend(errors))
        .ok()?;
    // Its numbers would be wrong, or missing, because of an error that is reported already.
    if scope.game.is_incomplete() || !diagnostics.accept(template.check(&|_| scope.global_names()))
    {
        return None;
    }
    Some((diagnostics.keep(template.render(&|name| scope.global(name)))?, source))
}

//! The rulebook's file, in the right language, run through Tera.

use std::sync::Arc;

use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, Source};
use crate::expr::{Dialect, Template, Value};
use crate::face::template_text;
use crate::game::{FileName, Scope};
use crate::world::World;

/// The name of the rulebook in the language that is printed, such as `rules_de.md` for `rules.md`.
/// If there is no such file, that is reported and the untranslated name is given.
fn translated_name(
    world: &World,
    scope: &Scope,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> String {
    let Some(language) = &scope.language else { return name.value.clone() };
    let translated = match name.value.rsplit_once('.') {
        Some((stem, extension)) => format!("{}.{extension}", language.name_for(stem)),
        None => language.name_for(&name.value),
    };
    let beside = std::slice::from_ref(&name.span.source.path);
    if let Ok(None) = world.find_any(&[&translated], beside) {
        let message = format!("there is no rulebook `{translated}`");
        let missing = Diagnostic::new(Code::MissingTranslation, message)
            .at(&name.span)
            .note(format!("`{}` prints in its place", name.value))
            .hint("save the translated rulebook under that name");
        diagnostics.push(missing);
        return name.value.clone();
    }
    translated
}

/// The rulebook's Markdown, and the file that it came from. It is `None` after an error.
pub fn rulebook_text(
    build: &Build,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> Option<(String, Arc<Source>)> {
    let world = build.world();
    let scope = build.scope();
    let lexicon = &build.renderer.lexicon;
    let read = |name: &str, beside: &str| template_text(world, name, beside, Dialect::Markdown);
    let file_name = translated_name(world, scope, name, diagnostics);
    let text = read(&file_name, &name.span.source.path).map_err(|error| error.or_at(&name.span));
    let text = diagnostics.ok_or_record(text)?;
    let source = (text.locate)(0..0).source;
    let template = match Template::compile(text, Dialect::Markdown, &read) {
        Ok(template) => template,
        Err(errors) => {
            diagnostics.extend(errors);
            return None;
        }
    };
    // The rulebook's numbers would be wrong or missing, because of an error that has been reported.
    if scope.game.is_incomplete() {
        return None;
    }
    let mistakes = template.check(&|_| scope.global_names().with("credits", Value::none()));
    if !diagnostics.none_or_record(mistakes) {
        return None;
    }
    let lookup = |name: &str| match name {
        "credits" => lexicon.credits_value(),
        _ => scope.global(name),
    };
    let markdown = diagnostics.ok_or_record(template.render(&lookup, &lexicon.vocabulary))?;
    Some((markdown, source))
}

//! The rulebook's file, in the right language, run through Tera.

use std::cell::LazyCell;
use std::sync::Arc;

use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, Source, Span};
use crate::expr::{Dialect, Template, Value, styled_by};
use crate::face::template_text;
use crate::game::{FileName, Scope, is_pdf_name};
use crate::memo::Digest;
use crate::world::{File, World};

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

/// The rulebook's Markdown, and the template that wrote it.
pub struct RulebookText {
    pub markdown: String,
    pub source: Arc<Source>,
    template: Template,
}

fn variable(build: &Build, name: &str) -> Value {
    match name {
        "credits" => build.renderer.lexicon.credits_value(),
        _ => build.scope().global(name),
    }
}

impl RulebookText {
    /// A function that gives the place in a file that wrote a byte of the Markdown.
    pub fn locator<'a>(&'a self, build: &'a Build) -> impl Fn(usize) -> Span + 'a {
        // Tracing runs the template again, so it waits until a fault needs it.
        let vocabulary = &build.renderer.lexicon.vocabulary;
        let trace =
            LazyCell::new(move || self.template.trace(&|name| variable(build, name), vocabulary));
        move |offset| {
            // A trace can stop at the last value before a loop or a test, so look on from there.
            const SOUGHT_LENGTH: usize = 12;
            let traced = trace.locate(offset);
            let rest = self.markdown.get(offset..).unwrap_or_default();
            let line = rest.lines().next().unwrap_or_default();
            let sought: String = line.chars().take(SOUGHT_LENGTH).collect();
            match traced.source.text[traced.range.start..].find(&sought) {
                None | Some(0) => traced,
                Some(further) => {
                    let start = traced.range.start + further;
                    traced.source.span(start..start + sought.len())
                }
            }
        }
    }
}

/// A digest of the rulebook's text, or of its PDF, if there is a rulebook that can be read.
pub fn rulebook_digest(build: &Build) -> Option<Digest> {
    let name = build.game().info.rulebook.as_ref()?;
    // Whatever is wrong with the rulebook is reported by the kit that prints it.
    let unreported = Diagnostics::default();
    if is_pdf_name(&name.value) {
        return Some(rulebook_file(build, name, &unreported)?.digest());
    }
    let markdown = rulebook_text(build, name, &unreported)?.markdown;
    let styled = styled_by(&markdown, &build.renderer.lexicon.vocabulary);
    Some(Digest::of_bytes(styled.unwrap_or(markdown).as_bytes()))
}

/// The rulebook's file in the printed language. It is `None` after an error.
pub fn rulebook_file(
    build: &Build,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> Option<Arc<File>> {
    let file_name = translated_name(build.world(), build.scope(), name, diagnostics);
    let file = build.world().find(&file_name, std::slice::from_ref(&name.span.source.path));
    diagnostics.ok_or_record(file.map_err(|error| error.or_at(&name.span)))
}

/// Runs the rulebook's template in the printed language. It is `None` after an error.
pub fn rulebook_text(
    build: &Build,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> Option<RulebookText> {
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
    let lookup = |name: &str| variable(build, name);
    let markdown = diagnostics.ok_or_record(template.render(&lookup, &lexicon.vocabulary))?;
    Some(RulebookText { markdown, source, template })
}

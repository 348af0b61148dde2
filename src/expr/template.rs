//! A template, compiled together with all that it includes or extends.

use std::ops::Range;
use std::sync::OnceLock;

use indexmap::IndexSet;
use tera::Tera;

use super::tags::{self, Rewritten};
use super::usage::Word;
use super::{Dialect, Lookup, Names, Trace, engine, syntax};
use crate::diag::{Code, Diagnostic, Fallible, Span};
use crate::limits;
use crate::memo::Digest;

pub struct TemplateText {
    /// Tells one file from another.
    pub path: String,
    pub text: String,
    /// Where bytes of `text` stand in the file as it was saved.
    pub locate: Box<dyn Fn(Range<usize>) -> Span + Send + Sync>,
}

impl TemplateText {
    /// The string `text`, written at `span`.
    pub fn inline(text: &str, span: &Span) -> TemplateText {
        let (own, span) = (text.to_owned(), span.clone());
        TemplateText {
            path: span.source.path.clone(),
            text: text.to_owned(),
            locate: Box::new(move |range| span.within(&own, range)),
        }
    }
}

struct Part {
    file: TemplateText,
    rewritten: Rewritten,
}

/// Finds an included file, given its name and the path of the file that names it.
pub type Include<'a> = &'a dyn Fn(&str, &str) -> Fallible<TemplateText>;

pub struct Template {
    /// Of its files' paths and texts.
    pub digest: Digest,
    dialect: Dialect,
    /// The main file first. Tera knows each by its place here.
    parts: Vec<Part>,
    roots: Vec<String>,
    tera: Tera,
    traced: OnceLock<Option<Tera>>,
}

fn read_parts(main: TemplateText, include: Include, errors: &mut Vec<Diagnostic>) -> Vec<Part> {
    let mut paths = IndexSet::from([main.path.clone()]);
    let mut waiting = std::collections::VecDeque::from([main]);
    let mut parts = Vec::new();
    while let Some(file) = waiting.pop_front() {
        let parsed = syntax::check_syntax(&file.text, Code::BadTemplate, &file.locate)
            .map_err(|error| errors.push(error));
        let mut link = |name: &Word| match include(&name.text, &file.path) {
            Ok(_) if paths.len() > limits::TEMPLATE_FILES => {
                errors.push(
                    Diagnostic::limit(format!(
                        "a template draws on more than {} files",
                        limits::TEMPLATE_FILES
                    ))
                    .at(&(file.locate)(name.range.clone())),
                );
                String::new()
            }
            Ok(found) => {
                let (place, is_new) = paths.insert_full(found.path.clone());
                waiting.extend(is_new.then_some(found));
                place.to_string()
            }
            Err(error) => {
                errors.push(error.or_at(&(file.locate)(name.range.clone())));
                String::new()
            }
        };
        let rewritten =
            parsed.map(|()| tags::rewrite(&file.text, parts.len(), &mut link)).unwrap_or_default();
        parts.push(Part { file, rewritten });
    }
    parts
}

fn register(
    dialect: Dialect,
    parts: &[Part],
    code: fn(&Rewritten) -> &str,
) -> tera::TeraResult<Tera> {
    let mut tera = engine::for_templates(dialect);
    tera.add_raw_templates(
        parts.iter().enumerate().map(|(place, part)| (place.to_string(), code(&part.rewritten))),
    )?;
    Ok(tera)
}

fn diagnose(parts: &[Part], error: &tera::Error) -> Diagnostic {
    let (message, place) = engine::dissect(error);
    let tag = place.and_then(|(name, range)| {
        let part = parts.get(name.parse::<usize>().ok()?)?;
        let (_, tag) = part.rewritten.tags.iter().rfind(|(start, _)| *start <= range.start)?;
        Some((part.file.locate)(tag.clone()))
    });
    let span = tag.unwrap_or_else(|| (parts[0].file.locate)(0..0));
    match error.kind() {
        tera::ErrorKind::CircularExtend { .. } | tera::ErrorKind::CircularInclude { .. } => {
            Diagnostic::new(
                Code::BadTemplate,
                "this template includes or extends itself, perhaps through others",
            )
            .at(&span)
            .hint("remove one link of the circle")
        }
        _ => engine::failure(Code::BadTemplate, &message, &span),
    }
}

impl Template {
    pub fn compile(
        main: TemplateText,
        dialect: Dialect,
        include: Include,
    ) -> Result<Template, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let parts = read_parts(main, include, &mut errors);
        let usages = || parts.iter().map(|part| &part.rewritten.usage);
        if errors.is_empty() {
            let components: Vec<&str> =
                usages().flat_map(|usage| &usage.components).map(String::as_str).collect();
            errors.extend(parts.iter().flat_map(|part| {
                syntax::check_calls(
                    &part.rewritten.usage,
                    &components,
                    Code::BadTemplate,
                    &part.file.locate,
                )
            }));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let tera = register(dialect, &parts, |rewritten| &rewritten.code)
            .map_err(|error| vec![diagnose(&parts, &error)])?;
        let roots: IndexSet<String> =
            usages().flat_map(|usage| &usage.paths).map(|path| path[0].text.clone()).collect();
        let files: Vec<_> = parts.iter().map(|part| (&part.file.path, &part.file.text)).collect();
        Ok(Template {
            digest: Digest::of(&files),
            dialect,
            roots: roots.into_iter().collect(),
            parts,
            tera,
            traced: OnceLock::new(),
        })
    }

    /// The paths of its files, the main one first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| part.file.path.as_str())
    }

    /// The paths of the files that spell out this quoted name.
    pub fn paths_with(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let quoted = format!("\"{name}\"");
        self.parts
            .iter()
            .filter(move |part| part.file.text.contains(&quoted))
            .map(|part| part.file.path.as_str())
    }

    /// Checks each file against the names that `names_for` gives for its path.
    pub fn check(&self, names_for: &dyn Fn(&str) -> Names) -> Vec<Diagnostic> {
        let locals: Vec<&str> = self
            .parts
            .iter()
            .flat_map(|part| &part.rewritten.usage.locals)
            .map(String::as_str)
            .collect();
        let used = self.parts.iter().filter(|part| !part.rewritten.usage.paths.is_empty());
        used.flat_map(|part| {
            names_for(&part.file.path).check(&part.rewritten.usage, &locals, &part.file.locate)
        })
        .collect()
    }

    pub fn render(&self, lookup: Lookup) -> Fallible<String> {
        engine::set_typed(lookup(engine::AS_TYPED));
        engine::render(&self.tera, "0", &self.roots, lookup)
            .map_err(|error| diagnose(&self.parts, &error))
    }

    pub fn trace(&self, lookup: Lookup) -> Trace<'_> {
        let traced = self.traced.get_or_init(|| {
            register(self.dialect, &self.parts, |rewritten| &rewritten.traced).ok()
        });
        let marked =
            traced.as_ref().and_then(|tera| engine::render(tera, "0", &self.roots, lookup).ok());
        Trace::read(
            &marked.unwrap_or_default(),
            &self.parts.iter().map(|part| &part.file).collect::<Vec<_>>(),
        )
    }
}

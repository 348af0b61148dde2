//! A template, compiled together with all the files that it includes or extends.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use tera::{Tera, TeraResult};

use super::escape::Dialect;
use super::names::Names;
use super::render::{self, Lookup, RenderFailure, RenderInputs};
use super::rich::Vocabulary;
use super::tags::{self, Rewritten};
use super::template_text::TemplateText;
use super::tera_error::CodePosition;
use super::trace::Trace;
use super::usage::{self, CodeWord};
use super::{engine, syntax};
use crate::diag::{Code, Diagnostic, Fallible, Span};
use crate::limits;
use crate::memo::Digest;

/// The name that a template looks up for a table of the words that the card's yes-or-no fields
/// were typed as, so that they print that way.
pub const AS_TYPED: &str = "__typed";

/// Tera knows each file by its index, and the main file is the first.
const MAIN_FILE: &str = "0";

/// Finds an included file, given its name and the path of the file that names it.
pub type Include<'a> = &'a dyn Fn(&str, &str) -> Fallible<TemplateText>;

/// One of a template's files, as it was written and as it is run.
struct TemplateFile {
    source: TemplateText,
    rewritten: Rewritten,
}

/// A template that is ready to render, from any thread.
pub struct Template {
    /// A digest of the paths and texts of its files.
    pub digest: Digest,
    dialect: Dialect,
    /// The main file comes first.
    files: Vec<TemplateFile>,
    /// The top-level names that its files read.
    roots: Vec<String>,
    tera: Tera,
    /// Runs the traced code. It is compiled when a fault must first be located.
    tracing_tera: OnceLock<Option<Tera>>,
}

/// Reads and rewrites a main file, and then each file that it leads to, once.
struct IncludeWalk<'a> {
    include: Include<'a>,
    /// The path of each file that has been met, at the index that the file will have.
    paths: IndexSet<String>,
    waiting: VecDeque<TemplateText>,
    errors: Vec<Diagnostic>,
}

impl IncludeWalk<'_> {
    fn read_all(
        main: TemplateText,
        include: Include,
    ) -> Result<Vec<TemplateFile>, Vec<Diagnostic>> {
        let mut walk = IncludeWalk {
            include,
            paths: IndexSet::from([main.path.clone()]),
            waiting: VecDeque::from([main]),
            errors: Vec::new(),
        };
        let mut files = Vec::new();
        while let Some(source) = walk.waiting.pop_front() {
            let rewritten = walk.rewrite(&source, files.len());
            files.push(TemplateFile { source, rewritten });
        }
        if walk.errors.is_empty() { Ok(files) } else { Err(walk.errors) }
    }

    fn rewrite(&mut self, source: &TemplateText, file_index: usize) -> Rewritten {
        if let Err(error) = syntax::check_syntax(&source.text, Code::BadTemplate, &source.locate) {
            self.errors.push(error);
            return Rewritten::default();
        }
        tags::rewrite(&source.text, file_index, &mut |name| self.resolve(name, source))
    }

    /// The name that Tera will know an included file by. It is empty after an error.
    fn resolve(&mut self, name: &CodeWord, includer: &TemplateText) -> String {
        match self.enqueue(&name.text, &includer.path) {
            Ok(index) => index.to_string(),
            Err(error) => {
                self.errors.push(error.or_at(&(includer.locate)(name.range.clone())));
                String::new()
            }
        }
    }

    /// Finds a file, has it wait its turn if it is new, and returns its index.
    fn enqueue(&mut self, name: &str, includer_path: &str) -> Fallible<usize> {
        let included = (self.include)(name, includer_path)?;
        if self.paths.len() > limits::TEMPLATE_FILES {
            let message = format!("a template draws on more than {} files", limits::TEMPLATE_FILES);
            return Err(
                Diagnostic::limit(message).hint("gather the small files into fewer, as components")
            );
        }
        let (index, is_new) = self.paths.insert_full(included.path.clone());
        if is_new {
            self.waiting.push_back(included);
        }
        Ok(index)
    }
}

/// Reports the calls of unknown names. A Tera component may be defined in any of the files.
fn check_calls(files: &[TemplateFile]) -> Result<(), Vec<Diagnostic>> {
    let components: Vec<&str> = files
        .iter()
        .flat_map(|file| &file.rewritten.usage.components)
        .map(|name| name.text.as_str())
        .collect();
    let mut errors = Vec::new();
    for TemplateFile { source, rewritten } in files {
        let usage = &rewritten.usage;
        errors.extend(syntax::check_calls(usage, &components, Code::BadTemplate, &source.locate));
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Reports the first Tera component that two files define. Tera would refuse it too, but of several
/// it names one at random, and it knows the files only by their indexes.
fn check_components_are_unique(files: &[TemplateFile]) -> Fallible<()> {
    let mut defining_paths = HashMap::new();
    for TemplateFile { source, rewritten } in files {
        for name in &rewritten.usage.components {
            if let Some(first_path) = defining_paths.insert(&name.text, &source.path) {
                let message =
                    format!("the component `{}` is also defined in `{first_path}`", name.text);
                let span = (source.locate)(name.range.clone());
                let error = Diagnostic::new(Code::BadTemplate, message).at(&span);
                return Err(error.hint("rename one of the two, or remove it"));
            }
        }
    }
    Ok(())
}

/// A Tera instance that has the code of each file, under the file's index.
fn tera_with<'a>(codes: impl Iterator<Item = &'a String>, dialect: Dialect) -> TeraResult<Tera> {
    let mut tera = engine::for_templates(dialect);
    tera.add_raw_templates(codes.enumerate().map(|(index, code)| (index.to_string(), code)))?;
    Ok(tera)
}

/// The designer's tag that became the rewritten code at `position`.
fn source_tag(files: &[TemplateFile], position: &CodePosition) -> Option<Span> {
    let file = files.get(position.template.parse::<usize>().ok()?)?;
    let range = file.rewritten.source_tag(position.range.start)?;
    Some((file.source.locate)(range))
}

/// Reports a failure at the tag that caused it, or else at the start of the main file.
fn diagnose(files: &[TemplateFile], failure: &RenderFailure) -> Diagnostic {
    let tag = failure.position.as_ref().and_then(|position| source_tag(files, position));
    let span = tag.unwrap_or_else(|| files[0].source.start());
    failure.error.diagnostic(Code::BadTemplate, &span)
}

impl Template {
    /// Compiles `main` and all that it includes or extends. The names that they use are checked
    /// later, by [`Template::check`].
    pub fn compile(
        main: TemplateText,
        dialect: Dialect,
        include: Include,
    ) -> Result<Template, Vec<Diagnostic>> {
        let files = IncludeWalk::read_all(main, include)?;
        check_calls(&files)?;
        check_components_are_unique(&files).map_err(|error| vec![error])?;
        let tera = tera_with(files.iter().map(|file| &file.rewritten.code), dialect)
            .map_err(|error| vec![diagnose(&files, &RenderFailure::new(error, None))])?;
        let paths_and_texts: Vec<_> =
            files.iter().map(|file| (&file.source.path, &file.source.text)).collect();
        Ok(Template {
            digest: Digest::of(&paths_and_texts),
            dialect,
            roots: usage::roots(files.iter().flat_map(|file| &file.rewritten.usage.paths)),
            files,
            tera,
            tracing_tera: OnceLock::new(),
        })
    }

    /// The paths of its files, the main one first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.source.path.as_str())
    }

    /// The texts of its files.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.source.text)
    }

    /// The paths of the files in which `name` stands between double quotes.
    pub fn paths_with(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let quoted = format!("\"{name}\"");
        self.files
            .iter()
            .filter(move |file| file.source.text.contains(&quoted))
            .map(|file| file.source.path.as_str())
    }

    /// Checks each file against the names that `names_for` gives for its path. A name that any of
    /// the files binds counts as local in all of them.
    pub fn check(&self, names_for: &dyn Fn(&str) -> Names) -> Vec<Diagnostic> {
        let locals: Vec<&str> = self
            .files
            .iter()
            .flat_map(|file| &file.rewritten.usage.locals)
            .map(String::as_str)
            .collect();
        let mut errors = Vec::new();
        for TemplateFile { source, rewritten } in &self.files {
            if !rewritten.usage.paths.is_empty() {
                let names = names_for(&source.path);
                errors.extend(names.check(&rewritten.usage, &locals, &source.locate));
            }
        }
        errors
    }

    /// The template's output, with the names that `lookup` gives.
    pub fn render(&self, lookup: Lookup, vocabulary: &Arc<Vocabulary>) -> Fallible<String> {
        self.run(&self.tera, lookup, vocabulary).map_err(|failure| diagnose(&self.files, &failure))
    }

    /// Renders again, to learn where each byte of the output of [`Template::render`] came from.
    pub fn trace(&self, lookup: Lookup, vocabulary: &Arc<Vocabulary>) -> Trace<'_> {
        let tera = self.tracing_tera.get_or_init(|| {
            let codes = self.files.iter().map(|file| &file.rewritten.traced_code);
            tera_with(codes, self.dialect).ok()
        });
        let marked_output = tera.as_ref().and_then(|tera| self.run(tera, lookup, vocabulary).ok());
        let sources: Vec<&TemplateText> = self.files.iter().map(|file| &file.source).collect();
        Trace::read(&marked_output.unwrap_or_default(), &sources)
    }

    /// Runs the plain or the traced code. Both must get the same inputs, or an offset in the output
    /// of one would point to the wrong place in the output of the other.
    fn run(
        &self,
        tera: &Tera,
        lookup: Lookup,
        vocabulary: &Arc<Vocabulary>,
    ) -> Result<String, Box<RenderFailure>> {
        let inputs = RenderInputs {
            roots: &self.roots,
            lookup,
            typed_words: lookup(AS_TYPED),
            vocabulary: Arc::clone(vocabulary),
        };
        Ok(render::render(tera, MAIN_FILE, inputs)?.text)
    }
}

//! Finds, compiles and checks the templates that a game's pieces use.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::job::{FaceJob, Side, TemplateName};
use super::{editor, usual};
use crate::card_id::CardId;
use crate::diag::{Diagnostic, Diagnostics, Fallible};
use crate::expr::{Dialect, Names, Template, TemplateText, Value};
use crate::game::Scope;
use crate::memo::{Digest, Memo};
use crate::world::World;

/// Reads the template `name`, which is looked for next to the file `beside`. In SVG, the tags that
/// an editor has damaged are mended.
pub fn template_text(
    world: &World,
    name: &str,
    beside: &str,
    dialect: Dialect,
) -> Fallible<TemplateText> {
    let source = world.find(name, &[beside.to_owned()])?.source()?;
    Ok(editor::mended(source, dialect == Dialect::Svg))
}

/// A template, or the reasons why it cannot be used.
type CompileResult = Result<Arc<Template>, Vec<Diagnostic>>;

/// A face that stands for all those of its component when a template's names are checked.
#[derive(Clone, Copy)]
struct SampleFace {
    card: CardId,
    side: Side,
}

impl SampleFace {
    fn job(self, scope: &Scope) -> Option<FaceJob<'_>> {
        FaceJob::all_of(scope.card(self.card), scope).into_iter().find(|job| job.side == self.side)
    }
}

/// Every template of a game, compiled.
#[derive(Default)]
pub struct Templates {
    by_name: HashMap<TemplateName, CompileResult>,
    /// For the path of each template or included file, the indexes of the components that use it,
    /// each with one of its faces.
    users: HashMap<String, IndexMap<usize, SampleFace>>,
    /// What is wrong with the names in each template that has been checked. A rulebook asks again
    /// for every piece that it shows.
    name_problems: Memo<TemplateName, Vec<Diagnostic>>,
}

impl Templates {
    /// Compiles the templates of the whole game, so that one which several decks share may use
    /// the fields of any of them.
    pub fn compile(world: &World, scope: &Scope) -> Templates {
        let mut templates = Templates::default();
        let mut seen = HashSet::new();
        for job in scope.all_cards().flat_map(|card| FaceJob::all_of(card, scope)) {
            if seen.insert((job.component(), job.template_name())) {
                templates.add(world, &job);
            }
        }
        templates
    }

    /// Compiles a job's template if it is new, and notes that the job's component uses it.
    fn add(&mut self, world: &World, job: &FaceJob) {
        let entry = self.by_name.entry(job.template_name());
        let compile = |template: &TemplateName| {
            compile_svg(world, &template.name, &template.beside).map(Arc::new)
        };
        let Ok(template) = entry.or_insert_with_key(compile) else {
            return;
        };
        let sample = SampleFace { card: job.piece, side: job.side };
        for path in template.paths() {
            self.users.entry(path.to_owned()).or_default().insert(job.component(), sample);
        }
    }

    /// The templates that have compiled, in the order of their paths.
    pub fn all(&self) -> Vec<&Template> {
        let mut templates: Vec<&Template> =
            self.by_name.values().flat_map(Result::as_deref).collect();
        templates.sort_by_key(|template| template.paths().next());
        templates
    }

    /// The template of a job, unless it failed to compile.
    pub fn of(&self, job: &FaceJob) -> Option<&Template> {
        self.by_name[&job.template_name()].as_deref().ok()
    }

    /// Reports what is wrong with the templates of these jobs. Returns the digests of those that
    /// use unknown names.
    pub fn check(
        &self,
        jobs: &[FaceJob],
        scope: &Scope,
        diagnostics: &Diagnostics,
    ) -> HashSet<Digest> {
        let mut checked = HashSet::new();
        let mut misspelt = HashSet::new();
        for job in jobs {
            match &self.by_name[&job.template_name()] {
                Err(errors) => {
                    let span = job.template_file.map_or(&job.card.entry.span, |file| &file.span);
                    diagnostics.extend(errors.iter().map(|error| error.clone().or_at(span)));
                }
                Ok(template) => {
                    let is_new = checked.insert(job.template_name());
                    if is_new && self.are_all_fields_known(template, scope) {
                        let check = || template.check(&|path| self.names_in(path, scope));
                        let problems = self.name_problems.get(job.template_name(), check);
                        if !diagnostics.none_or_record(problems) {
                            misspelt.insert(template.digest);
                        }
                    }
                }
            }
        }
        misspelt
    }

    /// Whether every component that uses the template's files was read in full. If not, a name
    /// that seems unknown may be a field of the part that is missing.
    fn are_all_fields_known(&self, template: &Template, scope: &Scope) -> bool {
        let mut components = template.paths().flat_map(|path| self.users[path].keys());
        components.all(|component| !scope.game.components[*component].is_incomplete)
    }

    /// The names that the template file at `path` may use.
    fn names_in(&self, path: &str, scope: &Scope) -> Names {
        let users = &self.users[path];
        let components: Vec<usize> = users.keys().copied().collect();
        let jobs: Vec<FaceJob> = users.values().filter_map(|sample| sample.job(scope)).collect();
        let mut names = scope.names(&components).without_choices();
        for job in &jobs {
            names = names.with_members(&job.extra_variables(scope));
        }
        let usual = match jobs.first() {
            Some(job) => usual::variable(
                &job.card.value,
                &scope.game,
                job.component(),
                &usual::ComponentSummary::default(),
            ),
            None => Value::none(),
        };
        let mut of_faces = Names::default().with("usual", usual).with("side", "front".into());
        if components.iter().any(|index| scope.game.components[*index].die.is_some()) {
            of_faces = of_faces.with("corners", Value::none());
        }
        names.or(&of_faces.with("credits", Value::none()))
    }
}

/// Reads and compiles the SVG template `name`, which is looked for next to the file `beside`.
pub fn compile_svg(world: &World, name: &str, beside: &str) -> Result<Template, Vec<Diagnostic>> {
    let read = |name: &str, beside: &str| template_text(world, name, beside, Dialect::Svg);
    let text = read(name, beside).map_err(|error| vec![error])?;
    Template::compile(text, Dialect::Svg, &read)
}

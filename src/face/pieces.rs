//! Makes the faces of the chosen entries, in parallel and each distinct one once.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::blame::{self, Finding};
use super::compose::{self, Brief, Composition};
use super::recall::Need;
use super::templates::{Job, Side, Templates};
use super::{Face, Fault, Studio, usual};
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::expr::{AS_TYPED, Lookup, value};
use crate::game::{Card, Chosen, Scope};
use crate::memo::{Digest, Memo};

/// An entry with its faces, ready to be laid out.
pub struct Piece<'s> {
    pub card: &'s Card<'s>,
    pub copies: usize,
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// A box's long side and its end, both drawn lying down.
    pub narrow_panels: Vec<Arc<Face>>,
    pub is_faulty: bool,
    /// A template could not be run or read, so a face is blank or lacks its fields.
    pub is_broken: bool,
}

impl Piece<'_> {
    /// The front, any back, and then any narrow panels.
    pub fn faces(&self) -> impl Iterator<Item = &Arc<Face>> {
        std::iter::once(&self.front).chain(&self.back).chain(&self.narrow_panels)
    }
}

pub(super) struct Made {
    face: Arc<Face>,
    pub faults: Vec<Fault>,
    fitted_sizes: Vec<(String, f32)>,
    pub needs: IndexSet<Need>,
}

impl Made {
    fn blank(job: &Job, scope: &Scope, fault: Option<Fault>) -> Arc<Made> {
        let face = Face::blank(job.size, scope.game.components[job.card.component].shape);
        Arc::new(Made {
            face,
            faults: Vec::from_iter(fault),
            fitted_sizes: Vec::new(),
            needs: IndexSet::new(),
        })
    }
}

pub struct Faces<'s> {
    studio: &'s Studio<'s>,
    scope: &'s Scope<'s>,
    templates: Templates<'s>,
    /// Each component's types, for `usual`.
    types: Vec<Vec<String>>,
    made: Memo<Digest, Arc<Made>>,
}

impl<'s> Faces<'s> {
    pub fn new(studio: &'s Studio<'s>, scope: &'s Scope<'s>) -> Faces<'s> {
        let types =
            (0..scope.game.components.len()).map(|place| usual::types(scope, place)).collect();
        Faces {
            studio,
            scope,
            templates: Templates::compile(studio.world, scope),
            types,
            made: Memo::default(),
        }
    }

    /// Equal for two cards just when they cannot be told apart face down.
    pub fn back_digest(&self, component: usize, index: usize) -> Digest {
        let card = &self.scope.cards(component)[index];
        let back = Job::all_of(card, self.scope).into_iter().find(|job| job.side == Side::Back);
        back.map_or_else(
            || Face::blank(card.entry.size, self.scope.game.components[component].shape).digest,
            |job| self.make(&job, &[]).face.digest,
        )
    }

    fn with_lookup<T>(&self, job: &Job<'s>, run: impl FnOnce(Lookup) -> T) -> T {
        let (place, own) = (job.card.component, job.own_names(self.scope));
        run(&|name| match value::member(&own, name) {
            Some(found) => found.clone(),
            None if name == "usual" && value::member(&job.card.value, name).is_none() => {
                let typed = job.card.entry.typed_truths();
                let fields = value::members(&job.card.value).chain(value::members(&typed));
                let card = value::table(fields.map(|(name, own)| (name, own.clone())));
                usual::value(&card, self.scope.game, place, &self.types[place])
            }
            None if name == AS_TYPED => job.card.entry.typed_truths(),
            None if name == "side" && value::member(&job.card.value, name).is_none() => {
                if job.side == Side::Back { "back" } else { "front" }.into()
            }
            None => self.scope.lookup(job.card, name),
        })
    }

    fn make(&self, job: &Job<'s>, size_caps: &[(String, f32)]) -> Arc<Made> {
        let Some(template) = self.templates.of(job) else {
            return Made::blank(job, self.scope, None);
        };
        let svg = match self.with_lookup(job, |lookup| template.render(lookup)) {
            Ok(svg) => svg,
            Err(diagnostic) => {
                return Made::blank(
                    job,
                    self.scope,
                    Some(Fault { diagnostic, offset: 0, subject: String::new() }),
                );
            }
        };
        let (shape, list) = (
            self.scope.game.components[job.card.component].shape,
            job.card.entry.span.source.path.as_str(),
        );
        let caps: Vec<_> = size_caps.iter().map(|(group, size)| (group, size.to_bits())).collect();
        let size = [job.size.width, job.size.height].map(|length| length.0.to_bits());
        let key = Digest::of(&(&svg, template.digest, list, size, shape, caps));
        let compose = || {
            // A name is looked for first beside the file that spells it.
            let beside = |name: &str| {
                template
                    .paths_with(name)
                    .chain([list])
                    .chain(template.paths())
                    .map(str::to_owned)
                    .collect()
            };
            let composition = compose::compose(
                self.studio,
                &svg,
                &Brief {
                    piece: Some((job.size, shape)),
                    beside: &beside,
                    size_caps,
                    colour: None,
                    depth: 0,
                },
            );
            let face = Arc::new(Face::new(job.size, shape, composition.layers, composition.words));
            let Composition { faults, fitted_sizes, needs, .. } = composition;
            Made { face, faults, fitted_sizes, needs }
        };
        self.made.get(key, || self.studio.recalled(key, compose))
    }

    /// A runaway template is tried on one card, and not then on every other.
    fn make_all(&self, jobs: &[Job<'s>]) -> Vec<Arc<Made>> {
        let mut runaways = HashMap::new();
        let main_file =
            |job: &Job<'s>| self.templates.of(job).and_then(|template| template.paths().next());
        for job in jobs {
            runaways.entry(main_file(job)).or_insert_with(|| {
                self.make(job, &[])
                    .faults
                    .iter()
                    .find(|fault| fault.diagnostic.code == Code::Limit && fault.subject.is_empty())
                    .cloned()
            });
        }
        let make = |job| match &runaways[&main_file(job)] {
            Some(fault) => Made::blank(job, self.scope, Some(fault.clone())),
            None => self.make(job, &[]),
        };
        jobs.par_iter().map(make).collect()
    }

    /// Makes again the faces whose `data-same-size` boxes came out larger than on another card.
    fn even_out(&self, jobs: &[Job<'s>], made: &mut [Arc<Made>]) {
        let components: IndexSet<usize> = jobs
            .iter()
            .zip(&*made)
            .filter(|(_, made)| !made.fitted_sizes.is_empty())
            .map(|(job, _)| job.card.component)
            .collect();
        for component in components {
            // Cards that were not chosen count too, so that a reprint matches the rest of its deck.
            let whole: Vec<Job> = self
                .scope
                .present(component)
                .flat_map(|card| Job::all_of(card, self.scope))
                .collect();
            let mut smallest = BTreeMap::new();
            for (group, size) in
                self.make_all(&whole).iter().flat_map(|made| made.fitted_sizes.clone())
            {
                smallest
                    .entry(group)
                    .and_modify(|least: &mut f32| *least = least.min(size))
                    .or_insert(size);
            }
            let caps: Vec<(String, f32)> = smallest.into_iter().collect();
            let is_too_large =
                |made: &Made| made.fitted_sizes.iter().any(|own| !caps.contains(own));
            made.par_iter_mut()
                .zip(jobs)
                .filter(|(made, job)| job.card.component == component && is_too_large(made))
                .for_each(|(made, job)| *made = self.make(job, &caps));
        }
    }

    fn findings(&self, job: &Job<'s>, made: &Made) -> Vec<Finding<'s>> {
        let Some(template) = self.templates.of(job).filter(|_| !made.faults.is_empty()) else {
            return Vec::new();
        };
        let trace =
            std::cell::LazyCell::new(|| self.with_lookup(job, |lookup| template.trace(lookup)));
        // A field that failed its declaration has been reported, so what it breaks is not.
        let is_new = |fault: &&Fault| {
            !(job.card.entry.is_faulty
                && matches!(fault.diagnostic.code, Code::BadTemplate | Code::BadSvg))
        };
        let finding = |fault: &Fault| {
            let diagnostic = if fault.diagnostic.span.is_some() {
                fault.diagnostic.clone()
            } else {
                fault.diagnostic.clone().at(&trace.locate(fault.offset))
            };
            Finding { card: job.card, diagnostic, subject: fault.subject.clone() }
        };
        made.faults.iter().filter(is_new).map(finding).collect()
    }

    /// One entry's faces, for a picture of it. Its errors are reported only if nothing else has
    /// been, since a card that is also printed has been checked already.
    pub fn shown(&self, card: &'s Card<'s>, diagnostics: &Diagnostics) -> Option<Piece<'s>> {
        let own = Diagnostics::default();
        let piece = self.pieces(&[Chosen { card, copies: 1 }], &own).pop();
        if !diagnostics.has_errors() {
            diagnostics.extend(own.into_vec().into_iter().filter(Diagnostic::is_error));
        }
        piece
    }

    /// The chosen entries that have copies, with their faces. A face that cannot be made is blank.
    pub fn pieces(&self, chosen: &[Chosen<'s>], diagnostics: &Diagnostics) -> Vec<Piece<'s>> {
        let scope = self.scope;
        let chosen = || chosen.iter().filter(|chosen| chosen.copies > 0);
        let jobs: Vec<Job> = chosen().flat_map(|chosen| Job::all_of(chosen.card, scope)).collect();
        let misspelt = self.templates.check(&jobs, scope, diagnostics);
        let mut made = self.make_all(&jobs);
        self.even_out(&jobs, &mut made);
        let findings = jobs
            .par_iter()
            .zip(&made)
            .flat_map_iter(|(job, made)| self.findings(job, made))
            .collect();
        diagnostics.extend(blame::diagnostics(findings, scope));

        let mut faces = jobs.iter().zip(&made).peekable();
        let piece = |chosen: &Chosen<'s>| {
            let own: Vec<_> = std::iter::from_fn(|| {
                faces.next_if(|(job, _)| std::ptr::eq(job.card, chosen.card))
            })
            .collect();
            let on = |sides: &[Side]| {
                own.iter()
                    .filter(|(job, _)| sides.contains(&job.side))
                    .map(|(_, made)| Arc::clone(&made.face))
                    .collect::<Vec<_>>()
            };
            let has_error =
                |made: &Made| made.faults.iter().any(|fault| fault.diagnostic.is_error());
            let is_broken = own.iter().any(|(job, made)| {
                self.templates.of(job).is_none_or(|template| misspelt.contains(&template.digest))
                    || (has_error(made) && made.face.layers.is_empty())
            });
            Some(Piece {
                card: chosen.card,
                copies: chosen.copies,
                front: on(&[Side::Front]).pop()?,
                back: on(&[Side::Back]).pop(),
                narrow_panels: on(&[Side::Spine, Side::End]),
                is_faulty: is_broken
                    || chosen.card.entry.is_faulty
                    || own.iter().any(|(_, made)| has_error(made)),
                is_broken,
            })
        };
        chosen().filter_map(piece).collect()
    }
}

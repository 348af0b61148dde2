//! Makes the faces of the chosen entries, in parallel and each distinct one once.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::blame::{self, Finding};
use super::cache::Need;
use super::compose::{self, Composition, SvgRequest};
use super::inputs::{self, FaceInputs};
use super::templates::{Job, Side, Templates};
use super::{Face, FaceRenderer, Fault, usual};
use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::expr::{AS_TYPED, Lookup, value};
use crate::game::{ChosenCard, Scope};
use crate::memo::{Digest, Memo};

/// A card with its faces, ready to be laid out.
#[derive(Clone)]
pub struct Piece {
    pub id: CardId,
    /// How many copies are to be made.
    pub copies: usize,
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// A box's long side and its end, both drawn lying down.
    pub narrow_panels: Vec<Arc<Face>>,
    pub is_faulty: bool,
    /// A template could not be run or read, so a face is blank or lacks its fields.
    pub is_broken: bool,
    /// A digest of all that the faces are made from, which is the same in every release. It is
    /// `None` if that cannot be known, as with fonts that are installed on the computer.
    pub inputs: Option<Digest>,
}

impl Piece {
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
    /// See `Piece::inputs`.
    inputs: Option<Digest>,
}

impl Made {
    fn blank(job: &Job, scope: &Scope, fault: Option<Fault>) -> Arc<Made> {
        let face = Face::blank(job.size, scope.game.components[job.card.id.component].shape);
        Arc::new(Made {
            face,
            faults: Vec::from_iter(fault),
            fitted_sizes: Vec::new(),
            needs: IndexSet::new(),
            inputs: None,
        })
    }
}

/// Runs a game's templates on its cards, in one language, to make pieces.
pub struct PieceRenderer {
    pub face_renderer: Arc<FaceRenderer>,
    pub scope: Arc<Scope>,
    templates: Templates,
    /// Each component's types, for `usual`.
    types: Vec<Vec<String>>,
    made: Memo<Digest, Arc<Made>>,
}

impl PieceRenderer {
    pub fn new(renderer: Arc<FaceRenderer>, scope: Arc<Scope>) -> PieceRenderer {
        let types =
            (0..scope.game.components.len()).map(|place| usual::types(&scope, place)).collect();
        let templates = Templates::compile(&renderer.world, &scope);
        PieceRenderer { face_renderer: renderer, scope, templates, types, made: Memo::default() }
    }

    /// What a card shows when it lies face down. A card with no back shows a blank face.
    pub fn back(&self, id: CardId) -> Arc<Face> {
        let card = self.scope.card(id);
        let jobs = Job::all_of(card, &&self.scope);
        match jobs.iter().find(|job| job.side == Side::Back) {
            Some(job) => Arc::clone(&self.make(job, &[]).face),
            None => Face::blank(card.entry.size, self.scope.component_of(id).shape),
        }
    }

    fn with_lookup<T>(&self, job: &Job, run: impl FnOnce(Lookup) -> T) -> T {
        let (place, own) = (job.card.id.component, job.own_names(&self.scope));
        run(&|name| match value::member(&own, name) {
            Some(found) => found.clone(),
            None if name == "usual" && value::member(&job.card.value, name).is_none() => {
                let typed = job.card.entry.typed_truths();
                let fields = value::members(&job.card.value).chain(value::members(&typed));
                let card = value::table(fields.map(|(name, own)| (name, own.clone())));
                usual::value(&card, &self.scope.game, place, &self.types[place])
            }
            None if name == AS_TYPED => job.card.entry.typed_truths(),
            None if name == "side" && value::member(&job.card.value, name).is_none() => {
                if job.side == Side::Back { "back" } else { "front" }.into()
            }
            None => self.scope.lookup(job.card, name),
        })
    }

    fn make(&self, job: &Job, size_caps: &[(String, f32)]) -> Arc<Made> {
        let Some(template) = self.templates.of(job) else {
            return Made::blank(job, &self.scope, None);
        };
        let svg = match self.with_lookup(job, |lookup| template.render(lookup)) {
            Ok(svg) => svg,
            Err(diagnostic) => {
                return Made::blank(
                    job,
                    &self.scope,
                    Some(Fault { diagnostic, offset: 0, subject: String::new() }),
                );
            }
        };
        let (shape, list) = (
            self.scope.game.components[job.card.id.component].shape,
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
                &self.face_renderer,
                &svg,
                &SvgRequest {
                    piece: Some((job.size, shape)),
                    beside: &beside,
                    size_caps,
                    colour: None,
                    depth: 0,
                },
            );
            let face = Arc::new(Face::new(job.size, shape, composition.layers, composition.words));
            let Composition { faults, fitted_sizes, needs, .. } = composition;
            let inputs = FaceInputs { svg: &svg, face: &face, size_caps, needs: &needs };
            let inputs = inputs.digest(&self.face_renderer);
            Made { face, faults, fitted_sizes, needs, inputs }
        };
        self.made.get(key, || self.face_renderer.cached(key, compose))
    }

    /// A runaway template is tried on one card, and not then on every other.
    fn make_all(&self, jobs: &[Job]) -> Vec<Arc<Made>> {
        let mut runaways = HashMap::new();
        let main_file =
            |job: &Job| self.templates.of(job).and_then(|template| template.paths().next());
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
            Some(fault) => Made::blank(job, &self.scope, Some(fault.clone())),
            None => self.make(job, &[]),
        };
        jobs.par_iter().map(make).collect()
    }

    /// Makes again the faces whose `data-same-size` boxes came out larger than on another card.
    fn even_out(&self, jobs: &[Job], made: &mut [Arc<Made>]) {
        let components: IndexSet<usize> = jobs
            .iter()
            .zip(&*made)
            .filter(|(_, made)| !made.fitted_sizes.is_empty())
            .map(|(job, _)| job.card.id.component)
            .collect();
        for component in components {
            // Cards that were not chosen count too, so that a reprint matches the rest of its deck.
            let whole: Vec<Job> = self
                .scope
                .present(component)
                .flat_map(|card| Job::all_of(card, &self.scope))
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
                .filter(|(made, job)| job.card.id.component == component && is_too_large(made))
                .for_each(|(made, job)| *made = self.make(job, &caps));
        }
    }

    fn findings<'s>(&self, job: &Job<'s>, made: &Made) -> Vec<Finding<'s>> {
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
    pub fn shown(&self, id: CardId, diagnostics: &Diagnostics) -> Option<Piece> {
        let own = Diagnostics::default();
        let piece = self.pieces(&[ChosenCard { id, copies: 1 }], &own).pop();
        if !diagnostics.has_errors() {
            diagnostics.extend(own.into_vec().into_iter().filter(Diagnostic::is_error));
        }
        piece
    }

    /// The chosen entries that have copies, with their faces. A face that cannot be made is blank.
    pub fn pieces(&self, chosen: &[ChosenCard], diagnostics: &Diagnostics) -> Vec<Piece> {
        let scope = &*self.scope;
        let chosen = || chosen.iter().filter(|chosen| chosen.copies > 0);
        let jobs: Vec<Job> =
            chosen().flat_map(|chosen| Job::all_of(scope.card(chosen.id), scope)).collect();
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
        let piece = |chosen: &ChosenCard| {
            let own: Vec<_> =
                std::iter::from_fn(|| faces.next_if(|(job, _)| job.card.id == chosen.id)).collect();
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
                id: chosen.id,
                copies: chosen.copies,
                front: on(&[Side::Front]).pop()?,
                back: on(&[Side::Back]).pop(),
                narrow_panels: on(&[Side::Spine, Side::End]),
                is_faulty: is_broken
                    || scope.card(chosen.id).entry.is_faulty
                    || own.iter().any(|(_, made)| has_error(made)),
                is_broken,
                inputs: inputs::of_piece(own.iter().map(|(_, made)| made.inputs)),
            })
        };
        chosen().filter_map(piece).collect()
    }
}

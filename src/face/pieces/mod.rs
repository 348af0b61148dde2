//! Makes the faces of the chosen cards, in parallel and each distinct face once.

mod variables;
mod workbench;

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::back_outline::BackOutline;
use super::blame::{self, CardFault};
use super::compose::{self, Composition, SvgRequest, Trim};
use super::fault::Fault;
use super::inputs::{self, FaceInputs};
use super::job::{FaceJob, Side};
use super::languages::Languages;
use super::layers::Face;
use super::lexicon::Lexicon;
use super::piece::Piece;
use super::rendered::{GroupFontSize, RenderedFace};
use super::renderer::FaceRenderer;
use super::templates::Templates;
use super::usual::{Assignment, ComponentSummary};
use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::expr::Template;
use crate::game::{ChosenCard, Scope};
use crate::memo::{Digest, Memo};

/// Runs a game's templates on its cards, in one language, to make pieces.
pub struct PieceRenderer {
    pub face_renderer: Arc<FaceRenderer>,
    pub scope: Arc<Scope>,
    pub lexicon: Lexicon,
    templates: Templates,
    languages: Languages,
    /// For each component, what `usual` has to know of it.
    summaries: Vec<ComponentSummary>,
    /// For each component, the outline of its backs if it is not that of its fronts.
    back_outlines: Vec<Option<BackOutline>>,
    /// The faces made so far, by a digest of the template's output and of how it is composed.
    faces: Memo<Digest, Arc<RenderedFace>>,
}

impl PieceRenderer {
    /// Compiles the game's templates. What is wrong with one is reported when a piece uses it.
    pub fn new(face_renderer: Arc<FaceRenderer>, scope: Arc<Scope>) -> PieceRenderer {
        let components = 0..scope.game.printed_components().len();
        let back_outlines =
            components.clone().map(|index| BackOutline::of(&scope, index)).collect();
        let summaries =
            components.map(|index| ComponentSummary::of(&scope, index, &face_renderer)).collect();
        let templates = Templates::compile(&face_renderer.world, &scope);
        let languages = Languages::of(&scope);
        PieceRenderer {
            lexicon: Lexicon::new(&face_renderer.world, &scope, &templates.all()),
            face_renderer,
            scope,
            templates,
            languages,
            summaries,
            back_outlines,
            faces: Memo::default(),
        }
    }

    /// The chosen cards that have copies, with their faces. A face that cannot be made is blank.
    pub fn pieces(&self, chosen: &[ChosenCard], diagnostics: &Diagnostics) -> Vec<Piece> {
        let scope = &*self.scope;
        let with_copies = chosen.iter().filter(|card| card.copies > 0);
        let jobs: Vec<FaceJob> = with_copies
            .clone()
            .flat_map(|card| FaceJob::all_of(scope.card(card.id), scope))
            .collect();
        let misspelt_templates = self.templates.check(&jobs, scope, diagnostics);
        let mut faces = self.render_all(&jobs);
        self.even_out_font_sizes(&jobs, &mut faces);
        let faults = jobs
            .par_iter()
            .zip(&faces)
            .flat_map_iter(|(job, rendered)| self.locate_faults(job, rendered))
            .collect();
        diagnostics.extend(blame::diagnostics(faults, scope));
        for index in jobs.iter().map(FaceJob::component).collect::<IndexSet<_>>() {
            diagnostics.extend(self.summaries[index].label_warnings(&scope.game.components[index]));
        }

        let mut pieces = Vec::new();
        let mut start = 0;
        for card in with_copies {
            let count = jobs[start..].iter().take_while(|job| job.piece == card.id).count();
            let range = start..start + count;
            start = range.end;
            let piece =
                self.assemble(card, &jobs[range.clone()], &faces[range], &misspelt_templates);
            pieces.extend(piece);
        }
        pieces
    }

    /// One card's faces, for a picture of it. Its errors are reported only if nothing else has
    /// been, since a card that is also printed has been checked already.
    pub fn piece_for_picture(&self, id: CardId, diagnostics: &Diagnostics) -> Option<Piece> {
        let card_diagnostics = Diagnostics::default();
        let piece = self.pieces(&[ChosenCard { id, copies: 1 }], &card_diagnostics).pop();
        if !diagnostics.has_errors() {
            let errors = card_diagnostics.into_vec().into_iter().filter(Diagnostic::is_error);
            diagnostics.extend(errors);
        }
        piece
    }

    /// What a card shows when it lies face down. A card with no back shows a blank face.
    pub fn back(&self, id: CardId) -> Arc<Face> {
        let card = self.scope.card(id);
        let jobs = FaceJob::all_of(card, &self.scope);
        match jobs.iter().find(|job| job.side == Side::Back) {
            Some(job) => Arc::clone(&self.render(job, &[]).face),
            None => Face::blank(card.entry.size, self.scope.component_of(id).shape.clone()),
        }
    }

    /// How the built-in templates sort the fields of a printed component.
    pub fn assignment(&self, component: usize) -> &Assignment {
        self.summaries[component].assignment()
    }

    /// Makes a piece of one card's jobs and of the face that each gave.
    fn assemble(
        &self,
        card: &ChosenCard,
        jobs: &[FaceJob],
        faces: &[Arc<RenderedFace>],
        misspelt_templates: &HashSet<Digest>,
    ) -> Option<Piece> {
        let mut front = None;
        let mut back = None;
        let mut narrow_panels = Vec::new();
        let mut later_fronts = Vec::new();
        let mut has_failed_template = false;
        for (job, rendered) in jobs.iter().zip(faces) {
            let face = Arc::clone(&rendered.face);
            match job.side {
                Side::Front => front = Some(face),
                Side::Back => back = Some(face),
                Side::Spine | Side::End => narrow_panels.push(face),
                Side::Repeat(_) => later_fronts.push(face),
            }
            let template = self.templates.of(job);
            has_failed_template |=
                template.is_none_or(|template| misspelt_templates.contains(&template.digest));
            has_failed_template |= rendered.has_error() && rendered.face.layers.is_empty();
        }
        let is_faulty = has_failed_template
            || self.scope.card(card.id).entry.is_faulty
            || faces.iter().any(|rendered| rendered.has_error());
        Some(Piece {
            id: card.id,
            copies: card.copies,
            front: front?,
            back,
            narrow_panels,
            later_fronts,
            is_faulty,
            has_failed_template,
            inputs: inputs::of_piece(faces.iter().map(|rendered| rendered.inputs)),
        })
    }

    /// Makes the face of each job. Each template is first tried on one card: if it runs into a
    /// limit there, it is not run on all the others, which would take as long again for each.
    fn render_all(&self, jobs: &[FaceJob]) -> Vec<Arc<RenderedFace>> {
        let template_path =
            |job: &FaceJob| self.templates.of(job).and_then(|template| template.paths().next());
        let mut limit_faults = HashMap::new();
        for job in jobs {
            limit_faults.entry(template_path(job)).or_insert_with(|| self.limit_fault(job));
        }
        let render = |job| match &limit_faults[&template_path(job)] {
            Some(fault) => self.blank(job, vec![fault.clone()]),
            None => self.render(job, &[]),
        };
        jobs.par_iter().map(render).collect()
    }

    /// The fault of a face that runs into a limit, unless one of the card's fields is the cause.
    fn limit_fault(&self, job: &FaceJob) -> Option<Fault> {
        let is_limit =
            |fault: &&Fault| fault.diagnostic.code == Code::Limit && fault.subject.is_empty();
        self.render(job, &[]).faults.iter().find(is_limit).cloned()
    }

    /// Makes again the faces whose `data-same-size` boxes came out larger than on another card.
    fn even_out_font_sizes(&self, jobs: &[FaceJob], faces: &mut [Arc<RenderedFace>]) {
        let components: IndexSet<usize> = jobs
            .iter()
            .zip(&*faces)
            .filter(|(_, rendered)| !rendered.fitted_sizes.is_empty())
            .map(|(job, _)| job.component())
            .collect();
        for component in components {
            let size_caps = self.smallest_font_sizes(component);
            faces.par_iter_mut().zip(jobs).for_each(|(rendered, job)| {
                if job.component() == component
                    && rendered.fitted_sizes.iter().any(|size| !size_caps.contains(size))
                {
                    *rendered = self.render(job, &size_caps);
                }
            });
        }
    }

    /// The smallest font size that each group of `data-same-size` boxes comes to in a component.
    /// Cards that were not chosen count too, so that a reprint matches the rest of its deck.
    fn smallest_font_sizes(&self, component: usize) -> Vec<GroupFontSize> {
        let cards = self.scope.present(component);
        let jobs: Vec<FaceJob> =
            cards.flat_map(|card| FaceJob::all_of(card, &self.scope)).collect();
        let mut smallest = BTreeMap::<String, f32>::new();
        for rendered in self.render_all(&jobs) {
            for fitted in &rendered.fitted_sizes {
                let least = smallest.entry(fitted.group.clone()).or_insert(fitted.font_size);
                *least = least.min(fitted.font_size);
            }
        }
        smallest.into_iter().map(|(group, font_size)| GroupFontSize { group, font_size }).collect()
    }

    /// Runs a job's template, and composes its output unless an equal face has been made already.
    fn render(&self, job: &FaceJob, size_caps: &[GroupFontSize]) -> Arc<RenderedFace> {
        let Some(template) = self.templates.of(job) else { return self.blank(job, Vec::new()) };
        let svg = match self.run_template(job, template) {
            Ok(svg) => svg,
            Err(diagnostic) => return self.blank(job, vec![Fault::new(diagnostic, 0)]),
        };
        let trim = self.trim(job);
        let size_bits = [trim.size.width, trim.size.height].map(|length| length.0.to_bits());
        let cap_bits: Vec<_> =
            size_caps.iter().map(|cap| (&cap.group, cap.font_size.to_bits())).collect();
        let key = Digest::of(&(
            &svg,
            template.digest,
            list_path(job),
            size_bits,
            trim.shape,
            trim.safe_distance.0.to_bits(),
            cap_bits,
            &self.languages,
        ));
        let compose = || self.compose(job, template, &svg, size_caps);
        self.faces.get(key, || self.face_renderer.cached(key, compose))
    }

    /// The SVG that a template gives for a job.
    fn run_template(&self, job: &FaceJob, template: &Template) -> Fallible<String> {
        self.with_variables(job, |lookup| template.render(lookup, &self.lexicon.vocabulary))
    }

    /// Calls `run` with the request by which the output of a job's template is composed.
    fn with_request<T>(
        &self,
        job: &FaceJob,
        template: &Template,
        size_caps: &[GroupFontSize],
        run: impl FnOnce(SvgRequest) -> T,
    ) -> T {
        // An art file is looked for first beside the file that spells its name.
        let beside = |name: &str| {
            let paths = template.paths_with(name).chain([list_path(job)]).chain(template.paths());
            paths.map(str::to_owned).collect()
        };
        let is_in_template = |id: &str| template.paths_with(id).next().is_some();
        let request = SvgRequest::for_piece(self.trim(job), &beside, size_caps, &self.languages);
        run(SvgRequest { is_in_template: &is_in_template, ..request })
    }

    /// Turns `svg`, which is the output of `template` for `job`, into a face.
    fn compose(
        &self,
        job: &FaceJob,
        template: &Template,
        svg: &str,
        size_caps: &[GroupFontSize],
    ) -> RenderedFace {
        let trim = self.trim(job);
        let Composition {
            layers,
            words,
            texts,
            guide_lines,
            faults,
            fitted_sizes,
            dependencies,
            depends_on_language,
            ..
        } = self.with_request(job, template, size_caps, |request| {
            compose::compose(&self.face_renderer, svg, &request)
        });
        let face = Arc::new(Face {
            texts,
            guide_lines,
            safe_distance: trim.safe_distance,
            ..Face::new(trim.size, trim.shape.clone(), layers, words)
        });
        let language = depends_on_language.then(|| self.languages.codes());
        let inputs =
            FaceInputs { svg, face: &face, size_caps, dependencies: &dependencies, language }
                .digest(&self.face_renderer);
        RenderedFace { face, faults, fitted_sizes, dependencies, inputs }
    }

    /// What stands in for a face that cannot be made.
    fn blank(&self, job: &FaceJob, faults: Vec<Fault>) -> Arc<RenderedFace> {
        let Trim { size, shape, .. } = self.trim(job);
        Arc::new(RenderedFace {
            face: Face::blank(size, shape.clone()),
            faults,
            fitted_sizes: Vec::new(),
            dependencies: IndexSet::new(),
            inputs: None,
        })
    }

    fn trim(&self, job: &FaceJob) -> Trim<'_> {
        let component = self.scope.component_of(job.card.id);
        Trim {
            size: job.size,
            shape: self.back_outline(job).map_or(&component.shape, |back| &back.shape),
            safe_distance: self.face_renderer.destination.safe_distance(component.kind),
        }
    }

    fn back_outline(&self, job: &FaceJob) -> Option<&BackOutline> {
        self.back_outlines[job.component()].as_ref().filter(|_| job.side == Side::Back)
    }

    /// Traces the faults of a face from the template's output back to the template's lines.
    fn locate_faults<'s>(&self, job: &FaceJob<'s>, rendered: &RenderedFace) -> Vec<CardFault<'s>> {
        let Some(template) = self.templates.of(job) else { return Vec::new() };
        // Tracing runs the template again, so it waits until a fault needs it.
        let trace = LazyCell::new(|| {
            self.with_variables(job, |lookup| template.trace(lookup, &self.lexicon.vocabulary))
        });
        let mut located = Vec::new();
        for fault in &rendered.faults {
            // A field that failed its declaration has been reported, so what it breaks is not.
            if job.card.entry.is_faulty
                && matches!(fault.diagnostic.code, Code::BadTemplate | Code::BadSvg)
            {
                continue;
            }
            let mut diagnostic = fault.diagnostic.clone();
            if diagnostic.span.is_none() {
                diagnostic = diagnostic.at(&trace.locate(fault.offset));
            }
            located.push(CardFault { card: job.card, diagnostic, subject: fault.subject.clone() });
        }
        located
    }
}

/// The path of the file in which a job's card is written.
fn list_path<'s>(job: &FaceJob<'s>) -> &'s str {
    &job.card.entry.span.source.path
}

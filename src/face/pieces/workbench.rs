//! What the workbench asks about a card: the files of its template, and the parts of its faces.

use std::sync::Arc;

use super::PieceRenderer;
use crate::card_id::CardId;
use crate::diag::Source;
use crate::expr::Template;
use crate::face::compose::{self, Composition, SvgRequest};
use crate::face::job::{FaceJob, Side};
use crate::face::part::FaceParts;

impl PieceRenderer {
    fn sources_of(&self, template: &Template) -> Vec<Arc<Source>> {
        let world = &self.face_renderer.world;
        template.paths().filter_map(|path| world.file_at(path).ok()?.source().ok()).collect()
    }

    /// The files of the template of a card's front, the main one first.
    pub fn template_sources(&self, id: CardId) -> Vec<Arc<Source>> {
        let jobs = FaceJob::all_of(self.scope.card(id), &self.scope);
        self.templates.of(&jobs[0]).map(|template| self.sources_of(template)).unwrap_or_default()
    }

    /// The parts of the face at this index among a card's, unless its template cannot be run.
    pub fn parts(&self, id: CardId, side: usize) -> Option<FaceParts> {
        let is_printed = id.component < self.summaries.len();
        if !is_printed {
            return None;
        }
        let jobs = FaceJob::all_of(self.scope.card(id), &self.scope);
        let job = *jobs.get(side)?;
        let template = self.templates.of(&job)?;
        let svg = self.run_template(&job, template).ok()?;
        let vocabulary = &self.lexicon.vocabulary;
        let trace = self.with_variables(&job, |lookup| template.trace(lookup, vocabulary));
        let Composition { parts, root_transform, .. } =
            self.with_request(&job, template, &[], |request| {
                let request = SvgRequest { notes_parts: true, ..request };
                compose::compose(&self.face_renderer, &svg, &request)
            });
        let places: Vec<_> = parts.iter().map(|part| trace.locate(part.offset)).collect();
        Some(FaceParts {
            card: job.card.id,
            size: job.size,
            is_narrow_panel: matches!(job.side, Side::Spine | Side::End),
            template: self.sources_of(template).into_iter().next()?,
            named_at: job.template_file.map(|name| name.span.clone()),
            root_transform,
            parts: parts.into_iter().zip(places).collect(),
        })
    }
}

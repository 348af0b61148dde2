//! One build of one game, as the page shows it.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;

use super::drawing::{BLEED, Drawing, Picture};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::report::Report;
use crate::diag::{Checked, Diagnostic, Span, excerpt};
use crate::expr::value;
use crate::face::{self, Destination};
use crate::kit::Kit;
use crate::memo::Digest;
use crate::stats::{self, Chart};

#[derive(Serialize)]
struct Piece {
    /// Stays the same while other cards come and go.
    key: String,
    component: String,
    name: String,
    copies: usize,
    fields: Vec<(String, String)>,
    faces: Vec<Picture>,
    /// Its faces could not be made, so they are those of an earlier build if there was one.
    is_stale: bool,
    #[serde(skip)]
    id: CardId,
    #[serde(skip)]
    span: Span,
}

#[derive(Serialize)]
struct Sheet {
    caption: String,
    picture: Picture,
}

#[derive(Serialize)]
struct Figures {
    title: String,
    charts: Vec<Chart>,
    /// Each a title and its cells.
    tables: Vec<(String, Vec<Vec<String>>)>,
}

#[derive(Default, Serialize)]
pub struct View {
    title: String,
    pieces: Vec<Piece>,
    sheets: Vec<Sheet>,
    stats: Vec<Figures>,
    /// The game could not be read whole, so all this is from an earlier build.
    is_stale: bool,
}

fn pieces(build: &Build) -> Vec<Piece> {
    let mut seen = HashMap::<_, usize>::new();
    let piece = |piece: &face::Piece| {
        let card = build.scope().card(piece.id);
        let label = &card.entry.label;
        let component = build.scope().component_of(card.id).name.clone();
        let nth =
            seen.entry((card.id.component, label.clone())).and_modify(|nth| *nth += 1).or_default();
        let fields = build.scope().fields(card);
        Piece {
            key: format!("{component}/{label}/{nth}"),
            name: card.name_or_label(),
            copies: piece.copies,
            fields: value::flattened(&fields)
                .into_iter()
                .map(|(name, own)| (name, value::text(own)))
                .collect(),
            faces: piece.faces().map(Picture::of_face).collect(),
            is_stale: piece.is_broken,
            span: card.entry.span.clone(),
            component,
            id: card.id,
        }
    };
    build.pieces.iter().map(piece).collect()
}

fn figures(build: &Build) -> Vec<Figures> {
    let cards: Vec<_> = build.pieces.iter().map(|piece| build.scope().card(piece.id)).collect();
    let figures = |summary: stats::DeckSummary| Figures {
        title: summary.title(),
        charts: summary.charts(false).into_iter().filter(|chart| !chart.bars.is_empty()).collect(),
        tables: summary.tables.iter().map(|table| (table.title(), table.cells())).collect(),
    };
    stats::summaries(build.game(), &cards, &[]).into_iter().map(figures).collect()
}

impl View {
    pub fn of(build: &Build) -> Checked<View> {
        let Checked { output: Kit { title, pages, .. }, diagnostics } = Kit::assemble(build);
        let sheets = pages
            .into_iter()
            .map(|page| Sheet { caption: page.caption.clone(), picture: Picture::of_sheet(page) });
        let view = View {
            title,
            pieces: pieces(build),
            sheets: sheets.collect(),
            stats: figures(build),
            is_stale: build.game().is_incomplete(),
        };
        Checked { output: view, diagnostics }
    }

    /// Takes a new build, but keeps the pictures that it could not make.
    pub(super) fn update(&mut self, new: Option<View>) {
        let is_first = self.pieces.is_empty() && self.sheets.is_empty();
        let Some(mut new) = new.filter(|new| !new.is_stale || is_first) else {
            self.is_stale = true;
            return;
        };
        if new.pieces.iter().any(|piece| piece.is_stale) && !is_first {
            let before: HashMap<&str, &Piece> =
                self.pieces.iter().map(|own| (own.key.as_str(), own)).collect();
            for piece in new.pieces.iter_mut().filter(|piece| piece.is_stale) {
                before.get(piece.key.as_str()).inspect(|old| piece.faces.clone_from(&old.faces));
            }
            new.sheets = std::mem::take(&mut self.sheets);
        }
        *self = View { is_stale: false, ..new };
    }

    pub(super) fn drawings(&self) -> HashMap<Digest, Drawing> {
        let faces = self.pieces.iter().flat_map(|piece| &piece.faces);
        let all = faces.chain(self.sheets.iter().map(|sheet| &sheet.picture));
        all.map(|picture| (picture.id, picture.drawing.clone())).collect()
    }

    /// The keys of the pieces that a diagnostic of the same build is about.
    fn concerned(&self, found: &Diagnostic) -> Vec<&str> {
        let places = || found.span.iter().chain(found.related.iter().map(|(span, _)| span));
        let is_concerned = |piece: &&Piece| match found.card_ids.as_slice() {
            [] => places().any(|span| piece.span.contains(span)),
            ids => ids.contains(&piece.id),
        };
        self.pieces.iter().filter(is_concerned).map(|piece| piece.key.as_str()).collect()
    }

    fn diagnostic(&self, found: &Diagnostic) -> serde_json::Value {
        const LONGEST_LINE: usize = 200;
        let line = |span: &Span| {
            excerpt(&span.source.text[span.source.line_around(span.range.start)], LONGEST_LINE)
        };
        json!({
            "severity": found.severity.name(),
            "code": found.code.name(),
            "message": found.message,
            "place": found.span.as_ref().map(Span::place),
            "line": found.span.as_ref().map(line),
            "notes": found.notes.iter().chain(&found.hint).collect::<Vec<_>>(),
            "pieces": self.concerned(found),
        })
    }

    /// The report's diagnostics for the page, errors first. The report is that of this view's build.
    pub(super) fn diagnostics(&self, report: &Report) -> Vec<serde_json::Value> {
        /// The terminal has them all.
        const MOST_DIAGNOSTICS: usize = 500;
        let mut found: Vec<&Diagnostic> = report.diagnostics.iter().collect();
        found.sort_by_key(|own| !own.is_error());
        found.into_iter().take(MOST_DIAGNOSTICS).map(|own| self.diagnostic(own)).collect()
    }

    pub(super) fn json(&self, name: &str, diagnostics: Vec<serde_json::Value>) -> String {
        #[derive(Serialize)]
        struct Shown<'a> {
            name: &'a str,
            bleed: f64,
            safe_distance: f64,
            diagnostics: Vec<serde_json::Value>,
            #[serde(flatten)]
            view: &'a View,
        }
        let shown = Shown {
            name,
            bleed: BLEED.0,
            safe_distance: Destination::Paper.safe_distance().0,
            diagnostics,
            view: self,
        };
        serde_json::to_string(&shown).unwrap_or_default()
    }
}

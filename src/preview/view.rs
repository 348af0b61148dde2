//! One build of one game, as the web page shows it. `page/types.d.ts` describes the same JSON.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::drawing::{Drawing, PreviewPicture};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Checked, Span};
use crate::edit::CardListView;
use crate::expr::value;
use crate::game::{Card, Component};
use crate::kit::Kit;
use crate::memo::Digest;
use crate::sheet::Page;
use crate::stats::{self, Chart, ComponentStats, TwoWayTable};

/// The pieces, pages and figures of one build.
#[derive(Default, Serialize)]
pub struct View {
    title: String,
    pieces: Vec<PieceView>,
    #[serde(rename = "sheets")]
    pages: Vec<PageView>,
    stats: Vec<StatsView>,
    /// The game could not be read whole, so all this is from an earlier build.
    is_stale: bool,
    /// Its pages are still to be laid out, so those of an earlier build stand in.
    #[serde(skip)]
    lacks_pages: bool,
}

/// One piece in the gallery.
#[derive(Serialize)]
pub struct PieceView {
    /// Names the piece from build to build, as `id` does not.
    pub key: String,
    component: String,
    name: String,
    copies: usize,
    /// The name and the text of each field.
    fields: Vec<(String, String)>,
    faces: Vec<PreviewPicture>,
    /// Its faces could not be made, so they are those of an earlier build if there was one.
    is_stale: bool,
    #[serde(skip)]
    pub id: CardId,
    /// Where its entry is written.
    #[serde(skip)]
    pub span: Span,
}

/// One page of the kit.
#[derive(Serialize)]
struct PageView {
    caption: String,
    picture: PreviewPicture,
}

/// The charts and tables of one component.
#[derive(Serialize)]
struct StatsView {
    title: String,
    charts: Vec<Chart>,
    tables: Vec<TableView>,
}

/// A two-way table. In JSON it is `[title, cells]`.
struct TableView {
    title: String,
    cells: Vec<Vec<String>>,
}

/// What `check` and `audit` say of a game, as the web page lists it.
#[derive(Default, Serialize)]
pub struct Findings {
    pub diagnostics: Vec<serde_json::Value>,
    pub advice: Vec<serde_json::Value>,
}

/// Everything that the web page gets about one game.
#[derive(Serialize)]
struct GameJson<'a> {
    name: &'a str,
    lists: &'a [CardListView],
    #[serde(flatten)]
    findings: &'a Findings,
    #[serde(flatten)]
    view: &'a View,
}

impl View {
    /// Lays out the build's kit, and gathers what the web page shows. No picture is drawn yet.
    pub fn of(build: &Build) -> Checked<View> {
        let Checked { output: kits, diagnostics } = Kit::assemble(build);
        let pages = kits.into_iter().flat_map(|kit| kit.pages).map(PageView::new).collect();
        Checked {
            output: View { pages, lacks_pages: false, ..View::of_pieces(build) },
            diagnostics,
        }
    }

    /// A view that is quick to make, since it lays out no pages.
    pub fn of_pieces(build: &Build) -> View {
        View {
            title: build.game().info.title(),
            pieces: piece_views(build),
            pages: Vec::new(),
            stats: stats_views(build),
            is_stale: build.game().is_incomplete(),
            lacks_pages: true,
        }
    }

    pub(super) fn pieces(&self) -> &[PieceView] {
        &self.pieces
    }

    /// Takes the view of a new build, but keeps whatever that build could not make, so that a
    /// half-typed edit does not blank the gallery. `new` is `None` if the game could not be read.
    pub(super) fn update(&mut self, new: Option<View>) {
        let has_something_to_keep = !self.pieces.is_empty() || !self.pages.is_empty();
        match new {
            None => self.is_stale = true,
            Some(new) if new.is_stale && has_something_to_keep => self.is_stale = true,
            Some(mut new) => {
                if has_something_to_keep && new.pieces.iter().any(|piece| piece.is_stale) {
                    self.lend_faces_to(&mut new);
                    // The new pages have blanks where the broken faces belong.
                    new.lacks_pages = true;
                }
                if new.lacks_pages {
                    new.pages = std::mem::take(&mut self.pages);
                }
                new.is_stale = false;
                *self = new;
            }
        }
    }

    /// Gives each stale piece of `new` the faces that it has in this view.
    fn lend_faces_to(&self, new: &mut View) {
        let old_pieces: HashMap<&str, &PieceView> =
            self.pieces.iter().map(|piece| (piece.key.as_str(), piece)).collect();
        for piece in &mut new.pieces {
            if piece.is_stale
                && let Some(old) = old_pieces.get(piece.key.as_str())
            {
                piece.faces.clone_from(&old.faces);
            }
        }
    }

    /// Every face and page, by the digest that the web page asks for it by.
    pub(super) fn drawings(&self) -> HashMap<Digest, Drawing> {
        let faces = self.pieces.iter().flat_map(|piece| &piece.faces);
        let pages = self.pages.iter().map(|page| &page.picture);
        faces.chain(pages).map(|picture| (picture.id, picture.drawing.clone())).collect()
    }

    /// The JSON for the game with this name, with the findings on its latest build.
    pub(super) fn to_json(
        &self,
        name: &str,
        findings: &Findings,
        lists: &[CardListView],
    ) -> String {
        let game = GameJson { name, lists, findings, view: self };
        serde_json::to_string(&game).unwrap_or_default()
    }
}

fn piece_views(build: &Build) -> Vec<PieceView> {
    let scope = build.scope();
    let keys: Vec<_> = build.game().printed_components().iter().map(Component::card_keys).collect();
    let mut views = Vec::with_capacity(build.pieces.len());
    for piece in &build.pieces {
        let card = scope.card(piece.id);
        let component = scope.component_of(card.id);
        let bleed = component.print.bleed;
        views.push(PieceView {
            key: keys[card.id.component][card.id.index].clone(),
            component: component.name.clone(),
            name: card.name_or_label(),
            copies: piece.copies,
            fields: field_texts(build, card),
            faces: piece.faces().map(|face| PreviewPicture::of_face(face, bleed)).collect(),
            is_stale: piece.has_failed_template,
            id: card.id,
            span: card.entry.span.clone(),
        });
    }
    views
}

fn field_texts(build: &Build, card: &Card) -> Vec<(String, String)> {
    let fields = build.scope().fields(card);
    value::flattened(&fields).into_iter().map(|(name, field)| (name, value::text(field))).collect()
}

fn stats_views(build: &Build) -> Vec<StatsView> {
    let cards: Vec<&Card> = build.pieces.iter().map(|piece| build.scope().card(piece.id)).collect();
    stats::of_cards(build.game(), &cards).iter().map(StatsView::new).collect()
}

impl PageView {
    fn new(page: Page) -> PageView {
        PageView { caption: page.caption.clone(), picture: PreviewPicture::of_page(page) }
    }
}

impl StatsView {
    fn new(component: &ComponentStats) -> StatsView {
        let mut charts = component.charts();
        charts.retain(|chart| !chart.bars.is_empty());
        let tables = component.tables.iter().map(TableView::new).collect();
        StatsView { title: component.title(), charts, tables }
    }
}

impl TableView {
    fn new(table: &TwoWayTable) -> TableView {
        TableView { title: table.title(), cells: table.cells() }
    }
}

impl Serialize for TableView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.title, &self.cells).serialize(serializer)
    }
}

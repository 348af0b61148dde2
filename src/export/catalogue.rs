//! What an export holds: the selected pieces by component, each with a name for its files.

use std::sync::Arc;

use super::file_names;
use crate::compile::{Build, WholeDie};
use crate::diag::{Diagnostics, Span};
use crate::expr::{value, without_markup};
use crate::face::{Destination, Face, Piece};
use crate::game::{Component, ComponentKind, Die, PrintSettings};
use crate::kit::{self, CutOutCopies, CutterKit};
use crate::paint::ArtCoding;
use crate::units::{Mm, Size};

/// All that an export needs of a build.
pub struct Catalogue {
    /// The game's title.
    pub title: String,
    pub print: PrintSettings,
    /// Art is stored as its source was, unless `--quality` is given. The game's own `quality` is
    /// for its kit alone.
    pub art_coding: ArtCoding,
    /// The components that have pieces to export, in file order.
    pub components: Vec<ExportComponent>,
    /// The names of the selected components that the destination does not take.
    pub left_out: Vec<String>,
    /// The sheets, if they are for a cutting machine.
    pub cutter_kit: Option<CutterKit>,
}

/// A component, and those of its pieces that are exported.
pub struct ExportComponent {
    pub name: String,
    /// Letters, figures and `-` only, and unlike that of any other component in any letter case.
    pub file_name: String,
    /// Where the component is declared.
    pub span: Span,
    pub kind: ComponentKind,
    /// The solid and all its faces, if the component is a die.
    pub die: Option<(Die, WholeDie)>,
    pub is_standee: bool,
    pub bleed: Mm,
    /// Never empty.
    pub pieces: Vec<ExportPiece>,
    /// The same pieces with their die lines, if they are for a press.
    pub cut_outs: Vec<CutOutCopies>,
}

/// A piece's faces, and the words that go with them in a shop's list or on a tabletop.
pub struct ExportPiece {
    /// The component's `file_name`, then `_` and an equally safe name for this piece.
    pub file_name: String,
    pub name: String,
    /// The card's `text` field without its markup. It is empty if there is no such field.
    pub text: String,
    pub copies: usize,
    /// Crossed out if the piece is faulty.
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// The side and the end of a box. Other pieces have none.
    pub narrow_panels: Vec<Arc<Face>>,
    /// The fronts of the second and later copies, if they differ, as on a four-sided die.
    pub later_fronts: Vec<Arc<Face>>,
}

impl Catalogue {
    /// Lists the pieces of a build. It is an error if there are none, or too many.
    pub fn of(build: &Build, diagnostics: &Diagnostics) -> Catalogue {
        let game = build.game();
        build.check_not_empty(diagnostics);
        let pieces = build.pieces_within_limit(diagnostics);
        let file_names = file_names::of_components(&game.components);

        let is_for_press = build.request.destination == Destination::Press;
        let mut cut_outs =
            if is_for_press { kit::cut_outs(build, diagnostics) } else { Vec::new() };
        let mut components = Vec::new();
        for pieces in pieces.chunk_by(|a, b| a.id.component == b.id.component) {
            let index = pieces[0].id.component;
            let component = &game.components[index];
            components.push(ExportComponent {
                cut_outs: cut_outs.extract_if(.., |piece| piece.component == index).collect(),
                ..ExportComponent::new(build, component, &file_names[index], pieces, diagnostics)
            });
        }
        let quality_flag = build.request.overrides.print.quality;
        Catalogue {
            title: game.info.title(),
            print: game.print.clone(),
            art_coding: quality_flag.map_or(ArtCoding::AsSourced, ArtCoding::from),
            components,
            left_out: left_out(build),
            cutter_kit: None,
        }
    }

    pub fn decks(&self) -> impl Iterator<Item = &ExportComponent> {
        self.components.iter().filter(|component| component.kind == ComponentKind::Deck)
    }
}

/// The names of the selected components that have copies, but that the destination does not take.
fn left_out(build: &Build) -> Vec<String> {
    let mut names = Vec::new();
    for component in build.game().printed_components() {
        if component.count(build.scope().players) > 0
            && build.selection().has_component(&component.name)
            && !build.request.destination.takes(component.kind)
        {
            names.push(component.name.clone());
        }
    }
    names
}

impl ExportComponent {
    fn new(
        build: &Build,
        component: &Component,
        file_name: &str,
        pieces: &[Piece],
        diagnostics: &Diagnostics,
    ) -> ExportComponent {
        let entry_names = file_names::of_entries(component, file_name);
        let exported = |piece: &Piece| ExportPiece::new(build, piece, &entry_names[piece.id.index]);
        ExportComponent {
            name: component.name.clone(),
            file_name: file_name.to_owned(),
            span: component.span.clone(),
            kind: component.kind,
            die: component.die.map(|die| (die, build.whole_die(pieces, diagnostics))),
            is_standee: component.is_standee,
            bleed: component.print.bleed,
            pieces: pieces.iter().map(exported).collect(),
            cut_outs: Vec::new(),
        }
    }

    /// Whether any of the pieces has a back.
    pub fn has_backs(&self) -> bool {
        self.pieces.iter().any(|piece| piece.back.is_some())
    }

    /// The size of the first piece, which in a deck is that of every card.
    pub fn size(&self) -> Size {
        self.pieces[0].front.size
    }

    /// A blank face of the deck's size and shape, to stand in for a back that a card lacks.
    pub fn blank_face(&self) -> Arc<Face> {
        Face::blank(self.size(), self.pieces[0].front.shape.clone())
    }
}

impl ExportPiece {
    fn new(build: &Build, piece: &Piece, file_name: &str) -> ExportPiece {
        let card = build.scope().card(piece.id);
        let text = value::member(&card.value, "text").filter(|field| field.is_string());
        let front = if piece.is_faulty {
            build.face_renderer().crossed_out(&piece.front)
        } else {
            Arc::clone(&piece.front)
        };
        ExportPiece {
            file_name: file_name.to_owned(),
            name: card.name_or_label(),
            text: without_markup(
                &text.map(value::text).unwrap_or_default(),
                &build.renderer.lexicon.vocabulary,
            ),
            copies: piece.copies,
            front,
            back: piece.back.clone(),
            narrow_panels: piece.narrow_panels.clone(),
            later_fronts: piece.later_fronts.clone(),
        }
    }
}

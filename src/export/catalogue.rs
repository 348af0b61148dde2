//! The chosen pieces, each with a name for its files.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::compile::Build;
use crate::diag::{Diagnostics, Span};
use crate::expr::{value, without_markup};
use crate::face::{Face, Piece};
use crate::game::{Component, ComponentKind, PrintSettings};

use crate::units::{Mm, Size};

pub struct Catalogue {
    pub title: String,
    pub print: PrintSettings,
    pub components: Vec<ExportComponent>,
    /// The chosen components that the destination does not take.
    pub left_out: Vec<String>,
}

/// The pieces of one component. There is at least one.
pub struct ExportComponent {
    pub name: String,
    /// Letters, figures, `-` and `_` only, and unlike any other group's in any letter case.
    pub file_name: String,
    pub span: Span,
    pub kind: ComponentKind,
    pub bleed: Mm,
    pub pieces: Vec<ExportPiece>,
}
pub struct ExportPiece {
    /// Starts with its group's, and is as safe.
    pub file_name: String,
    pub name: String,
    /// Its rules text, if it has a field of that name.
    pub text: String,
    pub copies: usize,
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    pub narrow_panels: Vec<Arc<Face>>,
}

impl ExportComponent {
    pub fn has_backs(&self) -> bool {
        self.pieces.iter().any(|item| item.back.is_some())
    }

    pub fn size(&self) -> Size {
        self.pieces[0].front.size
    }

    /// For a card that has no back.
    pub fn blank_face(&self) -> Arc<Face> {
        Face::blank(self.size(), self.pieces[0].front.shape)
    }
}

/// Windows takes these for devices, whatever follows the dot.
fn is_reserved(name: &str) -> bool {
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    matches!(name, "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|rest| rest.chars().count() == 1 && rest.chars().all(char::is_numeric))
}

/// Lower-case letters, figures and `-`.
pub fn slug(text: &str) -> String {
    const LONGEST_BYTES: usize = 80;
    // Through upper case, so that letters which a file system takes for one, like ς and σ, are one.
    let lower: String =
        text.nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    slug.truncate(slug.floor_char_boundary(LONGEST_BYTES));
    if slug.is_empty() { "unnamed".to_owned() } else { slug }
}

/// Adds `_2` to the second of a name, and so on.
fn numbered(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashMap::<String, usize>::new();
    let unique = |name: String| {
        let nth = seen.entry(name.clone()).and_modify(|nth| *nth += 1).or_insert(1);
        if *nth == 1 { name } else { format!("{name}_{nth}") }
    };
    names.map(unique).collect()
}

/// Each component's name for files. It holds no `_`, so it cannot run into a card's.
fn component_names(components: &[Component]) -> Vec<String> {
    let mut taken = HashSet::new();
    let free = |component: &Component| {
        let plain = slug(&component.name);
        let tries = std::iter::once(plain.clone()).chain((2..).map(|nth| format!("{plain}-{nth}")));
        tries
            .filter(|name| !is_reserved(name))
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default()
    };
    components.iter().map(free).collect()
}

impl Catalogue {
    /// Every entry is counted, in its plain language, so a name does not depend on what is chosen.
    pub fn of(build: &Build, diagnostics: &Diagnostics) -> Catalogue {
        let game = build.game();
        build.check_not_empty(diagnostics);
        let prefixes = component_names(&game.components);
        let group = |pieces: &[Piece]| {
            let place = pieces[0].id.component;
            let (component, prefix) = (&game.components[place], &prefixes[place]);
            let labels =
                component.entries.iter().map(|entry| format!("{prefix}_{}", slug(&entry.label)));
            let names = numbered(labels);
            let item = |piece: &Piece| {
                let card = build.scope().card(piece.id);
                let marked = |face: &Arc<Face>| match piece.is_faulty {
                    true => build.face_renderer().crossed_out(face),
                    false => Arc::clone(face),
                };
                let text = value::member(&card.value, "text").filter(|own| own.is_string());
                ExportPiece {
                    file_name: names[card.id.index].clone(),
                    name: card.name_or_label(),
                    text: without_markup(&text.map(value::text).unwrap_or_default()),
                    copies: piece.copies,
                    front: marked(&piece.front),
                    back: piece.back.clone(),
                    narrow_panels: piece.narrow_panels.clone(),
                }
            };
            ExportComponent {
                name: component.name.clone(),
                file_name: prefix.clone(),
                span: component.span.clone(),
                kind: component.kind,
                bleed: component.print.bleed,
                pieces: pieces.iter().map(item).collect(),
            }
        };
        let by_component = build
            .pieces_within_limit(diagnostics)
            .chunk_by(|a, b| a.id.component == b.id.component);
        let left_out = game.components.iter().filter(|component| {
            component.count(build.scope().players) > 0
                && build.selection().has_component(&component.name)
                && !build.request.destination.takes(component.kind)
        });
        Catalogue {
            left_out: left_out.map(|component| component.name.clone()).collect(),
            title: game.about.title(),
            print: game.print.clone(),
            components: by_component.map(group).collect(),
        }
    }
}

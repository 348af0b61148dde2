//! Each face by itself, with a name for its file.

use std::collections::HashMap;

use super::{Makings, check_pixels};
use crate::game::Scope;
use crate::sheet::{Placement, Turn};

pub struct Picture {
    /// Letters, figures, `-` and `_` only, and unlike any other in any letter case.
    pub name: String,
    pub placement: Placement,
}

fn slug(text: &str) -> String {
    const LONGEST_BYTES: usize = 80;
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    slug.truncate(slug.floor_char_boundary(LONGEST_BYTES));
    if slug.is_empty() { "unnamed".to_owned() } else { slug }
}

/// Each component's file names. Every entry is counted, so a name does not depend on what is chosen.
fn names(scope: &Scope) -> Vec<Vec<String>> {
    let mut seen = HashMap::<String, usize>::new();
    let mut unique = |name: String| {
        let nth = seen.entry(name.clone()).and_modify(|nth| *nth += 1).or_insert(1);
        if *nth == 1 { name } else { format!("{name}_{nth}") }
    };
    let components = scope.game.components.iter();
    components
        .map(|component| {
            let labels = component.entries.iter().map(|entry| slug(&entry.label));
            labels.map(|label| unique(format!("{}_{label}", slug(&component.name)))).collect()
        })
        .collect()
}

pub fn pictures(makings: &Makings) -> Vec<Picture> {
    let Makings { scope, pieces, diagnostics, .. } = *makings;
    let names = names(scope);
    let mut pictures = Vec::new();
    for piece in pieces {
        let name = &names[piece.card.component][piece.card.index];
        let bleed = scope.game.components[piece.card.component].print.bleed;
        let faces = std::iter::once((&piece.front, ""))
            .chain(piece.back.iter().zip(["_back"]))
            .chain(piece.narrow_panels.iter().zip(["_side", "_end"]));
        pictures.extend(faces.map(|(face, ending)| Picture {
            name: format!("{name}{ending}"),
            placement: Placement::whole(face, face.size.at_origin(), Turn::None, bleed),
        }));
    }
    check_pixels(pictures.iter().map(|one| &one.placement), scope.game, diagnostics);
    pictures
}

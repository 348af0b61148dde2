//! The names that the page offers while a designer types.

use indexmap::IndexSet;
use serde::Serialize;

use crate::compile::Build;

/// The names of a game's icons, keywords and fonts.
#[derive(Serialize)]
pub struct Completions {
    icons: IndexSet<String>,
    keywords: Vec<String>,
    fonts: IndexSet<String>,
}

impl Completions {
    pub fn of(build: &Build) -> Completions {
        let world = build.world();
        let vocabulary = &build.renderer.lexicon.vocabulary;
        let mut icons: IndexSet<String> = vocabulary.icons.names.iter().cloned().collect();
        for (pack_name, path) in world.icon_packs(&[]) {
            if let Ok(pack) = world.icon_pack(&path) {
                icons.extend(pack.names().iter().map(|name| format!("{pack_name}/{name}")));
            }
        }
        icons.sort();
        let keywords = vocabulary.keywords.iter().map(|keyword| keyword.spellings[0].clone());
        Completions {
            icons,
            keywords: keywords.collect(),
            fonts: build.face_renderer().fonts.family_names().map(str::to_owned).collect(),
        }
    }
}

//! What a game's texts can draw on: its vocabulary, its icons, and the packs that it must credit.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::credits::Credit;
use crate::expr::{KnownIcons, Template, Value, Vocabulary, value};
use crate::game::{Game, Scope};
use crate::world::{File, PackPaths, World};

/// The markup and the icons of one game, in one language.
pub struct Lexicon {
    pub vocabulary: Arc<Vocabulary>,
    world: World,
    packs: PackPaths,
    /// The names of the packs that a template, a field, the game file or the rulebook spells.
    mentioned_packs: IndexSet<String>,
    credits_value: OnceLock<Value>,
}

impl Lexicon {
    pub(super) fn new(world: &World, scope: &Scope, templates: &[&Template]) -> Lexicon {
        let info = &scope.game.info;
        let rulebook = info.rulebook.as_ref().and_then(|name| world.find(&name.value, &[]).ok());
        let beside = icon_search_paths(&scope.game, templates, rulebook.as_deref());
        let packs = world.icon_packs(&beside);

        let rulebook_source = rulebook.and_then(|file| file.source().ok());
        let mut texts: Vec<&str> = templates.iter().flat_map(|template| template.texts()).collect();
        if let Some(source) = &rulebook_source {
            texts.push(&source.text);
        }
        texts.push(&info.span.source.text);
        let is_mentioned = |pack: &&String| {
            let prefix = format!("{pack}/");
            texts.iter().any(|text| text.contains(&prefix)) || is_in_a_field(&prefix, &scope.game)
        };
        let icons = KnownIcons {
            names: world.icon_names(&beside).into_iter().collect(),
            packs: packs.keys().cloned().collect(),
        };
        Lexicon {
            vocabulary: Arc::new(info.wording.vocabulary(scope.language.as_ref(), icons)),
            world: world.clone(),
            mentioned_packs: packs.keys().filter(is_mentioned).cloned().collect(),
            packs,
            credits_value: OnceLock::new(),
        }
    }

    /// The credits of the packs that the game spells, and of any others that its faces have used.
    pub fn credits(&self) -> Vec<Credit> {
        let used = self.packs.iter().filter(|(pack, path)| {
            self.mentioned_packs.contains(*pack) || self.world.has_used_pack(path)
        });
        used.map(|(pack, path)| Credit::of(pack, path, &self.world)).collect()
    }

    /// The value of `credits` in templates. It does not depend on which faces have been made.
    pub fn credits_value(&self) -> Value {
        let credit = |pack: &String| Credit::of(pack, &self.packs[pack], &self.world).value();
        let credits = || value::list(self.mentioned_packs.iter().map(credit));
        self.credits_value.get_or_init(credits).clone()
    }
}

/// The paths of the files beside which icons are looked for: templates, card lists and the rulebook.
fn icon_search_paths(game: &Game, templates: &[&Template], rulebook: Option<&File>) -> Vec<String> {
    let mut paths: IndexSet<&str> =
        templates.iter().flat_map(|template| template.paths()).collect();
    let entries = game.components.iter().flat_map(|component| &component.entries);
    paths.extend(entries.map(|entry| entry.span.source.path.as_str()));
    paths.extend(rulebook.map(|file| file.path.as_str()));
    paths.into_iter().map(str::to_owned).collect()
}

/// Whether a field of any of the game's entries holds this text.
fn is_in_a_field(text: &str, game: &Game) -> bool {
    let entries = game.components.iter().flat_map(|component| &component.entries);
    let mut fields = entries.flat_map(|entry| entry.fields.values());
    fields.any(|field| value::text(&field.value).contains(text))
}

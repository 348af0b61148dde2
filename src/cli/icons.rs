//! `icons`, which searches the names of all the icons that a project can use.

use std::path::Path;

use indexmap::IndexSet;

use super::args::IconsArgs;
use super::{Outcome, locate, terminal};
use crate::diag::{Fallible, nearest, printable};
use crate::world::{GAME_FILE, World};

/// Prints each icon whose name has all the words, as a card would write it. The closest come first.
pub fn icons(args: &IconsArgs) -> Outcome {
    let names = all_names(args.root.as_deref()).map_err(terminal::fail)?;
    let typed = args.words.join(" ").to_lowercase();
    let words: Vec<&str> = typed.split([' ', ':']).filter(|word| !word.is_empty()).collect();
    let has_words = |name: &&String| {
        // The name of a pack is searched only if a slash asks for it.
        let searched = if typed.contains('/') { name } else { without_pack(name) };
        let lowercase = searched.to_lowercase();
        words.iter().all(|word| lowercase.contains(word))
    };
    let mut found: Vec<&String> = names.iter().filter(has_words).collect();
    if !words.is_empty() {
        found.sort_by_key(|name| without_pack(name).len());
    }
    if found.is_empty() {
        let similar = nearest(&typed, names.iter().map(|name| without_pack(name)));
        let advice = similar.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
        terminal::remark(&printable(&format!("No icon has `{typed}` in its name{advice}")));
    }
    let lines: Vec<String> = found.iter().map(|name| format!(":{name}:")).collect();
    terminal::say_lines(&lines)
}

fn without_pack(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The icons of every game here. Outside a project, they are those of the folder and the built-in ones.
fn all_names(root: Option<&Path>) -> Fallible<IndexSet<String>> {
    let games = locate::games(&[], root).unwrap_or_default();
    let mut worlds: Vec<World> = games.iter().filter_map(|game| game.world().ok()).collect();
    if worlds.is_empty() {
        worlds.push(World::new(&root.unwrap_or(Path::new("")).join(GAME_FILE), root)?);
    }
    let mut names = IndexSet::new();
    for world in worlds {
        names.extend(world.icon_names(&[]));
        for (pack_name, path) in world.icon_packs(&[]) {
            let pack = world.icon_pack(&path)?;
            names.extend(pack.names().iter().map(|name| format!("{pack_name}/{name}")));
        }
    }
    Ok(names)
}

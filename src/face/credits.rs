//! The credits that a game owes for the icon packs that it uses.

use crate::expr::{Value, value};
use crate::world::{NamedLink, PackInfo, World};

/// The prefix of the best known pack, whose icons are often copied without their `info.json`.
const GAME_ICONS: &str = "game-icons";

/// Who made the icons of one pack, and on what terms.
pub struct Credit {
    /// The name by which the game calls the pack.
    pack: String,
    info: PackInfo,
}

fn game_icons_info() -> PackInfo {
    let link = |name: &str, url: &str| NamedLink {
        name: Some(name.to_owned()),
        url: Some(url.to_owned()),
    };
    PackInfo {
        prefix: None,
        name: Some("Game Icons".to_owned()),
        author: link("GameIcons", "https://game-icons.net"),
        licence: link("CC BY 3.0", "https://creativecommons.org/licenses/by/3.0/"),
    }
}

/// A name, with its address in brackets.
fn spelt_out(link: &NamedLink) -> Option<String> {
    match (&link.name, &link.url) {
        (Some(name), Some(url)) => Some(format!("{name} ({url})")),
        (name, url) => name.clone().or(url.clone()),
    }
}

impl Credit {
    /// The credit for the pack of this name and path. A pack that cannot be read is reported where
    /// one of its icons is used.
    pub fn of(pack: &str, path: &str, world: &World) -> Credit {
        let is_game_icons = || world.icon_pack(path).is_ok_and(|pack| pack.prefix == GAME_ICONS);
        let stated = world.pack_info(path).ok().flatten();
        let info = stated.or_else(|| is_game_icons().then(game_icons_info)).unwrap_or_default();
        Credit { pack: pack.to_owned(), info }
    }

    fn name(&self) -> &str {
        self.info.name.as_ref().unwrap_or(&self.pack)
    }

    /// The credit as one sentence.
    pub fn text(&self) -> String {
        let author = spelt_out(&self.info.author).map(|author| format!(" made by {author},"));
        let licence = spelt_out(&self.info.licence).map(|licence| format!(", under {licence}"));
        format!(
            "Icons{} from {}{}.",
            author.unwrap_or_default(),
            self.name(),
            licence.unwrap_or_default()
        )
    }

    /// The credit as an item of `credits` in templates.
    pub fn value(&self) -> Value {
        let optional =
            |text: &Option<String>| text.as_deref().map_or_else(Value::none, Value::from);
        let PackInfo { author, licence, .. } = &self.info;
        value::table([
            ("pack", self.pack.as_str().into()),
            ("name", self.name().into()),
            ("author", optional(&author.name)),
            ("author_url", optional(&author.url)),
            ("licence", optional(&licence.name)),
            ("licence_url", optional(&licence.url)),
            ("text", self.text().into()),
        ])
    }
}

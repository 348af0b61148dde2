//! Finds the pictures and icons that a card's fields name, and chooses the icons of suits and figures.

use crate::game::Component;
use crate::world::{World, is_picture_name};

/// Looks for art where a built-in template would find it for one component.
pub struct ArtFinder<'a> {
    world: &'a World,
    /// The paths of the component's card lists.
    beside: Vec<String>,
}

impl<'a> ArtFinder<'a> {
    pub fn new(world: &'a World, component: &Component) -> ArtFinder<'a> {
        let paths = component.entries.iter().map(|entry| &entry.span.source.path);
        let mut beside: Vec<&String> = paths.collect();
        beside.dedup();
        ArtFinder { world, beside: beside.into_iter().cloned().collect() }
    }

    /// The link to the icon with this name, which may stand between colons, if there is one.
    pub fn icon(&self, name: &str) -> Option<String> {
        let name = name.trim().trim_matches(':');
        if !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '/')) {
            return None;
        }
        let links = [name, &name.to_lowercase()]
            .map(|name| ["svg", "png"].map(|ending| format!("icons/{name}.{ending}")));
        links.into_iter().flatten().find(|link| self.exists(link))
    }

    fn exists(&self, link: &str) -> bool {
        matches!(self.world.find_picture(link, &self.beside), Ok(Some(_)))
    }

    /// Whether these are all names of pictures, and the game has one of them.
    pub fn are_pictures(&self, names: &[String]) -> bool {
        names.iter().all(|name| is_picture_name(name)) && names.iter().any(|name| self.exists(name))
    }
}

const RED_SUIT: &str = "#c1121f";
const BLACK_SUIT: &str = "#1b1b1f";

/// The icon, the colour and the names of each suit of the common pack.
#[rustfmt::skip]
const COMMON_SUITS: [(&str, &str, &[&str]); 4] = [
    ("heart", RED_SUIT, &[
        "heart", "h", "♥", "♡", "herz", "cœur", "coeur", "corazones", "cuori", "harten", "kier",
    ]),
    ("diamond", RED_SUIT, &[
        "diamond", "d", "♦", "♢", "karo", "carreau", "diamantes", "quadri", "ruiten",
    ]),
    ("club", BLACK_SUIT, &[
        "club", "c", "♣", "♧", "kreuz", "trèfle", "trefle", "tréboles", "fiori", "klaveren", "trefl",
    ]),
    ("spade", BLACK_SUIT, &[
        "spade", "s", "♠", "♤", "pik", "pique", "picas", "picche", "schoppen",
    ]),
];

/// The icons of suits that have none of their own. Their outlines are easy to tell apart.
pub const SPARE_PIPS: [&str; 12] = [
    "star", "drop", "leaf", "flame", "bolt", "shield", "gem", "crown", "key", "gear", "flag",
    "skull",
];

/// The icon and the colour of a suit of the common pack.
pub fn common_suit(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.trim().trim_end_matches('\u{fe0f}').to_lowercase();
    let singular = name.strip_suffix('s').unwrap_or(&name);
    let is_named = |names: &[&str]| names.contains(&name.as_str()) || names.contains(&singular);
    let (icon, colour, _) = COMMON_SUITS.into_iter().find(|(_, _, names)| is_named(names))?;
    Some((icon, colour))
}

/// The icons of the figures that many games have, each with the names of such fields.
#[rustfmt::skip]
const FIGURE_ICONS: [(&str, &[&str]); 6] = [
    ("sword", &["attack", "atk", "att", "power", "strength", "damage", "dmg", "attaque", "angriff", "ataque"]),
    ("shield", &["defence", "defense", "def", "armour", "armor", "toughness", "défense", "verteidigung", "defensa"]),
    ("heart", &["health", "hp", "life", "lives", "hit_points", "vie", "leben", "vida"]),
    ("star", &["vp", "points", "victory_points", "score", "fame", "punkte", "siegpunkte", "puntos"]),
    ("coin", &["gold", "coins", "money", "income"]),
    ("bolt", &["energy", "speed", "initiative"]),
];

/// The link to the icon that suits a figure, if its field's name is a common one.
pub fn figure_icon(field: &str) -> Option<String> {
    let (icon, _) = FIGURE_ICONS.iter().find(|(_, fields)| fields.contains(&field))?;
    Some(format!("icons/{icon}.svg"))
}

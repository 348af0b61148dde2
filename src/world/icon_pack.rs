//! An icon pack: a JSON file in Iconify's format, which holds the SVG of many icons.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::File;
use crate::diag::{Code, Diagnostic, Fallible, excerpt, nearest};

/// The width and the height of an icon whose pack gives none.
const USUAL_SIDE: f64 = 16.0;
/// The most aliases that lead one to the next.
const LONGEST_ALIAS_CHAIN: usize = 32;
const QUARTER_TURNS: i64 = 4;
const LONGEST_QUOTED_NAME: usize = 80;

/// A pack that has been parsed.
#[derive(Deserialize)]
pub struct IconPack {
    #[serde(default)]
    pub prefix: String,
    icons: HashMap<String, PackedIcon>,
    #[serde(default)]
    aliases: HashMap<String, PackedIcon>,
    pub info: Option<PackInfo>,
    left: Option<f64>,
    top: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
}

/// An icon, which has a `body`, or an alias, which has a `parent`.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct PackedIcon {
    body: Option<String>,
    parent: Option<String>,
    left: Option<f64>,
    top: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
    /// In quarter turns, clockwise.
    rotate: i64,
    h_flip: bool,
    v_flip: bool,
    /// The icon can still be used, but is not offered.
    hidden: bool,
}

/// Who made a pack, and on what terms.
#[derive(Deserialize, Default, Clone)]
#[serde(default)]
pub struct PackInfo {
    /// The prefix of the pack that this is about, if it is in a file beside the pack.
    pub prefix: Option<String>,
    pub name: Option<String>,
    pub author: NamedLink,
    #[serde(rename = "license")]
    pub licence: NamedLink,
}

#[derive(Deserialize, Default, Clone)]
#[serde(default)]
pub struct NamedLink {
    #[serde(alias = "title")]
    pub name: Option<String>,
    pub url: Option<String>,
}

/// Reads a pack, or the file of its `info`.
pub fn parse<T: DeserializeOwned>(file: &File) -> Fallible<T> {
    let source = file.source()?;
    serde_json::from_str(&source.text).map_err(|error| {
        Diagnostic::new(
            Code::BadImage,
            format!("`{}` is damaged, or is not in Iconify's format", file.name),
        )
        .note(error.to_string())
        .hint("mend the JSON, or copy the file from its pack again")
    })
}

impl IconPack {
    /// The names of the icons that are on offer, in alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let offered = self.icons.iter().chain(&self.aliases).filter(|(_, icon)| !icon.hidden);
        let mut names: Vec<&str> = offered.map(|(name, _)| name.as_str()).collect();
        names.sort_unstable();
        names
    }

    /// One icon as an SVG file. `pack_file` is the file that the pack was read from.
    pub fn icon_file(&self, name: &str, pack_file: &File) -> Fallible<Arc<File>> {
        if !self.icons.contains_key(name) && !self.aliases.contains_key(name) {
            return Err(self.unknown_icon(name, pack_file));
        }
        let Some(svg) = self.svg(name).filter(|svg| roxmltree::Document::parse(svg).is_ok()) else {
            let message = format!("the icon `{name}` in `{}` is damaged", pack_file.name);
            return Err(Diagnostic::new(Code::BadImage, message)
                .note("its body is not SVG, or it is an alias that leads to no icon")
                .hint("copy the file from its pack again"));
        };
        let path = format!("{}#{name}", pack_file.path);
        Ok(File::new(format!("{}#{name}", pack_file.name), path, svg.into_bytes().into()))
    }

    /// The icon or the alias with this name, and then each parent in turn.
    fn alias_chain(&self, name: &str) -> Vec<&PackedIcon> {
        let find = |name: &str| self.icons.get(name).or(self.aliases.get(name));
        let chain = std::iter::successors(find(name), |icon| find(icon.parent.as_ref()?));
        chain.take(LONGEST_ALIAS_CHAIN).collect()
    }

    fn svg(&self, name: &str) -> Option<String> {
        let chain = self.alias_chain(name);
        let body = chain.last()?.body.as_ref()?;

        let nearest_given =
            |side: fn(&PackedIcon) -> Option<f64>| chain.iter().copied().find_map(side);
        let left = nearest_given(|icon| icon.left).or(self.left).unwrap_or(0.0);
        let top = nearest_given(|icon| icon.top).or(self.top).unwrap_or(0.0);
        let width = nearest_given(|icon| icon.width).or(self.width).unwrap_or(USUAL_SIDE);
        let height = nearest_given(|icon| icon.height).or(self.height).unwrap_or(USUAL_SIDE);
        let turns: i64 = chain.iter().map(|icon| icon.rotate.rem_euclid(QUARTER_TURNS)).sum();
        let across: i32 = chain.iter().map(|icon| if icon.h_flip { -1 } else { 1 }).product();
        let down: i32 = chain.iter().map(|icon| if icon.v_flip { -1 } else { 1 }).product();

        // The icon is centred on the origin, about which it is flipped and then turned.
        let (shown_width, shown_height) =
            if turns % 2 == 0 { (width, height) } else { (height, width) };
        let view =
            format!("{} {} {shown_width} {shown_height}", -shown_width / 2.0, -shown_height / 2.0);
        let centring = format!("translate({} {})", -left - width / 2.0, -top - height / 2.0);
        Some(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             viewBox=\"{view}\">\n\
             <g transform=\"rotate({}) scale({across} {down}) {centring}\">\n{body}\n</g></svg>",
            turns * 90
        ))
    }

    fn unknown_icon(&self, name: &str, pack_file: &File) -> Diagnostic {
        let quoted = excerpt(name, LONGEST_QUOTED_NAME);
        let hint = match nearest(name, self.names()) {
            Some(intended) => format!("did you mean `{intended}`?"),
            None => format!("search for it with `deckpress icons {}`", quoted.replace('-', " ")),
        };
        let message = format!("there is no icon `{quoted}` in `{}`", pack_file.name);
        Diagnostic::new(Code::UnknownIcon, message).hint(hint)
    }
}

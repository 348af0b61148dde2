//! Finds icons: a file for each in an `icons` folder, or many in a pack there.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::icon_pack::{self, IconPack, PackInfo};
use super::{File, World, path};
use crate::diag::Fallible;

const ICONS_FOLDER: &str = "icons";
const PACK_ENDING: &str = ".json";
/// The files that come with a pack, and are none themselves. Each may have the pack's name in front.
const COMPANIONS: [&str; 4] = ["info", "chars", "metadata", "package"];

/// The path of each pack, by its name.
pub type PackPaths = IndexMap<String, String>;

impl World {
    /// The names of the icons that are files of their own, the built-in ones last.
    pub fn icon_names(&self, beside: &[String]) -> IndexSet<String> {
        let files = self.names_in(ICONS_FOLDER, beside);
        let names =
            files.iter().filter_map(|file| file.strip_suffix(".svg").or(file.strip_suffix(".png")));
        names.map(str::to_owned).collect()
    }

    /// The packs in the `icons` folders that the look-up rule searches, and in that of the root.
    pub fn icon_packs(&self, beside: &[String]) -> PackPaths {
        let mut packs = PackPaths::new();
        for folder in self.searched_folders(beside).into_iter().chain([""]) {
            let folder = path::joined(folder, ICONS_FOLDER);
            for file in self.files.names_in(&folder).iter() {
                if let Some(name) = file.strip_suffix(PACK_ENDING)
                    && !COMPANIONS.contains(&name.rsplit('.').next().unwrap_or(name))
                {
                    packs.entry(name.to_owned()).or_insert_with(|| path::joined(&folder, file));
                }
            }
        }
        packs
    }

    /// The pack at a path from the root. It is parsed once.
    pub fn icon_pack(&self, path: &str) -> Fallible<Arc<IconPack>> {
        self.packs.get(path.to_owned(), || icon_pack::parse(&*self.read(path)?).map(Arc::new))
    }

    /// Whether an icon of the pack at this path has been asked for.
    pub fn has_used_pack(&self, path: &str) -> bool {
        let prefix = format!("{path}#");
        self.cache.keys().iter().any(|read| read.starts_with(&prefix))
    }

    /// Who made the pack at this path. npm's packages have that in a file beside the icons.
    pub fn pack_info(&self, path: &str) -> Fallible<Option<PackInfo>> {
        let pack = self.icon_pack(path)?;
        let folder = path::folder_of(path);
        let named_path = format!("{}.info.json", path.trim_end_matches(PACK_ENDING));
        let named = self.info_file(folder, &named_path)?;
        let unnamed = self.info_file(folder, &path::joined(folder, "info.json"))?;
        let is_about_pack =
            |info: &PackInfo| info.prefix.as_ref().is_none_or(|prefix| *prefix == pack.prefix);
        Ok(named.or(pack.info.clone()).or(unnamed.filter(is_about_pack)))
    }

    /// Reads the file of a pack's `info` at `info_path`, if `folder` has that file.
    fn info_file(&self, folder: &str, info_path: &str) -> Fallible<Option<PackInfo>> {
        let names = self.files.names_in(folder);
        if !names.iter().any(|name| path::joined(folder, name) == info_path) {
            return Ok(None);
        }
        let file = self.read(info_path)?;
        icon_pack::parse(&file).map(Some)
    }

    /// The icon that a link such as `icons/PACK/NAME.svg` stands for, if there is such a pack.
    pub(super) fn find_in_pack(
        &self,
        link: &str,
        beside: &[String],
    ) -> Fallible<Option<Arc<File>>> {
        let inner = link.strip_prefix("icons/").and_then(|inner| inner.strip_suffix(".svg"));
        let Some((pack, name)) = inner.and_then(|inner| inner.split_once('/')) else {
            return Ok(None);
        };
        let Some(path) = self.icon_packs(beside).swap_remove(pack) else { return Ok(None) };
        let pack_file = self.read(&path)?;
        let pack = self.icon_pack(&path)?;
        // An icon is not printed if its credit would be wrong.
        let read = || self.pack_info(&path).and_then(|_| pack.icon_file(name, &pack_file));
        self.cache.get(format!("{path}#{name}"), read).map(Some)
    }

    /// The file of the icon `:name:`, if there is one. A name that its pack lacks is an error.
    pub fn find_icon(&self, name: &str, beside: &[String]) -> Fallible<Option<Arc<File>>> {
        let svg = format!("{ICONS_FOLDER}/{name}.svg");
        let png = format!("{ICONS_FOLDER}/{name}.png");
        match self.find_any(&[&svg, &png], beside)? {
            Some(file) => Ok(Some(file)),
            None => self.find_in_pack(&svg, beside),
        }
    }
}

//! Files that are held in memory, as a layer over those on disk or at a git revision.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::path::joined;
use super::store::{Store, too_large, unreadable};
use crate::diag::Fallible;
use crate::limits;

/// Changes to a project's files that have not been saved.
#[derive(Clone, Default)]
pub struct Edits {
    /// The new content of each file, by its path from the root. `None` removes the file.
    files: BTreeMap<String, Option<Arc<[u8]>>>,
}

impl Edits {
    /// Adds or replaces the file at `path`, which leads from the root with `/`.
    pub fn write(mut self, path: &str, content: impl AsRef<[u8]>) -> Edits {
        self.files.insert(path.to_owned(), Some(content.as_ref().into()));
        self
    }

    /// Hides the file at `path`.
    #[cfg(test)]
    pub fn remove(mut self, path: &str) -> Edits {
        self.files.insert(path.to_owned(), None);
        self
    }
}

/// A store as it would be if the edits were saved.
pub struct EditedStore {
    pub base: Arc<dyn Store>,
    pub edits: Edits,
}

impl EditedStore {
    /// The paths, from `folder`, of the files that the edits put anywhere under it.
    fn written_under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = joined(folder, "");
        let written = self.edits.files.iter().filter(|(_, content)| content.is_some());
        written.filter_map(move |(path, _)| path.strip_prefix(&prefix))
    }
}

impl Store for EditedStore {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names = self.base.names_in(folder);
        names.retain(|name| !matches!(self.edits.files.get(&joined(folder, name)), Some(None)));
        for path in self.written_under(folder) {
            let name = path.split_once('/').map_or(path, |(subfolder, _)| subfolder);
            if !names.iter().any(|listed| listed == name) {
                names.push(name.to_owned());
            }
        }
        names
    }

    fn is_file(&self, path: &str) -> bool {
        match self.edits.files.get(path) {
            Some(content) => content.is_some(),
            None => self.base.is_file(path),
        }
    }

    fn is_unlinked_folder(&self, path: &str) -> bool {
        self.written_under(path).next().is_some() || self.base.is_unlinked_folder(path)
    }

    fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        match self.edits.files.get(path) {
            Some(Some(content)) if content.len() as u64 > limits::FILE_BYTES => {
                Err(too_large(&self.shown(path)))
            }
            Some(Some(content)) => Ok(content.to_vec()),
            Some(None) => Err(unreadable(&self.shown(path), "there is no such file")),
            None => self.base.read(path),
        }
    }

    fn shown(&self, path: &str) -> String {
        self.base.shown(path)
    }
}

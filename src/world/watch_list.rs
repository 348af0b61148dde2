//! The files that a build read or missed, and whether any has changed since.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// `None` for a file that does not exist.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|found| (found.len(), found.modified().ok()))
}

#[derive(Default)]
pub struct WatchList(HashMap<PathBuf, Stamp>);

impl WatchList {
    pub fn add(&mut self, path: PathBuf) {
        self.0.entry(path).or_insert_with_key(|path| stamp(path));
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, seen)| stamp(path) != *seen)
    }

    /// Takes the files as they are now to be unchanged.
    pub fn refresh(&mut self) {
        self.0.iter_mut().for_each(|(path, seen)| *seen = stamp(path));
    }

    /// The folders in which a change would show. Editors save by renaming, so a watch on a file
    /// itself would be lost.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let parents: BTreeSet<&Path> = self.0.keys().filter_map(|path| path.parent()).collect();
        let existing = parents.into_iter().filter_map(|own| own.ancestors().find(|up| up.is_dir()));
        existing.map(Path::to_owned).collect()
    }
}

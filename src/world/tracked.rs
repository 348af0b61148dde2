//! Looks files up in a store in the same way on every system, and records which were asked for.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use super::path::{self, joined};
use super::store::Store;
use super::watch_list::WatchList;
use crate::diag::Fallible;
use crate::memo::locked;

/// Whether a file exists at a path that was asked for.
pub enum Presence {
    /// The file exists, with this path. The path may spell its accents as macOS does.
    Present(String),
    /// A file has this path, which differs from the one asked for only in letter case.
    OtherCase(String),
    Absent,
}

/// A store, with the folder listings that it has given and the paths that it has been asked for.
pub struct TrackedStore {
    /// The project's root folder on disk.
    pub root: PathBuf,
    pub store: Arc<dyn Store>,
    names_by_folder: Mutex<HashMap<String, Arc<[String]>>>,
    pub watch_list: Mutex<WatchList>,
}

impl TrackedStore {
    pub fn new(root: PathBuf, store: Arc<dyn Store>) -> TrackedStore {
        TrackedStore {
            root,
            store,
            names_by_folder: Mutex::default(),
            watch_list: Mutex::default(),
        }
    }

    /// The path as messages show it.
    pub fn shown(&self, path: &str) -> String {
        self.store.shown(path)
    }

    /// Call this before looking at the path, so that a save in between counts as a change.
    fn watch(&self, path: &str) {
        locked(&self.watch_list).add(path::full(&self.root, path));
    }

    /// The names of a folder's files and subfolders, sorted.
    pub fn names_in(&self, folder: &str) -> Arc<[String]> {
        let list_folder = || {
            let mut names = self.store.names_in(folder);
            names.sort();
            names.into()
        };
        let mut names_by_folder = locked(&self.names_by_folder);
        Arc::clone(names_by_folder.entry(folder.to_owned()).or_insert_with(list_folder))
    }

    /// The paths of the files at any depth under a folder, apart from hidden ones. Linked folders
    /// are not entered, so a loop of links ends.
    pub fn paths_under(&self, folder: &str) -> Vec<String> {
        self.watch(folder);
        let mut paths = Vec::new();
        for name in self.names_in(folder).iter().filter(|name| !name.starts_with('.')) {
            let path = joined(folder, name);
            if self.store.is_unlinked_folder(&path) {
                paths.extend(self.paths_under(&path));
            } else {
                paths.push(path);
            }
        }
        paths
    }

    /// Looks for a file in the folders' listings, so that letter case counts on every file system.
    pub fn presence(&self, path: &str) -> Presence {
        self.watch(path);
        let mut actual = String::new();
        for segment in path.split('/') {
            let names = self.names_in(&actual);
            actual = joined(&actual, listed_spelling(segment, &names));
        }
        if !self.store.is_file(&actual) {
            Presence::Absent
        } else if actual.nfc().eq(path.nfc()) {
            Presence::Present(actual)
        } else {
            Presence::OtherCase(actual)
        }
    }

    pub fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        self.watch(path);
        self.store.read(path)
    }
}

/// How a folder's sorted listing spells `name`, whose letter case or form of accents may differ.
/// A name that is not listed at all comes back as it is.
fn listed_spelling<'a>(name: &'a str, listing: &'a [String]) -> &'a str {
    if listing.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok() {
        return name;
    }
    let lowercase = name.to_lowercase();
    let alike = listing.iter().find(|listed| listed.to_lowercase().nfc().eq(lowercase.nfc()));
    alike.map_or(name, String::as_str)
}

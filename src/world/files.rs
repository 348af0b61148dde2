//! The files under a root, on disk or in git, and which of them have been asked for.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use super::path::{self, joined};
use super::watch_list::WatchList;
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::limits;
use crate::memo::locked;

/// Paths lead from the root. Links are followed, but never out of it.
pub trait Store: Send + Sync {
    /// A folder that is missing has none.
    fn names_in(&self, folder: &str) -> Vec<String>;
    fn is_file(&self, path: &str) -> bool;
    fn is_unlinked_folder(&self, path: &str) -> bool;
    fn read(&self, path: &str) -> Fallible<Vec<u8>>;
    /// What messages call it.
    fn shown(&self, path: &str) -> String;
}

pub enum Presence {
    /// A file has this path. It may spell its accents as macOS does.
    Present(String),
    /// A file has this path, which differs from the one asked for only in letter case.
    OtherCase(String),
    Absent,
}

pub struct Files {
    pub root: PathBuf,
    pub store: Arc<dyn Store>,
    listings: Mutex<HashMap<String, Arc<[String]>>>,
    pub inputs: Mutex<WatchList>,
}

pub fn outside_root(name: &str) -> Diagnostic {
    Diagnostic::new(Code::OutsideRoot, format!("`{}` is outside the project", excerpt(name, 120)))
        .hint("copy the file into the project, or widen the project with --root; the network is never read")
}

pub fn unreadable(name: &str, why: impl Display) -> Diagnostic {
    Diagnostic::new(Code::UnreadableFile, format!("cannot read `{name}`: {why}"))
        .hint("check that it is an ordinary file that you may read")
}

pub fn too_large(name: &str) -> Diagnostic {
    Diagnostic::limit(format!("`{name}` is larger than {} MB", limits::FILE_BYTES >> 20))
        .hint("save a smaller file")
}

impl Files {
    pub fn new(root: PathBuf, store: Arc<dyn Store>) -> Files {
        Files { root, store, listings: Mutex::default(), inputs: Mutex::default() }
    }

    pub fn shown(&self, path: &str) -> String {
        self.store.shown(path)
    }

    /// It comes before the look itself, so that a save in between counts as a change.
    fn note(&self, path: &str) {
        locked(&self.inputs).add(path::full(&self.root, path));
    }

    /// Sorted.
    pub fn names_in(&self, folder: &str) -> Arc<[String]> {
        let list = || {
            let mut names = self.store.names_in(folder);
            names.sort();
            names.into()
        };
        Arc::clone(locked(&self.listings).entry(folder.to_owned()).or_insert_with(list))
    }

    /// Linked folders are not entered, so a loop of links ends.
    pub fn under(&self, folder: &str) -> Vec<String> {
        self.note(folder);
        let names = self.names_in(folder);
        let paths =
            names.iter().filter(|name| !name.starts_with('.')).map(|name| joined(folder, name));
        let own = |path: String| match self.store.is_unlinked_folder(&path) {
            true => self.under(&path),
            false => vec![path],
        };
        paths.flat_map(own).collect()
    }

    /// Goes by the folders' listings, so that letter case counts on every file system.
    pub fn presence(&self, path: &str) -> Presence {
        self.note(path);
        let mut actual = String::new();
        for part in path.split('/') {
            let names = self.names_in(&actual);
            let other_case = || {
                names.iter().find(|name| name.to_lowercase().nfc().eq(part.to_lowercase().nfc()))
            };
            let is_listed = names.binary_search_by(|name| name.as_str().cmp(part)).is_ok();
            actual = joined(
                &actual,
                if is_listed { part } else { other_case().map_or(part, String::as_str) },
            );
        }
        match self.store.is_file(&actual) {
            false => Presence::Absent,
            true if actual.nfc().eq(path.nfc()) => Presence::Present(actual),
            true => Presence::OtherCase(actual),
        }
    }

    pub fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        self.note(path);
        self.store.read(path)
    }
}

//! The files under a root folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::limits;

pub enum Presence {
    /// A file has this path. It may spell its accents as macOS does.
    Present(String),
    /// A file has this path, which differs from the one asked for only in letter case.
    OtherCase(String),
    Absent,
}

pub struct Disk {
    root: PathBuf,
    listings: Mutex<HashMap<String, Arc<[String]>>>,
}

pub fn outside_root(name: &str) -> Diagnostic {
    Diagnostic::new(Code::OutsideRoot, format!("`{}` is outside the project", excerpt(name, 120)))
        .hint("copy the file into the project, or widen the project with --root; the network is never read")
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

impl Disk {
    pub fn new(root: PathBuf) -> Disk {
        Disk { root, listings: Mutex::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn full(&self, path: &str) -> PathBuf {
        path.split('/').fold(self.root.clone(), |full, part| full.join(part))
    }

    pub fn shown(&self, path: &str) -> String {
        super::shown(&self.full(path))
    }

    /// Sorted. A folder that is missing, or linked to from outside the root, has none.
    pub fn names_in(&self, folder: &str) -> Arc<[String]> {
        let mut listings = self.listings.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let list = || {
            let real =
                self.full(folder).canonicalize().ok().filter(|real| real.starts_with(&self.root));
            let entries =
                real.and_then(|real| fs::read_dir(real).ok()).into_iter().flatten().flatten();
            let mut names: Vec<String> =
                entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
            names.sort();
            names.into()
        };
        Arc::clone(listings.entry(folder.to_owned()).or_insert_with(list))
    }

    /// Linked folders are not entered, so a loop of links ends.
    pub fn files_under(&self, folder: &str) -> Vec<String> {
        let names = self.names_in(folder);
        let paths =
            names.iter().filter(|name| !name.starts_with('.')).map(|name| joined(folder, name));
        let is_folder =
            |path: &str| fs::symlink_metadata(self.full(path)).is_ok_and(|found| found.is_dir());
        paths
            .flat_map(|path| if is_folder(&path) { self.files_under(&path) } else { vec![path] })
            .collect()
    }

    /// Goes by the folders' listings, so that letter case counts on every file system.
    pub fn presence(&self, path: &str) -> Presence {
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
        match fs::metadata(self.full(&actual)) {
            Ok(found) if found.is_dir() => Presence::Absent,
            Ok(_) if actual.nfc().eq(path.nfc()) => Presence::Present(actual),
            Ok(_) => Presence::OtherCase(actual),
            Err(_) => Presence::Absent,
        }
    }

    pub fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        let name = self.shown(path);
        let unreadable = |why: String| {
            Diagnostic::new(Code::UnreadableFile, format!("cannot read `{name}`: {why}"))
                .hint("check that it is an ordinary file that you may read")
        };
        let real = self.full(path).canonicalize().map_err(|error| unreadable(error.to_string()))?;
        if !real.starts_with(&self.root) {
            return Err(outside_root(&name).note("it is reached through a link"));
        }
        let found = fs::metadata(&real).map_err(|error| unreadable(error.to_string()))?;
        if !found.is_file() {
            return Err(unreadable("it is not an ordinary file".to_owned()));
        }
        if found.len() > limits::FILE_BYTES {
            return Err(Diagnostic::limit(format!(
                "`{name}` is larger than {} MB",
                limits::FILE_BYTES >> 20
            ))
            .hint("save a smaller file"));
        }
        fs::read(&real).map_err(|error| unreadable(error.to_string()))
    }
}

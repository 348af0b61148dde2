//! The files under a root folder, as they are on disk.

use std::fs;
use std::path::PathBuf;

use super::files::{Store, outside_root, too_large, unreadable};
use super::path;
use crate::diag::Fallible;
use crate::limits;

pub struct Disk {
    pub root: PathBuf,
}

impl Disk {
    fn full(&self, path: &str) -> PathBuf {
        path::full(&self.root, path)
    }
}

impl Store for Disk {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let real =
            dunce::canonicalize(self.full(folder)).ok().filter(|real| real.starts_with(&self.root));
        let entries = real.and_then(|real| fs::read_dir(real).ok()).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    fn is_file(&self, path: &str) -> bool {
        fs::metadata(self.full(path)).is_ok_and(|found| !found.is_dir())
    }

    fn is_unlinked_folder(&self, path: &str) -> bool {
        fs::symlink_metadata(self.full(path)).is_ok_and(|found| found.is_dir())
    }

    fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        let name = self.shown(path);
        let real =
            dunce::canonicalize(self.full(path)).map_err(|error| unreadable(&name, error))?;
        if !real.starts_with(&self.root) {
            return Err(outside_root(&name).note("it is reached through a link"));
        }
        let found = fs::metadata(&real).map_err(|error| unreadable(&name, error))?;
        if !found.is_file() {
            return Err(unreadable(&name, "it is not an ordinary file"));
        }
        if found.len() > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        fs::read(&real).map_err(|error| unreadable(&name, error))
    }

    fn shown(&self, path: &str) -> String {
        path::shown(&self.full(path))
    }
}

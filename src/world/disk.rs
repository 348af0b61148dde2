//! The files under a root folder, as they are on disk.

use std::fs;
use std::path::PathBuf;

use super::path;
use super::store::{Store, outside_root, too_large, unreadable};
use crate::diag::Fallible;
use crate::limits;

/// The store of the files on disk.
pub struct Disk {
    /// The project's root folder, with every link in its path resolved.
    pub root: PathBuf,
}

impl Disk {
    fn full_path(&self, path: &str) -> PathBuf {
        path::full(&self.root, path)
    }
}

impl Store for Disk {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let Ok(real) = dunce::canonicalize(self.full_path(folder)) else { return Vec::new() };
        if !real.starts_with(&self.root) {
            return Vec::new();
        }
        let Ok(entries) = fs::read_dir(real) else { return Vec::new() };
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    fn is_file(&self, path: &str) -> bool {
        fs::metadata(self.full_path(path)).is_ok_and(|metadata| !metadata.is_dir())
    }

    fn is_unlinked_folder(&self, path: &str) -> bool {
        fs::symlink_metadata(self.full_path(path)).is_ok_and(|metadata| metadata.is_dir())
    }

    fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        let name = self.shown(path);
        let real =
            dunce::canonicalize(self.full_path(path)).map_err(|error| unreadable(&name, error))?;
        if !real.starts_with(&self.root) {
            return Err(outside_root(&name).note("it is reached through a link"));
        }
        let metadata = fs::metadata(&real).map_err(|error| unreadable(&name, error))?;
        if !metadata.is_file() {
            return Err(unreadable(&name, "it is not an ordinary file"));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        fs::read(&real).map_err(|error| unreadable(&name, error))
    }

    fn shown(&self, path: &str) -> String {
        path::shown(&self.full_path(path))
    }
}

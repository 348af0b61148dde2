//! The files under a root folder, as they are on disk.

use std::path::PathBuf;
use std::{fs, io};

use super::path;
use super::store::{Store, is_held_open, outside_root, too_large, unreadable};
use crate::diag::Fallible;
use crate::limits;

/// The store of the files on disk.
pub struct Disk {
    /// The project's root folder, with every link in its path resolved.
    root: PathBuf,
    /// The same folder, spelt as `canonicalize` spells the files in it.
    canonical_root: PathBuf,
}

impl Disk {
    pub fn new(root: PathBuf) -> Disk {
        let canonical_root = root.canonicalize().unwrap_or_else(|_| root.clone());
        Disk { root, canonical_root }
    }

    fn full_path(&self, path: &str) -> PathBuf {
        path::full(&self.root, path)
    }

    /// Where a path leads once its links are followed, or `None` if that is outside the root.
    fn real_path(&self, path: &str) -> io::Result<Option<PathBuf>> {
        let real = self.full_path(path).canonicalize()?;
        Ok(real.starts_with(&self.canonical_root).then_some(real))
    }
}

impl Store for Disk {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let Ok(Some(real)) = self.real_path(folder) else { return Vec::new() };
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
        let failure = |error: io::Error| {
            if is_held_open(&error) {
                unreadable(&name, error).hint("close it in the program that has it open")
            } else {
                unreadable(&name, error)
            }
        };
        let Some(real) = self.real_path(path).map_err(failure)? else {
            return Err(outside_root(&name).note("it is reached through a link"));
        };
        let metadata = fs::metadata(&real).map_err(failure)?;
        if !metadata.is_file() {
            return Err(unreadable(&name, "it is not an ordinary file"));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        fs::read(&real).map_err(failure)
    }

    fn shown(&self, path: &str) -> String {
        path::shown(&self.full_path(path))
    }
}

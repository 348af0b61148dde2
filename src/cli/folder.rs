//! The folder that an export is written into.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indicatif::ProgressBar;

use super::save;
use crate::diag::{Code, Diagnostic, Fallible, counted, listed};
use crate::export::{Catalogue, Sink};
use crate::memo::locked;
use crate::paint::Progress;
use crate::world::{full, shown};

/// Saves an export's files on disk, and remembers which they were.
pub struct ExportFolder {
    path: PathBuf,
    progress: ProgressBar,
    /// The size in bytes of each file that has been saved.
    written: Mutex<BTreeMap<PathBuf, u64>>,
}

impl ExportFolder {
    /// The folder itself is made when the first file is saved.
    pub fn new(path: PathBuf, progress: ProgressBar) -> ExportFolder {
        ExportFolder { path, progress, written: Mutex::default() }
    }

    /// Takes the progress bar off the terminal.
    pub fn clear_progress(&self) {
        self.progress.finish_and_clear();
    }

    /// Such as "54 files, 2 MB: output/harbour-png".
    pub fn summary(&self) -> String {
        let written = locked(&self.written);
        let size = save::size_in_words(written.values().sum());
        format!("{}, {size}: {}", counted(written.len(), "file"), shown(&self.path))
    }

    /// A line that names the files of earlier exports, if any lie among this one's and so could be
    /// uploaded with them.
    pub fn leftovers_warning(&self, catalogue: &Catalogue) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let mut leftovers = self.unwritten_neighbours();
        leftovers.retain(|file| is_named_after_a_component(file, catalogue));
        if leftovers.is_empty() {
            return None;
        }
        let names = listed(leftovers.iter().map(|file| shown(file)), MOST_NAMED);
        Some(format!("Left from an earlier export, and not part of this one: {names}"))
    }

    /// The files that were not written, but have the folder and the extension of one that was.
    fn unwritten_neighbours(&self) -> BTreeSet<PathBuf> {
        let written = locked(&self.written);
        let folders_and_extensions: BTreeSet<_> =
            written.keys().filter_map(|file| file.parent().zip(file.extension())).collect();
        let mut neighbours = BTreeSet::new();
        for (folder, extension) in folders_and_extensions {
            let Ok(entries) = std::fs::read_dir(folder) else { continue };
            for file in entries.flatten().map(|entry| entry.path()) {
                if file.extension() == Some(extension) && !written.contains_key(&file) {
                    neighbours.insert(file);
                }
            }
        }
        neighbours
    }
}

/// Whether a file's name starts as those of an exported component do: `ships_…`, or as a cut file's.
fn is_named_after_a_component(file: &Path, catalogue: &Catalogue) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    if catalogue.cutter_kit.is_some() {
        return name.starts_with("cut-") || name.starts_with("page-");
    }
    let Some((prefix, _)) = name.split_once('_') else { return false };
    catalogue.components.iter().any(|component| component.file_name == prefix)
}

impl Progress for ExportFolder {
    fn expect(&self, steps: usize) {
        self.progress.expect(steps);
    }

    fn step(&self) {
        self.progress.step();
    }
}

impl Sink for ExportFolder {
    fn folder(&self) -> PathBuf {
        std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    fn put_with(
        &self,
        name: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Fallible<()> {
        let path = full(&self.path, name);
        // A stranger's pull request could make a subfolder a link, to send the files elsewhere.
        let depth = name.matches('/').count();
        let mut subfolders = path.ancestors().skip(1).take(depth);
        if let Some(link) = subfolders.find(|folder| folder.is_symlink()) {
            let message =
                format!("`{}` is a link, and an export stays in its own folder", shown(link));
            return Err(Diagnostic::new(Code::OutsideRoot, message).hint("remove the link"));
        }
        let size = save::save(&path, |out| write(out))?;
        locked(&self.written).insert(path, size);
        Ok(())
    }
}

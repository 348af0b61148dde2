//! The folder that an export is written into.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indicatif::ProgressBar;

use super::save;
use crate::diag::{Code, Diagnostic, Fallible, counted, listed};
use crate::export::Sink;
use crate::memo::locked;
use crate::paint::Progress;
use crate::world::{full, shown};

pub struct Folder {
    path: PathBuf,
    progress: ProgressBar,
    /// With their sizes.
    written: Mutex<BTreeMap<PathBuf, u64>>,
}

impl Folder {
    pub fn new(path: PathBuf, progress: ProgressBar) -> Folder {
        Folder { path, progress, written: Mutex::default() }
    }

    /// Ends the progress bar, and returns a summary.
    pub fn finish(&self) -> String {
        self.progress.finish_and_clear();
        let written = locked(&self.written);
        let size = save::size_in_words(written.values().sum());
        format!("{}, {size}: {}", counted(written.len(), "file"), shown(&self.path))
    }

    /// A line on the files of earlier exports that lie among this one's, and could be uploaded with
    /// them. `prefixes` are the components' names in files.
    pub fn leftovers(&self, prefixes: &[&str]) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let written = locked(&self.written);
        let folders: BTreeSet<_> =
            written.keys().filter_map(|file| Some((file.parent()?, file.extension()?))).collect();
        let is_named_alike = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.split_once('_').is_some_and(|(prefix, _)| prefixes.contains(&prefix))
        };
        let alike = folders.into_iter().flat_map(|(folder, ending)| {
            let files =
                std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            files.filter(move |file| file.extension() == Some(ending))
        });
        let stale: BTreeSet<PathBuf> =
            alike.filter(|file| !written.contains_key(file) && is_named_alike(file)).collect();
        let names = listed(stale.iter().map(|file| shown(file)), MOST_NAMED);
        (!stale.is_empty())
            .then(|| format!("Left from an earlier export, and not part of this one: {names}"))
    }
}

impl Progress for Folder {
    fn expect(&self, steps: usize) {
        self.progress.expect(steps);
    }

    fn step(&self) {
        self.progress.step();
    }
}

impl Sink for Folder {
    fn absolute(&self) -> PathBuf {
        std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    fn put(&self, name: &str, content: io::Result<&[u8]>) -> Fallible<()> {
        let path = full(&self.path, name);
        // A link there, in a stranger's pull request, must not send files elsewhere.
        let mut inner = path.ancestors().skip(1).take(name.matches('/').count());
        if let Some(link) = inner.find(|folder: &&Path| folder.is_symlink()) {
            let message =
                format!("`{}` is a link, and an export stays in its own folder", shown(link));
            return Err(Diagnostic::new(Code::OutsideRoot, message).hint("remove the link"));
        }
        let size = save::save(&path, |out| out.write_all(content?))?;
        locked(&self.written).insert(path, size);
        Ok(())
    }
}

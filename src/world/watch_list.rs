//! The files that a build read or missed, and whether any has changed since.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The facts about a file that change when it is saved.
#[derive(PartialEq, Eq)]
struct FileState {
    size: u64,
    modified: Option<SystemTime>,
}

impl FileState {
    /// `None` if there is no such file.
    fn of(path: &Path) -> Option<FileState> {
        let metadata = std::fs::metadata(path).ok()?;
        Some(FileState { size: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// The paths that a build depends on, each with the state that its file had then.
#[derive(Default)]
pub struct WatchList {
    states: HashMap<PathBuf, Option<FileState>>,
}

impl WatchList {
    /// Records the file's present state, unless the path is listed already.
    pub fn add(&mut self, path: PathBuf) {
        self.states.entry(path).or_insert_with_key(|path| FileState::of(path));
    }

    pub fn add_all(&mut self, other: WatchList) {
        for path in other.states.into_keys() {
            self.add(path);
        }
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.states.contains_key(path)
    }

    /// Whether any file has been saved, created or removed since its state was recorded.
    pub fn have_changed(&self) -> bool {
        self.states.iter().any(|(path, state)| FileState::of(path) != *state)
    }

    /// Whether a file that had content has none now.
    pub fn has_emptied_file(&self) -> bool {
        let size = |state: Option<&FileState>| state.map(|state| state.size);
        let mut filled = self.states.iter().filter(|(_, state)| size(state.as_ref()) > Some(0));
        filled.any(|(path, _)| size(FileState::of(path).as_ref()) == Some(0))
    }

    /// Whether a file that existed is gone now.
    pub fn has_vanished_file(&self) -> bool {
        self.states.iter().any(|(path, state)| state.is_some() && !path.exists())
    }

    /// Records every file's state anew, so that changes up to this moment no longer count.
    pub fn refresh(&mut self) {
        for (path, state) in &mut self.states {
            *state = FileState::of(path);
        }
    }

    /// The folders in which a change would show. Editors save by renaming, so a watch on a file
    /// itself would be lost. For a folder that does not exist, the nearest one above it stands in.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let parents: BTreeSet<&Path> =
            self.states.keys().filter_map(|path| path.parent()).collect();
        parents
            .into_iter()
            .filter_map(|parent| parent.ancestors().find(|folder| folder.is_dir()))
            .map(Path::to_owned)
            .collect()
    }
}

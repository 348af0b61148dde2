//! Waits until a file that a build read, or missed, has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::world::WatchList;

/// A save is several events, and is taken to be over after this long without one.
const QUIET_TIME: Duration = Duration::from_millis(5);
/// A save is taken to be over after this long, even if the events go on.
const LONGEST_SAVE: Duration = Duration::from_millis(300);
/// Network drives, containers' mounts and linked files give no events, so every file is also
/// looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// Learns of changed files from the system's events, and by looking at the files.
pub struct Watcher {
    /// `None` if the system has no watches to spare.
    system: Option<RecommendedWatcher>,
    events: Receiver<Event>,
    /// Keeps the channel open when there is no system watcher, so that waiting on it takes time.
    _sender: Sender<Event>,
    /// The folders that the system has been asked to watch.
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    /// A watcher that has no folders yet.
    pub fn new() -> Watcher {
        let (sender, events) = mpsc::channel();
        let system = system_watcher(sender.clone());
        Watcher { system, events, _sender: sender, folders: BTreeSet::new() }
    }

    /// Waits until some builds are out of date, and returns their indexes. `builds` holds the files
    /// of each.
    pub fn wait(&mut self, builds: &[&WatchList]) -> Vec<usize> {
        self.watch_only(builds.iter().flat_map(|files| files.folders()).collect());
        let is_watched = |file: &PathBuf| builds.iter().any(|files| files.contains(file));
        loop {
            let mut written = self.next_save();
            // A program that saves in place empties the file first. Waiting for the rest of that
            // save keeps the preview from going blank.
            if written.iter().any(|file| is_watched(file) && is_empty_file(file)) {
                written.extend(self.next_save());
            }
            let stale: Vec<usize> =
                (0..builds.len()).filter(|index| is_stale(builds[*index], &written)).collect();
            if !stale.is_empty() {
                return stale;
            }
        }
    }

    /// Has the system watch these folders, and no others.
    fn watch_only(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else { return };
        for dropped in self.folders.difference(&folders) {
            let _ = system.unwatch(dropped);
        }
        for added in folders.difference(&self.folders) {
            // The files of a folder that cannot be watched are still polled.
            let _ = system.watch(added, RecursiveMode::NonRecursive);
        }
        self.folders = folders;
    }

    /// The files that are written in the next burst of events. There are none if no burst starts
    /// within `POLL_INTERVAL`.
    fn next_save(&self) -> Vec<PathBuf> {
        let mut written = Vec::new();
        let mut next = self.events.recv_timeout(POLL_INTERVAL);
        let start = Instant::now();
        while let Ok(event) = next {
            if matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) {
                written.extend(event.paths);
            }
            if start.elapsed() >= LONGEST_SAVE {
                break;
            }
            next = self.events.recv_timeout(QUIET_TIME);
        }
        written
    }
}

/// A system watcher that sends on every event but the mere opening or reading of a file.
fn system_watcher(sender: Sender<Event>) -> Option<RecommendedWatcher> {
    let send_changes = move |event: notify::Result<Event>| {
        if let Ok(event) = event
            && !event.kind.is_access()
        {
            let _ = sender.send(event);
        }
    };
    notify::recommended_watcher(send_changes).ok()
}

fn is_empty_file(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// Whether any of a build's files has changed. One that was `written` counts even if its size and
/// time are as they were, which two quick saves can bring about.
fn is_stale(files: &WatchList, written: &[PathBuf]) -> bool {
    written.iter().any(|file| files.contains(file)) || files.have_changed()
}

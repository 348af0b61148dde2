//! Waits until a file that a build read, or missed, has changed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::world::WatchList;

/// A save is several events, and is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(5);
const LONGEST_SAVE: Duration = Duration::from_millis(300);
/// Network drives, containers' mounts and linked files give no events, so they are looked at this often.
const LOOK_AGAIN: Duration = Duration::from_millis(400);

pub struct Watcher {
    /// `None` if the system has no watches to spare.
    system: Option<RecommendedWatcher>,
    events: Receiver<Event>,
    /// Keeps the channel open when there is no system watcher.
    _sender: mpsc::Sender<Event>,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new() -> Watcher {
        let (sender, events) = mpsc::channel();
        let own = sender.clone();
        let pass_on = move |event: notify::Result<Event>| {
            let change = event.ok().filter(|event| !event.kind.is_access());
            change.into_iter().for_each(|event| drop(own.send(event)));
        };
        let system = notify::recommended_watcher(pass_on).ok();
        Watcher { system, events, _sender: sender, folders: BTreeSet::new() }
    }

    fn follow(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else { return };
        // A folder that cannot be watched is still looked at.
        self.folders.difference(&folders).for_each(|gone| drop(system.unwatch(gone)));
        folders
            .difference(&self.folders)
            .for_each(|new| drop(system.watch(new, RecursiveMode::NonRecursive)));
        self.folders = folders;
    }

    /// The files that were written in the next burst of events, if there is one soon.
    fn written(&self) -> Vec<PathBuf> {
        let first = self.events.recv_timeout(LOOK_AGAIN).ok();
        let start = Instant::now();
        let next = |_: &Event| {
            (start.elapsed() < LONGEST_SAVE).then(|| self.events.recv_timeout(QUIET).ok())?
        };
        let writes = std::iter::successors(first, next)
            .filter(|event| matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))));
        writes.flat_map(|event| event.paths).collect()
    }

    /// Returns the places of the builds that are out of date.
    pub fn wait(&mut self, builds: &[&WatchList]) -> Vec<usize> {
        self.follow(builds.iter().flat_map(|inputs| inputs.folders()).collect());
        loop {
            let mut written = self.written();
            // A program that saves in place empties the file first, and the page would empty with it.
            let is_emptied = |file: &PathBuf| {
                builds.iter().any(|inputs| inputs.contains(file))
                    && file.metadata().is_ok_and(|own| own.len() == 0)
            };
            if written.iter().any(is_emptied) {
                written.extend(self.written());
            }
            // Two quick saves can leave a file with the same size and time.
            let is_stale = |inputs: &WatchList| {
                written.iter().any(|file| inputs.contains(file)) || inputs.have_changed()
            };
            let stale: Vec<usize> =
                (0..builds.len()).filter(|place| is_stale(builds[*place])).collect();
            if !stale.is_empty() {
                return stale;
            }
        }
    }
}

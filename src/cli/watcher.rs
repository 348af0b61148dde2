//! Waits until a file that a build read, or missed, has changed.

use std::collections::BTreeSet;
use std::path::PathBuf;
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

/// How long a file that has been emptied is given to be filled again.
const SLOWEST_SAVE: Duration = Duration::from_secs(2);

enum Signal {
    Changed(Event),
    Wake,
}

/// What has been heard since a wait began.
#[derive(Default)]
struct Burst {
    written: Vec<PathBuf>,
    is_woken: bool,
}

/// Learns of changed files from the system's events, and by looking at the files.
pub struct Watcher {
    /// `None` if the system has no watches to spare.
    system: Option<RecommendedWatcher>,
    signals: Receiver<Signal>,
    sender: Sender<Signal>,
    /// The folders that the system has been asked to watch.
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    /// A watcher that has no folders yet.
    pub fn new() -> Watcher {
        let (sender, signals) = mpsc::channel();
        let system = system_watcher(sender.clone());
        Watcher { system, signals, sender, folders: BTreeSet::new() }
    }

    /// A function that makes `wait` return, from any thread.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        move || drop(sender.send(Signal::Wake))
    }

    /// Waits until some builds are out of date, and returns their indexes. `builds` holds the files
    /// of each. If it is woken, there may be none.
    pub fn wait(&mut self, builds: &[&WatchList]) -> Vec<usize> {
        self.watch_only(builds.iter().flat_map(|files| files.folders()).collect());
        loop {
            let mut burst = Burst::default();
            self.add_next_save(&mut burst);
            let stale = |burst: &Burst| -> Vec<usize> {
                (0..builds.len()).filter(|index| is_stale(builds[*index], &burst.written)).collect()
            };
            if stale(&burst).is_empty() {
                if burst.is_woken {
                    return Vec::new();
                }
                continue;
            }
            // Excel and Vim move the old file away before they put the new one in its place.
            if builds.iter().any(|files| files.has_vanished_file()) {
                self.add_next_save(&mut burst);
            }
            // A program that saves in place empties the file first. Waiting for the rest of that
            // save keeps the preview from going blank.
            let start = Instant::now();
            while builds.iter().any(|files| files.has_emptied_file())
                && start.elapsed() < SLOWEST_SAVE
            {
                self.add_next_save(&mut burst);
            }
            return stale(&burst);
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

    /// Adds the next burst of events, if one starts within `POLL_INTERVAL`.
    fn add_next_save(&self, burst: &mut Burst) {
        let mut next = self.signals.recv_timeout(POLL_INTERVAL);
        let start = Instant::now();
        while let Ok(signal) = next {
            let Signal::Changed(event) = signal else {
                burst.is_woken = true;
                return;
            };
            if is_write(event.kind) {
                burst.written.extend(event.paths);
            }
            if start.elapsed() >= LONGEST_SAVE {
                break;
            }
            next = self.signals.recv_timeout(QUIET_TIME);
        }
    }
}

/// A system watcher that sends on every event but the mere opening or reading of a file.
fn system_watcher(sender: Sender<Signal>) -> Option<RecommendedWatcher> {
    let send_changes = move |event: notify::Result<Event>| {
        if let Ok(event) = event
            && !event.kind.is_access()
        {
            let _ = sender.send(Signal::Changed(event));
        }
    };
    notify::recommended_watcher(send_changes).ok()
}

/// Whether an event says that a file was written to. Windows does not say what it was that changed.
fn is_write(event: EventKind) -> bool {
    matches!(event, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any))
}

/// Whether any of a build's files has changed. One that was `written` counts even if its size and
/// time are as they were, which two quick saves can bring about.
fn is_stale(files: &WatchList, written: &[PathBuf]) -> bool {
    written.iter().any(|file| files.contains(file)) || files.have_changed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_as_windows_reports_it_counts_though_size_and_time_are_the_same() {
        let file = PathBuf::from("cards.csv");
        let mut files = WatchList::default();
        files.add(file.clone());
        let mut watcher = Watcher::new();
        let event = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(file);
        watcher.sender.send(Signal::Changed(event)).unwrap();
        watcher.waker()();
        assert_eq!(watcher.wait(&[&files]), [0]);
    }

    #[test]
    fn after_a_file_has_vanished_the_next_save_is_waited_for() {
        let folder = tempfile::tempdir().unwrap();
        let [moved, saved] = ["moved.csv", "saved.csv"].map(|name| folder.path().join(name));
        std::fs::write(&moved, "name").unwrap();
        let [first, second] = [&moved, &saved].map(|file| {
            let mut files = WatchList::default();
            files.add(file.clone());
            files
        });
        std::fs::remove_file(moved).unwrap();

        let mut watcher = Watcher::new();
        // This ends the first burst, so only a second wait hears of the save.
        watcher.waker()();
        let event = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(saved);
        watcher.sender.send(Signal::Changed(event)).unwrap();
        assert_eq!(watcher.wait(&[&first, &second]), [0, 1]);
    }
}

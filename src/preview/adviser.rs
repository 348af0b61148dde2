//! Audits a game's latest build while its designer pauses, so that advice never delays a picture.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::state::Preview;
use crate::advice::{LegibilityCache, audit, is_misread};
use crate::compile::Build;
use crate::limits;

/// How long a build must have stood before it is audited.
const PAUSE: Duration = Duration::from_millis(600);

/// A build, and how many edits had been made when it began.
type Job = (Build, usize);

/// The thread that audits one game.
pub struct Adviser {
    jobs: Sender<Job>,
    edits: Arc<AtomicUsize>,
}

impl Adviser {
    /// If the system has no thread to spare, the preview goes without advice.
    pub fn start(preview: Arc<Preview>, game_index: usize) -> Adviser {
        let (jobs, queue) = mpsc::channel();
        let adviser = Adviser { jobs, edits: Arc::default() };
        let edits = Arc::clone(&adviser.edits);
        let thread = thread::Builder::new().stack_size(limits::STACK_BYTES);
        let _ = thread.spawn(move || work(&queue, &edits, &preview, game_index));
        adviser
    }

    /// Gives up the audit of the last build, since a new one is starting.
    pub fn interrupt(&self) {
        self.edits.fetch_add(1, Ordering::SeqCst);
    }

    /// Audits a build whose view has just been published.
    pub fn consider(&self, build: Build) {
        let _ = self.jobs.send((build, self.edits.load(Ordering::SeqCst)));
    }
}

fn work(queue: &Receiver<Job>, edits: &AtomicUsize, preview: &Preview, game_index: usize) {
    let cache = LegibilityCache::default();
    while let Ok(mut job) = queue.recv() {
        while let Ok(newer) = queue.recv_timeout(PAUSE) {
            job = newer;
        }
        let (build, edits_before) = job;
        let is_outdated = || edits.load(Ordering::SeqCst) != edits_before;
        let found =
            if is_misread(&build) { Vec::new() } else { audit(&build, &cache, &is_outdated) };
        let advice = build.game().without_allowed(found);
        preview.publish_advice(game_index, &advice, is_outdated);
    }
}

//! Audits a game's latest build while its designer pauses, so that advice never delays a picture.
//! After an edit in the workbench, it also lays out the pages.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::state::{Preview, Update};
use crate::advice::{LegibilityCache, audit, is_misread};
use crate::compile::Build;
use crate::limits;

/// How long a build must have stood before it is audited.
const PAUSE: Duration = Duration::from_millis(600);

struct AuditJob {
    build: Arc<Build>,
    /// How many edits had been made when the build began.
    edits_before: usize,
    /// The build's pages are still to be laid out.
    lacks_pages: bool,
}

/// The thread that audits one game.
pub struct Adviser {
    jobs: Sender<AuditJob>,
    /// How many edits have been made. An audit gives up once this has grown.
    edits: Arc<AtomicUsize>,
}

impl Adviser {
    /// Starts the thread. If the system has none to spare, the preview goes without advice.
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
    pub fn consider(&self, build: Arc<Build>, lacks_pages: bool) {
        let edits_before = self.edits.load(Ordering::SeqCst);
        let _ = self.jobs.send(AuditJob { build, edits_before, lacks_pages });
    }
}

fn work(queue: &Receiver<AuditJob>, edits: &AtomicUsize, preview: &Preview, game_index: usize) {
    let cache = LegibilityCache::default();
    while let Ok(mut job) = queue.recv() {
        while let Ok(newer) = queue.recv_timeout(PAUSE) {
            job = newer;
        }
        let AuditJob { build, edits_before, lacks_pages } = job;
        let is_outdated = || edits.load(Ordering::SeqCst) != edits_before;
        if lacks_pages {
            preview.publish(game_index, Update::of(&build), is_outdated);
        }
        let found =
            if is_misread(&build) { Vec::new() } else { audit(&build, &cache, &is_outdated) };
        let advice = build.game().without_allowed(found);
        preview.publish_advice(game_index, &advice, is_outdated);
    }
}

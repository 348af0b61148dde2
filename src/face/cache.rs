//! Faces kept from one build to the next, so that `watch` sets only the cards that changed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::FaceRenderer;
use super::art::Request;
use super::pieces::Made;
use crate::memo::{Digest, locked};

/// A file that a face asked for, and the digest of the one that it was given.
pub(super) type Need = (Request, Digest);

#[derive(Default)]
pub struct FaceCache {
    earlier: Mutex<HashMap<Digest, Arc<Made>>>,
    current: Mutex<HashMap<Digest, Arc<Made>>>,
}

impl FaceCache {
    /// Forgets what the last build did not use, unless it never came as far as faces.
    pub fn end_build(&self) {
        let current = std::mem::take(&mut *locked(&self.current));
        if !current.is_empty() {
            *locked(&self.earlier) = current;
        }
    }
}

impl FaceRenderer {
    /// `key` stands for all that `make` uses but fonts and art. Art is asked for again, which also
    /// keeps it watched. A face with faults is made afresh, since they point into old files.
    pub(super) fn cached(&self, key: Digest, make: impl FnOnce() -> Made) -> Arc<Made> {
        let Some(cache) = &self.cache else { return Arc::new(make()) };
        let key = Digest::of(&(key, self.fonts.digest));
        let is_met =
            |(request, given): &Need| self.fetch(request).is_ok_and(|file| file.digest() == *given);
        let earlier = locked(&cache.earlier).get(&key).cloned();
        let earlier = earlier.filter(|made| made.needs.iter().all(is_met));
        let made = earlier.unwrap_or_else(|| Arc::new(make()));
        if made.faults.is_empty() {
            locked(&cache.current).insert(key, Arc::clone(&made));
        }
        made
    }
}

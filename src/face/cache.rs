//! Faces kept from one build to the next, so that `watch` lays out only the cards that changed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::rendered::RenderedFace;
use crate::memo::{Digest, locked};

/// The faces of the last build and of the one under way, by a digest of what each is made from.
#[derive(Default)]
pub struct FaceCache {
    earlier: Mutex<HashMap<Digest, Arc<RenderedFace>>>,
    current: Mutex<HashMap<Digest, Arc<RenderedFace>>>,
}

impl FaceCache {
    /// Forgets the faces that the finished build did not use. A build that stopped before it made
    /// any face leaves the cache as it was.
    pub fn end_build(&self) {
        let current = std::mem::take(&mut *locked(&self.current));
        if !current.is_empty() {
            *locked(&self.earlier) = current;
        }
    }

    pub(super) fn earlier_face(&self, key: Digest) -> Option<Arc<RenderedFace>> {
        locked(&self.earlier).get(&key).cloned()
    }

    /// Keeps a face for the next build, unless it has faults, which would point into old files.
    pub(super) fn keep(&self, key: Digest, rendered: &Arc<RenderedFace>) {
        if rendered.faults.is_empty() {
            locked(&self.current).insert(key, Arc::clone(rendered));
        }
    }
}

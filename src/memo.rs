//! Work that is done once for each key, whichever thread asks first.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use xxhash_rust::xxh3::Xxh3;

pub struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// `make` must not ask for the same key, nor start parallel work.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let cell = Arc::clone(
            self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).entry(key).or_default(),
        );
        cell.get_or_init(make).clone()
    }
}

/// Stands for content: equal digests mean equal content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(u128);

impl Digest {
    pub fn of(content: &(impl Hash + ?Sized)) -> Digest {
        let mut hasher = Xxh3::new();
        content.hash(&mut hasher);
        Digest(hasher.digest128())
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

//! Tools for not repeating work: a cache that threads share, and digests that stand for content.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// Locks a mutex, even a poisoned one: no panic leaves any of our shared data half-changed.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A cache whose value for each key is made once, by whichever thread asks first.
pub struct Memo<K, V> {
    slots: Mutex<HashMap<K, Arc<OnceLock<V>>>>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo { slots: Mutex::default() }
    }
}

impl<K: Clone, V> Memo<K, V> {
    /// Every key that has been asked for, in no order.
    pub fn keys(&self) -> Vec<K> {
        locked(&self.slots).keys().cloned().collect()
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// The value for `key`, from `make` if this is the first request. Other threads that ask for
    /// the key wait meanwhile, so `make` must not ask for the same key, nor start parallel work.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = Arc::clone(locked(&self.slots).entry(key).or_default());
        slot.get_or_init(make).clone()
    }
}

/// A 128-bit hash that stands for some content: equal digests mean equal content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u128);

impl Digest {
    /// A digest for use within one run. It may differ between machines and between releases.
    pub fn of(content: &(impl Hash + ?Sized)) -> Digest {
        let mut hasher = Xxh3::new();
        content.hash(&mut hasher);
        Digest(hasher.digest128())
    }

    /// A digest that is the same on every machine and in every release, so it may be stored.
    pub fn of_bytes(bytes: &[u8]) -> Digest {
        Digest(xxh3_128(bytes))
    }

    /// A digest of a list of digests. Like `of_bytes`, it may be stored.
    pub fn of_parts(parts: &[Digest]) -> Digest {
        let text: String = parts.iter().map(Digest::to_string).collect();
        Digest::of_bytes(text.as_bytes())
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Digest, Self::Error> {
        u128::from_str_radix(&text, 16).map(Digest)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> String {
        digest.to_string()
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

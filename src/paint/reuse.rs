//! Large values that are needed a known number of times, and are held only until their last use.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::memo::locked;

/// A value that knows how much memory it takes.
pub trait Weighty {
    fn bytes(&self) -> usize;
}

struct HeldValue<V> {
    value: Option<Arc<V>>,
    uses_left: usize,
}

/// Values that are made once and then held for their other uses, within a budget of memory. One
/// that does not fit the budget is made again for each use.
pub struct Reuse<K, V> {
    values: HashMap<K, Mutex<HeldValue<V>>>,
    held_bytes: Mutex<usize>,
    most_bytes: usize,
}

impl<K: Eq + Hash, V: Weighty> Reuse<K, V> {
    pub fn new(most_bytes: usize) -> Reuse<K, V> {
        Reuse { values: HashMap::new(), held_bytes: Mutex::new(0), most_bytes }
    }

    /// Announces more uses of a value. Returns whether they are its first.
    pub fn expect(&mut self, key: K, uses: usize) -> bool {
        let held =
            self.values.entry(key).or_insert(Mutex::new(HeldValue { value: None, uses_left: 0 }));
        let mut held = locked(held);
        held.uses_left += uses;
        held.uses_left == uses
    }

    /// One use of a value. Another thread that wants it meanwhile waits for `make`, which must not
    /// start parallel work.
    pub fn take(&self, key: &K, make: impl FnOnce() -> Option<V>) -> Option<Arc<V>> {
        let Some(held) = self.values.get(key) else { return make().map(Arc::new) };
        let mut held = locked(held);
        let value = match held.value.take() {
            Some(value) => {
                *locked(&self.held_bytes) -= value.bytes();
                value
            }
            None => Arc::new(make()?),
        };
        held.uses_left = held.uses_left.saturating_sub(1);

        // One value is held whatever its size, so that a board's map serves all its tiles.
        let mut held_bytes = locked(&self.held_bytes);
        let has_room = *held_bytes == 0 || *held_bytes + value.bytes() <= self.most_bytes;
        if held.uses_left > 0 && has_room {
            *held_bytes += value.bytes();
            held.value = Some(Arc::clone(&value));
        }
        Some(value)
    }
}

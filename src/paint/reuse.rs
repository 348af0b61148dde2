//! Large values that are needed a known number of times, and are held only until their last use.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::memo::locked;

/// A value that knows how much memory it takes.
pub trait Weighty {
    fn bytes(&self) -> usize;
}

struct Slot<V> {
    value: Option<Arc<V>>,
    uses_left: usize,
}

/// Values that are made once and then held for their other uses, within a budget of memory. One
/// that does not fit the budget is made again for each use.
pub struct Reuse<K, V> {
    slots: HashMap<K, Mutex<Slot<V>>>,
    held_bytes: Mutex<usize>,
    most_bytes: usize,
}

impl<K: Eq + Hash, V: Weighty> Reuse<K, V> {
    pub fn new(most_bytes: usize) -> Reuse<K, V> {
        Reuse { slots: HashMap::new(), held_bytes: Mutex::new(0), most_bytes }
    }

    /// Announces more uses of a value. Returns whether they are its first.
    pub fn expect(&mut self, key: K, uses: usize) -> bool {
        let slot = self.slots.entry(key).or_insert(Mutex::new(Slot { value: None, uses_left: 0 }));
        let mut slot = locked(slot);
        slot.uses_left += uses;
        slot.uses_left == uses
    }

    /// One use of a value. Another thread that wants it meanwhile waits for `make`, which must not
    /// start parallel work.
    pub fn take(&self, key: &K, make: impl FnOnce() -> Option<V>) -> Option<Arc<V>> {
        let Some(slot) = self.slots.get(key) else { return make().map(Arc::new) };
        let mut slot = locked(slot);
        let value = match slot.value.take() {
            Some(value) => {
                *locked(&self.held_bytes) -= value.bytes();
                value
            }
            None => Arc::new(make()?),
        };
        slot.uses_left = slot.uses_left.saturating_sub(1);

        // One value is held whatever its size, so that a board's map serves all its tiles.
        let mut held_bytes = locked(&self.held_bytes);
        if slot.uses_left > 0
            && (*held_bytes == 0 || *held_bytes + value.bytes() <= self.most_bytes)
        {
            *held_bytes += value.bytes();
            slot.value = Some(Arc::clone(&value));
        }
        Some(value)
    }
}

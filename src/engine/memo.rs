//! Remembers what is dear to work out, within a limit.

use std::cell::RefCell;
use std::hash::Hash;

use foldhash::HashMap;

/// At most `MOST` values. When it is full it starts again, since what a frame needs is soon found anew.
#[derive(Debug)]
pub(super) struct Memo<Key, Value, const MOST: usize>(RefCell<HashMap<Key, Value>>);

impl<Key, Value, const MOST: usize> Default for Memo<Key, Value, MOST> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: Clone + Eq + Hash, Value: Clone, const MOST: usize> Memo<Key, Value, MOST> {
    /// The value for a key. `find` works it out if need be, and may itself ask for others.
    pub fn get(&self, key: &Key, find: impl FnOnce() -> Value) -> Value {
        if let Some(value) = self.0.borrow().get(key) {
            return value.clone();
        }
        let (value, mut known) = (find(), self.0.borrow_mut());
        if known.len() == MOST {
            known.clear();
        }
        known.insert(key.clone(), value.clone());
        value
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

//! Unpacked entries, within a budget that all archives of a drop share.

use std::{
    collections::{HashMap, VecDeque},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

/// For the small entries that a solid archive gives on the way to others. They stay.
pub(super) const RESIDENT_BYTES: u64 = 192 << 20;
/// For the rest, of which the oldest go first.
pub(super) const RECENT_BYTES: u64 = 192 << 20;

/// An archive's number and an entry's index.
pub(super) type Key = (usize, usize);

#[derive(Default)]
pub(super) struct Cache {
    archives: AtomicUsize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Whole entries, or their first bytes.
    resident: HashMap<Key, Arc<Vec<u8>>>,
    resident_bytes: u64,
    recent: HashMap<Key, Arc<Vec<u8>>>,
    recent_order: VecDeque<Key>,
    recent_bytes: u64,
}

impl Cache {
    pub fn next_archive_number(&self) -> usize {
        self.archives.fetch_add(1, Ordering::Relaxed)
    }

    /// The entry's first bytes, if at least `length` are held.
    pub fn get(&self, key: Key, length: u64) -> Option<Arc<Vec<u8>>> {
        let state = locked(&self.state);
        [&state.resident, &state.recent]
            .iter()
            .filter_map(|held| held.get(&key))
            .find(|bytes| bytes.len() as u64 >= length)
            .cloned()
    }

    /// Keeps the bytes for good, and says whether there was room.
    pub fn keep_resident(&self, key: Key, bytes: &Arc<Vec<u8>>) -> bool {
        let mut state = locked(&self.state);
        let has_room = state.resident_bytes + bytes.len() as u64 <= RESIDENT_BYTES;
        if has_room {
            state.resident_bytes += bytes.len() as u64;
            state.resident_bytes -= state.resident.insert(key, bytes.clone()).map_or(0, |old| old.len() as u64);
        }
        has_room
    }

    pub fn keep_recent(&self, key: Key, bytes: Arc<Vec<u8>>) {
        let mut state = locked(&self.state);
        state.recent_bytes += bytes.len() as u64;
        match state.recent.insert(key, bytes) {
            Some(old) => state.recent_bytes -= old.len() as u64,
            None => state.recent_order.push_back(key),
        }
        // Two stay whatever their size, so that reading them in turns does not unpack them for each read.
        while state.recent_bytes > RECENT_BYTES && state.recent_order.len() > 2 {
            let oldest = state.recent_order.pop_front().and_then(|oldest| state.recent.remove(&oldest));
            state.recent_bytes -= oldest.map_or(0, |bytes| bytes.len() as u64);
        }
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

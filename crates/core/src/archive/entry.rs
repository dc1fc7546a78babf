//! An archive's entry as the source of a file.
//!
//! In a solid block, reaching an entry means unpacking all before it. So a pass keeps the small entries that it goes
//! by and the first bytes of the large ones, and runs on to twice the distance that it had to cover. However the small
//! entries are then read, the work adds up to a few times the block's size.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    sync::{Arc, Mutex},
};

use actionscope_model::{MAX_READ_BYTES, Source};

use super::{
    Refusal,
    cache::{Cache, RECENT_BYTES, RESIDENT_BYTES, locked},
};

/// Enough for an engine to recognise a file.
const HEAD_BYTES: u64 = 4096;

/// What a format makes of an archive.
pub(super) struct Listing {
    /// In the format's own order, so that an index means the same to both sides.
    pub entries: Vec<Entry>,
    pub unpacker: Box<dyn Unpacker>,
    /// The archive is cut, and these are the entries before the cut.
    pub is_salvaged: bool,
}

pub(super) struct Entry {
    pub name: Vec<u8>,
    pub size: u64,
    /// It is no folder or link.
    pub is_file: bool,
    /// Entries that are packed as one stream share this number.
    pub block: usize,
    pub refusal: Option<Refusal>,
}

pub(super) trait Unpacker: Send + Sync {
    /// Unpacks [`Pass::wanted`], and offers `pass` the other entries of its solid block.
    fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal>;

    /// Reads an entry that is stored as it is. `None` for any other.
    fn read_stored(&self, _index: usize, _offset: u64, _buffer: &mut [u8]) -> Option<io::Result<()>> {
        None
    }
}

pub(super) struct Archive {
    number: usize,
    entries: Vec<Entry>,
    unpacker: Box<dyn Unpacker>,
    /// The entries up to this size fit the cache together.
    small_size: u64,
    cache: Arc<Cache>,
    /// Held during a pass, so that two threads do not do the same work.
    failures: Mutex<BTreeMap<usize, Refusal>>,
}

impl Archive {
    pub fn new(Listing { entries, unpacker, .. }: Listing, cache: Arc<Cache>) -> Arc<Self> {
        let held = |small_size: u64| -> u64 {
            entries.iter().map(|entry| if entry.size <= small_size { entry.size } else { HEAD_BYTES }).sum()
        };
        let mut sizes = std::iter::successors(Some(RESIDENT_BYTES), |size| (*size > HEAD_BYTES).then_some(size / 2));
        let small_size = sizes.find(|&size| held(size) <= RESIDENT_BYTES).unwrap_or(HEAD_BYTES);
        let number = cache.next_archive_number();
        Arc::new(Self { number, entries, unpacker, small_size, cache, failures: Mutex::default() })
    }

    /// `None` for an entry that is no file or cannot be read.
    pub fn source(self: &Arc<Self>, index: usize) -> Option<EntrySource> {
        let entry = self.entries.get(index)?;
        (entry.is_file && entry.refusal.is_none()).then(|| EntrySource { archive: self.clone(), index })
    }

    /// Why the first entry that failed to unpack did.
    pub fn failure(&self) -> Option<Refusal> {
        locked(&self.failures).values().next().cloned()
    }

    /// At least the entry's first `length` bytes.
    fn unpacked(&self, index: usize, length: u64) -> Result<Arc<Vec<u8>>, Refusal> {
        let cached = || self.cache.get((self.number, index), length);
        if let Some(bytes) = cached() {
            return Ok(bytes);
        }
        if length > HEAD_BYTES && self.entries[index].size > MAX_READ_BYTES {
            return Err(Refusal::TooLarge(format!("a packed file may have {} MB at most", MAX_READ_BYTES >> 20)));
        }
        let mut failures = locked(&self.failures);
        if let Some(result) = cached().map(Ok).or_else(|| failures.get(&index).cloned().map(Err)) {
            return result;
        }
        let mut pass = Pass { archive: self, wanted: index, length, covered: 0, ahead: 0, offered: index, found: None };
        let outcome = self.unpacker.unpack(&mut pass);
        let refusal = outcome.clone().err().unwrap_or_else(|| Refusal::Damaged("an entry is missing".into()));
        if outcome.is_err() || pass.found.is_none() {
            // Nothing after a fault in a solid block can be reached.
            let lost =
                (pass.offered..self.entries.len()).filter(|&at| self.entries[at].block == self.entries[index].block);
            failures.extend(lost.map(|at| (at, refusal.clone())));
        }
        pass.found.ok_or(refusal)
    }
}

/// One run of a decoder.
pub(super) struct Pass<'a> {
    archive: &'a Archive,
    pub wanted: usize,
    length: u64,
    /// The bytes up to the end of the wanted entry, and those after it.
    covered: u64,
    ahead: u64,
    offered: usize,
    found: Option<Arc<Vec<u8>>>,
}

impl Pass<'_> {
    /// How many of this entry's first bytes to deliver. `None` ends the pass.
    pub fn offer(&mut self, index: usize) -> Option<u64> {
        let size = self.archive.entries.get(index)?.size;
        if index <= self.wanted {
            self.covered += size;
        } else {
            self.ahead += size;
            if self.ahead > self.covered {
                return None;
            }
        }
        self.offered = index;
        let is_small = size <= self.archive.small_size;
        let is_whole = match index.cmp(&self.wanted) {
            std::cmp::Ordering::Less => is_small,
            std::cmp::Ordering::Equal => self.length > HEAD_BYTES || is_small && self.covered > size,
            std::cmp::Ordering::Greater => is_small || self.ahead <= RECENT_BYTES / 2,
        };
        Some(if is_whole { size } else { size.min(HEAD_BYTES) })
    }

    /// Offers the entry, and delivers from `reader` what is asked for. Returns whether the pass goes on.
    pub fn read(&mut self, index: usize, reader: &mut dyn Read) -> Result<bool, Refusal> {
        let Some(length) = self.offer(index) else { return Ok(false) };
        let mut bytes = Vec::new();
        reader.take(length).read_to_end(&mut bytes)?;
        // A decoder checks its checksum when it is read to the end.
        if length == self.archive.entries[index].size && reader.read(&mut [0])? > 0 {
            return Err(Refusal::Damaged("an entry is longer than it says".into()));
        }
        self.deliver(index, bytes, length).map(|()| true)
    }

    pub fn deliver(&mut self, index: usize, mut bytes: Vec<u8>, length: u64) -> Result<(), Refusal> {
        if bytes.len() as u64 != length {
            return Err(Refusal::Damaged("an entry is shorter than it says".into()));
        }
        bytes.shrink_to_fit();
        let (Archive { number, cache, small_size, .. }, bytes) = (self.archive, Arc::new(bytes));
        let is_resident = length <= HEAD_BYTES.max(*small_size) && cache.keep_resident((*number, index), &bytes);
        if !is_resident && index >= self.wanted {
            cache.keep_recent((*number, index), bytes.clone());
        }
        if index == self.wanted {
            self.found = Some(bytes);
        }
        Ok(())
    }
}

pub(super) struct EntrySource {
    archive: Arc<Archive>,
    index: usize,
}

impl Source for EntrySource {
    fn size(&self) -> u64 {
        self.archive.entries[self.index].size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if buffer.is_empty() {
            return Ok(());
        }
        if let Some(result) = self.archive.unpacker.read_stored(self.index, offset, buffer) {
            return result;
        }
        let unpacked = self.archive.unpacked(self.index, offset + buffer.len() as u64);
        unpacked.map_err(|refusal| io::Error::other(refusal.message()))?.read_at(offset, buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use actionscope_model::File;

    use super::*;

    const COUNT: usize = 2000;
    const SIZE: u64 = 5000;

    /// One solid block whose entries are filled with their index. It counts the entries that it unpacks.
    struct Solid(Arc<AtomicUsize>);

    impl Unpacker for Solid {
        fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal> {
            for index in 0..COUNT {
                self.0.fetch_add(1, Ordering::Relaxed);
                if !pass.read(index, &mut io::repeat(index as u8).take(SIZE))? {
                    break;
                }
            }
            Ok(())
        }
    }

    #[test]
    fn reading_a_solid_block_entry_by_entry_is_linear() {
        for order in [(0..COUNT).collect::<Vec<_>>(), (0..COUNT).rev().collect()] {
            let work = Arc::new(AtomicUsize::new(0));
            let entries =
                (0..COUNT).map(|_| Entry { name: Vec::new(), size: SIZE, is_file: true, block: 0, refusal: None });
            let listing =
                Listing { entries: entries.collect(), unpacker: Box::new(Solid(work.clone())), is_salvaged: false };
            let archive = Archive::new(listing, Arc::default());
            for index in order {
                let file = File::new("entry", archive.source(index).unwrap());
                assert_eq!(file.read_head(2).unwrap(), [index as u8; 2]);
                assert_eq!(file.read_all().unwrap(), [index as u8; SIZE as usize]);
            }
            assert!(work.load(Ordering::Relaxed) < 4 * COUNT, "{work:?}");
        }
    }
}

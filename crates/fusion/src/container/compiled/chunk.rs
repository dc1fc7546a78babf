//! Chunks, and the four modes in which they are stored.

use std::io::Read;

use actionscope_model::Result;
use binrw::BinRead;
use flate2::bufread::ZlibDecoder;
use rc4::{KeyInit, Rc4, StreamCipher};

use crate::{container::input::Input, limits};

const LAST: u16 = 0x7F7F;
const KEY_BYTES: usize = 128;
const ZLIB_MARK: u8 = 0x78;

#[derive(BinRead, Clone, Copy)]
pub struct Header {
    pub id: u16,
    pub mode: u16,
    pub size: u32,
}

/// A chunk as it is stored.
pub struct Chunk {
    pub header: Header,
    /// Where its data lies in the file, unless the whole application is packed.
    offset: Option<u64>,
    data: Vec<u8>,
}

/// Calls `visit` at the data of each chunk of a list, and goes on after that data whatever `visit` read.
pub fn walk(
    input: &mut Input,
    may_end_unmarked: bool,
    visit: &mut dyn FnMut(&mut Input, Header) -> Result<()>,
) -> Result<()> {
    for _ in 0..limits::LIST_ENTRIES {
        // A frame that was left out of the build ends with no mark.
        if may_end_unmarked && input.remaining() == 0 {
            return Ok(());
        }
        let header: Header = input.record(8)?;
        let start = input.position;
        if header.id != LAST {
            visit(input, header)?;
        }
        input.position = start;
        input.skip(header.size.into())?;
        if header.id == LAST {
            return Ok(());
        }
    }
    Err(input.damaged(format_args!("it has no end after {} chunks", limits::LIST_ENTRIES)))
}

/// Loads and unpacks chunks, within one allowance of bytes for each of the two.
pub struct Unpacker {
    /// The keys that the build may have used, the likelier first.
    keys: Vec<Vec<u8>>,
    flips_odd_chunks: bool,
    load_budget: u64,
    unpack_budget: u64,
}

impl Unpacker {
    pub fn new(build: u32) -> Self {
        let budget = limits::EVENT_BYTES;
        Self { keys: Vec::new(), flips_odd_chunks: build > 285, load_budget: budget, unpack_budget: budget }
    }

    /// The key is made of the stored bytes, since text does not survive being decoded and encoded again.
    pub fn set_key(&mut self, name: &[u8], copyright: &[u8], path: &[u8]) {
        let key = |parts: [&[u8]; 3]| parts.concat().into_iter().filter(|&byte| byte != 0).take(KEY_BYTES).collect();
        self.keys = vec![key([name, copyright, path]), key([path, name, copyright])];
        if !self.flips_odd_chunks {
            self.keys.reverse();
        }
    }

    /// Loads as much of the chunk as is there.
    pub fn load(&mut self, input: &mut Input, header: Header) -> Result<Chunk> {
        self.load_start(input, header, u32::MAX)
    }

    pub fn load_start(&mut self, input: &mut Input, header: Header, most: u32) -> Result<Chunk> {
        let (offset, size) = (input.file_offset(), input.remaining().min(header.size.min(most).into()));
        let data = input.take_at_most(size, self.load_budget)?.to_vec();
        self.load_budget -= size;
        Ok(Chunk { header, offset, data })
    }

    /// `outer` is what the chunk was loaded from.
    pub fn open(&mut self, chunk: Chunk, outer: &Input, part: &'static str) -> Result<Input> {
        let Header { id, mode, .. } = chunk.header;
        let mut input = Input::memory(outer.path(), chunk.data, chunk.offset);
        input.part = part;
        let stored = &mut input;
        let plain = match mode {
            0 => return Ok(input),
            1 => {
                let size = stored.u32()?;
                let packed = stored.take(stored.remaining())?.to_vec();
                self.inflate(&packed, size, stored)?
            }
            2 => self.decrypt(id, stored.take(stored.remaining())?, 0, self.flips_odd_chunks),
            3 => {
                let size = stored.u32()?;
                let packed = self.decrypt_packed(chunk.header, stored)?;
                self.inflate(&packed, size, stored)?
            }
            _ => return Err(stored.damaged(format_args!("its chunk has the unknown mode {mode}"))),
        };
        let mut input = Input::memory(outer.path(), plain, None);
        input.part = part;
        Ok(input)
    }

    /// `packed` starts with its own size. What precedes a cut or a flaw is kept, and its reader meets the early end.
    fn inflate(&mut self, packed: &[u8], size: u32, stored: &Input) -> Result<Vec<u8>> {
        let size = u64::from(size);
        if size > self.unpack_budget {
            return Err(stored.too_large(size, self.unpack_budget, "more bytes"));
        }
        let mut plain = Vec::new();
        let result = ZlibDecoder::new(packed.get(4..).unwrap_or_default()).take(size).read_to_end(&mut plain);
        self.unpack_budget -= plain.len() as u64;
        match result {
            Err(error) if plain.is_empty() => Err(stored.damaged(error)),
            _ => Ok(plain),
        }
    }

    /// The right key shows the packed size and a zlib mark, so every variant can be tried cheaply.
    fn decrypt_packed(&self, header: Header, stored: &mut Input) -> Result<Vec<u8>> {
        let start = stored.position;
        let data = stored.take(stored.remaining())?;
        let mut expected = header.size.wrapping_sub(8).to_le_bytes().to_vec();
        expected.push(ZLIB_MARK);
        let head = &data[..data.len().min(expected.len())];
        let flips = [self.flips_odd_chunks, !self.flips_odd_chunks];
        let mut variants = (0..self.keys.len()).flat_map(|key| flips.map(|flip| (key, flip)));
        if let Some((key, flip)) = variants.find(|&(key, flip)| self.decrypt(header.id, head, key, flip) == expected) {
            return Ok(self.decrypt(header.id, data, key, flip));
        }
        stored.position = start;
        let cause = "the key made from the application's name, copyright and path does not fit";
        Err(stored.fail("fusion-wrong-key", format!("{} could not be decrypted: {cause}", stored.part)))
    }

    fn decrypt(&self, id: u16, data: &[u8], key: usize, flip: bool) -> Vec<u8> {
        let mut data = data.to_vec();
        if let Some(first) = data.first_mut().filter(|_| flip && id % 2 == 1) {
            let [low, high] = id.to_le_bytes();
            *first ^= low ^ high;
        }
        // With no strings at all, the key schedule reads only the terminator.
        let key = self.keys.get(key).filter(|key| !key.is_empty()).map_or(&[0][..], |key| key);
        if let Ok(mut cipher) = Rc4::new_from_slice(key) {
            cipher.apply_keystream(&mut data);
        }
        data
    }
}

//! Browser files as [`Source`]s.

use std::{cell::RefCell, io};

use actionscope_model::Source;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

/// Each read is a round trip to the browser's file process, so small ones fetch this much and keep it.
pub const BLOCK_BYTES: u64 = 64 << 10;
/// Each engine looks into the same files, and then one of them reads them.
const KEPT_BLOCKS: usize = 32;

#[wasm_bindgen]
extern "C" {
    /// A file that JavaScript reads for us, such as one on disk under Node.js.
    type RangeReader;

    #[wasm_bindgen(method, getter, js_name = size)]
    fn length(this: &RangeReader) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &RangeReader, offset: f64, length: usize) -> Result<Uint8Array, js_sys::Error>;
}

/// `content` is a `Uint8Array`, a `RangeReader` or, in a worker, a `Blob`. The last two are read only as far as needed.
pub fn of(content: JsValue) -> Box<dyn Source> {
    match content.dyn_into::<Uint8Array>() {
        Ok(bytes) => Box::new(BytesSource(bytes)),
        Err(blob) if blob.is_instance_of::<Blob>() => Box::new(BlobSource(blob.unchecked_into())),
        Err(reader) => Box::new(reader.unchecked_into::<RangeReader>()),
    }
}

/// Replaces the small blobs by their bytes. One read of them all takes a third of the time of one read for each.
pub fn read_small_blobs(contents: &mut [JsValue], most_bytes: u64) {
    let is_small =
        |content: &&mut JsValue| content.dyn_ref::<Blob>().is_some_and(|blob| blob.size() <= most_bytes as f64);
    let small: Vec<&mut JsValue> = contents.iter_mut().filter(is_small).collect();
    if small.is_empty() {
        return;
    }
    let sizes: Vec<u32> = small.iter().map(|blob| blob.unchecked_ref::<Blob>().size() as u32).collect();
    let joined = Blob::new_with_blob_sequence(&small.iter().map(|blob| &**blob).collect::<Array>());
    // If one cannot be read, each is left to fail or succeed by itself.
    let bytes =
        joined.and_then(|joined| read_whole(&joined)).ok().filter(|bytes| bytes.length() == sizes.iter().sum::<u32>());
    let Some(bytes) = bytes else { return };
    let mut start = 0;
    for (content, size) in small.into_iter().zip(sizes) {
        *content = bytes.subarray(start, start + size).into();
        start += size;
    }
}

fn read_whole(blob: &Blob) -> Result<Uint8Array, JsValue> {
    Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(blob)?.into()))
}

impl Source for RangeReader {
    fn size(&self) -> u64 {
        self.length() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let failed = |error: js_sys::Error| io::Error::other(error.message().as_string().unwrap_or_default());
        copy_exactly(&self.read(offset as f64, buffer.len()).map_err(failed)?, buffer)
    }
}

struct BytesSource(Uint8Array);

impl Source for BytesSource {
    fn size(&self) -> u64 {
        self.0.length().into()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        copy_exactly(&self.0.subarray(offset as u32, offset as u32 + buffer.len() as u32), buffer)
    }
}

struct BlobSource(Blob);

struct Block {
    blob: Blob,
    start: u64,
    bytes: Vec<u8>,
}

thread_local! {
    /// The latest is last.
    static BLOCKS: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

impl Source for BlobSource {
    fn size(&self) -> u64 {
        self.0.size() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let end = offset + buffer.len() as u64;
        if end - offset >= BLOCK_BYTES {
            return copy_exactly(&self.fetch(offset, end)?, buffer);
        }
        let covers = |block: &Block| {
            block.blob == self.0 && block.start <= offset && end <= block.start + block.bytes.len() as u64
        };
        BLOCKS.with_borrow_mut(|blocks| {
            let block = match blocks.iter().rposition(covers) {
                Some(index) => blocks.remove(index),
                None => Block {
                    blob: self.0.clone(),
                    start: offset,
                    bytes: self.fetch(offset, offset + BLOCK_BYTES)?.to_vec(),
                },
            };
            blocks.drain(..(blocks.len() + 1).saturating_sub(KEPT_BLOCKS));
            let block = blocks.push_mut(block);
            block.bytes.read_at(offset - block.start, buffer)
        })
    }
}

impl BlobSource {
    fn fetch(&self, start: u64, end: u64) -> io::Result<Uint8Array> {
        // Slicing is another round trip.
        let is_whole = start == 0 && end >= self.size();
        let part = if is_whole { Ok(self.0.clone()) } else { self.0.slice_with_f64_and_f64(start as f64, end as f64) };
        // Browsers refuse a file that has been saved again since it was dropped.
        let refused = |_| io::Error::other("the browser can no longer read it; if it has changed, drop it again");
        part.and_then(|part| read_whole(&part)).map_err(refused)
    }
}

fn copy_exactly(bytes: &Uint8Array, buffer: &mut [u8]) -> io::Result<()> {
    if bytes.length() as usize != buffer.len() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    bytes.copy_to(buffer);
    Ok(())
}

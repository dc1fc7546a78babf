//! The allocator of every wasm module. The standard one is larger, and no quicker.
//!
//! Both it and talc's own source grow the memory 64 KB at a time, and a browser takes longer over each growth than it
//! takes to fill those bytes. This source grows it by an eighth.

#![expect(unsafe_code, reason = "talc has no safe way to be given memory")]

use std::{
    alloc::Layout,
    arch::wasm32::{memory_grow, memory_size},
    ptr::{NonNull, with_exposed_provenance_mut},
};

use talc::{
    base::{Talc, binning::Binning},
    cell::TalcSyncCell,
    source::Source,
    wasm::WasmBinning,
};

const PAGE_BYTES: usize = 64 << 10;
const FEWEST_PAGES: usize = 16;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Growth, WasmBinning> = TalcSyncCell::new_wasm(Growth { heap_end: None });

#[derive(Debug)]
struct Growth {
    heap_end: Option<NonNull<u8>>,
}

// SAFETY: `acquire` allocates nothing, and reaches the allocator only through `talc`.
unsafe impl Source for Growth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // The extra page covers alignment and talc's own records. If it did not, talc would ask again.
        let pages = (layout.size().div_ceil(PAGE_BYTES) + 1).max(memory_size::<0>() / 8).max(FEWEST_PAGES);
        // A refusal is `usize::MAX`, and a memory of the full 4 GB has no address for its end.
        let end = memory_grow::<0>(pages).checked_add(pages).and_then(|end| end.checked_mul(PAGE_BYTES)).ok_or(())?;
        let [start, end] = [end - pages * PAGE_BYTES, end].map(with_exposed_provenance_mut::<u8>);
        // SAFETY: the new pages belong to nothing else, and a heap is extended only from the end that talc last gave.
        let heap_end = unsafe {
            match talc.source.heap_end.filter(|heap_end| heap_end.as_ptr() == start) {
                Some(heap_end) => talc.extend(heap_end, end),
                None => talc.claim(start, pages * PAGE_BYTES).ok_or(())?,
            }
        };
        talc.source.heap_end = Some(heap_end);
        Ok(())
    }
}

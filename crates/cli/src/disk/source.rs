//! Ranged reads from a file on disk.

use std::{
    cell::Cell,
    fs,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    sync::Arc,
};

use actionscope_model::Source;

#[derive(Clone)]
pub struct DiskFile {
    pub path: Arc<Path>,
    pub size: u64,
}

thread_local! {
    /// Reads come in runs, so one handle for each thread saves nearly every open, however many files there are.
    static LAST_OPENED: Cell<Option<(Arc<Path>, fs::File)>> = const { Cell::new(None) };
}

impl Source for DiskFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut handle = match LAST_OPENED.take() {
            Some((path, handle)) if Arc::ptr_eq(&path, &self.path) => handle,
            _ => fs::File::open(&self.path)?,
        };
        handle.seek(SeekFrom::Start(offset))?;
        handle.read_exact(buffer)?;
        LAST_OPENED.set(Some((self.path.clone(), handle)));
        Ok(())
    }
}

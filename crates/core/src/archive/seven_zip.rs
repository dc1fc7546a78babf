//! 7z archives.

use actionscope_model::File;
use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, EncoderMethod, Error, Password};

use super::{
    MAX_DECODER_BYTES, Refusal, buffered,
    entry::{Entry, Listing, Pass, Unpacker},
};

const MAX_DECODER_KILOBYTES: usize = (MAX_DECODER_BYTES >> 10) as usize;

pub(super) fn list(file: &File) -> Result<Listing, Refusal> {
    let archive = Archive::read_with_memory_limit(&mut buffered(file), &Password::empty(), MAX_DECODER_KILOBYTES)?;
    let entry = |(index, entry): (usize, &ArchiveEntry)| Entry {
        name: entry.name.clone().into(),
        size: entry.size,
        is_file: !entry.is_directory && !entry.is_anti_item && !is_link(entry),
        block: archive.stream_map.file_block_index.get(index).copied().flatten().unwrap_or(usize::MAX),
        refusal: (entry.has_stream && archive.is_file_encrypted(index)).then_some(Refusal::Encrypted),
    };
    let entries = archive.files.iter().enumerate().map(entry).collect();
    Ok(Listing { entries, unpacker: Box::new(SevenZip { file: file.clone(), archive }), is_salvaged: false })
}

/// The upper half of the attributes holds a Unix mode, where the highest bit of the lower half says so.
fn is_link(entry: &ArchiveEntry) -> bool {
    entry.windows_attributes & 0xf000_8000 == 0xa000_8000
}

struct SevenZip {
    file: File,
    archive: Archive,
}

impl Unpacker for SevenZip {
    fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal> {
        let map = &self.archive.stream_map;
        let block = map.file_block_index.get(pass.wanted).copied().flatten().ok_or(Error::FileNotFound)?;
        let mut index = *map.block_first_file_index.get(block).ok_or(Error::FileNotFound)?;
        let (password, mut reader, mut outcome) = (Password::empty(), buffered(&self.file), Ok(true));
        let decoder =
            BlockDecoder::new_with_memory_limit(1, MAX_DECODER_KILOBYTES, block, &self.archive, &password, &mut reader);
        decoder.for_each_entries(&mut |_, entry| {
            outcome = pass.read(index, entry);
            index += 1;
            Ok(outcome == Ok(true))
        })?;
        outcome.map(drop)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::PasswordRequired | Error::MaybeBadPassword(_) => Self::Encrypted,
            Error::UnsupportedCompressionMethod(name) if name == EncoderMethod::AES256_SHA256.name() => Self::Encrypted,
            Error::UnsupportedCompressionMethod(name) => Self::Unsupported(format!("the method {name}")),
            Error::Unsupported(what) => Self::Unsupported(what.into()),
            Error::MaxMemLimited { .. } => Self::decoder_too_large(),
            Error::Io(error, _) => error.into(),
            Error::Other(cause) => Self::Damaged(cause.into()),
            Error::ChecksumVerificationFailed | Error::NextHeaderCrcMismatch => {
                Self::Damaged("a checksum is wrong".into())
            }
            _ => Self::Damaged("its directory cannot be read".into()),
        }
    }
}

//! What a compiled application is shipped in.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::bytes::{Bytes, Text};
use crate::ExampleFile;

const PACK_HEADER_SIZE: usize = 32;

/// A .dat file: a pack of one stand-in extension, then the application.
pub fn pack(application: &[u8]) -> Vec<u8> {
    let (mut files, mut out) = (Bytes::new(Text::Wide), Bytes::new(Text::Wide));
    files.short(5).raw(&Text::Wide.encode("a.mfx")).long(0).sized(b"MZ");
    out.raw(b"wwww\x49\x87\x47\x12").count(PACK_HEADER_SIZE).count(2 * PACK_HEADER_SIZE + files.data.len());
    out.zeros(12).count(1).raw(&files.data).raw(application);
    out.data
}

/// The headers of a Windows program with two empty sections, then `overlay`.
pub fn executable(overlay: &[u8]) -> Vec<u8> {
    let mut out = Bytes::new(Text::Wide);
    out.raw(b"MZ").zeros(0x3A).long(0x40).raw(b"PE\0\0").shorts(&[0x14C, 2]).zeros(12).shorts(&[224, 0]).zeros(224);
    for offset in [0x400, 0x200] {
        out.zeros(16).long(0x200).long(offset).zeros(16);
    }
    out.data.resize(0x600, 0);
    out.raw(overlay);
    out.data
}

pub fn android(application: &[u8], is_deflated: bool) -> Vec<u8> {
    archive(&[("AndroidManifest.xml", b""), ("res/raw/application.ccn", application)], is_deflated)
}

/// The index `NAME.cch`, then the parts `NAME.cc1`, `NAME.cc2` and so on.
pub fn html5(name: &str, application: &[u8], part_size: usize) -> Vec<ExampleFile> {
    let whole = archive(&[("Application.ccj", application)], true);
    let mut index = Bytes::new(Text::Wide);
    index.short(whole.len().div_ceil(part_size) as i32);
    (0..whole.len()).step_by(part_size).fold(&mut index, |index, start| index.count(whole.len() - start));
    let parts = (1..).zip(whole.chunks(part_size)).map(|(number, part)| (format!("{name}.cc{number}"), part.to_vec()));
    std::iter::once((format!("{name}.cch"), index.data)).chain(parts).collect()
}

fn archive(entries: &[(&str, &[u8])], is_deflated: bool) -> Vec<u8> {
    let method = if is_deflated { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in entries {
            writer.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
            writer.write_all(contents)?;
        }
        writer.finish()
    };
    write().expect("memory takes any write").into_inner()
}

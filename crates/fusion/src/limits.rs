//! Sizes past which a file is refused. Each is far above what Fusion's editor produces.

/// The event data of one application, unpacked.
pub const EVENT_BYTES: u64 = 256 << 20;
/// The comments of one sheet.
pub const COMMENT_BYTES: u64 = 4 << 20;
/// One string, or table of names.
pub const TEXT_BYTES: u64 = 16 << 20;
/// The application inside an HTML5 export or an .apk, unpacked. It is streamed, never held.
pub const UNPACKED_BYTES: u64 = 2 << 30;
/// Entries in one list: images, objects, chunks.
pub const LIST_ENTRIES: u32 = 1 << 20;
/// Frames, whose handles have 16 bits.
pub const FRAMES: usize = 1 << 16;
/// A file of bare CActions, or a description of an extension.
pub const LOOSE_FILE_BYTES: u64 = 4 << 20;
/// Groups and child events nested deeper than this are drawn at this depth.
pub const INDENT: usize = 64;
/// A name is repeated at every mention, so a longer one is cut.
pub const NAME_CHARACTERS: usize = 256;

pub fn clip_name(mut name: String) -> String {
    if let Some((end, _)) = name.char_indices().nth(NAME_CHARACTERS) {
        name.truncate(end);
        name.push('…');
    }
    name
}

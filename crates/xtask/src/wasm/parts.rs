//! The parts that modules are cut into. A part starts from its entries, and takes all that is only reached through them.
//!
//! An entry that is renamed or inlined makes a download larger, which the browser tests notice, and breaks nothing.

#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    /// Loads first, and holds what the two share.
    parent: Option<Part>,
    /// How the paths of its entries begin. A `*` stands for a module.
    entries: &'static [&'static str],
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub type Part = &'static Definition;

/// All that is in no other part.
pub const CORE: Part = &Definition { name: "core", parent: None, entries: &[] };

const MUGEN: Part = &part("mugen", &["actionscope_mugen::engine::candidate"]);
const PNG: Part = &part("png", &["png::encoder::", "flate2::mem::Compress>", "zlib_rs::deflate::"]);
const RAR: Part = &part("rar", &["actionscope_core::archive::rar::list"]);

/// The loader knows each by its place here.
pub const ENGINE: [Part; 26] = [
    CORE,
    MUGEN,
    &Definition {
        parent: Some(MUGEN),
        ..part("mugen-lab", &["actionscope_mugen::lab::*::answer", "actionscope_mugen::lab::*::split"])
    },
    &Definition { parent: Some(MUGEN), ..part("mugen-check", &["actionscope_mugen::check::"]) },
    &Definition {
        parent: Some(MUGEN),
        ..part(
            "mugen-more",
            &[
                "actionscope_mugen::views::states::answer",
                "actionscope_mugen::views::sprites::answer",
                "actionscope_mugen::views::anims::answer",
                "actionscope_mugen::views::anim::answer",
                "actionscope_mugen::views::commands::answer",
            ],
        )
    },
    &part(
        "relink",
        &["actionscope_relink::discover::candidate::{closure", "actionscope_relink::format::document::Document>::read"],
    ),
    &part("fusion", &["actionscope_fusion::discover::candidate::{closure", "actionscope_fusion::views::definitions::"]),
    &part(
        "encodings",
        &["encoding_rs::variant::VariantDecoder>::decode_to", "encoding_rs::variant::decode_to", "chardetng::"],
    ),
    &part(
        "zip",
        &[
            "actionscope_core::archive::zip::list",
            "zip::read::zip_archive::ZipArchive",
            "actionscope_fusion::container::zipped::find_entry",
        ],
    ),
    &part("7z", &["actionscope_core::archive::seven_zip::list"]),
    RAR,
    &Definition {
        parent: Some(RAR),
        ..part(
            "rar-4",
            &[
                "rars::rar15_40::Archive>::extract",
                "rars::codec::rar29::",
                "rars::codec::rar20::",
                "rars::codec::rar13::",
            ],
        )
    },
    &Definition { parent: Some(RAR), ..part("rar-5", &["rars::rar50::extract::DecoderSession"]) },
    &Definition { parent: Some(RAR), ..part("rar-search", &["aho_corasick::"]) },
    PNG,
    &Definition { parent: Some(PNG), ..part("png-reader", &["png::decoder::"]) },
    &part(
        "export",
        &[
            "actionscope_export::export",
            "actionscope_export::wiki::page::wiki_page",
            "actionscope_session::bundle::make::make_bundle",
        ],
    ),
    &part("inflate", &["zlib_rs::inflate::"]),
    &part("xml", &["xmlparser::"]),
    &part("search", &["actionscope_core::views::diff::", "actionscope_core::find::"]),
    &part("api", &["openedfiles_"]),
    &part("checksum", &["crc32fast::"]),
    &part("pool", &["actionscope_wasm::worker::part_from_js"]),
    &part("example-mugen", &["actionscope_examples::mugen::files"]),
    &part("example-relink", &["actionscope_examples::relink::files"]),
    &part("example-fusion", &["actionscope_examples::fusion::files"]),
];

/// What the page and the widget leave out: a call to it traps. Only their debug builds show a panic's message, and
/// wording one ends in a trap anyway. The streams are exported by a part of Leptos that is for servers. No angle is
/// more than a turn.
pub const UNUSED: Part = &part(
    "unused",
    &[
        "core::panicking::",
        "core::option::unwrap_failed",
        "core::option::expect_failed",
        "core::result::unwrap_failed",
        "core::slice::index::slice_index_fail",
        "core::str::slice_error_fail",
        "core::cell::panic_already",
        "alloc::raw_vec::handle_error",
        "alloc::alloc::handle_alloc_error",
        "std::thread::local::panic_access_error",
        "compiler_builtins::math::libm_math::rem_pio2_large::",
        "intounderlying",
        "__wbg_intounderlying",
    ],
);

const fn part(name: &'static str, entries: &'static [&'static str]) -> Definition {
    Definition { name, parent: Some(CORE), entries }
}

impl Definition {
    pub fn has_entry(&self, path: &str) -> bool {
        self.entries.iter().any(|entry| match entry.split_once('*') {
            Some((start, end)) => path
                .strip_prefix(start)
                .is_some_and(|rest| rest.trim_start_matches(|letter| letter != ':').starts_with(end)),
            None => path.starts_with(entry),
        })
    }

    /// Itself, then each part that is loaded before it, down to the core.
    pub fn lineage(&'static self) -> impl Iterator<Item = Part> {
        std::iter::successors(Some(self), |part| part.parent)
    }

    /// The last to load of the parts that both need.
    pub fn shared_with(&'static self, other: Part) -> Part {
        self.lineage().find(|&part| other.lineage().any(|other| other == part)).unwrap_or(CORE)
    }
}

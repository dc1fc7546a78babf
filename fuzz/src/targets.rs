//! Which file each target replaces, among which others, and what it starts from.

use actionscope_examples::{
    ExampleFile,
    fusion::{self, Build, Mode, Platform, SOURCE, Text},
    mugen::{self, sff},
    relink::{self, Element},
};

const COMMON_STATES: &str = include_str!("../../crates/mugen/src/sim/common.zss");
const ACTIONS: &str = include_str!("../../www/examples/relink/actions.json");
const FLAGS: &str =
    r#"<SeqRoot><FlagsTrack SeqNum="1"><Seq StartTime="0.2" EndTime="1" Flag0="2"/></FlagsTrack></SeqRoot>"#;
const ARCHIVES: [&[u8]; 5] = [
    include_bytes!("../../crates/core/tests/archives/shift-jis.zip"),
    include_bytes!("../../crates/core/tests/archives/solid.7z"),
    include_bytes!("../../crates/core/tests/archives/ppmd.7z"),
    include_bytes!("../../crates/core/tests/archives/solid.rar"),
    include_bytes!("../../crates/core/tests/archives/version-3.rar"),
];

pub struct Target {
    pub path: String,
    pub others: Vec<ExampleFile>,
    pub seeds: Vec<Vec<u8>>,
    /// Makes the file from the input.
    pub wrap: fn(&[u8]) -> Vec<u8>,
    /// The input's first line is a scenario.
    pub simulates: bool,
}

impl Target {
    fn alone(path: &str, seeds: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        let seeds = seeds.into_iter().map(Into::into).collect();
        Self { path: path.into(), others: Vec::new(), seeds, wrap: <[u8]>::to_vec, simulates: false }
    }

    /// Replaces the first file whose path has this ending, and starts from all that do.
    fn among(files: Vec<ExampleFile>, ending: &str) -> Self {
        let (alike, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| path.ends_with(ending));
        Self::alone(&alike[0].0, alike.iter().map(|(_, bytes)| bytes.clone())).beside(others)
    }

    fn beside(self, others: Vec<ExampleFile>) -> Self {
        Self { others, ..self }
    }

    fn and_seeds(mut self, seeds: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        self.seeds.extend(seeds.into_iter().map(Into::into));
        self
    }

    fn simulating(self, scenarios: &[&str]) -> Self {
        let seeds =
            scenarios.iter().flat_map(|line| self.seeds.iter().map(|seed| [line.as_bytes(), b"\n", seed].concat()));
        Self { seeds: seeds.collect(), simulates: true, ..self }
    }
}

pub fn named(name: &str) -> Target {
    match name.split_once('_') {
        Some(("mugen", part)) => mugen_target(part),
        Some(("relink", part)) => relink_target(part),
        Some(("fusion", part)) => fusion_target(part),
        _ => Target::alone("download", ARCHIVES).and_seeds([zipped_example()]),
    }
}

/// The first part of an HTML5 export is a ZIP file, which holds something that an engine will read.
fn zipped_example() -> Vec<u8> {
    fusion::html5("a", &fusion::compiled(SOURCE, Build::default()), usize::MAX).remove(1).1
}

fn mugen_target(part: &str) -> Target {
    // Decoding every sprite for each input would leave no time for the file under test.
    let texts = || mugen::files().into_iter().filter(|(path, _)| !path.ends_with(".sff")).collect::<Vec<_>>();
    let only =
        |files: &str| vec![("a.def".into(), format!("[Info]\nname = a\n[Files]\ncns = a.cns\n{files}\n").into())];
    match part {
        "zss" => Target::alone("a.zss", COMMON_STATES.split("\n\n").step_by(3)).beside(only("st = a.zss")),
        "sff" => Target::alone("a.sff", sprite_files()).beside(only("sprite = a.sff")),
        "expression" => Target {
            wrap: |text| [HIT_STATE.as_bytes(), text, b"\ntrigger2 = ", text].concat(),
            ..Target::alone("maple/specials.cns", expressions()).beside(texts()).simulating(&["moves state=7"])
        },
        "sim" => Target::among(texts(), ".cns").simulating(&[
            "moves state=200",
            "cancels state=200",
            "moves state=1000 vs=mirror height=20",
            "sim state=210 guard=true gap=5 ticks=60",
            "sim state=1000 vs=mirror vs-state=200 ticks=60",
        ]),
        extension => Target::among(texts(), &format!(".{extension}")),
    }
}

const HIT_STATE: &str =
    "[Statedef 7]\nmovetype = A\nanim = 200\n[State 7]\ntype = HitDef\nattr = S, NA\ntrigger1 = !time\ndamage = ";

fn expressions() -> Vec<String> {
    let value = |line: &str| Some(line.strip_prefix("trigger")?.split_once('=')?.1.trim().to_owned());
    let texts = mugen::files().into_iter().filter_map(|(_, bytes)| String::from_utf8(bytes).ok());
    let written = texts.flat_map(|text| text.lines().filter_map(value).collect::<Vec<_>>());
    let rare = ["var(1) := 2 ** -3 % (enemy, pos x)", "cond(time = [1,4), floor(1e9 / 0.5), ~5 ^^ sysfvar(0))"];
    written.chain(rare.map(String::from)).collect()
}

/// One small sprite in each version and in each format of version 2.
fn sprite_files() -> Vec<Vec<u8>> {
    let (palette, pixels) = (vec![[0, 0, 0, 255]; 256], [0, 1, 1, 1, 2, 3, 3, 0]);
    let sprite = |format, data| sff::Sprite { width: 4, height: 2, format, depth: 8, data, ..sff::Sprite::default() };
    let mut sprites: Vec<_> = [2, 3, 4, 10].map(|format| sprite(format, sff::rle8(&pixels))).into();
    sprites.extend([sprite(0, pixels.into()), sprite(0, Vec::new())]);
    for (number, sprite) in (0..).zip(&mut sprites) {
        sprite.number = number;
    }
    vec![sff::write_v1(&sprites[4..], &palette), sff::write_v2(1, &sprites, &[palette])]
}

fn relink_target(part: &str) -> Target {
    let stem = "wren/data/pl/pl9900/pl9900_3000";
    // The first two motions of a combo are enough to branch, and quick to read.
    let is_kept =
        |path: &str| path.contains("/system/") || path.contains("pl9900_3000") || path.contains("pl9900_3001");
    let few = || relink::files().into_iter().filter(|(path, _)| is_kept(path)).collect::<Vec<_>>();
    let without = |ending: &str| few().into_iter().filter(|(path, _)| !path.ends_with(ending)).collect();
    let actions = || Target::alone("wren/data/system/player/data/pl9900/pl9900_action.json", [ACTIONS]);
    match part {
        "msg" => Target::among(few(), "_action.msg").and_seeds(Target::among(few(), ".msg").seeds),
        "json" => actions().beside(without("_action.msg")),
        "bxm" => Target::among(few(), "3000_0_seq_edit_flags.bxm").and_seeds(Target::among(few(), ".bxm").seeds),
        "xml" => Target::alone(&format!("{stem}_0_seq_edit_flags.xml"), [Element::from_xml(FLAGS).to_xml()])
            .beside(without("3000_0_seq_edit_flags.bxm")),
        "mot" => Target::among(few(), "3000.mot"),
        "table" => Target::among(few(), ".tbl"),
        _ => actions().beside(without("_action.msg")).simulating(&[
            "sim action=100 input=X@25,Y@45-70 buffer=3",
            "sim input=X@0,X@20 miss=true skills=1000@30 gauge=1 variant=1",
            "combos",
        ]),
    }
}

fn fusion_target(part: &str) -> Target {
    let compiled =
        |platform, mode, is_plus| fusion::compiled(SOURCE, Build { platform, mode, is_plus, ..Build::default() });
    let plain = |platform| compiled(platform, Mode::Plain, false);
    match part {
        "mfa" => Target::alone(
            "a.mfa",
            [Text::Wide, Text::Narrow(encoding_rs::WINDOWS_1252)].map(|text| fusion::project(SOURCE, text)),
        ),
        "ccn" => Target::alone("a.ccn", [Platform::Windows, Platform::Android, Platform::Html5].map(plain))
            .and_seeds([Mode::Plain, Mode::PackedAndEncrypted].map(|mode| compiled(Platform::Windows, mode, true))),
        "exe" => Target::alone("a.exe", [fusion::executable(&fusion::pack(&plain(Platform::Windows)))]),
        "apk" => Target::alone("a.apk", [true, false].map(|packed| fusion::android(&plain(Platform::Android), packed))),
        "html5" => Target::among(fusion::html5("a", &plain(Platform::Html5), 2000), ".cc1"),
        "extension" => Target::among(fusion::files(), ".json"),
        _ => {
            Target::alone("actions.bin", [fusion::bare_actions(&["next-frame", "play-times Theme; 1 + 2"], Text::Wide)])
                .and_seeds(["0E 00 FD FF 00 00 00 00 00 00 00 00 00 00"])
        }
    }
}

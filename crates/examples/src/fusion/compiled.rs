//! Compiled applications (.ccn).

use rc4::{KeyInit, Rc4, StreamCipher};

use super::{
    bytes::{Bytes, Text},
    events::{Events, Layout},
    source::{Game, Node},
};

const LAST: i32 = 0x7F7F;
const COPYRIGHT: &str = "Made up";
const PROJECT_PATH: &str = r"C:\Games\example.mfa";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Windows = 0,
    Android = 12,
    Html5 = 27,
}

/// How chunks of events are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Plain,
    Packed,
    Encrypted,
    PackedAndEncrypted,
}

#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub number: i32,
    pub platform: Platform,
    pub mode: Mode,
    pub text: Text,
    /// Whether objects are listed as Fusion 2.5+ lists them.
    pub is_plus: bool,
    /// The size that the image bank claims. It is the last chunk but the end, and its bytes are left out.
    pub absent_image_bytes: u32,
}

impl Default for Build {
    fn default() -> Self {
        let (platform, mode) = (Platform::Windows, Mode::PackedAndEncrypted);
        Self { number: 294, platform, mode, text: Text::Wide, is_plus: false, absent_image_bytes: 0 }
    }
}

struct Writer<'a> {
    game: &'a Game<'a>,
    build: Build,
}

/// As in a real build, comments go, and global events and behaviours are copied into the frames.
pub fn compiled(source: &str, build: Build) -> Vec<u8> {
    let root = Node::parse(source);
    let game = Game { has_fixed_point: build.platform != Platform::Windows, ..Game::new(&root) };
    let writer = Writer { game: &game, build };
    let mut out = writer.bytes();
    out.raw(if build.text.is_wide() { b"PAMU" } else { b"PAME" }).shorts(&[0x0302, 0]).long(3).long(build.number);
    let texts = [root.text_of("application"), root.text_of("author"), PROJECT_PATH, COPYRIGHT];
    for (id, text) in [0x2224, 0x2225, 0x222E, 0x223B].into_iter().zip(texts) {
        writer.chunk(&mut out, id, Mode::Packed, writer.bytes().terminated(text));
    }
    writer.chunk(&mut out, 0x2245, Mode::Plain, writer.bytes().long(0).long(build.platform as i32));
    writer.names(&mut out);
    root.all("frame").into_iter().for_each(|frame| writer.chunk(&mut out, 0x3333, Mode::Plain, &writer.frame(frame)));
    out.shorts(&[0x6666, 0]).long(build.absent_image_bytes as i32).shorts(&[LAST, 0, 0, 0]);
    out.data
}

impl Writer<'_> {
    fn bytes(&self) -> Bytes {
        Bytes::new(self.build.text)
    }

    fn names(&self, out: &mut Bytes) {
        let root = self.game.root;
        let mut extensions = self.bytes();
        extensions.count(root.all("extension").len());
        for (handle, extension) in (0..).zip(root.all("extension")) {
            let start = extensions.data.len();
            extensions
                .shorts(&[0, handle])
                .zeros(12)
                .terminated(&format!("{}.mfx", extension.name()))
                .patch_size(start, -1);
        }
        self.chunk(out, 0x2234, Mode::Plain, &extensions);
        let positions: Vec<i32> = (0..root.all("frame").len() as i32).rev().collect();
        self.chunk(out, 0x222B, self.build.mode, self.bytes().shorts(&positions));

        let objects: Vec<_> = self.game.objects.iter().filter(|object| object.qualifier().is_none()).collect();
        let [mut headers, mut names, mut all_properties, mut lists] = [(); 4].map(|()| self.bytes());
        lists.count(objects.len());
        for object in objects {
            let [mut header, mut name, mut properties] = [(); 3].map(|()| self.bytes());
            let extension = root.all("extension").into_iter().find(|it| it.name() == object.node.value());
            let identifier = format!("{:4.4}", extension.map_or("", |it| it.text_of("identifier")));
            properties
                .zeros(20)
                .shorts(&self.game.qualifiers(*object, 8))
                .zeros(10)
                .data
                .extend(identifier.bytes().rev());
            all_properties.packed(&properties.data);
            headers.raw(&header.shorts(&[object.handle, object.object_type]).zeros(12).data);
            names.raw(&name.terminated(object.name).data);
            self.chunk(&mut lists, 0x4444, self.build.mode, &header);
            self.chunk(&mut lists, 0x4445, self.build.mode, &name);
            self.chunk(&mut lists, 0x4446, self.build.mode, &properties);
            lists.shorts(&[LAST, 0, 0, 0]);
        }
        let chunks = if self.build.is_plus {
            vec![(0x2253, headers), (0x2254, names), (0x2256, all_properties)]
        } else {
            vec![(0x2229, lists)]
        };
        chunks.iter().for_each(|(id, data)| self.chunk(out, *id, Mode::Plain, data));
    }

    fn frame(&self, frame: &Node<'_>) -> Bytes {
        let Build { number, platform, mode, text, .. } = self.build;
        let layout = match number {
            296.. if platform == Platform::Windows => Layout::Compact,
            284.. => Layout::Long,
            _ => Layout::Short,
        };
        let mut sheets = vec![frame.children_of("events"), self.game.root.children_of("global-events")];
        sheets.extend(frame.all("object").into_iter().flat_map(|it| it.all("behaviour")).map(|it| &it.children[..]));
        let events = Events::write(self.game, &sheets, layout, text);
        let mut sections = self.bytes();
        sections.raw(b"ER>>").zeros(42);
        for tag in [b"ERes", b"ERev"] {
            sections.raw(tag).count(events.out.data.len());
            if platform != Platform::Windows {
                sections.count(events.count);
            }
        }
        sections.raw(&events.out.data).raw(b"<<ER");

        let mut out = self.bytes();
        self.chunk(&mut out, 0x3334, mode, self.bytes().long(640).long(480).zeros(8));
        self.chunk(&mut out, 0x3335, mode, self.bytes().terminated(frame.rest));
        self.chunk(&mut out, 0x333D, mode, &sections);
        out.shorts(&[LAST, 0, 0, 0]);
        out
    }

    fn chunk(&self, out: &mut Bytes, id: i32, mode: Mode, plain: &Bytes) {
        let (plain, mut stored) = (&plain.data, self.bytes());
        let is_packed = matches!(mode, Mode::Packed | Mode::PackedAndEncrypted);
        if is_packed {
            stored.packed(plain);
        } else {
            stored.raw(plain);
        }
        if matches!(mode, Mode::Encrypted | Mode::PackedAndEncrypted) {
            self.encrypt(id, &mut stored.data[if is_packed { 4 } else { 0 }..]);
        }
        out.shorts(&[id, mode as i32]).sized(&stored.data);
    }

    fn encrypt(&self, id: i32, data: &mut [u8]) {
        let (name, is_late) = (self.game.root.text_of("application"), self.build.number > 285);
        let parts = if is_late { [name, COPYRIGHT, PROJECT_PATH] } else { [PROJECT_PATH, name, COPYRIGHT] };
        let key: Vec<u8> =
            self.build.text.encode(&parts.concat()).into_iter().filter(|&it| it != 0).take(128).collect();
        Rc4::new_from_slice(&key).expect("the key is neither empty nor too long").apply_keystream(data);
        if let Some(first) = data.first_mut().filter(|_| is_late && id % 2 == 1) {
            *first ^= (id ^ id >> 8) as u8;
        }
    }
}

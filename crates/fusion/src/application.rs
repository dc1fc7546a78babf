//! A Fusion application, whichever kind of file it came from.

use std::{ops::Range, sync::Arc};

use actionscope_model::{Diagnostic, Location};
use rustc_hash::FxHashMap;

use crate::{
    codec::Codec,
    events::{Event, EventList, Role, parse},
    extension::Extension,
};

/// Object types from this one up belong to extensions.
pub const FIRST_EXTENSION_TYPE: i16 = 32;

pub struct Application {
    pub path: Arc<str>,
    pub name: String,
    pub author: String,
    pub format: Format,
    pub build: u32,
    pub codec: Codec,
    pub frames: Vec<Frame>,
    pub frame_by_handle: FxHashMap<u32, usize>,
    /// In file order.
    pub sheets: Vec<Sheet>,
    pub objects: Vec<Object>,
    pub global_values: Vec<Variable>,
    pub global_strings: Vec<Variable>,
    /// By handle, which is the object type less [`FIRST_EXTENSION_TYPE`].
    pub extensions: FxHashMap<u32, Extension>,
    pub problems: Vec<Diagnostic>,
}

impl Application {
    pub fn new(path: &Arc<str>, format: Format, codec: Codec) -> Self {
        Self {
            path: path.clone(),
            name: String::new(),
            author: String::new(),
            format,
            build: 0,
            codec,
            frames: Vec::new(),
            frame_by_handle: FxHashMap::default(),
            sheets: Vec::new(),
            objects: Vec::new(),
            global_values: Vec::new(),
            global_strings: Vec::new(),
            extensions: FxHashMap::default(),
            problems: Vec::new(),
        }
    }

    /// Adds a frame together with its sheet.
    pub fn add_frame(&mut self, name: String, sheet: Sheet) {
        let frame = Some(self.frames.len());
        let shown = if name.is_empty() { format!("Frame {}", self.frames.len() + 1) } else { name.clone() };
        self.frames.push(Frame { name: shown, sheet: self.sheets.len() });
        self.sheets.push(Sheet { kind: SheetKind::Frame, name, frame, ..sheet });
    }

    pub fn add_object(&mut self, object: Object) -> ObjectId {
        self.objects.push(object);
        ObjectId(self.objects.len() as u32 - 1)
    }

    pub fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.0 as usize]
    }

    pub fn extension_of_type(&self, object_type: i16) -> Option<&Extension> {
        self.extensions.get(&extension_handle(object_type)?)
    }

    /// What a sheet is called wherever it must be told from all others.
    pub fn sheet_title(&self, sheet: &Sheet) -> String {
        let frame = sheet.frame.and_then(|frame| self.frames.get(frame));
        match (sheet.kind, frame) {
            (SheetKind::Behaviour, Some(frame)) => format!("{} / {} / {}", frame.name, sheet.owner, sheet.name),
            (SheetKind::Frame, Some(frame)) => frame.name.clone(),
            _ => sheet.name.clone(),
        }
    }

    /// Sheet numbers with frames first, then global events, then behaviours.
    pub fn reading_order(&self) -> Vec<usize> {
        let of_kind = |kind| (0..self.sheets.len()).filter(move |&index| self.sheets[index].kind == kind);
        [SheetKind::Frame, SheetKind::Global, SheetKind::Behaviour].into_iter().flat_map(of_kind).collect()
    }

    /// Where these bytes of a sheet's events lie. Packed events have no place of their own in the file.
    pub fn location(&self, sheet: &Sheet, range: Range<usize>) -> Location {
        match sheet.events.file_offset(range.start) {
            Some(start) => Location::bytes(&self.path, start..start + range.len() as u64),
            None => Location::file(&self.path),
        }
    }
}

pub fn extension_handle(object_type: i16) -> Option<u32> {
    u32::try_from(i32::from(object_type) - i32::from(FIRST_EXTENSION_TYPE)).ok()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Project,
    Windows,
    Html5,
    Android,
    OtherBuild,
    BareActions,
}

impl Format {
    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "Project",
            Self::Windows => "Windows build",
            Self::Html5 => "HTML5 export",
            Self::Android => "Android build",
            Self::OtherBuild => "Compiled application",
            Self::BareActions => "Bare CAction records",
        }
    }
}

pub struct Frame {
    /// Its number, when it has no name.
    pub name: String,
    pub sheet: usize,
}

/// One list of events.
#[derive(Default)]
pub struct Sheet {
    pub kind: SheetKind,
    pub name: String,
    /// The frame that it runs in. Global events run in all of them.
    pub frame: Option<usize>,
    /// The object that a behaviour belongs to.
    pub owner: String,
    pub state: SheetState,
    pub events: EventList,
    /// What each object info of its records stands for.
    pub objects: Arc<FxHashMap<u16, ObjectId>>,
    pub comments: FxHashMap<u32, String>,
}

impl Sheet {
    /// A comment's id follows a font, whose name is as wide as the file's text.
    pub fn comment(&self, event: &Event, codec: Codec) -> Option<&str> {
        let marker = self.events.marker(event).filter(|_| event.role == Role::Comment)?;
        let id: u16 = parse(marker.data.get(if codec == Codec::WIDE { 92 } else { 60 }..)?)?;
        self.comments.get(&id.into()).map(String::as_str)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SheetKind {
    #[default]
    Frame,
    Global,
    Behaviour,
}

impl SheetKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Frame => "frame",
            Self::Global => "global",
            Self::Behaviour => "behaviour",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SheetState {
    #[default]
    Whole,
    /// The author kept this frame out of the build.
    LeftOut,
    /// Some or all of its events could not be read.
    Damaged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(u32);

/// An object, or a qualifier that stands for several.
#[derive(Clone, Default)]
pub struct Object {
    pub name: String,
    pub object_type: i16,
    /// Its own number, if it is a qualifier.
    pub qualifier: Option<u16>,
    /// The qualifiers that it has.
    pub qualifiers: Vec<u16>,
    pub values: Vec<Variable>,
    pub strings: Vec<Variable>,
    pub flags: Vec<Variable>,
    pub animations: Vec<String>,
    pub paragraphs: Vec<String>,
}

impl Object {
    /// The stored list ends at its first negative number.
    pub fn set_qualifiers(&mut self, stored: &[i16]) {
        self.qualifiers = stored.iter().map_while(|&number| u16::try_from(number).ok()).collect();
    }

    /// Whether an event about one of the two can act on the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let covers = |group: &Self, member: &Self| {
            // In a build, one qualifier stands for its members of every type.
            [0, member.object_type].contains(&group.object_type)
                && group.qualifier.is_some_and(|number| member.qualifiers.contains(&number))
        };
        self.name == other.name || covers(self, other) || covers(other, self)
    }
}

/// A global or alterable value, string or flag.
#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    /// As an expression would give it. Empty for zero and for empty text.
    pub initial: String,
}

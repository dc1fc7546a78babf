//! What a file is, as the game's names tell it.

use std::fmt;

/// A model id such as `pl1000`: two letters and four hexadecimal digits, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Model([u8; 6]);

impl Model {
    /// For a file whose name does not say whose it is.
    pub const UNKNOWN: Self = Self(*b"plXXXX");

    pub fn parse(text: &str) -> Option<Self> {
        let mut bytes: [u8; 6] = text.as_bytes().try_into().ok()?;
        bytes.make_ascii_lowercase();
        (bytes[..2].iter().all(u8::is_ascii_lowercase) && bytes[2..].iter().all(u8::is_ascii_hexdigit))
            .then_some(Self(bytes))
    }

    /// The character that a name starts with. Other kinds of model would match too many plain words.
    pub fn leading(name: &str) -> Option<Self> {
        Self::parse(name.get(..6)?).filter(|model| matches!(model.folder(), "pl" | "np" | "em"))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// The game folder that holds its motions' folder.
    pub fn folder(&self) -> &str {
        &self.as_str()[..2]
    }

    /// The character whose weapon it is: `wp1890` belongs to `pl1800`.
    pub fn owner(self) -> Option<Self> {
        let [b'w', b'p', first, second, ..] = self.0 else { return None };
        Some(Self([b'p', b'l', first, second, b'0', b'0']))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MotionId(pub u16);

impl MotionId {
    pub fn parse(text: &str) -> Option<Self> {
        u16::from_str_radix(text.trim(), 16).ok().map(Self)
    }

    pub fn plus(self, step: usize) -> Self {
        Self(self.0.wrapping_add(step as u16))
    }
}

impl fmt::Display for MotionId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackKind(pub &'static str);

impl TrackKind {
    pub const FLAGS: Self = Self("flags");
    pub const ATTACK: Self = Self("attack");
    pub const SPEED: Self = Self("speed");
    const ALL: [&str; 12] = [
        "flags",
        "attack",
        "speed",
        "effect",
        "se",
        "camera",
        "ik",
        "mesh",
        "cloth",
        "facialmotion",
        "eyecontrol",
        "vib",
    ];

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.eq_ignore_ascii_case(text)).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Actions,
    Parameters,
    Info,
    Animation(MotionId),
    Track(MotionId, u8, TrackKind),
    /// An FSM, or a BXM that is no track. Only its tree is shown.
    Other,
    /// The roles from here on belong to every character.
    Text,
    Curves,
    ArtsCurves,
}

impl Role {
    /// Where the game keeps such a file.
    pub fn game_path(self, model: Model) -> String {
        let folder = model.folder();
        match self {
            Self::Actions => format!("system/player/data/{model}/{model}_action.msg"),
            Self::Info => format!("system/player/data/{model}/{model}.msg"),
            Self::Parameters => format!("system/player/parameter/{model}/{model}_parameter.msg"),
            Self::Animation(motion) => format!("{folder}/{model}/{model}_{motion}.mot"),
            Self::Track(motion, variant, TrackKind(kind)) => {
                format!("{folder}/{model}/{model}_{motion}_{variant}_seq_edit_{kind}.bxm")
            }
            Self::Other => format!("system/fsm/{model}"),
            Self::Text => "system/table/text/en/text.msg".into(),
            Self::Curves => "system/table/chara_damage_limit.tbl".into(),
            Self::ArtsCurves => "system/table/chara_arts_damage_limit.tbl".into(),
        }
    }

    pub fn is_shared(self) -> bool {
        self >= Self::Text
    }
}

/// The owner and role of a file with one of the game's own names, in lower case.
pub fn classify(name: &str) -> Option<(Model, Role)> {
    let (stem, extension) = name.split_once('.')?;
    match extension {
        "bxm" | "xml" | "bxm.xml" => {
            let (model, motion, rest) = motion_of(stem)?;
            let (variant, kind) = rest.strip_prefix('_')?.split_once('_')?;
            let kind = kind.strip_prefix("seq_edit_")?;
            Some((model, Role::Track(motion, variant.parse().ok()?, TrackKind::parse(kind)?)))
        }
        "mot" => motion_of(stem)
            .filter(|(.., rest)| rest.is_empty())
            .map(|(model, motion, _)| (model, Role::Animation(motion))),
        "msg" | "json" | "msg.json" if stem == "text" => Some((Model::UNKNOWN, Role::Text)),
        "msg" | "json" | "msg.json" => {
            let model = Model::leading(stem)?;
            match &stem[6..] {
                "" => Some((model, Role::Info)),
                "_action" => Some((model, Role::Actions)),
                "_parameter" => Some((model, Role::Parameters)),
                rest => rest.ends_with("_fsm_ingame").then_some((model, Role::Other)),
            }
        }
        "tbl" if stem == "chara_damage_limit" => Some((Model::UNKNOWN, Role::Curves)),
        "tbl" if stem == "chara_arts_damage_limit" => Some((Model::UNKNOWN, Role::ArtsCurves)),
        _ => None,
    }
}

/// Splits `pl1000_3400` from whatever follows it.
pub fn motion_of(name: &str) -> Option<(Model, MotionId, &str)> {
    let (model, rest) = name.split_once('_')?;
    Some((Model::parse(model)?, MotionId::parse(rest.get(..4)?)?, &rest[4..]))
}

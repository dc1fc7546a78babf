//! The names that Fusion gives to things which a file only numbers.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::application::{Application, FIRST_EXTENSION_TYPE, Object, ObjectId};

const QUALIFIER_BIT: u16 = 0x8000;
const QUALIFIERS: &str = "Player, Good, Neutral, Bad, Enemies, Friends, Bullets, Arms, Bonus, Collectables, Traps, Doors, Keys, Texts, \
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, Parents, Children, Data, Timed, Engine, Areas, Reference Points, \
    Radar Enemies, Radar Friends, Radar Neutrals, Music, Sound, Waveform, Background Scenery, \
    Foreground Scenery, Decorations, Water, Clouds, Empty, Fog, Flowers, Animals, Bosses, NPC, Vehicles, \
    Rockets, Balls, Bombs, Explosions, Particles, Clothes, Glow, Arrows, Buttons, Cursors, Drawing Tools, \
    Indicator, Shapes, Shields, Shifting Blocks, Magnets, Negative Matter, Neutral Matter, Positive Matter, \
    Breakable, Dissolving, Dialogue, HUD, Inventory, Inventory Item, Interface, Movable, Perspective, \
    Calculation Objects, Invisible, Masks, Obstacles, Value Holder, Helpful, Powerups, Targets, Trapdoors, \
    Dangers, Forbidden, Physical objects, 3D Objects, Generic 1, Generic 2, Generic 3, Generic 4, Generic 5, \
    Generic 6, Generic 7, Generic 8, Generic 9, Generic 10";

pub const OPERATORS: [&str; 6] = ["=", "<>", "<=", "<", ">=", ">"];
pub const ANIMATIONS: [&str; 12] = [
    "Stopped",
    "Walking",
    "Running",
    "Appearing",
    "Disappearing",
    "Bouncing",
    "Launching",
    "Jumping",
    "Falling",
    "Climbing",
    "Crouch down",
    "Stand up",
];
pub const EDGES: [&str; 4] = ["the left", "the right", "the top", "the bottom"];
pub const JOYSTICK: [&str; 8] = ["up", "down", "left", "right", "fire 1", "fire 2", "fire 3", "fire 4"];
/// Every fourth of the 32 directions.
pub const COMPASS: [&str; 8] = ["right", "up-right", "up", "up-left", "left", "down-left", "down", "down-right"];
pub const CLICK_BUTTONS: [&str; 3] = ["left", "middle", "right"];
pub const PASTE_MODES: [&str; 4] = ["not an obstacle", "obstacle", "platform", "ladder"];
pub const PLATFORMS: [&str; 8] = ["Windows", "Mac", "Flash", "Android", "iOS", "HTML5", "XNA", "UWP"];
pub const INK_EFFECTS: [&str; 6] = ["none", "semi-transparent", "inverted", "XOR", "AND", "OR"];

/// Outside projects, an object info with its top bit set is the number of a qualifier.
pub fn add_qualifiers(application: &mut Application, objects: &mut FxHashMap<u16, ObjectId>) {
    for (number, name) in (0..).zip(QUALIFIERS.split(", ")) {
        let object = Object { name: format!("Group.{name}"), qualifier: Some(number), ..Object::default() };
        objects.insert(QUALIFIER_BIT | number, application.add_object(object));
    }
}

pub fn object_type_name(object_type: i16) -> &'static str {
    match object_type {
        -7 => "Player",
        -6 => "Mouse and keyboard",
        -5 => "Create",
        -4 => "Timer",
        -3 => "Storyboard",
        -2 => "Sound",
        -1 => "Special",
        0 => "Quick backdrop",
        1 => "Backdrop",
        2 => "Active",
        3 => "String",
        4 => "Question",
        5 => "Score",
        6 => "Lives",
        7 => "Counter",
        8 => "Formatted text",
        9 => "Sub-application",
        FIRST_EXTENSION_TYPE.. => "Extension",
        _ => "Unknown",
    }
}

/// A to Z, then AA.
pub fn letters(index: u32) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    let mut letters = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    letters.push(last);
    letters
}

/// The name of a Windows virtual-key code.
pub fn key_name(code: u16) -> Cow<'static, str> {
    Cow::Borrowed(match code {
        0x30..=0x39 | 0x41..=0x5A => return char::from(code as u8).to_string().into(),
        0x60..=0x69 => return format!("Numpad {}", code - 0x60).into(),
        0x70..=0x87 => return format!("F{}", code - 0x6F).into(),
        0x01 => "left mouse button",
        0x02 => "right mouse button",
        0x04 => "middle mouse button",
        0x08 => "Backspace",
        0x09 => "Tab",
        0x0C => "Clear",
        0x0D => "Enter",
        0x10 => "Shift",
        0x11 => "Control",
        0x12 => "Alt",
        0x13 => "Pause",
        0x14 => "Caps Lock",
        0x1B => "Escape",
        0x20 => "Space bar",
        0x21 => "Page Up",
        0x22 => "Page Down",
        0x23 => "End",
        0x24 => "Home",
        0x25 => "Left Arrow",
        0x26 => "Up Arrow",
        0x27 => "Right Arrow",
        0x28 => "Down Arrow",
        0x2C => "Print Screen",
        0x2D => "Insert",
        0x2E => "Delete",
        0x5B => "Left Windows",
        0x5C => "Right Windows",
        0x5D => "Menu",
        0x6A => "Numpad *",
        0x6B => "Numpad +",
        0x6D => "Numpad -",
        0x6E => "Numpad .",
        0x6F => "Numpad /",
        0x90 => "Num Lock",
        0x91 => "Scroll Lock",
        0xA0 => "Left Shift",
        0xA1 => "Right Shift",
        0xA2 => "Left Control",
        0xA3 => "Right Control",
        0xA4 => "Left Alt",
        0xA5 => "Right Alt",
        0xBA => ";",
        0xBB => "=",
        0xBC => ",",
        0xBD => "-",
        0xBE => ".",
        0xBF => "/",
        0xC0 => "`",
        0xDB => "[",
        0xDC => "\\",
        0xDD => "]",
        0xDE => "'",
        _ => return format!("key {code}").into(),
    })
}

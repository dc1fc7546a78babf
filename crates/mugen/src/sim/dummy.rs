//! The built-in defender: boxes of an average build, and no sprites.

use std::{
    fmt::Write,
    sync::{Arc, LazyLock},
};

use actionscope_model::FileSet;

use crate::{compile::Program, format::Character};

const DEF: &str = "[Info]\nname = \"Dummy\"\nmugenversion = 1.0\n\
    [Files]\ncns = dummy.cns\nst = dummy.cns\ncmd = dummy.cmd\nanim = dummy.air\nstcommon = common1.cns\n";

const CONSTANTS: &str = "[Size]\nground.back = 15\nground.front = 16\n\
    [Velocity]\nwalk.fwd = 2.5\nwalk.back = -2\njump.neu = 0, -8.5\njump.fwd = 2.5\njump.back = -2.5\n";

const COMMANDS: [(&str, &str); 5] =
    [("holdfwd", "/$F"), ("holdback", "/$B"), ("holdup", "/$U"), ("holddown", "/$D"), ("recovery", "x+y")];

const STANDING: &str = "-16, -90, 16, 0";
const CROUCHING: &str = "-16, -60, 18, 0";
const AIRBORNE: &str = "-18, -90, 18, -25";
const LYING: &str = "-28, -22, 24, 0";

/// Actions of one frame each: their numbers, hurt box and ticks.
const ACTIONS: [(&[i32], &str, i32); 14] = [
    (&[0, 20, 21, 130, 150, 5005, 5006, 5007, 5015, 5016, 5017, 5070], STANDING, -1),
    (&[5, 40, 47, 120, 140], STANDING, 3),
    (&[5000, 5001, 5002, 5010, 5011, 5012], STANDING, 10),
    (&[11, 131, 151, 5025, 5026, 5027], CROUCHING, -1),
    (&[6, 10, 12, 121, 141], CROUCHING, 3),
    (&[5020, 5021, 5022], CROUCHING, 10),
    (&[5120], CROUCHING, 14),
    (&[41, 42, 43, 132, 152, 5040, 5050, 5200, 5210], AIRBORNE, -1),
    (&[122, 142], AIRBORNE, 3),
    (&[5030, 5090], AIRBORNE, 5),
    (&[5035], AIRBORNE, 10),
    (&[5080, 5110, 5160], LYING, -1),
    (&[5100, 5170], LYING, 3),
    (&[5150], LYING, -1),
];

static DUMMY: LazyLock<Arc<Program>> = LazyLock::new(|| {
    let mut animations = String::new();
    for (numbers, hurt_box, ticks) in ACTIONS {
        for number in numbers {
            _ = writeln!(animations, "[Begin Action {number}]\nClsn2: 1\nClsn2[0] = {hurt_box}\n-1, 0, 0, 0, {ticks}");
        }
    }
    let commands =
        COMMANDS.map(|(name, keys)| format!("[Command]\nname = \"{name}\"\ncommand = {keys}\ntime = 1\n")).concat();
    let files = [("dummy.def", DEF), ("dummy.cns", CONSTANTS), ("dummy.cmd", &commands), ("dummy.air", &animations)];
    let files = FileSet::from_memory(files.map(|(name, text)| (format!("built-in/{name}"), text)));
    Program::new(Arc::new(Character::load(&files, &files.dropped()[0], None).unwrap_or_default()))
});

pub fn dummy() -> Arc<Program> {
    DUMMY.clone()
}

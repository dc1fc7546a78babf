//! A wooden training figure, which stands in for the built-in dummy's missing sprites.

use std::sync::OnceLock;

use crate::{
    Picture,
    format::sff::Pixels,
    sim::{Actor, Stance},
    sprites::encode,
};

/// Pixels for each unit of the stage.
pub const RESOLUTION: f32 = 2.0;
/// The picture's reach from its axis, in units: to each side, and up.
const REACH: [f32; 2] = [34.0, 94.0];
const OUTLINE: f32 = 0.8;
/// Transparent, the outline, far limbs, the body, and its lit side.
const COLOURS: [[u8; 4]; 5] =
    [[0; 4], [84, 58, 36, 255], [166, 126, 84, 255], [208, 168, 118, 255], [229, 197, 152, 255]];

/// Head, chest and hip; then elbow, hand, knee and foot of the far side, and of the near side. It faces right.
type Pose = [[i8; 2]; 11];

#[rustfmt::skip]
const POSES: [Pose; 8] = [
    // Standing, guarding, and struck.
    [[2, 81], [0, 64], [-1, 44], [7, 54], [13, 63], [7, 24], [7, 3], [-5, 52], [5, 53], [-4, 23], [-11, 3]],
    [[-2, 78], [-3, 62], [-3, 42], [10, 59], [10, 75], [8, 23], [7, 3], [7, 56], [6, 72], [-3, 22], [-12, 3]],
    [[-13, 79], [-7, 63], [0, 44], [3, 57], [13, 59], [8, 24], [9, 3], [-9, 50], [0, 45], [-3, 23], [-11, 3]],
    // The same, crouching.
    [[6, 51], [2, 35], [-7, 17], [9, 27], [15, 35], [12, 19], [8, 3], [0, 23], [10, 25], [6, 13], [-9, 3]],
    [[2, 49], [-1, 34], [-8, 16], [12, 32], [13, 47], [12, 19], [8, 3], [9, 29], [9, 44], [6, 13], [-9, 3]],
    [[-10, 51], [-6, 35], [-6, 16], [4, 31], [14, 33], [12, 19], [9, 3], [-6, 23], [4, 21], [6, 13], [-9, 3]],
    // In the air, and lying.
    [[-10, 80], [-7, 64], [-1, 47], [4, 66], [14, 72], [14, 48], [15, 30], [-1, 55], [10, 60], [10, 39], [3, 26]],
    [[-24, 9], [-10, 8], [6, 7], [-5, 17], [3, 20], [17, 18], [26, 4], [-4, 4], [7, 4], [18, 9], [29, 3]],
];

/// From back to front: the two joints of each part, its radius, and whether it is on the far side.
const PARTS: [(usize, usize, f32, bool); 12] = [
    (1, 3, 3.2, true),
    (3, 4, 3.0, true),
    (2, 5, 4.4, true),
    (5, 6, 3.4, true),
    (0, 1, 2.6, true),
    (9, 10, 3.4, false),
    (2, 9, 4.4, false),
    (2, 1, 7.0, false),
    (1, 1, 8.4, false),
    (0, 0, 7.6, false),
    (1, 7, 3.2, false),
    (7, 8, 3.0, false),
];

pub fn picture(actor: &Actor) -> Option<Picture> {
    static PICTURES: [OnceLock<Option<Picture>>; POSES.len()] = [const { OnceLock::new() }; POSES.len()];
    let reaction = match actor.animation.action {
        120..=155 => 1,
        ..120 => 0,
        _ => 2,
    };
    let pose = match actor.state.stance {
        Stance::Standing => reaction,
        Stance::Crouching => 3 + reaction,
        Stance::Airborne => 6,
        Stance::Lying => 7,
    };
    PICTURES[pose].get_or_init(|| draw(pose)).clone()
}

fn draw(index: usize) -> Option<Picture> {
    let [width, height] = [2.0 * REACH[0], REACH[1]].map(|length| (length * RESOLUTION) as u32);
    let joints = POSES[index].map(|joint| joint.map(f32::from));
    let pixel = |place: u32| {
        let [column, row] = [place % width, place / width].map(|count| (count as f32 + 0.5) / RESOLUTION);
        colour_at(&joints, [column - REACH[0], REACH[1] - row])
    };
    let pixels = Pixels { width, height, indexed: true, bytes: (0..width * height).map(pixel).collect() };
    let palette = std::array::from_fn(|colour| COLOURS.get(colour).copied().unwrap_or_default());
    let image = encode(&pixels, &palette).ok()?;
    Some(Picture { index, image, axis_x: REACH[0] * RESOLUTION, axis_y: REACH[1] * RESOLUTION })
}

fn colour_at(joints: &[[f32; 2]; 11], [x, y]: [f32; 2]) -> u8 {
    let shade = |&(from, to, radius, is_far): &(usize, usize, f32, bool)| {
        let ([from_x, from_y], [to_x, to_y]) = (joints[from], joints[to]);
        let ([run, rise], [x, y]) = ([to_x - from_x, to_y - from_y], [x - from_x, y - from_y]);
        let along = ((x * run + y * rise) / (run * run + rise * rise).max(1.0)).clamp(0.0, 1.0);
        let [x, y] = [x - run * along, y - rise * along];
        match radius - (x * x + y * y).sqrt() {
            ..0.0 => None,
            ..OUTLINE => Some(1),
            _ if is_far => Some(2),
            _ => Some(if x + y > radius * 0.3 { 4 } else { 3 }),
        }
    };
    PARTS.iter().rev().find_map(shade).unwrap_or(0)
}

//! The stage and the camera, which decide where the corners are.

use crate::compile::SCREEN_WIDTH;

pub const SCREEN_HEIGHT: f32 = 240.0;
/// How far the floor is from the top of the screen.
pub const FLOOR_HEIGHT: f32 = 190.0;
/// How far the camera moves each way.
pub const CAMERA_TRAVEL: f32 = 125.0;
/// How far players stay inside the screen's edges.
pub const SCREEN_MARGIN: f32 = 15.0;
/// How far from the middle even those that ignore the screen can go.
pub const STAGE_LIMIT: f32 = 1000.0;

const HALF_SCREEN: f32 = SCREEN_WIDTH / 2.0;
/// How near to an edge a player can come before the camera follows.
const TENSION: f32 = 50.0;
const CAMERA_RISE: f32 = 25.0;
const VERTICAL_FOLLOW: f32 = 0.2;

/// The middle of the screen, on a 320-wide stage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub x: f32,
    pub y: f32,
    framed: Framing,
}

/// The outermost actors that the camera follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Framing {
    /// Each is a position and a speed.
    pub left: Option<(f32, f32)>,
    pub right: Option<(f32, f32)>,
    pub highest: Option<f32>,
}

impl Camera {
    pub fn left(&self) -> f32 {
        self.x - HALF_SCREEN
    }

    pub fn right(&self) -> f32 {
        self.x + HALF_SCREEN
    }

    pub fn top(&self) -> f32 {
        self.y - FLOOR_HEIGHT
    }

    /// The leftmost and rightmost places where a player can stand.
    pub fn walls(&self) -> [f32; 2] {
        [self.left() + SCREEN_MARGIN, self.right() - SCREEN_MARGIN]
    }

    pub(crate) fn follow(&mut self, now: Framing) {
        let still = |last: Option<(f32, f32)>| last.map(|(position, _)| (position, 0.0));
        self.framed = Framing {
            left: now.left.or(still(self.framed.left)),
            right: now.right.or(still(self.framed.right)),
            highest: now.highest.or(self.framed.highest),
        };
        self.y = (self.framed.highest.unwrap_or_default() * VERTICAL_FOLLOW).clamp(-CAMERA_RISE, 0.0);
        let (Some((left, left_speed)), Some((right, right_speed))) = (self.framed.left, self.framed.right) else {
            return;
        };
        let distance = self.goal(left, right) - self.x;
        if distance != 0.0 && distance.is_finite() {
            let moved = ease(distance, if distance > 0.0 { right_speed } else { left_speed });
            // The engine keeps the camera on quarter pixels.
            self.x = ((self.x + moved) * 4.0 - 0.5).ceil() / 4.0;
        }
    }

    /// Where the camera would rest.
    fn goal(&self, left: f32, right: f32) -> f32 {
        let reach = HALF_SCREEN - TENSION;
        // It must be no further right than the first, and no further left than the second.
        let (most, least) = ((left + reach).max(-CAMERA_TRAVEL), (right - reach).min(CAMERA_TRAVEL));
        if least <= most {
            return self.x.max(least).min(most);
        }
        // Both cannot have their room. They share the lack, except what the stage's end already denies one of them.
        let lack = least - most;
        let denied = (most - (left + reach)) - ((right - reach) - least);
        let goal = (most + least - denied.max(-lack).min(lack)) / 2.0;
        let past_left = (SCREEN_MARGIN - (left - (goal - HALF_SCREEN))).min(goal + CAMERA_TRAVEL).max(0.0);
        let past_right = (SCREEN_MARGIN - (goal + HALF_SCREEN - right)).min(CAMERA_TRAVEL - goal).max(0.0);
        goal - past_left + past_right
    }
}

/// How much of the way the camera goes in one tick. It at least keeps up with the player who leads it.
fn ease(distance: f32, leader_speed: f32) -> f32 {
    const SHARE: f32 = 0.05;
    const CREEP: f32 = 0.1;
    let (whole, pace) = (distance.abs(), leader_speed * distance.signum());
    let moved = (0..3).fold(0.0, |moved: f32, _| (moved + (whole - moved) * SHARE + CREEP).max(pace).min(whole));
    moved.copysign(distance)
}

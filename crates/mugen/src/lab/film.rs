//! The sprites and boxes of each tick.

use actionscope_model::{self as model, Scene, Sprite, Stage, StageBox, sort_by_key};
use rustc_hash::FxHashMap;

use super::{bench::Bench, mannequin};
use crate::{
    Loaded, Picture,
    format::{Frame, HitAttr},
    sim::{ATTACKER, Actor, BoxKind, CAMERA_TRAVEL, DEFENDER, Flags, Placed, Projectile, World},
};

/// Past this many pixels of pictures, further sprites are left out.
const MAX_PIXELS: u64 = 40 << 20;
/// Effects that have no box are drawn only up to this width and height, as backdrops would hide the fight.
const MAX_EFFECT_SIZE: f32 = 200.0;

pub struct Film<'a> {
    characters: [Option<&'a Loaded>; 2],
    palettes: [Option<u16>; 2],
    shows_defender: bool,
    /// Helpers that were there before the scenario are mostly gauges and unseen sensors.
    first_new_id: i32,
    /// By side and the sprite's index.
    images: FxHashMap<(usize, usize), usize>,
    pixels: u64,
    pub stage: Stage,
}

/// Where and how a frame is drawn.
struct Placement {
    side: usize,
    origin: [f32; 2],
    facing: f32,
    scale: [f32; 2],
    /// Degrees, anticlockwise when facing right.
    angle: f32,
    is_effect: bool,
}

impl<'a> Film<'a> {
    pub fn new(bench: &'a Bench, start: &World, palette: Option<u16>, shows_defender: bool) -> Self {
        let (own, opponent) = (&*bench.loaded, bench.opponent.as_deref());
        // A mirror is told apart by its colours.
        let mirror = opponent.filter(|opponent| std::ptr::eq(*opponent, own)).and_then(|mirror| mirror.sprites().ok());
        let choices = mirror.map(|sprites| sprites.palettes()).unwrap_or_default();
        let other = choices.iter().copied().find(|other| Some(*other) != palette.or(choices.first().copied()));
        Self {
            characters: [Some(own), opponent],
            palettes: [palette, other],
            shows_defender,
            first_new_id: start.last_id + 1,
            images: FxHashMap::default(),
            pixels: 0,
            stage: Stage { start: 1, ..Stage::default() },
        }
    }

    pub fn observe(&mut self, world: &World) {
        let shows_defender = self.shows_defender;
        let mut actors: Vec<&Actor> = world.actors.iter().filter(|a| a.side == ATTACKER || shows_defender).collect();
        sort_by_key(&mut actors, |actor| (actor.sprite_priority, actor.side == ATTACKER));
        let mut shown: Vec<_> = actors.into_iter().filter_map(|actor| self.actor(world, actor)).collect();
        shown.extend(world.projectiles.iter().map(|projectile| self.projectile(world, projectile)));
        // The screen's edge is a wall worth drawing only where the stage ends.
        let ends = [-1.0, 1.0].into_iter().zip([world.camera.left(), world.camera.right()]);
        let walls = ends.filter(|(side, _)| world.camera.x * side >= CAMERA_TRAVEL).map(|(_, wall)| wall).collect();
        self.stage.scenes.push(Scene { actors: shown, walls });
    }

    fn actor(&mut self, world: &World, actor: &Actor) -> Option<model::Actor> {
        let is_open = actor.vulnerable_to() == HitAttr(0).complement();
        let hurt = if is_open { model::BoxKind::Hurt } else { model::BoxKind::Invulnerable };
        let attack = if actor.attack.is_reversal() { model::BoxKind::Reversal } else { model::BoxKind::Attack };
        let mut boxes = stage_boxes(&world.boxes(actor, BoxKind::Hurt), hurt);
        boxes.extend(stage_boxes(&world.boxes(actor, BoxKind::Attack), attack));
        if actor.is_root() {
            boxes.extend(stage_boxes(&world.boxes(actor, BoxKind::Size), model::BoxKind::Push));
        }
        let is_fixture = !actor.is_root() && actor.id < self.first_new_id && !actor.attack.out;
        // A helper whose state is in a file that was not dropped would stand there as a copy of its root.
        let is_lost = !actor.is_root() && actor.state.index.is_none();
        if is_lost || is_fixture && boxes.is_empty() {
            return None;
        }
        let (angle, stretch) = actor.drawn.unwrap_or((0.0, [1.0; 2]));
        let placement = Placement {
            side: actor.side,
            origin: actor.origin(),
            facing: actor.facing,
            scale: [0, 1].map(|axis| actor.sprite_scale()[axis] * stretch[axis]),
            angle,
            is_effect: boxes.is_empty(),
        };
        let sprite = match self.characters[actor.side] {
            _ if actor.flags.has(Flags::INVISIBLE) => None,
            Some(_) => actor.frame().and_then(|frame| self.sprite(frame, &placement)),
            None if self.characters[ATTACKER].is_some_and(|own| own.sprites().is_ok()) => self.dummy_sprite(actor),
            None => None,
        };
        let label = match actor.helper {
            Some(helper) => format!("Helper {}", helper.id),
            None => format!("P{} {}", actor.side + 1, actor.program.character.info.display_name),
        };
        let status = if actor.is_root() || actor.attack.out { status(actor) } else { String::new() };
        let [x, y] = actor.axis();
        (sprite.is_some() || !boxes.is_empty() && !is_fixture).then_some(model::Actor {
            label,
            status,
            x,
            y,
            sprite,
            boxes,
        })
    }

    fn projectile(&mut self, world: &World, projectile: &Projectile) -> model::Actor {
        let mut boxes = stage_boxes(&world.projectile_boxes(projectile, BoxKind::Hurt), model::BoxKind::Hurt);
        boxes.extend(stage_boxes(&world.projectile_boxes(projectile, BoxKind::Attack), model::BoxKind::Attack));
        let (side, [x, y]) = (projectile.side, projectile.axis());
        let scale = projectile.sprite_scale.map(|factor| factor * projectile.scale);
        let is_effect = boxes.is_empty();
        let placement = Placement { side, origin: [x, y], facing: projectile.facing, scale, angle: 0.0, is_effect };
        let sprite = projectile.frame().and_then(|frame| self.sprite(frame, &placement));
        model::Actor { label: format!("Projectile {}", projectile.id), status: String::new(), x, y, sprite, boxes }
    }

    fn sprite(&mut self, frame: &Frame, placement: &Placement) -> Option<Sprite> {
        let Placement { side, origin, facing, scale, angle, is_effect } = *placement;
        let sprites = self.characters[side]?.sprites().ok()?;
        let index = sprites.sff.find(frame.group, frame.number)?;
        let entry = &sprites.sff.sprites[index];
        let mirror = |flipped| if flipped { -1.0 } else { 1.0 };
        let scale_x = scale[0] * frame.scale_x * mirror(frame.flip_x) * facing;
        let scale_y = scale[1] * frame.scale_y * mirror(frame.flip_y);
        let size = (entry.width as f32 * scale_x).abs().max((entry.height as f32 * scale_y).abs());
        if is_effect && size > MAX_EFFECT_SIZE {
            return None;
        }
        let palette = self.palettes[side];
        Some(Sprite {
            image: self.image(side, index, &|| sprites.picture_at(index, palette).ok())?,
            x: origin[0] + frame.x as f32 * scale[0] * facing,
            y: origin[1] + frame.y as f32 * scale[1],
            axis_x: entry.axis[0].into(),
            axis_y: entry.axis[1].into(),
            scale_x,
            scale_y,
            angle: -(angle + frame.angle) * facing,
        })
    }

    fn dummy_sprite(&mut self, actor: &Actor) -> Option<Sprite> {
        let (picture, [x, y], scale) = (mannequin::picture(actor)?, actor.origin(), mannequin::RESOLUTION.recip());
        let image = self.image(DEFENDER, picture.index, &|| Some(picture.clone()))?;
        let Picture { axis_x, axis_y, .. } = picture;
        Some(Sprite { image, x, y, axis_x, axis_y, scale_x: scale * actor.facing, scale_y: scale, angle: 0.0 })
    }

    fn image(&mut self, side: usize, index: usize, load: &dyn Fn() -> Option<Picture>) -> Option<usize> {
        if let Some(known) = self.images.get(&(side, index)) {
            return Some(*known);
        }
        let image = (!self.is_full()).then(load)??.image;
        self.pixels += u64::from(image.width) * u64::from(image.height);
        self.images.insert((side, index), self.stage.images.len());
        self.stage.images.push(image);
        Some(self.stage.images.len() - 1)
    }

    pub fn is_full(&self) -> bool {
        self.pixels > MAX_PIXELS
    }
}

fn stage_boxes(placed: &Placed, kind: model::BoxKind) -> Vec<StageBox> {
    placed.iter().map(|b| StageBox { kind, left: b.left, top: b.top, right: b.right, bottom: b.bottom }).collect()
}

fn status(actor: &Actor) -> String {
    let (state, action, element) = (actor.state.number, actor.animation.action, actor.element());
    let life = if actor.is_root() { format!(", life {}", actor.life) } else { String::new() };
    format!("state {state}, action {action}, element {element}{life}")
}

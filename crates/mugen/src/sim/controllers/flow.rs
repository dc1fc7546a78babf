//! State headers, and the controllers that change state or animation.

use super::{Effect, Table, assign, effect};
use crate::{
    compile::{ActionArgument, Argument, Parameters},
    sim::{CaveatKind, Flags, MoveType, Physics, Playhead, Run, Stance, actor::Phase},
};

pub const TABLE: Table = &[
    ("changestate", |p| change_state(p, false)),
    ("selfstate", |p| change_state(p, true)),
    ("changeanim", |p| change_animation(p, false)),
    ("changeanim2", |p| change_animation(p, true)),
    ("ctrlset", |p| {
        let value = p.one("value");
        effect(move |run| {
            let ctrl = run.flag(&value);
            assign(&mut run.actor().ctrl, ctrl);
        })
    }),
    ("statetypeset", |p| {
        let stance = p.letter("statetype").or(p.letter("value")).and_then(Stance::from_letter);
        let move_type = p.letter("movetype").and_then(MoveType::from_letter);
        let physics = p.letter("physics").and_then(Physics::from_letter);
        effect(move |run| {
            let state = &mut run.actor().state;
            stance.into_iter().for_each(|stance| state.set_stance(stance));
            move_type.into_iter().for_each(|move_type| state.set_move_type(move_type));
            assign(&mut state.physics, physics);
        })
    }),
];

/// A `[Statedef]`. A type of `None` is `U`, which keeps the previous one.
pub struct Header {
    stance: Option<Stance>,
    move_type: Option<MoveType>,
    physics: Option<Physics>,
    /// The hit count, the move's contact, and the HitDef.
    persists: [Argument; 3],
    sprite_priority: Argument,
    faces_p2: Argument,
    juggle: Argument,
    velocity: [Argument; 2],
    action: ActionArgument,
    ctrl: Argument,
    power: Argument,
}

impl Header {
    pub fn compile(p: &Parameters) -> Self {
        Self {
            stance: Stance::from_letter(p.letter("type").unwrap_or(b'S')),
            move_type: MoveType::from_letter(p.letter("movetype").unwrap_or(b'I')),
            physics: Physics::from_letter(p.letter("physics").unwrap_or(b'N')),
            persists: p.each(["hitcountpersist", "movehitpersist", "hitdefpersist"]),
            sprite_priority: p.one("sprpriority"),
            faces_p2: p.one("facep2"),
            juggle: p.one("juggle"),
            velocity: p.several("velset"),
            action: p.action("anim"),
            ctrl: p.one("ctrl"),
            power: p.one("poweradd"),
        }
    }

    pub(crate) fn apply(&self, run: &mut Run) {
        self.set_types(run);
        let [counts, contact, attack] = &self.persists;
        if run.flag(counts) != Some(true) {
            let dealt = &mut run.actor().dealt;
            (dealt.hits, dealt.guards, dealt.unique_hits) = (0, 0, 0);
        }
        if run.flag(contact) != Some(true) {
            let dealt = &mut run.actor().dealt;
            (dealt.time, dealt.countered) = (0, false);
        }
        if run.flag(attack) != Some(true) {
            run.actor().clear_attack();
        }
        let (priority, turns) = (run.int(&self.sprite_priority), run.flag(&self.faces_p2) == Some(true));
        let actor = &run.world.actors[run.cursor.on];
        let turns = turns && !actor.flags.has(Flags::NO_FACE_P2) && run.world.has_back_to_p2(actor);
        let (facing, side) = (if turns { -actor.facing } else { actor.facing }, actor.side);
        run.actor().face(facing);
        assign(&mut run.actor().sprite_priority, priority);
        let juggle = run.int(&self.juggle);
        assign(&mut run.actor().juggle_cost, juggle);
        for (axis, speed) in self.velocity.iter().enumerate() {
            let speed = run.float(speed);
            assign(&mut run.actor().velocity[axis], speed);
        }
        if let Some(action) = run.int(&self.action.number).filter(|action| *action != -1) {
            run.play(action, self.action.shared, side);
        }
        let ctrl = run.flag(&self.ctrl);
        assign(&mut run.actor().ctrl, ctrl);
        let power = run.int(&self.power).unwrap_or_default();
        run.world.actors[side].add_power(power);
    }

    fn set_types(&self, run: &mut Run) {
        let actor = run.actor();
        let state = &mut actor.state;
        self.stance.into_iter().for_each(|stance| state.set_stance(stance));
        match (self.move_type, std::mem::take(&mut state.keeps_previous_move_type)) {
            (Some(move_type), false) => state.set_move_type(move_type),
            (move_type, _) => assign(&mut state.move_type, move_type),
        }
        assign(&mut state.physics, self.physics);
        if state.move_type != MoveType::Attacking {
            actor.juggle_cost = 0;
        }
    }
}

impl Run<'_> {
    fn play(&mut self, action: i32, shared: bool, owner: usize) {
        if shared {
            self.note(CaveatKind::NotModelled, "an animation from the game's shared effects");
            self.world.play(self.cursor.on, Playhead::new(Default::default(), action, owner));
        } else {
            self.world.change_animation(self.cursor.on, action, owner);
        }
    }

    /// The side of the actor with this player id.
    fn side_named(&mut self, id: &Argument) -> Option<usize> {
        self.int(id).and_then(|id| self.world.actor(id)).map(|actor| actor.side)
    }

    /// Whether this is a character's own computer player taking over, which the scenario holds back.
    fn is_muted(&self, target: i32) -> bool {
        let actor = &self.world.actors[self.cursor.on];
        let program = &self.programs[actor.state.owner];
        let attacks = |state| program.state(state).header.move_type == Some(MoveType::Attacking);
        let cancels = || actor.dealt.time > 0 && program.state_index(target).is_some_and(attacks);
        self.world.muted[actor.side]
            && actor.is_root()
            && !self.world.pads[actor.side].has_commands()
            && match actor.phase {
                Phase::Standing(-1) => true,
                Phase::Standing(_) => actor.ctrl || cancels(),
                _ => false,
            }
    }
}

fn change_state(p: &Parameters, own: bool) -> Effect {
    let [value, ctrl, continues, reader] = p.each(["value", "ctrl", "continue", "readplayerid"]);
    let action = p.action("anim");
    effect(move |run| {
        let number = run.int(&value).unwrap_or(-1);
        if run.is_muted(number) {
            return;
        }
        let ctrl = run.int(&ctrl).filter(|ctrl| *ctrl >= 0);
        let shown = run.int(&action.number).filter(|action| *action != -1);
        let stops = run.flag(&continues).map_or(run.cursor.on == run.cursor.me, |continues| !continues);
        let (index, side) = (run.cursor.on, run.actor().side);
        let owner = if own { run.side_named(&reader).unwrap_or(side) } else { run.actor().state.owner };
        run.turn_before_change(index);
        shown.into_iter().for_each(|shown| run.play(shown, action.shared, side));
        run.enter_state(index, number, owner, ctrl.map(|ctrl| ctrl != 0));
        run.stopped = stops;
    })
}

fn change_animation(p: &Parameters, of_state_owner: bool) -> Effect {
    let [element, time, player, reader] = p.each(["elem", "elemtime", "animplayerno", "readplayerid"]);
    let action = p.action("value");
    effect(move |run| {
        let (element, time) = (run.int(&element), run.int(&time));
        let named = run.int(&player).filter(|number| matches!(number, 1 | 2)).map(|number| number as usize - 1);
        let usual = if of_state_owner { run.actor().state.owner } else { run.actor().side };
        let owner = named.or(run.side_named(&reader)).unwrap_or(usual);
        let Some(number) = run.int(&action.number) else { return };
        run.play(number, action.shared, owner);
        if element.or(time).is_some() {
            let actor = run.actor();
            actor.animation.seek(element.unwrap_or_default(), time.unwrap_or_default());
            actor.shown = actor.animation.element;
        }
    })
}

//! Attack, hurt and push boxes on the stage.

use super::{Actor, Flags, Projectile, World};
use crate::{
    compile::Constant,
    format::{Clsn, Frame},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxKind {
    /// Clsn1.
    Attack,
    /// Clsn2.
    Hurt,
    /// The box by which players push each other.
    Size,
}

impl BoxKind {
    /// Ikemen numbers them from 1.
    pub(crate) fn numbered(number: i32) -> Option<Self> {
        [Self::Attack, Self::Hurt, Self::Size].get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
    }
}

/// What `OverrideClsn` does for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxEdit {
    pub kind: BoxKind,
    /// `None` is every box.
    pub index: Option<usize>,
    /// `None` removes it.
    pub replacement: Option<Clsn>,
}

/// Boxes as written, and where they stand.
pub struct Placed<'a> {
    boxes: Source<'a>,
    origin: [f32; 2],
    /// Negative across when facing left.
    scale: [f32; 2],
}

enum Source<'a> {
    Written(&'a [Clsn]),
    One([Clsn; 1]),
    Edited(Vec<Clsn>),
}

impl Placed<'_> {
    fn written(&self) -> &[Clsn] {
        match &self.boxes {
            Source::Written(boxes) => boxes,
            Source::One(only) => only,
            Source::Edited(boxes) => boxes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.written().is_empty()
    }

    /// Each box on a 320-wide screen, from the middle of the stage's floor.
    pub fn iter(&self) -> impl Iterator<Item = Clsn> {
        let ([x, y], [across, down]) = (self.origin, self.scale);
        self.written().iter().map(move |clsn| {
            let (left, right) = if across < 0.0 { (clsn.right, clsn.left) } else { (clsn.left, clsn.right) };
            let (top, bottom) = (clsn.top * down + y, clsn.bottom * down + y);
            Clsn { left: left * across + x, right: right * across + x, top, bottom, line: clsn.line }
        })
    }

    /// Edges that only touch count.
    pub fn overlaps(&self, other: &Placed) -> bool {
        let meet = |a: &Clsn, b: Clsn| a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
        self.iter().any(|mine| other.iter().any(|theirs| meet(&mine, theirs)))
    }
}

impl Actor {
    /// From its axis, facing right, in its own units.
    pub(crate) fn size_box(&self) -> Clsn {
        let (back, front, top, bottom) = (-self.width[1], self.width[0], -self.height[0], self.height[1]);
        Clsn { left: back.min(front), right: back.max(front), top: top.min(bottom), bottom: top.max(bottom), line: 0 }
    }

    /// Where its sprite and boxes are drawn from, on a 320-wide screen.
    pub fn origin(&self) -> [f32; 2] {
        let drawn = [self.constant(Constant::DrawX) * self.facing, self.constant(Constant::DrawY)];
        [0, 1].map(|axis| self.position[axis] * self.scale + (drawn[axis] * self.scale + self.offset[axis]))
    }

    /// What one pixel of its sprite is on a 320-wide screen, before the frame's scale and `drawn`.
    pub fn sprite_scale(&self) -> [f32; 2] {
        [Constant::ScaleX, Constant::ScaleY].map(|axis| self.constant(axis) * self.program.scale)
    }
}

impl World {
    fn frame_boxes(&self, owner: usize, frame: Option<&Frame>, kind: BoxKind) -> &[Clsn] {
        let boxes = frame.map(|frame| if kind == BoxKind::Attack { frame.attack } else { frame.hurt });
        self.programs[owner].character.animations.boxes(boxes.unwrap_or_default())
    }

    pub fn boxes(&self, actor: &Actor, kind: BoxKind) -> Placed<'_> {
        let mut placed = match kind {
            BoxKind::Size => Placed {
                boxes: Source::One([actor.size_box()]),
                origin: actor.axis(),
                scale: [actor.scale * actor.facing, actor.scale],
            },
            _ => Placed {
                boxes: Source::Written(self.frame_boxes(actor.animation.owner, actor.frame(), kind)),
                origin: actor.origin(),
                scale: [actor.box_scale[0] * actor.facing, actor.box_scale[1]],
            },
        };
        for edit in actor.box_edits.iter().filter(|edit| edit.kind == kind) {
            let mut boxes = placed.written().to_vec();
            match (edit.index, edit.replacement) {
                (None, None) => boxes.clear(),
                (None, Some(replacement)) => boxes.fill(replacement),
                (Some(index), replacement) if index >= boxes.len() => boxes.extend(replacement),
                (Some(index), Some(replacement)) => boxes[index] = replacement,
                (Some(index), None) => drop(boxes.remove(index)),
            }
            placed.boxes = Source::Edited(boxes);
        }
        placed
    }

    pub fn projectile_boxes(&self, projectile: &Projectile, kind: BoxKind) -> Placed<'_> {
        let [across, down] = projectile.box_scale.map(|factor| factor * projectile.scale);
        Placed {
            boxes: Source::Written(self.frame_boxes(projectile.side, projectile.frame(), kind)),
            origin: projectile.axis(),
            scale: [across * projectile.facing, down],
        }
    }

    /// Whether any of an actor's boxes, those of its proxies included, pass a test.
    pub(crate) fn any_boxes(&self, actor: &Actor, kind: BoxKind, test: &dyn Fn(&Placed) -> bool) -> bool {
        let is_proxy = |actor: &Actor| actor.helper.as_ref().is_some_and(|helper| helper.is_proxy);
        let stands_for = |proxy: &Actor| {
            let parent = |child: &Actor| self.parent_of(child).map(|index| &self.actors[index]);
            let mut line = std::iter::successors(parent(proxy), |child| parent(child));
            line.find(|ancestor| !is_proxy(ancestor)).is_some_and(|ancestor| ancestor.id == actor.id)
        };
        let proxies = self.actors.iter().filter(|other| kind != BoxKind::Size && is_proxy(other) && stands_for(other));
        !is_proxy(actor) && std::iter::once(actor).chain(proxies).any(|part| test(&self.boxes(part, kind)))
    }

    pub(crate) fn touches(&self, actor: &Actor, mut kinds: [BoxKind; 2], other: &Actor) -> bool {
        if actor.flags.only(other.flags).has(Flags::PROJECTILE_COLLISION) {
            kinds = [BoxKind::Hurt; 2];
        }
        let reaches = |mine: &Placed| !mine.is_empty() && self.any_boxes(other, kinds[1], &|its| mine.overlaps(its));
        !actor.standby && !other.standby && self.any_boxes(actor, kinds[0], &reaches)
    }
}

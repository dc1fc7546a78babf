//! One tick of a stage, seen through a camera that suits every tick.

use actionscope_model::{Actor, BoxKind, Image, Scene, Sprite, Stage, StageBox, Tone};

use crate::{Drawing, Ink, Item, LegendEntry, Path, Rect, Stroke, Swatch};

/// From back to front.
const BOX_KINDS: [(BoxKind, Tone, &str); 5] = [
    (BoxKind::Push, Tone::Neutral, "Push"),
    (BoxKind::Hurt, Tone::Recovery, "Hurt"),
    (BoxKind::Invulnerable, Tone::Invulnerable, "Invulnerable"),
    (BoxKind::Reversal, Tone::Window, "Reversal"),
    (BoxKind::Attack, Tone::Active, "Attack"),
];
/// No camera looks farther from the origin, as single precision cannot place a pixel there.
const WORLD: Rect = Rect { left: -1e5, top: -1e5, right: 1e5, bottom: 1e5 };
const MIN_SIZE: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageStyle {
    pub sprites: bool,
    pub boxes: bool,
    pub axes: bool,
    /// Drawing units for each stage unit. Lines keep their width.
    pub scale: f32,
}

impl Default for StageStyle {
    fn default() -> Self {
        Self { sprites: true, boxes: true, axes: true, scale: 1.0 }
    }
}

/// `scene` is an index. Past the last, the stage is empty.
pub fn stage(stage: &Stage, scene: usize, style: &StageStyle) -> Drawing {
    Camera::over(stage).draw(stage, scene, style)
}

/// The kinds of box that appear in any scene.
pub fn legend(stage: &Stage) -> Vec<LegendEntry> {
    legend_of(&stage.scenes)
}

fn legend_of(scenes: &[Scene]) -> Vec<LegendEntry> {
    let used = |kind| actors(scenes).any(|actor| actor.boxes.iter().any(|found| found.kind == kind));
    let kinds = BOX_KINDS.iter().rev().filter(|(kind, ..)| used(*kind));
    kinds.map(|&(kind, _, label)| LegendEntry { swatch: Swatch::Box(kind), label: label.into() }).collect()
}

/// Finding it reads every scene, so keep it when drawing many.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// In stage coordinates.
    pub view: Rect,
    legend: Vec<LegendEntry>,
}

impl Camera {
    pub fn over(stage: &Stage) -> Self {
        Self::on(stage, &stage.scenes)
    }

    /// One that suits only these scenes of the stage.
    pub fn on(stage: &Stage, scenes: &[Scene]) -> Self {
        let bounds = |wanted: fn(&Actor) -> bool| {
            actors(scenes).filter(|actor| wanted(actor)).filter_map(|actor| extent(stage, actor)).reduce(Rect::union)
        };
        let everything = bounds(|_| true).unwrap_or_default();
        // In a single scene nothing flies away, so every box is worth seeing.
        let has_body: fn(&Actor) -> bool = match scenes {
            [_] => |actor| !actor.boxes.is_empty(),
            _ => |actor| actor.boxes.iter().any(|found| found.kind == BoxKind::Push),
        };
        let can_be_hit = |actor: &Actor| actor.boxes.iter().any(|found| found.kind != BoxKind::Attack);
        let fighters = bounds(has_body).or_else(|| bounds(can_be_hit)).unwrap_or(everything);
        // A stray projectile or a full-screen effect must not shrink the fighters to dots.
        let reach = fighters.width().max(fighters.height());
        let mut view = everything.intersection(fighters.grown(reach * 0.8, reach * 0.5));
        (view.top, view.bottom) = (view.top.min(0.0), view.bottom.max(0.0));
        view = view.grown((MIN_SIZE - view.width()).max(0.0) / 2.0, 0.0);
        view.top = view.top.min(view.bottom - MIN_SIZE);
        let margin = view.width().max(view.height()) * 0.04 + 4.0;
        let Rect { left, top, right, bottom } = view.grown(margin, margin);
        let view = Rect { left: left.floor(), top: top.floor(), right: right.ceil(), bottom: bottom.ceil() };
        Self { view, legend: legend_of(scenes) }
    }

    pub fn draw(&self, stage: &Stage, scene: usize, style: &StageStyle) -> Drawing {
        let place = |[x, y]: [f32; 2]| [(x - self.view.left) * style.scale, (y - self.view.top) * style.scale];
        let [width, height] = place([self.view.right, self.view.bottom]);
        let frame = Rect::sized(0.0, 0.0, width, height);
        let mut drawing = Drawing::sized(width, height);
        drawing.fill_rect(frame, Ink::Panel.solid());
        let ground = place([0.0, 0.0])[1];
        drawing.solid_side(Rect { top: ground, ..frame }, Path::line([0.0, ground], [width, ground]));
        drawing.legend = if style.boxes { self.legend.clone() } else { Vec::new() };
        let Some(scene) = stage.scenes.get(scene) else { return drawing };

        let standing = scene.actors.first().map_or(0.0, |actor| actor.x);
        for &wall in scene.walls.iter().filter(|wall| (self.view.left..self.view.right).contains(wall)) {
            let x = place([wall, 0.0])[0];
            let side = if wall < standing { Rect { right: x, ..frame } } else { Rect { left: x, ..frame } };
            drawing.solid_side(Rect { bottom: ground, ..side }, Path::line([x, 0.0], [x, ground]));
        }
        for actor in scene.actors.iter().filter(|_| style.sprites) {
            let Some((image, sprite)) = picture(stage, actor) else { continue };
            let [a, b, c, d, x, y] = matrix(sprite);
            let ([a, b, c, d], [x, y]) = ([a, b, c, d].map(|factor| factor * style.scale), place([x, y]));
            drawing.items.push(Item::Sprite(image.clone(), [a, b, c, d, x, y]));
            drawing.group_from(drawing.items.len() - 1, &[&actor.label, &actor.status], None);
        }
        for (kind, _, name) in BOX_KINDS.into_iter().filter(|_| style.boxes) {
            for actor in &scene.actors {
                let first = drawing.items.len();
                let boxes = actor.boxes.iter().filter(|found| found.kind == kind);
                for rect in boxes.filter_map(|found| Rect::around(&corners(found).map(place))) {
                    let shown = rect.intersection(frame.grown(8.0, 8.0));
                    if shown.width() >= 0.0 && shown.height() >= 0.0 {
                        drawing.stage_box(kind, shown);
                    }
                }
                if drawing.items.len() > first {
                    drawing.group_from(first, &[&actor.label, &actor.status, &format!("{name} box")], None);
                }
            }
        }
        let mut axes = Path::default();
        for actor in scene.actors.iter().filter(|_| style.axes) {
            let ([x, y], arm) = (place([actor.x, actor.y]), height / 45.0);
            if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
                axes.add_line([x - arm, y], [x + arm, y]);
                axes.add_line([x, y - arm], [x, y + arm]);
            }
        }
        drawing.stroke(axes, Stroke { width: 1.5, ..Stroke::thin(Ink::Text.solid()) });
        drawing
    }
}

impl Drawing {
    /// The ground or a wall.
    fn solid_side(&mut self, behind: Rect, surface: Path) {
        self.fill_rect(behind, Ink::Line.faded(0.55));
        self.stroke(surface, Stroke::thin(Ink::Muted.faded(0.7)));
    }

    /// Each kind has its own line as well as its own colour.
    pub(crate) fn stage_box(&mut self, kind: BoxKind, rect: Rect) {
        let tone = BOX_KINDS.iter().find(|(listed, ..)| *listed == kind).map_or(Tone::Neutral, |(_, tone, _)| *tone);
        let (opacity, width, dash) = match kind {
            BoxKind::Attack => (0.32, 2.5, 0.0),
            BoxKind::Hurt => (0.16, 1.0, 0.0),
            BoxKind::Invulnerable => (0.1, 1.25, 4.0),
            BoxKind::Reversal => (0.28, 2.5, 3.0),
            BoxKind::Push => (0.0, 1.0, 1.5),
        };
        if opacity > 0.0 {
            self.fill_rect(rect, Ink::Tone(tone).faded(opacity));
        }
        self.stroke(Path::rect(rect), Stroke { paint: Ink::Tone(tone).solid(), width, dash });
    }
}

fn actors(scenes: &[Scene]) -> impl Iterator<Item = &Actor> {
    scenes.iter().flat_map(|scene| &scene.actors)
}

fn picture<'a>(stage: &'a Stage, actor: &Actor) -> Option<(&'a Image, Sprite)> {
    let sprite = actor.sprite?;
    Some((stage.images.get(sprite.image)?, sprite))
}

fn corners(found: &StageBox) -> [[f32; 2]; 2] {
    [[found.left, found.top], [found.right, found.bottom]]
}

/// From the image's pixels to the stage.
fn matrix(sprite: Sprite) -> [f32; 6] {
    // The page and the widget leave out the code for the sine of a huge angle.
    let (sin, cos) = (sprite.angle % 360.0).to_radians().sin_cos();
    let [a, b, c, d] = [cos * sprite.scale_x, sin * sprite.scale_x, -sin * sprite.scale_y, cos * sprite.scale_y];
    [a, b, c, d, sprite.x - a * sprite.axis_x - c * sprite.axis_y, sprite.y - b * sprite.axis_x - d * sprite.axis_y]
}

fn extent(stage: &Stage, actor: &Actor) -> Option<Rect> {
    let mut points = vec![[actor.x, actor.y]];
    points.extend(actor.boxes.iter().flat_map(corners));
    if let Some((image, sprite)) = picture(stage, actor) {
        let [a, b, c, d, e, f] = matrix(sprite);
        let pixels = Rect::sized(0.0, 0.0, image.width as f32, image.height as f32);
        points.extend(pixels.corners().map(|[x, y]| [a * x + c * y + e, b * x + d * y + f]));
    }
    points.retain(|[x, y]| (WORLD.left..WORLD.right).contains(x) && (WORLD.top..WORLD.bottom).contains(y));
    Rect::around(&points)
}

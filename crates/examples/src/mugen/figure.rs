//! Puts the parts of a pose on a skeleton.

use super::{
    art::{Art, Pose},
    canvas::{Canvas, Outline, Place, Point, Shape},
    sff::Sprite,
};

/// Joints, measured from the hip of an upright body. Those of the far side are mirrored forward.
const NECK: Point = Point(1.0, -23.0);
const SHOULDER: Point = Point(-6.0, -18.0);
const THIGH: Point = Point(-4.0, 0.0);
const TAIL: Point = Point(-7.0, -2.0);
/// An ankle this near the ground stands flat on it.
const PLANTED_HEIGHT: f32 = 5.0;

struct Figure<'a> {
    art: &'a Art<'a>,
    pose: &'a Pose<'a>,
    canvas: &'a mut Canvas,
    /// The whole figure's spin.
    whole: Place,
    body: Place,
}

pub fn draw(art: &Art, pose: &Pose) -> Sprite {
    let mut canvas = Canvas::default();
    if pose.text("hip").is_some() {
        let hip = pose.point("hip");
        let pivot = if pose.text("pivot").is_some() { pose.point("pivot") } else { hip };
        let whole = Place::new(pivot, pose.angle("spin")).then(Place::new(pivot * -1.0, 0.0));
        Figure { art, pose, canvas: &mut canvas, whole, body: Place::new(hip, pose.angle("lean")) }.draw();
    }
    for (name, numbers) in &pose.props {
        let axis = Point::toward(numbers.get(2).copied().unwrap_or(0.0)) * numbers.get(3).copied().unwrap_or(1.0);
        canvas.fill(art.part(name), Place { origin: Point(numbers[0], numbers[1]), axis });
        canvas.finish_layer(false);
    }
    canvas.into_sprite(pose.group, pose.number)
}

impl Figure<'_> {
    /// From back to front.
    fn draw(&mut self) {
        let (pose, body) = (self.pose, self.body);
        let head = body.then(Place::new(NECK, pose.angle("nod") - pose.angle("lean")));
        self.layer(&["tail"], Place::new(body.point(TAIL), pose.angle("tail")));
        self.layer(&["scarf-ends"], Place::new(body.point(NECK), pose.angle("scarf")));
        self.leg("far-foot", true);
        self.arm("far-hand", true);
        self.leg("foot", false);
        self.layer(&["body"], body);
        self.layer(&["scarf"], body.then(Place::new(NECK, 0.0)));
        self.layer(&["head", pose.text("face").unwrap_or("calm")], head);
        self.arm("hand", false);
    }

    fn layer(&mut self, parts: &[&str], place: Place) {
        parts.iter().for_each(|part| self.canvas.fill(self.art.part(part), self.whole.then(place)));
        self.canvas.finish_layer(false);
    }

    fn arm(&mut self, key: &str, is_far: bool) {
        let wrist = self.limb("arm", SHOULDER, key, is_far, 1.0);
        self.canvas.finish_layer(is_far);
        self.layer(&["glove"], wrist);
    }

    fn leg(&mut self, key: &str, is_far: bool) {
        let ankle = self.limb("leg", THIGH, key, is_far, -1.0);
        let axis = if ankle.origin.1 > -PLANTED_HEIGHT { Point(1.0, 0.0) } else { ankle.axis.across() * -1.0 };
        self.canvas.fill(self.art.part("foot"), self.whole.then(Place { axis, ..ankle }));
        self.canvas.finish_layer(false);
    }

    /// Bends a part's two lines so that they reach from a joint to the pose's point, and gives the place of their end.
    /// Out of reach, they stretch.
    fn limb(&mut self, part: &str, joint: Point, key: &str, is_far: bool, bend: f32) -> Place {
        let (start, end) =
            (self.body.point(Point(if is_far { -joint.0 } else { joint.0 }, joint.1)), self.pose.point(key));
        let (shapes, half) = (self.art.part(part), (end - start) * 0.5);
        let mut middle = start + half;
        for (index, shape) in shapes.iter().enumerate() {
            let Outline::Line { from, to, radii } = shape.outline else { continue };
            let slack = ((to - from).dot(to - from) - half.dot(half)).max(0.0).sqrt();
            middle = start + half + half.across() * (bend * slack / half.length());
            let (from, to) = if index == 0 { (start, middle) } else { (middle, end) };
            self.canvas.fill(&[Shape { outline: Outline::Line { from, to, radii }, ..*shape }], self.whole);
        }
        Place { origin: end, axis: (end - middle) * (1.0 / (end - middle).length()) }
    }
}

//! Outlines. Y grows downward.

use actionscope_model::sort_by;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn sized(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn center(self) -> [f32; 2] {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub fn grown(self, x: f32, y: f32) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    /// The smallest that holds every finite point.
    pub fn around(points: &[[f32; 2]]) -> Option<Self> {
        let finite = points.iter().filter(|[x, y]| x.is_finite() && y.is_finite());
        finite.map(|&[x, y]| Self::sized(x, y, 0.0, 0.0)).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Its width or height is negative when the two do not meet.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        let shared = self.intersection(other);
        shared.width() >= 0.0 && shared.height() >= 0.0
    }

    pub fn corners(self) -> [[f32; 2]; 4] {
        [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Move([f32; 2]),
    Line([f32; 2]),
    /// A cubic curve: two control points, then the end.
    Curve([[f32; 2]; 3]),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub(crate) fn line(from: [f32; 2], to: [f32; 2]) -> Self {
        Self(vec![Step::Move(from), Step::Line(to)])
    }

    pub(crate) fn add_line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.0.extend([Step::Move(from), Step::Line(to)]);
    }

    pub(crate) fn polygon(points: &[[f32; 2]]) -> Self {
        let step = |(index, &point)| if index == 0 { Step::Move(point) } else { Step::Line(point) };
        Self(points.iter().enumerate().map(step).chain([Step::Close]).collect())
    }

    pub fn rect(rect: Rect) -> Self {
        Self::polygon(&rect.corners())
    }

    /// A box around each line and curve.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = Rect> {
        let mut at = [0.0; 2];
        self.0.iter().filter_map(move |step| {
            let points = match *step {
                Step::Move(to) => [to; 4],
                Step::Line(to) => [at, to, to, to],
                Step::Curve([first, second, to]) => [at, first, second, to],
                Step::Close => return None,
            };
            at = points[3];
            Rect::around(&points)
        })
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.stretches().reduce(Rect::union)
    }

    pub(crate) fn diamond([x, y]: [f32; 2], radius: f32) -> Self {
        Self::polygon(&[[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]])
    }

    pub(crate) fn rounded(rect: Rect, radius: f32) -> Self {
        let radius = radius.min(rect.width() / 2.0).min(rect.height() / 2.0);
        // The direction in which a clockwise walk reaches each corner, and then leaves the last.
        let ways = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        let mut steps = Vec::new();
        for ([x, y], ways) in rect.corners().into_iter().zip(ways.windows(2)) {
            let at = |way: [f32; 2], share: f32| [x + way[0] * radius * share, y + way[1] * radius * share];
            steps.push(if steps.is_empty() { Step::Move } else { Step::Line }(at(ways[0], -1.0)));
            steps.push(Step::Curve([at(ways[0], -0.45), at(ways[1], 0.45), at(ways[1], 1.0)]));
        }
        steps.push(Step::Close);
        Self(steps)
    }
}

/// The indices of `keys`, from the smallest key up, with ties in their first order.
pub(crate) fn order_by(keys: Vec<f32>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    sort_by(&mut order, |&left, &right| keys[left].total_cmp(&keys[right]));
    order
}

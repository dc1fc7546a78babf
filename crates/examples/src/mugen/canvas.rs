//! Fills shapes with palette indices, and gives each layer a shadow and an ink outline.

use std::ops::{Add, Mul, RangeInclusive, Sub};

use super::sff::{self, Sprite};

/// How far a colour's shaded form is from it in the palette.
pub const SHADED: u8 = 16;
/// The first colour outlines everything.
const INK: u8 = 1;
const SIZE: usize = 256;
/// Where the sprite's axis lies on the canvas.
const AXIS: Point = Point(128.0, 176.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Point(pub f32, pub f32);

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    /// One step in a direction, in degrees clockwise from forward.
    pub fn toward(degrees: f32) -> Self {
        Self(degrees.to_radians().cos(), degrees.to_radians().sin())
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// A quarter turn clockwise.
    pub fn across(self) -> Self {
        Self(-self.1, self.0)
    }
}

#[derive(Clone, Copy)]
pub enum Outline {
    Oval {
        centre: Point,
        radii: Point,
    },
    /// With round ends, each of its own radius.
    Line {
        from: Point,
        to: Point,
        radii: Point,
    },
    Triangle([Point; 3]),
}

impl Outline {
    fn holds(self, point: Point) -> bool {
        match self {
            Self::Oval { centre, radii } => {
                let offset = point - centre;
                Point(offset.0 / radii.0, offset.1 / radii.1).length() <= 1.0
            }
            Self::Line { from, to, radii } => {
                let share = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
                (point - from - (to - from) * share).length() <= radii.0 + (radii.1 - radii.0) * share
            }
            Self::Triangle(corners) => {
                let side = |index: usize| {
                    (corners[(index + 1) % 3] - corners[index]).across().dot(point - corners[index]) > 0.0
                };
                side(0) == side(1) && side(1) == side(2)
            }
        }
    }

    /// A circle around it.
    fn bounds(self) -> (Point, f32) {
        match self {
            Self::Oval { centre, radii } => (centre, radii.0.max(radii.1)),
            Self::Line { from, to, radii } => ((from + to) * 0.5, (to - from).length() * 0.5 + radii.0.max(radii.1)),
            Self::Triangle([first, second, third]) => (first, (second - first).length().max((third - first).length())),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub outline: Outline,
    pub colour: u8,
    /// It paints only over what its layer already holds.
    pub is_marking: bool,
}

/// Where a part's own origin and x axis lie. A longer axis enlarges the part.
#[derive(Clone, Copy)]
pub struct Place {
    pub origin: Point,
    pub axis: Point,
}

impl Place {
    pub fn new(origin: Point, degrees: f32) -> Self {
        Self { origin, axis: Point::toward(degrees) }
    }

    pub fn point(self, local: Point) -> Point {
        self.origin + self.axis * local.0 + self.axis.across() * local.1
    }

    /// `inner` is measured from this place.
    pub fn then(self, inner: Self) -> Self {
        Self { origin: self.point(inner.origin), axis: self.point(inner.axis) - self.origin }
    }

    fn local(self, point: Point) -> Point {
        let offset = point - self.origin;
        Point(offset.dot(self.axis), offset.dot(self.axis.across())) * (1.0 / self.axis.dot(self.axis))
    }
}

pub struct Canvas {
    pixels: Vec<u8>,
    layer: Vec<u8>,
    /// The pixels of the layer that are filled.
    filled: Vec<usize>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { pixels: vec![0; SIZE * SIZE], layer: vec![0; SIZE * SIZE], filled: Vec::new() }
    }
}

impl Canvas {
    /// Adds a part to the current layer.
    pub fn fill(&mut self, shapes: &[Shape], place: Place) {
        let place = Place { origin: place.origin + AXIS, ..place };
        for shape in shapes {
            let (centre, radius) = shape.outline.bounds();
            let (centre, radius) = (place.point(centre), radius * place.axis.length());
            // The margin leaves room for shadows and outlines.
            let around = |middle: f32| ((middle - radius) as usize).max(4)..=((middle + radius) as usize).min(SIZE - 5);
            for (x, y) in around(centre.1).flat_map(|y| around(centre.0).map(move |x| (x, y))) {
                let (index, middle) = (y * SIZE + x, Point(x as f32 + 0.5, y as f32 + 0.5));
                let is_new = self.layer[index] == 0;
                if !(is_new && shape.is_marking) && shape.outline.holds(place.local(middle)) {
                    self.layer[index] = shape.colour;
                    self.filled.extend(is_new.then_some(index));
                }
            }
        }
    }

    /// Lays the current layer over the earlier ones. Light comes from above and in front.
    pub fn finish_layer(&mut self, is_far: bool) {
        for &index in &self.filled {
            let is_shaded = is_far || self.layer[index + 3 * SIZE - 2] == 0;
            self.pixels[index] = self.layer[index] + if is_shaded { SHADED } else { 0 };
            for neighbour in [index - SIZE, index - 1, index + 1, index + SIZE] {
                if self.layer[neighbour] == 0 {
                    self.pixels[neighbour] = INK;
                }
            }
        }
        self.filled.drain(..).for_each(|index| self.layer[index] = 0);
    }

    /// Crops it to what was drawn.
    pub fn into_sprite(self, group: u16, number: u16) -> Sprite {
        let drawn: Vec<usize> = (0..SIZE * SIZE).filter(|&index| self.pixels[index] != 0).collect();
        let extent = |part: fn(&usize) -> usize| -> RangeInclusive<usize> {
            drawn.iter().map(part).min().unwrap_or(0)..=drawn.iter().map(part).max().unwrap_or(0)
        };
        let (columns, rows) = (extent(|index| index % SIZE), extent(|index| index / SIZE));
        let pixels: Vec<u8> = rows.clone().flat_map(|y| &self.pixels[y * SIZE..][columns.clone()]).copied().collect();
        Sprite {
            group,
            number,
            axis: [AXIS.0 as i16 - *columns.start() as i16, AXIS.1 as i16 - *rows.start() as i16],
            width: columns.count() as u16,
            height: rows.count() as u16,
            format: sff::RLE8,
            depth: 8,
            data: sff::rle8(&pixels),
        }
    }
}

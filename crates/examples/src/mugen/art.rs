//! Reads `sprites.txt`, whose first lines describe its own syntax. It is our file, so a mistake in it panics.

use super::{
    canvas::{Outline, Point, SHADED, Shape},
    sff::Palette,
};

#[derive(Default)]
pub struct Art<'a> {
    /// Each name, and its red, green and blue in each palette.
    colours: Vec<(&'a str, Vec<[u8; 3]>)>,
    parts: Vec<(&'a str, Vec<Shape>)>,
    pub poses: Vec<Pose<'a>>,
}

#[derive(Clone)]
pub struct Pose<'a> {
    pub group: u16,
    pub number: u16,
    /// Its own `key=value` pairs, then those of the pose that it starts from.
    settings: Vec<(&'a str, &'a str)>,
    /// The parts that it adds: each name, with x, y, angle and size.
    pub props: Vec<(&'a str, Vec<f32>)>,
}

fn numbers(text: &str) -> Vec<f32> {
    text.split(',').map(|number| number.parse().expect("a number")).collect()
}

fn point(text: &str) -> Point {
    let numbers = numbers(text);
    Point(numbers[0], numbers[1])
}

impl Pose<'_> {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn point(&self, key: &str) -> Point {
        point(self.text(key).expect("every joint of a figure"))
    }

    pub fn angle(&self, key: &str) -> f32 {
        self.text(key).map_or(0.0, |text| numbers(text)[0])
    }
}

impl<'a> Art<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut art = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["colour", name, ref values @ ..] => {
                    art.colours.push((name, values.iter().map(|hex| rgb(hex)).collect()))
                }
                ["part", name] => art.parts.push((name, Vec::new())),
                ["sprite", name, ref words @ ..] => art.poses.push(art.pose(name, words)),
                ["on", ref words @ ..] => art.add_shape(words, true),
                ref words => art.add_shape(words, false),
            }
        }
        art
    }

    fn add_shape(&mut self, words: &[&str], is_marking: bool) {
        let points: Vec<Point> = words[2..].iter().map(|text| point(text)).collect();
        let outline = match (words[0], &points[..]) {
            ("oval", &[centre, radii]) => Outline::Oval { centre, radii },
            ("line", &[from, to, radii]) => Outline::Line { from, to, radii },
            ("triangle", &[first, second, third]) => Outline::Triangle([first, second, third]),
            _ => panic!("a shape that is not known"),
        };
        let colour = self.colours.iter().position(|(name, _)| *name == words[1]).expect("a known colour") as u8 + 1;
        self.parts.last_mut().expect("a part above the shape").1.push(Shape { outline, colour, is_marking });
    }

    fn pose(&self, name: &str, words: &[&'a str]) -> Pose<'a> {
        let key = |name| (point(name).0 as u16, point(name).1 as u16);
        let (group, number) = key(name);
        let mut pose = Pose { group, number, settings: Vec::new(), props: Vec::new() };
        for (name, value) in words.iter().map(|word| word.split_once('=').expect("key=value")) {
            match name.strip_prefix('+') {
                Some(part) => pose.props.push((part, numbers(value))),
                None => pose.settings.push((name, value)),
            }
        }
        if let Some((_, base)) = pose.settings.iter().find(|(name, _)| *name == "like") {
            let base = self.poses.iter().find(|other| (other.group, other.number) == key(base));
            pose.settings.extend(&base.expect("an earlier sprite").settings);
        }
        pose
    }

    pub fn part(&self, name: &str) -> &[Shape] {
        &self.parts.iter().find(|(other, _)| *other == name).expect("a known part").1
    }

    /// Each holds the colours from index 1, and their shaded forms [`SHADED`] further on.
    pub fn palettes(&self) -> Vec<Palette> {
        let palette = |choice: usize| {
            let mut palette = vec![[0; 4]; 2 * usize::from(SHADED)];
            for ((_, values), index) in self.colours.iter().zip(1..) {
                let [red, green, blue] = values[choice];
                let darker = |value: u8, share: f32| (f32::from(value) * share) as u8;
                palette[index] = [red, green, blue, 255];
                palette[index + usize::from(SHADED)] =
                    [darker(red, 0.82), darker(green, 0.76), darker(blue, 0.82), 255];
            }
            palette
        };
        (0..self.colours[0].1.len()).map(palette).collect()
    }
}

fn rgb(hex: &str) -> [u8; 3] {
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).expect("a colour in hex").to_be_bytes();
    [red, green, blue]
}

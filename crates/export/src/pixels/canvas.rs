//! Paints a drawing's items as SVG would.

use actionscope_draw::{Drawing, Item, Paint, Path, Rect, Step, Stroke, Theme};
use actionscope_model::Image;
use zeno::{Command, Fill, Join, Mask, Point, Scratch, Style, Transform};

use super::{font, sprite::Bitmap};

/// An animation shows a sprite for several ticks in a row, so the latest stay decoded.
const CACHED_SPRITES: usize = 8;
const RUN: usize = 16;
const UNCOVERED: [u8; RUN] = [0; RUN];
const COVERED: [u8; RUN] = [u8::MAX; RUN];

pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
    scale: f32,
    theme: Theme,
    scratch: Scratch,
    coverage: Vec<u8>,
    sprites: Vec<(Image, Option<Bitmap>)>,
}

/// Where the items being painted go, in pixels.
#[derive(Clone, Copy)]
struct Window {
    transform: Transform,
    clip: Rect,
}

impl Window {
    /// The whole pixels that the points reach with this margin, as left, top, right and bottom.
    fn reach(self, points: &[[f32; 2]], margin: f32) -> Option<[usize; 4]> {
        let placed = Rect::around(points)?.corners().map(|point| self.transform.transform_point(point.into()));
        let rect = Rect::around(&placed.map(|point| [point.x, point.y]))?.grown(margin, margin).intersection(self.clip);
        let sides = [rect.left.floor(), rect.top.floor(), rect.right.ceil(), rect.bottom.ceil()];
        (rect.width() > 0.0 && rect.height() > 0.0).then(|| sides.map(|side| side as usize))
    }
}

impl Canvas {
    /// Blank, and of the drawing's size.
    pub fn new(drawing: &Drawing, scale: f32, theme: Theme) -> Self {
        let [width, height] = [drawing.width, drawing.height].map(|side| ((side * scale) as usize).max(1));
        let pixels = vec![[0; 3]; width * height];
        Self { width, height, pixels, scale, theme, scratch: Scratch::new(), coverage: Vec::new(), sprites: Vec::new() }
    }

    pub fn paint(&mut self, drawing: &Drawing) {
        let clip = Rect::sized(0.0, 0.0, self.width as f32, self.height as f32);
        self.items(&drawing.items, Window { transform: Transform::scale(self.scale, self.scale), clip });
    }

    fn items(&mut self, items: &[Item], window: Window) {
        for item in items {
            match item {
                Item::Fill(path, paint) => self.shape(&commands(path), Fill::NonZero.into(), *paint, window),
                Item::Stroke(path, stroke) => self.stroke(path, *stroke, window),
                Item::Text(label) => {
                    self.shape(
                        &font::outline(label),
                        Fill::NonZero.into(),
                        Paint { ink: label.ink, opacity: 1.0 },
                        window,
                    );
                }
                Item::Sprite(image, matrix) => self.sprite(image, *matrix, window),
                Item::Group { items, .. } => self.items(items, window),
                Item::Inset(corner, drawing) => {
                    let Point { x, y } = window.transform.transform_point((*corner).into());
                    let clip = Rect::sized(x, y, drawing.width * self.scale, drawing.height * self.scale);
                    let transform = Transform { x, y, ..window.transform };
                    self.items(&drawing.items, Window { transform, clip: clip.intersection(window.clip) });
                }
            }
        }
    }

    fn stroke(&mut self, path: &Path, stroke: Stroke, window: Window) {
        let dashes = [stroke.dash; 2];
        let mut style = zeno::Stroke::new(stroke.width);
        style.join(Join::Miter).dash(if stroke.dash > 0.0 { &dashes } else { &[] }, 0.0);
        self.shape(&commands(path), style.into(), stroke.paint, window);
    }

    fn shape(&mut self, commands: &[Command], style: Style, paint: Paint, window: Window) {
        let mut points = Vec::new();
        for command in commands {
            let mut add = |added: &[Point]| points.extend(added.iter().map(|point| [point.x, point.y]));
            match *command {
                Command::MoveTo(end) | Command::LineTo(end) => add(&[end]),
                Command::QuadTo(control, end) => add(&[control, end]),
                Command::CurveTo(first, second, end) => add(&[first, second, end]),
                Command::Close => {}
            }
        }
        let margin = if let Style::Stroke(stroke) = style { stroke.width * self.scale } else { 0.0 };
        let Some([left, top, right, bottom]) = window.reach(&points, margin) else { return };
        let (width, height) = (right - left, bottom - top);
        self.coverage.clear();
        self.coverage.resize(width * height, 0);
        Mask::with_scratch(commands, &mut self.scratch)
            .style(style)
            .transform(Some(window.transform.then_translate(-(left as f32), -(top as f32))))
            .size(width as u32, height as u32)
            .render_into(&mut self.coverage, None);

        let [_, color @ ..] = paint.ink.color(self.theme).to_be_bytes();
        let (opacity, colors) = ((paint.opacity * 256.0) as u32, [color; RUN]);
        let alpha = |covered: u8| (u32::from(covered) * opacity / 256) as u8;
        for (row, coverage) in self.pixels.chunks_mut(self.width).skip(top).zip(self.coverage.chunks(width)) {
            // Most of a shape's box is wholly inside it or wholly outside.
            for (pixels, coverage) in row[left..right].chunks_mut(RUN).zip(coverage.chunks(RUN)) {
                match coverage.as_array() {
                    Some(&UNCOVERED) => {}
                    Some(&COVERED) => {
                        for (channel, &added) in pixels.as_flattened_mut().iter_mut().zip(colors.as_flattened()) {
                            *channel = mix(*channel, added, alpha(u8::MAX));
                        }
                    }
                    _ => {
                        for (pixel, &covered) in pixels.iter_mut().zip(coverage) {
                            blend(pixel, color, alpha(covered));
                        }
                    }
                }
            }
        }
    }

    /// Takes the nearest pixel of the image, which keeps pixel art crisp.
    fn sprite(&mut self, image: &Image, [a, b, c, d, x, y]: [f32; 6], window: Window) {
        let cached = self.sprites.iter().position(|(cached, _)| cached == image);
        let entry = cached.map_or_else(|| (image.clone(), Bitmap::decode(image)), |index| self.sprites.remove(index));
        self.sprites.truncate(CACHED_SPRITES);
        self.sprites.insert(0, entry);
        let Some(bitmap) = &self.sprites[0].1 else { return };

        let transform = Transform::new(a, b, c, d, x, y).then(&window.transform);
        let (width, height) = (bitmap.width as f32, bitmap.height as f32);
        let reach = Window { transform, ..window }.reach(&[[0.0, 0.0], [width, height]], 0.0);
        let (Some([left, top, right, bottom]), Some(inverse)) = (reach, transform.invert()) else { return };
        let source =
            |column: usize, row: usize| inverse.transform_point(Point::new(column as f32 + 0.5, row as f32 + 0.5));
        let within = |along: f32, size: f32| (0.0..size).contains(&along).then_some(along as usize);
        // Unless it is turned, every row takes the same columns of the image.
        let columns: Option<Vec<_>> =
            (b == 0.0 && c == 0.0).then(|| (left..right).map(|column| within(source(column, top).x, width)).collect());
        for (row, pixels) in self.pixels.chunks_mut(self.width).enumerate().take(bottom).skip(top) {
            let level = within(source(left, row).y, height);
            for (offset, pixel) in pixels[left..right].iter_mut().enumerate() {
                let place = match &columns {
                    Some(columns) => columns[offset].zip(level),
                    None => {
                        let Point { x, y } = source(left + offset, row);
                        within(x, width).zip(within(y, height))
                    }
                };
                if let Some((color, alpha)) = place.map(|(x, y)| bitmap.pixel(x, y)) {
                    blend(pixel, color, alpha);
                }
            }
        }
    }
}

fn commands(path: &Path) -> Vec<Command> {
    let command = |step: &Step| match *step {
        Step::Move(end) => Command::MoveTo(end.into()),
        Step::Line(end) => Command::LineTo(end.into()),
        Step::Curve([first, second, end]) => Command::CurveTo(first.into(), second.into(), end.into()),
        Step::Close => Command::Close,
    };
    path.0.iter().map(command).collect()
}

fn blend(pixel: &mut [u8; 3], color: [u8; 3], alpha: u8) {
    match alpha {
        0 => {}
        u8::MAX => *pixel = color,
        _ => *pixel = [0, 1, 2].map(|channel| mix(pixel[channel], color[channel], alpha)),
    }
}

fn mix(under: u8, over: u8, alpha: u8) -> u8 {
    ((u16::from(under) * u16::from(!alpha) + u16::from(over) * u16::from(alpha) + 127) / 255) as u8
}

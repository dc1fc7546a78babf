//! A drawing as SVG. It has no style attribute, style element or id, so it suits a strict CSP and any number on a page.

use crate::{Anchor, Drawing, Ink, Item, Label, Markup, Paint, Path, Step, Target, Theme, printable, sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Styling {
    /// For the DOM, with `www/drawing.css`. Colours follow the page's theme, and clickable parts are marked.
    Page,
    /// A file with its own colours, background and legend.
    Standalone,
}

impl Drawing {
    pub fn to_svg(&self, styling: Styling) -> String {
        match styling {
            Styling::Page => Svg::new(None).document(self),
            Styling::Standalone => sheet("", vec![(String::new(), self.clone())]).to_svg_file(Theme::Light),
        }
    }

    /// A file of this drawing as it is. [`sheet`] gives it a background and a legend.
    pub fn to_svg_file(&self, theme: Theme) -> String {
        Svg::new(Some(theme)).document(self)
    }
}

impl Item {
    /// One element, for inside a drawing that has [`Styling::Page`].
    pub fn to_svg(&self) -> String {
        let mut svg = Svg::new(None);
        svg.item(self);
        svg.out.into()
    }
}

struct Svg {
    out: Markup,
    /// With none, it is for the page.
    theme: Option<Theme>,
}

impl Svg {
    fn new(theme: Option<Theme>) -> Self {
        Self { out: Markup::default(), theme }
    }

    fn raw(&mut self, markup: &'static str) {
        self.out.raw(markup);
    }

    fn numbers(&mut self, numbers: &[f32], decimals: u32) {
        for (index, &number) in numbers.iter().enumerate() {
            self.out.raw(if index == 0 { "" } else { " " }).number(number, decimals);
        }
    }

    fn attribute(&mut self, name: &'static str, value: &str) {
        self.out.attribute(name, value);
    }

    fn measure(&mut self, name: &'static str, numbers: &[f32]) {
        self.out.raw(" ").raw(name).raw("=\"");
        self.numbers(numbers, 2);
        self.raw("\"");
    }

    fn ink(&mut self, name: &'static str, ink: Ink) {
        let color = match self.theme {
            Some(theme) => format!("#{:06x}", ink.color(theme)),
            None => format!("var(--{})", ink.variable()),
        };
        self.attribute(name, &color);
    }

    fn paint(&mut self, [color, opacity]: [&'static str; 2], paint: Paint) {
        self.ink(color, paint.ink);
        if paint.opacity < 1.0 {
            self.measure(opacity, &[paint.opacity]);
        }
    }

    fn document(mut self, drawing: &Drawing) -> String {
        if self.theme.is_some() {
            self.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
            self.raw(r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#);
            self.attribute("font-family", "'Segoe UI', 'Noto Sans', 'Liberation Sans', Arial, sans-serif");
            // For renderers that do not know `pixelated`.
            self.attribute("image-rendering", "optimizeSpeed");
        } else {
            self.raw(r#"<svg class="drawing""#);
        }
        self.attribute("fill", "none");
        self.measure("viewBox", &[0.0, 0.0, drawing.width, drawing.height]);
        self.viewport(drawing);
        self.out.into()
    }

    /// Finishes an `svg` element whose tag is open.
    fn viewport(&mut self, drawing: &Drawing) {
        self.measure("width", &[drawing.width]);
        self.measure("height", &[drawing.height]);
        self.raw(">");
        drawing.items.iter().for_each(|item| self.item(item));
        self.raw("</svg>");
    }

    /// Leaves the tag open.
    fn path(&mut self, path: &Path) {
        self.raw("<path d=\"");
        for step in &path.0 {
            let (letter, numbers) = match step {
                Step::Move(point) => ("M", &point[..]),
                Step::Line(point) => ("L", &point[..]),
                Step::Curve(points) => ("C", points.as_flattened()),
                Step::Close => ("Z", &[][..]),
            };
            self.raw(letter);
            self.numbers(numbers, 2);
        }
        self.raw("\"");
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Fill(path, paint) => {
                self.path(path);
                self.paint(["fill", "fill-opacity"], *paint);
                self.raw("/>");
            }
            Item::Stroke(path, stroke) => {
                self.path(path);
                self.paint(["stroke", "stroke-opacity"], stroke.paint);
                self.measure("stroke-width", &[stroke.width]);
                if stroke.dash > 0.0 {
                    self.measure("stroke-dasharray", &[stroke.dash]);
                }
                self.raw("/>");
            }
            Item::Text(label) => self.label(label),
            Item::Sprite(image, matrix) => {
                self.raw("<image image-rendering=\"pixelated\" transform=\"matrix(");
                self.numbers(matrix, 4);
                self.raw(")\"");
                self.measure("width", &[image.width as f32]);
                self.measure("height", &[image.height as f32]);
                self.attribute(if self.theme.is_some() { "xlink:href" } else { "href" }, &printable(&image.data_url()));
                self.raw("/>");
            }
            Item::Group { title, target, items } => {
                self.group(title, target.as_ref().filter(|_| self.theme.is_none()), items);
            }
            Item::Inset([x, y], drawing) => {
                self.raw("<svg");
                self.measure("x", &[*x]);
                self.measure("y", &[*y]);
                self.viewport(drawing);
            }
        }
    }

    fn label(&mut self, label: &Label) {
        self.raw("<text");
        self.measure("x", &label.at[..1]);
        self.measure("y", &label.at[1..]);
        self.measure("font-size", &[label.size]);
        self.ink("fill", label.ink);
        self.raw(match label.anchor {
            Anchor::Start => "",
            Anchor::Middle => " text-anchor=\"middle\"",
            Anchor::End => " text-anchor=\"end\"",
        });
        self.raw(if label.bold { " font-weight=\"600\">" } else { ">" });
        self.out.text(&label.text);
        self.raw("</text>");
    }

    fn group(&mut self, title: &str, target: Option<&(Target, Path)>, items: &[Item]) {
        self.raw("<g");
        match target {
            Some((Target::Span { lane, index }, _)) => self.attribute("data-span", &format!("{lane},{index}")),
            Some((Target::Node(index), _)) => self.attribute("data-node", &index.to_string()),
            Some((Target::Edge(index), _)) => self.attribute("data-edge", &index.to_string()),
            None => {}
        }
        self.raw("><title>");
        self.out.text(title);
        self.raw("</title>");
        items.iter().for_each(|item| self.item(item));
        if let Some((_, outline)) = target {
            self.path(outline);
            self.raw(" class=\"outline\"/>");
        }
        self.raw(if self.theme.is_some() { "</g>\n" } else { "</g>" });
    }
}

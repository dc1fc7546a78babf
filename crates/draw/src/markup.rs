//! HTML and SVG as text. Only literals are written as they are, so users' text always stays text.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup(String);

impl Markup {
    pub fn raw(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    /// Also fit for a value in double quotes.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut written = 0;
        for (index, byte) in text.bytes().enumerate() {
            let entity = match byte {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'"' => "&quot;",
                _ => continue,
            };
            self.0.extend([&text[written..index], entity]);
            written = index + 1;
        }
        self.0.push_str(&text[written..]);
        self
    }

    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"").text(value).raw("\"")
    }

    /// Rounded, with no zeros at its end. A picture has thousands, and the standard way takes several times as long.
    pub(crate) fn number(&mut self, number: f32, decimals: u32) -> &mut Self {
        let unit = 10_u64.pow(decimals);
        let scaled = Some((number * unit as f32).round()).filter(|scaled| scaled.is_finite()).unwrap_or_default();
        let size = scaled.abs() as u64;
        self.raw(if scaled < 0.0 { "-" } else { "" });
        let (mut rest, mut place) = (size, 10_u64.pow(size.max(unit).ilog10()));
        while place >= unit || rest > 0 {
            self.raw(if place == unit / 10 { "." } else { "" });
            self.0.push(char::from(b'0' + (rest / place) as u8));
            (rest, place) = (rest % place, place / 10);
        }
        self
    }
}

impl From<Markup> for String {
    fn from(markup: Markup) -> Self {
        markup.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_and_short() {
        let mut markup = Markup::default();
        for number in [0.0, -0.001, 0.05, -0.5, 1.0, 10.0, 12.345_6, 100.2, 60_000.5, f32::NAN, f32::INFINITY] {
            markup.number(number, 2).raw(" ");
        }
        assert_eq!(String::from(markup), "0 0 0.05 -0.5 1 10 12.35 100.2 60000.5 0 0 ");
    }

    #[test]
    fn text_cannot_leave_its_element_or_attribute() {
        let mut markup = Markup::default();
        markup.raw("<a").attribute("title", "\"><b é").raw(">").text("</a>&lt;");
        assert_eq!(String::from(markup), "<a title=\"&quot;&gt;&lt;b é\">&lt;/a&gt;&amp;lt;");
    }
}

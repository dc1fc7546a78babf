//! Pictures that stand alone.

use crate::{Drawing, Ink, Item, Label, Rect, text};

const MARGIN: f32 = 12.0;
const LINE: f32 = 18.0;
/// Leaves room for a legend or a caption under a small picture.
const MIN_WIDTH: f32 = 280.0;

/// Stacks drawings on a background, each under its caption and over its legend.
pub fn sheet(heading: &str, parts: Vec<(String, Drawing)>) -> Drawing {
    let width = parts.iter().fold(MIN_WIDTH, |width, (_, part)| width.max(part.width)).ceil();
    let mut sheet = Drawing::sized(width + 2.0 * MARGIN, MARGIN);
    // Bold text is wider.
    for line in text::wrap(heading, text::BODY * 1.08, width, 4) {
        sheet.text(Label::new(&line, [MARGIN, sheet.height + LINE / 2.0], text::BODY, Ink::Text).bold());
        sheet.height += LINE;
    }
    for (caption, part) in parts {
        sheet.height += if sheet.items.is_empty() { 0.0 } else { 6.0 };
        if !caption.is_empty() {
            let caption = text::fit(&caption, text::SMALL, width);
            sheet.text(Label::new(&caption, [MARGIN, sheet.height + LINE / 2.0 - 2.0], text::SMALL, Ink::Muted));
            sheet.height += LINE;
        }
        let legend = part.legend_strip(width);
        for inset in [part, legend].into_iter().filter(|inset| inset.height > 0.0) {
            let top = sheet.height;
            sheet.height += inset.height.ceil() + 4.0;
            sheet.items.push(Item::Inset([MARGIN, top], inset));
        }
    }
    sheet.height += MARGIN - 4.0;
    sheet.fill_rect(Rect::sized(0.0, 0.0, sheet.width, sheet.height), Ink::Background.solid());
    sheet.items.rotate_right(1);
    sheet
}

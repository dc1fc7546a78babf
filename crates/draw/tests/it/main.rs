mod graph;
mod stage;
mod timeline;

use actionscope_draw::{Drawing, Ink, Item, Path, Rect, Step, Styling, Target, Theme};
use actionscope_model::Tone;
use proptest::test_runner::{Config, RngSeed};

const TONES: [Tone; 12] = {
    use Tone::*;
    [Neutral, Muted, Accent, Startup, Active, Recovery, Stun, Pause, Invulnerable, Window, Good, Bad]
};

fn config() -> Config {
    Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn points(path: &Path) -> Vec<[f32; 2]> {
    let of_step = |step: &Step| match *step {
        Step::Move(point) | Step::Line(point) | Step::Curve([.., point]) => Some(point),
        Step::Close => None,
    };
    path.0.iter().filter_map(of_step).collect()
}

fn outline(drawing: &Drawing, wanted: Target) -> &Path {
    let of_item = |item| match item {
        &Item::Group { target: Some((target, ref outline)), .. } if target == wanted => Some(outline),
        _ => None,
    };
    drawing.items.iter().find_map(of_item).unwrap()
}

fn bounds(drawing: &Drawing, target: Target) -> Rect {
    Rect::around(&points(outline(drawing, target))).unwrap()
}

fn overlap(one: Rect, other: Rect) -> bool {
    let shared = one.intersection(other);
    shared.width() > 0.0 && shared.height() > 0.0
}

/// Both forms parse, and hold nothing that a strict CSP or a wiki would refuse.
fn assert_plain_svg(drawing: &Drawing) {
    assert!(drawing.width.is_finite() && drawing.height.is_finite());
    for styling in [Styling::Page, Styling::Standalone] {
        let svg = drawing.to_svg(styling);
        for node in roxmltree::Document::parse(&svg).unwrap().descendants().filter(|node| node.is_element()) {
            assert!(["svg", "g", "title", "path", "text", "image"].contains(&node.tag_name().name()));
            assert!(
                node.attributes()
                    .all(|found| !["style", "id"].contains(&found.name()) && !found.name().starts_with("on"))
            );
        }
    }
}

#[test]
fn the_style_sheet_has_the_colours_that_exports_use() {
    let sheet = include_str!("../../../../www/drawing.css");
    for ink in TONES.map(Ink::Tone) {
        let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| ink.color(theme));
        let line = format!("--{}: light-dark(#{light:06x}, #{dark:06x});", ink.variable());
        assert!(sheet.contains(&line), "www/drawing.css lacks {line}");
    }
}

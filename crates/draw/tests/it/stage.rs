use actionscope_draw::{Camera, Item, StageStyle, Styling, legend, stage};
use actionscope_model::{Actor, BoxKind, Image, Scene, Sprite, Stage, StageBox};
use proptest::prelude::*;

use crate::{assert_plain_svg, config};

fn actor(x: f32, kind: BoxKind) -> Actor {
    Actor {
        x,
        sprite: Some(Sprite { x, axis_x: 10.0, axis_y: 90.0, scale_x: -1.0, scale_y: 1.0, ..Sprite::default() }),
        boxes: vec![StageBox { kind, left: x - 15.0, top: -90.0, right: x + 15.0, bottom: 0.0 }],
        ..Actor::default()
    }
}

fn stage_of(scenes: impl IntoIterator<Item = Vec<Actor>>) -> Stage {
    let scenes = scenes.into_iter().map(|actors| Scene { actors, walls: vec![-20.0] }).collect();
    Stage { scenes, images: vec![Image::from_png(40, 90, b"pixels")], ..Stage::default() }
}

#[test]
fn the_camera_holds_the_fighters_and_lets_a_projectile_leave() {
    let scenes = [0.0, 100.0].map(|x| vec![actor(x, BoxKind::Push), actor(x * 50.0, BoxKind::Attack)]);
    let view = Camera::over(&stage_of(scenes)).view;
    assert!(
        view.left < -30.0 && (115.0..300.0).contains(&view.right) && view.top < -90.0 && view.bottom > 0.0,
        "{view:?}"
    );
}

#[test]
fn a_mirrored_sprite_keeps_its_axis_in_place() {
    let shape = stage_of([vec![actor(50.0, BoxKind::Hurt)]]);
    let view = Camera::over(&shape).view;
    let drawing = stage(&shape, 0, &StageStyle::default());
    let matrix = drawing.items.iter().find_map(|item| match item {
        Item::Group { items, .. } => {
            if let Item::Sprite(_, matrix) = items[0] {
                Some(matrix)
            } else {
                None
            }
        }
        _ => None,
    });
    assert_eq!(matrix, Some([-1.0, 0.0, 0.0, 1.0, 60.0 - view.left, -90.0 - view.top]));
}

#[test]
fn toggles_remove_parts_and_keep_the_camera() {
    let shape = stage_of([vec![actor(0.0, BoxKind::Hurt)], vec![actor(0.0, BoxKind::Attack)]]);
    let full = stage(&shape, 0, &StageStyle::default());
    let bare = stage(&shape, 0, &StageStyle { sprites: false, boxes: false, ..StageStyle::default() });
    assert_eq!((bare.width, bare.height), (full.width, full.height));
    for part in ["<image", "Hurt box"] {
        assert!(full.to_svg(Styling::Page).contains(part) && !bare.to_svg(Styling::Page).contains(part));
    }
    assert_eq!(legend(&shape).into_iter().map(|entry| entry.label).collect::<Vec<_>>(), ["Attack", "Hurt"]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_stage_draws(x in proptest::num::f32::ANY, angle in proptest::num::f32::ANY, image in 0..2_usize, scene in 0..2_usize) {
        let sprite = Some(Sprite { image, x, angle, scale_x: angle, scale_y: 1.0, ..Sprite::default() });
        let shape = stage_of([vec![Actor { sprite, ..actor(x, BoxKind::Hurt) }]]);
        assert_plain_svg(&stage(&shape, scene, &StageStyle::default()));
    }
}

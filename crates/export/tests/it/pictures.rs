use std::io::Cursor;

use actionscope_export::Format;
use actionscope_model::{Answer, Image, Stage};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{bytes, samples, written};

/// Its width and its pixels.
fn png(answer: &Answer, options: &[&str]) -> (u32, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes(answer, Format::Png, options).unwrap())).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut samples).unwrap().width, samples.as_chunks().0.to_vec())
}

/// Each frame's delay, and the screen after it.
fn gif(answer: &Answer, options: &[&str]) -> Vec<(u16, Vec<[u8; 3]>)> {
    let mut decoder = gif::Decoder::new(Cursor::new(bytes(answer, Format::Gif, options).unwrap())).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let palette = frame.palette.as_ref().unwrap().as_chunks().0;
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (position, &index) in
            frame.buffer.iter().enumerate().filter(|(_, index)| Some(**index) != frame.transparent)
        {
            screen[(top + position / across) * width + left + position % across] = palette[usize::from(index)];
        }
        frames.push((frame.delay, screen.clone()));
    }
    frames
}

fn sprite_pixels(pixels: &[[u8; 3]]) -> usize {
    pixels.iter().filter(|pixel| **pixel == samples::SPRITE_COLOR).count()
}

#[test]
fn a_still_shows_the_first_attack_unless_told_otherwise() {
    let answer = samples::simulation("Jab");
    assert!(written(&answer, Format::Svg, &[]).contains(">Tick 3<"));
    assert!(written(&answer, Format::Svg, &["at-tick=6"]).contains(">Tick 6<"));
    assert!(bytes(&answer, Format::Svg, &["at-tick=7"]).unwrap_err().is_usage());
}

#[test]
fn a_still_trusts_the_meter_over_a_stray_attack_box() {
    let mut stage = samples::stage("Jab");
    stage.scenes[0] = stage.scenes[2].clone();
    let answer = Answer::of(stage).with_panel("", samples::timeline("Jab"));
    assert!(written(&answer, Format::Svg, &["panel=stage"]).contains(">Tick 3<"));
}

#[test]
fn a_sprite_is_scaled_by_whole_pixels() {
    let answer = Answer::of(samples::stage("Jab"));
    let (width, pixels) = png(&answer, &["scale=1"]);
    assert_eq!(sprite_pixels(&pixels), (20 * 4) * (20 * 4));
    assert_eq!(png(&answer, &[]).0, width * 2);
    assert_eq!(sprite_pixels(&png(&answer, &["hide=sprites"]).1), 0);
}

#[test]
fn a_png_has_the_theme_and_its_text() {
    let [light, dark] = ["theme=light", "theme=dark"].map(|theme| png(&Answer::of(samples::graph("Jab")), &[theme]).1);
    assert_eq!([light[0], dark[0]], [[0xff; 3], [0x16, 0x18, 0x1d]]);
    assert!(light.contains(&[0x1c, 0x20, 0x28]));
}

#[test]
fn a_gif_frame_matches_the_still() {
    let mut stage = samples::stage("Jab");
    // The first scene lies within the second, so the animation and the still have one camera.
    stage.scenes = vec![stage.scenes[3].clone(), stage.scenes[2].clone()];
    let answer = Answer::of(stage);
    let (_, screen) = gif(&answer, &[]).pop().unwrap();
    let (_, still) = png(&answer, &["scale=1"]);
    assert_eq!((screen.len(), sprite_pixels(&screen)), (still.len(), sprite_pixels(&still)));
    assert!(screen.as_flattened().iter().zip(still.as_flattened()).all(|(one, other)| one.abs_diff(*other) < 16));
}

#[test]
fn a_long_meter_fits_the_picture() {
    let timeline = actionscope_model::Timeline { end: 400, ..samples::timeline("Jab") };
    assert!((760..=785).contains(&png(&Answer::of(timeline), &["scale=1"]).0));
}

#[test]
fn a_gif_keeps_time() {
    let delays =
        |options| gif(&samples::simulation("Jab"), options).into_iter().map(|(delay, _)| delay).collect::<Vec<_>>();
    assert_eq!(delays(&[]), [2, 2, 2, 2, 2, 52]);
    assert_eq!(delays(&["slow-motion=2"]), [3, 4, 3, 3, 4, 53]);
}

#[test]
fn a_huge_picture_is_refused() {
    let error = bytes(&Answer::of(samples::stage("Jab")), Format::Png, &["width=8000", "scale=8"]).unwrap_err();
    assert!(error.message.contains("too large"));
}

#[test]
fn a_broken_sprite_is_left_out() {
    let stage = Stage { images: vec![Image::from_png(20, 20, b"not a PNG")], ..samples::stage("Jab") };
    assert_eq!(sprite_pixels(&png(&Answer::of(stage), &[]).1), 0);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_numbers_make_a_picture(numbers in [proptest::num::f32::ANY; 4], end: i32) {
        let mut stage = samples::stage("Jab");
        let actor = &mut stage.scenes[2].actors[0];
        let sprite = actor.sprite.as_mut().unwrap();
        [sprite.scale_x, sprite.angle, actor.boxes[0].left, actor.y] = numbers;
        let timeline = actionscope_model::Timeline { end, ..samples::timeline("Jab") };
        let (width, _) = png(&Answer::of(stage).with_panel("", timeline), &["width=200", "scale=0.25"]);
        prop_assert!(width >= 76);
    }
}

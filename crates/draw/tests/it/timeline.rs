use actionscope_draw::{Styling, Target, timeline};
use actionscope_model::{Lane, Marker, Span, Timeline};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{TONES, assert_plain_svg, bounds, config, overlap};

fn one_lane(end: i32, meter: bool, spans: &[(i32, i32)]) -> Timeline {
    let spans = spans.iter().map(|&(start, end)| Span { start, end, ..Span::default() }).collect();
    Timeline {
        unit: "tick".into(),
        start: 1,
        end,
        lanes: vec![Lane { label: "P1".into(), meter, spans }],
        ..Timeline::default()
    }
}

#[test]
fn it_fits_the_width_until_cells_would_be_too_narrow() {
    assert!(timeline(&one_lane(60, true, &[]), 600.0).0.width <= 600.0);
    assert_eq!(timeline(&one_lane(400, true, &[]), 600.0).1.unit_width, 7.0);
}

#[test]
fn the_axis_maps_both_ways() {
    let (_, axis) = timeline(&one_lane(90, false, &[]), 500.0);
    assert!((1..90).all(|unit| axis.unit_at(axis.x(unit) + 1.0) == unit));
    assert_eq!([axis.unit_at(-50.0), axis.unit_at(1e9)], [1, 89]);
    assert_eq!([axis.lane_at(0.0), axis.lane_at(axis.lanes[0].start)], [None, Some(0)]);
}

#[test]
fn a_meter_shows_each_length_and_where_the_span_is() {
    let (drawing, axis) = timeline(&one_lane(30, true, &[(1, 4), (4, 21)]), 600.0);
    assert_eq!(bounds(&drawing, Target::Span { lane: 0, index: 1 }).left, axis.x(4));
    let svg = drawing.to_svg(Styling::Page);
    assert!(svg.contains("<g data-span=\"0,1\"><title>ticks 4 to 20 (17)</title>"));
    assert!(svg.contains("font-weight=\"600\">17</text>"));
}

fn unit() -> impl Strategy<Value = i32> {
    prop_oneof![8 => -5..120, 1 => any::<i32>(), 1 => select(vec![i32::MIN, i32::MAX])]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn spans_never_hide_each_other(meter: bool, spans in vec((1..50, 0..20), 0..12)) {
        let spans: Vec<_> = spans.into_iter().map(|(start, length)| (start, start + length)).collect();
        let (drawing, _) = timeline(&one_lane(70, meter, &spans), 700.0);
        let rects: Vec<_> = (0..spans.len()).map(|index| bounds(&drawing, Target::Span { lane: 0, index }).grown(-0.6, -0.6)).collect();
        for (index, &rect) in rects.iter().enumerate() {
            prop_assert!(rects[..index].iter().all(|&other| !overlap(rect, other)));
        }
    }

    #[test]
    fn any_timeline_draws(
        (start, end, at) in (unit(), unit(), unit()),
        width in prop_oneof![0.0..2000.0_f32, Just(f32::NAN)],
        meter: bool,
        label in "(?s).{0,30}",
        spans in vec((unit(), unit(), select(TONES.to_vec())), 0..40),
    ) {
        let span = |(start, end, tone)| Span { start, end, tone, label: label.clone(), note: label.clone(), ..Span::default() };
        let shape = Timeline {
            unit: label.clone(),
            start,
            end,
            lanes: vec![Lane { label: label.clone(), meter, spans: spans.into_iter().map(span).collect() }],
            markers: vec![Marker { at, label: label.clone(), ..Marker::default() }],
            legend: TONES.map(|tone| (tone, label.clone())).into(),
            input: None,
        };
        let (drawing, _) = timeline(&shape, width);
        prop_assert!(drawing.width < 31_000.0);
        assert_plain_svg(&drawing);
    }
}

use actionscope_model::*;

pub const SPRITE_COLOR: [u8; 3] = [200, 30, 170];

pub fn moves(name: &str) -> Answer {
    let mut table = Table::new([
        Column::number("state", "State").hidden(),
        Column::text("name", "Name"),
        Column::number("startup", "Startup"),
        Column::text("active", "Active"),
        Column::number("recovery", "Recovery"),
        Column::number("on_guard", "On guard"),
    ]);
    let active = Cell::new(vec![vec![4, 5], vec![10, 13]]).shown_as("2(4)4");
    let unsure = Cell::new(9).with_origin(Origin::Unsure).with_note("It uses Random.");
    let default = Cell::new(0).with_origin(Origin::Default);
    table.rows = vec![
        Row::new(200, cells![200, name.to_owned(), 4, active, 5, Cell::new(4).shown_as("+4")]).of_item(200),
        Row::new(1000, cells![1000, "波動", unsure, Value::Null, default, -3]).of_item(1000),
    ];
    Answer::of(table)
}

pub fn graph(name: &str) -> Graph {
    let node = |label: &str| Node { label: label.into(), ..Node::default() };
    let edge = |from, to, label: &str, dashed| Edge { from, to, label: label.into(), dashed, ..Edge::default() };
    let edges = vec![edge(0, 1, name, false), edge(1, 0, "", true), edge(0, 9, "", false)];
    Graph { nodes: vec![node(name), node("Finisher")], edges, legend: Vec::new() }
}

pub fn timeline(name: &str) -> Timeline {
    let span = |start, end, tone| Span { start, end, tone, ..Span::default() };
    let spans = vec![span(1, 3, Tone::Startup), span(3, 5, Tone::Active), span(1, 2, Tone::Invulnerable)];
    let legend = [(Tone::Startup, "Startup"), (Tone::Active, "Active"), (Tone::Invulnerable, "Invulnerable")];
    Timeline {
        unit: "tick".into(),
        start: 1,
        end: 7,
        lanes: vec![Lane { label: name.into(), meter: true, spans }],
        legend: legend.map(|(tone, meaning)| (tone, meaning.into())).into(),
        ..Timeline::default()
    }
}

/// Six ticks of a square that moves to the right, and attacks on the third.
pub fn stage(name: &str) -> Stage {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 20, 20);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&SPRITE_COLOR[..]);
    encoder.write_header().unwrap().write_image_data(&[0; 400]).unwrap();
    let scene = |tick: u8| {
        let x = f32::from(tick) * 10.0;
        let attack = StageBox { kind: BoxKind::Attack, left: x + 30.0, top: -40.0, right: x + 50.0, bottom: -30.0 };
        let sprite = Some(Sprite { x, y: -30.0, scale_x: 1.0, scale_y: 1.0, ..Sprite::default() });
        let boxes = Vec::from_iter((tick == 3).then_some(attack));
        Scene { actors: vec![Actor { label: name.into(), x, sprite, boxes, ..Actor::default() }], walls: Vec::new() }
    };
    Stage { start: 1, scenes: (1..7).map(scene).collect(), images: vec![Image::from_png(20, 20, &file)], drag: None }
}

pub fn simulation(name: &str) -> Answer {
    let check = Check {
        number: Some(7),
        label: "Boxes overlap".into(),
        verdict: Verdict::Fail,
        values: name.into(),
        source: None,
    };
    let decision = Decision { start: 3, end: 5, title: "Missed".into(), checks: vec![check], ..Decision::default() };
    Answer { summary: vec![Fact::new("hits", "Hits", 0), Fact::new("seed", "", 7)], ..Answer::default() }
        .with_headline(name)
        .with_panel("", stage(name))
        .with_panel(name, timeline(name))
        .with_panel("Why", Trace { unit: "tick".into(), decisions: vec![decision], decisive: None })
        .with_note(Diagnostic::note("assumed", name))
}

pub fn listing(name: &str) -> Listing {
    let line = |number, depth| Line {
        number,
        depth,
        segments: vec![Segment::new(name.to_owned(), Style::Name)],
        ..Line::default()
    };
    Listing { lines: vec![line(Some(1), 0), line(None, 1)], monospace: false }
}

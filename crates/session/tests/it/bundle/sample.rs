//! What `tests/version-1.json` holds: every shape, with every field set.

use actionscope_model::*;

const ONE_PIXEL: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\
    \0\0\0\rIDATx\xdac\xf8\xcf\xc0\xf0\x1f\0\x05\0\x01\xffV\xc7/\r\0\0\0\0IEND\xaeB`\x82";

const TONES: [Tone; 12] = {
    use Tone::*;
    [Neutral, Muted, Accent, Startup, Active, Recovery, Stun, Pause, Invulnerable, Window, Good, Bad]
};

/// A subject whose files are in this folder.
pub struct Sample(pub &'static str);

impl Library for Sample {
    fn catalog(&self) -> Catalog {
        let entry = SubjectEntry {
            id: "Hero".into(),
            name: "Hero".into(),
            path: if self.0.is_empty() { String::new() } else { path::join(self.0, "hero.def") },
            engine: "mugen".into(),
            engine_title: "M.U.G.E.N".into(),
        };
        Catalog { subjects: vec![entry], problems: Vec::new() }
    }

    fn overview(&self, _subject: &str) -> Result<Overview> {
        let item = |key: &str, label: &str| Item {
            key: key.into(),
            label: label.into(),
            badge: "5X".into(),
            group: "Normals".into(),
        };
        let state = ViewOption::new("state", "State", OptionKind::Number, "The move.").defaulting_to(200).advanced();
        Ok(Overview {
            facts: vec![Fact::new("author", "Author", "Nobody")],
            views: vec![
                View::new("moves", "Moves", "A table."),
                View::new("sim", "Lab", "A stage, a timeline and a trace.").with(state).following_selection(),
                View::new("flow", "Flow", "A graph."),
                View::new("events", "Events", "A listing."),
            ],
            outline: Outline {
                title: "States".into(),
                option: "state".into(),
                items: vec![item("200", "200 Jab"), item("210", "210 Kick")],
            },
            problems: Vec::new(),
        })
    }

    fn answer(&self, _subject: &str, query: &Query) -> Result<Answer> {
        let note = Diagnostic::warning("missing-sprite", format!("{} lacks a sprite, at vel x/2", self.place().file));
        Ok(match query.view.as_str() {
            "moves" => Answer::of(self.table()).with_note(note.at(self.place()).with_fix("Add it.").with_link(link())),
            "flow" => Answer::of(graph()),
            "events" => Answer::of(self.listing()),
            _ => Answer { summary: vec![Fact::new("damage", "Damage", 25)], ..Answer::default() }
                .with_headline(format!("State {} hits", query.text("state").unwrap_or_default()))
                .with_panel("Stage", stage())
                .with_panel("Timeline", self.timeline())
                .with_panel("Why", self.trace()),
        })
    }
}

impl Sample {
    fn place(&self) -> Location {
        Location { file: path::join(self.0, "hero.cns").into(), line: Some(12), bytes: Some((300, 340)) }
    }

    fn table(&self) -> Table {
        let columns = [
            Column::text("name", "Name").with_help("The move."),
            Column::number("on_hit", "On hit"),
            Column::number("speed", "Speed"),
            Column::text("active", "Active"),
            Column::text("low", "Low"),
            Column::text("cancel", "Cancel"),
            Column::text("place", "Place").hidden(),
        ];
        let cells = cells![
            Cell::new("Jab ジャブ").with_link(link()),
            Cell::new(4).shown_as("+4").with_origin(Origin::Simulated),
            Cell::new(-2.5).with_origin(Origin::Default),
            Cell::new(vec![vec![4, 5], vec![10, 13]]).with_origin(Origin::Unsure).with_note("It depends on chance."),
            true,
            Value::Null,
            self.place().to_string(),
        ];
        Table {
            rows: vec![Row::new("jab", cells).of_item(200).at(self.place()).with_link(link())],
            ranking: Some(Sort { column: 1, descending: true }),
            empty: "No moves.".into(),
            ..Table::new(columns)
        }
    }

    fn listing(&self) -> Listing {
        let styles = [Style::Plain, Style::Keyword, Style::Name, Style::Number, Style::String, Style::Muted];
        let kinds = [LineKind::Heading, LineKind::Condition, LineKind::Action, LineKind::Comment, LineKind::Plain];
        let line = |(depth, kind): (u16, LineKind)| Line {
            key: format!("line {depth}"),
            number: Some(u32::from(depth) + 1),
            depth,
            kind,
            inactive: depth == 3,
            segments: match kind {
                LineKind::Action => styles.map(|style| Segment::new("word ", style)).into(),
                _ => vec![Segment::new("Start of frame", Style::Plain).with_link(link())],
            },
            source: (depth == 0).then(|| self.place()),
        };
        Listing { lines: (0..).zip(kinds).map(line).collect(), monospace: true }
    }

    fn timeline(&self) -> Timeline {
        let span = Span {
            key: "active".into(),
            start: 4,
            end: 7,
            label: "First hit".into(),
            tone: Tone::Active,
            note: "It can hit.".into(),
            source: Some(self.place()),
            link: Some(link()),
        };
        Timeline {
            unit: "tick".into(),
            start: 1,
            end: 14,
            lanes: vec![Lane { label: "Attacker".into(), meter: true, spans: vec![span] }],
            markers: vec![Marker { at: 5, label: "Contact".into(), tone: Tone::Good }],
            legend: TONES.map(|tone| (tone, tone.name().to_uppercase())).into(),
            input: None,
        }
    }

    fn trace(&self) -> Trace {
        let check = |(number, verdict)| Check {
            number: Some(number),
            label: "Boxes overlap".into(),
            verdict,
            values: "3 < 4".into(),
            source: (number == 1).then(|| self.place()),
        };
        let decision = Decision {
            start: 1,
            end: 3,
            title: "The jab connects".into(),
            verdict: Verdict::Pass,
            checks: (1..).zip([Verdict::Pass, Verdict::Fail, Verdict::Skip]).map(check).collect(),
            source: Some(self.place()),
        };
        Trace { unit: "tick".into(), decisions: vec![decision], decisive: Some(0) }
    }
}

fn link() -> Link {
    Link::to(Query::new("sim").with("state", 210)).focused("active")
}

fn graph() -> Graph {
    let node = |key: &str, tone| Node {
        key: key.into(),
        label: key.to_uppercase(),
        caption: "A move".into(),
        tone,
        link: Some(link()),
    };
    Graph {
        nodes: vec![node("jab", Tone::Accent), node("kick", Tone::Muted), node("super", Tone::Bad)],
        edges: vec![Edge {
            from: 1,
            to: 2,
            label: "On hit".into(),
            tone: Tone::Good,
            dashed: true,
            link: Some(link()),
        }],
        legend: vec![(Tone::Good, "Cancel".into())],
    }
}

fn stage() -> Stage {
    let kinds = [BoxKind::Attack, BoxKind::Hurt, BoxKind::Invulnerable, BoxKind::Reversal, BoxKind::Push];
    let actor = Actor {
        label: "Hero".into(),
        status: "attacking".into(),
        x: 0.35,
        y: -2.0,
        sprite: Some(Sprite {
            image: 1,
            x: 1.0,
            y: -3.0,
            axis_x: 0.5,
            axis_y: 1.0,
            scale_x: -20.0,
            scale_y: 40.0,
            angle: 10.0,
        }),
        boxes: kinds.map(|kind| StageBox { kind, left: -15.0, top: -60.0, right: 16.5, bottom: -1.0 }).into(),
    };
    Stage {
        start: 1,
        scenes: vec![Scene { actors: vec![actor], walls: vec![-30.0, 270.0] }],
        images: vec![Image::from_png(1, 1, ONE_PIXEL); 2],
        drag: None,
    }
}

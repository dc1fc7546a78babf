use std::assert_matches;

use actionscope_model::{
    Answer, Catalog, Column, Edge, Graph, Library, Line, LineKind, Link, Listing, Node, Overview, Query, Result, Row,
    Segment, Sort, Style, Table, cells,
};
use actionscope_session::{
    Arrangement, Entry, GraphPart, PanelView, Position, Reply, Request, Session, Shown, Target, Wanted,
};

const MOVES: [(&str, Option<i32>); 4] = [("Jab", Some(4)), ("ÉPÉE", None), ("Sweep", Some(10)), ("Low jab", Some(-3))];

struct Toy;

impl Library for Toy {
    fn catalog(&self) -> Catalog {
        Catalog::default()
    }

    fn overview(&self, _subject: &str) -> Result<Overview> {
        Ok(Overview::default())
    }

    fn split(&self, _subject: &str, query: &Query) -> Vec<Query> {
        (0..MOVES.len()).filter(|_| query.view == "slow").map(|row| Query::new("moves").with("row", row)).collect()
    }

    fn answer(&self, _subject: &str, query: &Query) -> Result<Answer> {
        Ok(match query.view.as_str() {
            "events" => Answer::of(events()),
            "cancels" => Answer::of(cancels()),
            _ => Answer::of(moves(query.number("row")?)),
        })
    }
}

fn moves(only: Option<usize>) -> Table {
    let columns =
        [Column::text("name", "Name"), Column::number("on_hit", "On hit"), Column::text("note", "Note").hidden()];
    let wanted = MOVES.iter().enumerate().filter(|(row, _)| only.is_none_or(|only| only == *row));
    let rows = wanted.map(|(row, &(name, on_hit))| Row::new(name, cells![name, on_hit, "secret"]).of_item(row));
    Table { rows: rows.collect(), ..Table::new(columns) }
}

fn cancels() -> Graph {
    let nodes = MOVES.map(|(name, _)| Node { key: name.into(), label: name.into(), ..Node::default() });
    let edge = Edge { from: 0, to: 2, dashed: true, link: Some(Link::to(Query::new("moves"))), ..Edge::default() };
    Graph { nodes: nodes.into(), edges: vec![edge], ..Graph::default() }
}

fn events() -> Listing {
    let line = |(number, depth, kind, text): (Option<u32>, u16, LineKind, &'static str)| Line {
        key: text.into(),
        number,
        depth,
        kind,
        segments: vec![Segment::new(text, Style::Plain)],
        ..Line::default()
    };
    let lines = [
        (Some(1), 0, LineKind::Heading, "group"),
        (Some(2), 1, LineKind::Condition, "always"),
        (None, 2, LineKind::Action, "add score"),
        (Some(3), 1, LineKind::Condition, "never"),
        (Some(4), 0, LineKind::Condition, "start"),
        (None, 1, LineKind::Action, "play tune"),
    ];
    Listing { lines: lines.map(line).into(), monospace: false }
}

fn show(session: &mut Session<Toy>, view: &str) -> Shown {
    let Ok(Reply::Shown(shown)) = session.handle(Request::Show(target(view))) else { panic!("not shown") };
    shown
}

fn target(view: &str) -> Target {
    Target { subject: String::new(), query: Query::new(view) }
}

fn panel(view: &str, arrangement: Arrangement) -> PanelView {
    PanelView { target: target(view), index: 0, arrangement }
}

fn keys_in(session: &mut Session<Toy>, panel: PanelView) -> Vec<String> {
    let reply = session.handle(Request::Window { panel, start: 0, count: 99 });
    let Ok(Reply::Window(Some(window))) = reply else { panic!("no window") };
    window.entries.iter().map(|entry| entry.key().to_owned()).collect()
}

fn keys(view: &str, arrangement: Arrangement) -> Vec<String> {
    let mut session = Session::new(Toy);
    show(&mut session, view);
    keys_in(&mut session, panel(view, arrangement))
}

fn filtered(filter: &str) -> Arrangement {
    Arrangement { filter: filter.into(), ..Arrangement::default() }
}

#[test]
fn showing_a_table_sends_its_size_and_no_rows() {
    let shown = show(&mut Session::new(Toy), "moves");
    assert_eq!(shown.extents[0].rows, 4);
    assert!(shown.answer.table().unwrap().rows.is_empty());
}

#[test]
fn hidden_cells_are_sent_only_with_all_columns() {
    let mut session = Session::new(Toy);
    show(&mut session, "moves");
    for (all_columns, width) in [(false, 2), (true, 3)] {
        let panel = panel("moves", Arrangement { all_columns, ..filtered("") });
        let Ok(Reply::Window(Some(window))) = session.handle(Request::Window { panel, start: 1, count: 1 }) else {
            panic!("no window")
        };
        assert_matches!(window.entry(1), Some(Entry::Row(row)) if row.cells.len() == width);
    }
}

#[test]
fn a_graph_stays_in_the_session_which_draws_and_picks_from_it() {
    let mut session = Session::new(Toy);
    session.handle(Request::Prepare(target("cancels"))).unwrap();
    let mut pick = |part| match session.handle(Request::Pick { panel: panel("cancels", filtered("")), part }) {
        Ok(Reply::Picked(picked)) => picked,
        other => panic!("{other:?}"),
    };
    let (jab, sweep) = (pick(GraphPart::Node(0)).unwrap(), pick(GraphPart::Key("Sweep".into())).unwrap());
    assert_eq!((jab.key.as_str(), sweep.index), ("Jab", 2));
    assert!(jab.bounds[2] < sweep.bounds[0]);
    assert_eq!(pick(GraphPart::Edge(0)).unwrap().link.unwrap().query.view, "moves");
    assert_eq!(pick(GraphPart::Node(4)), None);

    let shown = show(&mut session, "cancels");
    assert_eq!(shown.answer.panels[0].shape, Graph::default().into());
    assert!(
        shown.extents[0].rows == 4 && shown.extents[0].has_dashed_edges && shown.extents[0].size[0] > sweep.bounds[2]
    );
    let picture =
        session.handle(Request::Picture { panel: panel("cancels", filtered("")), area: jab.bounds, scale: 1.0 });
    assert_matches!(picture, Ok(Reply::Picture(Some(elements))) if elements.concat().contains(">Jab</text>"));
}

#[test]
fn empty_cells_sort_last_both_ways() {
    let sorted = |descending| keys("moves", Arrangement { sort: Some(Sort { column: 1, descending }), ..filtered("") });
    assert_eq!(sorted(false), ["Low jab", "Jab", "Sweep", "ÉPÉE"]);
    assert_eq!(sorted(true), ["Sweep", "Jab", "Low jab", "ÉPÉE"]);
}

#[test]
fn a_filter_needs_every_word_in_the_columns_that_are_shown() {
    assert_eq!(keys("moves", filtered("JAB -3")), ["Low jab"]);
    assert_eq!(keys("moves", filtered("épée")), ["ÉPÉE"]);
    assert!(keys("moves", filtered("secret")).is_empty());
    assert_eq!(keys("moves", Arrangement { all_columns: true, ..filtered("secret") }).len(), 4);
}

#[test]
fn a_filter_keeps_whole_events_under_their_headings() {
    assert_eq!(keys("events", filtered("score")), ["group", "always", "add score"]);
    assert_eq!(keys("events", filtered("start tune")), ["start", "play tune"]);
}

#[test]
fn a_folded_heading_hides_what_is_under_it() {
    let folded = Arrangement { toggled: vec![0], ..Arrangement::default() };
    assert_eq!(keys("events", folded.clone()), ["group", "start", "play tune"]);

    let mut session = Session::new(Toy);
    show(&mut session, "events");
    let request = Request::Locate { panel: panel("events", folded), wanted: Wanted::Key("never".into()) };
    assert_matches!(session.handle(request), Ok(Reply::Position(Some(Position::Hidden))));
}

#[test]
fn parts_join_in_order_whichever_comes_first() {
    let mut session = Session::new(Toy);
    assert_eq!(show(&mut session, "slow").waiting.len(), 3, "the first part comes with the answer");
    session.accept_part(&target("slow"), 2, Answer::of(moves(Some(2)))).unwrap();
    for part in [0, 0] {
        session.handle(Request::Advance { target: target("slow"), part }).unwrap();
    }
    assert_eq!(keys_in(&mut session, panel("slow", filtered(""))), ["Jab"]);
    assert_eq!(show(&mut session, "slow").waiting.iter().map(|(part, _)| *part).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(session.complete(&target("slow")).unwrap(), &Answer::of(moves(None)));
}

#[test]
fn a_row_that_its_engine_does_not_explain_shows_all_its_cells() {
    let mut session = Session::new(Toy);
    show(&mut session, "moves");
    let reply = session.handle(Request::Inspect { target: target("moves"), key: "Sweep".into() });
    let Ok(Reply::Detail(Some(detail))) = reply else { panic!("no detail") };
    let fields = detail.sections[0].fields.iter().map(|field| format!("{}={}", field.name, field.cell.text()));
    assert_eq!(fields.collect::<Vec<_>>(), ["Name=Sweep", "On hit=10", "Note=secret"]);
}

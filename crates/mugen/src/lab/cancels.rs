//! The `cancels` view.

use actionscope_model::{
    Answer, Cell, Column, Diagnostic, Edge, Graph, Link, Node, Others, Query, Result, Row, Table, Tone, View, cells,
    sort,
};

use super::{
    bench::{
        Bench, Doubts, chosen_states, every_move_option, flag_option, in_sight_first, number_option, parts, ranges,
        with_scene,
    },
    repertoire::JUMP,
    script::Cue,
    windows::{Cancel, Case, Windows},
};
use crate::{
    Fighter, Loaded,
    views::{Needs, ViewDefinition, counted},
};

pub const CANCELS: ViewDefinition =
    ViewDefinition { split, ..ViewDefinition::new("cancels", Needs::Moves, describe, answer) };

const MOVES_PER_PART: usize = 6;
/// Finding what cancels into a move runs all the others, which is quick enough for this many.
const FEW_MOVES: usize = 100;
/// The graph shows this many moves on each side, and counts the rest.
const MAX_NEIGHBOURS: usize = 12;

fn describe(fighter: &Fighter) -> View {
    let view = View::new("cancels", "Cancels", "What each move can be cancelled into, and on which ticks.")
        .following_selection()
        .with(number_option("state", "State", "The move, or several, such as 200,210.").defaulting_to("every move"))
        .with(every_move_option())
.with(flag_option("into", "Cancels into it", &format!("Also finds the moves that cancel into this one, as it always does for a character of up to {FEW_MOVES} moves.")).advanced());
    in_sight_first(with_scene(view, fighter, &["vs", "power"]))
}

fn split(fighter: &Fighter, query: &Query, _: &Others) -> Vec<Query> {
    parts(fighter, query, MOVES_PER_PART)
}

fn columns() -> Vec<Column> {
    let ticks = "The move's own ticks on which the next can start. Hit pauses are not counted.";
    let mut columns = vec![
        Column::text("from", "From"),
        Column::text("to", "To").with_help("Follow it to watch the cancel."),
        Column::text("input", "Input"),
        Column::text("ticks", "Ticks").with_help(ticks),
        Column::text("on", "On").with_help("Whether it takes a hit or a guard, or also works on a whiff."),
    ];
    let case = |case: Case| Column::text(&format!("on_{}", case.name()), &format!("On {}", case.name()));
    columns.extend(Case::ALL.map(|each| case(each).with_help(ticks).hidden()));
    columns
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let bench = Bench::new(fighter, query, others)?;
    let loaded = &*bench.loaded;
    let (states, is_single) = chosen_states(loaded, query)?;
    let mut table = Table { empty: "No input cuts the move short.".into(), ..Table::new(columns()) };
    let (mut answer, mut doubts) = (Answer::default(), Doubts::default());
    answer.headline = "The cancels of every move, found by trying each input on each tick.".into();
    for state in states {
        let windows = Windows::of(&bench, &bench.scenario(Some(state))?, None);
        table
            .rows
            .extend(windows.cancels.iter().map(|(to, cancel)| row(&bench, [state, *to], cancel, &windows.doubts)));

        if is_single {
            let looks_back = query.flag("into") || loaded.moves().len() <= FEW_MOVES;
            let sources = if looks_back { sources(&bench, state)? } else { Vec::new() };
            table
                .rows
                .extend(sources.iter().map(|(from, cancel)| row(&bench, [*from, state], cancel, &windows.doubts)));
            answer = Answer::of(graph(&bench, state, &sources, &windows))
                .with_headline(headline(loaded, state, &sources, &windows));
            let skipped = "The moves that cancel into it were not looked for. The `into` option adds them.";
            answer.notes.extend((!looks_back).then(|| Diagnostic::note("sources-left-out", skipped)));
            // Marking the selection's rows would mark them all.
            table.rows.iter_mut().for_each(|row| row.item = None);
            let untouched = "It does not touch the defender from here, so only its cancels on a whiff are known.";
            answer.notes.extend((!windows.touches).then(|| Diagnostic::note("no-contact", untouched)));
        }
        doubts.add(windows.doubts);
    }
    answer.notes.extend(bench.no_input_note().into_iter().chain(bench.notes(&doubts)));
    Ok(answer.with_panel("", table))
}

/// The other moves that cancel into this one.
fn sources(bench: &Bench, target: i32) -> Result<Vec<(i32, Cancel)>> {
    let mut sources = Vec::new();
    for state in bench.loaded.moves().into_iter().filter(|state| *state != target) {
        let mut windows = Windows::of(bench, &bench.scenario(Some(state))?, Some(target));
        sources.extend(windows.cancels.remove_entry(&target).map(|(_, cancel)| (state, cancel)));
    }
    Ok(sources)
}

fn headline(loaded: &Loaded, state: i32, sources: &[(i32, Cancel)], windows: &Windows) -> String {
    let moves = |count| if count == 0 { "no move".into() } else { counted(count, "move") };
    let (title, into, from) = (loaded.state_title(state), moves(windows.cancels.len()), moves(sources.len()));
    let reached = if sources.is_empty() { String::new() } else { format!(", and is a cancel from {from}") };
    format!("{title} cancels into {into}{reached}.")
}

fn title(loaded: &Loaded, state: i32) -> String {
    if state == JUMP { format!("{JUMP} Jump") } else { loaded.state_title(state) }
}

fn cases(cancel: &Cancel) -> String {
    let open = Case::ALL.into_iter().filter(|case| !cancel.windows[*case as usize].is_empty());
    open.map(Case::name).collect::<Vec<_>>().join(", ")
}

fn replay(bench: &Bench, [from, to]: [i32; 2], cancel: &Cancel) -> Link {
    let (case, tick) = cancel.first;
    let query = bench.replay(from).with("then", Cue { state: to, tick, input: None });
    Link::to(if case == Case::Hit { query } else { query.with(case.name(), true) })
}

fn row(bench: &Bench, [from, to]: [i32; 2], cancel: &Cancel, doubts: &Doubts) -> Row {
    let (loaded, link) = (&*bench.loaded, replay(bench, [from, to], cancel));
    let named = |state: i32| Cell::new(state).shown_as(title(loaded, state));
    let mut all = cancel.windows.concat();
    sort(&mut all);
    all.dedup_by(|next, run| {
        let joins = next.0 <= run.1 + 1;
        run.1 = if joins { run.1.max(next.1) } else { run.1 };
        joins
    });
    let each = Case::ALL.map(|case| (case.name(), &cancel.windows[case as usize]));
    let open = each.iter().filter(|(_, runs)| !runs.is_empty());
    let note = open.map(|(name, runs)| format!("On {name}: {}.", ranges(runs).text())).collect::<Vec<_>>().join(" ");
    let ticks = doubts.mark(ranges(&all).with_note(note));
    let mut cells = cells![named(from), named(to).with_link(link.clone()), cancel.input.clone(), ticks, cases(cancel)];
    cells.extend(each.map(|(_, runs)| if runs.is_empty() { Cell::default() } else { ranges(runs) }));
    Row { source: cancel.source.clone(), ..Row::new(format!("{from}>{to}"), cells).of_item(from).with_link(link) }
}

/// The move, with those that cancel into it on the left and those that it cancels into on the right.
fn graph(bench: &Bench, state: i32, sources: &[(i32, Cancel)], windows: &Windows) -> Graph {
    let loaded = &*bench.loaded;
    let node = |key: String, state: i32, tone| Node {
        key,
        label: title(loaded, state),
        caption: loaded.state_input(state).unwrap_or_default(),
        tone,
        link: Some(bench.link_to(state)),
    };
    let mut graph = Graph { nodes: vec![node(state.to_string(), state, Tone::Accent)], ..Graph::default() };
    let sides: [Vec<(i32, &Cancel)>; 2] = [
        sources.iter().map(|(from, cancel)| (*from, cancel)).collect(),
        windows.cancels.iter().map(|(to, cancel)| (*to, cancel)).collect(),
    ];
    for (leads_in, neighbours) in [true, false].into_iter().zip(sides) {
        let towards = |other: usize| if leads_in { (other, 0) } else { (0, other) };
        let shown = if neighbours.len() > MAX_NEIGHBOURS { MAX_NEIGHBOURS - 1 } else { neighbours.len() };
        for &(other, cancel) in &neighbours[..shown] {
            let pair = if leads_in { [other, state] } else { [state, other] };
            let (from, to) = towards(graph.nodes.len());
            let tone = if cancel.windows[Case::Whiff as usize].is_empty() { Tone::Window } else { Tone::Neutral };
            let label = cases(cancel);
            let node = node(format!("{}>{}", pair[0], pair[1]), other, Tone::Neutral);
            graph.nodes.push(if leads_in { node } else { Node { caption: cancel.input.clone(), ..node } });
            graph.edges.push(Edge { from, to, label, tone, dashed: false, link: Some(replay(bench, pair, cancel)) });
        }
        if shown < neighbours.len() {
            let (from, to) = towards(graph.nodes.len());
            let (key, label) = (format!("more:{leads_in}"), format!("{} more", neighbours.len() - shown));
            graph.nodes.push(Node { key, label, caption: "in the table".into(), tone: Tone::Muted, link: None });
            graph.edges.push(Edge { from, to, tone: Tone::Muted, ..Edge::default() });
        }
    }
    let legend = [(Tone::Window, "Only after contact"), (Tone::Neutral, "Also on a whiff")];
    let used = legend.into_iter().filter(|(tone, _)| graph.edges.iter().any(|edge| edge.tone == *tone));
    graph.legend = used.map(|(tone, text)| (tone, text.into())).collect();
    graph
}

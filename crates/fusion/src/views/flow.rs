//! Graphs of the jumps between frames, and of the loops and groups in a sheet.

use actionscope_model::{Answer, Choice, Edge, Graph, Link, Node, OptionKind, Query, Result, Tone, View, ViewOption};
use rustc_hash::FxHashMap;

use super::{ViewDefinition, counted, sheet_option};
use crate::{
    analysis::{Index, Use},
    application::{Application, SheetKind, SheetState},
    keys::{Place, references_link, sheet_link},
    project::Project,
    wording::{Access, Kind, Which, Writer, group_title},
};

const LABEL_CHARACTERS: usize = 32;

pub const VIEW: ViewDefinition = ViewDefinition { name: "flow", describe, answer };

fn describe() -> View {
    let choices =
        vec![Choice::new("frames", "Frames"), Choice::new("sheet", "Loops and groups"), Choice::new("both", "Both")];
    View::new(VIEW.name, "Flow", "Which frame jumps to which, and what starts each loop and group of a sheet.")
        .with(sheet_option().defaulting_to("none"))
        .with(
            ViewOption::new("graph", "Graph", OptionKind::Choice(choices), "Which graph to draw.")
                .defaulting_to("both"),
        )
        .following_selection()
}

fn answer(project: &Project, query: &Query) -> Result<Answer> {
    let (application, index) = (&project.application, project.index());
    let wanted = query.text("graph").unwrap_or("both");
    let selected = project.selected(query)?;
    let mut answer = Answer::default();
    let mut findings = Vec::new();
    if wanted != "sheet" {
        let graph = frames(application, index, selected);
        findings.push(format!(
            "{} among {}",
            counted(graph.edges.len(), "route"),
            counted(application.frames.len(), "frame")
        ));
        answer = answer.with_panel("Frames", graph);
    }
    let first = || application.reading_order().first().copied().filter(|_| wanted == "sheet");
    if let Some(sheet) = selected.or_else(first).filter(|_| wanted != "frames") {
        let (graph, title) = (routines(application, index, sheet), application.sheet_title(&application.sheets[sheet]));
        if graph.nodes.is_empty() {
            findings.push(format!("\"{title}\" starts no loop and switches no group"));
        } else {
            findings.push(format!("{} between loops and groups in \"{title}\"", counted(graph.edges.len(), "link")));
            answer = answer.with_panel(format!("Loops and groups in {title}"), graph);
        }
    }
    Ok(answer.with_headline(findings.join("; ")))
}

/// Merges the records that join the same two nodes in the same way into one edge, which leads to the first.
struct Builder<'a> {
    application: &'a Application,
    graph: Graph,
    nodes: FxHashMap<String, usize>,
    /// The edge, and how many more records it stands for.
    edges: FxHashMap<(usize, usize, Tone), (usize, usize)>,
}

impl<'a> Builder<'a> {
    fn new(application: &'a Application) -> Self {
        Self { application, graph: Graph::default(), nodes: FxHashMap::default(), edges: FxHashMap::default() }
    }

    fn node(&mut self, key: String, label: &str, caption: &str, tone: Tone, link: Option<Link>) -> usize {
        *self.nodes.entry(key.clone()).or_insert_with(|| {
            self.graph.nodes.push(Node { key, label: label.into(), caption: caption.into(), tone, link });
            self.graph.nodes.len() - 1
        })
    }

    fn edge(&mut self, (from, to): (usize, usize), tone: Tone, usage: &Use, label: &dyn Fn() -> String) {
        let edges = &mut self.graph.edges;
        self.edges.entry((from, to, tone)).and_modify(|(_, more)| *more += 1).or_insert_with(|| {
            let (dashed, link) = (usage.mention.which == Which::Computed, Some(usage.place.link(self.application)));
            edges.push(Edge { from, to, label: label(), tone, dashed, link });
            (edges.len() - 1, 0)
        });
    }

    /// The legend lists only the tones in use.
    fn finish(mut self, legend: &[(Tone, &str)]) -> Graph {
        for (edge, more) in self.edges.into_values().filter(|&(_, more)| more > 0) {
            self.graph.edges[edge].label += &format!(" (+{more})");
        }
        let Graph { nodes, edges, .. } = &self.graph;
        let is_used = |tone| nodes.iter().any(|node| node.tone == tone) || edges.iter().any(|edge| edge.tone == tone);
        let legend =
            legend.iter().filter(|(tone, _)| is_used(*tone)).map(|&(tone, text)| (tone, text.into())).collect();
        Graph { legend, ..self.graph }
    }
}

fn frames(application: &Application, index: &Index, selected: Option<usize>) -> Graph {
    let mut builder = Builder::new(application);
    let current = selected.and_then(|sheet| application.sheets[sheet].frame);
    for (position, frame) in application.frames.iter().enumerate() {
        let tone = match application.sheets[frame.sheet].state {
            _ if current == Some(position) => Tone::Accent,
            SheetState::LeftOut => Tone::Muted,
            _ => Tone::Neutral,
        };
        let caption = format!("frame {}", position + 1);
        builder.node(format!("frame-{position}"), &frame.name, &caption, tone, Some(sheet_link(frame.sheet)));
    }
    for usage in index.uses.iter().filter(|usage| usage.mention.kind == Kind::Frame) {
        let sheet = &application.sheets[usage.place.sheet as usize];
        let from = sheet.frame.unwrap_or_else(|| {
            let caption = if sheet.kind == SheetKind::Global { "in any frame" } else { "" };
            builder.node(
                "global".into(),
                &sheet.name,
                caption,
                Tone::Neutral,
                Some(sheet_link(usage.place.sheet as usize)),
            )
        });
        let (to, tone) = match usage.mention.which {
            Which::Index(frame) => (frame as usize, Tone::Neutral),
            Which::End => (builder.node("end".into(), "End", "of the application", Tone::Neutral, None), Tone::Neutral),
            Which::Missing => (builder.node("missing".into(), "Deleted frame", "", Tone::Bad, None), Tone::Bad),
            _ => {
                (builder.node("computed".into(), "Some frame", "chosen as it runs", Tone::Neutral, None), Tone::Neutral)
            }
        };
        builder.edge((from, to), tone, usage, &|| first_condition(application, usage.place));
    }
    builder.finish(&[
        (Tone::Accent, "Selected frame"),
        (Tone::Muted, "Left out of the build"),
        (Tone::Bad, "Leads nowhere"),
    ])
}

fn first_condition(application: &Application, place: Place) -> String {
    let sheet = &application.sheets[place.sheet as usize];
    let first = sheet.events.first_listed(&sheet.events.events[place.event as usize]);
    let text = first.map(|first| Writer::new(application, sheet).record(&first).text().to_owned()).unwrap_or_default();
    match text.char_indices().nth(LABEL_CHARACTERS) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text,
    }
}

/// An edge runs from the loop that an event handles, or else its group, to what the event starts or stops.
fn routines(application: &Application, index: &Index, sheet_index: usize) -> Graph {
    let sheet = &application.sheets[sheet_index];
    let uses = || index.uses.iter().filter(|usage| usage.place.sheet as usize == sheet_index);
    let mut handled: Vec<Option<&Use>> = vec![None; sheet.events.events.len()];
    for usage in uses().filter(|it| it.mention.kind.is_routine() && it.mention.access == Access::Handles) {
        handled[usage.place.event as usize].get_or_insert(usage);
    }
    for (position, event) in sheet.events.events.iter().enumerate() {
        handled[position] = handled[position].or(event.parent.and_then(|parent| handled[parent as usize]));
    }
    let group_node = |builder: &mut Builder, event: u32| {
        let is_off = sheet.events.group(event as usize).is_some_and(|group| group.starts_inactive);
        let (caption, tone) = if is_off { ("group, inactive at start", Tone::Muted) } else { ("group", Tone::Neutral) };
        let (place, title) =
            (Place::new(sheet_index, event as usize, 0), group_title(application, sheet, event as usize));
        builder.node(place.to_string(), &title, caption, tone, Some(place.link(application)))
    };
    let routine_node = |builder: &mut Builder, usage: &Use| match index.symbol(usage) {
        Some(it) => {
            builder.node(it.key.clone(), &it.name, it.kind.title(), Tone::Accent, Some(references_link(&it.key)))
        }
        None => builder.node("any-loop".into(), "Some loop", "named as it runs", Tone::Accent, None),
    };
    let mut builder = Builder::new(application);
    for usage in uses().filter(|usage| matches!(usage.mention.access, Access::Starts | Access::Stops)) {
        let (kind, access, event) = (usage.mention.kind, usage.mention.access, usage.place.event as usize);
        if !(kind.is_routine() || kind == Kind::Group && usage.symbol.is_some()) {
            continue;
        }
        let from = match (handled[event], sheet.events.events[event].group) {
            (Some(handler), _) => routine_node(&mut builder, handler),
            (None, Some(group)) => group_node(&mut builder, group),
            (None, None) => {
                builder.node("top".into(), "Top level", "in no group", Tone::Neutral, Some(sheet_link(sheet_index)))
            }
        };
        let to = match usage.mention.which {
            Which::Index(group) => group_node(&mut builder, group),
            _ => routine_node(&mut builder, usage),
        };
        let tone = if access == Access::Starts { Tone::Good } else { Tone::Bad };
        builder.edge((from, to), tone, usage, &|| format!("{}, line {}", access.verb(kind), event + 1));
    }
    // A loop that only another sheet starts still belongs in the picture.
    for handler in handled.into_iter().flatten() {
        routine_node(&mut builder, handler);
    }
    builder.finish(&[
        (Tone::Accent, "Loop or timer event"),
        (Tone::Muted, "Inactive at start"),
        (Tone::Good, "Starts or activates"),
        (Tone::Bad, "Stops or deactivates"),
    ])
}

//! A graph as a Mermaid flowchart.

use std::collections::BTreeMap;

use actionscope_draw::{Ink, Theme};
use actionscope_model::{Panel, Shape, Tone};

use crate::{printable, tabulate::meaning};

pub(crate) fn write(panels: &[&Panel]) -> String {
    let mut out = "flowchart LR\n".to_owned();
    let graph = panels.iter().find_map(|panel| if let Shape::Graph(graph) = &panel.shape { Some(graph) } else { None });
    let Some(graph) = graph else { return out };

    let (mut node_tones, mut edge_tones) = (BTreeMap::<Tone, Vec<_>>::new(), BTreeMap::<Tone, Vec<_>>::new());
    for (index, node) in graph.nodes.iter().enumerate() {
        let caption = if node.caption.is_empty() { String::new() } else { format!("<br>{}", escape(&node.caption)) };
        // Mermaid refuses an empty label.
        let label = if node.label.trim().is_empty() { "#160;".to_owned() } else { escape(&node.label) };
        out += &format!("  n{index}[\"{label}{caption}\"]\n");
        node_tones.entry(node.tone).or_default().push(format!("n{index}"));
    }
    for (index, edge) in graph.edges.iter().filter(|edge| edge.from.max(edge.to) < graph.nodes.len()).enumerate() {
        // A flowchart has no legend, so an edge with no label of its own says what its colour means.
        let label = Some(edge.label.trim()).filter(|label| !label.is_empty()).or(meaning(&graph.legend, edge.tone));
        let label = label.filter(|label| !label.trim().is_empty()).map(|label| format!("|\"{}\"|", escape(label)));
        let arrow = if edge.dashed { "-.->" } else { "-->" };
        out += &format!("  n{} {arrow}{} n{}\n", edge.from, label.unwrap_or_default(), edge.to);
        edge_tones.entry(edge.tone).or_default().push(index.to_string());
    }
    let stroke = |tone| format!("stroke:#{:06x},stroke-width:2px", Ink::Tone(tone).color(Theme::Light));
    for (tone, nodes) in node_tones.into_iter().filter(|(tone, _)| *tone != Tone::Neutral) {
        out += &format!("  classDef {name} {}\n  class {} {name}\n", stroke(tone), nodes.join(","), name = tone.name());
    }
    for (tone, edges) in edge_tones.into_iter().filter(|(tone, _)| *tone != Tone::Neutral) {
        out += &format!("  linkStyle {} {}\n", edges.join(","), stroke(tone));
    }
    out
}

/// Labels are read as Markdown and as HTML, so all but the plainest characters become Mermaid's entity codes.
fn escape(text: &str) -> String {
    let mut out = String::new();
    for character in printable(text.trim()).chars() {
        // A line that holds "direction LR" anywhere is taken as that statement.
        let after_keyword = character.is_whitespace() && out.ends_with("direction");
        let starts_list = matches!(character, '-' | '+' | '.' | ')') && out.bytes().all(|byte| byte.is_ascii_digit());
        // Mermaid uses ligatures and signs from outside ASCII to stand for entities.
        let is_plain = character.is_alphanumeric() && character != 'ﬂ' || " ,.+-()/'?".contains(character);
        if is_plain && !after_keyword && !starts_list {
            out.push(character);
        } else {
            out += &format!("#{};", u32::from(character));
        }
    }
    out
}

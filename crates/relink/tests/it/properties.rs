//! What holds for any file and any input.

use actionscope_examples::relink::{self, Element, Node};
use actionscope_model::{Engine, FileSet, Shape, Value};
use actionscope_relink::Relink;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::support::*;

/// `PROPTEST_CASES` asks for a longer run.
fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(96);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn element() -> impl Strategy<Value = Element> {
    let leaf = ("[A-Z][a-z]{0,4}", "[a-z<&攻]{0,6}", vec(("[a-w]{1,4}", "[ -~撃]{0,6}"), 0..4))
        .prop_map(|(name, text, attributes)| Element { name, text, attributes, children: Vec::new() });
    leaf.clone().prop_recursive(4, 24, 4, move |inner| {
        (leaf.clone(), vec(inner, 0..4)).prop_map(|(parent, children)| Element { children, ..parent })
    })
}

fn flatten(element: &Element, depth: usize, rows: &mut Vec<String>) {
    let attributes: Vec<_> = element.attributes.iter().map(|(name, value)| format!("{name}=\"{value}\"")).collect();
    rows.push(format!("{}{}|{}|{}", "· ".repeat(depth), element.name, element.text, attributes.join(" ")));
    element.children.iter().for_each(|child| flatten(child, depth + 1, rows));
}

fn node() -> impl Strategy<Value = Node> {
    "\\PC{0,40}".prop_map(Node::Text).prop_recursive(4, 24, 4, |inner| {
        prop_oneof![vec(inner.clone(), 0..4).prop_map(Node::List), vec(("[ab]", inner), 0..4).prop_map(Node::Map)]
    })
}

/// A control type, motion slots, and keys with their values.
type Record = (&'static str, Vec<i32>, Vec<(&'static str, &'static str)>);

/// Four actions and three motions, with any control type, branches and tracks.
fn moveset() -> impl Strategy<Value = (Vec<String>, String)> {
    let controls = [
        "F39CFDF5", "F39CFDF5", "44DFF94D", "DF037954", "85B80171", "643F288A", "8A821683", "BCB2951A", "D6AD09A0",
        "68A701F1", "72E1B055", "1",
    ];
    let keys = [
        "x",
        "y",
        "xj",
        "yj",
        "xh",
        "yh",
        "hit",
        "w1",
        "w2",
        "w3",
        "w4",
        "w6",
        "w7",
        "w8",
        "w12",
        "w17",
        "w18",
        "straddleFlagBit_",
        "isCheckComboCutAbility_",
        "abilityTag_",
        "abilityChargeTime_",
        "abilityStocks_",
    ];
    let values = ["100", "100", "1", "1", "2", "3", "0", "0.2", "-5", "1e30"];
    let action =
        (select(controls.to_vec()), vec(0..4, 1..7), vec((select(keys.to_vec()), select(values.to_vec())), 0..9));
    let actions = vec(action, 4).prop_map(|actions| {
        let line = |(id, (control, slots, pairs)): (i32, Record)| {
            let slots: Vec<_> = slots.iter().map(|slot| format!("300{slot}")).collect();
            let pairs: String = pairs.iter().map(|(key, value)| format!(" {key}={value}")).collect();
            format!("{id} {} control={control}{pairs}", slots.join(","))
        };
        [100, 1, 2, 3].into_iter().zip(actions).map(line).collect()
    });
    let kinds =
        ["0:1", "0:1", "0:5", "0:6", "0:13", "0:19", "0:24", "0:30", "1:2", "1:4", "1:7", "1:17", "1:18", "1:19"];
    let entry = (
        select(vec!["Window", "Window", "Window", "Event", "Hitbox", "Speed"]),
        select(kinds.to_vec()),
        -2..40,
        -2..30,
        select(vec![0.0, 0.3, 1.5, 1e9, -1.0]),
    )
        .prop_map(|(name, flag, from, length, rate)| {
            format!(r#"<{name} flags="{flag}" from="{from}" to="{}" Speed="{rate}"/>"#, from + length)
        });
    let motions = vec((1..50, vec(entry, 0..9)), 3).prop_map(|motions| {
        let motion = |(id, (frames, entries)): (usize, (i32, Vec<String>))| {
            format!(r#"<Motion id="300{id}" frames="{frames}">{}</Motion>"#, entries.concat())
        };
        motions.into_iter().enumerate().map(motion).collect()
    });
    (actions, motions)
}

fn build((actions, motions): &(Vec<String>, String)) -> Opened {
    character(&actions.iter().map(String::as_str).collect::<Vec<_>>(), motions)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_tree_survives_bxm_and_xml(root in element()) {
        let mut rows = Vec::new();
        flatten(&root, 0, &mut rows);
        for bytes in [root.to_bxm(), root.to_xml().into()] {
            prop_assert_eq!(&open([file("a.bxm.xml", bytes)]).rows("tree", "name text attributes"), &rows);
        }
    }

    #[test]
    fn messagepack_and_json_give_one_tree(value in node()) {
        let root = Node::Map(vec![("Pl1000Param".into(), value)]);
        let [packed, text] = [root.to_msgpack(), root.to_json().into()].map(|bytes| open([file(PARAMETER_PATH, bytes)]).rows("tree", "name text"));
        prop_assert_eq!(packed, text);
    }

    #[test]
    fn a_damaged_file_gives_a_result_or_an_error(which: Index, cut: Option<Index>, edits in vec(any::<(Index, u8)>(), 0..6), alone: bool) {
        let mut files = relink::files();
        files.retain(|(path, _)| path.contains("system") || path.contains("_3000"));
        files.push(file("x/pl9900_3001_0_seq_edit_flags.xml", "<SeqRoot><FlagsTrack SeqNum='1'><Seq StartTime='0.1' EndTime='1' Flag0='&#50;'/></FlagsTrack></SeqRoot>"));
        files.push(file("y/pl9900_action.json", action_json(&["100 3000 x=1 effects=1,2,3,4,5,6,7,8", "1 3001"])));
        let which = which.index(files.len());
        let bytes = &mut files[which].1;
        for (place, byte) in edits {
            *place.get_mut(bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        let files = if alone { vec![files.remove(which)] } else { files };
        for candidate in Relink.discover(&FileSet::from_memory(files)).candidates {
            match (candidate.open)() {
                Ok(subject) => Opened(subject).exercise(2),
                Err(error) => prop_assert!(error.location.is_some()),
            }
        }
    }

    #[test]
    fn every_press_gets_a_verdict(moveset in moveset(), presses in vec((select(vec!["X", "Y"]), 0..150, 0..40), 0..8), buffer in 0..6) {
        let it = build(&moveset);
        let input: Vec<_> = presses.iter().map(|(button, at, length)| format!("{button}@{at}-{}", at + length / 20 * length)).collect();
        let text = format!("sim action=100 buffer={buffer} skills=1@30,1@90 input={}", input.join(","));
        let answer = it.ask(&text);
        let Shape::Timeline(timeline) = &answer.panels[0].shape else { panic!("no timeline") };
        let judged = timeline.lanes[..2].iter().flat_map(|lane| &lane.spans).filter(|span| !span.note.is_empty()).count();
        prop_assert!(judged == presses.len() || answer.notes.iter().any(|note| note.code == "step-limit"), "{timeline:?}");
        prop_assert_eq!(&it.ask(&format!("{text} miss")).fact("hits").cloned().unwrap().value, &Value::Int(0));
    }

    #[test]
    fn every_route_replays(moveset in moveset()) {
        let it = build(&moveset);
        it.exercise(2);
        for view in ["combos", "reach"] {
            let answer = it.ask(view);
            let table = answer.table().unwrap();
            for (row, link) in table.rows.iter().filter_map(|row| Some((row, row.link.as_ref()?))) {
                let replay = it.0.answer(&link.query, &Default::default()).unwrap();
                prop_assert!(replay.fact("path").unwrap().text().starts_with(table.cell(row, "path").unwrap().text().as_ref()));
            }
        }
    }
}

//! A made-up character in the file formats and folder layout of Granblue Fantasy: Relink.

mod bxm;
mod motions;
mod msgpack;

pub use bxm::Element;
pub use motions::{animation, motion_files};
pub use msgpack::Node;

use crate::ExampleFile;

const MODEL: &str = "pl9900";
const HASH_SEED: u32 = 20_180_211;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../../www/examples/relink/", $name))
    };
}

pub fn files() -> Vec<ExampleFile> {
    let pack = |json| Node::from_json(json).to_msgpack();
    let curves = Node::from_json(source!("cap-curve.json"));
    let points = curves.pairs().iter().map(|(rate, cap)| (number(rate), number(cap.text())));
    let mut files = vec![
        (format!("system/player/data/{MODEL}/{MODEL}_action.msg"), action_file(source!("actions.json")).to_msgpack()),
        (format!("system/player/data/{MODEL}/{MODEL}.msg"), pack(source!("character.json"))),
        (format!("system/player/parameter/{MODEL}/{MODEL}_parameter.msg"), pack(source!("parameter.json"))),
        ("system/table/text/en/text.msg".into(), pack(source!("text.json"))),
        ("system/table/chara_damage_limit.tbl".into(), curve_table(MODEL, &points.collect::<Vec<_>>())),
    ];
    files.extend(motion_files(MODEL, source!("motions.xml")));
    files.into_iter().map(|(path, bytes)| (format!("wren/data/{path}"), bytes)).collect()
}

/// Fills out each record of `json` with the keys that it leaves out, in the game's order.
pub fn action_file(json: &str) -> Node {
    let blank = Node::from_json(source!("blank-action.json"));
    let fill = |(name, record): &(String, Node)| {
        let mut pairs = blank.pairs().to_vec();
        for (key, value) in record.pairs() {
            match pairs.iter_mut().find(|(known, _)| known == key) {
                Some(pair) => pair.1 = value.clone(),
                None => pairs.push((key.clone(), value.clone())),
            }
        }
        (name.clone(), Node::Map(pairs))
    };
    Node::Map(Node::from_json(json).pairs().iter().map(fill).collect())
}

/// A cap table that holds one character's attack rates and caps.
pub fn curve_table(model: &str, points: &[(f32, f32)]) -> Vec<u8> {
    let hash = twox_hash::XxHash32::oneshot(HASH_SEED, model.to_ascii_uppercase().as_bytes());
    let rows = points.iter().flat_map(|(rate, cap)| [hash, rate.to_bits(), cap.to_bits()]).flat_map(u32::to_le_bytes);
    (points.len() as u64).to_le_bytes().into_iter().chain(rows).collect()
}

fn number(text: &str) -> f32 {
    text.parse().expect("the source holds a number here")
}

//! Maple, a made-up fighter. Her text files are used as they are, and her sprites are drawn from `sprites.txt`.

mod art;
mod canvas;
mod figure;
pub mod sff;

use crate::ExampleFile;

macro_rules! source {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../../www/examples/mugen/", $name)))
    };
}

const TEXT_FILES: [(&str, &str); 5] =
    [source!("maple.def"), source!("maple.cns"), source!("specials.cns"), source!("maple.cmd"), source!("maple.air")];

pub fn files() -> Vec<ExampleFile> {
    let art = art::Art::parse(source!("sprites.txt").1);
    let sprites: Vec<_> = art.poses.iter().map(|pose| figure::draw(&art, pose)).collect();
    let texts = TEXT_FILES.map(|(name, text)| (name, text.as_bytes().to_vec()));
    let all = texts.into_iter().chain([("maple.sff", sff::write_v2(0, &sprites, &art.palettes()))]);
    all.map(|(name, bytes)| (format!("maple/{name}"), bytes)).collect()
}

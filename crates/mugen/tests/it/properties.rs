//! No input makes a reader panic or loop.

use std::sync::{Arc, LazyLock};

use actionscope_examples::mugen::sff::{self, Sprite};
use actionscope_model::{Engine, FileSet, Others, Query, Subject};
use actionscope_mugen::{Mugen, format::expression};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::{seeded, subject};

const TOKENS: &str = "( ) [ ] , = != >= := + - * ** / % ! ~ && || \" # ; : { } 0 1 -1 .5 1e9 2147483647 time var x S NA \
    pos const map parent helper AnimElem TimeMod ProjHit1 HitDefAttr statetype command ifelse $a é \u{3000} \n \r";
const ZSS_TOKENS: &str = "[StateDef [Function if else switch case default for while let call break persistent hitDef \
    changeState value attr";
const LINES: &str = "[Statedef 200]|[Statedef -1]|[State 1]|[State|[Command]|[Begin Action 200]|[Begin Action 1]|[Data]|\
    type = HitDef|type = ChangeState|type = Projectile|movetype = A|anim = 200|value = 200|attr = S, NA|Loopstart|\
    Copy Action 1|Clsn1: 2|Clsn2Default: 2147483647|Clsn1[0] = 1,2,3,4|0,0,0,0,2147483647|0,0,0,0,-1|0,0,0,0,-9|\
    name = \"x\"|command = ~99$D, /F+x|trigger1 = command = \"x\"|trigger1 = AnimElem = 2, >= 2147483647";
const KEYS: &str = "trigger1 trigger2 damage priority attr value anim command name life sparkno animtype var(1)";

static MAPLE: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(actionscope_examples::mugen::files);

fn soup(tokens: String, length: usize) -> impl Strategy<Value = String> {
    let tokens: Vec<String> = tokens.split(' ').map(Into::into).collect();
    vec((select(tokens), select(vec!["", " "])), 0..length)
        .prop_map(|parts| parts.into_iter().map(|(token, gap)| token + gap).collect())
}

fn lines() -> impl Strategy<Value = String> {
    let whole = select(LINES.split('|').collect::<Vec<_>>()).prop_map(String::from);
    let pair = (select(KEYS.split(' ').collect::<Vec<_>>()), soup(TOKENS.into(), 6))
        .prop_map(|(key, value)| format!("{key} = {value}"));
    vec(prop_oneof![3 => whole, 1 => pair], 0..60).prop_map(|lines| lines.join("\n"))
}

/// Asks for everything that reading gives. Every place that it names must be in a file that exists.
fn read_everything(subject: &Arc<dyn Subject>) {
    let overview = subject.overview();
    for problem in overview.problems.iter().chain(&subject.check()) {
        assert!(
            !problem.message.is_empty() && problem.location.as_ref().is_none_or(|place| !place.file.is_empty()),
            "{problem:?}"
        );
    }
    for view in ["hitdefs", "states", "anims", "anim", "commands", "constants", "sprites"] {
        let query = Query::new(view);
        let Ok(answer) = subject.answer(&query, &Others::default()) else { continue };
        for (table, row) in
            answer.table().into_iter().flat_map(|table| table.rows.iter().take(3).map(move |row| (table, row)))
        {
            assert_eq!(row.cells.len(), table.columns.len());
            subject.inspect(&query, &row.key);
        }
    }
}

fn read_drop(files: &FileSet) {
    Mugen
        .discover(files)
        .candidates
        .iter()
        .filter_map(|candidate| (candidate.open)().ok())
        .for_each(|subject| read_everything(&subject));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn an_expression_and_a_list_of_one_agree(text in soup(TOKENS.into(), 12)) {
        let list = expression::parse_list(&text);
        if let Ok(expr) = expression::parse(&text) {
            prop_assert_eq!(list.items.into_iter().map(|item| item.expr).collect::<Vec<_>>(), [expr]);
        }
    }

    #[test]
    fn rle8_survives_a_round_trip(pixels in vec(select(vec![0_u8, 1, 0x41, 0xff]), 1..200)) {
        let sprite = Sprite { width: pixels.len() as u16, height: 1, format: sff::RLE8, data: sff::rle8(&pixels), ..Sprite::default() };
        let file = actionscope_model::File::new("a.sff", sff::write_v2(0, &[sprite], &[]));
        let read = actionscope_mugen::format::sff::Sff::open(&file).unwrap();
        prop_assert_eq!(read.pixels(&read.sprites[0]).unwrap().bytes, pixels);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_read(text in lines(), zss in soup(format!("{TOKENS} {ZSS_TOKENS} {ZSS_TOKENS}"), 40)) {
        let zss = format!("[StateDef 1]\n{zss}");
        read_everything(&subject(&[("a.cns", &text), ("a.cmd", &text), ("a.air", &text), ("a.zss", &zss)]));
    }

    #[test]
    fn any_sprite_file_is_read(
        format in select(vec![0_u8, 2, 3, 4, 10]),
        data in vec(any::<u8>(), 12),
        damage in vec((prop_oneof![12..64_usize, 512..700_usize], any::<u8>()), 0..4),
    ) {
        let sprites = vec![Sprite { width: 4, height: 3, format, depth: 8, data, ..Sprite::default() }; 3];
        let palette = vec![[1; 4]; 4];
        for mut file in [sff::write_v1(&sprites, &palette), sff::write_v2(1, &sprites, std::slice::from_ref(&palette))] {
            let length = file.len();
            damage.iter().for_each(|&(index, byte)| file[index % length] = byte);
            read_drop(&FileSet::from_memory([("a.sff", file)]));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_cut_file_is_read(file in 0..MAPLE.len(), share in 0.0..1.0) {
        let mut files = MAPLE.clone();
        let bytes = &mut files[file].1;
        bytes.truncate((bytes.len() as f64 * share) as usize);
        read_drop(&FileSet::from_memory(files));
    }
}

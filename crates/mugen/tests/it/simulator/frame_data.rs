//! The `moves` view.

use actionscope_model::{Answer, FileSet, Origin, Others, Query};

use super::*;
use crate::support::{DEF, open, rows, subject};

fn maple() -> Arc<dyn actionscope_model::Subject> {
    open(&FileSet::from_memory(actionscope_examples::mugen::files()))
}

#[test]
fn the_example_fighter_has_this_frame_data() {
    let columns = "state input damage guard startup active recovery total on_hit on_guard invulnerable power_cost";
    insta::assert_snapshot!(rows(&maple(), &Query::new("moves"), columns).join("\n"), @r"
    200 | 5X | 25 | Mid | 4 | 3 | 7 | 13 | +4 | 0 |  | 0
    210 | 5Y | 60 | Mid | 9 | 4 | 15 | 27 | +1 | -5 |  | 0
    220 | 6Y | 70 | High | 20 | 3 | 14 | 36 | +4 | -4 |  | 0
    400 | 2X | 20 | Low | 5 | 3 | 7 | 14 | +3 | -1 |  | 0
    410 | 2Y | 65 | Low | 9 | 6 | 18 | 32 | KD +71 | -12 |  | 0
    600 | j.X | 25 | High | 5 | 8 | 5 | 17 | +1 | -4 |  | 0
    610 | j.Y | 65 | High | 8 | 6 | 4 | 17 | +9 | +4 |  | 0
    800 | 5A | 100 | Throw | 5 | 2 | 18 | 24 | KD +105 |  |  | 0
    1000 | 236X | 55 | Mid | 13 | Projectile | 27 | 40 | +2 | -3 |  | 0
    1100 | 623X | 100 | Mid | 5 | 12 | 35 | 51 | KD +94 | -30 | 1-7 full | 0
    1200 | 214Y | 90 | Mid | 11 | 3(3)3(3)3 | 19 | 44 | KD +111 | -7 |  | 0
    1300 | 236Y | 45 | Mid | 13 | Projectile | 21 | 34 | +15 | +8 |  | 0
    1400 | 214X |  |  | 3 | Counter | 14 | 34 |  |  |  | 0
    3000 | 236236Y | 230 | Mid | 34 | Projectile | 45 | 79 | +6 | -3 | 1 NA/SA, 2-26 full, 27-34 NA/SA | 1000
    ");
}

#[test]
fn the_parts_of_a_split_query_add_up_to_the_whole() {
    let (maple, query, others) = (maple(), Query::new("moves"), Others::default());
    let parts = maple.split(&query, &others);
    let mut joined = Answer::default();
    parts.iter().for_each(|part| joined.append(maple.answer(part, &others).unwrap()));
    assert!(parts.len() > 1);
    assert_eq!(joined, maple.answer(&query, &others).unwrap());
}

#[test]
fn a_figure_that_chance_changes_is_marked() {
    let states = attack(200, 1, "hitDef{attr: S, NA; damage: 10 + random / 2}");
    let subject = subject(&[("a.zss", &states), ("a.air", ANIMATIONS)]);
    let answer = subject.answer(&Query::new("moves").with("state", 200), &Others::default()).unwrap();
    let table = answer.table().unwrap();
    let origins = ["damage", "total"].map(|column| table.cell(&table.rows[0], column).unwrap().origin);
    assert_eq!(origins, [Origin::Unsure, Origin::Simulated]);
}

#[test]
fn localcoord_changes_no_figure() {
    let figures = |scale: i32| {
        let def = DEF.replace("[Files]", &format!("localcoord = {}, {}\n[Files]", 320 * scale, 240 * scale));
        let [body, reach, speed] = [16, 20, 3].map(|length| length * scale);
        let air = format!(
            "[Begin Action 0]\nClsn2Default: 1\nClsn2[0] = -{body}, -{0}, {body}, 0\n\
             Clsn1Default: 1\nClsn1[0] = 0, -{0}, {reach}, 0\n0, 0, 0, 0, -1",
            body * 5
        );
        let hit = format!("hitDef{{attr: S, NA; fall: 1; ground.velocity: -{speed}, -{speed}}}\nvelSet{{x: {speed}}}");
        let subject = subject(&[("a.def", &def), ("a.zss", &attack(200, 0, &hit)), ("a.air", &air)]);
        rows(&subject, &Query::new("moves").with("gap", 30), "contact knockdown on_hit")
    };
    assert!(figures(1)[0].starts_with("9 | yes | KD +"), "{:?}", figures(1));
    assert_eq!(figures(4), figures(1));
}

#[test]
fn a_state_that_does_not_exist_is_a_usage_error() {
    let error = maple().answer(&Query::new("moves").with("state", 12345), &Others::default()).unwrap_err();
    assert!(error.is_usage() && error.message.contains("12345"));
}

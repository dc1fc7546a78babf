//! The lab's views, on the example fighter.

use std::sync::{Arc, LazyLock};

use actionscope_model::{Answer, BoxKind, FileSet, Others, Query, Shape, Subject, Tone, Value};
use proptest::prelude::*;

use crate::support::{open, rows, seeded};

static MAPLE: LazyLock<Arc<dyn Subject>> = LazyLock::new(|| maple_with("", ""));

/// With a piece of her text replaced.
fn maple_with(old: &str, new: &str) -> Arc<dyn Subject> {
    let files = actionscope_examples::mugen::files().into_iter().map(|(path, bytes)| match str::from_utf8(&bytes) {
        Ok(text) => (path, text.replacen(old, new, 1).into()),
        Err(_) => (path, bytes),
    });
    open(&FileSet::from_memory(files))
}

/// Written as in `sim|state=200|guard`.
fn query(text: &str) -> Query {
    let mut words = text.split('|');
    let view = Query::new(words.next().unwrap());
    words
        .map(|word| word.split_once('=').unwrap_or((word, "true")))
        .fold(view, |all, (name, value)| all.with(name, value))
}

fn ask(subject: &Arc<dyn Subject>, query: &Query) -> Answer {
    subject.answer(query, &Others::default()).unwrap()
}

fn maple(text: &str) -> Answer {
    ask(&MAPLE, &query(text))
}

fn facts(answer: &Answer, names: &str) -> String {
    names.split(' ').map(|name| answer.fact(name).unwrap().text()).collect::<Vec<_>>().join(" | ")
}

macro_rules! shape {
    ($answer:expr, $kind:ident) => {
        $answer
            .panels
            .iter()
            .find_map(|panel| if let Shape::$kind(shape) = &panel.shape { Some(shape) } else { None })
            .unwrap()
    };
}

#[test]
fn sim_gives_the_figures_of_the_frame_data() {
    for row in rows(&MAPLE, &query("moves"), "state startup total damage on_hit on_guard") {
        let (state, figures) = row.split_once(" | ").unwrap();
        assert_eq!(facts(&maple(&format!("sim|state={state}")), "startup total damage on_hit on_guard"), figures);
    }
}

#[test]
fn the_meter_shows_each_phase_and_the_cancel_window() {
    let answer = maple("sim|state=200");
    let lanes = &shape!(answer, Timeline).lanes;
    let spans =
        |lane: usize| lanes[lane].spans.iter().map(|span| (span.tone, span.start, span.end - 1)).collect::<Vec<_>>();
    use Tone::{Active, Pause, Recovery, Startup, Stun, Window};
    assert_eq!(
        spans(0),
        [(Startup, 1, 3), (Active, 4, 4), (Pause, 5, 12), (Active, 13, 14), (Recovery, 15, 21), (Window, 13, 21)]
    );
    assert_eq!(spans(1), [(Stun, 4, 4), (Pause, 5, 12), (Stun, 13, 25)]);
    let trace = shape!(answer, Trace);
    let decisive = &trace.decisions[trace.decisive.unwrap()];
    assert_eq!((decisive.start, decisive.checks.iter().filter_map(|check| check.number).max()), (4, Some(14)));
    assert_eq!(shape!(answer, Stage).scenes.len(), 29);
}

#[test]
fn the_stage_shows_both_unless_it_is_a_whiff() {
    let actors = |text: &str, tick: usize| shape!(maple(text), Stage).scenes[tick - 1].actors.clone();
    assert!(actors("sim|state=200", 4).iter().map(|actor| actor.sprite.is_some()).eq([true, true]));
    let alone = actors("sim|state=1100|whiff", 5);
    let kinds: Vec<BoxKind> = alone.iter().flat_map(|actor| &actor.boxes).map(|found| found.kind).collect();
    assert!(alone.len() == 1 && kinds.contains(&BoxKind::Invulnerable) && kinds.contains(&BoxKind::Attack));
    assert!(actors("sim|state=1000|gap=150", 25).iter().any(|actor| actor.label == "Projectile 1000"));
}

#[test]
fn the_headline_says_why() {
    for (options, expected) in [
        ("state=200", "200 Jab. Hit on tick 4 for 25."),
        ("state=200|gap=90", "Missed: the attack box is"),
        ("state=200|guard", "Guarded on tick 4: guardflag is"),
        ("state=400|guard|stance=stand", "cannot be guarded in statetype S"),
        ("state=220|guard|stance=crouch", "cannot be guarded in statetype C"),
        ("state=200|ally", "the defender is a friend"),
        ("state=200|vs=mirror|vs-state=1100", "NotHitBy (line 52) excludes S, NA until tick 7"),
        ("state=200|vs=mirror|vs-state=200", "Both hit on tick 4."),
        ("state=210|vs=mirror|vs-state=200", "The defender hits on tick 4."),
        ("state=210|vs=mirror|vs-state=200|offset=9", "Hit on tick 9"),
        ("state=1400|vs=mirror|vs-state=210", "Reversed the attack"),
        ("state=200|then=410@13", "No input starts 410 Slide on tick 13"),
    ] {
        let headline = maple(&format!("sim|{options}")).headline;
        assert!(headline.contains(expected), "{options}: {headline}");
    }
}

#[test]
fn a_hitdef_that_never_runs_names_its_false_trigger() {
    let gated = maple_with(
        "trigger1 = AnimElem = 2\nattr = S, NA",
        "trigger1 = AnimElem = 2\ntrigger1 = var(7) = 2\nattr = S, NA",
    );
    assert!(ask(&gated, &query("sim|state=200")).headline.ends_with("never ran: trigger1 `var(7) = 2` is false."));
    assert_eq!(facts(&ask(&gated, &query("sim|state=200|vars=var(7)=2")), "damage"), "25");
}

#[test]
fn typed_input_goes_through_her_commands() {
    for (input, expected) in [
        ("5X 5Y 214Y", "200, 210, 1200 | 175"),
        ("2x > 2y", "400, 410 | 85"),
        ("X@1, 623X@13", "200, 1100 | 125"),
        ("j.X j.Y", "600, 610 | 90"),
        ("8 j.Y 5X", "40, 610, 200 | 90"),
        ("6Y", "220 | 70"),
        ("5B", " | 0"),
    ] {
        assert_eq!(facts(&maple(&format!("sim|input={input}")), "path damage"), expected, "{input}");
    }
    assert!(maple("sim|input=5X 5X@60").headline.contains("no combo"));
    assert_eq!(facts(&maple("sim|input=236236Y|power=0"), "path"), "1300");
}

#[test]
fn wrong_options_are_usage_errors() {
    let sims = [
        "input=5Q",
        "input=X@0",
        "input=[123412341234123412]X",
        "then=200",
        "then=210@9 200@9",
        "vars=hp=1",
        "ticks=0",
        "vs-state=1100",
    ];
    let edits =
        ["200", "200:2:damage=1", "200:1:colour=1", "200:1:damage=(1"].map(|edit| format!("what-if|edit={edit}"));
    for text in sims.map(|options| format!("sim|{options}")).iter().chain(&edits).chain([&"combos|length=99".into()]) {
        assert!(MAPLE.answer(&query(text), &Others::default()).is_err_and(|error| error.is_usage()), "{text}");
    }
}

#[test]
fn an_edit_in_the_inspector_leads_to_old_and_new_frame_data() {
    let detail = MAPLE.inspect(&query("hitdefs"), "200:1").unwrap();
    let mut fields = detail.sections.iter().flat_map(|section| &section.fields);
    let edit = fields.find(|field| field.name == "ground.hittime").unwrap().edit.clone().unwrap();
    let answer = ask(&MAPLE, &edit.link.query.with(&edit.option, edit.prefix + "15"));
    assert_eq!(answer.headline, "With ground.hittime = 15: on hit +4 to +7.");
    assert_eq!(shape!(answer, Listing).lines[1].text(), "ground.hittime = 15");
    assert_eq!(facts(&maple("sim|state=200"), "on_hit"), "+4");
}

#[test]
fn an_edit_to_a_helper_runs_the_move_that_calls_it() {
    let changed = rows(&MAPLE, &query("what-if|edit=1350:damage=50, 6"), "state figure old new change");
    assert_eq!(changed[0], "1300 | Damage | 45 | 50 | +5");
}

#[test]
fn cancels_pass_through_variables_and_need_their_power() {
    let all = rows(&MAPLE, &query("cancels"), "from to input ticks on");
    assert!(all.contains(&"200 Jab | 1000 Leaf Toss | 236X | 5-13 | hit, guard".into()), "{all:?}");
    assert!(all.contains(&"1000 Leaf Toss | 3000 Autumn Storm | 236236Y | 16-40 | hit, guard, whiff".into()));
    assert!(!all.iter().any(|row| row.starts_with("410")));
    assert!(!rows(&MAPLE, &query("cancels|power=0"), "to").contains(&"3000 Autumn Storm".into()));
    let answer = maple("cancels|state=210");
    assert_eq!(answer.headline, "210 Side Kick cancels into 6 moves, and is a cancel from 2 moves.");
    assert_eq!(shape!(answer, Graph).edges.len(), 8);
}

#[test]
fn every_cancel_replays() {
    let answer = maple("cancels");
    let table = answer.table().unwrap();
    for row in &table.rows {
        let replay = ask(&MAPLE, &row.link.as_ref().unwrap().query);
        assert_eq!(facts(&replay, "path"), row.key.replace('>', ", "));
    }
}

#[test]
fn a_split_answer_is_the_whole_answer() {
    for query in ["cancels", "combos|state=200", "matchup|state=200|all"].map(query) {
        let (parts, mut joined) = (MAPLE.split(&query, &Others::default()), Answer::default());
        assert!(parts.len() > 1);
        parts.iter().for_each(|part| joined.append(ask(&MAPLE, part)));
        assert_eq!(joined, ask(&MAPLE, &query));
    }
}

#[test]
fn combos_are_ranked_and_keep_to_the_power() {
    let free = rows(&MAPLE, &query("combos|state=200|power=0"), "damage combo hits power");
    assert_eq!(free[0], "175 | 5X > 5Y > 214Y | 5 | 0");
    assert!(free.iter().all(|row| row.ends_with("| 0")));
    assert!(!rows(&MAPLE, &query("combos|state=200|corner"), "loop").contains(&"yes".into()));
}

#[test]
fn a_loop_is_flagged_only_if_it_goes_on() {
    let loops = |edit: &str| {
        let found = rows(&MAPLE, &query(&format!("combos|state=200|second=200|power=0|edit={edit}")), "combo loop");
        assert!(found.iter().any(|row| row.starts_with("5X > ")), "the jab links into itself");
        found.into_iter().filter(|row| row.ends_with("yes")).collect::<Vec<_>>()
    };
    assert_eq!(loops("200:ground.hittime=20;200:ground.velocity=0"), ["5X > [5X] × ∞ | yes"]);
    assert_eq!(loops("200:ground.hittime=20;200:ground.velocity=-1"), [""; 0]);
}

#[test]
fn a_matchup_agrees_with_its_replays() {
    let answer = maple("matchup|state=410");
    assert!(answer.headline.starts_with("410 Slide is -12 on guard, and is punished by 7 moves."));
    let table = answer.table().unwrap();
    for row in &table.rows {
        let cell = |column| table.cell(row, column).unwrap();
        if let Some(link) = cell("punishes").link() {
            assert_eq!(
                facts(&ask(&MAPLE, &link.query), "guarded damage_taken"),
                format!("yes | {}", cell("damage").text())
            );
        }
        let replay = ask(&MAPLE, &cell("together").link().unwrap().query);
        let is_hit = |name| facts(&replay, name).split(", ").next() == Some(&cell("tick").text());
        let expected =
            ["You lose", "You win"].map(|outcome| [outcome, "Both hit"].contains(&&*cell("together").text()));
        assert_eq!(["p1_hit_at", "p2_hit_at"].map(is_hit), expected, "{}", row.key);
    }
    assert!(maple("matchup|state=200").headline.contains("nothing punishes it"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_combo_replays_and_the_defender_never_has_control(
        starter in prop::sample::select(vec![200, 210, 400, 600, 610, 1000, 1200, 1300, 3000]),
        (corner, mirror, crouches) in any::<(bool, bool, bool)>(),
        (gap, power, stun) in (0..12, 0..=3000, 12..30),
    ) {
        let (vs, stance) = (if mirror { "mirror" } else { "dummy" }, if crouches { "crouch" } else { "stand" });
        let scene = format!("corner={corner}|vs={vs}|stance={stance}|gap={gap}|power={power}");
        let answer = maple(&format!("combos|state={starter}|{scene}|edit=200:ground.hittime={stun};1200:2:fall=0"));
        let table = answer.table().unwrap();
        prop_assert!(starter != 400 || !table.rows.is_empty());
        for row in &table.rows {
            let replay = ask(&MAPLE, &row.link.as_ref().unwrap().query.clone().with("log", true));
            for (fact, column) in [("path", "states"), ("damage", "damage"), ("hits", "hits"), ("power_cost", "power")] {
                prop_assert_eq!(&replay.fact(fact).unwrap().value, &table.cell(row, column).unwrap().value, "{}", row.key);
            }
            let Value::List(hits) = &replay.fact("p2_hit_at").unwrap().value else { panic!() };
            let [first, last] = [&hits[0], &hits[hits.len() - 1]].map(|tick| tick.as_number().unwrap() as usize);
            let log = replay.table().unwrap();
            prop_assert!(log.rows[first - 1..last].iter().all(|tick| log.cell(tick, "p2_ctrl").unwrap().value == false.into()));
            prop_assert_eq!(facts(&replay, "dropped_at"), "");
        }
    }

    #[test]
    fn no_typed_input_panics(input in "([j1-9xyab+\\[\\].]{1,6}(@[0-9]{1,3}(-[0-9]{1,3})?)? ){1,4}") {
        let answer = MAPLE.answer(&Query::new("sim").with("input", input), &Others::default());
        prop_assert!(answer.map_or_else(|error| error.is_usage(), |answer| answer.panels.len() == 3));
    }
}

#[test]
fn a_computer_player_that_ignores_the_keys_is_switched_off() {
    let robot = "[State -1]\ntype = VarSet\ntrigger1 = 1\nvar(59) = 1\n\
        [State -1]\ntype = ChangeState\ntrigger1 = var(59) && Ctrl && RoundState = 2\nvalue = 220\n\
        [State -1, Reset the cancel]";
    let robot = maple_with("[State -1, Reset the cancel]", robot);
    let answer = ask(&robot, &query("sim|input=5X 5Y"));
    assert_eq!(facts(&answer, "path damage"), "200, 210 | 85");
    assert!(answer.notes.iter().any(|note| note.message.contains("var(59)")));
}

#[test]
fn strengths_that_share_a_state_are_told_apart() {
    let shared = "[State -1]\ntype = VarSet\ntrigger1 = Command = \"bird\"\nvar(2) = 1\n\
        [State -1]\ntype = ChangeState\nvalue = 1100\ntrigger1 = var(1) && Command = \"bird\"\n\
        [State -1, Treetop Upper]";
    let shared = maple_with("[State -1, Treetop Upper]", shared);
    let answer = ask(&shared, &query("combos|state=200|second=1100|edit=1100:damage=100 + 50 * var(2)"));
    let table = answer.table().unwrap();
    let found = table.rows.iter().map(|row| {
        let replay = ask(&shared, &row.link.as_ref().unwrap().query);
        format!("{} {}", table.cell(row, "combo").unwrap().text(), facts(&replay, "damage"))
    });
    assert_eq!(found.collect::<Vec<_>>(), ["5X > 236Y 175", "5X > 623X 125"]);
}

//! The hit rules. The first six are cases that were reported against Ikemen GO.

use actionscope_model::Verdict;
use actionscope_mugen::{
    compile::Edit,
    sim::{Event, Guard, Outcome::*, Stance},
};

use super::*;

const JAB: &str =
    "hitDef{attr: S, NA; damage: 10; guardflag: MA; ground.hittime: 15; ground.slidetime: 7; pausetime: 4, 6}";

fn hit_with(parameters: &str) -> String {
    format!("hitDef{{{parameters}; attr: S, NA; damage: 10; ground.hittime: 15}}")
}

fn duel(first: &str, second: &str) -> Vec<(i32, usize, Outcome)> {
    outcomes(start(&(attack(200, 1, first) + &attack(210, 1, second)), &both(200, 210)))
}

#[test]
fn strong_beats_light_from_either_side() {
    let (strong, light) = (hit_with("priority: 5"), hit_with("priority: 3"));
    assert_eq!(duel(&strong, &light), [(1, DEFENDER, Hit)]);
    assert_eq!(duel(&light, &strong), [(1, ATTACKER, Hit)]);
}

#[test]
fn a_reversal_with_hurt_boxes_catches_the_attack_unharmed() {
    let reversal = "reversalDef{reversal.attr: SCA, NA}";
    assert_eq!(duel(JAB, reversal), [(1, ATTACKER, Reversed)]);
    assert_eq!(duel(reversal, JAB), [(1, DEFENDER, Reversed)]);
}

#[test]
fn nochainid_ignores_a_helpers_hit_but_not_the_roots_own() {
    let follow_up = format!("if time = 3 {{ {} }}\n", hit_with("nochainid: 7"));
    let by_helper = attack(200, 1, "helper{stateno: 300}") + &follow_up + &attack(300, 1, &hit_with("id: 7"));
    let by_root = attack(200, 1, &hit_with("id: 7")) + &follow_up;
    let ticks =
        |states: &str| contacts(start(states, &Scenario::of_state(200))).iter().map(|c| c.0).collect::<Vec<_>>();
    assert_eq!(ticks(&by_helper), [1, 4]);
    // It lands once the stun, and with it the id, is over.
    assert_eq!(ticks(&by_root), [1, 19]);
}

#[test]
fn an_attribute_without_a_stance_hits_and_cannot_be_reversed() {
    assert_eq!(duel("hitDef{attr: , SA; damage: 10}", "reversalDef{reversal.attr: SCA, AA}"), [(1, DEFENDER, Hit)]);
}

#[test]
fn players_are_pushed_apart_before_boxes_are_tested() {
    let lunge = |push: i32| {
        let body = format!("posAdd{{x: 28}}\nplayerPush{{value: {push}}}\n{JAB}");
        after(1, start(&attack(200, 3, &body), &Scenario::of_state(200))).contacts.len()
    };
    assert_eq!((lunge(1), lunge(0)), (1, 0));
}

#[test]
fn malformed_attributes_still_load_and_hit() {
    for attr in ["SS, NA", "S, NA,", "SCS, NA", "S,NAx"] {
        let states = format!(
            "[Statedef 200]\nmovetype = A\nanim = 1\n\
             [State ]\ntype = VarSet\ntrigger1 = HitDefAttr\nvar(0) = 1\n\
             [State ]\ntype = HitDef\ntrigger1 = Time = 0\nattr = {attr}\nguardflag MA\ndamage = 10\n"
        );
        assert_eq!(outcomes(start(&states, &Scenario::of_state(200))), [(1, DEFENDER, Hit)], "{attr}");
    }
}

#[test]
fn priority_types_settle_a_tie() {
    let landed = |mine: &str, theirs: &str| {
        let [mine, theirs] = [mine, theirs].map(|kind| hit_with(&format!("priority: 4, {kind}")));
        let sides = duel(&mine, &theirs).into_iter().filter(|outcome| outcome.0 == 1).map(|outcome| outcome.1);
        sides.collect::<Vec<_>>()
    };
    assert_eq!(landed("Hit", "Hit"), [ATTACKER, DEFENDER]);
    assert_eq!(landed("Hit", "Miss"), [DEFENDER]);
    assert_eq!(landed("Miss", "Hit"), [ATTACKER]);
    assert_eq!([landed("Miss", "Miss"), landed("Hit", "Dodge"), landed("Dodge", "Hit")].concat(), [0_usize; 0]);
}

#[test]
fn attack_boxes_that_touch_only_each_other_do_not_clash() {
    let states = attack(200, 1, &hit_with("priority: 1")) + &attack(210, 2, &hit_with("priority: 7"));
    assert_eq!(outcomes(start(&states, &both(200, 210))), [(1, DEFENDER, Hit)]);
}

#[test]
fn each_dialect_has_its_own_pause_and_stun() {
    let figures = Dialect::ALL.map(|dialect| {
        let program = program_in(dialect, &attack(200, 1, JAB));
        let run = |guard| {
            record(World::start([program.clone(), program.clone()], &Scenario { guard, ..Scenario::of_state(200) }))
        };
        let (hit, guarded) = (run(Guard::None), run(Guard::Auto));
        [hit.attacker_free, hit.defender_free, guarded.stun_end].map(Option::unwrap)
    });
    assert_eq!(figures, [[24, 24, 15], [25, 24, 15], [25, 23, 23]]);
}

#[test]
fn lows_and_overheads_need_the_right_stance() {
    let outcome = |flag: &str, guard, stance| {
        let states = attack(200, 1, &hit_with(&format!("guardflag: {flag}")));
        outcomes(start(&states, &Scenario { guard, stance, ..Scenario::of_state(200) }))[0].2
    };
    assert_eq!(outcome("L", Guard::InStance, Stance::Standing), Hit);
    assert_eq!(outcome("L", Guard::InStance, Stance::Crouching), Guarded);
    assert_eq!(outcome("H", Guard::InStance, Stance::Crouching), Hit);
    assert_eq!(outcome("L", Guard::Auto, Stance::Standing), Guarded);
    assert_eq!(outcome("A", Guard::Auto, Stance::Standing), Hit);
}

#[test]
fn affectteam_picks_the_side() {
    let hits = |team: &str, allied| {
        let states = attack(200, 1, &hit_with(&format!("affectteam: {team}")));
        contacts(start(&states, &Scenario { allied, ..Scenario::of_state(200) })).len()
    };
    assert_eq!([hits("E", false), hits("F", false), hits("B", false)], [1, 0, 1]);
    assert_eq!([hits("E", true), hits("F", true), hits("B", true)], [0, 1, 1]);
}

#[test]
fn a_hit_override_takes_the_hit_without_damage() {
    let states =
        attack(200, 1, JAB) + &attack(210, 0, "hitOverride{attr: SCA, AA; stateno: 220}") + &attack(220, 0, "");
    let world = after(3, start(&states, &both(200, 210)));
    assert_eq!((world.defender().state.number, world.defender().life), (220, 1000));
}

#[test]
fn juggle_points_run_out() {
    let hits = |flag: &str| {
        let states = format!(
            "[StateDef 200; movetype: A; anim: 1;]\nassertSpecial{{flag: {flag}}}\nif time < 6 {{ projectile{{attr: S, SP; \
             projanim: 1; projremovetime: 1; fall: 1; air.juggle: 6; yaccel: 0; air.hittime: 50}} }}\n"
        );
        contacts(start(&states, &Scenario::of_state(200))).len()
    };
    assert_eq!((hits("noWalk"), hits("noJuggleCheck")), (2, 6));
}

#[test]
fn a_throw_holds_its_victim_in_a_custom_state() {
    let states = attack(200, 1, "hitDef{attr: S, NT; p1stateno: 201; p2stateno: 202}")
        + "[StateDef 201; movetype: A;]\ntargetBind{pos: 10, -30}\nif time = 2 { targetLifeAdd{value: -70} }\n"
        + "[StateDef 202; type: A; movetype: H;]\n";
    let world = after(5, start(&states, &Scenario::of_state(200)));
    let (thrower, victim) = (world.attacker(), world.defender());
    assert_eq!((victim.state.number, victim.in_custom_state(), victim.life), (202, true, 930));
    assert_eq!((victim.axis()[1], thrower.targets.as_slice()), (-30.0, [victim.id].as_slice()));
}

#[test]
fn a_cornered_defender_pushes_the_attacker_back() {
    let moved = |corner| {
        let world =
            start(&attack(200, 1, &hit_with("ground.velocity: -10")), &Scenario { corner, ..Scenario::of_state(200) });
        let before = world.attacker().axis()[0];
        after(15, world).attacker().axis()[0] - before
    };
    assert_eq!(moved(false), 0.0);
    assert!(moved(true) < -30.0);
}

#[test]
fn the_trace_names_the_check_that_failed_and_its_line() {
    let states = attack(200, 1, JAB) + &attack(210, 0, "notHitBy{value: SCA; time: 9}");
    let (mut world, mut events) = (start(&states, &both(200, 210)), Vec::new());
    world.step_observed(&mut events);
    let Some(Event::Attempt { checks, outcome: None, .. }) = events.last() else { panic!("{events:?}") };
    let numbers: Vec<u8> = checks.iter().filter_map(|check| check.number).collect();
    assert_eq!(numbers, (1..=14).collect::<Vec<_>>());
    let failed: Vec<_> =
        checks.iter().filter(|check| check.verdict == Verdict::Fail).map(|c| c.values.as_str()).collect();
    assert_eq!(failed, ["the defender's NotHitBy (line 8) excludes S, NA until tick 9"]);
    assert_eq!(outcomes(world), [(10, DEFENDER, Hit)]);
}

#[test]
fn a_hitdef_that_does_not_fire_names_its_false_trigger() {
    let states =
        "[Statedef 200]\nmovetype = A\n[State ]\ntype = HitDef\ntriggerall = Time = 0\ntrigger1 = var(3)\nattr = S, NA";
    let mut events = Vec::new();
    start(states, &Scenario::of_state(200)).step_observed(&mut events);
    let Some(Event::Withheld { checks, .. }) = events.last() else { panic!("{events:?}") };
    let lines: Vec<_> = checks.iter().map(|check| (check.values.as_str(), check.verdict)).collect();
    assert_eq!(lines, [("Time = 0", Verdict::Pass), ("var(3)", Verdict::Fail)]);
}

#[test]
fn an_edit_replaces_one_parameter() {
    let program = program_in(Dialect::Mugen, &attack(200, 1, JAB));
    let world = after(1, World::start([program.clone(), program.clone()], &Scenario::of_state(200)));
    let edit =
        Edit { controller: world.locate(world.contacts[0].at), parameter: "damage".into(), value: "5 * 9".into() };
    let edited = Program::edited(program.character.clone(), vec![edit]);
    assert_eq!(record(World::start([edited, program], &Scenario::of_state(200))).damage, 45);
}

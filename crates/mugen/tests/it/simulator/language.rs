//! Expressions, control flow, helpers, pauses, input and limits.

use actionscope_mugen::sim::{CaveatKind, Keys, MAX_HELPERS, Press};

use super::*;

fn run(ticks: i32, states: &str) -> World {
    after(ticks, start(states, &Scenario::of_state(200)))
}

fn evaluate(expression: &str) -> f32 {
    let states = format!("[Statedef 200]\nanim = 4\n[State ]\ntype = VarSet\ntrigger1 = 1\nfvar(0) = {expression}\n");
    run(1, &states).attacker().variables.get(Bank::FloatVar, 0).float()
}

#[test]
fn expressions_give_the_engines_values() {
    let cases = [
        ("7 / 2", 3.0),
        ("7 / 2.0", 3.5),
        ("-7 % 3", -1.0),
        ("2 ** 10", 1024.0),
        ("1 / 0 + 5", 5.0),
        ("1 / 0 = [0, 1]", 0.0),
        ("time = [0, 1)", 1.0),
        ("time != (0, 1)", 1.0),
        ("floor(-1.5) + ceil(1.2) + abs(-3)", 3.0),
        ("(0 && (var(1) := 4)) + var(1)", 4.0),
        ("cond(1, 2, var(1) := 4) + var(1)", 2.0),
        ("ifelse(1, 2, var(1) := 4) + var(1)", 6.0),
        ("helper(5), stateno = 0", 1.0),
        ("root, life", 0.0),
        ("enemynear, life - p2life", 0.0),
        ("p2bodydist x", 0.0),
        ("p2dist x", 32.0),
        ("animtime", -6.0),
        ("animelem = 9", 0.0),
        ("animelemtime(9) = 0", 1.0),
        ("animelemtime(3)", -2.0),
        ("animelemno(2) * 10 + animelemno(6)", 33.0),
        ("const(movement.stand.friction.threshold)", 2.0),
        ("const(StateJumpLand)", 52.0),
        ("statetype = S && p2movetype != H && name = \"test\"", 1.0),
    ];
    for (expression, expected) in cases {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn a_long_state_misses_no_controller_though_runs_of_them_are_passed_over() {
    let adding = |trigger: String| format!("[State ]\ntype = VarAdd\ntrigger1 = {trigger}\nvar(1) = 1\n");
    let timed: String = (0..40).map(|tick| adding(format!("time = {tick}"))).collect();
    // Each of these opens the way for the next within one tick.
    let chained: String = (40..90).map(|count| adding(format!("var(1) = {count}"))).collect();
    let states = format!("[Statedef 200]\nanim = 4\n{timed}{chained}");
    assert_eq!([1, 17, 39, 40].map(|ticks| var(&run(ticks, &states), 1)), [1, 17, 39, 90]);
}

#[test]
fn an_animation_skips_empty_elements_and_loops() {
    let mut world = start("[StateDef 200; anim: 4;]", &Scenario::of_state(200));
    let elements = [(); 11].map(|()| {
        world.step();
        world.attacker().element()
    });
    assert_eq!(elements, [1, 1, 3, 3, 3, 4, 3, 3, 3, 4, 3]);
}

#[test]
fn persistent_and_trigger_groups_decide_how_often_a_controller_fires() {
    let counter = |index: i32, lines: &str| format!("[State ]\ntype = VarAdd\n{lines}\nvar({index}) = 1\n");
    let states = "[Statedef 200]\n".to_owned()
        + &counter(0, "trigger1 = 1\npersistent = 0")
        + &counter(1, "trigger1 = 1\npersistent = 3")
        + &counter(2, "trigger1 = Time = 1\ntrigger2 = Time = 2\ntrigger4 = 1")
        + &counter(3, "triggerall = Time > 6\ntrigger1 = 1");
    let world = run(9, &states);
    assert_eq!([0, 1, 2, 3].map(|index| var(&world, index)), [1, 3, 2, 2]);
}

#[test]
fn only_marked_controllers_run_in_a_hit_pause() {
    let counters = "var(0) := var(0) + 1;\nignoreHitPause { var(1) := var(1) + 1; }\n";
    let world = run(10, &(attack(200, 1, "hitDef{attr: S, NA; pausetime: 4, 4}") + counters));
    assert_eq!((var(&world, 0), var(&world, 1)), (6, 10));
}

#[test]
fn zss_has_functions_locals_loops_and_maps() {
    let states = "
        [Function divide(a, b) quotient, rest]
        let quotient = $a / $b;
        let rest = $a % $b;
        [StateDef 200;]
        let q, r = call divide(17, 5);
        var(0) := $q * 10 + $r;
        for i = 1; 10; 1 {
            if $i = 3 { continue; }
            if $i = 6 { break; }
            mapAdd{map: \"Sum\"; value: $i}
        }
        var(1) := map(sum);
        while var(2) < 7 { var(2) := var(2) + 2; }
        switch var(2) {
        case 1:
            var(3) := 1;
        case [5, 9]:
            var(3) := 2;
        default:
            var(3) := 3;
        }
    ";
    let world = run(1, states);
    assert_eq!([0, 1, 2, 3].map(|index| var(&world, index)), [32, 12, 8, 2]);
}

#[test]
fn a_helper_runs_on_the_tick_that_makes_it_and_follows_its_bind() {
    let states = attack(200, 0, "helper{id: 4; stateno: 300}\nvelSet{x: -2}")
        + "var(1) := numHelper(4);\n"
        + "[StateDef 300;]\nparentVarAdd{v: 0; value: 1}\nbindToParent{pos: 5, -9}\nif time = 3 { destroySelf{} }\n";
    let world = run(3, &states);
    assert_eq!(world.actors[2].axis(), [world.attacker().axis()[0] + 5.0, -9.0]);
    let world = after(2, world);
    assert_eq!((var(&world, 0), var(&world, 1), world.actors.len()), (4, 0, 2));
}

#[test]
fn a_super_pause_holds_everyone_past_their_move_time() {
    let world = run(12, &attack(200, 0, "superPause{time: 8; movetime: 3; poweradd: -1000}"));
    let before = start("[StateDef 200;]", &Scenario::default()).defender().state.time;
    assert_eq!((world.attacker().state.time, world.defender().state.time - before), (7, 4));
    assert_eq!(world.attacker().power, 2000);
}

#[test]
fn an_explod_lasts_as_long_as_its_animation() {
    let states = attack(200, 0, "explod{anim: 4; id: 9}\nexplod{anim: 4; id: 8}") + "var(0) := var(0) + numExplod(9);";
    assert_eq!(var(&run(15, &states), 0), 7);
}

#[test]
fn commands_come_from_keys() {
    let states = "[StateDef -1;]
        if command = \"fireball\" { var(0) := var(0) + 1; }
        if command = \"dash\" { var(0) := var(0) + 10; }
        if command = \"charge\" { var(0) := var(0) + 100; }";
    let completed = |inputs: &[(&str, i32, i32)]| {
        let keys = |symbols: &str| symbols.chars().filter_map(Keys::from_symbol).fold(Keys::default(), Keys::with);
        let presses = inputs.iter().map(|&(symbols, first, last)| Press { keys: keys(symbols), first, last }).collect();
        var(&after(45, start(states, &Scenario { presses: [presses, Vec::new()], ..Scenario::default() })), 0)
    };
    assert_eq!(completed(&[("2", 1, 2), ("3", 3, 4), ("6x", 5, 5)]), 1);
    assert_eq!(completed(&[("2", 1, 2), ("3", 3, 4), ("6", 5, 5), ("x", 30, 30)]), 0);
    assert_eq!(completed(&[("6", 1, 2), ("6", 5, 6)]), 10);
    assert_eq!(completed(&[("6", 1, 2), ("a", 4, 4), ("6", 6, 7)]), 0);
    assert_eq!(completed(&[("1", 1, 25), ("6", 26, 27), ("y", 28, 28)]), 100);
    assert_eq!(completed(&[("4", 1, 9), ("6", 10, 11), ("y", 12, 12)]), 0);
}

#[test]
fn a_characters_own_computer_player_is_held_back() {
    let states = attack(200, 0, "") + "[StateDef -1;]\nif ctrl && roundState = 2 { changeState{value: 200; ctrl: 0} }";
    let world = start(&states, &Scenario::of_state(200));
    assert_eq!((world.muted, record(world).attacker_free), ([true, true], Some(21)));
}

#[test]
fn a_computer_player_with_a_switch_is_switched_off() {
    let choice = |condition: &str| format!("if var(7) && {condition} {{ changeState{{value: 200; ctrl: 0}} }}\n");
    let states = attack(200, 1, "hitDef{attr: S, NA; damage: 5}")
        + "[StateDef -3;]\nvar(7) := (roundState = 2);\n"
        + &["ctrl", "moveHit", "moveGuarded"].map(choice).concat();
    let world = start(&states, &Scenario::of_state(200));
    assert_eq!((world.muted, world.attacker().variables.held_at_zero()), ([true; 2], Some(7)));
    assert_eq!(record(world).damage, 5);
}

#[test]
fn a_computer_player_that_is_held_back_cancels_nothing() {
    let states = attack(200, 1, "hitDef{attr: S, NA; damage: 5}")
        + "[StateDef -3;]\nif roundState = 2 && (ctrl || moveContact) { changeState{value: 200; ctrl: 0} }";
    assert_eq!(record(start(&states, &Scenario::of_state(200))).damage, 5);
}

#[test]
fn winmugen_has_its_own_powers() {
    let program = program_in(Dialect::WinMugen, "[StateDef 200;]\nvar(0) := 2 ** 5;\nvar(1) := 3 ** (time + 2);");
    let world = after(1, World::start([program.clone(), program], &Scenario::of_state(200)));
    assert_eq!((var(&world, 0), var(&world, 1)), (64, 9));
}

#[test]
fn the_def_gives_maps_their_first_values() {
    let def = format!("{}[Map]\nSpeed = 3\n", crate::support::DEF);
    let character = crate::support::character(&[("a.def", &def), ("a.zss", "[StateDef 200;]\nvar(0) := map(speed);")]);
    let program = Program::new(Arc::new(character));
    assert_eq!(var(&after(1, World::start([program.clone(), program], &Scenario::of_state(200))), 0), 3);
}

#[test]
fn what_is_not_modelled_and_what_is_random_are_recorded() {
    let world = run(1, &attack(200, 0, "var(0) := soundVar(0, isPlaying);\nvar(1) := random;\ncamera{view: free}"));
    let caveats: Vec<&str> = world.caveats.iter().map(|caveat| &*caveat.what).collect();
    assert_eq!(caveats, ["the trigger soundVar(isPlaying)", "the controller camera"]);
    assert_eq!(world.first_random.map(|site| site.span.line), Some(4));
}

#[test]
fn runaway_states_stop_at_a_limit() {
    let runaways = [
        "[StateDef 200;]\nchangeState{value: 200}",
        "[StateDef 200;]\nhelper{stateno: 200}",
        "[StateDef 200;]\nwhile 1 { var(0) := 1; }",
        "[Function again()]\ncall again();\n[StateDef 200;]\ncall again();",
    ];
    for states in runaways {
        let world = run(3, states);
        assert_eq!(world.caveats.iter().map(|caveat| caveat.kind).collect::<Vec<_>>(), [CaveatKind::Limit], "{states}");
        assert!(world.actors.len() <= MAX_HELPERS + 2 && !world.halted);
    }
    let filler = "if time < 0 { turn{} }\n".repeat(200);
    assert!(run(3, &format!("[StateDef 200;]\nwhile 1 {{ while 1 {{\n{filler}}} }}")).halted);
}

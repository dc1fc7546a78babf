//! The text formats, sloppy forms included.

use actionscope_mugen::format::*;

use crate::support::{DEF, character};

/// Each controller of a state as its type, its trigger groups and its parameters.
fn outline(character: &Character, state: i32) -> Vec<String> {
    let describe = |(_, controller): (&Statement, &Controller)| {
        let triggers = controller
            .triggers
            .iter()
            .flatten()
            .map(|trigger| format!(" {}:{}", trigger.group, character.text(trigger.condition)));
        let parameters = controller
            .parameters
            .iter()
            .map(|pair| format!(" {}={}", character.text(pair.name), character.text(pair.value)));
        character.text(controller.name).to_owned() + &triggers.chain(parameters).collect::<String>()
    };
    controllers(&character.states[&state].body).into_iter().map(describe).collect()
}

#[test]
fn sloppy_cns_reads_as_in_the_engine() {
    let character = character(&[(
        "a.cns",
        "[StateDef 200, Jab] ; comment\n[State whatever]\nTYPE=VarSet;x\ntriggerAll = a = 1\nTrigger1\t=\u{3000}1\n\
         var (1) = 2\nstray words\npersistent = 0\nignorehitpause = 1\n\
         [State 1, no bracket\ntype = Turn\n[State 1, ゾ\ntype = Gravity\ntrigger1 = 1\ntrigger3 = 1\n\
         [Statedef 200]\n[State 2]\ntype = Null\n",
    )]);
    assert_eq!(outline(&character, 200), ["VarSet 0:a = 1 1:1 var (1)=2", "Gravity 1:1 3:1"]);
    let body = &character.states[&200].body;
    assert_eq!((body[0].persistent, body[0].ignore_hit_pause), (Some(0), true));
    assert_eq!(controllers(body)[1].1.live_groups(), 1);
    let remarks: Vec<_> =
        character.remarks.iter().map(|remark| (&*remark.code, remark.location.as_ref().unwrap().line)).collect();
    assert_eq!(remarks, [("ignored-line", Some(7)), ("unclosed-header", Some(10)), ("repeated-state", Some(16))]);
}

#[test]
fn negative_states_add_up_only_in_the_ikemen_dialect() {
    let files = [("a.cns", "[Statedef -2]\n[State a]\ntype = A\n"), ("a.cmd", "[Statedef -2]\n[State b]\ntype = B\n")];
    assert_eq!(outline(&character(&files), -2), ["A"]);
    let def = DEF.replace("mugenversion", "ikemenversion");
    assert_eq!(outline(&character(&[files[0], files[1], ("a.def", &def)]), -2), ["A", "B"]);
}

#[test]
fn the_def_decides_the_dialect() {
    let dialect = |line: &str| character(&[("a.def", &DEF.replace("mugenversion = 1.0", line))]).dialect;
    assert_eq!(dialect(""), Dialect::WinMugen);
    assert_eq!(dialect("mugenversion = 04,14,2002"), Dialect::WinMugen);
    assert_eq!(dialect("MugenVersion = 1.1\nikemenversion = 0"), Dialect::Mugen);
    assert_eq!(dialect("mugenversion = 1.1\nikemenversion = 0.99"), Dialect::Ikemen);
}

#[test]
fn zss_gives_the_same_tree() {
    let character = character(&[
        ("a.cns", "[Constants]\nStateJab = 200\n"),
        (
            "a.zss",
            "[Function Twice(n) result]\nlet result = $n * 2;\n\
             [StateDef const(StateJab); # Jab\n type: S;\n anim: ifElse(time = [1, 2], 1, 2)]\n\
             ignoreHitPause persistent(0) if command = \"{;\" { # why\n velSet{x: 1; y: 2 # down\n}\n\
             } else if time { turn{} } else { map(a) := 1; }\n\
             switch var(1) { default: gravity{} case 1; [2, 3]: null{} }\n\
             for i = 1; 3 { while 1 { break; } let a, _ = call Twice($i); }\n\
             [StateDef +1]\n",
        ),
    ]);
    assert_eq!(character.problems.iter().filter(|problem| problem.code != "missing-file").count(), 0);
    assert_eq!(outline(&character, 200), ["velSet x=1 y=2", "turn", "null", "gravity"]);
    let state = &character.states[&200];
    assert_eq!(character.sources.value(&state.parameters, "anim"), Some("ifElse(time = [1, 2], 1, 2)"));
    assert_eq!((state.body[0].persistent, state.body[0].ignore_hit_pause, state.body[0].at.line), (Some(0), true, 6));
    assert!(
        matches!(&state.body[2].kind, StatementKind::For { variable: Some(_), step: None, body, .. } if body.len() == 2)
    );
    assert_eq!(character.functions["twice"].results.len(), 1);
    assert!(character.states.contains_key(&STATE_PLUS_ONE));
}

#[test]
fn a_zss_mistake_costs_only_the_rest_of_its_section() {
    let broken = character(&[("a.zss", "[StateDef 1]\nturn{}\nif 1 { gravity{}\n[StateDef 2]\nnull{}\n")]);
    assert_eq!((outline(&broken, 1), outline(&broken, 2)), (vec!["turn".into()], vec!["null".into()]));
    assert!(broken.problems.last().unwrap().to_string().starts_with("a.zss:4: `}` should stand"));
    let deep = character(&[("a.zss", &format!("[StateDef 1]\n{}", "if 1 {".repeat(50_000)))]);
    assert!(deep.problems.last().unwrap().message.contains("past the limit"));
}

#[test]
fn boxes_follow_their_header() {
    let character = character(&[(
        "a.air",
        "[Begin Action 1]\n[begin action 2]\nClsn2Default: 1\n Clsn2[0] = 5, 0, -5, -9\n0,0, 0,0, 3\nLoopstart\n\
         Clsn1: 1\n Clsn2[7] = 1,2,3,4\n0,1, 2,-3, 0, H,, 2\nClsn2: 0\n0,2, 0,0, 4\n0,3\nLoopstart\n\
         [Begin Action 2]\n0,0, 0,0, 99\n[Begin Action 3]\nCopy Action 1\n[Begin Action 4]\nClsn1: 2000000000\n0,0, 0,0, -1\n",
    )]);
    let (animations, action) = (&character.animations, &character.animations.actions[&2]);
    let counts: Vec<_> = action.frames.iter().map(|frame| (frame.attack.len(), frame.hurt.len())).collect();
    assert_eq!((counts, action.ticks(), action.loop_start), (vec![(0, 1), (1, 1), (0, 0)], 7, 1));
    assert_eq!(
        animations.boxes(action.frames[0].hurt),
        [Clsn { left: -5.0, top: -9.0, right: 5.0, bottom: 0.0, line: 4 }]
    );
    assert_eq!((action.frames[1].x, action.frames[1].flip_x, action.frames[1].scale_x), (2, true, 2.0));
    assert_eq!([1, 3, 4].map(|number| animations.actions[&number].ticks()), [7, 7, -1]);
}

#[test]
fn commands_take_defaults_and_remaps() {
    let character = character(&[(
        "a.cmd",
        "[Remap]\nx = a\n[Defaults]\ncommand.time = 20\n[Command]\nname = \"Boom\"\ncommand = ~30$B, >F+x\nbuffer.time = 3\n",
    )]);
    let command = &character.commands[0];
    assert_eq!((character.text(command.name), command.time, command.buffer_time), ("Boom", 20, 3));
    assert_eq!(
        command.steps[0].keys,
        [KeyUse { key: Key::Direction(4), held: false, released: true, four_way: true, charge: 30 }]
    );
    assert_eq!((command.steps[1].strict, command.steps[1].keys[1].key), (true, Key::Button('a')));
}

#[test]
fn attributes_are_two_sets() {
    let mask = |text| HitAttr::parse(text).0;
    assert_eq!(mask("sca, NA, SA, HA, np,").to_string(), "SCA, AA, NP");
    assert_eq!(HitAttr::parse_attack("SC, NA").0.to_string(), "C, NA");
    assert_eq!(HitAttr::parse("SS, NA, XX, SA"), (mask("S, NA"), Some("XX")));
    assert!(mask("S, NA").matches(mask(", NT").complement()));
    assert!(!mask("S, NA").matches(mask("S, NT").complement()));
    assert_eq!(HitFlags::parse("hlaf-").to_string(), "MAF-");
}

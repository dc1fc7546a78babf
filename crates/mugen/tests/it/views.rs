use actionscope_model::Query;

use crate::support::{rows, subject};

fn hitdef(lines: &str) -> String {
    format!("[Statedef 200]\n[State 200]\ntype = HitDef\ntrigger1 = AnimElem = 2\n{lines}\n")
}

#[test]
fn guard_stun_defaults_by_dialect() {
    let subject =
        subject(&[("a.cns", &hitdef("attr = S, NA\nground.hittime = 15\nground.slidetime = 7\npausetime = 3, 4"))]);
    let columns = "when hit_stun guard_stun guard_control guard_pause guard";
    assert_eq!(rows(&subject, &Query::new("hitdefs"), columns), ["AnimElem = 2 | 15 | 7* | 7* | 3, 4* | Unblockable*"]);
    assert_eq!(
        rows(&subject, &Query::new("hitdefs").with("dialect", "ikemen"), "guard_stun guard_control"),
        ["15* | 15*"]
    );
}

#[test]
fn computed_values_show_their_expression_and_pass_it_on() {
    let subject =
        subject(&[("a.cns", &hitdef("damage = ifelse(var(1), 9, 8), 2 * 3\ndamage = 1\nground.slidetime = var(2)"))]);
    let expected = ["ifelse(var(1), 9, 8) | 6 | var(2)* | (ifelse(var(1), 9, 8)) * 0.7*"];
    assert_eq!(rows(&subject, &Query::new("hitdefs"), "damage chip guard_stun power_gain"), expected);
}

#[test]
fn the_inspector_explains_each_parameter_and_gives_its_line() {
    let subject = subject(&[("a.cns", &hitdef("attr = S, NT\nanimtype = Med"))]);
    let detail = subject.inspect(&Query::new("hitdefs"), "200:1").unwrap();
    let field = |name: &str| {
        detail.sections.iter().flat_map(|section| &section.fields).find(|field| field.name == name).unwrap()
    };
    assert_eq!(
        (field("animtype").cell.text().as_ref(), field("animtype").source.as_ref().unwrap().line),
        ("Medium", Some(6))
    );
    assert_eq!(field("air.animtype").cell.note(), Some("It follows animtype."));
    assert_eq!(field("hitonce").cell.text(), "yes");
}

#[test]
fn a_hitdef_in_a_function_belongs_to_the_states_that_call_it() {
    let zss =
        "[Function Hit()]\nhitDef{attr: S, NA; damage: 5}\ncall Hit();\n[StateDef 7]\nif time = 2 { call hit(); }\n";
    assert_eq!(rows(&subject(&[("a.zss", zss)]), &Query::new("hitdefs"), "state when damage"), ["7 | time = 2 | 5"]);
}

#[test]
fn states_are_named_by_comments_then_labels() {
    let cns = "; About this file\n\n;-----\n; Jab\n; It is fast.\n[Statedef 200]\n\
        ;=====\n; Kick\n;=====\n; Difficulty: easy\n[Statedef 210]\n[Statedef 220, Sweep]\n\
        ;value = 3\n[Statedef 230]\n[Statedef 240]\nanim = 9\n";
    let cmd = "[Statedef -1]\n[State -1, Uppercut]\ntype = ChangeState\ntrigger1 = 1\nvalue = 230\n";
    let subject = subject(&[("a.cns", cns), ("a.cmd", cmd), ("a.air", "; Headbutt\n[Begin Action 9]\n")]);
    assert_eq!(rows(&subject, &Query::new("states"), "name")[..5], ["Jab", "Kick", "Sweep", "Uppercut", "Headbutt"]);
}

#[test]
fn inputs_are_in_numpad_notation() {
    let commands =
        [("x", "x"), ("down", "/$D"), ("fwd", "/$F"), ("charge", "~30$B, F, x+y"), ("ai", "U, D, U, D\ntime = 1")];
    let mut cmd: String =
        commands.map(|(name, keys)| format!("[Command]\nname = \"{name}\"\ncommand = {keys}\n")).concat();
    let change =
        |state: i32, trigger: &str| format!("[State -1]\ntype = ChangeState\nvalue = {state}\ntrigger1 = {trigger}\n");
    cmd += "[Statedef -1]\n";
    cmd += &change(200, "command = \"ai\" || command = \"x\" && command != \"down\"");
    cmd += &change(201, "command = \"x\" && command = \"down\" && command = \"fwd\"");
    cmd += &change(202, "command = \"x\" && statetype = A");
    cmd += &change(203, "command = \"charge\"");
    let cns = format!(
        "[Statedef 200]\n[Statedef 201]\n[Statedef 202]\n[Statedef 203]\n{}[Statedef 204]\n",
        change(204, "command = \"x\"")
    );
    let inputs = rows(&subject(&[("a.cns", &cns), ("a.cmd", &cmd)]), &Query::new("states"), "input");
    assert_eq!(inputs[..5], ["5X", "3X", "j.X", "[4]6X+Y", "[4]6X+Y~X"]);
}

use crate::support::subject;

const AIR: &str = "[Begin Action 1]\n0,0, 0,0, 2\nClsn1: 1\nClsn1[0] = 0,0,9,9\n0,0, 0,0, 2\n0,0, 0,0, 2\n";
const CMD: &str = "[Command]\nname = \"QCF_x\"\ncommand = D, F, x\n\
    [Statedef -1]\n[State -1]\ntype = ChangeState\ntrigger1 = command = \"QCF_x\"\nvalue = 200\n";

/// The findings for a move that holds one more controller, which starts on line 8.
fn findings(controller: &str) -> Vec<String> {
    let cns = format!(
        "[Statedef 200]\nmovetype = A\nanim = 1\n[State end]\ntype = ChangeState\ntrigger1 = AnimTime = 0\nvalue = 0\n\
         [State 200]\n{controller}\n"
    );
    let found = subject(&[("a.cns", &cns), ("a.air", AIR), ("a.cmd", CMD)]).check();
    assert!(found.iter().all(|finding| finding.fix.is_some()));
    let line = |finding: &actionscope_model::Diagnostic| finding.location.as_ref().unwrap().line.unwrap();
    found.iter().map(|finding| format!("{} {} {}", finding.severity.name(), finding.code, line(finding))).collect()
}

#[test]
fn each_mistake_has_a_code_and_a_line() {
    for (controller, expected) in [
        ("type = ChangeState\ntrigger1 = 1\nvalue = ifelse(time, 200, 201)", "warning missing-state 11"),
        ("type = Explod\ntrigger1 = 1\nanim = 2", "warning missing-action 11"),
        ("type = Turn\ntrigger1 = command = \"qcf_x\"", "error missing-command 10"),
        ("type = Turn\ntrigger1 = 1\ntrigger3 = 1", "warning dead-trigger 11"),
        ("type = Turn\ntriggerall = 1", "error dead-trigger 8"),
        ("type = Trun\ntrigger1 = 1", "error unknown-controller 9"),
        ("type = Turn\ntrigger1 = tiem = 0", "error unknown-trigger 10"),
        ("type = Turn\ntrigger1 = (1", "error bad-expression 10"),
        ("type = Turn\ntrigger1 = parent, !time", "error bad-expression 10"),
        ("type = Turn\ntrigger1 = HitDefAttr SC, NA", "warning doubtful-expression 10"),
        ("type = Turn\ntrigger1 = 1\ntirgger2 = 1", "warning ignored-parameter 11"),
        ("type = Turn\ntrigger1 = 1\nsprpriority = 1", "note ignored-parameter 11"),
        ("type = VelSet\ntrigger1 = 1\nx = 1\nX = 2", "warning repeated-parameter 12"),
        ("type = VelSet\ntrigger1 = 1\nx = 1,", "note trailing-comma 11"),
        ("type = PlaySnd\ntrigger1 = 1", "error missing-parameter 8"),
        ("type = AssertSpecial\ntrigger1 = 1\nflag = nowalking", "error bad-value 11"),
        ("type = HitDef\ntrigger1 = 1\nattr = S, NA\ndamage = 5", "warning unblockable 8"),
        ("type = HitDef\ntrigger1 = 1\ndamage = 5", "warning hitdef-never-hits 8"),
        ("type = HitDef\ntrigger1 = AnimElem = 3\nattr = S, NA", "warning hitdef-never-hits 8"),
        ("type = HitDef\ntrigger1 = AnimElem = 4\nattr = S, NA", "warning hitdef-never-hits 8"),
    ] {
        assert_eq!(findings(controller), [expected], "{controller}");
    }
}

#[test]
fn what_authors_do_on_purpose_is_left_alone() {
    for controller in [
        "type = ChangeAnim\ntrigger1 = SelfAnimExist(2)\nvalue = 2",
        "type = ChangeState\ntrigger1 = 0\nvalue = 201",
        "type = Explod\ntrigger1 = 1\nanim = F2",
        "type = VelSet\ntrigger1 = 1\nx = 1\nx = 1",
        "type = Null\ntrigger1 = 1\nvalue = 1",
        "type = HitDef\ntrigger1 = 1",
        "type = HitDef\ntrigger1 = Time = 3\nattr = S, NT\ndamage = 5",
        "type = HitDef\ntrigger1 = 1\nattr = S, NA\ndamage = 5\nguardflag =",
        "type = ReversalDef\ntrigger1 = 1\nreversal.attr =",
    ] {
        assert_eq!(findings(controller), [""; 0], "{controller}");
    }
}

#[test]
fn zss_is_held_to_stricter_rules() {
    let zss = "[Function F(a) b]\nlet b = $a;\n[StateDef 1]\nlet c = call F(1);\nvelSet{x: $c; x: $c; w: 1; y: $a}\ncall G();\n";
    let mut codes: Vec<_> = subject(&[("a.zss", zss)])
        .check()
        .iter()
        .map(|found| format!("{} {}", found.severity.name(), found.code))
        .collect();
    codes.sort();
    assert_eq!(
        codes,
        ["error ignored-parameter", "error repeated-parameter", "error unknown-local", "warning missing-function"]
    );
}

#[test]
fn a_repeated_mistake_is_reported_once_with_a_suggestion() {
    let hit = "[State 1]\ntype = Projectile\ntrigger1 = 1\ngaurdflag = M\n";
    let found = subject(&[("a.cns", &format!("[Statedef 1]\n{}", hit.repeat(3)))]).check();
    let texts: Vec<_> = found.iter().map(|finding| format!("{finding} {}", finding.fix.as_ref().unwrap())).collect();
    let expected =
        "a.cns:5: projectile has no parameter `gaurdflag` (and 2 more in this file) Did you mean `guardflag`?";
    assert_eq!(texts, [expected]);
}

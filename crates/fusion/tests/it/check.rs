use crate::support::{example, project};

/// `events` are those of the first frame, and `more` follows that frame.
fn codes(events: &str, more: &str) -> Vec<String> {
    let events: String = events.lines().map(|line| format!("    {line}\n")).collect();
    let object = "  object Bat = active\n    qualifier Enemies\n    value Health\n    value Pace = 2\n";
    let subject = project(&format!("value Score\nframe A\n{object}  events\n{events}{more}"));
    subject.check().iter().map(|finding| finding.code.to_string()).collect()
}

fn assert_quiet(events: &str, more: &str) {
    assert_eq!(codes(events, more), [""; 0], "{events}{more}");
}

#[test]
fn the_example_has_its_four_mistakes_and_no_more() {
    let findings = example().check();
    let text = |it: &actionscope_model::Diagnostic| format!("{} {}: {}\n", it.severity.name(), it.code, it.message);
    insta::assert_snapshot!(findings.iter().map(text).collect::<String>());
    assert!(
        findings.iter().all(|finding| finding.fix.is_some() && finding.link.is_some() && finding.location.is_some())
    );
}

#[test]
fn a_loop_must_be_handled_where_it_runs() {
    let start = "if always\n do start-loop \"a\"; 1\n";
    assert_eq!(codes(start, "frame B\n events\n  if on-loop \"a\""), ["unhandled-loop"]);
    assert_eq!(codes(&format!("{start}if Bat.on-each \"a\""), ""), ["unhandled-loop"]);
    assert_quiet(&format!("{start}if on-loop \"A\""), "");
    assert_quiet(&format!("{start}if on-loop Str$(1)"), "");
    assert_quiet(start, "global-events\n if on-loop \"a\"");
    assert_quiet(start, "frame B\n object Bat = active\n  behaviour Global\n   if on-loop \"a\"");
}

#[test]
fn a_jump_must_reach_a_frame() {
    assert_eq!(codes("if always\n do jump Gone\n do -3:2 22=2", ""), ["missing-frame"; 2]);
    assert_quiet("if always\n do jump B\n do -3:2 22=2\n do -3:2 22=2 + 7", "frame B");
}

#[test]
fn only_the_outermost_dormant_group_with_events_is_reported() {
    assert_eq!(codes("inactive-group A\n inactive-group B\n  if always", ""), ["group-never-activated"]);
    assert_quiet("inactive-group A\n comment Notes\nif always", "");
    assert_quiet("inactive-group A\n if always\nif always\n do activate A", "");
}

#[test]
fn a_value_is_written_by_name_by_qualifier_by_number_or_from_the_start() {
    let read = "if Bat.value Health; > 0\n";
    assert_eq!(codes(read, ""), ["value-never-written"]);
    assert_eq!(codes("if global Score; > 0", ""), ["value-never-written"]);
    assert_quiet(&format!("{read} do Bat.add Health; 1"), "");
    assert_quiet(&format!("{read} do Enemies.set Health; 1"), "");
    assert_quiet(&format!("{read} do Bat.31 53=Random(5); 22=1"), "");
    assert_quiet("if Bat.value Pace; > 0", "");
}

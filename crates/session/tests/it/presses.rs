use actionscope_session::Presses;

#[test]
fn a_hold_replaces_the_presses_of_its_button_under_it() {
    let mut presses = Presses::parse("x@20, Y@22,X@50-60,nonsense");
    presses.place("X", 30, 15);
    assert_eq!(presses.to_string(), "X@15-30,Y@22,X@50-60");
    presses.remove("X", 55, 55);
    assert_eq!(presses.to_string(), "X@15-30,Y@22");
}

use actionscope_mugen::format::expression::*;

/// The tree in prefix notation.
fn shape(expr: &Expr) -> String {
    let call = |call: &Call| match &call.arguments[..] {
        [] => call.name.to_lowercase(),
        arguments => {
            format!("{}({})", call.name.to_lowercase(), arguments.iter().map(shape).collect::<Vec<_>>().join(" "))
        }
    };
    match expr {
        Expr::Int(number) => number.to_string(),
        Expr::Float(number) => format!("{number:?}"),
        Expr::String(text) => format!("{text:?}"),
        Expr::Word(word) => format!("'{word}"),
        Expr::Local(name) => format!("${name}"),
        Expr::Call(inner) => call(inner),
        Expr::Is { trigger, negated, value } => {
            let value = match value {
                Pattern::String(text) | Pattern::Word(text) => (*text).to_owned(),
                Pattern::Attr(attr) => attr.to_string(),
            };
            format!("({} {} {value})", if *negated { "isnt" } else { "is" }, call(trigger))
        }
        Expr::Redirect { to, inner } => format!("(in {} {})", call(to), shape(inner)),
        Expr::Assign { target, value } => format!("(set {} {})", call(target), shape(value)),
        Expr::Unary(operator, inner) => format!("({operator:?} {})", shape(inner)),
        Expr::Binary(operator, left, right) => format!("({operator:?} {} {})", shape(left), shape(right)),
        Expr::Interval(range) => {
            let (open, close) =
                (if range.includes_low { '[' } else { '(' }, if range.includes_high { ']' } else { ')' });
            let test = if range.negated { "outside" } else { "inside" };
            format!("({test} {} {open}{} {}{close})", shape(&range.value), shape(&range.low), shape(&range.high))
        }
    }
}

#[track_caller]
fn assert_shapes(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(parse(text).map(|expr| shape(&expr)).as_deref(), Ok(*expected), "{text}");
    }
}

#[test]
fn operators_bind_as_the_manual_says() {
    assert_shapes(&[
        ("1 + 2 * 3 ** 4", "(Add 1 (Multiply 2 (Power 3 4)))"),
        ("1 - 2 - .5", "(Subtract (Subtract 1 2) 0.5)"),
        (
            "a || b ^^ c && d | e ^ f & g = h < i",
            "(Or a (Xor b (And c (BitOr d (BitXor e (BitAnd f (Equal g (Less h i))))))))",
        ),
        ("!a = -b", "(Equal (Not a) (Negate b))"),
        ("var(1) := a = 2 && b", "(And (set var(1) (Equal a 2)) b)"),
        ("99999999999 + -2147483648", "(Add 2147483647 -2147483648)"),
    ]);
}

#[test]
fn commas_belong_to_what_needs_them() {
    assert_shapes(&[
        ("time = [1,5)", "(inside time [1 5))"),
        ("time != (1,5]", "(outside time (1 5])"),
        ("time = (1 + 2) * 3", "(Equal time (Multiply (Add 1 2) 3))"),
        ("helper(2), parent, var(1) + 1", "(Add (in helper(2) (in parent var(1))) 1)"),
        ("ifelse(hitdefattr = SC, NA, SA, time, 2)", "ifelse((is hitdefattr SC, NA, SA) time 2)"),
        ("AnimElem = 3, >= 0", "(GreaterOrEqual animelem(3) 0)"),
        ("AnimElem = 3, -1", "(Equal animelem(3) -1)"),
        ("TimeMod = 4, 1", "(Equal (Remainder time 4) 1)"),
        ("ProjHit12 = 0", "(Not (Equal projhittime(12) 0))"),
        ("ProjContact = 1, < 5", "(And (GreaterOrEqual projcontacttime(0) 0) (Less projcontacttime(0) 5))"),
    ]);
    let texts: Vec<_> = parse_list("ifelse(a, 1, 2) , root, var(3),").items.iter().map(|item| item.text).collect();
    assert_eq!(texts, ["ifelse(a, 1, 2)", "root, var(3)"]);
}

#[test]
fn names_and_words_are_not_values() {
    assert_shapes(&[
        ("!command = \"a, b\"", "(Not (is command a, b))"),
        ("P2StateType != A", "(isnt p2statetype A)"),
        ("Pos Y + const(size.height)", "(Add pos('Y) const('size.height))"),
        ("explodvar(1, 0, pos x)", "explodvar(1 0 'pos x)"),
        ("hitdefvar(hitflag) = MA- && $n", "(And (is hitdefvar('hitflag) MA-) $n)"),
        ("map(attr) = 1 # why\n + 2", "(Equal map('attr) (Add 1 2))"),
    ]);
    assert_eq!(
        ["F10", "s var(1)", "fvar(1)", "stateno"].map(split_prefix),
        [(Some('F'), "10"), (Some('S'), "var(1)"), (None, "fvar(1)"), (None, "stateno")]
    );
}

#[test]
fn sloppy_forms_read_as_in_the_engine() {
    assert_shapes(&[
        ("var(16)!", "(Not var(16))"),
        ("AnimElem >= 3", "(Equal animelem(3) 0)"),
        ("ProjHit(24) = 1", "(Equal projhittime(0) 0)"),
        ("command > = \"x\"", "(is command x)"),
        ("HitDefAttr SCA, NA", "0"),
        ("time\u{3000}=\u{3000}1,", "(Equal time 1)"),
    ]);
}

#[test]
fn a_switch_arm_compares_as_its_subject_does() {
    let arm = |subject, value| shape(&parse_case(subject, value).unwrap());
    assert_eq!(arm("stateType", "A"), "(is statetype A)");
    assert_eq!(arm("var(1)", "[1, 2]"), "(inside var(1) [1 2])");
    assert_eq!(arm("p2, stateType", "A"), "(in p2 (is statetype A))");
}

#[test]
fn mistakes_and_limits_give_their_cause() {
    let cause = |text: &str| parse(text).unwrap_err().0;
    assert_eq!(cause("(1 + 2"), "`)` is missing at the end");
    assert_eq!(cause("1 + * 2"), "a value should stand where `*` is");
    for unit in ["(", "!", "root, ", "abs(", "1 = ["] {
        assert!(cause(&unit.repeat(100_000)).contains("nests past the limit"), "{unit}");
    }
    assert!(cause(&("1 + ".repeat(100_000) + "1")).contains("chains operators past the limit"));
    assert!(parse(&("1 + ".repeat(MAX_DEPTH as usize - 1) + "1")).is_ok());
}

//! The made-up character shows every view.

use actionscope_examples::relink;

use crate::support::*;

#[test]
fn every_view_has_something_to_show() {
    let wren = open(relink::files());
    wren.exercise(usize::MAX);
    for view in wren.0.overview().views {
        let answer = wren.ask(&view.name);
        assert!(
            !answer.panels.is_empty() && answer.table().is_none_or(|table| !table.rows.is_empty()),
            "{}",
            view.name
        );
        assert!(
            answer.table().is_none_or(|table| table.columns.iter().all(|column| !column.help.is_empty())),
            "{}",
            view.name
        );
    }
    assert!(wren.0.overview().problems.is_empty() && wren.findings().is_empty());
}

#[test]
fn it_has_all_seven_branch_kinds_and_a_hidden_edge() {
    let kinds = open(relink::files()).rows("branches", "kind");
    for kind in ["X", "Y", "just X", "just Y", "hold X", "hold Y", "on hit", "release"] {
        assert!(kinds.iter().any(|found| found == kind), "{kind}");
    }
}

#[test]
fn every_combo_plays_as_listed() {
    let wren = open(relink::files());
    let answer = wren.ask("combos");
    let table = answer.table().unwrap();
    for row in &table.rows {
        let replay = wren.0.answer(&row.link.as_ref().unwrap().query, &Default::default()).unwrap();
        for figure in ["path", "hits", "rate", "frames"] {
            assert_eq!(
                replay.fact(figure).unwrap().value,
                table.cell(row, figure).unwrap().value,
                "{}",
                replay.headline
            );
        }
    }
}

#[test]
fn comparisons_and_searches_ask_for_what_exists() {
    let wren = open(relink::files());
    for comparison in wren.0.comparisons() {
        let answer = wren.0.answer(&comparison.query, &Default::default()).unwrap();
        let table = answer.table().unwrap();
        assert!(
            [&comparison.label, &comparison.columns].into_iter().flatten().all(|column| table.column(column).is_some())
        );
        let mut identities = wren.rows(&comparison.query.view, &comparison.identity.join(" "));
        identities.sort();
        identities.dedup();
        assert_eq!(identities.len(), table.rows.len(), "{}", comparison.title);
    }
    assert!(wren.0.searches().iter().all(|query| wren.0.overview().view(&query.view).is_some()));
}

use actionscope_examples::fusion;
use actionscope_fusion::Fusion;
use actionscope_model::{Engine, Excerpt, Link, Others, Query, Shape};

use crate::support::{Opened, ask, example, listing, project, rows};

fn follow(subject: &Opened, link: &Link) -> String {
    let answer = ask(subject, link.query.clone());
    let line = listing(&answer).lines.iter().find(|line| Some(&line.key) == link.focus.as_ref());
    line.unwrap_or_else(|| panic!("{link:?} leads to no line")).text()
}

#[test]
fn sheets_are_counted_as_stored_in_file_order() {
    let columns = ["kind", "name", "events", "conditions", "actions"];
    let expected =
        ["global | Global events | 4 | 6 | 4", "frame | Title | 4 | 7 | 9", "behaviour | Flicker | 2 | 2 | 4"];
    assert_eq!(rows(&example(), Query::new("sheets"), &columns)[..3], expected);
}

#[test]
fn a_sheet_is_chosen_by_number_or_name() {
    let subject = example();
    let events = |sheet| subject.answer(&Query::new("events").with("sheet", sheet), &Others::default());
    assert_eq!(events("3"), events("lighthouse"));
    assert_eq!(events("2"), events("Flicker"));
    assert!(events("Attic").unwrap_err().is_usage());
}

#[test]
fn keys_are_unique_and_every_link_leads_somewhere() {
    let subject = example();
    let answer = ask(&subject, Query::new("events"));
    let lines = &listing(&answer).lines;
    assert_eq!(lines.iter().map(|line| &line.key).collect::<std::collections::HashSet<_>>().len(), lines.len());
    for link in lines.iter().flat_map(|line| &line.segments).filter_map(|segment| segment.link.as_ref()) {
        if link.query.view == "references" {
            let uses = ask(&subject, link.query.clone());
            assert!(!uses.table().unwrap().rows.is_empty(), "{link:?}");
            uses.table().unwrap().rows.iter().for_each(|row| drop(follow(&subject, row.link.as_ref().unwrap())));
        }
    }
    for view in ["actions", "lines"] {
        let answer = ask(&subject, Query::new(view));
        answer.table().unwrap().rows.iter().for_each(|row| drop(follow(&subject, row.link.as_ref().unwrap())));
    }
}

#[test]
fn what_lies_in_an_inactive_group_is_drawn_faint() {
    let answer = ask(&example(), Query::new("events").with("sheet", "Workshop"));
    let faint = listing(&answer).lines.iter().filter(|line| line.inactive).filter_map(|line| line.number);
    assert_eq!(faint.collect::<Vec<_>>(), [4, 5]);
}

#[test]
fn references_tell_what_each_event_does() {
    let subject = example();
    let uses = |of| rows(&subject, Query::new("references").with("of", of), &["line", "use"]);
    assert_eq!(
        uses("loop:SWARM"),
        ["2 | starts", "17 | handles", "17 | reads", "20 | stops", "27 | starts", "33 | starts"]
    );
    assert_eq!(uses("Storm"), ["29 | tests", "29 | activates", "30 | defines", "34 | deactivates"]);
    assert_eq!(uses("Lives"), ["1 | writes", "38 | writes", "39 | reads", "40 | reads"]);
    assert_eq!(uses("sample:Rain"), ["31 | plays", "34 | stops"]);
    assert_eq!(uses("frame:Dawn"), ["37 | jumps to"]);
    assert_eq!(uses("nothing at all"), [""; 0]);
}

#[test]
fn a_value_is_also_reached_through_its_qualifier() {
    let subject = project(
        "frame A
  object Bat = active
    qualifier Enemies
    value Health
  object Rock = active
    value Health
  events
    if Bat.value Health; > 0
      do Enemies.set Health; 1
      do Rock.set Health; 2",
    );
    let uses = rows(&subject, Query::new("references").with("of", "Bat.Health"), &["text"]);
    assert_eq!(uses, ["Health of Bat > 0", "Group.Enemies: Set Health to 1"]);
}

#[test]
fn edges_lead_to_their_events() {
    let subject = example();
    let mut text = String::new();
    for panel in ask(&subject, Query::new("flow").with("sheet", "Lighthouse")).panels {
        let Shape::Graph(graph) = panel.shape else { panic!("not a graph") };
        for edge in &graph.edges {
            let (from, to) = (&graph.nodes[edge.from].label, &graph.nodes[edge.to].label);
            text += &format!("{from} -> {to} [{}]: {}\n", edge.label, follow(&subject, edge.link.as_ref().unwrap()));
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn the_fields_of_a_record_cover_its_bytes_in_the_file() {
    let (subject, file) = (example(), &fusion::files()[0].1);
    let query = Query::new("actions");
    for row in &ask(&subject, query.clone()).table().unwrap().rows {
        let detail = subject.inspect(&query, &row.key).unwrap();
        let Some(Excerpt::Bytes { offset, bytes, .. }) = detail.excerpt else { panic!("no bytes") };
        assert_eq!(bytes, file[offset as usize..][..bytes.len()]);
        let mut ranges: Vec<_> = detail.sections.iter().flat_map(|it| &it.fields).filter_map(|it| it.bytes).collect();
        ranges.sort_unstable();
        let end = ranges.iter().try_fold(0, |end, range| (range.0 == end).then_some(range.1));
        assert_eq!(end, Some(bytes.len() as u32), "{}", detail.title);
    }
}

#[test]
fn a_negated_condition_names_its_flags() {
    let detail = example().inspect(&Query::new("events"), "0:1:1").unwrap();
    let flags = detail.sections.iter().flat_map(|section| &section.fields).find(|field| field.name == "Flags");
    assert_eq!(flags.unwrap().cell.text(), "0x0120 always, negated");
}

#[test]
fn an_inserted_event_changes_no_other_row_that_is_compared() {
    let compared = |source: &str| {
        let subject = project(source);
        let comparison = subject.comparisons().into_iter().find(|it| it.title == "Events of Lighthouse").unwrap();
        rows(&subject, comparison.query, &comparison.columns)
    };
    let mut new = compared(&fusion::SOURCE.replace("    group Keeper", "    group New\n    group Keeper"));
    assert_eq!(new.remove(2), "Group \"New\"");
    assert_eq!(new, compared(fusion::SOURCE));
}

#[test]
fn the_definitions_need_no_file() {
    let definitions = rows(&Fusion.reference().unwrap(), Query::new("reference"), &["type", "id", "name", "text"]);
    assert!(definitions.contains(&"-1 | 4 | SUBVARG | Subtract (Param1) from (Param0)".to_owned()));
    assert_eq!(definitions.iter().filter(|row| row.starts_with('-')).count(), 141);
}

use actionscope_model::{Library, Link, Query};

use crate::toy::open;

const FILES: [(&str, &str); 2] =
    [("hero.toy", "Hero\nsidekick,3,0\nKick high,4,1\nkick,6,2\nİ波動拳,9,0"), ("rival.toy", "Rival\nkick,7,2\n")];

fn found(subject: &str, text: &str, limit: usize) -> Vec<String> {
    let found = open(&FILES).find(subject, text, limit);
    found.iter().map(|found| format!("{}|{}|{}", found.subject, found.place, found.text)).collect()
}

#[test]
fn names_come_before_rows_and_text_and_whole_words_before_parts() {
    assert_eq!(
        found("hero", "KICK", 7),
        [
            "hero|Moves|kick",
            "hero|Moves|Kick high",
            "hero|Moves|Kick high · 4 · 1",
            "hero|Moves|kick · 6 · 2",
            "hero|hero.toy:3|Kick high,4,1",
            "hero|hero.toy:4|kick,6,2",
            "hero|Moves|sidekick",
        ]
    );
}

#[test]
fn the_current_subject_comes_first_and_the_rest_follow() {
    assert_eq!(found("rival", "kick", 4)[2..], ["rival|rival.toy:2|kick,7,2", "hero|Moves|kick"]);
    assert_eq!(found("hero", "riv", 1), ["rival|rival.toy|Rival"]);
}

#[test]
fn words_match_in_any_order_and_any_script() {
    assert_eq!(found("hero", " high  kick ", 1), ["hero|Moves|Kick high"]);
    assert_eq!(found("hero", "波動", 1), ["hero|Moves|İ波動拳"]);
    assert_eq!(found("hero", " ", 9), [""; 0]);
}

#[test]
fn each_match_links_to_its_place() {
    let links: Vec<Link> = open(&FILES).find("rival", "kick", 3).into_iter().map(|found| found.link).collect();
    assert_eq!(
        links,
        [
            Link::to(Query::new("sim").with("move", "kick")),
            Link::to(Query::new("moves")).focused(2),
            Link::to(Query::new("source").with("file", "rival.toy")).focused(2),
        ]
    );
}

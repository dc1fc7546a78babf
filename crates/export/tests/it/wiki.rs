use std::io::{Cursor, read_to_string};

use actionscope_export::{Format, IN_TURN, wiki_page};
use actionscope_model::*;

use crate::{bytes, samples, settings, written};

#[test]
fn a_wiki_table_sorts_numbers_and_needs_no_template() {
    let wikitext = written(&samples::moves("{{Jab}}"), Format::Wiki, &[]);
    assert!(wikitext.starts_with(
        "{| class=\"wikitable sortable\"\n! scope=\"col\" | Name\n! scope=\"col\" data-sort-type=\"number\" | Startup\n"
    ));
    assert!(wikitext.contains("|-\n| &#123;&#123;Jab&#125;&#125; || 4 || 2(4)4 || 5 || +4\n"));
    assert!(wikitext.contains("|| data-sort-value=\"9\" | 9? ||"));
}

#[test]
fn each_preset_has_its_own_names() {
    let presets = [
        ("dustloop", "{{MoveData\n", "onBlock"),
        ("supercombo", "{{FrameData\n", "blockAdv"),
        ("mizuumi", "{{MoveData\n", "frameAdv"),
    ];
    for (preset, start, field) in presets {
        let calls = written(&samples::moves("Jab"), Format::Template, &[&format!("preset={preset}")]);
        assert!(
            calls.starts_with(start) && calls.contains(&format!("|{field}=+4\n")) && calls.contains("|startup=9?\n"),
            "{calls}"
        );
    }
}

#[test]
fn template_fields_and_startup_can_be_set() {
    let options = ["template=Move", "fields=onBlock=adv, active=, state=id", "startup-counts=before-active"];
    let calls = written(&samples::moves("Jab"), Format::Template, &options);
    assert!(
        calls.starts_with("{{Move\n|id=200\n")
            && calls.contains("|startup=3\n|recovery=5\n")
            && calls.contains("|adv=+4\n"),
        "{calls}"
    );
    assert!(bytes(&samples::moves("Jab"), Format::Template, &["fields=speed=x"]).unwrap_err().is_usage());
}

/// Its second move cannot be simulated.
struct Fighter;

impl Library for Fighter {
    fn catalog(&self) -> Catalog {
        Catalog {
            subjects: vec![SubjectEntry { name: "../Ryo|ko".into(), ..SubjectEntry::default() }],
            ..Catalog::default()
        }
    }

    fn overview(&self, _: &str) -> Result<Overview> {
        let items = vec![Item { key: "200".into(), label: "Jab".into(), ..Item::default() }];
        let views = vec![View::new("moves", "Moves", ""), View::new("sim", "Lab", "")];
        Ok(Overview {
            views,
            outline: Outline { option: "state".into(), items, ..Outline::default() },
            ..Overview::default()
        })
    }

    fn answer(&self, _: &str, query: &Query) -> Result<Answer> {
        match query.text("state") {
            None => Ok(samples::moves("Jab")),
            Some("200") => Ok(samples::simulation("Jab")),
            Some(_) => Err(Error::usage("it never ends")),
        }
    }
}

#[test]
fn a_page_links_every_picture_in_its_zip() {
    for (options, mark) in
        [(&[][..], "[[File:Ryo_ko_200.gif|"), (&["preset=dustloop"], "|hitboxes=Ryo_ko_200_hitbox.png\n")]
    {
        let file = wiki_page(&Fighter, "", &settings(options).unwrap(), IN_TURN).unwrap();
        let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
        let page = read_to_string(zip.by_name("Ryo_ko.wiki").unwrap()).unwrap();
        assert!(
            page.contains(mark) && page.contains("=== Jab ===") && page.contains("No picture: it never ends"),
            "{page}"
        );
        assert_eq!(zip.len(), 4);
        for name in ["Ryo_ko_200.gif", "Ryo_ko_200_hitbox.png", "Ryo_ko_200_timeline.png"] {
            assert!(page.contains(name) && zip.by_name(&format!("images/{name}")).is_ok());
        }
    }
}

//! Which subjects a drop holds, and which file wins.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use actionscope_examples::ExampleFile;
use actionscope_model::{Engine, File, FileSet, Source};
use actionscope_relink::Relink;

use crate::support::*;

fn game(folder: &str, name: &str, opens: u32) -> Vec<ExampleFile> {
    let motion = format!(r#"<Motion id="3000" frames="90"><Window flags="0:1" from="{opens}"/><Hitbox/></Motion>"#);
    let files = files(&[&format!("1 3000 actionName_={name}")], &motion);
    files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect()
}

fn subjects(files: Vec<ExampleFile>) -> Vec<String> {
    let describe = |candidate: &actionscope_model::Candidate| {
        let it = Opened((candidate.open)().unwrap());
        format!("{}: {} {}", candidate.name, it.rows("actions", "name").concat(), it.rows("flags", "start").concat())
    };
    Relink.discover(&FileSet::from_memory(files)).candidates.iter().map(describe).collect()
}

#[test]
fn a_mod_overrides_the_game_and_a_later_mod_an_earlier() {
    let (base, first, second) =
        (game("game/data", "base", 1), game("a/GBFR/Data", "first", 2), game("b/gbfr/data", "second", 3));
    assert_eq!(subjects([first.clone(), base.clone()].concat()), ["Percival (pl1000): first 2"]);
    assert_eq!(subjects([base, first, second[1..2].to_vec()].concat()), ["Percival (pl1000): first 3"]);
}

#[test]
fn json_wins_over_messagepack_beside_it() {
    let json = file(&format!("game/{}", ACTION_PATH.replace(".msg", ".json")), action_json(&["1 - actionName_=json"]));
    let files = [vec![json], game("game", "packed", 1)].concat();
    assert_eq!(subjects(files.clone()), ["Percival (pl1000): json 1"]);
    assert_eq!(open(files).0.text_files().len(), 1);
}

#[test]
fn a_loose_track_overrides_the_game() {
    let edited = file("pl1000_3000_0_seq_edit_flags.bxm", game("", "", 7)[1].1.clone());
    assert_eq!(subjects([vec![edited], game("game", "base", 1)].concat()), ["Percival (pl1000): base 7"]);
}

#[test]
fn two_versions_are_two_subjects() {
    let mut new = game("new/data", "after", 2);
    new.remove(1);
    assert_eq!(
        subjects([game("old/data", "before", 1), new].concat()),
        ["Percival (pl1000), old: before 1", "Percival (pl1000), new: after "]
    );
}

#[test]
fn an_edited_action_file_borrows_the_tracks_of_the_game() {
    let edited = file("mine/pl1000_action.json", action_json(&["1 3000 actionName_=mine"]));
    assert_eq!(subjects([game("game", "base", 1), vec![edited]].concat())[1], "Percival (pl1000), mine: mine 1");
}

#[test]
fn a_game_folder_lists_only_models_with_moves_and_reads_only_the_players_own_file() {
    let opens_with = |id| format!(r#"{{"CharacterInfo": {{"normalFirstAttackActionId_": "{id}"}}}}"#);
    let others =
        [("game/system/player/data/pl1000/pl1000.msg", 1), ("game/system/sound/pl1000.msg", 9), ("game/em0100.msg", 9)];
    let it = open(game("game", "base", 1).into_iter().chain(others.map(|(path, id)| packed(path, &opens_with(id)))));
    assert_eq!(it.rows("reach", "route"), ["X"]);
}

#[test]
fn another_bxm_beside_a_character_is_among_its_trees() {
    let it = open(game("game", "base", 1).into_iter().chain([file("game/callselector.bxm.xml", "<root/>")]));
    assert_eq!(it.rows("tree name=callselector", "name"), ["root"]);
}

#[test]
fn a_lone_track_opens_on_its_timeline() {
    let it = open([game("", "", 75).remove(1)]);
    assert_eq!(it.0.overview().views[0].name, "timeline");
    assert_eq!(it.ask("timeline").headline, "Motion 3000: X and Y from frame 75 (Flag0:1)");
    it.exercise(usize::MAX);
}

#[test]
fn other_files_are_left_alone_or_explained() {
    let files = [
        file("a.def", "[Info]"),
        file("package.json", "{\"Param\": 1}"),
        file("pom.xml", "<a/>"),
        file("data.0", "x"),
        file("text.msg", ""),
    ];
    let discovery = Relink.discover(&FileSet::from_memory(files));
    assert!(discovery.candidates.is_empty());
    assert_eq!(
        discovery.problems.iter().map(|problem| problem.code.as_ref()).collect::<Vec<_>>(),
        ["packed-game-data", "missing-file"]
    );
}

struct Counted(Vec<u8>, Arc<AtomicUsize>);

impl Source for Counted {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.read_at(offset, buffer)
    }
}

#[test]
fn a_whole_game_gives_its_first_table_without_reading_a_track() {
    let (action_reads, track_reads) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let (actions, track) = (action_file(&["100 3000 x=110", "110 3001"]), game("", "", 20).remove(1).1);
    let mut files = Vec::new();
    for model in (0..36).map(|number| format!("pl{number:02}00")) {
        files.push(File::new(
            &format!("data/system/player/data/{model}/{model}_action.msg"),
            Counted(actions.clone(), action_reads.clone()),
        ));
        for motion in 0x3000..0x3000 + 695 {
            for ending in ["_0_seq_edit_flags.bxm", "_0_seq_edit_attack.bxm", "_0_seq.bxm", ".mot"] {
                files.push(File::new(
                    &format!("data/pl/{model}/{model}_{motion:04x}{ending}"),
                    Counted(track.clone(), track_reads.clone()),
                ));
            }
        }
    }
    assert!(files.iter().filter(|file| file.name().contains("_seq_edit_")).count() >= 50_000);
    let candidates = Relink.discover(&FileSet::new(files)).candidates;
    let first = Opened((candidates[0].open)().unwrap());
    assert_eq!(
        (candidates.len(), first.rows(&first.0.overview().views[0].name, "id")),
        (36, vec!["100".into(), "110".into()])
    );
    assert_eq!([&action_reads, &track_reads].map(|reads| reads.load(Ordering::Relaxed)), [1, 0]);
    first.ask("timeline action=100");
    assert_eq!(track_reads.load(Ordering::Relaxed), 3);
}

use actionscope_examples::mugen;

use crate::folder::{Folder, below, column, zipped};

const SECRET: &str = "[Statedef 7777]\n[State 7777]\ntype = HitDef\ntrigger1 = 1\nattr = S, NA\n";

fn reads_secret(folder: &Folder, paths: &str) -> bool {
    let outcome = folder.run(&format!("show hitdefs {paths}"));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    outcome.stdout.contains("7777")
}

#[test]
fn unusable_input_exits_with_1_and_says_what_is_accepted() {
    let folder = Folder::with([("notes.txt".into(), b"Buy milk.".into())]);
    folder.refuses("list notes.txt", 1, "found nothing to open in notes.txt");
    folder.refuses("show hitdefs notes.txt", 1, "These are accepted");
    folder.refuses("check lost.def", 1, "cannot read lost.def");
    std::fs::create_dir(folder.path("empty")).unwrap();
    folder.refuses("list empty", 1, "the folder holds no files");
    folder.write("cut.zip", &zipped(&mugen::files())[..40]);
    folder.refuses("list cut.zip", 1, "cut.zip: error[archive-damaged]");
}

#[test]
fn a_named_file_is_the_subject_though_its_folder_holds_others() {
    let folder = Folder::with(mugen::files());
    folder.write("maple/other.def", folder.read("maple/maple.def"));
    assert_eq!(column(&folder.json("list maple/other.def"), "path"), ["maple/other.def"]);
    folder.refuses("show hitdefs maple", 2, "choose one with --subject: maple, maple-other");
    assert_eq!(folder.json("show hitdefs maple maple/other.def")[0]["state"], 200);
}

#[test]
fn a_named_file_finds_its_neighbours_from_any_working_folder() {
    let folder = Folder::with(below("a", mugen::files()));
    let absolute = folder.path("a/maple/maple.def");
    for (inside, path) in
        [("a/maple", "maple.def".as_ref()), ("a/maple", "../maple/./maple.def".as_ref()), (".", &*absolute)]
    {
        let output = folder.command("check").current_dir(folder.path(inside)).arg(path).output().unwrap();
        assert_eq!(output.stdout, b"No problems\n", "{path:?}");
    }
}

#[test]
fn a_path_in_a_file_never_leaves_the_drop() {
    let folder = Folder::with(mugen::files());
    folder.write("data/secret.cns", SECRET);
    let absolute = folder.path("data/secret.cns").display().to_string();
    folder.edit("maple/maple.def", "st1 =", &format!("st2 = ../data/secret.cns\nst3 = {absolute}\nst1 ="));
    assert!(!reads_secret(&folder, "maple/maple.def"));
    assert!(!reads_secret(&folder, "maple"));
    assert!(reads_secret(&folder, "maple/maple.def data"));

    let names = mugen::files().into_iter().map(|(path, _)| (path.replace("maple/", ""), folder.read(&path)));
    folder.write("maple.zip", zipped(&names.collect::<Vec<_>>()));
    assert!(!reads_secret(&folder, "maple.zip"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_drop() {
    use std::os::unix::fs::symlink;

    for (target, link, reference, is_read) in [
        ("../outside/secret.cns", "link.cns", "link.cns", false),
        ("../outside", "link", "link/secret.cns", false),
        ("inside/secret.cns", "link.cns", "link.cns", true),
    ] {
        let folder = Folder::with(mugen::files());
        folder.write("outside/secret.cns", SECRET);
        folder.write("maple/inside/secret.cns", SECRET);
        symlink(target, folder.path("maple").join(link)).unwrap();
        symlink(".", folder.path("maple/loop")).unwrap();
        folder.edit("maple/maple.def", "st1 =", &format!("st2 = {reference}\nst1 ="));
        assert_eq!(["maple", "maple/maple.def"].map(|path| reads_secret(&folder, path)), [is_read; 2], "{target}");
    }
}

#[cfg(unix)]
#[test]
fn a_whole_game_is_listed_with_few_open_files() {
    let definition = mugen::files().into_iter().find(|(path, _)| path.ends_with(".def")).unwrap().1;
    let folder = Folder::with((0..500).map(|number| (format!("chars/{number}/a.def"), definition.clone())));
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -n 32 && exec \"$0\" list \"$1\"", env!("CARGO_BIN_EXE_actionscope")])
        .arg(folder.path("chars"))
        .output()
        .unwrap();
    assert!(output.stdout.starts_with(b"500 subjects"), "{}", String::from_utf8_lossy(&output.stderr));
}

//! Writes the default inputs of `cargo xtask bench`: the examples, and larger ones in steps of ten.

use std::{
    env, fs,
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use actionscope_examples::{ALL, ExampleFile, fusion, mugen, relink};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder to write to"))?);
    let examples = ALL.map(|example| (format!("{}-example", example.engine), (example.files)()));
    let fighters = [100, 1000].map(|moves| (format!("mugen-{moves}-moves"), fighter(moves)));
    let projects = [6, 60].map(|frames| (format!("fusion-{frames}000-actions"), project(frames)));
    let rosters = [50, 500].map(|characters| (format!("mugen-{characters}-characters"), roster(characters)));
    let movesets = [100, 1000].map(|actions| (format!("relink-{actions}-actions"), moveset(actions)));
    let games = [500, 5000].map(|tracks| (format!("relink-{tracks}-tracks"), with_tracks(tracks)));
    let scaled = [fighters, projects, rosters, movesets, games];
    for (name, files) in examples.into_iter().chain(scaled.into_iter().flatten()) {
        for (path, bytes) in files {
            let path = folder.join(&name).join(path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, bytes)?;
        }
    }
    write_large_game(&folder.join("fusion-2-gb.exe"))
}

/// Its images are a hole in the file, which most file systems do not store.
fn write_large_game(path: &Path) -> io::Result<()> {
    const IMAGE_BYTES: u32 = 2_000_000_000;
    const LAST_CHUNK_BYTES: usize = 8;
    let build = fusion::Build { absent_image_bytes: IMAGE_BYTES, ..fusion::Build::default() };
    let bytes = fusion::executable(&fusion::compiled(fusion::SOURCE, build));
    let (before, after) = bytes.split_at(bytes.len() - LAST_CHUNK_BYTES);
    let mut file = fs::File::create(path)?;
    file.write_all(before)?;
    file.seek_relative(IMAGE_BYTES.into())?;
    file.write_all(after)
}

fn roster(characters: usize) -> Vec<ExampleFile> {
    let files = mugen::files();
    (0..characters)
        .flat_map(|number| files.iter().map(move |(path, bytes)| (format!("chars/{number}/{path}"), bytes.clone())))
        .collect()
}

/// An action file alone, with every key that the game writes.
fn moveset(actions: usize) -> Vec<ExampleFile> {
    let record = |id: usize| {
        let next = (id + 1) % actions;
        format!(
            r#""ActionInfo": {{"id_": "{id}", "actionName_": "Slash {id}", "saveMotId01_": "3000", "branchXAtk_": "{next}"}}"#
        )
    };
    let records: Vec<String> = (0..actions).map(record).collect();
    vec![("pl9900_action.msg".to_owned(), relink::action_file(&format!("{{{}}}", records.join(","))).to_msgpack())]
}

fn with_tracks(tracks: usize) -> Vec<ExampleFile> {
    let motion = |number: usize| {
        format!(r#"<Motion id="{:04x}"><Window from="5" to="20" flags="0:1"/></Motion>"#, 0x5000 + number)
    };
    let added =
        relink::motion_files("pl9900", &format!("<Motions>{}</Motions>", (0..tracks).map(motion).collect::<String>()));
    relink::files()
        .into_iter()
        .chain(added.into_iter().map(|(path, bytes)| (format!("wren/data/{path}"), bytes)))
        .collect()
}

fn fighter(moves: usize) -> Vec<ExampleFile> {
    let added = (10_000..10_000 + moves).map(|number| {
        format!(
            "\n[State -1]\ntype = ChangeState\ntrigger1 = command = \"x\" && var(50) = {number}\nvalue = {number}\n"
        )
    });
    let states = (10_000..10_000 + moves).map(|number| {
        format!(
            "\n[Statedef {number}]\nmovetype = A\nanim = 210\nctrl = 0\n\
             [State hit]\ntype = HitDef\ntrigger1 = Time = 0\nattr = S, NA\nguardflag = M\npausetime = 8, 8\n\
             damage = 20 + {number} % 50\nground.hittime = 15\n\
             [State end]\ntype = ChangeState\ntrigger1 = AnimTime = 0\nvalue = 0\nctrl = 1\n"
        )
    });
    let mut files = mugen::files();
    for (suffix, text) in [(".cmd", added.collect::<String>()), ("specials.cns", states.collect())] {
        files.iter_mut().filter(|(path, _)| path.ends_with(suffix)).for_each(|(_, bytes)| bytes.extend(text.bytes()));
    }
    files
}

/// Each frame holds a thousand actions, counting the filler that every event stores.
fn project(frames: usize) -> Vec<ExampleFile> {
    let event = |number: usize| {
        format!(
            "    if global Score; > {number}\n      do set-global Best; Score * {number} + Random(20)\n      \
             do Marker.set-alpha 96 + Sin(timer / 4) * {number}\n      do set-global Score; 0\n"
        )
    };
    let events: String = (0..250).map(event).collect();
    let frames: String =
        (0..frames).map(|frame| format!("frame Level {frame}\n  object Marker = active\n  events\n{events}")).collect();
    let source = format!("application Large\nvalue Score = 0\nvalue Best = 0\n{frames}");
    vec![("large.mfa".to_owned(), fusion::project(&source, fusion::Text::Wide))]
}

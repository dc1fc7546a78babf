//! Writes the default inputs of `cargo xtask bench`: the examples, and larger ones in steps of ten.

use std::{env, fs, io, path::PathBuf};

use actionscope_examples::{ALL, ExampleFile, fusion, mugen};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder to write to"))?);
    let examples = ALL.map(|example| (format!("{}-example", example.engine), (example.files)()));
    let fighters = [100, 1000].map(|moves| (format!("mugen-{moves}-moves"), fighter(moves)));
    let projects = [6, 60].map(|frames| (format!("fusion-{frames}000-actions"), project(frames)));
    for (name, files) in examples.into_iter().chain(fighters).chain(projects) {
        for (path, bytes) in files {
            let path = folder.join(&name).join(path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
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

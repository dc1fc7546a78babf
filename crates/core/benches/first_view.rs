//! Times the engines on one core, with the files already in memory. `cargo xtask bench` runs it and reads its output.

use std::{env, fs, path::Path};

use actionscope_core::Workspace;
use actionscope_export::{Format, Settings, export};
use actionscope_model::{Answer, File, FileSet, Library, Query};
use divan::{Bencher, black_box};

/// A folder in which each entry is one drop.
const INPUTS_VARIABLE: &str = "ACTIONSCOPE_BENCH_INPUTS";
/// A larger file is timed only through the interfaces that read it by range.
const MOST_BYTES_IN_MEMORY: u64 = 256 << 20;

/// The command's.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// From files to a subject that has been read, which is also what `open` and `outline` do in JavaScript.
#[divan::bench(args = inputs(), sample_count = 30, sample_size = 1, max_time = 2)]
fn load(bencher: Bencher, input: &str) {
    let files = drop_of(input);
    bencher.bench_local(|| drop(Workspace::open(files.clone()).overview("").unwrap()));
}

/// From files to the first view's rows, which is also what `open` and `formats` do in JavaScript.
#[divan::bench(args = inputs(), sample_count = 30, sample_size = 1, max_time = 4)]
fn view(bencher: Bencher, input: &str) {
    let files = drop_of(input);
    bencher.bench_local(|| drop(black_box(first_view(&files))));
}

/// From files to that view as JSON, which is also what `open` and `export` do in JavaScript.
#[divan::bench(args = inputs(), sample_count = 30, sample_size = 1, max_time = 4)]
fn json(bencher: Bencher, input: &str) {
    let files = drop_of(input);
    bencher.bench_local(|| export(&first_view(&files), Format::Json, &Settings::default()).unwrap());
}

fn first_view(files: &FileSet) -> Answer {
    let workspace = Workspace::open(files.clone());
    workspace.answer("", &Query::new(&workspace.overview_of("").unwrap().views[0].name)).unwrap()
}

fn inputs() -> Vec<String> {
    let entries = env::var_os(INPUTS_VARIABLE).into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let fitting = entries.flatten().filter(|entry| entry.metadata().unwrap().len() <= MOST_BYTES_IN_MEMORY);
    fitting.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

fn drop_of(input: &str) -> FileSet {
    let mut files = files_in(&Path::new(&env::var_os(INPUTS_VARIABLE).unwrap()).join(input));
    files.sort_by(|left, right| left.path().cmp(right.path()));
    FileSet::new(files)
}

fn files_in(path: &Path) -> Vec<File> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![File::new(&path.to_string_lossy(), fs::read(path).unwrap())],
    }
}

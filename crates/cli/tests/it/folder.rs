//! A scratch folder to run the command in.

use std::{
    fs,
    io::{Cursor, Write},
    path::PathBuf,
    process::Command,
};

use actionscope_examples::ExampleFile;
use serde_json::Value;
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

pub struct Folder(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: impl IntoIterator<Item = ExampleFile>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.into_iter().for_each(|(path, bytes)| folder.write(&path, bytes));
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    /// Replaces the first occurrence, which must exist.
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.read(path)).unwrap();
        assert!(text.contains(from), "{path} lacks {from}");
        self.write(path, text.replacen(from, to, 1));
    }

    /// The words are separated by spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_actionscope"));
        command.current_dir(self.0.path()).args(words.split(' '));
        command
    }

    pub fn run(&self, words: &str) -> Outcome {
        let output = self.command(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a run that must succeed and have nothing to complain of.
    pub fn text(&self, words: &str) -> String {
        let outcome = self.run(words);
        assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""), "{words}");
        outcome.stdout
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{words} --format json"))).unwrap()
    }

    /// Checks the exit code, that nothing was printed, and that the cause was given.
    pub fn refuses(&self, words: &str, code: i32, cause: &str) {
        let outcome = self.run(words);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(code), ""), "{words}: {}", outcome.stderr);
        assert!(outcome.stderr.contains(cause), "{words}: {}", outcome.stderr);
    }
}

pub fn below(folder: &str, files: Vec<ExampleFile>) -> Vec<ExampleFile> {
    files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect()
}

pub fn zipped(files: &[ExampleFile]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn column<'a>(rows: &'a Value, name: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[name]).collect()
}

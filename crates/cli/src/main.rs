//! The `actionscope` command.

mod arguments;
mod commands;
mod disk;
mod opening;
mod output;
mod parallel;
mod report;

use std::{ffi::OsString, process::ExitCode};

use actionscope_model::Result;

use crate::arguments::Invocation;

/// It takes memory from the system in large pieces. With glibc's, page faults are a fifth of a short run.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const USAGE_EXIT_CODE: u8 = 2;

fn main() -> ExitCode {
    run(std::env::args_os().collect()).unwrap_or_else(|error| {
        report::problem(&error);
        if error.is_usage() { ExitCode::from(USAGE_EXIT_CODE) } else { ExitCode::FAILURE }
    })
}

fn run(words: Vec<OsString>) -> Result<ExitCode> {
    let first_reading = arguments::first_reading(&words);
    let Invocation { command, matches } = &first_reading.invocation;
    match command.as_str() {
        "list" => commands::list(matches),
        "check" => return commands::check(matches),
        "diff" => commands::diff(matches),
        "find" => commands::find(matches),
        "wiki" => commands::wiki(matches),
        "examples" => commands::examples(matches),
        "bundle" => commands::bundle(&words, first_reading),
        "inspect" => commands::inspect(&words, first_reading),
        _ => commands::show(&words, first_reading),
    }?;
    Ok(ExitCode::SUCCESS)
}

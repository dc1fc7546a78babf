//! `cargo xtask`: sets up, builds, tests and measures Actionscope, on any system and with no shell.

mod assemble;
mod bench;
mod browser;
mod command;
mod package;
mod toolchain;
mod wasm;

use std::env;

use anyhow::{Result, bail};

use crate::{
    command::{Run, cargo},
    toolchain::WebToolchain,
};

const USAGE: &str = "\
cargo xtask serve [TRUNK OPTIONS]   build the page and serve it on localhost
cargo xtask test                    format, lints, Rust tests, then browser tests of the built page
cargo xtask dist                    target/release/actionscope, the site in dist/, and dist/actionscope.html
cargo xtask bench [FOLDER]          time what `dist` last built, on generated inputs or on each entry of FOLDER
cargo xtask site                    the site alone
cargo xtask package                 the npm package of that site, in target/npm/
cargo xtask browser [FILTER]        browser tests of what `dist` last built

Missing tools are installed into .tools/.";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let Some((task, rest)) = arguments.split_first() else { bail!("name a task:\n\n{USAGE}") };
    match task.as_str() {
        "serve" => WebToolchain::install()?.command("trunk")?.args(["serve", "--release"]).args(rest).run(),
        "test" => test(),
        "dist" => dist(&WebToolchain::install()?),
        "bench" => bench::run(rest.first()),
        "site" => site(&WebToolchain::install()?),
        "package" => package::run(),
        "browser" => browser::test(rest),
        // Trunk calls this after each build.
        "assemble" => assemble::run(),
        _ => bail!("there is no task `{task}`:\n\n{USAGE}"),
    }
}

fn test() -> Result<()> {
    let web = WebToolchain::install()?;
    let deny_warnings = ["--", "--deny", "warnings"];
    cargo().args(["fmt", "--all", "--check"]).run()?;
    cargo().args(["clippy", "--workspace", "--all-targets"]).args(deny_warnings).run()?;
    // The fuzz targets are a workspace of their own, as cargo-fuzz wants.
    let fuzz = ["--manifest-path", "fuzz/Cargo.toml"];
    cargo().args(["fmt", "--check"]).args(fuzz).run()?;
    // Clippy links nothing, and naming a libFuzzer spares it the need for a C++ compiler.
    let mut clippy = cargo();
    clippy.env("CUSTOM_LIBFUZZER_PATH", "./libfuzzer.a");
    clippy.args(["clippy", "--target-dir", "target"]).args(fuzz).args(deny_warnings).run()?;
    web.command("cargo")?
        .args(["clippy", "--target", toolchain::TARGET, "--package", "actionscope-ui", "--package", "actionscope-wasm"])
        .args(deny_warnings)
        .run()?;
    browser::lint()?;
    cargo().args(["test", "--workspace"]).run()?;
    dist(&web)?;
    browser::test(&[])
}

fn dist(web: &WebToolchain) -> Result<()> {
    // With the C runtime inside, the command needs no redistributable on Windows, and starts sooner on Linux.
    let build = ["rustc", "--release", "--package", "actionscope", "--bin", "actionscope", "--"];
    cargo().args(build).args(toolchain::can_link_statically().then_some("-Ctarget-feature=+crt-static")).run()?;
    site(web)?;
    if command::program("npm").is_err() {
        eprintln!("Node.js is not installed, so there is no npm package.");
        return Ok(());
    }
    package::run()
}

fn site(web: &WebToolchain) -> Result<()> {
    web.command("trunk")?.args(["build", "--release"]).run()
}

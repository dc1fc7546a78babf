//! The JavaScript side: its lints, and Playwright with a real Chromium.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::command::{Run, program, root};

/// The Playwright configuration reads this. Without it, Playwright uses the browser that it downloaded.
const CHROMIUM_VARIABLE: &str = "ACTIONSCOPE_CHROMIUM";

pub fn lint() -> Result<()> {
    install_packages()?;
    npm()?.args(["run", "lint"]).run()
}

pub fn test(arguments: &[String]) -> Result<()> {
    with_browser(npm()?)?.args(["exec", "--", "playwright", "test"]).args(arguments).run()
}

pub fn node() -> Result<Command> {
    with_browser(in_www("node")?)
}

fn with_browser(mut command: Command) -> Result<Command> {
    install_packages()?;
    command.envs(install_chromium()?.map(|path| (CHROMIUM_VARIABLE, path)));
    Ok(command)
}

fn npm() -> Result<Command> {
    in_www("npm")
}

fn in_www(name: &str) -> Result<Command> {
    let mut command = program(name).context("the browser tests need Node.js")?;
    command.current_dir(root().join("www"));
    Ok(command)
}

fn install_packages() -> Result<()> {
    let modified = |path: &str| fs::metadata(root().join("www").join(path)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    npm()?.arg("ci").run()
}

fn install_chromium() -> Result<Option<PathBuf>> {
    if find_chromium().is_none() && install_with_apt().is_err() {
        npm()?.args(["exec", "--", "playwright", "install", "chromium"]).run().with_context(|| {
            format!("no Chromium could be installed; install one, or set {CHROMIUM_VARIABLE} to Chrome or Edge")
        })?;
    }
    Ok(find_chromium())
}

fn find_chromium() -> Option<PathBuf> {
    let on_path =
        || ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok());
    env::var_os(CHROMIUM_VARIABLE).map(PathBuf::from).or_else(on_path)
}

/// For containers and CI, where we are root and Playwright's download may be out of reach.
fn install_with_apt() -> Result<()> {
    program("id")?.arg("-u").read().filter(|user| user == "0").context("not root")?;
    program("apt-get")?.args(["update", "--quiet"]).run()?;
    program("apt-get")?.args(["install", "--quiet", "--yes", "chromium"]).run()?;
    find_chromium().map(drop).context("the package holds no browser")
}

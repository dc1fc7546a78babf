//! Finds or installs what the WebAssembly build needs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::command::{Run, cargo, in_root, program, root};

pub const TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.22.1";

pub struct WebToolchain {
    /// Its programs are found before those on the `PATH`.
    tools: PathBuf,
}

impl WebToolchain {
    pub fn install() -> Result<Self> {
        let toolchain = Self { tools: root().join(".tools") };
        if !toolchain.has_target() {
            add_target_with_rustup().with_context(|| format!("add Rust's {TARGET} target, and run this again"))?;
        }
        toolchain.install_crate("trunk", "trunk", TRUNK_VERSION)?;
        toolchain.install_crate("wasm-bindgen-cli", "wasm-bindgen", &locked_version("wasm-bindgen")?)?;
        Ok(toolchain)
    }

    pub fn command(&self, name: &str) -> Result<Command> {
        let system = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([self.tools.join("bin")].into_iter().chain(env::split_paths(&system)))?;
        let found = which::which_in(name, Some(&path), root()).with_context(|| format!("`{name}` is not installed"))?;
        let mut command = in_root(found);
        // In a folder of its own, Trunk's hook cannot replace the running xtask, which Windows forbids.
        command.env("PATH", path).env("CARGO_TARGET_DIR", root().join("target").join("web"));
        // Panic messages name source files, and would give away the builder's home folder.
        if let Some(home) = env::var("CARGO_HOME").ok().filter(|home| !home.contains(char::is_whitespace)) {
            command.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", format!("--remap-path-prefix={home}=cargo"));
        }
        Ok(command)
    }

    fn has_target(&self) -> bool {
        let folder = self.read("rustc", &["--print", "target-libdir", "--target", TARGET]);
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    fn install_crate(&self, package: &str, binary: &str, version: &str) -> Result<()> {
        if self.read(binary, &["--version"]).is_some_and(|found| found.split(' ').any(|word| word == version)) {
            return Ok(());
        }
        // An unoptimised tool is quick enough, and builds in a third of the time.
        let options = ["install", "--locked", "--debug", "--force", package, "--version", version, "--bin", binary];
        cargo().args(options).arg("--root").arg(&self.tools).env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").run()
    }

    fn read(&self, name: &str, arguments: &[&str]) -> Option<String> {
        self.command(name).ok()?.args(arguments).read()
    }
}

/// Some Linux distributions keep the static C library in a package of its own, and macOS has none.
pub fn can_link_statically() -> bool {
    let library = || program("cc").ok()?.arg("-print-file-name=libc.a").read();
    cfg!(target_env = "msvc")
        || cfg!(target_os = "linux") && library().is_some_and(|path| Path::new(&path).is_absolute())
}

fn add_target_with_rustup() -> Result<()> {
    program("rustup")?.args(["target", "add", TARGET]).run()
}

/// The wasm-bindgen command must be the very version of the library.
fn locked_version(package: &str) -> Result<String> {
    let lock = fs::read_to_string(root().join("Cargo.lock")).context("reading Cargo.lock")?;
    let mut entry = lock.lines().skip_while(|line| *line != format!("name = \"{package}\""));
    let version = entry.nth(1).and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock has no {package}"))?.to_owned())
}

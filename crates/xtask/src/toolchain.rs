//! Finds or installs what the WebAssembly build needs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::command::{Run, cargo, in_root, program, root};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// Later versions need a newer Rust than ours.
const TRUNK_VERSION: &str = "0.21.14";
/// The oldest Rust from ours on for which conda-forge has the wasm32 library.
const CONDA_RUST_VERSION: &str = "1.96.0";

pub struct WebToolchain {
    /// Searched before `PATH`.
    folders: Vec<PathBuf>,
}

impl WebToolchain {
    pub fn install() -> Result<Self> {
        let tools = root().join(".tools");
        let conda = tools.join("conda");
        let folders = vec![tools.join("bin"), conda.join("bin"), conda.join("Library").join("bin")];
        let toolchain = Self { folders };
        if !toolchain.has_target() && add_target_with_rustup().is_err() {
            eprintln!("rustup could not add {TARGET}, so a Rust that has it comes from conda-forge.");
            create_conda_environment(&conda)?;
        }
        toolchain.install_crate(&tools, "trunk", "trunk", TRUNK_VERSION)?;
        toolchain.install_crate(&tools, "wasm-bindgen-cli", "wasm-bindgen", &locked_version("wasm-bindgen")?)?;
        Ok(toolchain)
    }

    pub fn command(&self, name: &str) -> Result<Command> {
        let system = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(self.folders.iter().cloned().chain(env::split_paths(&system)))?;
        let found = which::which_in(name, Some(&path), root()).with_context(|| format!("`{name}` is not installed"))?;
        let mut command = in_root(found);
        // This may be a second compiler, and two that share a target folder evict each other's work.
        command.env("PATH", path).env_remove("CARGO").env("CARGO_TARGET_DIR", root().join("target").join("web"));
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

    fn install_crate(&self, tools: &Path, package: &str, binary: &str, version: &str) -> Result<()> {
        if self.read(binary, &["--version"]).is_some_and(|found| found.split(' ').any(|word| word == version)) {
            return Ok(());
        }
        // An unoptimised tool is quick enough, and builds in a third of the time.
        let options = ["install", "--locked", "--debug", "--force", package, "--version", version, "--bin", binary];
        cargo().args(options).arg("--root").arg(tools).env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").run()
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

fn create_conda_environment(prefix: &Path) -> Result<()> {
    let mut conda =
        ["micromamba", "mamba", "conda"].into_iter().find_map(|name| program(name).ok()).with_context(|| {
            format!("add Rust's {TARGET} target as you installed Rust, or install micromamba, and run this again")
        })?;
    conda
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .arg(format!("rust={CONDA_RUST_VERSION}"))
        .arg(format!("rust-std-{TARGET}={CONDA_RUST_VERSION}"))
        .arg(format!("trunk={TRUNK_VERSION}"))
        .run()
}

/// The wasm-bindgen command must be the very version of the library.
fn locked_version(package: &str) -> Result<String> {
    let lock = fs::read_to_string(root().join("Cargo.lock")).context("reading Cargo.lock")?;
    let mut entry = lock.lines().skip_while(|line| *line != format!("name = \"{package}\""));
    let version = entry.nth(1).and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock has no {package}"))?.to_owned())
}

//! Packs the npm package from `www/package` and the built site. Nothing is published.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::command::{Run, program, root};

/// By the folder that they come from. `api.js` is the site's, which has the glue in it.
const CONTENTS: [(&str, &[&str]); 3] = [
    (".", &["LICENSE-APACHE", "LICENSE-MIT"]),
    ("www/package", &["package.json", "README.md", "element.js", "element.d.ts", "node.js", "types.d.ts"]),
    ("dist", &["api.js", "widget.js", "engine.wasm", "engine.wasm.js", "widget.wasm", "widget.wasm.js"]),
];

pub fn run() -> Result<()> {
    let output = root().join("target").join("npm");
    let staged = output.join("package");
    if output.exists() {
        fs::remove_dir_all(&output)?;
    }
    fs::create_dir_all(&staged)?;
    for (folder, names) in CONTENTS {
        names.iter().try_for_each(|name| copy(&root().join(folder).join(name), &staged.join(name)))?;
    }
    let npm = |arguments: &[&str]| program("npm")?.current_dir(&staged).args(arguments).run();
    npm(&["pkg", "set", concat!("version=", env!("CARGO_PKG_VERSION"))])?;
    npm(&["pack", "--loglevel", "warn", "--pack-destination", ".."])
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).map(drop).with_context(|| format!("copying {}; build the site first", from.display()))
}

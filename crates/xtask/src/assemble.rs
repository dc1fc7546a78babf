//! Turns what Trunk built into a site that also opens from disk, one HTML file, and a zip.
//!
//! A page opened from disk can load classic scripts and nothing else. So the glue that wasm-bindgen wrote goes into
//! classic scripts, and each wasm file gets a twin, `NAME.wasm.js`, that holds it as gzipped base64.

use std::{
    env, fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{command::root, toolchain::TARGET, wasm::Bound};

pub const PARTS_FOLDER: &str = "engine";

/// In cascade order.
const SHARED_STYLES: [&str; 12] = [
    "styles/base.css",
    "drawing.css",
    "styles/viewer/tabs.css",
    "styles/viewer/options.css",
    "styles/viewer/answer.css",
    "styles/viewer/notes.css",
    "styles/viewer/rows.css",
    "styles/viewer/pictures.css",
    "styles/viewer/trace.css",
    "styles/viewer/inspector.css",
    "styles/viewer/widget-frame.css",
    "styles/viewer/narrow.css",
];
const PAGE_STYLES: [&str; 6] = [
    "styles/page/shell.css",
    "styles/page/top-bar.css",
    "styles/page/landing.css",
    "styles/page/workbench.css",
    "styles/page/dialogs.css",
    "styles/page/narrow.css",
];

pub fn run() -> Result<()> {
    let site = Site(env::var_os("TRUNK_STAGING_DIR").context("this task is run by Trunk")?.into());
    let (engine_glue, parts) = site.add_engine()?;
    let part_list = format!("const ENGINE_PARTS = {parts:?};\n");
    let (page_glue, widget_glue) = (site.add_ui("page")?, site.add_ui("widget")?);
    let host = wrapped("engineGlue", &engine_glue) + &part_list + &sources(&["loader/host.js"])?;

    let page_styles = sources(&SHARED_STYLES)? + &sources(&PAGE_STYLES)?;
    let page_script = script(&page_glue, &host, &sources(&["loader/page.js"])?);
    site.write("page.css", &page_styles)?;
    site.write("page.js", &page_script)?;

    let widget_styles = sources(&SHARED_STYLES)? + &sources(&["styles/widget.css"])?;
    // A script is read in its host page's encoding, so it must be plain ASCII.
    let element =
        format!("const STYLES = \"{}\";\n{}", widget_styles.escape_default(), sources(&["loader/element.js"])?);
    site.write("widget.js", script(&widget_glue, &host, &element))?;

    site.write("api.js", wrapped("engineGlue", &engine_glue) + &sources(&["package/api.js"])?)?;

    let zipped = site.zip()?;
    site.write("actionscope.html", one_file(&site, &page_styles, &page_script)?)?;
    site.write("actionscope-site.zip", zipped)
}

/// The glue goes inside functions, which keeps its names off the host page and lets the loader send it to a worker.
fn script(ui_glue: &str, host: &str, entry: &str) -> String {
    format!("(() => {{\n\"use strict\";\n{}{host}{entry}}})();\n", wrapped("uiGlue", ui_glue))
}

fn wrapped(name: &str, glue: &str) -> String {
    format!("function {name}() {{\n{}return wasm_bindgen;\n}}\n", compact(glue))
}

fn one_file(site: &Site, styles: &str, page_script: &str) -> Result<String> {
    let scripts = [site.read("page.wasm.js")?, site.read("engine.wasm.js")?, page_script.to_owned()].concat();
    ensure!(!scripts.contains("</script"), "a script would end its own tag");
    let icon = BASE64_STANDARD.encode(site.read("icon.svg")?);
    let inlined = [
        (r#"<link rel="stylesheet" href="page.css">"#, format!("<style>\n{styles}</style>")),
        (r#"href="icon.svg""#, format!(r#"href="data:image/svg+xml;base64,{icon}""#)),
        (r#"<script src="page.js"></script>"#, format!("<script>\n{scripts}</script>")),
    ];
    inlined.into_iter().try_fold(site.read("index.html")?, |html, (reference, content)| {
        ensure!(html.contains(reference), "index.html no longer holds {reference}");
        Ok(html.replacen(reference, &content, 1))
    })
}

/// The module before wasm-bindgen, if it is to be made smaller. A debug build is left as it is.
fn linked(name: &str) -> Result<Option<Vec<u8>>> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from);
    let path = target.join(TARGET).join("web").join(format!("{name}.wasm"));
    if env::var("TRUNK_PROFILE")? != "release" {
        return Ok(None);
    }
    if env::var_os("RUSTFLAGS").is_some() {
        eprintln!("RUSTFLAGS replaces the flags in .cargo/config.toml, so {name} is not made smaller.");
        return Ok(None);
    }
    fs::read(&path).map(Some).with_context(|| format!("reading {}", path.display()))
}

/// Leaves out indentation, and comments that have lines to themselves. A minifier saves no more once gzipped.
fn compact(source: &str) -> String {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        let is_comment = is_in_comment || line.starts_with("/*");
        is_in_comment = is_comment && !line.contains("*/");
        let goes_on = line.contains("*/") && !line.ends_with("*/");
        (!is_comment || goes_on) && !line.is_empty() && !line.starts_with("//")
    };
    source.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

fn sources(paths: &[&str]) -> Result<String> {
    paths.iter().map(|path| Ok(compact(&read(&root().join("www").join(path))?))).collect()
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}

struct Site(PathBuf);

impl Site {
    /// Takes a module and its glue from where Trunk left them.
    fn take(&self, built: &str) -> Result<(Vec<u8>, String)> {
        let [wasm, glue] = [format!("{built}_bg.wasm"), format!("{built}.js")].map(|name| self.0.join(name));
        let taken = (fs::read(&wasm)?, read(&glue)?);
        [wasm, glue].iter().try_for_each(fs::remove_file)?;
        Ok(taken)
    }

    /// Writes one of the user interface's modules, and returns its glue.
    fn add_ui(&self, name: &str) -> Result<String> {
        let (wasm, glue) = self.take(name)?;
        let Some(linked) = linked(name)? else { return self.add_module(name, &wasm).map(|()| glue) };
        let bound = Bound::new(&wasm, &glue)?;
        self.add_module(name, &bound.without_unused(&linked)?)?;
        Ok(bound.glue())
    }

    /// Writes the engines whole and in parts. Returns their glue, and the parts' paths.
    fn add_engine(&self) -> Result<(String, Vec<String>)> {
        let ((wasm, glue), mut paths) = (self.take("actionscope-wasm")?, Vec::new());
        fs::create_dir_all(self.0.join(PARTS_FOLDER))?;
        let Some(linked) = linked("actionscope_wasm")? else {
            return self.add_module("engine", &wasm).map(|()| (glue, paths));
        };
        let bound = Bound::new(&wasm, &glue)?;
        self.add_module("engine", &bound.whole()?)?;
        for (name, part) in bound.in_parts(&linked)? {
            self.write(paths.push_mut(format!("{PARTS_FOLDER}/{name}")), part)?;
        }
        Ok((bound.glue(), paths))
    }

    /// Writes a module and its twin.
    fn add_module(&self, name: &str, wasm: &[u8]) -> Result<()> {
        self.write(&format!("{name}.wasm"), wasm)?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(wasm)?;
        let packed = BASE64_STANDARD.encode(gzip.finish()?);
        self.write(
            &format!("{name}.wasm.js"),
            format!("(globalThis.actionscopePacked ??= {{}}).{name} = \"{packed}\";\n"),
        )
    }

    fn zip(&self) -> Result<Vec<u8>> {
        let entries = fs::read_dir(&self.0)?.chain(fs::read_dir(self.0.join(PARTS_FOLDER))?);
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for path in paths.iter().filter(|path| path.is_file()) {
            let name = path.strip_prefix(&self.0)?.to_string_lossy().replace('\\', "/");
            zip.start_file(format!("actionscope/{name}"), SimpleFileOptions::default())?;
            zip.write_all(&fs::read(path)?)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn read(&self, name: &str) -> Result<String> {
        read(&self.0.join(name))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.0.join(name), content).with_context(|| format!("writing {name}"))
    }
}

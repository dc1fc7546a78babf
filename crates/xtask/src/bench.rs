//! Times every interface on the same inputs, and prints one table.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::{
    assemble::PARTS_FOLDER,
    browser,
    command::{Run, cargo, root},
};

const INPUTS_VARIABLE: &str = "ACTIONSCOPE_BENCH_INPUTS";
/// An input, what was measured, and the figure.
type Measurement = [String; 3];

/// Each entry of `folder` is one drop. The site and the command must have been built.
pub fn run(folder: Option<&String>) -> Result<()> {
    let inputs = match folder {
        Some(folder) => std::path::absolute(folder)?,
        None => generate_inputs()?,
    };
    let mut measurements = native(&inputs)?;
    measurements.extend(in_browser(&inputs)?);
    println!("\n{}\nTimes are in ms. `docs/performance.md` says what each measures.\n", table(&measurements));
    println!("{}", table(&downloads()?));
    Ok(())
}

fn generate_inputs() -> Result<PathBuf> {
    let folder = root().join("target").join("bench-inputs");
    cargo().args(["run", "--package", "actionscope-examples", "--example", "bench_inputs"]).arg(&folder).run()?;
    Ok(folder)
}

fn native(inputs: &Path) -> Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for name in ["load", "view", "json"] {
        let mut bench = cargo();
        bench.args([
            "bench",
            "--package",
            "actionscope-core",
            "--bench",
            "first_view",
            "--",
            &format!("::{name}(::|$)"),
        ]);
        let times = printed_by(bench.env(INPUTS_VARIABLE, inputs))?;
        measurements.extend(
            times.lines().filter_map(fastest_time).map(|(input, time)| [input, format!("Native {name}"), time]),
        );
    }
    Ok(measurements)
}

/// Reads a line of divan's tree, such as `   ├─ NAME   1.5 ms   │ 2 ms │ ...`.
fn fastest_time(line: &str) -> Option<(String, String)> {
    let (_, entry) = line.strip_prefix(' ')?.split_once("─ ")?;
    let (rest, unit) = entry.split_once('│')?.0.trim_end().rsplit_once(' ')?;
    let (input, number) = rest.rsplit_once(' ')?;
    let (_, scale) = [("ns", 1e-6), ("µs", 1e-3), ("ms", 1.0), ("s", 1e3), ("m", 6e4)]
        .into_iter()
        .find(|(name, _)| *name == unit)?;
    Some((input.trim().to_owned(), format!("{:.2}", number.parse::<f64>().ok()? * scale)))
}

fn in_browser(inputs: &Path) -> Result<Vec<Measurement>> {
    let printed = printed_by(browser::node()?.arg("bench/run.js").arg(inputs))?;
    Ok(printed
        .lines()
        .filter_map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>().try_into().ok())
        .collect())
}

fn printed_by(command: &mut std::process::Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().context("a benchmark did not start")?;
    ensure!(output.status.success(), "a benchmark failed ({})", output.status);
    Ok(String::from_utf8_lossy_owned(output.stdout))
}

/// In Markdown, with a row for each input.
fn table(measurements: &[Measurement]) -> String {
    let mut columns = vec!["Input"];
    let mut rows: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
    for [input, column, figure] in measurements {
        if !columns.contains(&column.as_str()) {
            columns.push(column);
        }
        rows.entry(input).or_default().extend([("Input", input.as_str()), (column, figure)]);
    }
    let width =
        |column: &str| rows.values().filter_map(|row| Some(row.get(column)?.len())).fold(column.len(), usize::max);
    let line = |cell: &dyn Fn(&str) -> String| {
        let cells: Vec<_> = columns.iter().map(|column| format!("{:>1$}", cell(column), width(column))).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String =
        rows.values().map(|row| line(&|column| row.get(column).copied().unwrap_or_default().to_owned())).collect();
    line(&str::to_owned) + &line(&|column| "-".repeat(width(column))) + &body
}

/// Each file that a hosted page or a widget may fetch.
fn downloads() -> Result<Vec<Measurement>> {
    let dist = root().join("dist");
    let parts = fs::read_dir(dist.join(PARTS_FOLDER))?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let others =
        ["page.css", "page.js", "page.wasm", "widget.js", "widget.wasm", "engine.wasm"].map(|name| dist.join(name));
    let measured = |path: &PathBuf| {
        let name = path.strip_prefix(&dist)?.display().to_string();
        Ok([name, "KB gzipped".to_owned(), gzipped_size(path)?.div_ceil(1000).to_string()])
    };
    parts.iter().chain(&others).map(measured).collect()
}

fn gzipped_size(path: &Path) -> Result<usize> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&fs::read(path).with_context(|| format!("reading {}", path.display()))?)?;
    Ok(gzip.finish()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_fastest_time_of_an_input_with_spaces_in_its_name() {
        let line = "   ├─ big game.mfa   812.4 µs      │ 1.2 ms        │ 900 µs";
        assert_eq!(fastest_time(line), Some(("big game.mfa".into(), "0.81".into())));
        assert_eq!(fastest_time("╰─ first_view             │               │"), None);
    }
}

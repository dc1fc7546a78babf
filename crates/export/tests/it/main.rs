mod documents;
mod hostile;
mod pictures;
mod samples;
mod wiki;

use actionscope_export::{Format, Settings, export};
use actionscope_model::{Answer, Result};

/// From pairs such as `theme=dark`.
fn settings(options: &[&str]) -> Result<Settings> {
    let pairs = options.iter().filter_map(|option| option.split_once('='));
    Settings::from_options(&pairs.map(|(name, value)| (name.into(), value.into())).collect())
}

fn bytes(answer: &Answer, format: Format, options: &[&str]) -> Result<Vec<u8>> {
    export(answer, format, &settings(options)?)
}

fn written(answer: &Answer, format: Format, options: &[&str]) -> String {
    String::from_utf8(bytes(answer, format, options).unwrap()).unwrap()
}

//! The command's grammar.
//!
//! A view's options are declared by its subject, which is known only once the paths are. So the words are read twice:
//! first without the options that the command itself does not know, then whole.

use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    path::PathBuf,
    sync::LazyLock,
};

use actionscope_export::{Format, printable, wiki_page_options};
use actionscope_model::{OptionKind, Options, View, ViewOption};
use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, parser::ValueSource, value_parser};

const COMMANDS: [(&str, &str); 10] = [
    ("list", "List the subjects found, and their views"),
    ("show", "Show one view"),
    ("sim", "Run a scenario and explain it"),
    ("inspect", "Explain one row of a view"),
    ("check", "List problems; exit with 1 if any is an error"),
    ("diff", "Compare two versions, as patch notes"),
    ("find", "Search names, events and source text"),
    ("wiki", "Write a character's wiki page and its images as a zip"),
    ("bundle", "Write prepared views for a widget"),
    ("examples", "Write the made-up example files"),
];

/// The settings of all formats, each once.
pub static EXPORT_OPTIONS: LazyLock<Vec<ViewOption>> = LazyLock::new(|| {
    let mut names = HashSet::new();
    Format::ALL.iter().flat_map(|format| format.options()).filter(|option| names.insert(option.name.clone())).collect()
});

/// The commands that take a view's options.
const VIEW_COMMANDS: [&str; 4] = ["show", "sim", "inspect", "bundle"];

pub struct Invocation {
    pub command: String,
    pub matches: ArgMatches,
}

pub struct FirstReading {
    pub invocation: Invocation,
    pub left_out: LeftOut,
}

/// What has to wait until the view is known.
#[derive(Default)]
pub struct LeftOut {
    pub options: Vec<String>,
    /// The word after such an option is its value, or a path if the option turns out to be a flag.
    pub undecided: Vec<PathBuf>,
    pub help: bool,
}

/// Exits with help or a usage error where the words call for that.
pub fn first_reading(words: &[OsString]) -> FirstReading {
    let (command, mut left_out) = (command(words, None), LeftOut::default());
    let takes_view = |name: &&OsString| VIEW_COMMANDS.iter().any(|known| name == known);
    let Some(subcommand) = words.get(1).filter(takes_view).and_then(|name| command.find_subcommand(name)) else {
        return FirstReading { invocation: invocation(command.get_matches_from(words)), left_out };
    };
    let (mut kept, mut rest) = (Vec::new(), words.iter().peekable());
    while let Some(word) = rest.next() {
        if word == "--" {
            kept.extend(std::iter::once(word).chain(rest.by_ref()));
        } else if word == "--help" || word == "-h" {
            left_out.help = true;
        } else if let Some((name, has_value)) = long_option(word)
            && !subcommand.get_arguments().any(|argument| argument.get_long() == Some(&name))
        {
            left_out.options.push(name);
            left_out.undecided.extend(rest.next_if(|next| !has_value && !is_option(next)).map(PathBuf::from));
        } else {
            kept.push(word);
        }
    }
    let invocation = match command.try_get_matches_from(kept) {
        Ok(matches) => invocation(matches),
        Err(error) if !left_out.help => error.exit(),
        Err(_) => read(words, None),
    };
    FirstReading { invocation, left_out }
}

/// Exits with help or a usage error where the words call for that.
pub fn read(words: &[OsString], view: Option<&View>) -> Invocation {
    invocation(command(words, view).get_matches_from(words))
}

fn invocation(mut matches: ArgMatches) -> Invocation {
    let (command, matches) = matches.remove_subcommand().unwrap_or_default();
    Invocation { command, matches }
}

/// The name of `--name` or `--name=value`, and whether it came with its value.
fn long_option(word: &OsStr) -> Option<(String, bool)> {
    let word = word.to_string_lossy();
    let option = word.strip_prefix("--")?;
    Some(option.split_once('=').map_or((option.into(), false), |(name, _)| (name.into(), true)))
}

fn is_option(word: &OsStr) -> bool {
    matches!(word.as_encoded_bytes(), [b'-', second, ..] if *second == b'-' || second.is_ascii_alphabetic())
}

/// Only the command that is named gets its arguments, because start-up is a large share of a short run.
fn command(words: &[OsString], view: Option<&View>) -> Command {
    let subcommand = |(name, about): (&'static str, &'static str)| {
        let command = Command::new(name).about(about);
        if !words.iter().skip(1).take(2).any(|word| word == name) {
            return command;
        }
        let command = command.args(arguments_of(name));
        if VIEW_COMMANDS.contains(&name) { with_view_options(command, view) } else { command }
    };
    Command::new("actionscope")
        .about("Shows what every action in M.U.G.E.N, Relink and Clickteam Fusion files does, when, and why")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(COMMANDS.map(subcommand))
}

fn arguments_of(command: &str) -> Vec<Arg> {
    let word = |name: &'static str, help: &'static str| Arg::new(name).required(true).help(help);
    let path = |name, help| word(name, help).value_parser(value_parser!(PathBuf));
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let paths = path("PATH", "Files, folders or archives, which together are one drop").num_args(1..);
    let view = word("VIEW", "The view's name, as `actionscope list PATH` gives it");
    let subject = option("subject", "NAME", "Which subject, when there are several");
    let output = option("output", "FILE", "Write to this file, which may not be an input");
    let output = output.short('o').value_parser(value_parser!(PathBuf));
    let mut arguments = match command {
        "examples" => return vec![path("DIR", "Where to put them, in a folder for each engine")],
        "wiki" => {
            let settings = wiki_page_options();
            return [paths, subject, output.required(true)].into_iter().chain(settings.iter().map(argument)).collect();
        }
        "bundle" => {
            let views = option("VIEWS", "NAMES", "The views, with commas between them [default: the first]");
            let select = option("select", "KEYS", "States, actions, sheets or their groups, with commas, or `all`");
            return vec![paths.required(false), subject, views.long("view"), select.allow_hyphen_values(true), output];
        }
        "list" | "sim" => vec![paths.required(false)],
        "show" => vec![view, paths.required(false)],
        "inspect" => vec![
            view,
            paths.required(false),
            option("row", "N", "The row's position in the view, from 1").default_value("1"),
            option("key", "KEY", "The row's key, in place of --row").allow_hyphen_values(true).conflicts_with("row"),
        ],
        "diff" => vec![
            path("OLD", "The earlier version: a file, folder or archive"),
            path("NEW", "The later version"),
            option("old", "NAME", "The subject in OLD, if --subject is not its name"),
            Arg::new("table").long("table").action(ArgAction::SetTrue).help("One row for each changed value"),
        ],
        "find" => vec![
            word("TEXT", "Words that must all appear, in any letter case"),
            paths,
            option("limit", "N", "The most matches to give").value_parser(value_parser!(usize)).default_value("50"),
        ],
        _ => vec![paths],
    };
    let formats = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()));
    let format = option("format", "FORMAT", "Text, unless the name after -o says otherwise");
    arguments.extend([subject, format.value_parser(formats).ignore_case(true), output]);
    arguments.extend(EXPORT_OPTIONS.iter().map(|option| argument(option).help_heading("Export options")));
    arguments
}

fn with_view_options(mut command: Command, view: Option<&View>) -> Command {
    let Some(view) = view else {
        return command.after_help("Give a PATH as well as --help to see the view's own options.");
    };
    for option in &view.options {
        if !command.get_arguments().any(|known| known.get_id() == &option.name) {
            command = command.arg(argument(option).help_heading(format!("Options of `{}`", view.name)));
        }
    }
    command.about(view.description.clone())
}

fn argument(option: &ViewOption) -> Arg {
    let argument = Arg::new(option.name.clone()).long(option.name.clone()).help(help(option));
    let value_name = match option.kind {
        OptionKind::Flag => return argument.action(ArgAction::SetTrue),
        OptionKind::Number => "N",
        OptionKind::Subject(_) => "PATH|NAME",
        OptionKind::Text | OptionKind::Choice(_) => "VALUE",
    };
    argument.value_name(value_name).allow_hyphen_values(true)
}

fn help(option: &ViewOption) -> String {
    let mut help = option.help.clone();
    if let OptionKind::Choice(choices) | OptionKind::Subject(choices) = &option.kind
        && !choices.is_empty()
    {
        help += &format!(" [values: {}]", actionscope_core::listed(choices.iter().map(|choice| choice.value.as_str())));
    }
    if !option.default.is_empty() {
        help += &format!(" [default: {}]", option.default);
    }
    printable(&help).into_owned()
}

/// The values typed for these options.
pub fn given(matches: &ArgMatches, options: &[ViewOption]) -> Options {
    let value = |option: &ViewOption| {
        let value = matches.try_get_raw(&option.name).ok()??.next()?.to_string_lossy().into_owned();
        (matches.value_source(&option.name) == Some(ValueSource::CommandLine)).then(|| (option.name.clone(), value))
    };
    options.iter().filter_map(value).collect()
}

pub fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.try_get_one::<String>(name).ok()?.map(String::as_str)
}

/// The words of a value that has commas between them.
pub fn list<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    text(matches, name).unwrap_or_default().split(',').map(str::trim).filter(|word| !word.is_empty())
}

pub fn paths(matches: &ArgMatches, name: &str) -> Vec<PathBuf> {
    matches.get_many(name).into_iter().flatten().cloned().collect()
}

//! The command's grammar.
//!
//! A view's options are declared by its subject, which is known only once the paths are. So the words are read twice:
//! first without the options that the command itself does not know, then whole.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use actionscope_export::Format;
use actionscope_model::{OptionKind, Options, View, ViewOption};
use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, parser::ValueSource, value_parser};

/// The commands that take a view's options.
const VIEW_COMMANDS: [&str; 3] = ["show", "sim", "inspect"];

pub struct Invocation {
    pub command: String,
    pub matches: ArgMatches,
}

pub struct FirstReading {
    pub invocation: Invocation,
    /// Words after an unknown option. Each is its value, or a path if the option turns out to be a flag.
    pub undecided: Vec<PathBuf>,
    /// Something was left out, so the words must be read again.
    pub is_partial: bool,
    pub wants_help: bool,
}

/// Exits with help or a usage error where the words call for that.
pub fn first_reading(words: &[OsString]) -> FirstReading {
    let command = command(None);
    let takes_view = |name: &&OsString| VIEW_COMMANDS.iter().any(|known| name == known);
    let Some(subcommand) = words.get(1).filter(takes_view).and_then(|name| command.find_subcommand(name)) else {
        return FirstReading { invocation: read(words, None), undecided: vec![], is_partial: false, wants_help: false };
    };
    let (mut kept, mut undecided, mut wants_help) = (Vec::new(), Vec::new(), false);
    let mut rest = words.iter().peekable();
    while let Some(word) = rest.next() {
        if word == "--" {
            kept.extend(std::iter::once(word).chain(rest.by_ref()));
        } else if word == "--help" || word == "-h" {
            wants_help = true;
        } else if let Some((name, has_value)) = long_option(word)
            && !subcommand.get_arguments().any(|argument| argument.get_long() == Some(&name))
        {
            undecided.extend(rest.next_if(|next| !has_value && !is_option(next)).map(PathBuf::from));
        } else {
            kept.push(word);
        }
    }
    let is_partial = kept.len() < words.len();
    let invocation = match command.try_get_matches_from(kept) {
        Ok(matches) => invocation(matches),
        Err(error) if !wants_help => error.exit(),
        Err(_) => read(words, None),
    };
    FirstReading { invocation, undecided, is_partial, wants_help }
}

/// Exits with help or a usage error where the words call for that.
pub fn read(words: &[OsString], view: Option<&View>) -> Invocation {
    invocation(command(view).get_matches_from(words))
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

fn command(view: Option<&View>) -> Command {
    let word = |name: &'static str, help: &'static str| Arg::new(name).required(true).help(help);
    let path = |name: &'static str, help: &'static str| word(name, help).value_parser(value_parser!(PathBuf));
    let paths = || path("PATH", "Files, folders or archives, which together are one drop").num_args(1..);
    let view_name = || word("VIEW", "The view's name, as `actionscope list PATH` gives it");
    let answering = |name: &'static str, about: &'static str| Command::new(name).about(about).args(shared_options());
    let of_view = |command: Command| with_view_options(command.arg(paths().required(false)), view);
    Command::new("actionscope")
        .about("Shows what every action in M.U.G.E.N, Relink and Clickteam Fusion files does, when, and why")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            answering("list", "List the subjects found, and their views").arg(paths().required(false)),
            of_view(answering("show", "Show one view").arg(view_name())),
            of_view(answering("sim", "Run a scenario and explain it")),
            of_view(
                answering("inspect", "Explain one row of a view")
                    .arg(view_name())
                    .arg(Arg::new("row").long("row").value_name("N").help("Its position in the view, from 1"))
                    .arg(Arg::new("key").long("key").conflicts_with("row").help("Its key, in place of --row")),
            ),
            answering("check", "List problems; exit with 1 if any is an error").arg(paths()),
            answering("diff", "Compare two versions, as patch notes").args([
                path("OLD", "The earlier version: a file, folder or archive"),
                path("NEW", "The later version"),
                Arg::new("old").long("old").value_name("NAME").help("The subject in OLD, if --subject is not its name"),
                Arg::new("table").long("table").action(ArgAction::SetTrue).help("One row for each changed value"),
            ]),
            answering("find", "Search names, events and source text").args([
                word("TEXT", "Words that must all appear, in any letter case"),
                paths(),
                Arg::new("limit")
                    .long("limit")
                    .value_name("N")
                    .value_parser(value_parser!(usize))
                    .default_value("50")
                    .help("The most matches to give"),
            ]),
            Command::new("examples")
                .about("Write the made-up example files")
                .arg(path("DIR", "Where to put them, in a folder for each engine")),
        ])
}

fn shared_options() -> Vec<Arg> {
    let formats = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()));
    let mut options = vec![
        Arg::new("subject").long("subject").value_name("NAME").help("Which subject, when there are several"),
        Arg::new("format")
            .long("format")
            .value_name("FORMAT")
            .value_parser(formats)
            .ignore_case(true)
            .help("Text, unless the name after -o says otherwise"),
        Arg::new("output")
            .short('o')
            .long("output")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Write to this file, which may not be an input"),
    ];
    options.extend(export_options().iter().map(|option| argument(option).help_heading("Export options")));
    options
}

/// The settings of all formats, each once.
pub fn export_options() -> Vec<ViewOption> {
    let mut options: Vec<ViewOption> = Vec::new();
    for option in Format::ALL.iter().flat_map(|format| format.options()) {
        if !options.iter().any(|known| known.name == option.name) {
            options.push(option);
        }
    }
    options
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
    actionscope_export::printable(&help).into_owned()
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

pub fn paths(matches: &ArgMatches, name: &str) -> Vec<PathBuf> {
    matches.get_many(name).into_iter().flatten().cloned().collect()
}

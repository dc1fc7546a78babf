//! Checks a query against what its view declares.

use actionscope_model::{Choice, Error, OptionKind, Overview, Query, Result, View, ViewOption, path};

use crate::listed;

pub fn view_named<'a>(overview: &'a Overview, name: &str) -> Result<&'a View> {
    overview.view(name).ok_or_else(|| {
        let names = listed(overview.views.iter().map(|view| view.name.as_str()));
        Error::usage(format!("there is no view `{name}`; the views are: {names}"))
    })
}

pub fn option_named<'a>(view: &'a View, name: &str) -> Result<&'a ViewOption> {
    view.option(name).ok_or_else(|| {
        let names = listed(view.options.iter().map(|option| option.name.as_str()));
        Error::usage(format!("the view `{}` has no option `{name}`; its options are: {names}", view.name))
    })
}

/// The query as an engine gets it: no blank or unknown option, and each choice spelt as declared.
pub(crate) fn validated(view: &View, query: &Query) -> Result<Query> {
    let mut valid = Query::new(&view.name);
    for name in query.options.keys() {
        let Some(value) = query.text(name) else { continue };
        valid = valid.with(name, validated_value(option_named(view, name)?, value)?);
    }
    Ok(valid)
}

fn validated_value<'a>(option: &'a ViewOption, value: &'a str) -> Result<&'a str> {
    let refuse = |valid: &str| Error::usage(format!("`{}` cannot be `{value}`; it takes {valid}", option.name));
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    match &option.kind {
        OptionKind::Flag if !matches!(value, "true" | "false" | "1" | "0") => Err(refuse("true or false")),
        OptionKind::Number if !value.split(',').all(is_number) => Err(refuse("a number")),
        OptionKind::Choice(choices) => chosen(choices, value)
            .ok_or_else(|| refuse(&format!("one of: {}", listed(choices.iter().map(|choice| choice.value.as_str()))))),
        OptionKind::Subject(built_in) => Ok(chosen(built_in, value).unwrap_or(value)),
        _ => Ok(value),
    }
}

/// The value of the choice that `text` means, by its value or its label, in any letter case.
pub fn chosen<'a>(choices: &'a [Choice], text: &str) -> Option<&'a str> {
    let folded = |text: &str| path::normalize(text).to_lowercase();
    let wanted = folded(text);
    let choice = (choices.iter().find(|choice| choice.value == text))
        .or_else(|| choices.iter().find(|choice| folded(&choice.value) == wanted))
        .or_else(|| choices.iter().find(|choice| folded(&choice.label) == wanted))?;
    Some(&choice.value)
}

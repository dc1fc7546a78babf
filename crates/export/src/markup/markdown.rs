//! Markdown that reads the same on GitHub and in MkDocs.

use actionscope_model::Column;

use super::{Markup, entity, is_scheme_end};

pub(crate) struct Markdown;

impl Markup for Markdown {
    fn is_special(&self, before: &str, character: char, after: &str) -> bool {
        match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '^' | '$' | '#' | '{' | '}' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            // MkDocs Material's highlights and keys.
            '=' | '+' => after.starts_with(character),
            // The second form starts an emoji.
            ':' => is_scheme_end(before, after) || after.starts_with(|next: char| next.is_ascii_lowercase()),
            '.' => before.get(before.len().saturating_sub(3)..).is_some_and(|last| last.eq_ignore_ascii_case("www")),
            '@' => after.starts_with(|next: char| next.is_alphabetic()) || after.contains('.'),
            _ => false,
        }
    }

    fn entity(&self, character: char) -> String {
        match character {
            // Python-Markdown takes a backslash before only some characters.
            '*' | '_' | '#' => format!("\\{character}"),
            // GitHub finds addresses and mentions after it has read entities.
            '@' => "@<!---->".into(),
            _ => entity(character),
        }
    }

    fn heading(&self, level: usize, text: &str) -> String {
        format!("{} {text}\n", "#".repeat(level))
    }

    fn table_start(&self, columns: &[&Column], _rows: usize) -> String {
        let labels: Vec<_> = columns.iter().map(|column| self.escape(&column.label)).collect();
        let rules: Vec<_> = columns.iter().map(|column| if column.numeric { "--:" } else { "---" }.into()).collect();
        self.table_row(&labels) + &self.table_row(&rules)
    }

    fn table_row(&self, cells: &[String]) -> String {
        format!("| {} |\n", cells.join(" | "))
    }

    fn table_end(&self) -> &'static str {
        ""
    }

    fn code(&self, lines: &str) -> String {
        let longest_run = lines.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{fence}text\n{lines}{fence}\n")
    }
}

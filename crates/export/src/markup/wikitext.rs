//! MediaWiki's markup, with no template, extension or style sheet needed.

use actionscope_model::Column;

use super::{Markup, is_scheme_end};

pub(crate) struct Wikitext;

impl Markup for Wikitext {
    fn is_special(&self, before: &str, character: char, after: &str) -> bool {
        match character {
            '&' | '<' | '>' | '[' | ']' | '{' | '}' | '|' | '"' => true,
            // Bold, signatures, switches such as __TOC__, header cells and headings.
            '\'' | '~' | '_' | '＿' | '!' | '=' => before.ends_with(character) || after.starts_with(character),
            ':' => is_scheme_end(before, after),
            _ => character.is_whitespace() && ["ISBN", "RFC", "PMID"].iter().any(|magic| before.ends_with(magic)),
        }
    }

    fn heading(&self, level: usize, text: &str) -> String {
        format!("{marks} {text} {marks}\n", marks = "=".repeat(level))
    }

    fn table_start(&self, columns: &[&Column], rows: usize) -> String {
        let mut out = format!("{{| class=\"wikitable{}\"\n", if rows > 1 { " sortable" } else { "" });
        for column in columns {
            // Left to guess, the sorter takes a column with one marked number for text.
            let sort = if column.numeric && rows > 1 { " data-sort-type=\"number\"" } else { "" };
            let help = if column.help.is_empty() {
                String::new()
            } else {
                format!(" title=\"{}\"", self.escape(&column.help))
            };
            out += &format!("! scope=\"col\"{sort}{help} | {}\n", self.escape(&column.label));
        }
        out
    }

    fn table_row(&self, cells: &[String]) -> String {
        format!("|-\n| {}\n", cells.join(" || "))
    }

    fn sorted_by(&self, number: f64, cell: String) -> String {
        format!("data-sort-value=\"{number}\" | {cell}")
    }

    fn table_end(&self) -> &'static str {
        "|}\n"
    }

    fn code(&self, lines: &str) -> String {
        // Within `pre`, only tags, entities and language variants are read.
        format!("<pre>\n{}</pre>\n", lines.replace('&', "&amp;").replace('<', "&lt;").replace("-{", "-&#123;"))
    }
}

//! Names for states and actions, from the comments that authors put above them.

use crate::format::{Action, Character, STATE_PLUS_ONE, Span, State, strip_word};

const MAX_NAME_LETTERS: usize = 60;
/// How far up a comment may start.
const MAX_COMMENT_BYTES: usize = 3000;

/// The states whose meaning the engine fixes.
const STANDARD_STATES: [(i32, &str); 51] = [
    (STATE_PLUS_ONE, "After every state"),
    (-4, "Always, even in a pause"),
    (-3, "Always, in its own states"),
    (-2, "Always"),
    (-1, "Commands"),
    (0, "Stand"),
    (10, "Stand to crouch"),
    (11, "Crouch"),
    (12, "Crouch to stand"),
    (20, "Walk"),
    (40, "Jump start"),
    (45, "Air jump start"),
    (50, "Jump"),
    (51, "Jump, falling"),
    (52, "Jump landing"),
    (100, "Run"),
    (105, "Hop back"),
    (106, "Hop back landing"),
    (120, "Guard start"),
    (130, "Standing guard"),
    (131, "Crouching guard"),
    (132, "Air guard"),
    (140, "Guard end"),
    (150, "Standing guard, shaking"),
    (151, "Standing guard, pushed"),
    (152, "Crouching guard, shaking"),
    (153, "Crouching guard, pushed"),
    (154, "Air guard, shaking"),
    (155, "Air guard, pushed"),
    (170, "Lose"),
    (175, "Draw"),
    (180, "Win"),
    (190, "Intro"),
    (5000, "Hit standing, shaking"),
    (5001, "Hit standing, pushed"),
    (5010, "Hit crouching, shaking"),
    (5011, "Hit crouching, pushed"),
    (5020, "Hit in the air, shaking"),
    (5030, "Hit in the air, pushed"),
    (5035, "Hit in the air, turning"),
    (5040, "Air recovery"),
    (5050, "Falling"),
    (5070, "Tripped, shaking"),
    (5071, "Tripped, pushed"),
    (5080, "Hit lying, shaking"),
    (5100, "Hitting the ground"),
    (5101, "Bouncing"),
    (5110, "Lying down"),
    (5120, "Getting up"),
    (5150, "Knocked out"),
    (5900, "Round start"),
];

/// Whether every game's common states define it.
pub fn is_standard_state(number: i32) -> bool {
    STANDARD_STATES.iter().any(|(standard, _)| *standard == number)
        || [110, 115, 191, 5081, 5200, 5201, 5210, 5500].contains(&number)
}

/// The name that the author gave a state on or above its header. The engine's own states have fixed names.
pub fn written_state_name<'a>(character: &'a Character, state: &State) -> Option<&'a str> {
    let standard = STANDARD_STATES.iter().find(|(number, _)| *number == state.number).map(|(_, name)| *name);
    standard.or_else(|| as_name(character.text(state.label))).or_else(|| comment_above(character, state.at))
}

pub fn action_name<'a>(character: &'a Character, action: &Action) -> Option<&'a str> {
    let beside = character.text(action.at).split_once(';').and_then(|(_, comment)| as_name(comment));
    beside.or_else(|| comment_above(character, action.at))
}

/// The `Jab` of `[State -1, Jab]`, unless it only repeats the controller's type.
pub fn header_label(character: &Character, header: Span) -> Option<&str> {
    let label = as_name(character.text(header).split_once(',')?.1)?;
    (!["changestate", "ai", "state"].iter().any(|word| label.eq_ignore_ascii_case(word))).then_some(label)
}

/// The first line of the nearest paragraph of comments. Blank lines, rules and commented-out code separate paragraphs.
pub fn comment_above(character: &Character, header: Span) -> Option<&str> {
    let before = character.sources.before(header);
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_COMMENT_BYTES))..];
    let line_end = before.chars().rev().find(|letter| matches!(letter, '\n' | '\r'))?;
    let lines = before.rsplit(line_end).skip(1).map(str::trim);
    let comments = lines.map_while(|line| line.strip_prefix([';', '#']).or(line.is_empty().then_some(line)));
    let mut name: Option<&str> = None;
    for comment in comments {
        match as_name(comment) {
            Some(line) => name = Some(line),
            // A paragraph such as "Author: ..." describes what the one above it names.
            None if is_code(comment) || name.is_some_and(|name| !name.contains(": ")) => break,
            None => {}
        }
    }
    name
}

fn is_code(comment: &str) -> bool {
    let text = comment.trim_start_matches([';', '#', ' ', '\t']);
    let is_key = |key: &str| !key.trim().contains(' ') && key.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let is_assignment = text.split_once('=').is_some_and(|(key, value)| is_key(key) && !value.starts_with('='));
    is_assignment || (strip_word(text, "[state").is_some() && text.ends_with(']')) || text.ends_with(['{', '}'])
}

/// A comment without its decoration, if words are left.
fn as_name(comment: &str) -> Option<&str> {
    let is_decoration =
        |letter: char| !letter.is_alphanumeric() && !matches!(letter, '(' | ')' | '（' | '）' | '!' | '?' | '"' | '\'');
    // Most comments are rules, which this gets through far sooner.
    let rule = comment.bytes().take_while(|byte| matches!(byte, b'-' | b'=')).count();
    let text = comment[rule..].trim_matches(is_decoration);
    // A long-vowel mark or the kanji for one, repeated, also draws a rule.
    let has_words = text.chars().any(|letter| letter.is_alphabetic() && !matches!(letter, 'ー' | '一'));
    let end = || text.char_indices().nth(MAX_NAME_LETTERS).map_or(text.len(), |(index, _)| index);
    (has_words && !is_code(comment))
        .then(|| if text.len() > MAX_NAME_LETTERS { text[..end()].trim_end() } else { text })
}

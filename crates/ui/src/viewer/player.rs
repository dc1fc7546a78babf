//! Moves the cursor: play, step and scrub, and pressing a game's buttons in real time.

use std::ops::RangeInclusive;

use actionscope_model::{Shape, TimelineInput};
use actionscope_session::Presses;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::Viewer;
use crate::{
    dom::{element_at, list, live, next_frame, nothing, plain_key, set_if_changed, text, word},
    icon::{self, icon, icon_button},
    tasks::{memo, on_latest},
};

const TICKS_PER_MS: f64 = 60.0 / 1000.0;
/// A tap on a key lasts a few frames, and should not count as a hold.
const SHORTEST_HOLD: i32 = 10;
const SPEEDS: [(&str, &str); 5] = [("0.1", "0.1×"), ("0.25", "0.25×"), ("0.5", "0.5×"), ("1", "1×"), ("2", "2×")];

impl Viewer {
    /// The ticks that the answer's stages and timelines cover.
    pub fn ticks(self) -> Option<RangeInclusive<i32>> {
        let shown = self.shown.get()?;
        let covered = shown.answer.panels.iter().filter_map(|panel| match &panel.shape {
            Shape::Stage(stage) => Some((stage.start, stage.start.saturating_add(stage.scenes.len() as i32))),
            Shape::Timeline(timeline) => Some((timeline.start, timeline.end)),
            _ => None,
        });
        let (start, end) = covered.reduce(|left, right| (left.0.min(right.0), left.1.max(right.1)))?;
        Some(start..=end.saturating_sub(1).max(start))
    }

    /// The chosen tick or, until there is one, the tick that decided the result.
    pub fn cursor(self) -> i32 {
        let decisive = || {
            self.shown.get()?.answer.panels.iter().find_map(|panel| match &panel.shape {
                Shape::Trace(trace) => Some(trace.decisions.get(trace.decisive?)?.start),
                _ => None,
            })
        };
        let tick = self.tick.get().or_else(decisive);
        match self.ticks() {
            Some(ticks) => tick.unwrap_or(i32::MIN).clamp(*ticks.start(), *ticks.end()),
            None => tick.unwrap_or_default(),
        }
    }

    pub fn edit_presses(self, input: &TimelineInput, edit: impl FnOnce(&mut Presses)) {
        let written = self.route.read_untracked().options.get(&input.option).cloned().unwrap_or_default();
        let mut presses = Presses::parse(&written);
        edit(&mut presses);
        self.set_option(&input.option, presses.to_string());
    }
}

#[derive(Clone, Copy)]
pub struct Player {
    viewer: Viewer,
    playing: RwSignal<bool>,
    /// Keys are the game's buttons, and playback stops at the end.
    recording: RwSignal<bool>,
    /// Each button that is down, with the tick on which it went down.
    held: StoredValue<Vec<(String, i32)>>,
    speed: RwSignal<f64>,
}

impl Player {
    pub fn new(viewer: Viewer) -> Self {
        let player = Self {
            viewer,
            playing: RwSignal::new(false),
            recording: RwSignal::new(false),
            held: StoredValue::new(Vec::new()),
            speed: RwSignal::new(1.0),
        };
        on_latest(move || player.playing.track(), async move |()| player.run().await);
        player
    }

    pub fn controls(self) -> AnyView {
        let viewer = self.viewer;
        let ticks = memo(move || viewer.ticks().unwrap_or(0..=0));
        let speeds = SPEEDS
            .map(|(value, label)| view! { <option value=value selected={value == "1"}>{label}</option> }.into_any());
        let scrub = move |event| self.seek(event_target_value(&event).parse().unwrap_or_default());
        let has_input = memo(move || self.input().map(|input| input.buttons.join(" and ")));
        view! {
            <div class="player" role="group" aria-label="Playback">
                {icon_button(icon::PREVIOUS, "Step back", move || self.step(-1))}
                <button type="button" class="icon-button" on:click=move |_| self.toggle()
                    aria-label=move || if self.playing.get() { "Pause" } else { "Play" }>
                    {live(move || icon(if self.playing.get() { icon::PAUSE } else { icon::PLAY }))}
                </button>
                {icon_button(icon::NEXT, "Step forward", move || self.step(1))}
                <input type="range" aria-label="Cursor" on:input=scrub
                    min=move || ticks.read().start().to_string() max=move || ticks.read().end().to_string()
                    prop:value=move || { ticks.track(); viewer.cursor().to_string() } />
                <span class="tick">{move || format!("{} / {}", viewer.cursor(), ticks.read().end())}</span>
                <select aria-label="Speed" on:change=move |event| self.speed.set(js_sys::parse_float(&event_target_value(&event)))>
                    {list(speeds)}
                </select>
                {live(move || has_input.get().map_or_else(nothing, |buttons| self.record_button(&buttons)))}
            </div>
        }
        .into_any()
    }

    fn record_button(self, buttons: &str) -> AnyView {
        view! {
            <button type="button" class="button toggle" aria-pressed=move || word(self.recording.get())
                on:click=move |_| self.record()>"Play from the keyboard"</button>
            {text("muted hint", format!("Click or drag on the {buttons} lanes to place a press or a hold; click one to remove it."))}
        }
        .into_any()
    }

    pub fn key_down(self, event: &KeyboardEvent) {
        let Some(key) = plain_key(event).filter(|_| self.viewer.ticks().is_some()) else { return };
        let is_on_control = element_at(event, "button, a, summary").is_some();
        match (key.as_str(), self.button_for(&key)) {
            (_, Some(_)) if event.repeat() => {}
            (_, Some((input, button))) => {
                let tick = self.viewer.cursor();
                self.viewer.edit_presses(&input, |presses| presses.place(&button, tick, tick));
                self.held.write_value().extend(self.playing.get().then_some((button, tick)));
            }
            (" ", _) if !is_on_control => self.toggle(),
            ("," | "ArrowLeft", _) => self.step(-1),
            ("." | "ArrowRight", _) => self.step(1),
            _ => return,
        }
        event.prevent_default();
    }

    pub fn key_up(self, event: &KeyboardEvent) {
        self.held.write_value().retain(|(button, _)| !button.eq_ignore_ascii_case(&event.key()));
    }

    fn input(self) -> Option<TimelineInput> {
        self.viewer.shown.get()?.answer.panels.iter().find_map(|panel| match &panel.shape {
            Shape::Timeline(timeline) => timeline.input.clone(),
            _ => None,
        })
    }

    fn button_for(self, key: &str) -> Option<(TimelineInput, String)> {
        let input = self.input()?;
        let button = input.buttons.iter().find(|button| button.eq_ignore_ascii_case(key))?.clone();
        Some((input, button))
    }

    fn toggle(self) {
        self.playing.set(!self.playing.get_untracked());
    }

    fn step(self, ticks: i32) {
        self.seek(self.viewer.cursor().saturating_add(ticks));
    }

    fn seek(self, tick: i32) {
        self.playing.set(false);
        self.viewer.tick.set(self.viewer.ticks().map(|ticks| tick.clamp(*ticks.start(), *ticks.end())));
    }

    fn record(self) {
        let starts = !self.recording.get_untracked();
        if let Some(input) = self.input().filter(|_| starts) {
            self.viewer.set_option(&input.option, String::new());
            self.viewer.tick.set(self.viewer.ticks().map(|ticks| *ticks.start()));
        }
        self.recording.set(starts);
        self.playing.set(starts);
    }

    async fn run(self) {
        let mut last_time = None;
        let mut owed = 0.0;
        while self.playing.get_untracked() {
            let now = next_frame().await;
            // A hidden tab gets no frames, and should not make up for them.
            let elapsed = (now - last_time.replace(now).unwrap_or(now)).min(100.0);
            owed += elapsed * TICKS_PER_MS * self.speed.get_untracked();
            if owed >= 1.0 && self.playing.get_untracked() {
                untrack(|| self.advance(owed as i32));
                owed = owed.fract();
            }
        }
        self.held.write_value().clear();
        self.recording.set(false);
    }

    fn advance(self, by: i32) {
        let Some(ticks) = self.viewer.ticks() else { return };
        let tick = self.viewer.cursor().saturating_add(by);
        if tick > *ticks.end() && self.recording.get() {
            return self.playing.set(false);
        }
        set_if_changed(self.viewer.tick, Some(if ticks.contains(&tick) { tick } else { *ticks.start() }));
        for (button, since) in self.held.get_value().into_iter().filter(|(_, since)| tick - since >= SHORTEST_HOLD) {
            if let Some(input) = self.input() {
                self.viewer.edit_presses(&input, |presses| presses.place(&button, since, tick));
            }
        }
    }
}

use actionscope_draw::{Camera, Drawing, StageStyle};
use actionscope_model::{Stage, StageDrag, sort_by_key};
use leptos::{html::Div, prelude::*};
use web_sys::PointerEvent;

use super::{legend, show_drawing, with_shape};
use crate::{
    dom::{list, live, nothing, size_of, text},
    icon::{self, icon_button, toggle},
    tasks::effect,
    viewer::Viewer,
};

const ZOOM_STEP: f32 = 1.4;
/// A crowded stage names only this many of its actors.
const NAMED_ACTORS: usize = 4;

pub fn stage(viewer: Viewer, index: usize) -> AnyView {
    let (frame, picture) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    let size = size_of(frame);
    let [sprites, boxes] = [true; 2].map(RwSignal::new);
    let zoom = RwSignal::new(1.0_f32);
    let camera = RwSignal::new_local(None::<Camera>);
    // Where the pointer went down, and the dragged value at that time.
    let grabbed = RwSignal::new(None::<(f32, StageDrag)>);
    effect(move || {
        // The picture would slide under the pointer if the camera followed the drag.
        if grabbed.read().is_none() {
            camera.set(with_shape!(viewer, index, Stage(stage) => Some(Camera::over(stage))));
        }
    });
    let scale = move || {
        let ((width, height), view) = (size.get(), camera.read().as_ref()?.view);
        Some((width as f32 / view.width()).min(height as f32 / view.height()) * zoom.get()).filter(|&scale| scale > 0.0)
    };
    effect(move || {
        let drawing = with_shape!(viewer, index, Stage(stage) => {
            let style = StageStyle { sprites: sprites.get(), boxes: boxes.get(), axes: boxes.get(), scale: scale()? };
            let mut camera = camera.get()?;
            // The floor runs across the whole frame.
            let spare = (size.get().0 as f32 / style.scale - camera.view.width()).max(0.0);
            camera.view = camera.view.grown(spare / 2.0, 0.0);
            Some(camera.draw(stage, scene_at(stage, viewer.cursor()), &style))
        });
        show_drawing(picture, &drawing.unwrap_or_default());
    });
    let draggable = move || with_shape!(viewer, index, Stage(stage) => stage.drag.clone());
    let grab = move |event: PointerEvent| {
        if let Some(drag) = draggable().filter(|_| event.button() == 0) {
            picture.get().inspect(|picture| drop(picture.set_pointer_capture(event.pointer_id())));
            grabbed.set(Some((event.client_x() as f32, drag)));
        }
    };
    let drag = move |event: PointerEvent| {
        if let Some(((from, drag), scale)) =
            grabbed.get().zip(scale()).filter(|((from, _), _)| *from != event.client_x() as f32)
        {
            let value = (drag.value + (event.client_x() as f32 - from) / scale).round() as i32;
            viewer.set_option(&drag.option, value.to_string());
        }
    };
    let zoom_by = move |factor: f32| zoom.update(|zoom| *zoom = (*zoom * factor).clamp(0.5, 8.0));
    view! {
        <div class="canvas-frame">
            <div node_ref=frame class="stage" class:zoomed={move || zoom.get() > 1.01} class:draggable=move || draggable().is_some() tabindex="0"
                role="group" aria-label="Stage. Space plays, and the arrows step.">
                <div node_ref=picture class="picture" title=move || draggable().map(|_| "Drag sideways to change the distance")
                    on:pointerdown=grab on:pointermove=drag on:lostpointercapture=move |_| grabbed.set(None)></div>
            </div>
            <div class="statuses">{live(move || statuses(viewer, index))}</div>
            <div class="canvas-tools">
                {toggle("Sprites", sprites)}
                {toggle("Boxes", boxes)}
                {icon_button(icon::MINUS, "Zoom out", move || zoom_by(1.0 / ZOOM_STEP))}
                {icon_button(icon::PLUS, "Zoom in", move || zoom_by(ZOOM_STEP))}
            </div>
            <div hidden>{live(move || decoded_ahead(viewer, index))}</div>
        </div>
        {legend(move |width| with_shape!(viewer, index, Stage(stage) => {
            Some(Drawing { legend: actionscope_draw::legend(stage), ..Drawing::default() }.legend_strip(width))
        }))}
    }
    .into_any()
}

fn scene_at(stage: &Stage, tick: i32) -> usize {
    usize::try_from(tick.saturating_sub(stage.start)).unwrap_or_default().min(stage.scenes.len().saturating_sub(1))
}

fn statuses(viewer: Viewer, index: usize) -> AnyView {
    with_shape!(viewer, index, Stage(stage) => {
        let scene = stage.scenes.get(scene_at(stage, viewer.cursor()))?;
        let mut named: Vec<_> = scene.actors.iter().filter(|actor| !actor.status.is_empty()).collect();
        // The drawing order changes from tick to tick. Those who were there from the start keep their places.
        let first_seen = |label: &str| stage.scenes[0].actors.iter().find(|actor| actor.label == label).map(|actor| actor.x as i32);
        sort_by_key(&mut named, |actor| first_seen(&actor.label).unwrap_or(i32::MAX));
        let line = |actor: &actionscope_model::Actor| view! { <div>{text("name", &actor.label)} " " {actor.status.clone()}</div> }.into_any();
        Some(list(named.into_iter().take(NAMED_ACTORS).map(line)))
    })
    .unwrap_or_else(nothing)
}

/// A sprite that the browser meets for the first time would be missing for a frame.
fn decoded_ahead(viewer: Viewer, index: usize) -> AnyView {
    with_shape!(viewer, index, Stage(stage) => {
        Some(list(stage.images.iter().map(|image| view! { <img alt="" src=image.data_url() /> }.into_any())))
    })
    .unwrap_or_else(nothing)
}

//! A frame in which a picture is zoomed, scrolled and dragged. Until it is zoomed, the style sheet fits the picture to
//! the frame as far as its text stays readable.

use crate::i18n::t;
use crate::state::workbench;
use crate::widgets::icon_button;
use gloo::timers::callback::Timeout;
use leptos::html;
use leptos::prelude::*;
use web_sys::{HtmlElement, PointerEvent, WheelEvent};

const LEAST_SCALE: f64 = 0.2;
const MOST_SCALE: f64 = 3.0;
const BUTTON_FACTOR: f64 = 1.25;
/// Browsers limit how often the address may change, so the link waits for a gesture to pause.
const PAUSE_MS: u32 = 300;

type Point = [f64; 2];

#[derive(Clone, Copy)]
struct Zoom {
    frame: NodeRef<html::Div>,
    picture: NodeRef<html::Div>,
    /// None while the picture is fitted.
    scale: RwSignal<Option<f64>>,
    keeping: StoredValue<Option<Timeout>, LocalStorage>,
    /// The pointers that are down, and where each was last.
    pointers: StoredValue<Vec<(i32, Point)>>,
}

/// `size` is the picture's own, in pixels. `aside` stands beside the buttons.
pub fn zoomable(label: String, size: Memo<Option<[i32; 2]>>, picture: AnyView, aside: AnyView) -> AnyView {
    let scale = workbench().view_option(
        "run-zoom",
        |text| text.parse::<u16>().ok().map(|percent| (f64::from(percent) / 100.0).clamp(LEAST_SCALE, MOST_SCALE)),
        |scale| scale.map(|scale| ((scale * 100.0).round() as u16).to_string()).unwrap_or_default(),
    );
    let zoom = Zoom {
        frame: NodeRef::new(),
        picture: NodeRef::new(),
        scale,
        keeping: StoredValue::new_local(None),
        pointers: StoredValue::new(Vec::new()),
    };
    Effect::new(move || zoom.picture.get().iter().for_each(|picture| show_at(picture, scale.get())));
    let side = move |index: usize| move || size.get().map_or(1, |size| size[index]).to_string();
    let on_wheel = move |event: WheelEvent| {
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            let factor = (-event.delta_y().clamp(-20.0, 20.0) / 100.0).exp();
            zoom.by(factor, Some([event.client_x(), event.client_y()].map(f64::from)));
        }
    };
    let fit = move |_| {
        zoom.keeping.set_value(None);
        scale.set(None);
    };
    view! {
        <div class="zoom-frame" node_ref=zoom.frame tabindex="0" role="group" aria-label=label on:wheel=on_wheel>
            <div
                class="zoom-sheet"
                on:pointerdown=move |event| zoom.press(&event)
                on:pointermove=move |event| zoom.drag(&event)
                on:pointerup=move |event| zoom.release(&event)
                on:pointercancel=move |event| zoom.release(&event)
            >
                <div node_ref=zoom.picture style=("--width", side(0)) style=("--height", side(1))>
                    {picture}
                </div>
            </div>
        </div>
        <div class="row">
            {aside} <div class="push zoom-buttons" data-repeats>
                {icon_button("−", t!("running.zoom-out"), move || zoom.by(1.0 / BUTTON_FACTOR, None))}
                {icon_button("+", t!("running.zoom-in"), move || zoom.by(BUTTON_FACTOR, None))}
                <button type="button" class="quiet" on:click=fit>
                    {t!("running.zoom-fit")}
                </button>
            </div>
        </div>
    }
    .into_any()
}

fn show_at(picture: &HtmlElement, scale: Option<f64>) {
    _ = picture.style().set_property("--scale", &scale.map(|scale| format!("{scale:.3}")).unwrap_or_default());
    _ = picture.class_list().toggle_with_force("zoomed", scale.is_some());
}

fn place(event: &PointerEvent) -> Point {
    [event.client_x(), event.client_y()].map(f64::from)
}

fn scroll_by(frame: &HtmlElement, [x, y]: Point) {
    frame.scroll_by_with_x_and_y(x, y);
}

/// Scrolls `frame`, and nothing around it, so that `part` is in view.
pub fn bring_into_view(frame: &HtmlElement, part: &HtmlElement) {
    let (inner, outer) = (part.get_bounding_client_rect(), frame.get_bounding_client_rect());
    let shift = |start: f64, size: f64, room: f64| {
        if start < 0.0 || start + size > room { start - (room - size).max(0.0) / 2.0 } else { 0.0 }
    };
    let (left, top) = (inner.left() - outer.left(), inner.top() - outer.top());
    scroll_by(frame, [shift(left, inner.width(), outer.width()), shift(top, inner.height(), outer.height())]);
}

impl Zoom {
    /// Keeps the part of the picture that is at `fixed` there, or else the part in the middle of the frame.
    fn by(self, factor: f64, fixed: Option<Point>) {
        let (Some(frame), Some(picture)) = (self.frame.get_untracked(), self.picture.get_untracked()) else { return };
        let (outer, before) = (frame.get_bounding_client_rect(), picture.get_bounding_client_rect());
        let [x, y] = fixed.unwrap_or([outer.left() + outer.width() / 2.0, outer.top() + outer.height() / 2.0]);
        // The size at a scale of 1 follows the page's type, so it is measured.
        let scrolled = [frame.scroll_left(), frame.scroll_top()];
        show_at(&picture, Some(1.0));
        let full = picture.get_bounding_client_rect().width().max(1.0);
        let scale = (before.width() / full * factor).clamp(LEAST_SCALE, MOST_SCALE);
        show_at(&picture, Some(scale));
        frame.scroll_to_with_x_and_y(scrolled[0].into(), scrolled[1].into());
        let after = picture.get_bounding_client_rect();
        let grown = after.width() / before.width();
        scroll_by(
            &frame,
            [after.left() + (x - before.left()) * grown - x, after.top() + (y - before.top()) * grown - y],
        );
        self.keeping.set_value(Some(Timeout::new(PAUSE_MS, move || _ = self.scale.try_set(Some(scale)))));
    }

    fn press(self, event: &PointerEvent) {
        if event.button() == 0 {
            self.pointers.write_value().push((event.pointer_id(), place(event)));
            _ = event_target::<web_sys::Element>(event).set_pointer_capture(event.pointer_id());
        }
    }

    fn release(self, event: &PointerEvent) {
        self.pointers.write_value().retain(|pointer| pointer.0 != event.pointer_id());
    }

    /// One pointer drags the picture, and two pinch it.
    fn drag(self, event: &PointerEvent) {
        if event.buttons() == 0 {
            return self.release(event);
        }
        let (mut pointers, now) = (self.pointers.write_value(), place(event));
        let Some(own) = pointers.iter_mut().find(|pointer| pointer.0 == event.pointer_id()) else { return };
        let before = std::mem::replace(&mut own.1, now);
        match pointers.iter().find(|pointer| pointer.0 != event.pointer_id()) {
            Some(&(_, other)) => {
                let distance = |[x, y]: Point| (x - other[0]).hypot(y - other[1]).max(1.0);
                self.by(distance(now) / distance(before), Some(other));
            }
            None => (self.frame.get_untracked().iter())
                .for_each(|frame| scroll_by(frame, [before[0] - now[0], before[1] - now[1]])),
        }
    }
}

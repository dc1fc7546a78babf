//! The widget's wasm module, which leaves out all that only the page needs. The loader calls `mountWidget`.

fn main() {}

#[cfg(target_arch = "wasm32")]
mod exports {
    use actionscope_ui::{Host, widget::Widget};
    use wasm_bindgen::prelude::*;
    use web_sys::HtmlElement;

    /// Freeing it takes the widget down.
    #[wasm_bindgen]
    pub struct MountedWidget(Widget);

    #[wasm_bindgen]
    impl MountedWidget {
        pub fn refresh(&self) {
            self.0.refresh();
        }
    }

    #[wasm_bindgen(js_name = mountWidget)]
    pub fn mount_widget(host: Host, element: HtmlElement, container: HtmlElement) -> MountedWidget {
        MountedWidget(Widget::mount(host, element, container))
    }
}

//! The page's wasm module. The loader calls `startPage`.

fn main() {}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(js_name = startPage)]
pub fn start_page(host: actionscope_ui::Host) {
    actionscope_ui::page::start(host);
}

//! The engines as WebAssembly: the worker behind the page and the widget, and the JavaScript API.

#![cfg(target_arch = "wasm32")]

mod api;
mod deferred;
mod source;
mod worker;

//! The compiler as a wasm module. It runs in a worker, for the playground and for the book.

mod analysis;
mod assist;
mod outputs;
mod places;
mod request;

use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request of `js/editor/protocol.ts`. Both are JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    request::answer(serde_json::from_str(request).expect("a request of the protocol"))
}

/// Turns a panic into an exception with its message, which the page shows.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}

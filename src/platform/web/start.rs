//! What the program is told when it starts, in the page or in one of its workers.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./start.js")]
extern "C" {
    #[wasm_bindgen(js_name = isWorker)]
    pub fn is_worker() -> bool;
    /// The value of `?name=…` in the page's address.
    pub fn parameter(name: &str) -> Option<String>;
    /// The page's address from its `#` on, or nothing.
    pub fn fragment() -> String;
    /// Stops the page, and offers the user's work as downloads.
    #[wasm_bindgen(js_name = reportCrash)]
    pub fn report_crash(cause: &str);
    #[wasm_bindgen(js_name = answerRequestsWith)]
    fn answer_requests_with(answer: JsValue);
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
}

/// Has `answer` deal with each request that this worker is sent.
pub fn answer_requests(mut answer: impl FnMut(&str) -> Vec<u8> + 'static) {
    let answer =
        Closure::<dyn FnMut(String) -> Vec<u8>>::new(move |request: String| answer(&request));
    answer_requests_with(answer.into_js_value());
}

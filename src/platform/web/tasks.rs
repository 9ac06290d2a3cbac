//! Background work on the page's one thread, and in its Web Workers.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::platform::tasks::{WebWorkers, WorkerAnswer};

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    type Job;

    #[wasm_bindgen(constructor)]
    fn new(request: &str) -> Job;
    #[wasm_bindgen(method, getter)]
    fn answer(job: &Job) -> Promise;
    #[wasm_bindgen(method)]
    fn withdraw(job: &Job);

    #[wasm_bindgen(js_name = workerCount)]
    fn worker_count() -> usize;
    #[wasm_bindgen(js_name = pauseIfDue)]
    fn pause_if_due() -> Option<Promise>;
}

pub fn spawn(work: impl AsyncFnOnce() + 'static) {
    spawn_local(async move { work().await });
}

/// A worker has none of its own.
pub fn web_workers() -> Option<WebWorkers> {
    (worker_count() > 0).then(|| WebWorkers { count: worker_count(), ask })
}

fn ask(request: String) -> WorkerAnswer {
    struct WithdrawOnDrop(Job);

    impl Drop for WithdrawOnDrop {
        fn drop(&mut self) {
            self.0.withdraw();
        }
    }

    let job = WithdrawOnDrop(Job::new(&request));
    Box::pin(async move {
        let answer = JsFuture::from(job.0.answer()).await.ok()?;
        Some(answer.dyn_into::<Uint8Array>().ok()?.to_vec())
    })
}

/// Waits for the page to draw and take input, if it has not had the chance for a while.
pub async fn let_window_draw() {
    if let Some(pause) = pause_if_due() {
        JsFuture::from(pause).await.ok();
    }
}

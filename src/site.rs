//! The program as a browser starts it: the game in the page, and bouts in each of the page's workers.

use std::process::ExitCode;

use crate::combat::SideId;
use crate::content::{FIRST_SCENARIO, Library};
use crate::game::{self, Screen, WindowOptions};
use crate::{
    dice::random_seed,
    lab::BoutWorker,
    platform::start,
    replay::{Adviser, Playthrough},
};

/// Returns at once. From then on the browser calls the program back.
pub fn run() -> ExitCode {
    start::report_panics();
    if start::is_worker() {
        let mut worker = BoutWorker::default();
        start::answer_requests(move |request| {
            Adviser::answer_in_worker(request).unwrap_or_else(|| worker.answer(request))
        });
        return ExitCode::SUCCESS;
    }
    let seed =
        start::parameter("seed").and_then(|seed| seed.parse().ok()).unwrap_or_else(random_seed);
    let bout = Library::standard()
        .scenario(FIRST_SCENARIO)
        .and_then(|design| Playthrough::new(design, seed, 0));
    let options = WindowOptions {
        screen: Screen::Start,
        human_sides: vec![SideId::FIRST],
        size: None,
        screenshot: None,
        print_events: start::parameter("json").is_some(),
        from_the_start: false,
        link: Some(start::fragment()).filter(|fragment| !fragment.is_empty()),
    };
    let Ok(_) = game::run(bout.expect("the built-in scenarios can be played"), options);
    ExitCode::SUCCESS
}

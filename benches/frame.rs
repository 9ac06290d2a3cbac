//! What a frame of the window costs with 50 fighters, leaving out the GPU.
//! The game's own systems should take under 4 ms.

use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::EguiPostUpdateSet;
use winded::internals::content::{Library, Problems};
use winded::internals::game::{self, Screen};
use winded::internals::replay::Playthrough;

const WARM_UP: usize = 100;
const FRAMES: usize = 3000;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Around {
    Before,
    After,
}

#[derive(Resource, Default)]
struct Stopwatch {
    started: Option<Instant>,
    total: Duration,
}

fn start(mut watch: ResMut<Stopwatch>) {
    watch.started = Some(Instant::now());
}

fn stop(mut watch: ResMut<Stopwatch>) {
    let lap = watch.started.take().map(|started| started.elapsed());
    watch.total += lap.unwrap_or_default();
}

fn main() -> Result<(), Problems> {
    let mut design = Library::standard().scenario("champion")?;

    design.set("fighters.Goblin.count", "49")?;
    design.set("fighters.Fi Tor.dr", "50")?;
    let bout = Playthrough::new(design, 1, 0)?;
    println!("{} fighters, {FRAMES} frames of a watched bout", bout.setup().entrants.len());

    // The game's own systems are those of `Update`, and the panels' pass.
    let mut app = game::headless_app(bout, Screen::Watch);
    app.init_resource::<Stopwatch>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .add_systems(Around::Before, start)
        .add_systems(Around::After, stop)
        .add_systems(PostUpdate, start.before(EguiPostUpdateSet::EndPass))
        .add_systems(
            PostUpdate,
            stop.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
        );
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Around::Before);
    order.insert_after(Update, Around::After);

    let frames = std::iter::repeat_with(|| {
        let began = Instant::now();
        app.update();
        (std::mem::take(&mut app.world_mut().resource_mut::<Stopwatch>().total), began.elapsed())
    });
    let (own, whole) = frames.skip(WARM_UP).take(FRAMES).unzip();
    report("the game's systems", own);
    report("with Bevy's", whole);
    Ok(())
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| times[times.len() * percent / 100];
    println!("{what:>18}: median {:.2?}, 95th percentile {:.2?}", at(50), at(95));
}

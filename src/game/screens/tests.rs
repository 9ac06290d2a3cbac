//! The board and its screens, stepped a frame at a time with nothing to draw on.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy, window::RequestRedraw};

use super::tally::Tally;
use crate::content::{FileKind, Library};
use crate::game::{Screen, Session, board::Playback};
use crate::game::{board, breath_chart, flow, input, launch, layout, notice, preferences, theme};
use crate::replay::Playthrough;

fn watching(scenario: &str, rules: &str) -> App {
    let library = Library::standard();
    let mut design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
    design.set("victory.round_limit", "6").unwrap();
    // Without the tuning panel, which would simulate in the background.
    let mut app = launch::unseen_app();
    app.insert_resource(Session::new(Playthrough::new(design, 1, 0).unwrap(), Vec::new()))
        .insert_state(Screen::Watch)
        .add_plugins(bevy_egui::EguiPlugin::default())
        .add_plugins((
            theme::plugin,
            layout::plugin,
            input::plugin,
            notice::plugin,
            preferences::plugin,
            crate::game::sleep::plugin,
        ))
        .add_plugins((board::plugin, flow::plugin, breath_chart::plugin, super::plugin));
    app.world_mut().spawn(Camera2d);
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app.world_mut().resource_mut::<Playback>().speed = Playback::FASTEST;
    app.update();
    app
}

fn run_until(app: &mut App, is_done: impl Fn(&World) -> bool) {
    let finished = (0..2000).any(|_| {
        app.update();
        is_done(app.world())
    });
    assert!(finished);
}

fn has_shown_the_end(world: &World) -> bool {
    world.resource::<Session>().playthrough().is_over()
        && world.resource::<Playback>().is_caught_up()
}

#[test]
fn the_board_can_act_out_every_built_in_scenario() {
    let mut app = watching("duel", "both");
    let library = Library::standard();
    for listing in library.list(FileKind::Scenario) {
        let mut design = library.scenario(listing.name).unwrap();
        let rounds = design.scenario().victory.survive.unwrap_or(8);
        design.set("victory.round_limit", &rounds.to_string()).unwrap();
        let mut bout = Playthrough::new(design, 2, 0).unwrap();
        bout.play_out();
        let entries = bout.log().len();
        app.world_mut().resource_mut::<Session>().open(bout, Vec::new());
        app.world_mut().resource_mut::<Playback>().seek(0);
        run_until(&mut app, has_shown_the_end);
        assert_eq!(app.world().resource::<Playback>().shown(), entries, "{}", listing.name);
    }
}

#[test]
fn no_screen_asks_for_frames_for_ever() {
    for screen in [Screen::Watch, Screen::Lab] {
        let mut app = watching("champion", "stamina-die");
        run_until(&mut app, has_shown_the_end);
        app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        let is_still = (0..200).any(|_| {
            app.world_mut().resource_mut::<Messages<RequestRedraw>>().clear();
            app.update();
            app.world().resource::<Messages<RequestRedraw>>().is_empty()
        });
        assert!(is_still, "{screen:?}");
    }
}

#[test]
fn bout_follows_bout_only_while_the_tally_runs() {
    let index = |world: &World| world.resource::<Session>().playthrough().index();
    let mut app = watching("duel", "stamina-die");
    app.world_mut().resource_mut::<Tally>().running = true;
    run_until(&mut app, |world| index(world) == 2);
    app.world_mut().resource_mut::<Tally>().running = false;
    run_until(&mut app, has_shown_the_end);
    app.update();
    assert_eq!(index(app.world()), 2);
}

//! The board and its screens, stepped a frame at a time with nothing to draw on.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy, window::RequestRedraw};

use crate::content::{FileKind, Library};
use crate::game::bout::{CurrentBout, OpenBout, Playback, Scoreboard};
use crate::game::{storage::Preferences, ui::Screen, workbench::Workbench};
use crate::replay::Playthrough;

fn watching(scenario: &str, rules: &str) -> App {
    use crate::game::{board, bout, fatigue_chart, input, storage, ui};

    let library = Library::standard();
    let mut design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
    design.set("victory.round_limit", "6").unwrap();
    // Without the verdict, which would simulate in the background.
    let mut app = crate::platform::window::app_without_window();
    app.insert_resource(Workbench::new(&design, None))
        .insert_resource(CurrentBout(Playthrough::new(design, 1, 0).unwrap()))
        .insert_state(Screen::Watch)
        .add_plugins((bevy_egui::EguiPlugin::default(), ui::plugin, input::plugin))
        .add_plugins((storage::plugin, bout::plugin, board::plugin))
        .add_plugins((fatigue_chart::plugin, super::plugin))
        .init_resource::<crate::game::orders::StandingOrders>();
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app.world_mut().resource_mut::<Preferences>().multiply_speed(Screen::Watch, 64.0);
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
    let bout = world.resource::<CurrentBout>();
    bout.is_over() && world.resource::<Playback>().is_caught_up(bout)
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
        app.world_mut().trigger(OpenBout::example(bout));
        app.world_mut().flush();
        run_until(&mut app, has_shown_the_end);
        assert_eq!(app.world().resource::<Playback>().shown, entries, "{}", listing.name);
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
fn bout_follows_bout_only_while_the_scoreboard_runs() {
    let index = |world: &World| world.resource::<CurrentBout>().index();
    let mut app = watching("duel", "stamina-die");
    app.world_mut().resource_mut::<Scoreboard>().running = true;
    run_until(&mut app, |world| index(world) == 2);
    app.world_mut().resource_mut::<Scoreboard>().running = false;
    run_until(&mut app, has_shown_the_end);
    app.update();
    assert_eq!(index(app.world()), 2);
}

#[test]
fn an_edit_in_a_bout_that_is_watched_again_changes_nothing_that_is_open() {
    let mut app = watching("duel", "stamina-die");
    let original = app.world().resource::<CurrentBout>().design().clone();
    let mut edited = original.clone();
    edited.set("stamina.drop_on", "3").unwrap();
    let mut playthrough = Playthrough::new(original.clone(), 1, 0).unwrap();
    playthrough.step();
    playthrough.edit_design(edited).unwrap();
    playthrough.play_out();
    let whole_log = playthrough.log().to_vec();
    playthrough.seek(0);

    app.world_mut().trigger(OpenBout::example(playthrough));
    app.world_mut().flush();
    run_until(&mut app, has_shown_the_end);
    assert_eq!(*app.world().resource::<Workbench>().design(), original);
    assert_eq!(app.world().resource::<CurrentBout>().log(), whole_log);
}

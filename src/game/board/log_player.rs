//! Walks the log at a watchable pace, animating each entry and applying it to the figures.

use bevy::prelude::*;

use super::camera::BoardView;
use super::clock::AnimationClock;
use super::effects::EffectSpawner;
use super::event_animation::animate_event;
use super::lineup::BoardFigures;
use super::schedule::BoardSystems;
use crate::game::bout::{CurrentBout, HumanSides, Playback};
use crate::game::ui::in_bout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play_log.run_if(in_bout).in_set(BoardSystems::PlayLog));
}

fn play_log(
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
    board_view: Res<BoardView>,
    mut playback: ResMut<Playback>,
    mut clock: AnimationClock,
    mut figures: BoardFigures,
    mut effects: EffectSpawner,
) {
    let log = bout.log();
    let shown_before = playback.shown;
    let was_caught_up = playback.is_caught_up(&bout);

    let jump = playback.pending_jump.take();
    if let Some(entries) = jump {
        playback.shown = entries.min(log.len());
        playback.hold_seconds = 0.0;
        figures.jump_to(&bout, playback.shown);
        effects.clear();
    }

    playback.hold_seconds = playback.hold_seconds.max(0.0) - clock.delta();
    while playback.hold_seconds <= 0.0
        && playback.is_running()
        && let Some(entry) = log.get(playback.shown)
    {
        playback.hold_seconds +=
            animate_event(&entry.event, bout.setup(), &mut figures, &mut effects);
        figures.apply(&bout, playback.shown);
        playback.shown += 1;
    }

    let has_moved = playback.shown != shown_before || jump.is_some();
    if playback.is_at_end(&bout) {
        // Nobody should be asked to click on a board that is still sliding.
        if !board_view.is_still() && !was_caught_up && humans.question(&bout).is_some() {
            playback.hold_seconds = playback.hold_seconds.max(f32::EPSILON);
        }
        if has_moved || bout.is_changed() {
            figures.match_engine(&bout.view());
        }
    }
    clock.advance_panting(has_moved);
    // One frame more after catching up, for whoever was waiting on it.
    if has_moved || playback.hold_seconds > 0.0 || (!was_caught_up && playback.is_running()) {
        clock.request_frame();
    }
}

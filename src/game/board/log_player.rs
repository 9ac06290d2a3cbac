//! Walks the log at a watchable pace, animating each entry and applying it to the figures.

use bevy::prelude::*;

use super::camera::BoardView;
use super::clock::AnimationClock;
use super::effects::EffectSpawner;
use super::event_animation::{animate_event, is_quiet};
use super::lineup::BoardFigures;
use super::schedule::BoardSystems;
use crate::combat::{Event, LogEntry};
use crate::game::bout::{CurrentBout, HumanSides, Playback};
use crate::game::sound::Sound;
use crate::game::ui::in_bout;

/// How long the board stays on a round in which nobody attacked or defended.
const QUIET_ROUND_SECONDS: f32 = 0.35;
/// What is added to a person's own roll, so that he sees his dice land.
const OWN_ROLL_SECONDS: f32 = 0.3;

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
        let earlier = &log[..playback.shown];
        let is_new_round = earlier.last().is_some_and(|last| last.round != entry.round);
        if (is_new_round || !is_quiet(&entry.event)) && figures.is_anyone_walking() {
            break;
        }
        if is_new_round && !has_roll_in_last_round(earlier) {
            playback.hold_seconds += QUIET_ROUND_SECONDS;
        }
        if matches!(&entry.event, Event::Roll(roll) if humans.has_fighter(roll.who, &bout)) {
            effects.play(Sound::Dice);
            playback.hold_seconds += OWN_ROLL_SECONDS;
        }
        playback.hold_seconds +=
            animate_event(&entry.event, bout.setup(), &mut figures, &mut effects);
        figures.apply(&bout, playback.shown);
        playback.shown += 1;
    }

    let has_moved = playback.shown != shown_before || jump.is_some();
    if playback.is_at_end(&bout) {
        // Nobody should be asked to click on a board that is still sliding.
        let is_moving = !board_view.is_still() || figures.is_anyone_walking();
        if is_moving && !was_caught_up && humans.question(&bout).is_some() {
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

fn has_roll_in_last_round(log: &[LogEntry]) -> bool {
    let last_round = log.chunk_by(|one, next| one.round == next.round).next_back();
    last_round.unwrap_or_default().iter().any(|entry| matches!(entry.event, Event::Roll(_)))
}

//! Keeps the bout going: the AI's choices, and the controls for pause, step, speed and rematch.

use std::hash::Hash;

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};
use strum::VariantArray;

use super::lifecycle::{EditReplayed, RestartBout};
use super::{current::CurrentBout, human_sides::HumanSides, playback::Playback};
use crate::combat::{Event, LogEntry, Question};
use crate::game::input::{Controls, InputAction};
use crate::game::storage::Preferences;
use crate::game::ui::{Screen, in_bout};

pub(super) fn plugin(app: &mut App) {
    let systems =
        (read_playback_keys, apply_playback_controls, let_ai_choose, match_screen_to_players);
    app.add_message::<PlaybackControl>()
        .add_systems(Update, systems.chain().run_if(in_bout).in_set(AdvanceBout));
}

/// The systems in `Update` that add the AI's choices to the log.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AdvanceBout;

/// A control of the kind that a media player has.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PlaybackControl {
    Pause,
    Step,
    Slower,
    Faster,
    Rematch,
}

impl PlaybackControl {
    pub fn input(self) -> InputAction {
        match self {
            Self::Pause => InputAction::Pause,
            Self::Step => InputAction::Step,
            Self::Slower => InputAction::Slower,
            Self::Faster => InputAction::Faster,
            Self::Rematch => InputAction::Rematch,
        }
    }
}

/// Answers the questions that are not for a person.
#[derive(SystemParam)]
struct AiPlayer<'w, 's> {
    bout: ResMut<'w, CurrentBout>,
    humans: Res<'w, HumanSides>,
    commands: Commands<'w, 's>,
}

impl AiPlayer<'_, '_> {
    /// Answers one, as it did before if the bout has been wound back. Returns false if there is none.
    fn choose(&mut self) -> bool {
        if self.bout.is_over() || self.humans.question(&self.bout).is_some() {
            return false;
        }
        let before = self.bout.design().clone();
        self.bout.step();
        if *self.bout.design() != before {
            self.commands.trigger(EditReplayed);
        }
        true
    }
}

fn read_playback_keys(controls: Controls, mut pressed: MessageWriter<PlaybackControl>) {
    let all = PlaybackControl::VARIANTS.iter().copied();
    pressed.write_batch(all.filter(|control| controls.just_pressed(control.input())));
}

fn apply_playback_controls(
    mut pressed: MessageReader<PlaybackControl>,
    mut ai: AiPlayer,
    mut playback: ResMut<Playback>,
    mut preferences: ResMut<Preferences>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for control in pressed.read() {
        redraw.write(RequestRedraw);
        match control {
            PlaybackControl::Pause => playback.paused = !playback.paused,
            PlaybackControl::Step if ai.humans.is_empty() || playback.paused => {
                step_one_turn(&mut ai, &mut playback);
            }
            PlaybackControl::Step => {
                // The person may have no fighter left, and one press must not play out a long bout.
                for _ in 0..4 * ai.bout.setup().entrants.len() {
                    ai.choose();
                }
                playback.skip_to_end();
            }
            PlaybackControl::Slower => preferences.multiply_speed(0.5),
            PlaybackControl::Faster => preferences.multiply_speed(2.0),
            PlaybackControl::Rematch => ai.commands.trigger(RestartBout::rematch(&ai.bout)),
        }
    }
}

/// Shows one more turn, playing it first if it is not yet in the log, and pauses.
fn step_one_turn(ai: &mut AiPlayer, playback: &mut Playback) {
    playback.paused = true;
    let is_turn = |entry: &LogEntry| matches!(entry.event, Event::Turn { .. });
    if let Some(further) = ai.bout.log().iter().skip(playback.shown + 1).position(is_turn) {
        return playback.seek(playback.shown + 1 + further);
    }
    if playback.is_at_end(&ai.bout) {
        ai.choose();
    }
    while !matches!(ai.bout.engine().question(), Some(Question::Maneuver(_))) && ai.choose() {}
    playback.skip_to_end();
}

fn let_ai_choose(
    mut ai: AiPlayer,
    playback: Res<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if playback.is_caught_up(&ai.bout) && !playback.paused && ai.choose() {
        redraw.write(RequestRedraw);
    }
}

fn match_screen_to_players(
    humans: Res<HumanSides>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if *screen.get() != humans.screen() && matches!(*next, NextState::Unchanged) {
        next.set(humans.screen());
    }
}

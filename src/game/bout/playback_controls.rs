//! The controls for pause, step, speed and rematch.

use std::hash::Hash;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;
use strum::VariantArray;

use super::ai_player::{AiPlayer, Skip, let_ai_choose};
use super::{autosave::PlaytestFolder, lifecycle::RestartBout};
use super::{current::CurrentBout, human_sides::HumanSides, playback::Playback};
use crate::combat::{Host, LogEntry};
use crate::game::input::{Controls, InputAction};
use crate::game::storage::Preferences;
use crate::game::ui::{PanelDrawer, Screen, WindowLayout, in_bout, theme, widgets};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        hold_behind_dialogues,
        read_playback_keys,
        apply_playback_controls,
        let_ai_choose,
        match_screen_to_players,
    );
    app.add_message::<PlaybackControl>()
        .add_systems(Update, systems.chain().run_if(in_bout).in_set(AdvanceBout))
        .add_systems(
            EguiPrimaryContextPass,
            ask_about_rematch.run_if(resource_exists::<RematchInDoubt>),
        );
}

/// Present while a player is being asked whether to give up the bout that he is in.
#[derive(Resource)]
struct RematchInDoubt;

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

fn hold_behind_dialogues(
    layout: Res<WindowLayout>,
    mut playback: ResMut<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if std::mem::replace(&mut playback.is_held, layout.in_dialogue) != layout.in_dialogue {
        redraw.write(RequestRedraw);
    }
}

fn read_playback_keys(controls: Controls, mut pressed: MessageWriter<PlaybackControl>) {
    let all = PlaybackControl::VARIANTS.iter().copied();
    pressed.write_batch(all.filter(|control| controls.just_pressed(control.input())));
}

fn apply_playback_controls(
    mut commands: Commands,
    mut pressed: MessageReader<PlaybackControl>,
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
    playtest: Option<Res<PlaytestFolder>>,
    mut ai: ResMut<AiPlayer>,
    mut playback: ResMut<Playback>,
    mut preferences: ResMut<Preferences>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for control in pressed.read() {
        redraw.write(RequestRedraw);
        match control {
            PlaybackControl::Pause => playback.paused = !playback.paused,
            PlaybackControl::Step if humans.is_empty() || playback.paused => {
                step_one_turn(&bout, &mut ai, &mut playback);
            }
            // The person may have no fighter left, and one press must not play out a long bout.
            PlaybackControl::Step => {
                let answers_each = if bout.setup().host() == Host::D20 { 8 } else { 4 };
                ai.skip = Some(Skip::Answers(answers_each * bout.setup().entrants.len()));
            }
            PlaybackControl::Slower => preferences.multiply_speed(humans.screen(), 0.5),
            PlaybackControl::Faster => preferences.multiply_speed(humans.screen(), 2.0),
            // A playtester goes on from the card with his questions, and a stray key must not close it.
            PlaybackControl::Rematch
                if playtest.is_some() && !humans.is_empty() && bout.is_over() => {}
            PlaybackControl::Rematch if humans.have_begun(&bout) && !bout.is_over() => {
                commands.insert_resource(RematchInDoubt);
            }
            PlaybackControl::Rematch => commands.trigger(RestartBout::rematch(&bout)),
        }
    }
}

/// Shows one more turn, playing it first if it is not yet in the log, and pauses.
fn step_one_turn(bout: &CurrentBout, ai: &mut AiPlayer, playback: &mut Playback) {
    playback.paused = true;
    let is_turn = |entry: &LogEntry| entry.event.turn_of().is_some();
    if let Some(further) = bout.log().iter().skip(playback.shown + 1).position(is_turn) {
        playback.seek(playback.shown + 1 + further);
    } else if playback.is_at_end(bout) || !bout.is_between_turns() {
        ai.skip = Some(Skip::ToEndOfTurn);
    } else {
        playback.skip_to_end();
    }
}

fn ask_about_rematch(
    mut commands: Commands,
    mut panels: PanelDrawer,
    bout: Res<CurrentBout>,
) -> Result {
    let modal = widgets::dialogue(&panels.context()?, "rematch", 360.0, |ui| {
        ui.label(theme::heading("Leave this bout?"));
        ui.label(theme::muted("A new one will start, with new dice. This one is kept."));
        ui.horizontal(|ui| {
            if ui.add(widgets::main_button("Fight on")).clicked() {
                ui.close();
            }
            if ui.add(widgets::big_button("Start a new bout")).clicked() {
                commands.trigger(RestartBout::rematch(&bout));
                ui.close();
            }
        });
    });
    if modal.should_close() {
        commands.remove_resource::<RematchInDoubt>();
    }
    Ok(())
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

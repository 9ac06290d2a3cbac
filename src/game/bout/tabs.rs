//! Going from one tab to another. Watch never takes a person's bout from him.

use bevy::prelude::*;

use super::lifecycle::{OpenBout, WaitingBout};
use super::{autosave::PlaytestFolder, current::CurrentBout, human_sides::HumanSides};
use crate::{game::ui::Screen, replay::Playthrough};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(switch_tab);
}

#[derive(Event)]
pub struct SwitchTab(pub Screen);

fn switch_tab(
    tab: On<SwitchTab>,
    mut commands: Commands,
    bout: Res<CurrentBout>,
    mut humans: ResMut<HumanSides>,
    waiting: Option<ResMut<WaitingBout>>,
    playtest: Option<Res<PlaytestFolder>>,
    mut screen: ResMut<NextState<Screen>>,
) {
    screen.set(tab.0);
    let is_playtester = !humans.is_empty() && playtest.is_some();
    let is_his = !bout.is_over() && (humans.have_begun(&bout) || is_playtester);
    match tab.0 {
        Screen::Play if humans.is_empty() => match waiting.and_then(|mut waiting| waiting.0.take())
        {
            Some(his_bout) => commands.trigger(his_bout),
            None => *humans = HumanSides::first_side(),
        },
        Screen::Watch if is_his => {
            // Not the next index, whose dice he would meet again in a rematch.
            let other = Playthrough::new(bout.design().clone(), bout.seed(), !bout.index() >> 40);
            commands.trigger(OpenBout::example(other.expect("it is being played")));
        }
        Screen::Watch => humans.clear(),
        _ => {}
    }
}

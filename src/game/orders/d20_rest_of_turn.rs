//! Goes on with a d20 turn that one order has settled: by the acts that he planned, or by the AI.

use std::collections::VecDeque;

use bevy::{prelude::*, window::RequestRedraw};

use crate::combat::{Choice, FighterId, Question};
use crate::game::bout::{CurrentBout, HumanSides, MoveHistory, Playback};

/// It outlasts the questions that come in between, such as a foe's opportunity attack.
#[derive(Resource, Default)]
pub struct RestOfTurn {
    /// Whose turn it is for, and in which round.
    turn: Option<(FighterId, u32)>,
    planned: VecDeque<Choice>,
    is_left_to_ai: bool,
}

impl RestOfTurn {
    pub fn planned(bout: &CurrentBout, choices: Vec<Choice>) -> Self {
        Self { turn: turn_asked_about(bout), planned: choices.into(), is_left_to_ai: false }
    }

    pub fn left_to_ai(bout: &CurrentBout) -> Self {
        Self { turn: turn_asked_about(bout), is_left_to_ai: true, ..default() }
    }
}

fn turn_asked_about(bout: &CurrentBout) -> Option<(FighterId, u32)> {
    let &Question::Maneuver(who) = bout.engine().question()? else { return None };
    Some((who, bout.engine().progress().round))
}

pub fn go_on_with_turn(
    mut rest: ResMut<RestOfTurn>,
    mut bout: ResMut<CurrentBout>,
    humans: Res<HumanSides>,
    mut moves: ResMut<MoveHistory>,
    mut playback: ResMut<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    while rest.turn.is_some()
        && rest.turn == turn_asked_about(&bout)
        && humans.question(&bout).is_some()
    {
        redraw.write(RequestRedraw);
        if rest.is_left_to_ai {
            return playback.delegate(&mut bout);
        }
        // Once his foe has fallen, or he has been stopped short, what is left is his to choose.
        if rest.planned.pop_front().is_none_or(|choice| moves.follow_up(&mut bout, choice).is_err())
        {
            *rest = default();
        }
    }
}

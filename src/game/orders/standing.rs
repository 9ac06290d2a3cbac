//! Standing orders, which spare a player the prompts that he would always answer alike.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::Ui;

use crate::combat::{Alternative, BoutView, Choice, Question};
use crate::game::board::Playback;
use crate::game::{Session, widgets};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct StandingOrders {
    defence: OnDefence,
    dilemma: OnDilemma,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum OnDefence {
    #[default]
    Ask,
    Best,
    Doctrine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum OnDilemma {
    #[default]
    Ask,
    Pay,
    Rest,
    Doctrine,
}

enum Ruling {
    Answer(Choice),
    Delegate,
}

impl StandingOrders {
    /// Takes up the order that a prompt for `question` offers.
    pub(super) fn adopt_for(&mut self, question: &Question) {
        match question {
            Question::Defence(_) => self.defence = OnDefence::Best,
            Question::Dilemma(_) => self.dilemma = OnDilemma::Doctrine,
            Question::Maneuver(_) => {}
        }
    }

    /// The controls, for a menu to hold.
    pub fn edit(&mut self, ui: &mut Ui) {
        widgets::section(ui, "When a blow would hit");
        ui.radio_value(&mut self.defence, OnDefence::Ask, "Ask me");
        ui.radio_value(&mut self.defence, OnDefence::Best, "Always my best defence");
        ui.radio_value(
            &mut self.defence,
            OnDefence::Doctrine,
            "Let the AI weigh it, retreats and all",
        );
        ui.add_space(4.0);
        widgets::section(ui, "When rest is owed");
        ui.radio_value(&mut self.dilemma, OnDilemma::Ask, "Ask me");
        ui.radio_value(&mut self.dilemma, OnDilemma::Pay, "Always pay");
        ui.radio_value(&mut self.dilemma, OnDilemma::Rest, "Always rest");
        ui.radio_value(&mut self.dilemma, OnDilemma::Doctrine, "Let the AI weigh it");
    }

    fn ruling(self, view: &BoutView, question: &Question) -> Option<Ruling> {
        let choice = match question {
            Question::Maneuver(_) => return None,
            Question::Defence(blow) => match self.defence {
                OnDefence::Ask => return None,
                OnDefence::Doctrine => return Some(Ruling::Delegate),
                OnDefence::Best => Choice::Defend(
                    view.fighter(blow.target).best_defence(blow).map(|(kind, _)| kind.into()),
                ),
            },
            Question::Dilemma(dilemma) => {
                let cost: fn(&Alternative) -> f32 = match self.dilemma {
                    OnDilemma::Ask => return None,
                    OnDilemma::Doctrine => return Some(Ruling::Delegate),
                    OnDilemma::Pay => |alternative| alternative.idle_turns + alternative.minutes,
                    OnDilemma::Rest => |alternative| alternative.fp as f32,
                };
                Choice::Pick(
                    dilemma
                        .alternatives
                        .iter()
                        .map(cost)
                        .enumerate()
                        .min_by(|a, b| a.1.total_cmp(&b.1))?
                        .0,
                )
            }
        };
        view.check(&choice).is_ok().then_some(Ruling::Answer(choice))
    }
}

pub(super) fn follow(
    standing: Res<StandingOrders>,
    playback: Res<Playback>,
    mut session: ResMut<Session>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let question = session
        .question_for_person()
        .filter(|_| playback.shown() >= session.log().len() && !session.paused);
    match question.and_then(|question| standing.ruling(&session.view(), question)) {
        Some(Ruling::Answer(choice)) => session.answer(choice)?,
        Some(Ruling::Delegate) => session.delegate(),
        None => return Ok(()),
    }
    redraw.write(RequestRedraw);
    Ok(())
}

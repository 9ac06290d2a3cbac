//! Standing orders, which spare a player the prompts that would always get the same answer.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::obvious_defence::obvious_defence;
use crate::combat::d20::{ReactionOffer, ReactionTrigger};
use crate::combat::{Alternative, BoutView, Choice, Host, Question};
use crate::game::bout::{CurrentBout, HumanSides, Playback};
use crate::game::storage::Preferences;
use crate::game::ui::{theme, widgets};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    /// It is also for the reactions of a d20 bout.
    defence: DefencePolicy,
    dilemma: DilemmaPolicy,
    #[serde(default)]
    bonus: PayingPolicy,
    #[serde(default)]
    soak: PayingPolicy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum DefencePolicy {
    #[default]
    Ask,
    Doctrine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum DilemmaPolicy {
    #[default]
    Ask,
    Pay,
    Rest,
    Doctrine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum PayingPolicy {
    #[default]
    Ask,
    Never,
    Always,
    Doctrine,
}

impl PayingPolicy {
    fn in_words(self, to_pay: &str) -> Option<String> {
        Some(match self {
            Self::Ask => return None,
            Self::Never => format!("you never {to_pay}."),
            Self::Always => format!("you always {to_pay}."),
            Self::Doctrine => format!("the AI chooses when to {to_pay}."),
        })
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.radio_value(self, Self::Ask, "Ask");
            ui.radio_value(self, Self::Never, "Never");
            ui.radio_value(self, Self::Always, "Always");
            ui.radio_value(self, Self::Doctrine, "As the AI would");
        });
    }
}

enum StandingAnswer {
    Answer(Choice),
    Delegate,
}

impl StandingOrders {
    /// Adopts the order that a prompt for `question` offers.
    pub(super) fn adopt_for(&mut self, question: &Question) {
        match question {
            Question::Defence(_) | Question::Reaction(_) => self.defence = DefencePolicy::Doctrine,
            Question::Dilemma(_) => self.dilemma = DilemmaPolicy::Doctrine,
            Question::Bonus(_) => self.bonus = PayingPolicy::Never,
            Question::Soak(_) => self.soak = PayingPolicy::Always,
            Question::Maneuver(_) => {}
        }
    }

    pub fn is_any_given(self) -> bool {
        self != Self::default()
    }

    /// A line for each order that holds, with a button that ends it.
    pub fn show_given(&mut self, ui: &mut Ui, host: Host) {
        let mut is_ended = |words: &str| {
            ui.label(theme::muted(format!("Standing order: {words}")).color(theme::TIRED));
            ui.button("Ask me again").clicked()
        };
        let on_defence = match host {
            Host::ThreeD6 => "the AI defends for you.",
            Host::D20 => "the AI reacts for you.",
        };
        if self.defence != DefencePolicy::Ask && is_ended(on_defence) {
            self.defence = DefencePolicy::Ask;
        }
        let on_rest = match self.dilemma {
            DilemmaPolicy::Ask => None,
            DilemmaPolicy::Pay => Some("rest that is owed is paid off."),
            DilemmaPolicy::Rest => Some("rest that is owed is served."),
            DilemmaPolicy::Doctrine => Some("the AI chooses to rest or pay."),
        };
        if on_rest.is_some_and(&mut is_ended) {
            self.dilemma = DilemmaPolicy::Ask;
        }
        for (policy, to_pay) in
            [(&mut self.bonus, "pay for a roll"), (&mut self.soak, "soak a wound")]
        {
            if policy.in_words(to_pay).is_some_and(|words| is_ended(&words)) {
                *policy = PayingPolicy::Ask;
            }
        }
    }

    /// The controls, for a menu to hold.
    pub fn show_controls(&mut self, ui: &mut Ui, host: Host, asks_every_defence: &mut bool) {
        let [title, sometimes, never] = match host {
            Host::ThreeD6 => [
                "When a blow would hit",
                "Ask me if there is a real choice",
                "Defend for me, as the AI does",
            ],
            Host::D20 => [
                "When he can react",
                "Ask me, but make opportunity attacks",
                "React for me, as the AI does",
            ],
        };
        widgets::section(ui, title);
        for (is_every, label) in [(false, sometimes), (true, "Ask me every time")] {
            let is_chosen = self.defence == DefencePolicy::Ask && *asks_every_defence == is_every;
            if ui.radio(is_chosen, label).clicked() {
                self.defence = DefencePolicy::Ask;
                *asks_every_defence = is_every;
            }
        }
        ui.radio_value(&mut self.defence, DefencePolicy::Doctrine, never);
        ui.add_space(4.0);
        // Only triples bring debts of rest, and they need 3d6.
        if host == Host::ThreeD6 {
            widgets::section(ui, "When rest is owed");
            ui.radio_value(&mut self.dilemma, DilemmaPolicy::Ask, "Ask me");
            ui.radio_value(&mut self.dilemma, DilemmaPolicy::Pay, "Always pay");
            ui.radio_value(&mut self.dilemma, DilemmaPolicy::Rest, "Always rest");
            ui.radio_value(&mut self.dilemma, DilemmaPolicy::Doctrine, "Let the AI weigh it");
            ui.add_space(4.0);
        }
        widgets::section(ui, "When he can pay for a roll");
        self.bonus.show_choices(ui);
        widgets::section(ui, "When he may soak a wound");
        self.soak.show_choices(ui);
    }

    fn answer_to(
        self,
        view: &BoutView,
        question: &Question,
        skips_obvious: bool,
    ) -> Option<StandingAnswer> {
        let choice = match question {
            Question::Reaction(ReactionOffer {
                trigger: ReactionTrigger::Opportunity(_), ..
            }) if skips_obvious && self.defence == DefencePolicy::Ask => Choice::React(true),
            Question::Defence(_) | Question::Reaction(_)
                if self.defence == DefencePolicy::Doctrine =>
            {
                return Some(StandingAnswer::Delegate);
            }
            Question::Maneuver(_) | Question::Reaction(_) => return None,
            Question::Defence(blow) => {
                Choice::Defend(Some(obvious_defence(view, blow).filter(|_| skips_obvious)?))
            }
            Question::Bonus(_) => match self.bonus {
                PayingPolicy::Ask => return None,
                PayingPolicy::Never => Choice::Buy(None),
                PayingPolicy::Always => Choice::Buy(Some(0)),
                PayingPolicy::Doctrine => return Some(StandingAnswer::Delegate),
            },
            Question::Soak(damage) => {
                let (least, most) = view.fighter(damage.who).soak_range(damage).into_inner();
                match self.soak {
                    PayingPolicy::Ask => return None,
                    PayingPolicy::Never => Choice::Soak(least),
                    PayingPolicy::Always => Choice::Soak(most),
                    PayingPolicy::Doctrine => return Some(StandingAnswer::Delegate),
                }
            }
            Question::Dilemma(dilemma) => {
                let cost: fn(&Alternative) -> f32 = match self.dilemma {
                    DilemmaPolicy::Ask => return None,
                    DilemmaPolicy::Doctrine => return Some(StandingAnswer::Delegate),
                    DilemmaPolicy::Pay => {
                        |alternative| alternative.idle_turns + alternative.minutes
                    }
                    DilemmaPolicy::Rest => |alternative| alternative.fp as f32,
                };
                let costs = dilemma.alternatives.iter().map(cost).enumerate();
                Choice::Pick(costs.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
            }
        };
        view.check(&choice).is_ok().then_some(StandingAnswer::Answer(choice))
    }
}

pub fn follow_standing_orders(
    standing: Res<StandingOrders>,
    preferences: Res<Preferences>,
    mut playback: ResMut<Playback>,
    humans: Res<HumanSides>,
    mut bout: ResMut<CurrentBout>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let question =
        humans.question(&bout).filter(|_| playback.is_at_end(&bout) && playback.is_running());
    let Some(question) = question else { return Ok(()) };
    // His first defence in a bout is always asked, so that he sees what is being done for him.
    let has_defended = || {
        let mut defenders = bout.log().iter().filter_map(|entry| entry.event.defender());
        defenders.any(|who| humans.has_fighter(who, &bout))
    };
    let skips_obvious = !preferences.asks_every_defence
        && match question {
            Question::Defence(_) => has_defended(),
            _ => true,
        };
    match standing.answer_to(&bout.view(), question, skips_obvious) {
        Some(StandingAnswer::Answer(choice)) => bout.answer(choice)?,
        Some(StandingAnswer::Delegate) => playback.delegate(&mut bout),
        None => return Ok(()),
    }
    redraw.write(RequestRedraw);
    Ok(())
}

//! What a player may do now: each button, its key, and what it would come to.

use bevy::prelude::*;

use super::card::Card;
use super::desk::{Desk, Order, most_deceptive};
use super::draft::Planner;
use super::tool::Tool;
use crate::board::Hex;
use crate::combat::{BoutView, Fighter, Maneuver, Question, Refusal};
use crate::dice::signed;
use crate::game::Session;
use crate::game::input::Input;

#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub input: Option<Input>,
    pub label: String,
    pub is_lit: bool,
    pub refusal: Option<Refusal>,
    pub card: Option<Card>,
    pub(super) order: Order,
}

impl Offer {
    pub(super) fn new(input: Input, label: impl Into<String>, order: Order) -> Self {
        Self { input: Some(input), label: label.into(), order, ..default() }
    }

    pub(super) fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub(super) fn telling(self, note: impl ToString) -> Self {
        Self { card: Some(Card::plain(&self.label, note)), ..self }
    }

    pub(super) fn unless(self, refusal: Option<Refusal>) -> Self {
        match refusal {
            Some(why) => Self { refusal, ..self.telling(format!("{why}.")) },
            None => self,
        }
    }

    pub fn order(&self) -> Order {
        self.refusal.map_or_else(|| self.order.clone(), Order::Refused)
    }
}

#[derive(Resource, Debug, Default)]
pub struct Offers {
    /// A sentence on what is being asked.
    pub hint: String,
    /// Whether the question broke into somebody else's turn, or is a rule's own.
    pub is_prompt: bool,
    pub buttons: Vec<Offer>,
    /// Small switches that alter what the buttons do.
    pub chips: Vec<Offer>,
    /// The rows of the More menu, while it is open.
    pub menu: Vec<Offer>,
    /// What the hex under the cursor would come to.
    pub preview: Option<(Hex, Card)>,
    /// The menu's row or the prompt's button that the arrow keys have reached.
    pub selected: Option<usize>,
    /// What the Confirm key does.
    pub confirm: Order,
}

impl Offers {
    pub fn new(
        view: &BoutView,
        question: &Question,
        desk: &Desk,
        focus: Option<Hex>,
        can_take_back: bool,
    ) -> Self {
        let mut offers = match question {
            Question::Maneuver(who) => {
                Self::for_turn(desk.planner(view, view.fighter(*who)), desk, focus, can_take_back)
            }
            Question::Defence(blow) => Self::for_defence(view, blow, desk),
            Question::Dilemma(dilemma) => Self::for_dilemma(view, dilemma),
        };
        offers.selected = desk.selected;
        let list = if offers.is_prompt { &mut offers.buttons } else { &mut offers.menu };
        let chosen =
            desk.selected.or_else(|| list.iter().position(|offer| offer.is_lit)).unwrap_or(0);
        for (index, offer) in list.iter_mut().enumerate() {
            offer.is_lit = index == chosen;
        }
        offers.confirm = list.get(chosen).map_or(Order::Confirm, Offer::order);
        offers
    }

    pub fn is_asking(&self) -> bool {
        !self.buttons.is_empty()
    }

    /// The menu comes first, since it borrows the number keys while it is open.
    pub fn all(&self) -> impl Iterator<Item = &Offer> {
        self.menu.iter().chain(&self.buttons).chain(&self.chips)
    }

    /// What an arrow key does: it goes along a list if there is one, and otherwise over the board.
    pub fn nudge(&self, way: IVec2) -> Order {
        let list = if self.is_prompt { &self.buttons } else { &self.menu };
        match list.iter().position(|offer| offer.is_lit) {
            Some(now) => Order::Select(
                (now + if way.element_sum() > 0 { 1 } else { list.len() - 1 }) % list.len(),
            ),
            None => Order::Cursor(way),
        }
    }

    fn for_turn(planner: Planner, desk: &Desk, focus: Option<Hex>, can_take_back: bool) -> Self {
        let Planner { view, me, draft } = planner;
        let main = [
            (Input::Attack, Tool::Attack),
            (Input::Move, if me.is_prone() { Tool::StandUp } else { Tool::Move }),
            (Input::Rest, Tool::Rest),
            (Input::Evaluate, Tool::Evaluate),
            (Input::Wait, Tool::Wait),
            (Input::Defend, Tool::Defend(None)),
        ];
        let mut buttons: Vec<_> =
            main.iter().map(|&(input, tool)| tool_offer(planner, tool, Some(input))).collect();
        let is_other = main.iter().all(|&(_, tool)| tool != draft.tool);
        buttons.push(
            Offer::new(Input::More, "More", Order::ToggleMenu).lit(desk.is_menu_open || is_other),
        );
        let others = if desk.is_menu_open { Tool::others(me) } else { Vec::new() };
        let menu = (0..=u8::MAX).zip(others).map(|(row, tool)| {
            tool_offer(planner, tool, (row < 9).then_some(Input::Option(row))).lit(false)
        });
        let preview = focus.filter(|_| !desk.is_menu_open).and_then(|hex| {
            let other = view.occupant(hex);
            let card = match (planner.at(hex), other) {
                (Ok(action), Some(foe)) if action.maneuver == Maneuver::Move && foe.id != me.id => {
                    Card {
                        title: format!("Close in on {}", foe.sheet.name),
                        ..Card::of_action(view, me, &action)
                    }
                }
                (Ok(action), Some(_))
                    if action.maneuver == Maneuver::Move && draft.destination.is_none() =>
                {
                    return None;
                }
                (Ok(action), _) => Card::of_action(view, me, &action),
                (Err(Refusal::Occupied), _) | (Err(Refusal::TooFar | Refusal::Blocked), None) => {
                    return None;
                }
                (Err(refusal), other) => Card::plain(
                    other.map_or("Move", |other| &other.sheet.name),
                    format!("{refusal}."),
                ),
            };
            Some((hex, card))
        });
        Self {
            hint: turn_hint(planner),
            buttons,
            chips: turn_chips(planner, can_take_back),
            menu: menu.collect(),
            preview,
            ..default()
        }
    }
}

fn tool_offer(planner: Planner, tool: Tool, input: Option<Input>) -> Offer {
    let Planner { view, me, draft } = planner;
    let offer = Offer {
        input,
        label: tool.title(me),
        is_lit: tool == draft.tool,
        order: Order::Pick(tool),
        ..default()
    };
    match planner.plan(tool) {
        Err(refusal) => offer.unless(Some(refusal)),
        Ok(_) if tool == Tool::Move && draft.destination.is_none() => {
            offer.telling("Pick a hex. Up to half his Move is a walk, and any more is a run.")
        }
        Ok(action) => {
            let mut card = Card::of_action(view, me, &action);
            if tool == Tool::Rest {
                card.title = format!("Rest: {}", card.title);
            } else if tool == Tool::Attack && action.maneuver == Maneuver::Move {
                "Nobody in reach: close in".clone_into(&mut card.title);
            }
            Offer { card: Some(card), ..offer }
        }
    }
}

fn turn_hint(Planner { me, draft, .. }: Planner) -> String {
    match draft.tool {
        _ if draft.destination.is_some() => {
            "Click the hex again to go there, or pick a foe or a maneuver to add.".to_owned()
        }
        _ if me.fatigue.any(|effects| effects.must_idle) => {
            format!("{} is serving a rest: Rest, Evaluate or Wait.", me.sheet.name)
        }
        Tool::Attack => {
            format!("{}'s turn. Click a foe to attack, or a hex to move.", me.sheet.name)
        }
        Tool::Move => "Pick a hex. Blue is a walk, yellow is a run.".to_owned(),
        tool => format!("{}: pick a target.", tool.title(me)),
    }
}

fn turn_chips(Planner { me, draft, .. }: Planner, can_take_back: bool) -> Vec<Offer> {
    let mut chips = Vec::new();
    if draft.destination.is_some() {
        chips.push(Offer::new(Input::TurnLeft, "Face left", Order::Turn(-1)));
        chips.push(Offer::new(Input::TurnRight, "Face right", Order::Turn(1)));
        chips.push(Offer::new(Input::Cancel, "Cancel", Order::Cancel));
        return chips;
    }
    chips.push(effort_chip(
        me,
        Input::Option(0),
        draft.effort,
        me.rules.fp.effort_damage,
        "melee damage",
    ));
    if most_deceptive(me) > 0 {
        let points = draft.deceptive.map_or_else(|| "best".to_owned(), |points| points.to_string());
        let offer =
            Offer::new(Input::Option(1), format!("Deceptive: {points}"), Order::MoreDeceptive);
        let cost = signed(-me.rules.combat.deceptive_cost);
        let note = format!(
            "Each point is {cost} to hit and −1 to the foe's defence. \
             “Best” takes the likeliest to land."
        );
        chips.push(offer.lit(draft.deceptive.is_some()).telling(note));
    }
    if me.sheet.attacks.len() > 1 {
        let name = draft.weapon.map_or("any", |weapon| &me.weapon(weapon).name);
        let offer = Offer::new(Input::Option(2), format!("Weapon: {name}"), Order::NextWeapon);
        chips.push(
            offer
                .lit(draft.weapon.is_some())
                .telling("With “any”, he uses the first of his weapons that can reach."),
        );
    }
    chips.push(if can_take_back {
        Offer::new(Input::TakeBack, "Take back", Order::TakeBack)
            .telling("A move can be taken back until a die is rolled.")
    } else {
        Offer::new(Input::Suggest, "AI's pick", Order::Delegate)
            .telling("Let his doctrine play this one turn.")
    });
    chips
}

pub(super) fn effort_chip(me: &Fighter, input: Input, is_on: bool, bonus: i32, to: &str) -> Offer {
    Offer::new(input, "Extra effort", Order::ToggleEffort)
        .lit(is_on)
        .telling(format!("{} FP for {} to {to}.", me.rules.fp.effort_cost, signed(bonus)))
        .unless((!me.sheet.tires() || bonus <= 0).then_some(Refusal::NoEffort))
}

/// Why the AI last had `fighter` do what he did.
pub fn thinking(session: &Session, fighter: &Fighter) -> Option<Card> {
    let decision = session.last_plan_of(fighter.id)?;
    Some(Card::plain(&fighter.sheet.name, crate::game::panels::reasons(decision)))
}

//! What a player has said so far about the open question.

use bevy::prelude::*;

use super::draft::{Draft, Planner};
use super::tool::Tool;
use crate::board::{Facing, Hex};
use crate::combat::{
    Action, Blow, BoutView, Choice, Defence, DefenceKind, Fighter, Maneuver, Question, Refusal,
};

#[derive(Message, Clone, Debug, Default, PartialEq)]
pub enum Order {
    /// Takes up a tool, or uses it if it needs no target or already has one.
    Pick(Tool),
    Click(Hex),
    #[default]
    Confirm,
    Cancel,
    /// Moves the keyboard's cursor; y is down.
    Cursor(IVec2),
    /// Lights this row of the menu, or this answer to a prompt.
    Select(usize),
    NextTarget,
    /// Turns clockwise by so many hex sides, or picks another way to retreat.
    Turn(i32),
    NextWeapon,
    MoreDeceptive,
    ToggleEffort,
    ToggleRetreat,
    ToggleMenu,
    Answer(Choice),
    /// Something that was offered greyed out, and why.
    Refused(Refusal),
    TakeBack,
    /// Lets the side's doctrine answer this once.
    Delegate,
    /// Leaves this kind of question to a standing order from now on.
    Stand,
}

#[derive(Resource, Debug, Default)]
pub struct Desk {
    /// Which question this is about: the session's revision and position.
    pub question: (u32, usize),
    pub draft: Draft,
    /// The keyboard's cursor.
    pub cursor: Option<Hex>,
    pub is_menu_open: bool,
    pub selected: Option<usize>,
    pub retreat: Option<Facing>,
}

/// A choice if the order completed one.
type Heard = Result<Option<Choice>, Refusal>;

impl Desk {
    pub fn planner<'a, 's>(&self, view: &'a BoutView<'s>, me: &'a Fighter<'s>) -> Planner<'a, 's> {
        Planner { view, me, draft: self.draft }
    }

    pub fn defence(&self, kind: DefenceKind) -> Defence {
        Defence { kind, retreat: self.retreat, effort: self.draft.effort }
    }

    pub fn hear(&mut self, order: Order, view: &BoutView, question: &Question) -> Heard {
        match (order, question) {
            (Order::Answer(choice), _) => return Ok(Some(choice)),
            (Order::Refused(refusal), _) => return Err(refusal),
            (Order::Select(index), _) => self.selected = Some(index),
            (Order::ToggleEffort, _) => self.draft.effort = !self.draft.effort,
            (order, Question::Maneuver(who)) => {
                return Ok(self
                    .hear_on_turn(&order, self.planner(view, view.fighter(*who)))?
                    .map(Choice::Act));
            }
            (order, Question::Defence(blow)) => self.hear_on_defence(&order, view, blow),
            (_, Question::Dilemma(_)) => {}
        }
        Ok(None)
    }

    fn hear_on_turn(&mut self, order: &Order, planner: Planner) -> Result<Option<Action>, Refusal> {
        let was_menu_open = std::mem::take(&mut self.is_menu_open);
        self.selected = None;
        let me = planner.me;
        match *order {
            Order::Cancel | Order::Click(_) if was_menu_open => {}
            Order::ToggleMenu => self.is_menu_open = !was_menu_open,
            Order::Pick(tool) => return self.pick(tool, planner),
            Order::Click(hex) => return self.click(hex, planner),
            Order::Confirm => {
                return match self.cursor.or(self.draft.destination) {
                    Some(hex) => self.click(hex, planner),
                    None => self.pick(self.draft.tool, planner),
                };
            }
            Order::Cancel | Order::TakeBack => {
                *self = Self { question: self.question, ..default() }
            }
            Order::Cursor(way) => {
                let hex =
                    nudged(self.cursor.or(self.draft.destination).unwrap_or(me.pose.hex), way);
                self.cursor = planner.view.setup.map.terrain(hex).map(|_| hex).or(self.cursor);
            }
            Order::NextTarget => {
                let tool =
                    if self.draft.tool.needs_target() { self.draft.tool } else { Tool::Attack };
                self.cursor =
                    after(planner.targets(tool).iter().map(|other| other.pose.hex), self.cursor);
            }
            Order::Turn(sides) => self.turn(sides, planner)?,
            Order::NextWeapon => {
                let weapons = (0..=u8::MAX).take(me.sheet.attacks.len()).map(Some);
                self.draft.weapon = after(weapons.chain([None]), Some(self.draft.weapon)).flatten();
            }
            Order::MoreDeceptive => {
                let points = (0..=most_deceptive(me)).map(Some);
                self.draft.deceptive =
                    after(points.chain([None]), Some(self.draft.deceptive)).flatten();
            }
            _ => {}
        }
        Ok(None)
    }

    fn pick(&mut self, tool: Tool, planner: Planner) -> Result<Option<Action>, Refusal> {
        if tool == Tool::Move && self.draft.destination.is_none() {
            (self.draft.tool, self.cursor) = (tool, Some(planner.me.pose.hex));
            return Ok(None);
        }
        if !tool.needs_target() {
            return planner.plan(tool).map(Some);
        }
        let pointed_at = self.cursor.and_then(|hex| planner.view.occupant(hex));
        if let Some(other) =
            pointed_at.filter(|other| self.draft.tool == tool && tool.suits(planner.me, other))
        {
            return planner.at(other.pose.hex).map(Some);
        }
        planner.plan(tool)?;
        (self.draft.tool, self.cursor) =
            (tool, planner.targets(tool).first().map(|other| other.pose.hex));
        Ok(None)
    }

    /// A move is only pencilled in by its first click, so that an attack or a turn can be added.
    fn click(&mut self, hex: Hex, planner: Planner) -> Result<Option<Action>, Refusal> {
        let action = planner.at(hex)?;
        let is_own_or_empty =
            planner.view.occupant(hex).is_none_or(|other| other.id == planner.me.id);
        if action.maneuver == Maneuver::Move
            && is_own_or_empty
            && self.draft.destination != Some(hex)
        {
            (self.draft.destination, self.draft.facing) = (Some(hex), None);
            return Ok(None);
        }
        Ok(Some(action))
    }

    fn turn(&mut self, sides: i32, planner: Planner) -> Result<(), Refusal> {
        let hex = self.draft.destination.unwrap_or(planner.me.pose.hex);
        let now = match self.draft.destination {
            Some(_) => planner.move_to(hex)?.facing,
            None => None,
        };
        let facing = Some(now.unwrap_or(planner.me.pose.facing).turned(sides));
        let draft = Draft { destination: Some(hex), facing, ..self.draft };
        Planner { draft, ..planner }.move_to(hex)?;
        self.draft = draft;
        Ok(())
    }

    fn hear_on_defence(&mut self, order: &Order, view: &BoutView, blow: &Blow) {
        let here = view.fighter(blow.target).pose.hex;
        let ways = ways_back(view, blow);
        self.retreat = match *order {
            Order::ToggleRetreat if self.retreat.is_none() => ways.first().copied(),
            Order::ToggleRetreat | Order::Cancel => None,
            Order::Turn(sides) if sides < 0 => after(ways.into_iter().rev(), self.retreat),
            Order::Turn(_) => after(ways.into_iter(), self.retreat),
            Order::Click(hex) => ways
                .into_iter()
                .find(|&way| here + way.offset() == hex && self.retreat != Some(way)),
            _ => self.retreat,
        };
    }
}

/// The ways he may retreat, starting with the one that leaves fewest foes next to him.
fn ways_back(view: &BoutView, blow: &Blow) -> Vec<Facing> {
    let me = view.fighter(blow.target);
    let mut ways: Vec<_> = view.retreats(blow).collect();
    ways.sort_by_key(|way| {
        view.foes_of(me)
            .filter(|foe| foe.pose.hex.distance_to(me.pose.hex + way.offset()) == 1)
            .count()
    });
    ways
}

/// The most that any of his melee weapons allows, with a determined All-Out Attack behind it.
pub fn most_deceptive(me: &Fighter) -> u8 {
    let melee = (0..=u8::MAX).zip(&me.sheet.attacks).filter(|(_, weapon)| !weapon.is_missile());
    let bonus =
        me.rules.combat.all_out_melee + me.turn_state.evaluation.map_or(0, |edge| edge.bonus);
    melee
        .map(|(weapon, _)| me.most_deceptive(me.weapon_target::<i32>(weapon) + bonus))
        .max()
        .unwrap_or(0)
}

/// The item after `current`, going round; the first if `current` is not among them.
fn after<T: PartialEq + Copy>(
    mut items: impl Iterator<Item = T> + Clone,
    current: Option<T>,
) -> Option<T> {
    items.clone().skip_while(|&item| Some(item) != current).nth(1).or_else(|| items.next())
}

/// No hex lies straight above another, so up and down zigzag along a column.
fn nudged(hex: Hex, way: IVec2) -> Hex {
    let row = hex.y + way.y;
    let column = hex.x + hex.y.div_euclid(2) + way.x;
    Hex::new(column - row.div_euclid(2), row)
}

//! What a player has ordered so far in answer to the open question.

use bevy::prelude::*;

use super::d20_planner::{ActDraft, ActPlanner, Means};
use super::maneuver_option::ManeuverOption;
use super::planner::{TurnDraft, TurnPlanner};
use crate::board::{Facing, Hex};
use crate::combat::d20::Act;
use crate::combat::{
    Action, BoutView, Choice, Fighter, FighterId, IncomingBlow, Maneuver, Question, Refusal,
};

#[derive(Message, Clone, Debug, Default, PartialEq)]
pub enum Order {
    /// Selects a maneuver, or makes it if it needs no target or already has one.
    Pick(ManeuverOption),
    Click(Hex),
    /// A click, except that the first tap on another fighter only shows what it would come to.
    Tap(Hex),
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

    /// Aims an attack or a feature of a d20 turn, or uses it if it is aimed or needs no aim.
    PickMeans(Means),
    NextSlot,
    ToggleSingleAttack,
    /// Acts of a d20 turn, one after another.
    Do(Vec<Act>),

    ToggleMenu,
    Answer(Choice),
    /// Something that was offered greyed out, and why.
    Refused(Refusal),
    TakeBack,
    /// Lets the side's doctrine answer this once.
    Delegate,
    /// Leaves this kind of question to a standing order from now on.
    StopAsking,
}

#[derive(Resource, Debug, Default)]
pub struct OrderState {
    /// The bout's position, which says which question this is about.
    pub position: usize,
    pub draft: TurnDraft,
    pub act_draft: ActDraft,
    /// There is room for only a few buttons.
    pub is_on_phone: bool,
    /// The keyboard's cursor.
    pub cursor: Option<Hex>,
    pub is_menu_open: bool,
    pub selected: Option<usize>,
    /// The way to give ground, if he has picked one.
    pub retreat: Option<Facing>,
}

impl OrderState {
    pub fn planner<'a, 's>(
        &self,
        view: &'a BoutView<'s>,
        me: &'a Fighter<'s>,
    ) -> TurnPlanner<'a, 's> {
        TurnPlanner { view, me, draft: self.draft }
    }

    pub fn act_planner<'a, 's>(
        &self,
        view: &'a BoutView<'s>,
        who: FighterId,
    ) -> ActPlanner<'a, 's> {
        ActPlanner { view, me: view.fighter(who), draft: self.act_draft }
    }

    /// Moves the cursor over the map. If there is none, it sets out from `start`.
    pub fn move_cursor(&mut self, way: IVec2, start: Hex, view: &BoutView) {
        let hex = neighbour_on_screen(self.cursor.unwrap_or(start), way);
        self.cursor = view.setup.map.terrain(hex).map(|_| hex).or(self.cursor);
    }

    /// The way that he would give ground before `blow`: the one that he has picked, or else the safest.
    pub fn way_back(&self, view: &BoutView, blow: &IncomingBlow) -> Option<Facing> {
        self.retreat.or_else(|| retreat_directions(view, blow).first().copied())
    }

    /// Returns the choice, if the order completed one.
    pub fn apply(
        &mut self,
        order: Order,
        view: &BoutView,
        question: &Question,
    ) -> Result<Option<Choice>, Refusal> {
        match (order, question) {
            (Order::Answer(choice), _) => return Ok(Some(choice)),
            (Order::Refused(refusal), _) => return Err(refusal),
            (Order::Tap(hex), Question::Maneuver(who))
                if self.cursor != Some(hex)
                    && view.occupant(hex).is_some_and(|occupant| occupant.id != *who) =>
            {
                self.cursor = Some(hex);
                self.is_menu_open = false;
            }
            (Order::Tap(hex), _) => {
                self.cursor = None;
                return self.apply(Order::Click(hex), view, question);
            }
            (Order::Select(index), _) => self.selected = Some(index),
            (Order::ToggleEffort, _) => self.draft.effort = !self.draft.effort,
            (order, Question::Maneuver(who)) => {
                let planner = self.planner(view, view.fighter(*who));
                return Ok(self.apply_to_turn(&order, planner)?.map(Choice::Act));
            }
            (order, Question::Defence(blow)) => self.apply_to_defence(&order, view, blow),
            (
                _,
                Question::Dilemma(_)
                | Question::Bonus(_)
                | Question::Soak(_)
                | Question::Reaction(_),
            ) => {}
        }
        Ok(None)
    }

    fn apply_to_turn(
        &mut self,
        order: &Order,
        planner: TurnPlanner,
    ) -> Result<Option<Action>, Refusal> {
        let was_menu_open = std::mem::take(&mut self.is_menu_open);
        self.selected = None;
        let me = planner.me;
        match *order {
            Order::Cancel | Order::Click(_) if was_menu_open => {}
            Order::ToggleMenu => self.is_menu_open = !was_menu_open,
            Order::Pick(option) => return self.pick(option, planner),
            Order::Click(hex) => return self.click(hex, planner),
            Order::Confirm => {
                return match self.cursor.or(self.draft.destination) {
                    Some(hex) => self.click(hex, planner),
                    None => self.pick(self.draft.option, planner),
                };
            }
            Order::Cancel | Order::TakeBack => {
                *self = Self { position: self.position, ..default() }
            }
            Order::Cursor(way) => {
                self.move_cursor(way, self.draft.destination.unwrap_or(me.pose.hex), planner.view);
            }
            Order::NextTarget => {
                let targets = planner.targets(self.draft.targeted_option());
                self.cursor = next_after(targets.iter().map(|other| other.pose.hex), self.cursor);
            }
            Order::Turn(sides) => self.turn(sides, planner)?,
            Order::NextWeapon => {
                let weapons = (0..=u8::MAX).take(me.sheet.attacks.len()).map(Some);
                self.draft.weapon =
                    next_after(weapons.chain([None]), Some(self.draft.weapon)).flatten();
            }
            Order::MoreDeceptive => {
                let points = (0..=most_deceptive(me)).map(Some);
                self.draft.deceptive =
                    next_after(points.chain([None]), Some(self.draft.deceptive)).flatten();
            }
            _ => {}
        }
        Ok(None)
    }

    fn pick(
        &mut self,
        option: ManeuverOption,
        planner: TurnPlanner,
    ) -> Result<Option<Action>, Refusal> {
        if option == ManeuverOption::Move && self.draft.destination.is_none() {
            self.draft.option = option;
            self.cursor = Some(planner.me.pose.hex);
            return Ok(None);
        }
        if !option.needs_target() {
            return planner.plan(option).map(Some);
        }
        let pointed_at = self.cursor.and_then(|hex| planner.view.occupant(hex));
        if let Some(other) = pointed_at
            .filter(|other| self.draft.option == option && option.can_target(planner.me, other))
        {
            return planner.click_on(other.pose.hex).map(Some);
        }
        planner.plan(option)?;
        self.draft.option = option;
        self.cursor = planner.targets(option).first().map(|other| other.pose.hex);
        Ok(None)
    }

    /// The first click on a hex only plans the move, so that an attack or a facing can be added.
    fn click(&mut self, hex: Hex, planner: TurnPlanner) -> Result<Option<Action>, Refusal> {
        let action = planner.click_on(hex)?;
        let is_own_or_empty =
            planner.view.occupant(hex).is_none_or(|other| other.id == planner.me.id);
        if action.maneuver == Maneuver::Move
            && is_own_or_empty
            && self.draft.destination != Some(hex)
        {
            self.draft.destination = Some(hex);
            self.draft.facing = None;
            return Ok(None);
        }
        Ok(Some(action))
    }

    fn turn(&mut self, sides: i32, planner: TurnPlanner) -> Result<(), Refusal> {
        let hex = self.draft.destination.unwrap_or(planner.me.pose.hex);
        let now = match self.draft.destination {
            Some(_) => planner.move_to(hex)?.facing,
            None => None,
        };
        let facing = Some(now.unwrap_or(planner.me.pose.facing).turned(sides));
        let draft = TurnDraft { destination: Some(hex), facing, ..self.draft };
        TurnPlanner { draft, ..planner }.move_to(hex)?;
        self.draft = draft;
        Ok(())
    }

    fn apply_to_defence(&mut self, order: &Order, view: &BoutView, blow: &IncomingBlow) {
        let here = view.fighter(blow.target).pose.hex;
        let ways = retreat_directions(view, blow);
        let now = self.way_back(view, blow);
        let picked = match *order {
            Order::Turn(sides) if sides < 0 => next_after(ways.into_iter().rev(), now),
            Order::Turn(_) => next_after(ways.into_iter(), now),
            Order::Click(hex) => ways.into_iter().find(|&way| here + way.offset() == hex),
            _ => None,
        };
        self.retreat = picked.or(now);
    }
}

/// The ways that the defender may retreat, starting with the one next to the fewest foes.
fn retreat_directions(view: &BoutView, blow: &IncomingBlow) -> Vec<Facing> {
    let me = view.fighter(blow.target);
    let mut ways: Vec<_> = view.retreats(blow).collect();
    ways.sort_by_key(|way| {
        view.foes_of(me)
            .filter(|foe| foe.pose.hex.distance_to(me.pose.hex + way.offset()) == 1)
            .count()
    });
    ways
}

/// The most points of Deceptive Attack that any melee weapon allows, in an All-Out Attack.
pub fn most_deceptive(me: &Fighter) -> u8 {
    let melee = (0..=u8::MAX).zip(&me.sheet.attacks).filter(|(_, weapon)| !weapon.is_missile());
    let bonus =
        me.rules.combat.all_out_melee + me.turn_state.evaluation.map_or(0, |edge| edge.bonus);
    let most = melee.map(|(weapon, _)| me.most_deceptive(me.weapon_target::<i32>(weapon) + bonus));
    most.max().unwrap_or(0)
}

/// The item after `current`, going round; the first if `current` is not among them.
pub fn next_after<T: PartialEq + Copy>(
    mut items: impl Iterator<Item = T> + Clone,
    current: Option<T>,
) -> Option<T> {
    items.clone().skip_while(|&item| Some(item) != current).nth(1).or_else(|| items.next())
}

/// No hex lies straight above another, so up and down zigzag along a column.
fn neighbour_on_screen(hex: Hex, way: IVec2) -> Hex {
    let row = hex.y + way.y;
    let column = hex.x + hex.y.div_euclid(2) + way.x;
    Hex::new(column - row.div_euclid(2), row)
}

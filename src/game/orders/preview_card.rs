//! The card that shows what a choice would come to: its odds, every modifier, and its cost.
//!
//! Nothing is worked out here. The numbers are the engine's own previews, put into words.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::cost_lines::{FatigueCostLine, fatigue_costs};
use super::highlights::threatens;
use super::maneuver_option::ManeuverOption;
use crate::combat::{
    Action, ActionCost, AllOut, AttackOdds, BoutView, Defence, Fighter, IncomingBlow, Maneuver,
    Preview, RollTarget, TargetSum, Undefended, is_fatigue_modifier, success_chance,
};
use crate::dice::signed;
use crate::game::ui::{percent, theme, widgets};
use crate::table::{TrackEffect, capitalised, key_as_title, key_as_words};

pub const CARD_WIDTH: f32 = 256.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PreviewCard {
    pub title: String,
    /// The chance that it works, in large type.
    pub chance: Option<f32>,
    /// What it rises to if a person defends less well than he could.
    pub chance_at_most: Option<f32>,
    pub rows: Vec<PreviewRow>,
    pub note: Option<String>,
    pub costs: Vec<FatigueCostLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PreviewRow {
    pub label: String,
    pub value: String,
    colour: Color32,
}

impl PreviewCard {
    pub fn plain(title: impl Into<String>, note: impl ToString) -> Self {
        Self { title: title.into(), note: Some(note.to_string()), ..Self::default() }
    }

    /// The card for a legal action.
    pub fn of_action(view: &BoutView, me: &Fighter, action: &Action) -> Self {
        let title = maneuver_title(view, me, action.maneuver);
        let preview = match view.preview(me, action) {
            Ok(preview) => preview,
            Err(refusal) => return Self::plain(title, refusal),
        };
        let mut card = Self {
            title,
            note: maneuver_note(me, action.maneuver),
            costs: fatigue_costs(me, &preview.action_cost),
            ..Self::default()
        };
        card.add_walk(view, me, action, &preview);
        if preview.stays_up < 1.0 {
            card.add_roll_to_stay_up(preview.stays_up);
        }
        if let Some(roll) = &preview.roll {
            card.add_target(me, "Skill", roll);
            if preview.attack.is_none() {
                let chance = success_chance(roll.total());
                card.add(format!("Succeeds on {} or less", roll.total()), percent(chance.into()));
                card.chance = matches!(action.maneuver, Maneuver::Cast { .. })
                    .then_some(chance * preview.stays_up);
            }
        }
        if let Some((roll, odds)) = preview.roll.as_ref().zip(preview.attack.as_ref()) {
            card.add(format!("Hits on {} or less", roll.total()), percent(odds.hit.into()));
        }
        card.add_bonuses_on_sale(me, &preview.action_cost);
        if let Some(odds) = &preview.attack {
            card.add_attack(view, odds);
        }
        if let Some(strike) = action.maneuver.strike() {
            if me.extra_attacks(strike.weapon) > 0 {
                card.add("Extra attacks like it", me.extra_attacks(strike.weapon));
            }
            if let Some(shots) = me.shots_left(strike.weapon) {
                card.add("Shots left after this one", shots - 1);
            }
            if me.weapon(strike.weapon).thrown {
                card.add("Left after this throw", me.weapons_left(strike.weapon) - 1);
            }
        }
        card
    }

    pub fn of_defence(me: &Fighter, blow: &IncomingBlow, defence: Defence) -> Self {
        let title = capitalised(&defence_in_words(defence));
        let target: RollTarget = match me.defence_target(blow, defence) {
            Ok(target) => target,
            Err(refusal) => return Self::plain(title, refusal),
        };
        let chance = success_chance(target.total());
        let cost = me.cost_of_defending(blow, defence);
        let costs = fatigue_costs(me, &cost);
        let stays_up = me.chance_to_stay_up_to_defend();
        let mut card = Self { title, chance: Some(stays_up * chance), costs, ..Self::default() };
        if me.must_stay_up_to_defend() {
            card.add_roll_to_stay_up(stays_up);
        }
        card.add_target(me, &key_as_title(defence.kind.name()), &target);
        card.add(format!("Saves him on {} or less", target.total()), percent(chance.into()));
        card.add_bonuses_on_sale(me, &cost);
        card
    }

    /// What he could raise the chance of the roll to. The card's own chance is with nothing bought.
    fn add_bonuses_on_sale(&mut self, me: &Fighter, act: &ActionCost) {
        for purchase in me.largest_purchases(act) {
            let Some((option, target)) = me.option(purchase.option).zip(act.target) else {
                continue;
            };
            let name = key_as_words(&option.transition.name);
            let label = if purchase.after {
                format!("With “{name}”, up to")
            } else {
                format!("With “{name}”")
            };
            let value = percent(purchase.chance_against(target).into());
            self.rows.push(PreviewRow { label, value, colour: theme::FRESH });
            let when = if purchase.after { "if it fails" } else { "before he rolls" };
            self.costs
                .push(FatigueCostLine::plain(format!("He may pay {when} ({name})"), theme::FRESH));
        }
    }

    pub fn add(&mut self, label: impl Into<String>, value: impl ToString) {
        let label = label.into();
        let value = value.to_string();
        self.rows.push(PreviewRow { label, value, colour: theme::TEXT });
    }

    /// The risk comes first among the costs, where the button itself shows it.
    fn add_roll_to_stay_up(&mut self, chance: f32) {
        self.add("First he must stay on his feet", percent(chance.into()));
        let risk = format!("{} to pass out in trying", percent((1.0 - chance).into()));
        self.costs.insert(0, FatigueCostLine::plain(risk, theme::SPENT));
    }

    fn add_walk(&mut self, view: &BoutView, me: &Fighter, action: &Action, preview: &Preview) {
        let walk = &preview.walk;
        match walk.hexes {
            0 => {}
            1 => self.add("Steps", "1 hex"),
            hexes => {
                self.add(if me.runs(walk) { "Runs" } else { "Walks" }, format!("{hexes} hexes"));
            }
        }
        if action.maneuver == Maneuver::Move {
            let budget = BoutView::budget(me, action.maneuver.kind().allowance(), walk.sidestepped);
            self.add("Movement spent", format!("{} of {budget}", walk.cost));
            let threats = view.foes_of(me).filter(|foe| threatens(view, foe, preview.pose.hex));
            let (ahead, behind): (Vec<&Fighter>, Vec<&Fighter>) =
                threats.partition(|foe| preview.pose.faces(foe.pose.hex));
            self.add("Foes a step from striking", ahead.len() + behind.len());
            if !behind.is_empty() {
                self.add("At his side or back", behind.len());
            }
        }
    }

    fn add_target(&mut self, me: &Fighter, base: &str, target: &RollTarget) {
        self.add(base, target.base);
        self.add_modifiers(me, target);
    }

    /// A row for each thing that is added to a number of `me`'s.
    pub fn add_modifiers(&mut self, me: &Fighter, target: &RollTarget) {
        for modifier in &target.modifiers {
            let table = me.table;
            let effect = table.effects.iter().find(|effect| effect.source == modifier.source);
            let label = match effect.and_then(TrackEffect::track) {
                Some(id) => format!(
                    "{}, at {}",
                    table.track(id).title,
                    table.track(id).label(me.fatigue_state()[id])
                ),
                None => key_as_title(&modifier.source),
            };
            let is_fatigue = is_fatigue_modifier(&modifier.source, table);
            let colour = if is_fatigue { theme::TIRED } else { theme::TEXT };
            self.rows.push(PreviewRow { label, value: signed(modifier.value), colour });
        }
    }

    fn add_attack(&mut self, view: &BoutView, odds: &AttackOdds) {
        self.chance = Some(odds.lands);
        self.chance_at_most = Some(odds.lands_at_most);
        match &odds.defence {
            Ok((defence, target)) => {
                let chance = success_chance(target.total());
                let which = if odds.is_foreseen { "His defence" } else { "His best defence" };
                let label = format!("{which}: {} {}", defence.kind.name(), target.total());
                self.add(label, percent(chance.into()));
                for modifier in &target.modifiers {
                    let label = format!("    {}", key_as_words(&modifier.source));
                    let value = signed(modifier.value);
                    self.rows.push(PreviewRow { label, value, colour: theme::MUTED });
                }
                let foe = view.fighter(odds.blow.target);
                let purchases = foe.largest_purchases(&foe.defence_cost(*defence)).into_iter();
                let best = purchases
                    .map(|purchase| purchase.chance_against(target.total()))
                    .reduce(f32::max);
                if let Some(chance) = best {
                    self.add("    if he pays, up to", percent(chance.into()));
                }
            }
            Err(Undefended::FromBehind) => self.add("From behind", "no defence"),
            Err(Undefended::AllOut) => self.add("He went all out", "no defence"),
            Err(Undefended::Declined) => self.add("He will save his breath", "no defence"),
            Err(_) => self.add("He is out of breath", "no defence"),
        }
        if view.setup.victory.touches.is_none() {
            self.add("Injury if it lands", format!("about {:.0}", odds.harm.mean_injury));
            if odds.harm.mean_soaked > 0.0 {
                self.add("Soaked before that", format!("about {:.0}", odds.harm.mean_soaked));
            }
            self.add("Takes him to 0 HP", percent(odds.drops.into()));
        }
    }

    /// "20%", or "12–20%" where it depends on what a person chooses. Empty if it has no chance.
    pub fn chance_in_words(&self) -> String {
        let [least, most] = [self.chance, self.chance_at_most]
            .map(|chance| chance.map(|chance| percent(chance.into())));
        match (least, most) {
            (Some(least), Some(most)) if least != most => {
                format!("{}–{most}", least.trim_end_matches('%'))
            }
            (least, _) => least.unwrap_or_default(),
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.set_width(CARD_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let chance = self.chance_in_words();
        widgets::row(ui, theme::bold(&self.title), theme::heading(chance).color(theme::TIRED));
        ui.add_space(2.0);
        for row in &self.rows {
            let value = theme::bold(&row.value).size(13.0).color(row.colour);
            widgets::row(ui, theme::muted(&row.label), value);
        }
        if let Some(note) = &self.note {
            ui.add_space(2.0);
            ui.label(RichText::new(note).size(13.0));
        }
        if !self.costs.is_empty() {
            ui.add(egui::Separator::default().spacing(10.0));
        }
        for cost in &self.costs {
            ui.horizontal(|ui| {
                if let Some(die) = cost.die {
                    ui.add(widgets::DieIcon::new(die, cost.colour).size(22.0));
                }
                let text = RichText::new(&cost.text).size(13.0).color(cost.colour);
                ui.add(egui::Label::new(text).wrap());
            });
        }
    }
}

/// "dodge hard, giving ground", where "hard" is for extra effort.
fn defence_in_words(Defence { kind, retreat, effort }: Defence) -> String {
    format!(
        "{}{}{}",
        kind.name(),
        if effort { " hard" } else { "" },
        if retreat.is_some() { ", giving ground" } else { "" }
    )
}

fn maneuver_title(view: &BoutView, me: &Fighter, maneuver: Maneuver) -> String {
    let verb = match maneuver {
        Maneuver::Attack(strike) => format!("{} at", key_as_title(&me.weapon(strike.weapon).name)),
        Maneuver::AllOutAttack(..) => "All out at".to_owned(),
        Maneuver::MoveAndAttack(_) => "Charge".to_owned(),
        Maneuver::Cast { spell, .. } => {
            format!("{} on", key_as_title(&me.sheet.spells[usize::from(spell)].name))
        }
        Maneuver::Aim { .. } => "Aim at".to_owned(),
        Maneuver::Reload { weapon } => ManeuverOption::Reload(weapon).title(me),
        Maneuver::Draw { weapon } => ManeuverOption::Draw(weapon).title(me),
        Maneuver::Drink { potion } => {
            format!("Drink {}", me.sheet.potions[usize::from(potion)].name)
        }
        _ => maneuver.kind().title().to_owned(),
    };
    match maneuver.target() {
        Some(target) => format!("{verb} {}", view.setup.name_of(target)),
        None => verb,
    }
}

/// What the maneuver is for, or what it gives up, for someone who has never read the rules.
fn maneuver_note(me: &Fighter, maneuver: Maneuver) -> Option<String> {
    let rules = &me.rules.combat;
    Some(match maneuver {
        Maneuver::AllOutAttack(_, AllOut::Double) => {
            "Two such blows, but no defence until his next turn.".into()
        }
        Maneuver::AllOutAttack(..) => "No defence until his next turn.".into(),
        Maneuver::MoveAndAttack(_) => {
            "Move and Attack: no parry or retreat until his next turn.".into()
        }
        Maneuver::Feint { .. } => {
            "What he wins this contest by comes off the foe's defence against his next attack."
                .into()
        }
        Maneuver::AllOutDefence(kind) => {
            format!("{} to {} until his next turn.", signed(rules.all_out_defence), kind.name())
        }
        Maneuver::Evaluate(_) => format!(
            "+1 to hit that foe next turn, building up to {}.",
            signed(rules.evaluate_limit)
        ),
        Maneuver::Aim { weapon, .. } => {
            format!(
                "{} to his next shot, and more for aiming longer. Defending spoils it.",
                signed(me.weapon(weapon).accuracy)
            )
        }
        Maneuver::Wait { .. } => {
            "He strikes the first foe who comes within reach. It is a rest only if nobody does."
                .into()
        }
        Maneuver::Reload { weapon } => {
            format!("Turns until it is ready: {}.", me.turns_to_reload(weapon))
        }
        Maneuver::Draw { .. } => {
            "Changing between a missile weapon and a melee weapon takes the turn.".into()
        }
        Maneuver::Drink { potion } => {
            let potion = &me.sheet.potions[usize::from(potion)];
            let points = format!("{:?}", potion.restores).to_uppercase();
            format!("Gives back {} {points}.", potion.amount)
        }
        Maneuver::StandUp => format!("Turns until he is on his feet: {}.", me.body.turns_to_stand),
        Maneuver::DoNothing => "He still defends himself.".into(),
        Maneuver::Attack(_) | Maneuver::Move | Maneuver::Cast { .. } | Maneuver::Use(_) => {
            return None;
        }
    })
}

//! A house rule's part of a fighter's table.
//!
//! A table is left out for a fighter who lacks its tag, or a track that it names.

use super::{
    AmountSpec, AmountText, ConditionSpec, Forbidden, HouseRule, LevelSpec, MaySpec, NumberOr,
    ShowsSpec, Takes, TestDice, TrackDie, TrackSpec, WhenSpec, WhileSpec,
};
use crate::combat::{FatigueEvent, FatigueRule, Sheet};
use crate::dice::{Die, Stream};
use crate::rulebook::StaminaRule;
use crate::table::{
    Amount, Check, FatigueEffects, FatigueOption, Gift, LevelRange, Shows, TableBuilder, Test,
    Track, TrackEffect, TrackId, Transition,
};

pub(super) fn add_house_rule(rule: &HouseRule, sheet: &Sheet, table: &mut TableBuilder) {
    for (name, spec) in &rule.tracks.0 {
        table.add_track(track(name.clone(), spec, sheet));
    }
    let mut compiler = Compiler { rule, sheet, table };
    for (name, spec) in &rule.when.0 {
        compiler.add_when(&format!("when.{name}"), spec);
    }
    for (name, spec) in &rule.while_.0 {
        compiler.add_while(format!("while.{name}"), spec);
    }
    for (name, spec) in &rule.may.0 {
        compiler.add_may(&format!("may.{name}"), spec);
    }
}

fn track(key: String, spec: &TrackSpec, sheet: &Sheet) -> Track {
    if let Some(levels) = &spec.levels {
        return Track::levels(key, levels);
    }
    if let Some(die) = spec.die {
        let on_his_sheet = sheet.stamina_die.unwrap_or(Die::D6).sides();
        return Track::die(key, die.sides().unwrap_or(on_his_sheet));
    }
    let points = match &spec.max {
        Some(NumberOr::Number(points)) => *points,
        Some(NumberOr::Text(formula)) => formula.size(sheet),
        None => 0,
    };
    Track::points(key, points)
}

struct Compiler<'a> {
    rule: &'a HouseRule,
    sheet: &'a Sheet,
    table: &'a mut TableBuilder,
}

impl Compiler<'_> {
    /// The conditions of a table, or `None` if it is not for this fighter.
    fn conditions(
        &self,
        enabled: Option<bool>,
        who: Option<&str>,
        condition: Option<&ConditionSpec>,
    ) -> Option<Vec<LevelRange>> {
        if enabled == Some(false) || who.is_some_and(|tag| !self.sheet.has_tag(tag)) {
            return None;
        }
        let Some(ConditionSpec { track, at_least, at_most }) = condition else {
            return Some(Vec::new());
        };
        Some(vec![self.range(track, at_least.as_ref(), at_most.as_ref())?])
    }

    fn range(
        &self,
        track: &str,
        at_least: Option<&LevelSpec>,
        at_most: Option<&LevelSpec>,
    ) -> Option<LevelRange> {
        let level = |named| self.rule.kind_of(track).level(named);
        let levels =
            at_least.map_or(Some(i32::MIN), level)?..=at_most.map_or(Some(i32::MAX), level)?;
        Some(LevelRange { track: self.table.track_named(track)?, levels })
    }

    fn add_count(&mut self, key: &str, top: i32) -> TrackId {
        self.table.add_track(Track::count(key.to_owned(), top))
    }

    fn add_when(&mut self, key: &str, spec: &WhenSpec) -> Option<()> {
        let conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let track = self.table.track_named(&spec.track)?;
        let mut transition = Transition {
            conditions,
            shows: spec.shows.map(Shows::from),
            must_pay: spec.must_pay == Some(true),
            ..Transition::new(key.to_owned())
                .on(spec.on.iter().flat_map(|event| event.host_events()))
                .tested_by(self.test(key, track, spec))
        };
        if let Some(every) = spec.every.filter(|&every| every > 1) {
            transition = transition.counted_on(self.add_count(key, every - 1));
        }
        if let Some(amount) = &spec.lose {
            transition = transition.lose(track, amount);
        }
        if let Some(amount) = &spec.gain {
            transition = transition.gain(track, amount);
        }
        // The die on his sheet rolls the same faces as under the built-in rule, which makes a paired
        // comparison with that rule tight.
        if spec.roll == Some(TestDice::Own) && self.is_the_die_on_his_sheet(&spec.track) {
            transition.stream = Stream::named(StaminaRule::KEY);
        }
        self.table.add_transition(transition);
        Some(())
    }

    fn test(&self, key: &str, track: TrackId, spec: &WhenSpec) -> Test {
        let fails_on = spec.fails_on.unwrap_or(1);
        match (spec.roll, spec.check) {
            (Some(TestDice::Own), _) => Test::OwnDie { track, fails_on },
            (Some(TestDice::Dice(dice)), _) => Test::Dice { dice: dice.into(), fails_on },
            (None, Some(attribute)) => {
                let check = Check::new(key.to_owned(), self.sheet.attribute(attribute));
                Test::Check(check.with_modifier(spec.modifier.unwrap_or(0)))
            }
            (None, None) => Test::None,
        }
    }

    fn is_the_die_on_his_sheet(&self, track: &str) -> bool {
        let mut tracks = self.rule.tracks.0.iter();
        tracks.any(|(name, spec)| name == track && spec.die == Some(TrackDie::StaminaDie))
    }

    fn add_while(&mut self, key: String, spec: &WhileSpec) -> Option<()> {
        let conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let mut effect = TrackEffect::new(key, spec.into());
        if let Some(track) = &spec.track {
            let range = self.range(track, spec.at_least.as_ref(), spec.at_most.as_ref())?;
            if let Some(levels) = spec.each {
                effect = effect.for_each(levels, range.track);
            }
            effect = effect.only_if(range);
        }
        self.table.add_effect(conditions.into_iter().fold(effect, TrackEffect::only_if));
        Some(())
    }

    fn add_may(&mut self, key: &str, spec: &MaySpec) -> Option<()> {
        let conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let mut transition = Transition { conditions, ..Transition::new(key.to_owned()) };
        if let Some(pay) = &spec.pay {
            transition = transition.lose(self.table.track_named(&pay.track)?, &pay.lose);
        }
        if spec.ally_within.is_none() {
            transition = transition.gain(self.table.track_named(&spec.track)?, &spec.gain);
        }
        let mut option = match spec.takes {
            Takes::Turn => FatigueOption::for_a_turn(transition),
            Takes::Nothing => FatigueOption::free(transition),
        };
        if let Some(range) = spec.ally_within {
            let track = spec.track.clone().into();
            option = option.giving(Gift { range, track, amount: (&spec.gain).into() });
        }
        if let Some(uses) = spec.uses {
            let uses = self.add_count(key, uses);
            let each_fight = Transition::new(key.to_owned()).on([FatigueEvent::FightStart]);
            self.table.add_transition(each_fight.gain(uses, Amount::All));
            option = option.limited_by(uses);
        }
        self.table.add_option(option);
        Some(())
    }
}

impl From<&AmountSpec> for Amount {
    fn from(spec: &AmountSpec) -> Self {
        match *spec {
            NumberOr::Number(levels) => Self::Fixed(levels),
            NumberOr::Text(AmountText::Dice(dice)) => dice.into(),
            NumberOr::Text(AmountText::All) => Self::All,
        }
    }
}

impl From<ShowsSpec> for Shows {
    fn from(spec: ShowsSpec) -> Self {
        match spec {
            ShowsSpec::Triple => Self::Triple,
            ShowsSpec::Double => Self::Double,
            ShowsSpec::Critical => Self::Critical,
        }
    }
}

impl From<&WhileSpec> for FatigueEffects {
    fn from(spec: &WhileSpec) -> Self {
        let forbids = |act| spec.cannot.iter().flatten().any(|&forbidden| forbidden == act);
        Self {
            actions: spec.attack.unwrap_or(0),
            defences: spec.defence.unwrap_or(0),
            damage: spec.damage.unwrap_or(0),
            movement: spec.movement.unwrap_or(0),
            checks: spec.checks.unwrap_or(0),
            cannot_attack: forbids(Forbidden::Attack),
            cannot_defend: forbids(Forbidden::Defence),
            cannot_retreat: forbids(Forbidden::Retreat),
            cannot_run: forbids(Forbidden::Run),
            must_rest: spec.must_rest == Some(true),
            out: spec.out == Some(true),
            ..Self::default()
        }
    }
}

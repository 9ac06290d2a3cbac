//! A house rule's part of a fighter's table.
//!
//! A table is left out for a fighter who lacks its tag, or a track that it names.

use super::{
    AmountSpec, AmountText, ConditionSpec, Forbidden, HouseRule, LevelSpec, MaySpec, NumberOr,
    ShowsSpec, Takes, TestDice, TrackDie, TrackSpec, WhenSpec, WhileSpec,
};
use crate::combat::{Exertion, FatigueEvent, Sheet};
use crate::dice::{Die, Stream};
use crate::fatigue::StaminaRule;
use crate::table::{
    Amount, Change, DiceOdds, EventSet, FatigueEffects, FatigueOption, FatigueTable, Gift, Level,
    LevelRange, Occasion, Scale, Shows, Test, Track, TrackEffect, TrackId, Transition,
    key_as_title,
};

pub(super) fn add_house_rule(rule: &HouseRule, sheet: &Sheet, table: &mut FatigueTable) {
    for (name, spec) in &rule.tracks.0 {
        table.add_track(track(name, spec, sheet));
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
    for index in 0..table.tracks.len() {
        mark_tired_and_spent(table, index);
    }
}

fn track(name: &str, spec: &TrackSpec, sheet: &Sheet) -> Track {
    let (key, title) = (name.to_owned(), key_as_title(name));
    match spec {
        TrackSpec { levels: Some(levels), .. } => {
            let named = levels.iter().rev().map(|label| Level { label: label.clone(), die: None });
            Track::new(key, title, Scale::Levels(named.collect()), levels.len() as i32 - 1)
        }
        TrackSpec { die: Some(die), .. } => Track::die(
            key,
            title,
            die.sides().unwrap_or(sheet.stamina_die.unwrap_or(Die::D6).sides()),
        ),
        TrackSpec { max, .. } => {
            let top = match max {
                Some(NumberOr::Number(points)) => *points,
                Some(NumberOr::Text(formula)) => formula.size(sheet),
                None => 0,
            };
            Track::new(key, title, Scale::Points, top)
        }
    }
}

struct Compiler<'a> {
    rule: &'a HouseRule,
    sheet: &'a Sheet,
    table: &'a mut FatigueTable,
}

impl Compiler<'_> {
    /// The conditions of a table, or `None` if it is not for this fighter.
    fn conditions(
        &self,
        enabled: Option<bool>,
        who: Option<&str>,
        condition: Option<&ConditionSpec>,
    ) -> Option<Vec<LevelRange>> {
        (enabled != Some(false) && who.is_none_or(|tag| self.sheet.has_tag(tag))).then_some(())?;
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
        self.table.add_track(Track::new(key.to_owned(), key_as_title(key), Scale::Count, top))
    }

    fn add_when(&mut self, key: &str, spec: &WhenSpec) -> Option<()> {
        let conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let track = self.table.track_named(&spec.track)?;
        let fails_on = spec.fails_on.unwrap_or(1);
        let test = match (spec.roll, spec.check) {
            (Some(TestDice::Own), _) => Test::OwnDie { track, fails_on },
            (Some(TestDice::Dice(dice)), _) => Test::Dice { dice: DiceOdds::new(dice), fails_on },
            (None, Some(attribute)) => Test::Check {
                attribute: self.sheet.attribute(attribute),
                modifier: spec.modifier.unwrap_or(0),
                fitness: None,
            },
            (None, None) => Test::None,
        };
        let events = EventSet::of(spec.on.iter().flat_map(|event| event.host_events()));
        let mut transition = Transition {
            conditions,
            shows: spec.shows.map(Shows::from),
            counter: spec
                .every
                .filter(|&every| every > 1)
                .map(|every| self.add_count(key, every - 1)),
            test,
            on_failure: Vec::from_iter(spec.lose.as_ref().map(|it| Change::lose(track, it.into()))),
            on_success: Vec::from_iter(spec.gain.as_ref().map(|it| Change::gain(track, it.into()))),
            must_pay: spec.must_pay == Some(true),
            ..Transition::new(HouseRule::KEY, key, events)
        };
        // The die on his sheet rolls the same faces as under the built-in rule, which makes a paired
        // comparison with that rule tight.
        let is_sheet_die = |(name, it): &(String, TrackSpec)| {
            *name == spec.track && it.die == Some(TrackDie::StaminaDie)
        };
        if spec.roll == Some(TestDice::Own) && self.rule.tracks.0.iter().any(is_sheet_die) {
            transition.stream = Stream::named(StaminaRule::KEY);
        }
        self.table.add_transition(transition);
        Some(())
    }

    fn add_while(&mut self, key: String, spec: &WhileSpec) -> Option<()> {
        let mut conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let mut each = None;
        if let Some(track) = &spec.track {
            let range = self.range(track, spec.at_least.as_ref(), spec.at_most.as_ref())?;
            each = spec.each.map(|each| (range.track, each));
            conditions.insert(0, range);
        }
        self.table.effects.push(TrackEffect {
            source: key.into(),
            conditions,
            each,
            effects: spec.into(),
        });
        Some(())
    }

    fn add_may(&mut self, key: &str, spec: &MaySpec) -> Option<()> {
        let conditions =
            self.conditions(spec.enabled, spec.who.as_deref(), spec.condition.as_ref())?;
        let mut transition =
            Transition { conditions, ..Transition::new(HouseRule::KEY, key, EventSet::default()) };
        if let Some(pay) = &spec.pay {
            let track = self.table.track_named(&pay.track)?;
            transition.on_failure.push(Change::lose(track, (&pay.lose).into()));
        }
        let amount = Amount::from(&spec.gain);
        let gift = if let Some(range) = spec.ally_within {
            Some(Gift { range, track: spec.track.clone().into(), amount })
        } else {
            transition.on_success.push(Change::gain(self.table.track_named(&spec.track)?, amount));
            None
        };
        let uses = spec.uses.map(|uses| self.add_count(key, uses));
        if let Some(uses) = uses {
            transition.on_failure.push(Change::lose(uses, Amount::Fixed(1)));
            self.table.add_transition(Transition {
                on_success: vec![Change::gain(uses, Amount::All)],
                ..Transition::new(HouseRule::KEY, key, EventSet::of([FatigueEvent::FightStart]))
            });
        }
        self.table.options.push(FatigueOption {
            takes_turn: spec.takes == Takes::Turn,
            uses,
            transition,
            gift,
        });
        Some(())
    }
}

/// He is tired from the first level at which a track harms him, and spent from the first at which
/// it stops him attacking, or else once it is empty and harms him.
fn mark_tired_and_spent(table: &mut FatigueTable, index: usize) {
    let (id, track, mut state) = (TrackId::Own(index), &table.tracks[index], table.fresh());
    let own = table.effects.iter().filter(|effect| effect.track() == Some(id));
    let mut highest_level_with = |holds: fn(&FatigueEffects) -> bool| {
        let levels = own.clone().filter(|effect| holds(&effect.effects)).filter_map(|effect| {
            let below_top = effect.each.map_or(1, |(_, each)| each);
            state[id] = (track.top - below_top).min(*effect.conditions.first()?.levels.end());
            effect.at(table, &state).map(|_| state[id])
        });
        levels.filter(|&level| level >= 0).max()
    };
    let (harmed, stopped) = (
        highest_level_with(FatigueEffects::harm),
        highest_level_with(FatigueEffects::stop_attacks),
    );
    let cannot_pay = |&level: &i32| {
        let mut state = table.fresh();
        state[id] = level;
        !table.pay(&mut state, Exertion::Attack, &Occasion::default())
    };
    let cannot_pay =
        (0..track.top).take_while(cannot_pay).last().filter(|_| !cannot_pay(&track.top));
    let emptied = table.effects_of(id, 0).harm().then_some(0);
    let track = &mut table.tracks[index];
    if track.is_shown() {
        track.tired_at = track.tired_at.max(harmed);
        track.spent_at = track.spent_at.max(stopped).max(cannot_pay).max(emptied);
    }
}

impl From<&AmountSpec> for Amount {
    fn from(spec: &AmountSpec) -> Self {
        match *spec {
            NumberOr::Number(levels) => Self::Fixed(levels),
            NumberOr::Text(AmountText::Dice(dice)) => Self::Rolled(DiceOdds::new(dice)),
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

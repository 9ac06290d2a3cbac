//! The `when` tables.

use super::{Compiler, SumPlace, numbers::difference};
use crate::combat::{FatigueEvent, FatigueRule};
use crate::dice::Stream;
use crate::rulebook::StaminaRule;
use crate::rulebook::house::{
    ConditionSpec, HouseEvent, RollPattern, RollTotals, ShowsSpec, TestDice, TrackDie, WhenSpec,
};
use crate::table::{Amount, Check, Formula, LevelRange, Shows, Test, Track, Transition, Variable};

impl Compiler<'_> {
    pub(super) fn add_when(&mut self, key: &str, spec: &WhenSpec) -> Option<()> {
        if !self.is_for_him(spec.enabled, spec.who.as_deref()) {
            return None;
        }
        let events = spec.on.iter().flat_map(|event| event.host_events());
        let mut transition = Transition {
            shows: spec.shows.map(Shows::from),
            must_pay: spec.must_pay == Some(true),
            ..self.with_test(Transition::new(key.to_owned()).on(events), spec)?
        };
        if let Some(condition) = &spec.condition {
            self.add_condition(&mut transition, condition)?;
        }
        let margin = if spec.has_test() { Variable::TestMargin } else { Variable::RollMargin };
        for change in spec.changes() {
            self.add_changes(&mut transition, &change, SumPlace { margin, ..SumPlace::EVENT })?;
        }
        if let Some(every) = &spec.every {
            let every = self.formula(&every.to_sum(), SumPlace::EVENT)?;
            self.add_counter(&mut transition, every);
        }
        match &spec.turns_without_rest {
            Some(turns) => {
                let turns = self.formula(&turns.to_sum(), SumPlace::SHEET)?.constant()?;
                self.add_after_turns_without_rest(transition, turns.max(0));
            }
            None => self.table.add_transition(transition),
        }
        Some(())
    }

    /// Adds `transition`, with a count of the hard turns that he can take before it begins to act.
    fn add_after_turns_without_rest(&mut self, transition: Transition, turns: i32) {
        let name = transition.name.clone();
        // The end of a turn of rest takes one like any other, so a rest gives one more than `turns`.
        let count =
            Track::count(format!("{name}.turns_without_rest"), turns + 1).starting_at(turns);
        let count = self.table.add_track(count);
        self.table.add_transition(transition.only_if(LevelRange::at_most(count, 0)));

        let on = |events: Vec<FatigueEvent>| Transition::new(name.clone()).on(events);
        self.table.add_transition(on(vec![FatigueEvent::TurnEnd]).lose(count, 1));
        self.table.add_transition(on(HouseEvent::Rest.host_events()).gain(count, Amount::All));
        self.table.add_transition(
            on(vec![FatigueEvent::FightStart]).lose(count, Amount::All).gain(count, turns),
        );
    }

    fn with_test(&self, transition: Transition, spec: &WhenSpec) -> Option<Transition> {
        let number = match (&spec.fails_on, &spec.modifier) {
            (Some(fails_on), _) => fails_on.to_sum(),
            (None, Some(modifier)) => modifier.to_sum(),
            (None, None) => i32::from(spec.roll.is_some()).into(),
        };
        let number = self.formula(&number, SumPlace::EVENT)?;
        let (fixed, test_modifier) = match number.constant() {
            Some(fixed) => (fixed, None),
            None => (0, Some(number)),
        };
        let test = match (spec.roll, spec.check) {
            (Some(TestDice::Own), _) => {
                Test::OwnDie { track: self.table.track_named(&spec.track)?, fails_on: fixed }
            }
            (Some(TestDice::Dice(dice)), _) => Test::Dice { dice: dice.into(), fails_on: fixed },
            (None, Some(attribute)) => {
                let dc = spec.dc.unwrap_or(Check::USUAL_DC);
                let check = Check::new(transition.name.clone(), attribute.target(self.sheet, dc));
                Test::Check(Check { dc, ..check.with_modifier(fixed) })
            }
            (None, None) => Test::None,
        };
        let mut transition = Transition {
            test_modifier,
            fails_high: spec.fails_high == Some(true),
            ..transition.tested_by(test)
        };
        // The die on his sheet rolls the same faces as under the built-in rule, which makes a paired
        // comparison with that rule tight.
        if spec.roll == Some(TestDice::Own) && self.is_the_die_on_his_sheet(&spec.track) {
            transition.stream = Stream::named(StaminaRule::KEY);
        }
        Some(transition)
    }

    fn is_the_die_on_his_sheet(&self, track: &str) -> bool {
        let mut tracks = self.rule.tracks.0.iter();
        tracks.any(|(name, spec)| name == track && spec.die == Some(TrackDie::StaminaDie))
    }

    /// An end of the range that depends on the event becomes a comparison, to be made each time.
    fn add_condition(&self, transition: &mut Transition, spec: &ConditionSpec) -> Option<()> {
        let track = self.table.track_named(&spec.track)?;
        let place = SumPlace { top: self.table.track(track).top, ..SumPlace::EVENT };
        let his_level = || Formula::Name(Variable::Level(track));
        if let Some(at_least) = &spec.at_least {
            let lowest = self.level(&spec.track, at_least, place)?;
            match lowest.constant() {
                Some(level) => transition.conditions.push(LevelRange::at_least(track, level)),
                None => transition.comparisons.push(difference(his_level(), lowest)),
            }
        }
        if let Some(at_most) = &spec.at_most {
            let highest = self.level(&spec.track, at_most, place)?;
            match highest.constant() {
                Some(level) => transition.conditions.push(LevelRange::at_most(track, level)),
                None => transition.comparisons.push(difference(highest, his_level())),
            }
        }
        Some(())
    }

    /// The count is long enough for the most that `every` can come to, and is cut short when it is less.
    fn add_counter(&mut self, transition: &mut Transition, every: Formula) {
        let bounds = every.bounds(&|variable| match *variable {
            Variable::Level(id) => self.table.track(id).bottom..=self.table.track(id).top,
            _ => 0..=0,
        });
        let longest = *bounds.end();
        if longest > 1 {
            transition.counter = Some(self.add_count(&transition.name, longest - 1));
            let varies = every.constant().is_none();
            transition.due_at = varies.then(|| difference(Formula::Number(longest), every));
        }
    }
}

impl From<ShowsSpec> for Shows {
    fn from(spec: ShowsSpec) -> Self {
        match spec {
            ShowsSpec::Pattern(RollPattern::Triple) => Self::Triple,
            ShowsSpec::Pattern(RollPattern::Double) => Self::Double,
            ShowsSpec::Pattern(RollPattern::Critical) => Self::Critical,
            ShowsSpec::Pattern(RollPattern::NoCriticalSuccess) => Self::NoCriticalSuccess,
            ShowsSpec::Totals(RollTotals { at_least, at_most }) => Self::Total {
                at_least: at_least.unwrap_or(i32::MIN),
                at_most: at_most.unwrap_or(i32::MAX),
            },
        }
    }
}

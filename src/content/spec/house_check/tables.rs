//! The `when` and `while` tables.

use super::{Checker, Fault, numbers::Allowed};
use crate::content::values::KeyPath;
use crate::rulebook::house::{
    NumberOr, RollTotals, ShowsSpec, SumScope, TestDice, TrackKind, WhenSpec, WhileSpec,
};

impl Checker<'_> {
    pub(super) fn when(&mut self, path: &KeyPath, spec: &mut WhenSpec) {
        let is_known = self.find_track(&path.key("track"), &mut spec.track);
        self.sums_of_when(path, spec);
        self.test(path, spec, is_known);
        self.price(path, spec);
        let totals = match spec.shows {
            Some(ShowsSpec::Totals(RollTotals { at_least, at_most })) => Some((at_least, at_most)),
            _ => None,
        };
        let faults = [
            Fault {
                is_so: spec.on.is_empty(),
                key: "on",
                message: "`on` names no event",
                help: "name one, as in on = \"attack\"",
            },
            Fault {
                is_so: spec.changes().all(|change| change.amounts().next().is_none()),
                key: "track",
                message: "this table moves nothing",
                help: "add `lose` or `gain`",
            },
            Fault {
                is_so: spec.shows.is_some() && !spec.on.iter().any(|event| event.has_roll()),
                key: "shows",
                message: "`shows` needs an event with a roll, and none of these has one",
                help: "attack, defence and hit are some that do",
            },
            Fault {
                is_so: totals == Some((None, None)),
                key: "shows",
                message: "`shows` needs `at_least` or `at_most`",
                help: "as in shows = { at_least = 16 }",
            },
            Fault {
                is_so: matches!(totals, Some((Some(least), Some(most))) if least > most),
                key: "shows",
                message: "no total is within both `at_least` and `at_most`",
                help: "swap them, or make a table for each end",
            },
        ];
        self.refuse_faults(path, faults);
    }

    fn sums_of_when(&mut self, path: &KeyPath, spec: &mut WhenSpec) {
        let has_test = spec.has_test();
        let before_the_test =
            Allowed { scope: SumScope::Event, events: &spec.on, ..Allowed::SHEET };
        self.condition(path, &mut spec.condition, before_the_test);

        let after_the_test = Allowed { test_margin: has_test, ..before_the_test };
        self.amount(&path.key("lose"), spec.lose.as_mut(), after_the_test);
        self.amount(&path.key("gain"), spec.gain.as_mut(), after_the_test);
        self.also(path, &mut spec.also, after_the_test, has_test);

        let plain = Allowed { shares: false, ..before_the_test };
        for (key, sum, allowed) in [
            (
                "every",
                spec.every.as_mut().and_then(NumberOr::text_mut),
                Allowed { events: &[], ..plain },
            ),
            (
                "turns_without_rest",
                spec.turns_without_rest.as_mut().and_then(NumberOr::text_mut),
                Allowed { shares: false, ..Allowed::SHEET },
            ),
            ("fails_on", spec.fails_on.as_mut().and_then(NumberOr::text_mut), plain),
            ("modifier", spec.modifier.as_mut().and_then(NumberOr::text_mut), plain),
        ] {
            if let Some(sum) = sum {
                self.sum(&path.key(key), sum, allowed);
            }
        }
    }

    fn test(&mut self, path: &KeyPath, spec: &WhenSpec, is_track_known: bool) {
        let WhenSpec { track, roll, check, .. } = spec;
        let is_no_die = is_track_known && self.declared.kind_of(track) != TrackKind::Die;
        let no_die = format!("`own` rolls the die that he is on, and `{track}` is not a die");
        let faults = [
            Fault {
                is_so: roll.is_some() && check.is_some(),
                key: "check",
                message: "a table can have one test, and this has both `roll` and `check`",
                help: "take one out, or make two tables",
            },
            Fault {
                is_so: *roll == Some(TestDice::Own) && is_no_die,
                key: "roll",
                message: &no_die,
                help: "name a die, as in roll = \"d20\"",
            },
            Fault {
                is_so: spec.fails_on.is_some() && roll.is_none(),
                key: "fails_on",
                message: "`fails_on` needs a `roll`",
                help: "add one, as in roll = \"d20\"",
            },
            Fault {
                is_so: spec.fails_high.is_some() && spec.fails_on.is_none(),
                key: "fails_high",
                message: "`fails_high` needs `fails_on`",
                help: "add it, as in fails_on = 5",
            },
            Fault {
                is_so: spec.dc.is_some() && check.is_none(),
                key: "dc",
                message: "`dc` needs a `check`",
                help: "add one, as in check = \"Con\"",
            },
            Fault {
                is_so: spec.modifier.is_some() && check.is_none(),
                key: "modifier",
                message: "`modifier` needs a `check`",
                help: "add one, as in check = \"HT\"",
            },
        ];
        self.refuse_faults(path, faults);
    }

    fn price(&mut self, path: &KeyPath, spec: &WhenSpec) {
        if spec.must_pay != Some(true) {
            return;
        }
        let mut losses: Vec<_> = spec.changes().filter_map(|change| change.lose).collect();
        let mut sums = losses.iter_mut().filter_map(|loss| loss.sum_mut());
        let goes_by_margin = !self.declared.declares("margin")
            && sums.any(|sum| sum.names().any(|name| name == "margin"));
        let faults = [
            Fault {
                is_so: spec.changes().all(|change| change.lose.is_none()),
                key: "must_pay",
                message: "`must_pay` needs a `lose`",
                help: "say what the act costs",
            },
            Fault {
                is_so: !spec.on.iter().any(|event| event.is_chosen()),
                key: "must_pay",
                message: "`must_pay` needs an act that he chooses, and none of these is one",
                help: "attack, defence and run are some that are",
            },
            Fault {
                is_so: goes_by_margin,
                key: "must_pay",
                message: "`must_pay` needs a price that is known before he acts, and `margin` is not",
                help: "put the part that goes by the margin in a table of its own",
            },
        ];
        self.refuse_faults(path, faults);
    }

    pub(super) fn while_(&mut self, path: &KeyPath, spec: &mut WhileSpec) {
        self.condition(path, &mut spec.condition, Allowed::SHEET);
        if spec.from_bottom.is_some() && spec.each.is_none() {
            self.refuse(
                &path.key("from_bottom"),
                "`from_bottom` needs `each`",
                "add it, as in each = 1",
            );
        }
        let has_levels = spec.at_most.is_some() || spec.at_least.is_some() || spec.each.is_some();
        match &mut spec.track {
            Some(track) if has_levels || spec.condition.is_some() => {
                self.range(path, track, [&mut spec.at_least, &mut spec.at_most], Allowed::SHEET);
            }
            Some(_) => {
                let message = "this table does not say at which levels it applies";
                self.refuse(&path.key("track"), message, "add `at_most`, `at_least` or `each`");
            }
            None if has_levels => self.refuse(
                path,
                "this table gives levels, but no `track`",
                "add the `track` that they are of",
            ),
            None => {}
        }
    }
}

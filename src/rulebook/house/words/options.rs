//! A `may` table in words.

use super::{fighter, phrases::Subject};
use crate::dice::signed;
use crate::rulebook::house::{HouseRule, MaySpec, SumScope, Takes};
use crate::table::{count_with_noun, key_as_title, listed};

impl HouseRule {
    pub fn may_in_words(&self, spec: &MaySpec) -> String {
        let events = listed(spec.on.iter().flatten().map(|event| event.words()), "or");
        let how = match spec.takes {
            Takes::Turn => "may spend his turn on this".to_owned(),
            Takes::Nothing => "may do this for free before his maneuver".to_owned(),
            Takes::Roll if spec.after == Some(true) => {
                format!("may do this when he {events} and sees the roll fail")
            }
            Takes::Roll => format!("may do this when he {events}, before he rolls"),
        };
        let uses = match spec.uses {
            None if spec.takes == Takes::Nothing => ", once a turn".to_owned(),
            None => String::new(),
            Some(1) => ", once a fight".to_owned(),
            Some(uses) => format!(", {uses} times a fight"),
        };
        let condition = self.condition_in_words(spec.condition.as_ref(), SumScope::Sheet);
        format!(
            "{} {how}{uses}{}: {}.{}",
            key_as_title(&fighter(spec.who.as_deref())),
            condition.map(|condition| format!(", while {condition}")).unwrap_or_default(),
            listed(self.what_an_option_does(spec), "and"),
            paying_several_times(spec),
        )
    }

    fn what_an_option_does(&self, spec: &MaySpec) -> Vec<String> {
        let mut phrases = Vec::new();
        if let Some(pay) = &spec.pay {
            phrases.push(self.change_in_words(
                Subject::HE,
                &pay.track,
                (&pay.lose, false),
                SumScope::Sheet,
            ));
        }
        if let (Some(hexes), Some(track), Some(gain)) = (spec.ally_within, &spec.track, &spec.gain)
        {
            phrases.push(format!(
                "he picks an ally within {}",
                count_with_noun(hexes, "hex", "hexes")
            ));
            phrases.push(self.change_in_words(
                Subject::THAT_ALLY,
                track,
                (gain, true),
                SumScope::Sheet,
            ));
        }
        phrases.extend(spec.bonus.map(|bonus| format!("he has {} to that roll", signed(bonus))));
        for change in spec.own_changes() {
            phrases.extend(change.amounts().map(|amount| {
                self.change_in_words(Subject::HE, &change.track, amount, SumScope::Sheet)
            }));
        }
        phrases
    }
}

fn paying_several_times(spec: &MaySpec) -> String {
    match spec.most_times_a_roll() {
        Some(1) => String::new(),
        Some(times) => format!(" He may pay up to {times} times for one roll."),
        None => " He pays as many times as it takes to succeed.".to_owned(),
    }
}

//! The `may` tables.

use super::{Checker, Fault, numbers::Allowed};
use crate::content::values::KeyPath;
use crate::rulebook::house::{MaySpec, NumberOr, Takes};

impl Checker<'_> {
    pub(super) fn may(&mut self, path: &KeyPath, spec: &mut MaySpec) {
        self.condition(path, &mut spec.condition, Allowed::SHEET);
        if let Some(track) = &mut spec.track {
            self.find_track(&path.key("track"), track);
        }
        if let Some(pay) = &mut spec.pay {
            self.find_track(&path.key("pay").key("track"), &mut pay.track);
            self.amount(&path.key("pay").key("lose"), Some(&mut pay.lose), Allowed::SHEET);
        }
        // A gift is worked out before it is known whose track it is for.
        let of_the_gain = Allowed { shares: spec.ally_within.is_none(), ..Allowed::SHEET };
        self.amount(&path.key("gain"), spec.gain.as_mut(), of_the_gain);
        self.amount(&path.key("lose"), spec.lose.as_mut(), Allowed::SHEET);
        self.also(path, &mut spec.also, Allowed::SHEET, false);

        if spec.takes == Takes::Roll {
            self.bonus_to_a_roll(path, spec);
        } else {
            self.change_of_a_track(path, spec);
        }
        if spec.takes != Takes::Turn && spec.uses.is_none() && !has_a_price(spec) {
            let message = "this is free and has no limit, so it could be taken for ever";
            let help = match spec.takes {
                Takes::Roll => "add `uses`, or make him `pay`",
                _ => "add `uses`, make him `pay` from another track, or have it take a \"turn\"",
            };
            self.refuse(&path.key("takes"), message, help);
        }
    }

    fn bonus_to_a_roll(&mut self, path: &KeyPath, spec: &MaySpec) {
        for (key, is_given) in [
            ("track", spec.track.is_some()),
            ("gain", spec.gain.is_some()),
            ("lose", spec.lose.is_some()),
            ("ally_within", spec.ally_within.is_some()),
        ] {
            if is_given {
                let message =
                    format!("an option that takes a roll gives a `bonus`, and has no `{key}`");
                self.refuse(&path.key(key), message, "its price goes under `pay`");
            }
        }
        let events = spec.on.as_deref().unwrap_or_default();
        let faults = [
            Fault {
                is_so: events.is_empty(),
                key: "takes",
                message: "this option does not say which rolls it is for",
                help: "add them, as in on = \"attack\"",
            },
            Fault {
                is_so: events.iter().any(|event| !event.can_have_a_bonus()),
                key: "on",
                message: "a bonus can be bought only for an attack, a defence, a feint, a spell or a power",
                help: "take the other events out",
            },
            Fault {
                is_so: spec.bonus.is_none(),
                key: "takes",
                message: "this option gives no bonus",
                help: "add one, as in bonus = 2",
            },
            Fault {
                is_so: spec.times_a_roll > spec.most_times_a_roll(),
                key: "times_a_roll",
                message: "he can pay several times only `after` a roll, and only a price with no dice in it",
                help: "add after = true and a plain price, or take this out",
            },
        ];
        self.refuse_faults(path, faults);
    }

    fn change_of_a_track(&mut self, path: &KeyPath, spec: &MaySpec) {
        for (key, is_given) in [
            ("on", spec.on.is_some()),
            ("bonus", spec.bonus.is_some()),
            ("after", spec.after.is_some()),
            ("times_a_roll", spec.times_a_roll.is_some()),
        ] {
            if is_given {
                let message = format!("`{key}` is for an option that takes a roll");
                self.refuse(&path.key(key), message, "write takes = \"roll\", or take it out");
            }
        }
        let faults = [
            Fault {
                is_so: spec.track.is_none(),
                key: "takes",
                message: "this option does not say which track it moves",
                help: "add `track`",
            },
            Fault {
                is_so: spec.gain.is_none() && spec.lose.is_none(),
                key: "takes",
                message: "this option gives nothing",
                help: "add `gain`, or for a track that counts up, `lose`",
            },
            Fault {
                is_so: spec.ally_within.is_some() && spec.lose.is_some(),
                key: "lose",
                message: "an ally can only be given a `gain`",
                help: "his own price goes under `pay`",
            },
        ];
        self.refuse_faults(path, faults);
    }
}

/// Whether he pays something that the option does not give straight back.
fn has_a_price(spec: &MaySpec) -> bool {
    let Some(pay) = spec.pay.as_ref().filter(|pay| pay.lose != NumberOr::Number(0)) else {
        return false;
    };
    let refunds = spec.own_changes().filter(|change| change.track == pay.track);
    refunds.filter_map(|change| change.gain).all(|gain| match (&pay.lose, gain) {
        (NumberOr::Number(lose), NumberOr::Number(gain)) => *lose > gain,
        _ => false,
    })
}

//! Whether a ruleset needs anything that a host lacks.

use serde_json::json;

use super::RulesetSpec;
use crate::combat::{FatigueRule, Host};
use crate::content::values::{Problem, Problems};
use crate::rulebook::house::{HouseEvent, HouseRule, RollPattern, ShowsSpec};
use crate::rulebook::{ActionPointsRule, TriplesRule};
use crate::table::Check;

/// What a rule needs, and the nearest thing that works without it.
type Lack = (String, String);

impl RulesetSpec {
    /// Refuses each part of it that cannot be played under `host`.
    pub fn check_fits(&self, host: Host) -> Result<(), Problems> {
        let house = self.house_rule().unwrap_or_default();
        let mut lacks = events_that_never_happen(&house, host);
        lacks.extend(match host {
            Host::ThreeD6 => lacks_of_3d6(&house),
            Host::D20 => self.lacks_of_d20(&house),
        });
        let mut problems = Problems::default();
        for (need, nearest) in lacks {
            let message = format!("`{}` cannot be played in a {host} fight: {need}", self.name);
            problems.keep(Err::<(), _>(Problem::new(message).help(nearest)));
        }
        problems.into_result(())
    }

    fn lacks_of_d20(&self, house: &HouseRule) -> Vec<Lack> {
        let mut lacks = Vec::new();
        let mut add = |applies: bool, need: &str, nearest: &str| {
            lacks.extend(applies.then(|| (need.to_owned(), nearest.to_owned())));
        };
        add(
            self.is_on(TriplesRule::KEY),
            "triples need three dice",
            "the nearest is `d20-natural-one`, which tires a fighter on a natural 1",
        );
        add(
            self.is_on(ActionPointsRule::KEY),
            "action points are bought with fatigue points, and it has none",
            "the nearest is `house-pool`, a pool of points that needs no FP",
        );
        let burns_fp = house.tracks.0.iter().any(|(_, track)| track.burn.is_some());
        let uses_the_track = !house.declares("fp") && (house.moves("fp") || house.reads("fp"));
        let written = json!(house).to_string();
        let is_in_a_sum =
            written.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "FP");
        // The `fp` table is the other host's own, so it matters only if the ruleset has nothing else.
        let is_only_about_fp = self.ruleset().is_ok_and(|rules| {
            let fp = rules.host.fp;
            rules.fatigue.is_empty() && (fp.after_fight || fp.allows_extra_effort())
        });
        add(
            burns_fp || uses_the_track || is_in_a_sum || is_only_about_fp,
            "it needs fatigue points, and d20 fighters have none",
            "give the rule a track of its own, such as `[tracks.reserve]` with `max = \"Con\"`",
        );
        for (name, when) in house.when.0.iter().filter(|(_, when)| when.enabled != Some(false)) {
            add(
                matches!(
                    when.shows,
                    Some(ShowsSpec::Pattern(RollPattern::Triple | RollPattern::Double))
                ),
                &format!("`when.{name}` waits for equal dice, and one die is rolled"),
                "the nearest is `shows = { at_most = 1 }`, a natural 1",
            );
            add(
                when.shows.is_some() && when.on == [HouseEvent::Defence],
                &format!("`when.{name}` reads a defence roll, and the defender rolls none"),
                "the nearest is `on = \"attacked\"`, which reads the attacker's roll",
            );
        }
        for (name, may) in house.may.0.iter().filter(|(_, may)| may.enabled != Some(false)) {
            add(
                may.on.as_deref() == Some(&[HouseEvent::Defence]),
                &format!("`may.{name}` adds to a defence roll, and the defender rolls none"),
                "the nearest is a `while` table with `defence`, which adds to AC",
            );
        }
        lacks
    }
}

fn lacks_of_3d6(house: &HouseRule) -> Vec<Lack> {
    let with_dc = house.when.0.iter().filter(|(_, when)| when.enabled != Some(false));
    let with_dc = with_dc.filter_map(|(name, when)| {
        let dc = when.dc?;
        let need = format!("`when.{name}` has a `dc`, and its checks have none");
        let nearest = match (Check::USUAL_DC - dc) / 2 {
            0 => "leave the `dc` out".to_owned(),
            modifier => format!("the nearest is `modifier = {modifier}`"),
        };
        Some((need, nearest))
    });
    let hindering = house.while_.0.iter().filter(|(_, effect)| {
        effect.enabled != Some(false) && effect.disadvantage.iter().flatten().next().is_some()
    });
    let hindering = hindering.map(|(name, _)| {
        let need = format!("`while.{name}` gives disadvantage, which needs a d20");
        (need, "the nearest is `attack = -2`, or `checks = -2`".to_owned())
    });
    with_dc.chain(hindering).collect()
}

/// A table that also waits for something that does happen is played, since it still means something.
fn events_that_never_happen(house: &HouseRule, host: Host) -> Vec<Lack> {
    let when = house.when.0.iter().filter(|(_, when)| when.enabled != Some(false));
    let when = when.map(|(name, when)| (format!("when.{name}"), &when.on[..]));
    let may = house.may.0.iter().filter(|(_, may)| may.enabled != Some(false));
    let may = may.filter_map(|(name, may)| Some((format!("may.{name}"), may.on.as_deref()?)));
    let lack = |(table, events): (String, &[HouseEvent])| {
        let stand_ins: Option<Vec<_>> =
            events.iter().map(|event| event.stand_in_under(host)).collect();
        let need = format!(
            "`{table}` is for when he {}, which never happens there",
            events.first()?.words()
        );
        Some((need, format!("the nearest is `on = {}`", json!(stand_ins?[0]))))
    };
    when.chain(may).filter_map(lack).collect()
}

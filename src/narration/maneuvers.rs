//! Putting a maneuver into words, as far as it was carried out.
//!
//! The log has a maneuver as it was declared. The fighter may then collapse, be struck down by a
//! waiting foe or slip on a ledge, so the events that follow decide what he is said to do.

use super::{Narrator, count_with_noun, key_as_words};
use crate::combat::{
    AllOut, ChosenStrike, Condition, Event, FighterId, Maneuver, MoveKind, Presence, Purpose,
    Weapon,
};

impl<'a> Narrator<'a> {
    /// What `who` does in the turn that begins at `entry`, having set out to move `planned` hexes.
    pub(super) fn describe_maneuver(
        self,
        who: FighterId,
        maneuver: Maneuver,
        planned: i32,
        entry: usize,
    ) -> String {
        let (moved, ran) = if planned > 0 { self.hexes_moved(who, entry) } else { (0, false) };
        // A turn that is still being played is taken to go as planned.
        let is_over = self.log[entry + 1..].iter().any(|later| ends_turn(&later.event));
        let hexes = if is_over { moved } else { planned };
        let gait = if ran { "runs" } else { "moves" };
        let movement = format!("{gait} {}", count_with_noun(hexes, "hex", "hexes"));

        let (verb, rest) = self.verb_and_rest(who, maneuver, planned, entry);
        let action = match maneuver {
            Maneuver::Move if hexes > 0 && hexes < planned => {
                return format!("{movement}, and is stopped short");
            }
            Maneuver::Move if hexes > 0 => return movement,
            Maneuver::DoNothing => {
                let rests = self.rest_of_turn(entry).any(
                    |event| matches!(*event, Event::Rested { who: rester, .. } if rester == who),
                );
                if rests { "rests" } else { "does nothing" }.to_owned()
            }
            _ if is_over
                && (hexes == 0 && planned > 0 || !self.is_carried_out(who, maneuver, entry)) =>
            {
                format!("is about to {verb} {rest}")
            }
            _ => format!("{verb}s {rest}"),
        };
        match hexes {
            0 => action,
            1 => format!("steps and {action}"),
            _ => format!("{movement} and {action}"),
        }
    }

    pub(super) fn describe_option(self, name: &str, ally: Option<FighterId>) -> String {
        let on = ally.map(|ally| format!(" on {}", self.name(ally)));
        key_as_words(name) + &on.unwrap_or_default()
    }

    pub(super) fn describe_triggered_wait(
        self,
        who: FighterId,
        foe: FighterId,
        entry: usize,
    ) -> String {
        let strikes = self.rest_of_turn(entry).find_map(|event| match *event {
            Event::Out { who: fallen, .. } if fallen == who => Some(false),
            _ => is_roll_to_act(event, who).then_some(true),
        });
        let verb = if strikes.unwrap_or(true) { "strikes" } else { "is about to strike" };
        format!("was waiting, and {verb} at {}", self.name(foe))
    }

    /// How far `mover` went in the turn that begins at `entry`, and whether he ran. A step through
    /// an ally's hex is not logged, so it is distances that are added up.
    fn hexes_moved(self, mover: FighterId, entry: usize) -> (i32, bool) {
        let hex_of = |event: &Event| match *event {
            Event::Entered { who, pose } | Event::Moved { who, pose, .. } => {
                (who == mover).then_some(pose.hex)
            }
            _ => None,
        };
        let mut last = self.log[..entry].iter().rev().find_map(|earlier| hex_of(&earlier.event));
        let mut hexes = 0;
        let mut ran = false;
        for event in self.rest_of_turn(entry) {
            let Some(hex) = hex_of(event) else { continue };
            if let Event::Moved { how: how @ (MoveKind::Walk | MoveKind::Run), .. } = *event {
                hexes += last.map_or(1, |last| last.distance_to(hex));
                ran |= how == MoveKind::Run;
            }
            last = Some(hex);
        }
        (hexes, ran)
    }

    fn is_carried_out(self, who: FighterId, maneuver: Maneuver, entry: usize) -> bool {
        let mut events = self.rest_of_turn(entry);
        if maneuver.strike().is_some()
            || matches!(maneuver, Maneuver::Feint { .. } | Maneuver::Cast { .. })
        {
            return events.any(|event| is_roll_to_act(event, who));
        }
        // Other maneuvers have no roll, and are carried out unless he goes down first.
        let carried_out = events.find_map(|event| match *event {
            Event::Rested { who: subject, .. }
            | Event::Condition { who: subject, on: false, .. }
                if subject == who =>
            {
                Some(true)
            }
            Event::Out { who: subject, presence } if subject == who => {
                Some(presence == Presence::Escaped)
            }
            Event::Condition { who: subject, condition: Condition::Stunned, .. }
                if subject == who =>
            {
                Some(false)
            }
            _ => None,
        });
        carried_out.unwrap_or(true)
    }

    /// A verb that takes a plain "s", and the rest of its phrase.
    fn verb_and_rest(
        self,
        who: FighterId,
        maneuver: Maneuver,
        hexes: i32,
        entry: usize,
    ) -> (&'static str, String) {
        let sheet = &self.setup.entrant(who).sheet;
        match maneuver {
            Maneuver::Attack(strike) => self.attack_words(who, strike, None),
            Maneuver::MoveAndAttack(strike) => self.attack_words(who, strike, Some("on the move")),
            Maneuver::AllOutAttack(strike, option) => {
                let manner = match option {
                    AllOut::Determined => "all-out",
                    AllOut::Strong => "all-out, for damage",
                    AllOut::Double => "all-out, twice",
                };
                self.attack_words(who, strike, Some(manner))
            }
            Maneuver::Feint { target, .. } => ("feint", format!("at {}", self.name(target))),
            Maneuver::AllOutDefence(kind) => ("hunker", format!("down to {}", kind.name())),
            Maneuver::Move if hexes == 0 => ("turn", "on the spot".into()),
            Maneuver::Move => ("move", count_with_noun(hexes, "hex", "hexes")),
            Maneuver::Evaluate(target) => ("size", format!("up {}", self.name(target))),
            Maneuver::Aim { target, .. } => ("aim", format!("at {}", self.name(target))),
            Maneuver::Wait { .. } => ("wait", "for a foe to close".into()),
            Maneuver::Reload { weapon } => {
                let is_missile =
                    sheet.attacks.get(usize::from(weapon)).is_none_or(Weapon::is_missile);
                let verb = if is_missile { "reload" } else { "recover" };
                (verb, self.weapon_name(who, weapon).into())
            }
            Maneuver::Draw { weapon } => {
                ("change", format!("to {}", self.weapon_name(who, weapon)))
            }
            Maneuver::Drink { potion } => {
                let potion = sheet.potions.get(usize::from(potion));
                ("drink", potion.map_or("a potion", |potion| &potion.name).into())
            }
            Maneuver::Cast { target, spell } => {
                let spell =
                    sheet.spells.get(usize::from(spell)).map_or("a spell", |spell| &spell.name);
                (
                    "cast",
                    format!(
                        "{spell} on {}",
                        if target == who { "self" } else { self.name(target) }
                    ),
                )
            }
            Maneuver::Use(chosen) => {
                let name = self.rest_of_turn(entry).find_map(|event| match event {
                    Event::OptionTaken { name, free: false, .. } => Some(&**name),
                    _ => None,
                });
                ("use", self.describe_option(name.unwrap_or("an option"), chosen.ally))
            }
            Maneuver::StandUp => ("struggle", "up".into()),
            Maneuver::DoNothing => ("rest", String::new()),
        }
    }

    fn attack_words(
        self,
        who: FighterId,
        strike: ChosenStrike,
        manner: Option<&str>,
    ) -> (&'static str, String) {
        let deceptive = (strike.deceptive > 0).then_some("deceptive");
        let effort = strike.effort.then_some("extra effort");
        let particulars = [Some(self.weapon_name(who, strike.weapon)), manner, deceptive, effort];
        let particulars: Vec<_> = particulars.into_iter().flatten().collect();
        let rest = format!("{} ({})", self.name(strike.target), particulars.join(", "));
        let weapon = self.setup.entrant(who).sheet.attacks.get(usize::from(strike.weapon));
        if weapon.is_some_and(Weapon::is_missile) {
            ("shoot", format!("at {rest}"))
        } else {
            ("attack", rest)
        }
    }

    /// The events that follow `entry` in its turn.
    fn rest_of_turn(self, entry: usize) -> impl Iterator<Item = &'a Event> {
        self.log[entry + 1..].iter().map(|later| &later.event).take_while(|event| !ends_turn(event))
    }

    /// A mid-bout edit may have removed the weapon from the sheet.
    fn weapon_name(self, who: FighterId, weapon: u8) -> &'a str {
        let weapons = &self.setup.entrant(who).sheet.attacks;
        weapons.get(usize::from(weapon)).map_or("a weapon", |weapon| &weapon.name)
    }
}

fn ends_turn(event: &Event) -> bool {
    matches!(event, Event::Turn { .. } | Event::Stage { .. } | Event::End { .. })
}

/// Whether `event` is a roll by `who` to attack, feint or cast.
fn is_roll_to_act(event: &Event, who: FighterId) -> bool {
    let Event::Roll(roll) = event else { return false };
    roll.who == who && matches!(roll.purpose, Purpose::Attack | Purpose::Feint | Purpose::Cast)
}

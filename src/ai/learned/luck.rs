//! How much of a bout's course was the dice, so that training does not credit it to the choices.
//!
//! A roll's luck is its result less its exact chance. That is zero on average, so taking it away in
//! any proportion leaves what a choice is worth unchanged, and only makes it easier to see.

use crate::combat::{Event, FighterId, LogEntry, Purpose, Setup, SideId};

/// Attacks, defences, rolls to stay in the fight, and damage.
const KINDS: usize = 4;

/// One side's luck in each kind of roll.
#[derive(Clone, Copy, Default)]
pub struct Luck([f32; KINDS]);

/// A least-squares estimate of what each kind of luck does to the chance of winning.
#[derive(Clone, Copy, Default)]
pub struct LuckModel {
    products: [f32; KINDS],
    squares: [f32; KINDS],
}

impl Luck {
    /// The luck of `side` in `entries`, each roll counting by the share of a side that was at stake.
    pub fn of(side: SideId, entries: &[LogEntry], setup: &Setup) -> Self {
        let mut luck = Self::default();
        for (kind, at_risk, gain) in
            entries.iter().filter_map(|entry| surprise(&entry.event, setup))
        {
            let their_side = setup.entrant(at_risk).side;
            let fighters =
                setup.entrants.iter().filter(|entrant| entrant.side == their_side).count();
            luck.0[kind] += if their_side == side { gain } else { -gain } / fighters as f32;
        }
        luck
    }

    /// The same, in a position with this `chance` of winning. Luck moves an even fight most.
    pub fn at(self, chance: f32) -> Self {
        Self(self.0.map(|luck| luck * chance * (1.0 - chance)))
    }
}

/// If `event` is a roll: its kind, who was at risk, and how much better it went for him than expected.
fn surprise(event: &Event, setup: &Setup) -> Option<(usize, FighterId, f32)> {
    match event {
        Event::Roll(roll) => {
            let (kind, at_risk, severity) = match (&roll.purpose, roll.against) {
                (Purpose::Attack, Some(foe)) => (0, foe, -severity(setup, roll.who, foe)),
                (Purpose::Defence, Some(foe)) => (1, roll.who, severity(setup, foe, roll.who)),
                (Purpose::MajorWound | Purpose::StayUp, _) => (2, roll.who, 1.0),
                _ => return None,
            };
            let surprise = f32::from(roll.as_thrown().success) - roll.chance();
            Some((kind, at_risk, surprise * severity))
        }
        Event::Damage { who, by: Some(attacker), dice, .. } => {
            let mut known =
                setup.entrant(*attacker).sheet.attacks.iter().map(|weapon| weapon.damage.dice);
            let sides = known.find(|known| usize::from(known.count()) == dice.len())?.sides();
            let spared = dice.iter().map(|&face| f32::from(sides + 1) / 2.0 - f32::from(face));
            Some((3, *who, spared.sum::<f32>() / setup.entrant(*who).sheet.hp.max(1) as f32))
        }
        _ => None,
    }
}

/// The share of the defender's HP that the attacker's heaviest blow takes, on average.
fn severity(setup: &Setup, attacker: FighterId, defender: FighterId) -> f32 {
    let attacks = &setup.entrant(attacker).sheet.attacks;
    let defender = &setup.entrant(defender).sheet;
    let injuries = attacks
        .iter()
        .map(|weapon| weapon.damage.injury(weapon.damage.dice.mean().ceil() as i32, defender.dr));
    let creature = setup.entrant(attacker).sheet.creature.iter();
    let of_creature = creature.flat_map(|own| &own.attacks).map(|own| own.damage.mean() as i32);
    let injury = injuries.chain(of_creature).max().unwrap_or(0).clamp(1, defender.hp.max(1));
    setup
        .victory
        .touches
        .map_or(injury as f32 / defender.hp.max(1) as f32, |touches| 1.0 / touches as f32)
}

impl LuckModel {
    pub fn worth(&self, luck: Luck) -> f32 {
        (0..KINDS)
            .map(|kind| luck.0[kind] * self.products[kind] / (self.squares[kind] + 1e-3))
            .sum()
    }

    /// Notes that `luck` came with this `change` in the chance of winning.
    pub fn observe(&mut self, luck: Luck, change: f32) {
        self.add(&Self {
            products: luck.0.map(|luck| luck * change),
            squares: luck.0.map(|luck| luck * luck),
        });
    }

    pub fn add(&mut self, other: &Self) {
        for kind in 0..KINDS {
            self.products[kind] += other.products[kind];
            self.squares[kind] += other.squares[kind];
        }
    }

    /// Lets what it has seen count for less, since the critic that judged it has changed.
    pub fn fade(&mut self) {
        self.products.iter_mut().chain(&mut self.squares).for_each(|sum| *sum *= 0.98);
    }
}

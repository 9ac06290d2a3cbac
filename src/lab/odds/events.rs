//! Exact odds read from a whole table, whatever rules went into it.

use serde::Serialize;
use strum::VariantArray;

use crate::combat::{Exertion, FatigueEvent, RestKind, Ruleset, Sheet};
use crate::dice::success_chance;
use crate::fatigue::house::HouseEvent;
use crate::table::{FatigueState, FatigueTable, Occasion, Outcomes, OwnRoll, TrackId};

/// The numbers of defences a round that are worked out.
const DEFENCES_A_ROUND: [u32; 4] = [0, 1, 2, 3];
/// The hit points that the wound in the list of events costs.
pub const INJURY: i32 = 3;

#[derive(Clone, Debug, Serialize)]
pub struct TableOdds {
    /// What each event does to a fighter who is fresh, or what it gives back to one at his lowest.
    pub events: Vec<EventOdds>,
    /// How a fight goes for one who never chooses to rest.
    pub paces: Vec<FightOdds>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EventOdds {
    pub event: HouseEvent,
    pub track: String,
    /// The level that it starts from.
    pub from: String,
    /// The chance that it moves the track, when any count of events has come round.
    pub chance: f64,
    pub mean_change: f64,
}

/// Each round he attacks if he can, and otherwise does nothing. Then he is attacked so many times,
/// defends against each, and is never hit. He takes no option.
#[derive(Clone, Debug, Serialize)]
pub struct FightOdds {
    pub defences_a_round: u32,
    /// The share of the fight's turns in which he cannot attack.
    pub turns_lost: f64,
    /// The mean change in his chance to hit in a round. A lost turn is a miss.
    pub hits_3d6: f64,
    /// The mean modifier to his defences.
    pub defence_penalty: f64,
    /// The chance that he is tired at the end of each round.
    pub tired_after: Vec<f64>,
    /// The chance that he is spent then.
    pub spent_after: Vec<f64>,
}

struct Model<'a> {
    table: FatigueTable,
    sheet: &'a Sheet,
    skill: i32,
}

impl TableOdds {
    pub fn new(rules: &Ruleset, sheet: &Sheet, skill: i32, rounds: u32) -> Self {
        let model = Model { table: rules.fatigue_table(sheet), sheet, skill };
        Self {
            events: model.events(),
            paces: DEFENCES_A_ROUND.map(|defences| model.fight(defences, rounds)).into(),
        }
    }
}

impl Model<'_> {
    /// Where `event` leads from `state`. One who is out of the fight stays as he is.
    fn after(&self, state: &FatigueState, event: impl Into<FatigueEvent>) -> Outcomes {
        let (event, effects) = (event.into(), self.table.effects_at(state));
        let target = match event {
            FatigueEvent::Exertion(Exertion::Defence) => self.sheet.dodge + effects.defences,
            _ => self.skill + effects.actions,
        };
        let occasion =
            Occasion { roll: OwnRoll::Against(target), injury: INJURY, ..Occasion::default() };
        let now = Outcomes::certain(state.clone());
        if effects.out { now } else { self.table.after(now, event, &occasion) }
    }

    fn can_pay(&self, state: &FatigueState, exertion: Exertion) -> bool {
        let mut paid = state.clone();
        self.table.pay(&mut paid, exertion, &Occasion::default()) && paid.fp > -self.sheet.fp
    }

    fn events(&self) -> Vec<EventOdds> {
        let mut odds = Vec::new();
        let mut due = self.table.fresh();
        self.table.transitions().iter().filter_map(|it| it.counter).for_each(|it| due[it] = 0);
        let shown = self.table.own_tracks().filter(|(_, track)| track.is_shown()).map(|(id, _)| id);
        for id in shown.chain([TrackId::Fp, TrackId::Hp]) {
            let track = self.table.track(id);
            let starting_at = |level| {
                let mut state = due.clone();
                state[id] = level;
                (!self.table.effects_at(&state).out).then_some(state)
            };
            let starts = [starting_at(track.top), (0..track.top).find_map(starting_at)];
            for &event in HouseEvent::VARIANTS.iter().filter(|&&event| self.is_worth_a_row(event)) {
                let mut moves = starts.iter().flatten().map(|from| {
                    let after = self.after(from, event.host_events()[0]);
                    let (chance, level) = (after.chance(|it| it[id] != from[id]), from[id]);
                    let mean_change = after.mean(|it| (it[id] - level).into());
                    EventOdds {
                        event,
                        track: track.key.to_string(),
                        from: track.label(level),
                        chance,
                        mean_change,
                    }
                });
                odds.extend(moves.find(|odds| odds.chance > 0.0));
            }
        }
        odds
    }

    /// An event that is part of a wider one needs no row if it does just the same.
    fn is_worth_a_row(&self, event: HouseEvent) -> bool {
        let wider = match event {
            HouseEvent::AllOutAttack => HouseEvent::Attack,
            HouseEvent::DoNothing | HouseEvent::Evaluate | HouseEvent::Wait => HouseEvent::Rest,
            _ => return true,
        };
        let transitions =
            |event: HouseEvent| self.table.on(event.host_events()[0]).map(std::ptr::from_ref);
        !transitions(event).eq(transitions(wider))
    }

    fn fight(&self, defences_a_round: u32, rounds: u32) -> FightOdds {
        let table = &self.table;
        let attacks = |state: &FatigueState| {
            !table.effects_at(state).stop_attacks() && self.can_pay(state, Exertion::Attack)
        };
        let hit_chance = |penalty| f64::from(success_chance(self.skill + penalty));
        let mut odds = FightOdds {
            defences_a_round,
            turns_lost: 0.0,
            hits_3d6: 0.0,
            defence_penalty: 0.0,
            tired_after: Vec::new(),
            spent_after: Vec::new(),
        };
        let (mut now, share) =
            (self.after(&table.fresh(), FatigueEvent::FightStart), 1.0 / f64::from(rounds));
        for _ in 0..rounds {
            let hits =
                now.mean(
                    |it| if attacks(it) { hit_chance(table.effects_at(it).actions) } else { 0.0 },
                );
            odds.turns_lost += share * now.chance(|state| !attacks(state));
            odds.hits_3d6 += share * (hits - hit_chance(0));
            now = now.then(|state| match table.effects_at(state) {
                _ if attacks(state) => self.after(state, Exertion::Attack),
                effects if effects.must_rest => self.after(state, RestKind::Forced),
                _ => self.after(state, RestKind::DoNothing),
            });
            now = now.then(|state| self.after(state, FatigueEvent::TurnEnd));
            odds.defence_penalty +=
                share * now.mean(|state| table.effects_at(state).defences.into());
            for _ in 0..defences_a_round {
                now = now.then(|state| self.after(state, Exertion::Attacked)).then(|state| {
                    if self.can_pay(state, Exertion::Defence)
                        && !table.effects_at(state).cannot_defend
                    {
                        self.after(state, Exertion::Defence)
                    } else {
                        Outcomes::certain(state.clone())
                    }
                });
            }
            now = now.then(|state| self.after(state, Exertion::RoundEnd));
            odds.tired_after.push(now.chance(|state| table.is_tired(state)));
            odds.spent_after.push(now.chance(|state| table.is_spent(state)));
        }
        odds
    }
}

//! Plays a house rule's transitions. Nothing that one does is itself an event, so none can set
//! another off.

use bevy_ecs::{prelude::*, query::QueryData};

use super::{HouseRule, note::TrackNote};
use crate::combat::{
    FatigueEvent, FatigueStatus, FighterRef, Happened, Note, OptionTaken, TableRoller,
};
use crate::fatigue::{
    ActionPointsRule, StaminaRule, action_points::ActionPoints, stamina::Stamina,
};
use crate::table::{FatigueState, Occasion, TrackId, TrackMove, Transition};

/// Everywhere that a fighter's tracks are kept, but for the host's own points.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct TrackedFighter {
    status: &'static mut FatigueStatus,
    stamina: Option<&'static mut Stamina>,
    action_points: Option<&'static mut ActionPoints>,
}

pub(super) fn play_when_tables(
    mut events: MessageReader<Happened>,
    mut fighters: Query<TrackedFighter>,
    mut roller: TableRoller,
) {
    for &Happened { who, event, ref occasion } in events.read() {
        let Ok(mut fighter) = fighters.get_mut(who.entity) else { continue };
        let (table, mut state) = (fighter.status.table().clone(), fighter.status.state().clone());
        for transition in table.on(event).filter(|it| it.rule == HouseRule::KEY) {
            fighter.play(who, transition, Some(event), occasion, &mut state, &mut roller);
        }
    }
}

pub(super) fn play_may_table(
    mut choices: MessageReader<OptionTaken>,
    mut fighters: Query<TrackedFighter>,
    mut roller: TableRoller,
) {
    for &OptionTaken { who, option, ally } in choices.read() {
        let Ok(table) = fighters.get(who.entity).map(|it| it.status.table().clone()) else {
            continue;
        };
        let option = &table.options[option];
        let gift = ally.and_then(|ally| {
            Some((ally, option.for_ally(fighters.get(ally.entity).ok()?.status.table())?))
        });
        for (who, transition) in [(who, &option.transition)]
            .into_iter()
            .chain(gift.as_ref().map(|(ally, gift)| (*ally, gift)))
        {
            if let Ok(mut fighter) = fighters.get_mut(who.entity) {
                let mut state = fighter.status.state().clone();
                fighter.play(who, transition, None, &Occasion::default(), &mut state, &mut roller);
            }
        }
    }
}

impl TrackedFighterItem<'_, '_> {
    /// Plays one transition. `state` runs ahead of his status in HP and FP, which the host changes
    /// only once the systems have finished.
    fn play(
        &mut self,
        who: FighterRef,
        transition: &Transition,
        event: Option<FatigueEvent>,
        occasion: &Occasion,
        state: &mut FatigueState,
        roller: &mut TableRoller,
    ) {
        let played = roller.play(who, self.status.table(), transition, state, occasion);
        let bout = &mut *roller.bout;
        if let Some(played) = &played {
            for note in TrackNote::all(self.status.table(), transition, event, played, state) {
                bout.note(Note::new(who.id, note).forced_if(played.forced));
            }
        }
        for &TrackMove { track, from, to, refills } in played.iter().flat_map(|it| &it.moves) {
            let (details, cause) =
                (self.status.table().track(track), || transition.name.to_string().into());
            if let Some(refill) = details.refill.filter(|_| refills > 0) {
                bout.change_fp_for(who, -refill.fp * refills, cause());
            }
            match (track, &*details.key, &mut self.stamina, &mut self.action_points) {
                (TrackId::Hp, ..) => bout.change_hp(who, to - from, cause()),
                (TrackId::Fp, ..) => bout.change_fp_for(who, to - from, cause()),
                _ if details.is_declared() => {}
                (_, StaminaRule::KEY, Some(stamina), _) => stamina.set_level(to),
                (_, ActionPointsRule::KEY, _, Some(pool)) => pool.points = to,
                _ => {}
            }
        }
        for track in (0..state.levels.len()).map(TrackId::Own) {
            if state[track] != self.status.state()[track] {
                self.status
                    .update(who, track, bout, |status| status.set_level(track, state[track]));
            }
        }
    }
}

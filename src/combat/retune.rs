//! Changing the rules and the fighters' numbers in the middle of a bout.

use std::sync::Arc;

use super::{
    Body, Bout, Engine, Fatigue, FighterTable, Setup, Sheet, Stamina,
    d20::Creature,
    fatigue::{LoggedLevels, level_changed},
};

impl Engine {
    /// Goes on with the same bout under the rules, the fighters' numbers and the ending of
    /// `wanted`. Wounds and lost FP are kept, and so is each track that a fighter still has.
    ///
    /// Returns false if part of `wanted` has to wait for another engine and another bout: a change
    /// to the map, the sides, the stages, who is fighting, where he starts, or how much he carries.
    /// The pending question may change, or be answered for a fighter who now has no choice.
    pub fn retune(&mut self, wanted: Arc<Setup>) -> bool {
        let setup = Arc::new(as_far_as_it_can_change(&self.setup, &wanted));
        let is_whole = setup.entrants == wanted.entrants
            && setup.map == wanted.map
            && setup.sides == wanted.sides
            && setup.stages == wanted.stages;
        self.replace_tables(&setup);
        self.install_rules(setup);
        self.log_all_levels();
        self.world.resource_mut::<Bout>().withdraw_question();
        self.run();
        is_whole
    }

    fn replace_tables(&mut self, setup: &Setup) {
        for who in setup.ids() {
            let table = FighterTable(Arc::new(setup.fatigue_table(who)));
            let old_table = self.component::<FighterTable>(who);
            let has_fallen = self.component::<Body>(who).presence.has_fallen();
            let mut stamina = self.component::<Stamina>(who).carried_over(old_table, &table);
            let fatigue = self.component::<Fatigue>(who).carried_over(&table, has_fallen);
            let mut state = stamina.state(&table, self.component(who), &fatigue);
            table.settle_caps(&mut state);
            stamina.levels = state.levels;
            let logged = LoggedLevels::of(&stamina, &fatigue);
            self.world
                .entity_mut(self.entities[who.index()])
                .insert((table, stamina, fatigue, logged));
        }
    }

    /// Logs everyone's levels, so that a reader of the log can go on after a gap or a change of rules.
    pub(super) fn log_all_levels(&mut self) {
        let mut events = Vec::new();
        for fighter in &self.view().fighters {
            events.extend((0..fighter.table.tracks.len()).map(|track| {
                level_changed(fighter.id, track, fighter.table, fighter.stamina, fighter.fatigue)
            }));
        }
        let mut bout = self.world.resource_mut::<Bout>();
        for event in events {
            bout.record(event);
        }
    }
}

/// `now`, with whatever of `wanted` a bout can take up while it is being played.
fn as_far_as_it_can_change(now: &Setup, wanted: &Setup) -> Setup {
    let mut merged = Setup {
        name: wanted.name.clone(),
        question: wanted.question.clone(),
        // Another host's rules may need what this one lacks.
        rules: if wanted.host() == now.host() { &wanted.rules } else { &now.rules }.clone(),
        ..now.clone()
    };
    if wanted.host() != now.host() {
        return merged;
    }
    if wanted.sides == now.sides {
        merged.victory = wanted.victory.clone();
    }
    // What he has used is kept by its place on his sheet, so those places must not change.
    let carried = |sheet: &Sheet| match sheet.creature.as_deref() {
        None => (sheet.host(), [sheet.attacks.len(), sheet.spells.len(), sheet.potions.len(), 0]),
        Some(Creature { attacks, features, traits, reactions, .. }) => {
            (sheet.host(), [attacks.len(), features.len(), traits.len(), reactions.len()])
        }
    };
    for entrant in &mut merged.entrants {
        let changed = wanted.fighter_named(&entrant.sheet.name).map(|id| wanted.entrant(id));
        entrant.own_rules = changed.and_then(|changed| changed.own_rules.clone());
        if let Some(changed) = changed
            && carried(&changed.sheet) == carried(&entrant.sheet)
        {
            entrant.sheet = changed.sheet.clone();
        }
    }
    merged
}

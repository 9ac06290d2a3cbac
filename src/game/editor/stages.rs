//! Adding and removing the stages of a day.

use super::fight_editor::FightEditor;
use crate::combat::Stage;

/// As many as a fighter's `stage` can count.
pub const MOST_STAGES: usize = 100;
/// Time to walk on and get one's breath, and too little for a short rest.
const USUAL_MINUTES: u32 = 10;

impl FightEditor<'_, '_> {
    /// Adds a stage with nobody new in it, and shows it. A single fight becomes the first of two.
    pub fn add_stage(&mut self) {
        let last = self.change(|design| {
            let stages = &mut design.scenario_mut().stages;
            if stages.is_empty() {
                stages.push(new_stage(stages, 0));
            }
            stages.push(new_stage(stages, USUAL_MINUTES));
            stages.len() - 1
        });
        self.show_stage(last);
    }

    /// Its foes go with it. Whoever was to join the first side in it joins in the next, if there is one.
    pub fn remove_stage(&mut self, stage: usize) {
        for (slot, _) in self.foes_in(stage).into_iter().rev() {
            self.remove_fighter(slot);
        }
        self.change(|design| {
            let scenario = design.scenario_mut();
            scenario.stages.remove(stage);
            let last = scenario.stages.len().max(1) as u32;
            for fighter in scenario.fighters_mut() {
                let is_later = fighter.stage as usize > stage + 1;
                fighter.stage = (fighter.stage - u32::from(is_later)).min(last);
            }
            if matches!(&scenario.stages[..], [only] if only.trials.is_empty()) {
                scenario.stages.clear();
            }
        });
        self.show_stage(stage.saturating_sub(1));
    }

    pub fn change_stage(&mut self, stage: usize, change: impl FnOnce(&mut Stage)) {
        self.change(|design| design.scenario_mut().stages.get_mut(stage).map(change));
    }

    /// Gives the stage that is shown the like of each foe in `stage`.
    pub fn copy_foes_from(&mut self, stage: usize) {
        for (slot, foe) in self.foes_in(stage) {
            let near = foe.hex().unwrap_or_default();
            self.add_fighter(slot.side, foe, near);
        }
        self.select(None);
    }
}

fn new_stage(stages: &[Stage], minutes: u32) -> Stage {
    let names = (stages.len() + 1..=2 * stages.len() + 1).map(|number| format!("Fight {number}"));
    let mut free = names.filter(|name| stages.iter().all(|stage| stage.name != *name));
    Stage { name: free.next().unwrap_or_default(), minutes, rest: None, trials: Vec::new() }
}

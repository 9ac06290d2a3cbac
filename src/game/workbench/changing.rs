//! Changing the open rule and fight, and taking a change back.

use super::bench::{UndoStep, Workbench};
use super::document::{Document, Source};
use super::shelf::new_source;
use super::work::{LIBRARY, Work, WorkKind};
use super::{baseline::Baseline, fight::Fight, undo::UndoHistory};
use crate::combat::Host;
use crate::content::{Design, Goal, Problems};
use crate::{game::ui::SettingInput, rulebook::HouseRule};

/// What a new fight starts from: the least that can be played.
const NEW_FIGHT: &str = r#"
name = "My fight"
map = { radius = 5 }
sides = [
    { name = "Heroes", fighters = [{ from = "fi-tor", at = [-3, 0] }] },
    { name = "Foes", fighters = [{ from = "sellsword", at = [3, 0] }] },
]"#;

/// A d20 game is played by a party, so its new fight has one to change.
const NEW_D20_FIGHT: &str = r#"
name = "My fight"
host = "d20"
rules = "none"
measure = "anyone_dead"
map = { radius = 6 }

[[sides]]
name = "Party"
fighters = [
    { from = "d20-fighter", at = [-2, -1] },
    { from = "d20-rogue", at = [-3, 1] },
    { from = "d20-cleric", at = [-4, 0] },
    { from = "d20-wizard", at = [-5, 1] },
]

[[sides]]
name = "Foes"
ai = "pack"
fighters = [{ from = "d20-goblin", at = [4, 0], count = 4 }]"#;

impl Workbench {
    /// Changes a setting. Until [`Self::end_gesture`], further changes to it are one step to undo.
    pub fn set(&mut self, key: &str, input: SettingInput) {
        self.refusal = self.tune(key, |design| input.apply_to(design, key)).err();
    }

    /// Changes the rule, or the fight as an experiment. What would make them unplayable is refused.
    pub fn tune(
        &mut self,
        gesture: &str,
        change: impl FnOnce(&mut Design) -> Result<(), Problems>,
    ) -> Result<(), Problems> {
        self.record(gesture, |bench| {
            let mut design = bench.design().clone();
            change(&mut design)?;
            if bench.problems().is_none() {
                design.matchup()?;
            }
            bench.rules.change_open(bench.rules.open.work.with_spec(design.rules()));
            bench.fights.change_open(bench.fights.open.work.tuned_to(&design));
            Ok(())
        })
    }

    /// Changes the fight for good, even to something that cannot yet be played.
    pub fn edit_fight<R>(&mut self, change: impl FnOnce(&mut Design) -> R) -> R {
        self.record("editor", |bench| {
            let mut design = bench.design().clone();
            let result = change(&mut design);
            if design != *bench.design() {
                bench.fights.change_open(bench.fights.open.work.edited_to(&design));
                bench.measure_from_saved_fight();
            }
            result
        })
    }

    /// Keeps them even if they have a fault, in which case the last that had none stay in play.
    pub fn write_sentences(&mut self, sentences: HouseRule) {
        self.record("sentences", |bench| {
            bench.rules.change_open(bench.rules.open.work.with_sentences(sentences));
        });
        self.end_gesture();
    }

    /// Until [`Self::end_gesture`], further changes to them are one step to undo.
    pub fn change_goals(&mut self, change: impl FnOnce(&mut Vec<Goal>)) {
        self.record("goals", |bench| {
            let mut rule = bench.rules.open.work.clone();
            change(&mut rule.goals);
            bench.rules.change_open(rule);
        });
    }

    /// Opens a new draft that begins as the built-in rule of this name, and measures it against none.
    pub fn start_rule(&mut self, template: &str) -> Result<(), Problems> {
        self.manage(WorkKind::Rule, |shelf| {
            let copy = shelf.copy(&Source::BuiltIn(template.into()))?;
            shelf.open(&copy)
        })?;
        self.measure_against(Baseline::Rule(Source::BuiltIn("none".into())));
        Ok(())
    }

    pub fn start_fight(&mut self, host: Host) {
        let text = match host {
            Host::ThreeD6 => NEW_FIGHT,
            Host::D20 => NEW_D20_FIGHT,
        };
        let design = LIBRARY.scenario_from_text(text).expect("it is a valid scenario");
        self.refresh();
        self.reshelve(|bench| {
            let fight = Fight::new(design);
            let fight = fight.named(&bench.fights.free_name(fight.name()));
            let draft = Document::unchanged(new_source(), fight);
            bench.fights.open_document(draft.clone());
            bench.fights.keep(draft);
        });
    }

    fn record<R>(&mut self, gesture: &str, change: impl FnOnce(&mut Self) -> R) -> R {
        if !self.history.in_gesture() {
            self.refresh();
        }
        let before = self.undo_step();
        let result = change(self);
        if self.rules.open != before.rule {
            self.rule_to_return_to = None;
        }
        if self.undo_step() != before {
            self.history.record_during(gesture, before);
            self.derive();
        }
        result
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
        self.commit_unless_held();
    }

    pub fn history(&self) -> &UndoHistory<impl Sized> {
        &self.history
    }

    pub fn undo(&mut self) {
        self.step_through_history(UndoHistory::undo);
    }

    pub fn redo(&mut self) {
        self.step_through_history(UndoHistory::redo);
    }

    fn step_through_history(&mut self, step: fn(&mut UndoHistory<UndoStep>, &mut UndoStep)) {
        self.refresh();
        let mut now = self.undo_step();
        step(&mut self.history, &mut now);
        let was_edited = now.fight.work.edited != self.fights.open.work.edited;
        self.rules.step_to(now.rule);
        self.fights.step_to(now.fight);
        if was_edited {
            self.measure_from_saved_fight();
        }
        self.refusal = None;
        self.derive();
    }
}

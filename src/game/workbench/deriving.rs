//! Works out what follows from the open rule and fight, once for each change.

use std::sync::Arc;

use super::hosts::offered_settings;
use super::shelving::{ShelfEntry, Shelving};
use super::{bench::Workbench, derived::Derived, shelf::Shelf, work::Work};
use crate::board::{Map, Pose};
use crate::combat::{Entrant, MAX_FIGHTERS, Setup, Sheet, SideId};
use crate::content::{Design, RulesetSpec};
use crate::platform::window::offer_after_crash;

impl Workbench {
    pub(super) fn derive(&mut self) {
        let rule = &self.rules.open;
        let fight = &self.fights.open;
        let titled = RulesetSpec { name: self.rules.title(rule), ..rule.work.spec.clone() };
        let design = fight.work.design.under(titled);
        let (preview, problems) = match design.matchup() {
            Ok(matchup) => (Some(matchup.setup), None),
            Err(problems) => (partial_setup(&design).map(Arc::new), Some(problems)),
        };
        let saved = fight.base.design.under(rule.base.spec.clone());
        let is_changed = rule.is_draft() || fight.is_draft();
        self.derived = Derived {
            baseline: self.baseline_for(&design),
            misfit: problems.as_ref().and_then(|_| design.rules().check_fits(design.host()).err()),
            problems,
            preview,
            settings: offered_settings(&design),
            changed_settings: if is_changed { saved.differences(&design) } else { Vec::new() },
            opened: vec![self.rules.describe_open(), self.fights.describe_open()],
            fault_in_sentences: rule.work.fault(),
            design,
        };
        self.commit_unless_held();
    }

    pub(super) fn commit_unless_held(&mut self) {
        if !self.history.in_gesture() {
            self.committed = self.derived.design.clone();
            self.rules.offer_open_after_crash();
            self.fights.offer_open_after_crash();
        }
    }
}

impl<T: Work> Shelf<T> {
    fn describe_open(&self) -> (ShelfEntry, Vec<String>) {
        (self.open_entry(), self.changes(&self.open.source))
    }

    fn offer_open_after_crash(&self) {
        let text = || self.open.is_draft().then(|| self.open.work.to_toml());
        offer_after_crash(&format!("open-{}.toml", T::KIND), text);
    }
}

/// A design that cannot be played, as far as it can be drawn: each fighter once, as placed.
fn partial_setup(design: &Design) -> Option<Setup> {
    let scenario = design.scenario();
    let entrants = (0..).zip(&scenario.sides).flat_map(|(side, spec)| {
        spec.fighters.iter().filter_map(move |fighter| {
            let sheet = Sheet { name: fighter.names().into_iter().next()?, ..fighter.sheet() };
            let pose = Pose { hex: fighter.hex()?, facing: fighter.facing.unwrap_or_default() };
            let stage = fighter.stage.saturating_sub(1) as usize;
            Some(Entrant { own_rules: None, sheet, side: SideId(side), pose, stage })
        })
    });
    Some(Setup {
        name: scenario.name.clone(),
        question: scenario.question.clone(),
        map: scenario.map.map().unwrap_or_else(|_| Map::open(0)),
        sides: scenario.sides.iter().map(|side| side.name.clone()).collect(),
        entrants: entrants.take(MAX_FIGHTERS).collect(),
        victory: scenario.victory.clone(),
        stages: Vec::new(),
        rules: design.rules().ruleset().ok()?,
    })
}

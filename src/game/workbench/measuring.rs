//! Choosing the baseline, and the design that it comes to.

use super::{baseline::Baseline, bench::Workbench, document::Source, work::Work};
use crate::content::{Design, RulesetSpec};

impl Workbench {
    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    /// What the verdict calls "before". It equals the design if there is nothing to compare.
    pub fn baseline_design(&self) -> &Design {
        &self.derived.baseline
    }

    pub fn measure_against(&mut self, baseline: Baseline) {
        if baseline == Baseline::Saved {
            self.measure_from_saved_fight();
        }
        self.baseline = baseline;
        self.derive();
    }

    /// Further changes are measured from the rule and the fight as they are now.
    pub fn pin_baseline(&mut self) {
        let rules = self.design().rules();
        let pinned = RulesetSpec { name: format!("{}, as pinned", rules.name), ..rules.clone() };
        self.fight_before = self.fights.open.work.design.clone();
        self.measure_against(Baseline::Pinned(pinned));
    }

    /// What the verdict is measured against, for a label.
    pub fn describe_baseline(&self) -> String {
        let before = self.baseline_design();
        let now = self.design();
        let is_same_fight = before.under(now.rules().clone()) == *now;
        match (before.rules() == now.rules(), is_same_fight) {
            (true, true) => "(no changes yet)".to_owned(),
            (true, false) => "the fight before tuning".to_owned(),
            (false, true) => before.rules().name.clone(),
            (false, false) => format!("{}, in the fight before tuning", before.rules().name),
        }
    }

    /// What he has built in the editor is the fight. Only what he has tuned is a change to measure.
    pub(super) fn measure_from_saved_fight(&mut self) {
        let fight = &self.fights.open;
        let is_from_a_command = fight.source == Source::Visitor;
        self.fight_before =
            if is_from_a_command { &fight.base.design } else { &fight.work.edited }.clone();
    }

    pub(super) fn baseline_for(&self, design: &Design) -> Design {
        let open = &self.rules.open;
        let saved = || {
            let has_file = open.source.file().is_some();
            let name = open.base.name();
            let name = if has_file { format!("{name}, as saved") } else { name.to_owned() };
            RulesetSpec { name, ..open.base.spec.clone() }
        };
        let rules = match &self.baseline {
            Baseline::Saved => saved(),
            Baseline::Rule(source) => self.rule(source).unwrap_or_else(|_| saved()),
            Baseline::Pinned(rules) => rules.clone(),
        };
        // What he chose to measure against may be for the other game.
        let fits = |rules: &RulesetSpec| rules.check_fits(design.host()).is_ok();
        let no_rule = || self.rule(&Source::BuiltIn("none".into())).unwrap_or_else(|_| saved());
        let rules = if fits(&rules) { rules } else { no_rule() };
        let is_same_rule = design.under(rules.clone()).plays_like(design);
        let mut before =
            self.fight_before.under(if is_same_rule { design.rules().clone() } else { rules });
        before.scenario_mut().name.clone_from(&design.scenario().name);
        if before.plays_like(design) { design.clone() } else { before }
    }
}

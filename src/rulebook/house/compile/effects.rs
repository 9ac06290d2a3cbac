//! The `while` tables.

use super::Compiler;
use crate::combat::d20::RollKind;
use crate::rulebook::house::{Forbidden, NumberOr, ScaledMove, WhileSpec};
use crate::table::{FatigueEffects, TrackEffect};

impl Compiler<'_> {
    pub(super) fn add_while(&mut self, key: String, spec: &WhileSpec) -> Option<()> {
        if !self.is_for_him(spec.enabled, spec.who.as_deref()) {
            return None;
        }
        let conditions = self.conditions(spec.condition.as_ref())?;
        let mut effect = TrackEffect::new(key, spec.into());
        if let Some(track) = &spec.track {
            let range = self.range(track, spec.at_least.as_ref(), spec.at_most.as_ref())?;
            if let Some(levels) = spec.each {
                effect = match spec.from_bottom {
                    Some(true) => effect.for_each_held(levels, range.track),
                    _ => effect.for_each(levels, range.track),
                };
            }
            effect = effect.only_if(range);
        }
        self.table.add_effect(conditions.into_iter().fold(effect, TrackEffect::only_if));
        Some(())
    }
}

impl From<&WhileSpec> for FatigueEffects {
    fn from(spec: &WhileSpec) -> Self {
        let forbids = |act| spec.cannot.iter().flatten().any(|&forbidden| forbidden == act);
        let hinders = |roll| spec.disadvantage.iter().flatten().any(|&hindered| hindered == roll);
        Self {
            disadvantage_on_attacks: hinders(RollKind::Attack),
            disadvantage_on_checks: hinders(RollKind::Checks),
            actions: spec.attack.unwrap_or(0),
            defences: spec.defence.unwrap_or(0),
            damage: spec.damage.unwrap_or(0),
            movement: if let Some(NumberOr::Number(hexes)) = spec.movement { hexes } else { 0 },
            move_halvings: (spec.movement == Some(NumberOr::Text(ScaledMove::Half))).into(),
            cannot_move: spec.movement == Some(NumberOr::Text(ScaledMove::None)),
            checks: spec.checks.unwrap_or(0),
            cannot_attack: forbids(Forbidden::Attack),
            cannot_defend: forbids(Forbidden::Defence),
            cannot_retreat: forbids(Forbidden::Retreat),
            cannot_run: forbids(Forbidden::Run),
            must_rest: spec.must_rest == Some(true),
            out: spec.out == Some(true),
            ..Self::default()
        }
    }
}

//! The ways in which one fight is played for a scorecard, so that two of them differ in one thing.

use crate::ai::{Doctrine, Tactic};
use crate::combat::SideId;
use crate::content::{Cause, Design, Library, Problems, RulesetSpec, ScoredMeasure};
use crate::lab::Variant;

/// A rule, and the flags that give it on a command line, if any do.
#[derive(Clone, Debug)]
pub struct ScoredRule {
    pub spec: RulesetSpec,
    pub flags: Option<Vec<String>>,
}

impl ScoredRule {
    pub(super) fn built_in(name: &str) -> Self {
        let spec = Library::standard().rules(name).expect("it is built in");
        Self { spec, flags: Some(vec!["--rules".into(), name.into()]) }
    }

    /// The same with `settings` changed, as they would be in `fight`.
    pub(super) fn with(
        &self,
        settings: &[(String, String)],
        fight: &Design,
    ) -> Result<Self, Problems> {
        let mut design = fight.under(self.spec.clone());
        let mut flags = self.flags.clone();
        for (key, value) in settings {
            design.set(key, value)?;
            if let Some(flags) = &mut flags {
                flags.extend(["--set".into(), format!("{key}={value}")]);
            }
        }
        Ok(Self { spec: design.rules().clone(), flags })
    }
}

/// Each but the first is under the rule. They are in an order in which every difference is from an
/// earlier one to a later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Arm {
    NoRule,
    NeverRests,
    IgnoresRule,
    AsWritten,
    PlaysToRule,
    /// With a foe already in reach. Otherwise one who starts tired would rest on the way to him.
    FaceToFace,
    TiredFaceToFace,
}

impl Arm {
    /// What `scored` is measured in, and what from if it is a difference.
    pub fn pair_for(scored: &ScoredMeasure) -> (Option<Self>, Self) {
        match scored.effect_of {
            Some(Cause::StartingTired) => (Some(Self::FaceToFace), Self::TiredFaceToFace),
            Some(Cause::Resting) => (Some(Self::NeverRests), Self::AsWritten),
            Some(Cause::Gaming) => (Some(Self::IgnoresRule), Self::PlaysToRule),
            None => (scored.change.then_some(Self::NoRule), Self::AsWritten),
        }
    }

    /// `fight` as this arm plays it. With no `style`, its sides follow their own doctrines.
    pub fn variant(
        self,
        fight: &Design,
        rule: &ScoredRule,
        style: Option<&Doctrine>,
    ) -> Result<Variant, Problems> {
        let no_rule = (self == Self::NoRule).then(|| ScoredRule::built_in("none"));
        let ScoredRule { spec, flags } = no_rule.as_ref().unwrap_or(rule);
        let mut variant = Variant::of_rules(fight.under(spec.clone()))?;
        if let (Some(name), Some(flags)) = (fight.cli_arguments().first(), flags) {
            variant.arguments = [std::slice::from_ref(name), flags].concat();
        }
        if let Some(style) = style {
            variant = variant.in_style(style);
        }
        match self {
            Self::NoRule | Self::AsWritten => Ok(variant),
            Self::NeverRests => variant.with_tactic_forbidden(SideId::FIRST, Tactic::Resting),
            Self::IgnoresRule => with_care_for_breath(variant, |_| 0.0),
            Self::PlaysToRule => with_care_for_breath(variant, |own| own.max(1.0)),
            Self::FaceToFace => Ok(face_to_face(variant)),
            Self::TiredFaceToFace => starting_tired(&face_to_face(variant)),
        }
    }
}

/// Changes how much the first side minds its own breath and FP, and its foes'.
fn with_care_for_breath(variant: Variant, care: impl Fn(f32) -> f32) -> Result<Variant, Problems> {
    let change = |doctrine: &mut Doctrine| {
        for weight in [&mut doctrine.pacing, &mut doctrine.thrift, &mut doctrine.attrition] {
            *weight = care(*weight);
        }
    };
    let changed = variant.with_each_doctrine(SideId::FIRST, "gaming", change)?;
    Ok(if changed.matchup.doctrines == variant.matchup.doctrines { variant } else { changed })
}

/// Puts the first foe next to the first fighter, on the free hex that is nearest to where he was.
fn face_to_face(variant: Variant) -> Variant {
    let sides = &variant.design.scenario().sides;
    let first_of = |side: usize| sides[side].fighters.iter().find(|fighter| fighter.count > 0);
    let moved = || {
        let foe = first_of(1)?;
        let from = foe.hex()?;
        let mut hexes = first_of(0)?.hex()?.all_neighbors();
        hexes.sort_by_key(|hex| hex.distance_to(from));
        let key = format!("fighters.{}.at", foe.name);
        hexes.into_iter().find_map(|hex| variant.with(&key, &format!("[{},{}]", hex.x, hex.y)).ok())
    };
    moved().unwrap_or(variant)
}

fn starting_tired(variant: &Variant) -> Result<Variant, Problems> {
    let fighters = &variant.design.scenario().sides[0].fighters;
    let keys: Vec<_> =
        fighters.iter().map(|fighter| format!("fighters.{}.starts_tired", fighter.name)).collect();
    variant.with_all(&keys.iter().map(|key| (key.as_str(), "true")).collect::<Vec<_>>())
}

/// Whether the rules have any level at which someone on the first side is tired.
pub(super) fn can_start_tired(variant: &Variant) -> bool {
    let setup = variant.setup();
    let mut first_side = setup.ids().filter(|&who| setup.entrant(who).side == SideId::FIRST);
    first_side.any(|who| setup.fatigue_table(who).transitions_that_tire().next().is_some())
}

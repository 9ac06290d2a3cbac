//! What a choice would come to, before it is made.

use crate::board::{Hex, Pose, Walk};
use crate::combat::{
    Action, ActionCost, AttackStyle, Attribute, BoutView, Choice, Defence, DefenceKind, Fighter,
    FighterTurnState, IncomingBlow, Maneuver, Refusal, RollTarget, TargetSum, Undefended,
    landing_chance, success_chance,
};

/// A legal action, worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Preview {
    pub walk: Walk,
    /// Where he ends up.
    pub pose: Pose,
    /// What the fatigue rules may charge for; [`Fighter::forecast`] prices it.
    pub action_cost: ActionCost,
    /// The chance that he passes the rolls to stay conscious and to keep going, which come first.
    pub stays_up: f32,
    /// The roll that he would make: to hit, to feint or to cast.
    pub roll: Option<RollTarget>,
    /// The odds of each blow, for an attack or a bolt.
    pub attack: Option<AttackOdds>,
}

/// Knows how some fighters will defend.
pub trait Defenders: Sync {
    /// How the target of `blow` will answer it in `view`, unless that cannot be foreseen.
    fn answer(&self, view: &BoutView, blow: &IncomingBlow) -> Option<Choice>;
}

/// The odds of one blow.
#[derive(Debug, Clone, PartialEq)]
pub struct AttackOdds {
    pub blow: IncomingBlow,
    /// The chance that the attack roll succeeds.
    pub hit: f32,
    /// The defence that the foe will make, or else his best; or why he makes none.
    pub defence: Result<(Defence, RollTarget), Undefended>,
    /// Whether it is known that he will choose that one.
    pub is_foreseen: bool,
    /// The chance that he gets to strike, hits, and is not stopped.
    pub lands: f32,
    /// The same if he stands his ground and spends no FP, unless his choice is foreseen.
    pub lands_at_most: f32,
    /// What it does if it lands.
    pub harm: BlowHarm,
    /// The chance that it lands and leaves the foe at 0 HP or less.
    pub drops: f32,
}

/// What a blow that lands does.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct BlowHarm {
    /// The HP that it takes, on average.
    pub mean_injury: f32,
    /// What the tracks that soak take besides, on average.
    pub mean_soaked: f32,
    /// The chance that it leaves him at 0 HP or less.
    pub drops: f32,
}

impl BoutView<'_> {
    /// What `action` would come to, or why `fighter` may not take it.
    pub fn preview(&self, fighter: &Fighter, action: &Action) -> Result<Preview, Refusal> {
        let (walk, pose) = self.check_action(fighter, action)?;
        let arrived = fighter.at(pose);
        let began_at = fighter.pose.hex;
        let (roll, blow): (Option<RollTarget>, _) = match action.maneuver {
            Maneuver::Feint { target, weapon } => {
                (Some(arrived.feint_target(target, weapon)), None)
            }
            Maneuver::Cast { target, spell } => {
                let spell = &fighter.sheet.spells[usize::from(spell)];
                let subject = if target == fighter.id { &arrived } else { self.fighter(target) };
                (Some(arrived.cast_target(spell, subject)), arrived.bolt(subject, spell, began_at))
            }
            maneuver => maneuver.strike().map_or((None, None), |strike| {
                let foe = self.fighter(strike.target);
                let style = AttackStyle::of(maneuver);
                (
                    Some(arrived.attack_target(foe, strike, style)),
                    Some(arrived.blow(foe, strike, style, began_at)),
                )
            }),
        };
        let stays_up =
            if action.maneuver == Maneuver::DoNothing { 1.0 } else { fighter.chance_to_stay_up() };
        let attack = roll.as_ref().zip(blow).map(|(roll, blow)| {
            let turn_state = FighterTurnState {
                attacked_with: action.maneuver.weapon(),
                hexes_moved: walk.hexes,
                ..fighter.turn_state.taking(action.maneuver, began_at)
            };
            let mut striking = self.clone();
            striking.fighters[fighter.id.index()] = Fighter { turn_state: &turn_state, ..arrived };
            striking.odds(roll.total(), blow, stays_up)
        });
        let target = roll.as_ref().map(RollTarget::total);
        let action_cost = ActionCost { target, ..fighter.action_cost(action.maneuver, &walk) };
        Ok(Preview { walk, pose, action_cost, stays_up, roll, attack })
    }

    /// The likeliest defence against a blow struck from `from`. He gives ground and spends extra effort if he can.
    pub fn best_defence(
        &self,
        blow: &IncomingBlow,
        from: Hex,
    ) -> Result<(Defence, RollTarget), Undefended> {
        let foe = self.fighter(blow.target);
        foe.cannot_defend(blow).map_or(Ok(()), Err)?;
        let way_back =
            self.ways_back(foe.pose.hex, from).next().filter(|_| foe.may_retreat(blow).is_ok());
        let efforts = [false, foe.sheet.tires() && foe.rules.fp.effort_defence > 0];
        let manners = efforts
            .into_iter()
            .flat_map(|effort| [None, way_back].map(|retreat| (retreat, effort)));
        let all = manners.flat_map(|(retreat, effort)| {
            DefenceKind::ALL.map(|kind| Defence { kind, retreat, effort })
        });
        let open = all.filter(|&defence| foe.fp_to_pay(&foe.defence_cost(defence)).is_some());
        let targets = open.filter_map(|defence| {
            Some((defence, foe.defence_target::<RollTarget>(blow, defence).ok()?))
        });
        targets.min_by_key(|(_, target)| -target.total()).ok_or(Undefended::TooTired)
    }

    /// The defence that the target of `blow` will make, if that can be foreseen.
    fn foreseen_defence(
        &self,
        blow: &IncomingBlow,
    ) -> Option<Result<(Defence, RollTarget), Undefended>> {
        let foe = self.fighter(blow.target);
        if let Some(why) = foe.cannot_defend(blow) {
            return Some(Err(why));
        }
        Some(match self.defenders?.answer(self, blow)? {
            Choice::Defend(Some(defence)) => Ok((defence, foe.defence_target(blow, defence).ok()?)),
            _ => Err(Undefended::Declined),
        })
    }

    /// The odds of `blow`, in a view in which the attacker is making it.
    fn odds(&self, target: i32, blow: IncomingBlow, stays_up: f32) -> AttackOdds {
        let foe = self.fighter(blow.target);
        let foreseen = self.foreseen_defence(&blow);
        let is_foreseen = foreseen.is_some();
        let from = self.fighter(blow.attacker).pose.hex;
        let defence = foreseen.unwrap_or_else(|| self.best_defence(&blow, from));
        let lands_against = |defence| stays_up * landing_chance(target, defence);
        let lands = lands_against(defence.as_ref().ok().map(|(_, target)| target.total()));
        let lands_at_most = if is_foreseen {
            lands
        } else {
            lands_against(foe.best_defence(&blow).map(|(_, target)| target))
        };
        let harm = if self.setup.victory.touches.is_none() {
            blow.harm_to(foe)
        } else {
            BlowHarm::default()
        };
        AttackOdds {
            blow,
            hit: success_chance(target),
            defence,
            is_foreseen,
            lands,
            lands_at_most,
            harm,
            drops: lands * harm.drops,
        }
    }
}

impl IncomingBlow {
    pub fn harm_to(&self, foe: &Fighter) -> BlowHarm {
        let mut harm = BlowHarm::default();
        for (through_armour, chance) in self.damage.injuries(self.bonus, foe.sheet.dr) {
            let soaked = through_armour.min(foe.soak_left());
            let injury = through_armour - soaked;
            harm.mean_injury += injury as f32 * chance as f32;
            harm.mean_soaked += soaked as f32 * chance as f32;
            harm.drops += if injury > 0 && injury >= foe.hp() { chance as f32 } else { 0.0 };
        }
        harm
    }
}

impl Fighter<'_> {
    /// The chance that he is still on his feet to carry out a maneuver.
    pub fn chance_to_stay_up(&self) -> f32 {
        let conscious = (self.hp() <= 0).then(|| self.stay_up_target(self.hp()));
        let willing = self.is_exhausted().then(|| self.check_target(Attribute::Will));
        conscious.into_iter().chain(willing).map(success_chance).product()
    }

    /// Whether a defence would first cost him a roll to stay conscious. Do Nothing spares one who
    /// is at 0 HP that roll only until he defends.
    pub fn must_stay_up_to_defend(&self) -> bool {
        self.hp() <= 0
            && self.turn_state.maneuver == Some(Maneuver::DoNothing)
            && !self.turn_state.stayed_up
    }

    /// The chance that he is still on his feet to make a defence.
    pub fn chance_to_stay_up_to_defend(&self) -> f32 {
        if self.must_stay_up_to_defend() {
            success_chance(self.stay_up_target(self.hp()))
        } else {
            1.0
        }
    }

    /// Why he will not be asked to defend against `blow`: he is helpless, or cannot pay for it.
    pub fn cannot_defend(&self, blow: &IncomingBlow) -> Option<Undefended> {
        let unpaid = || self.fp_to_pay(&self.defence_cost(DefenceKind::Dodge.into())).is_none();
        self.helpless_against(blow).or_else(|| unpaid().then_some(Undefended::TooTired))
    }
}

//! Why a choice was made, as a player would put it. Each reason is a fact about the position, and
//! the first that holds is given.

use super::constants::{ENGAGED, GUARD_WEAKENED, WORTH_A_MENTION};
use super::duty::PostKind;
use super::turn::{PlannedAction, Turn};
use super::valuation::Valuation;
use crate::ai::{Tactic, candidate::Candidate, objective::WinCondition};
use crate::combat::{Choice, Defence, Fighter, IncomingBlow, Maneuver, OptionUse, Question};

type Chosen = Candidate<PlannedAction>;

impl Turn<'_> {
    pub fn reason(&self, chosen: &Chosen) -> String {
        let Valuation { view, me, .. } = *self.valuation;
        let subject = chosen.action.maneuver.target().map_or(me, |id| view.fighter(id));
        let name = &subject.sheet.name;
        match chosen.action.maneuver {
            Maneuver::Use(option) => self.valuation.reason_for_option(option),
            _ if me.effects().must_idle => "serves a round of rest".to_owned(),
            _ if me.must_rest => "has to rest, and keeps any options for later".to_owned(),
            Maneuver::Cast { .. } if subject.side == me.side => {
                format!("{name} is the worst hurt, at {} HP", subject.hp())
            }
            Maneuver::Attack(_)
            | Maneuver::AllOutAttack(..)
            | Maneuver::MoveAndAttack(_)
            | Maneuver::Cast { .. } => self.reason_to_attack(chosen, subject),
            Maneuver::Feint { .. } => format!("a plain attack would seldom get past {name}"),
            Maneuver::Aim { .. } => "a better shot is worth the turn".to_owned(),
            Maneuver::Reload { weapon } if me.weapon(weapon).is_missile() => {
                "gets ready to shoot again".to_owned()
            }
            Maneuver::Reload { .. } => "the weapon is no use until it is ready again".to_owned(),
            Maneuver::Draw { weapon } if me.weapon(weapon).is_missile() => {
                "there is room to shoot".to_owned()
            }
            Maneuver::Draw { .. } => "it has come to hand-to-hand fighting".to_owned(),
            Maneuver::Drink { .. } => "the potion will do more good than a blow".to_owned(),
            Maneuver::StandUp => "cannot fight well from the ground".to_owned(),
            Maneuver::AllOutDefence(_)
            | Maneuver::Move
            | Maneuver::Evaluate(_)
            | Maneuver::Wait { .. }
            | Maneuver::DoNothing => self.reason_to_hold_off(chosen, subject),
        }
    }

    fn reason_to_attack(&self, chosen: &Chosen, foe: &Fighter) -> String {
        let Valuation { me, stats, foes, win_condition, .. } = self.valuation;
        let PlannedAction { maneuver, pose, danger, .. } = chosen.action;
        let name = &foe.sheet.name;
        let post = self.positioning.duty.post;
        let distance = pose.hex.distance_to(foe.pose.hex);
        let is_melee = maneuver.weapon().is_some_and(|weapon| !me.weapon(weapon).is_missile());
        let is_all_out = matches!(maneuver, Maneuver::AllOutAttack(..));
        let rivals = || foes.iter().filter(|other| other.id != foe.id);
        let attrition = self.weights.attrition * chosen.forecast.attrition;

        if let Some(PostKind::Guarding(ward)) = post.map(|post| post.kind)
            && foe.distance_to(ward) <= ENGAGED + 1
        {
            return format!("keeps {name} off {}", ward.sheet.name);
        }
        match () {
            () if stats.of(me.id).ordered_targets.contains(&foe.id) => {
                format!("has orders to go for {name}")
            }
            () if matches!(foe.turn_state.maneuver, Some(Maneuver::AllOutAttack(..))) => {
                format!("{name} went all out, and has no defence")
            }
            () if foe.body.stunned => format!("{name} is stunned"),
            () if foe.is_prone() => format!("{name} is on the ground"),
            () if self.valuation.rates_now(foe).takes > GUARD_WEAKENED => {
                format!("{name} is too short of breath to defend well")
            }
            () if *win_condition == WinCondition::Catch && foe.turn_state.turns_running > 0 => {
                format!("{name} is getting away")
            }
            () if !foe.pose.faces(pose.hex) && foe.pose.faces(me.pose.hex) => {
                format!("circles to the flank of {name}")
            }
            () if !foe.pose.faces(pose.hex) => format!("{name} is looking the other way"),
            () if is_all_out && !is_melee && !danger.is_pressing() => {
                "nobody is near enough to punish a dropped guard".to_owned()
            }
            () if foe.hp() <= 0 => format!("one more wound may finish {name}"),
            () if is_all_out && me.hp() <= 0 => "may not be standing next turn".to_owned(),
            () if is_all_out
                && is_melee
                && me.distance_to(foe) > self.positioning.striking_distance =>
            {
                format!("charges {name}, who is too far off for a plain attack")
            }
            () if is_all_out => "a better chance to hurt is worth a dropped guard".to_owned(),
            () if matches!(maneuver, Maneuver::MoveAndAttack(_)) => {
                format!("strikes at {name} on the way in")
            }
            () if attrition > WORTH_A_MENTION.max(chosen.forecast.offence / 2.0) => {
                format!("makes {name} spend breath on a defence")
            }
            () if post.is_some() && is_melee => format!("keeps {name} from getting past"),
            () if foes.len() > 1 && self.quarry() == Some(foe.id) => {
                format!("{name} is the strongest foe")
            }
            () if self.valuation.tiredness(me) >= 1.0 => {
                "tired, but will not give up a blow to rest".to_owned()
            }
            () if foes.len() > 1 && rivals().all(|other| share_left(other) > share_left(foe)) => {
                format!("{name} is the worst hurt of the foes")
            }
            () if foes.len() > 1
                && rivals().all(|other| pose.hex.distance_to(other.pose.hex) > distance) =>
            {
                format!("{name} is the nearest foe")
            }
            () if is_melee => format!("{name} is in reach"),
            () => format!("has a clear line to {name}"),
        }
    }

    /// Whether `chosen` is a rest, and he is one to care about that.
    pub(super) fn is_for_breath(&self, chosen: &Chosen) -> bool {
        let gain = self.weights.pacing * chosen.forecast.recovery();
        chosen.conduct.is_passive && !chosen.conduct.runs && gain > WORTH_A_MENTION
    }

    fn reason_to_hold_off(&self, chosen: &Chosen, subject: &Fighter) -> String {
        let Valuation { me, allies, win_condition, .. } = self.valuation;
        let PlannedAction { maneuver, danger, .. } = chosen.action;
        let was_pressed = self.here().danger.stepping > 0;
        let is_for_breath = self.is_for_breath(chosen);
        let is_gathering = self.positioning.pack.as_ref().is_some_and(|pack| pack.is_gathering);
        let is_relieved = self.positioning.pack.as_ref().is_some_and(|pack| pack.relief >= 0.5)
            && self.valuation.allies_are_engaged();
        if chosen.conduct.progress > 0 && (maneuver == Maneuver::Move || !is_for_breath) {
            return self.reason_to_go(chosen);
        }
        let words = match maneuver {
            Maneuver::DoNothing if me.hp() <= 0 || me.is_exhausted() => {
                "anything more would risk fainting"
            }
            _ if is_for_breath => match maneuver {
                _ if is_relieved => "catches breath while a fresher ally takes over",
                _ if was_pressed && danger.stepping == 0 => "gets out of reach to catch breath",
                Maneuver::AllOutDefence(_) => "catches breath behind a guard",
                _ if win_condition.is_a_race() => "is too blown to keep running",
                _ if danger.stepping == 0 => "catches breath while nobody is in reach",
                _ => "needs breath more than a blow",
            },
            _ if !me.is_fit_to_attack() => "has too little breath to attack",
            Maneuver::Evaluate(_) => {
                return format!("sizes up {} for a better blow", subject.sheet.name);
            }
            Maneuver::Wait { .. }
                if danger.stepping == 0 && self.valuation.allies_are_engaged() =>
            {
                "has no foe in reach, so stands ready while the others fight"
            }
            Maneuver::Wait { .. } if danger.can_be_reached() && !is_gathering => {
                "stands ready to strike any foe who comes on"
            }
            Maneuver::AllOutDefence(_) if me.body.shock < 0 && danger.is_pressing() => {
                "guards until the shock of that wound passes"
            }
            _ if self.here().danger.stepping > 1 && danger.stepping == 0 => {
                "breaks away before they close the ring"
            }
            _ if was_pressed && danger.stepping == 0 => "gets out of reach",
            _ if *win_condition == WinCondition::Survive => "has only to last, so takes no risks",
            Maneuver::AllOutDefence(_) if danger.stepping > 1 => {
                "has too many foes in reach to drop the guard"
            }
            Maneuver::AllOutDefence(_)
                if danger.stepping > 0
                    && !allies.is_empty()
                    && self.valuation.allies_are_engaged() =>
            {
                "stays safe and lets the others strike"
            }
            Maneuver::AllOutDefence(_) if danger.stepping > 0 => {
                "keeps the guard up, and waits for an opening"
            }
            _ => return self.reason_to_stand(chosen),
        };
        words.to_owned()
    }

    /// Why he makes for where he should be.
    fn reason_to_go(&self, chosen: &Chosen) -> String {
        let Valuation { me, win_condition, stats, .. } = *self.valuation;
        let duty = &self.positioning.duty;
        let PlannedAction { pose, walk, .. } = chosen.action;
        let foe = self.positioning.main_foe.unwrap_or(me);
        let name = &foe.sheet.name;
        let is_nearer = stats.route_gained(me.pose.hex, pose.hex, foe.pose.hex) > 0;
        let errand = match (duty.post.map(|post| post.kind), duty.patient_to_reach()) {
            (Some(PostKind::Ordered), _) => "goes to the place that the orders give".to_owned(),
            (Some(PostKind::Door), _) => "goes to hold the door".to_owned(),
            (Some(PostKind::Guarding(ward)), _) => format!("keeps near {}", ward.sheet.name),
            _ if win_condition == WinCondition::Escape && me.runs(&walk) => {
                "runs for the exit".to_owned()
            }
            _ if win_condition == WinCondition::Escape => "makes for the exit".to_owned(),
            (_, Some(patient)) if patient.id != me.id => {
                format!("goes to heal {}", patient.sheet.name)
            }
            _ if win_condition == WinCondition::Catch => format!("chases {name}"),
            _ if self.positioning.screen.is_some() && !is_nearer => {
                "falls back behind the front line".to_owned()
            }
            _ if self.positioning.shoots => format!("moves for a better shot at {name}"),
            _ if self.positioning.screen.is_some() => "follows the front line".to_owned(),
            _ if self.positioning.pack.as_ref().is_some_and(|pack| pack.is_gathering) => {
                "comes up to where the pack gathers".to_owned()
            }
            _ if !foe.pose.faces(pose.hex) => format!("closes on {name} from out of view"),
            _ => format!("closes on {name}"),
        };
        let is_resting = self.is_for_breath(chosen);
        match chosen.action.maneuver {
            _ if is_resting => format!("{errand} at a walk, to get breath back"),
            Maneuver::AllOutDefence(_) => format!("{errand}, behind a guard"),
            _ => errand,
        }
    }

    /// Why he stays about where he is, with no blow to strike.
    fn reason_to_stand(&self, chosen: &Chosen) -> String {
        let me = self.valuation.me;
        let duty = &self.positioning.duty;
        let PlannedAction { pose, walk, danger, .. } = chosen.action;
        let is_gathering = self.positioning.pack.as_ref().is_some_and(|pack| pack.is_gathering);
        let foe = self.positioning.main_foe.unwrap_or(me);
        let words = match duty.post.map(|post| post.kind) {
            Some(PostKind::Ordered) => "has orders to hold this place",
            Some(PostKind::Door) => "holds the door",
            Some(PostKind::Guarding(ward)) => {
                return format!("stands guard over {}", ward.sheet.name);
            }
            None if is_gathering => "waits for the others",
            None if self.positioning.screen.is_some() && danger.stepping == 0 => {
                "stays behind the front line"
            }
            None if duty.holds_ground && walk.hexes > 0 => {
                "is outnumbered, so looks for better ground to meet them on"
            }
            None if duty.holds_ground => "is outnumbered, so lets the foe come",
            None if walk.hexes > 0 && !foe.pose.faces(pose.hex) => {
                return format!("works round behind {}", foe.sheet.name);
            }
            None if me.hp() <= 0 || me.is_exhausted() => {
                "is close to fainting, and leaves the fight to the others"
            }
            None if danger.stepping < self.here().danger.stepping => {
                "moves to where fewer foes can strike"
            }
            None if self.here().to_go > 0 => "looks for a way to get at the foe",
            None => "looks for a better opening",
        };
        words.to_owned()
    }
}

fn share_left(fighter: &Fighter) -> f32 {
    fighter.hp() as f32 / fighter.sheet.hp as f32
}

impl Valuation<'_> {
    pub fn reason_for_option(&self, chosen: OptionUse) -> String {
        let Valuation { view, me, .. } = *self;
        let is_free = me.option(chosen.option).is_some_and(|option| !option.takes_turn());
        match chosen.ally.map(|ally| view.setup.name_of(ally)) {
            Some(ally) if is_free => format!("{ally} needs it"),
            Some(ally) => format!("helping {ally} is worth the turn"),
            None if !is_free => "what it gives back is worth the turn".to_owned(),
            None if me.must_rest => "it saves a lost turn".to_owned(),
            None if !me.is_fit_to_attack() => "cannot attack without it".to_owned(),
            None => "it is worth more now than later".to_owned(),
        }
    }

    pub fn reason_for_reaction(&self, question: &Question, choice: &Choice) -> String {
        let words = match (question, choice) {
            (Question::Defence(blow), Choice::Defend(defence)) => {
                self.reason_for_defence(blow, *defence)
            }
            (Question::Soak(damage), &Choice::Soak(points)) => {
                if points == *self.me.soak_range(damage).end() {
                    "the wound would cost more than the points"
                } else {
                    "keeps some points for later"
                }
            }
            (Question::Bonus(offer), Choice::Buy(place)) => {
                Self::reason_for_purchase(offer, place.is_some())
            }
            (Question::Dilemma(dilemma), Choice::Pick(pick))
                if dilemma.alternatives[*pick].fp > 0 =>
            {
                "the time is worth more than the FP"
            }
            _ => "the FP is worth more than the time",
        };
        words.to_owned()
    }

    fn reason_for_defence(&self, blow: &IncomingBlow, defence: Option<Defence>) -> &'static str {
        let could_retreat =
            self.doctrine.allows(Tactic::Retreating) && self.view.retreats(blow).next().is_some();
        match defence {
            None if !self.could_be_hurt_by(blow) => "that blow cannot hurt",
            None => "the defence is not worth the breath",
            Some(Defence { effort: true, .. }) => "this blow is worth an FP to stop",
            Some(Defence { retreat: Some(_), .. }) => "gives ground for the better odds",
            Some(_) if could_retreat && self.still_to_come(blow) > 0.0 => {
                "keeps the retreat for the next foe"
            }
            Some(_) if could_retreat => "a retreat would cost more than it gains",
            Some(_) => "it is the best defence left",
        }
    }
}

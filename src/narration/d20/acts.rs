//! Putting a turn's acts, and reactions, into words.

use crate::combat::d20::{Act, Aim, BasicAction, Creature, DEATH_SAVES, FEET_A_HEX};
use crate::combat::{Event, FighterId, MoveKind, Tone};
use crate::narration::{NarrationLine, Narrator, RolledDice, count_with_noun};

impl<'a> Narrator<'a> {
    /// What the event at `entry` has its fighter do, if it is one of this host's with a heading.
    pub(in crate::narration) fn d20_heading(self, entry: usize) -> Option<NarrationLine> {
        let about =
            |who, phrase: &str| NarrationLine::heading(who, format!("{} {phrase}", self.name(who)));
        Some(match self.log[entry].event {
            Event::Act { who, act: Act::EndTurn } => match self.log[entry.checked_sub(1)?].event {
                Event::TurnBegan { forced: true, .. } if self.is_stunned(who, entry) => {
                    about(who, "is stunned, and loses the turn")
                }
                Event::TurnBegan { forced: true, .. } => {
                    about(who, "must rest").with_tone(Tone::Dire)
                }
                Event::TurnBegan { .. } => about(who, "does nothing"),
                _ => return None,
            },
            Event::Act { who, ref act } => about(who, &self.describe_act(who, act, entry)?),
            Event::Reacted { who, against, reaction: None } => {
                about(who, &format!("makes an opportunity attack on {}", self.name(against)))
            }
            Event::Reacted { who, reaction: Some(index), .. } => {
                let reaction = self.creature(who)?.reactions.get(usize::from(index))?;
                about(who, &format!("reacts with {}", reaction.name))
            }
            _ => return None,
        })
    }

    pub(in crate::narration) fn d20_detail(self, entry: usize) -> Option<NarrationLine> {
        Some(match self.log[entry].event {
            Event::Initiative { who, face, total } => {
                NarrationLine::detail(who, format!("initiative {total}").replace('-', "−"))
                    .with_dice(RolledDice::D20 { kept: face, dropped: None })
            }
            Event::Recharge { who, feature, face, is_ready } => {
                let name = self.setup.entrant(who).sheet.spell_name(feature)?;
                let outcome = if is_ready { "is ready again" } else { "has not recharged" };
                NarrationLine::detail(who, format!("{name} {outcome}"))
                    .with_dice(RolledDice::Damage(vec![face]))
            }
            Event::TraitUsed { who, index } => {
                let used = self.creature(who)?.traits.get(usize::from(index))?;
                NarrationLine::detail(who, format!("{} adds {}", used.name, used.extra_damage?))
            }
            Event::Reacted { who, reaction: Some(index), .. } => {
                let reaction = self.creature(who)?.reactions.get(usize::from(index))?;
                let words = match reaction.ac_bonus {
                    bonus if !reaction.halves_damage => format!("+{bonus} AC, and it misses"),
                    _ => "takes half".to_owned(),
                };
                NarrationLine::detail(who, words)
            }
            Event::DeathSaves { who, made, failed } if made.max(failed) < DEATH_SAVES => {
                let made = count_with_noun(made, "success", "successes");
                NarrationLine::detail(
                    who,
                    format!("{made} and {}", count_with_noun(failed, "failure", "failures")),
                )
            }
            Event::Revived { who } => {
                NarrationLine::detail(who, "comes round").with_tone(Tone::Good)
            }
            _ => return None,
        })
    }

    fn creature(self, who: FighterId) -> Option<&'a Creature> {
        self.setup.entrant(who).sheet.creature.as_deref()
    }

    fn describe_act(self, who: FighterId, act: &Act, entry: usize) -> Option<String> {
        let creature = self.creature(who)?;
        Some(match *act {
            Act::Move(ref steps) if self.has_moved(who, entry) => {
                format!("moves {} feet", FEET_A_HEX * steps.len() as i32)
            }
            Act::Move(_) => "tries to move away".to_owned(),
            Act::StandUp => "stands".to_owned(),
            Act::Attack { attack, target } => {
                let attack = creature.attacks.get(usize::from(attack))?;
                format!("attacks {} ({})", self.name(target), attack.name)
            }
            Act::Use { feature, slot, aim } => {
                let feature = creature.features.get(usize::from(feature))?;
                let verb = if feature.spell_level.is_some() { "casts" } else { "uses" };
                let level = (slot > feature.lowest_slot()).then(|| format!(" at level {slot}"));
                let on = match aim {
                    Aim::Fighter(target) if target != who => format!(" on {}", self.name(target)),
                    _ => String::new(),
                };
                format!("{verb} {}{}{on}", feature.name, level.unwrap_or_default())
            }
            Act::Basic(BasicAction::Dash) => "dashes".to_owned(),
            Act::Basic(BasicAction::Disengage) => "disengages".to_owned(),
            Act::Basic(BasicAction::Dodge) => "dodges".to_owned(),
            Act::Option(chosen) => {
                let Event::OptionTaken { name, .. } = &self.log.get(entry + 1)?.event else {
                    return None;
                };
                format!("uses {}", self.describe_option(name, chosen.ally))
            }
            Act::EndTurn => return None,
        })
    }

    /// Whether the move at `entry` got him anywhere. One that is still being played is taken to.
    fn has_moved(self, walker: FighterId, entry: usize) -> bool {
        let moved = self.log[entry + 1..].iter().find_map(|later| match later.event {
            Event::Moved { who, how: MoveKind::Walk | MoveKind::Run, .. } if who == walker => {
                Some(true)
            }
            Event::Act { .. } | Event::End { .. } => Some(false),
            _ => None,
        });
        moved.unwrap_or(true)
    }
}

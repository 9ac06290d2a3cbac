//! What the tutorial teaches. Each lesson is a real bout, with its first few dice loaded.

use crate::combat::{Event, FighterId, LogEntry, Purpose, Setup, SideId};
use crate::content::{Library, Problems};
use crate::{dice::LoadedRoll, narration::is_tiring, replay::Playthrough};

const YARD: &str = include_str!("../../../assets/tutorial/bout.toml");

const PUPIL: &str = "Fi Tor";
const TEACHER: &str = "Drillmaster";

pub struct Lesson {
    pub title: &'static str,
    /// A built-in scenario, or `None` for the practice yard.
    scenario: Option<&'static str>,
    rules: &'static str,
    /// Who rolls them, for what, and the faces. Each waits for its fighter, however he plays.
    dice: &'static [(&'static str, &'static str, &'static [u8])],
    /// Each text is shown until the player does the task beside it.
    steps: &'static [(&'static str, LessonTask)],
    /// Shown once they are all done.
    conclusion: &'static str,
}

/// Something that a lesson waits for the player's fighter to do.
#[derive(Clone, Copy)]
enum LessonTask {
    Attacks,
    Tires,
    Rests,
    AttacksWithATriple,
    RestsOrPays,
}

pub const LESSONS: [Lesson; 3] = [
    Lesson {
        title: "The stamina die",
        scenario: None,
        rules: "stamina-die",
        dice: &[
            (PUPIL, "attack", &[3, 4, 3]),
            (PUPIL, "stamina", &[6]),
            (TEACHER, "defence", &[6, 5, 4]),
            (TEACHER, "attack", &[2, 4, 3]),
            (PUPIL, "defence", &[2, 3, 2]),
            (PUPIL, "stamina", &[1]),
        ],
        steps: &[
            (
                "You are Fi Tor, in blue. The green 6 at his feet is his stamina die, a d6. Point at the Drillmaster to see your odds, then click him to attack.",
                LessonTask::Attacks,
            ),
            (
                "Your dice land below the fight. Three at or under your skill is a hit. Every attack and defence also rolls the stamina die, and in this yard only a 1 is bad. When he strikes back, pick a defence.",
                LessonTask::Tires,
            ),
            (
                "A 1! Your d6 has fallen to a d4, and you are at −1 to hit. Fall below d4 and you are spent, and lose a turn. Choose Rest and defend, to get your breath back.",
                LessonTask::Rests,
            ),
        ],
        conclusion: "A turn's rest gives back one size of die, and the penalty goes with it. That is the whole rule: press on and weaken, or ease off and give him the same chance.",
    },
    Lesson {
        title: "Triples",
        scenario: None,
        rules: "triples",
        dice: &[
            (PUPIL, "attack", &[3, 3, 3]),
            (PUPIL, "fatigue_check", &[2, 3, 4]),
            (PUPIL, "attack", &[5, 5, 5]),
            (PUPIL, "triples", &[3]),
            (TEACHER, "attack", &[6, 5, 4]),
            (TEACHER, "attack", &[4, 6, 4]),
            (TEACHER, "attack", &[5, 3, 6]),
        ],
        steps: &[
            (
                "This rule has no die to track. Every attack is rolled on three dice, and one time in 36 they all match. You will see them when they do. Attack the Drillmaster.",
                LessonTask::AttacksWithATriple,
            ),
            (
                "Three 3s, and a hit. A triple on a success only calls for a roll against HT, and you passed it. Had you failed, you would owe rest. Attack again.",
                LessonTask::AttacksWithATriple,
            ),
            (
                "Three 5s, and a miss. A triple on a failed roll leaves you owing a few rounds of rest. On your next turn, serve them, or pay one fatigue point (FP) and fight on.",
                LessonTask::RestsOrPays,
            ),
        ],
        conclusion: "Rest costs time now. FP are slow to come back, and as they go every roll gets harder. Triples are rare, so the one who rolls most, the outnumbered one, meets them first.",
    },
    Lesson {
        title: "A pack",
        scenario: Some("champion"),
        rules: "both",
        dice: &[],
        steps: &[(
            "A hard fight, with both rules and honest dice. Each of them rolls once a round; you roll for every blow you turn aside. Click a hex to move, and keep them off your back.",
            LessonTask::Attacks,
        )],
        conclusion: "Watch their dice: they can take turns to rest, and you cannot. Strike those whose dice are small, and rest when nobody can reach you. Win or lose, the challenges come next.",
    },
];

impl Lesson {
    pub fn begin(&self, seed: u64) -> Result<Playthrough, Problems> {
        let library = Library::standard();
        let design = self
            .scenario
            .map_or_else(|| library.scenario_from_text(YARD), |name| library.scenario(name))?;
        let mut playthrough = Playthrough::new(design.with_rules(&library, self.rules)?, seed, 0)?;
        for &(fighter, purpose, faces) in self.dice {
            playthrough.force(LoadedRoll::next(purpose, faces).by(fighter));
        }
        Ok(playthrough)
    }

    /// What to say after `log`, and whether every task is done.
    pub fn text_after(&self, setup: &Setup, log: &[LogEntry]) -> (&'static str, bool) {
        let is_player = |who: FighterId| setup.entrant(who).side == SideId::FIRST;
        let mut events = log.iter().map(|entry| &entry.event);
        let mut is_done = |task: LessonTask| {
            events.any(|event| task.done_by(setup, event).is_some_and(is_player))
        };
        let undone = self.steps.iter().find(|&&(_, task)| !is_done(task));
        undone.map_or((self.conclusion, true), |(words, _)| (words, false))
    }
}

impl LessonTask {
    fn done_by(self, setup: &Setup, event: &Event) -> Option<FighterId> {
        match (self, event) {
            (Self::Attacks, Event::Roll(roll)) if roll.purpose == Purpose::Attack => Some(roll.who),
            (Self::AttacksWithATriple, Event::Roll(roll))
                if roll.is_attack() && roll.result.dice.triple().is_some() =>
            {
                Some(roll.who)
            }
            (Self::Tires, Event::LevelChanged { who, .. }) if is_tiring(setup, event) => Some(*who),
            (Self::Rests, Event::Rested { who, .. })
            | (Self::RestsOrPays, Event::Turn { who, .. } | Event::Fp { who, .. }) => Some(*who),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::{Choice, ChosenStrike, DefenceKind, Maneuver, Question};

    /// Answers for the player, then lets the Drillmaster play. Returns what the lesson says next.
    fn answer(lesson: &Lesson, bout: &mut Playthrough, choice: Choice) -> &'static str {
        bout.answer(choice).unwrap();
        while bout.setup().name_of(bout.engine().question().unwrap().who()) != "Fi Tor" {
            bout.step();
        }
        lesson.text_after(bout.setup(), bout.log()).0
    }

    fn attack(bout: &Playthrough) -> Choice {
        Choice::Act(
            Maneuver::Attack(ChosenStrike::plain(
                bout.setup().fighter_named("Drillmaster").unwrap(),
                0,
            ))
            .into(),
        )
    }

    fn die(bout: &Playthrough) -> String {
        let player = bout.setup().fighter_named("Fi Tor").unwrap();
        let fighter = *bout.engine().view().fighter(player);
        fighter.table.tracks[0].label(fighter.stamina.levels[0])
    }

    #[test]
    fn the_first_lesson_goes_as_its_text_says_whatever_the_seed() {
        let lesson = &LESSONS[0];
        for seed in 0..4 {
            let mut bout = lesson.begin(seed).unwrap();
            let swing = attack(&bout);
            assert!(answer(lesson, &mut bout, swing).ends_with("defence."));
            assert!(
                answer(lesson, &mut bout, Choice::Defend(Some(DefenceKind::Parry.into())))
                    .starts_with("A 1!")
            );
            assert_eq!(die(&bout), "d4");
            assert_eq!(
                answer(lesson, &mut bout, Choice::Act(Maneuver::DoNothing.into())),
                lesson.conclusion
            );
            assert_eq!(die(&bout), "d6");
        }
    }

    #[test]
    fn the_second_lesson_shows_both_kinds_of_triple_even_if_he_rests_first() {
        let lesson = &LESSONS[1];
        for rests in 0..2 {
            let mut bout = lesson.begin(1).unwrap();
            for _ in 0..rests {
                answer(lesson, &mut bout, Choice::Act(Maneuver::DoNothing.into()));
            }
            let swing = attack(&bout);
            assert!(answer(lesson, &mut bout, swing.clone()).starts_with("Three 3s"));
            assert!(answer(lesson, &mut bout, swing).starts_with("Three 5s"));
            assert!(matches!(bout.engine().question(), Some(Question::Dilemma(_))));
        }
    }

    #[test]
    fn the_last_lesson_is_against_a_pack() {
        assert!(LESSONS[2].begin(1).unwrap().setup().entrants.len() > 3);
    }
}

//! Pools the bouts that players have sent back, and sets the AI's figures beside theirs.

mod export;
mod likeness;
mod output;
mod returned;

pub use returned::ReturnedBouts;

use self::likeness::{Likeness, StyleAis, in_named_style};
use self::returned::ReturnedBout;
use super::measures::BoutCounter;
use super::{Batch, RunProgress, Variant, VariantStats};
use crate::combat::SideId;
use crate::content::Problems;
use crate::platform::tasks::let_window_draw;
use crate::replay::{PlayerAnswer, PlaytestQuestion, Replay};
use crate::stats::Estimate;

/// Fewer bouts than this get their figures, but no verdict.
const FEWEST_FOR_VERDICT: u64 = 10;

#[derive(Default)]
pub struct Playtests {
    groups: Vec<PlaytestGroup>,
    set_apart: Vec<(ReturnedBout, SetApart)>,
    copies: usize,
    /// What is wrong with each file that gave no bout.
    pub skipped: Vec<String>,
    /// Over all the groups that people played.
    likeness: Likeness,
}

/// The bouts of one design, with people on the same sides.
struct PlaytestGroup {
    /// Labelled with its ruleset's name, and a number if another group has that too.
    variant: Variant,
    people: Vec<SideId>,
    bouts: Vec<ReturnedBout>,
    stats: VariantStats,
    /// The same fight between AIs, by style: the usual, then the players' nearest if that is another.
    ai: Vec<(&'static str, VariantStats)>,
    /// Which bouts those are.
    ai_batch: Batch,
}

/// Why a bout is in no figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
enum SetApart {
    #[strum(to_string = "dice were forced")]
    ForcedDice,
    #[strum(to_string = "the settings were changed during it")]
    Edited,
    #[strum(to_string = "it was not finished")]
    Unfinished,
    #[strum(to_string = "it does not come out the same in this version of Winded")]
    Diverged,
    #[strum(to_string = "the AI took most of the players' turns")]
    Delegated,
}

impl Playtests {
    /// Sorts the bouts into groups. The AI has not yet played them.
    pub async fn pool(returned: ReturnedBouts, batch: Batch, progress: &RunProgress) -> Self {
        let ReturnedBouts { bouts, copies, skipped } = returned;
        let mut playtests = Self { copies, skipped, ..Self::default() };
        let mut ais = Vec::new();
        for bout in bouts.into_iter().take_while(|_| !progress.is_cancelled()) {
            match playtests.count(&bout.replay, &mut ais, batch).await {
                Ok(Ok(group)) => playtests.groups[group].bouts.push(bout),
                Ok(Err(why)) => playtests.set_apart.push((bout, why)),
                Err(problems) => {
                    playtests
                        .skipped
                        .push(format!("{} is damaged: {problems}", bout.path.display()));
                }
            }
            let_window_draw().await;
        }
        playtests.groups.retain(|group| !group.bouts.is_empty());
        playtests.groups.sort_by_key(|it| {
            (
                it.people.is_empty(),
                it.scenario().to_owned(),
                it.variant.label.clone(),
                it.people.clone(),
            )
        });
        playtests.number_namesakes();
        playtests
    }

    /// Adds a bout to the figures of its group, and says which that is. `ais` has each group's styles.
    async fn count(
        &mut self,
        replay: &Replay,
        ais: &mut Vec<StyleAis>,
        batch: Batch,
    ) -> Result<Result<usize, SetApart>, Problems> {
        let reopened = replay.reopen()?;
        let mut bout = reopened.bout;
        let faults = [
            (replay.has_forced_dice(), SetApart::ForcedDice),
            (replay.has_edits(), SetApart::Edited),
            (reopened.divergence.is_some() || *bout.positions().start() > 0, SetApart::Diverged),
            (!bout.is_over(), SetApart::Unfinished),
        ];
        if let Some(&(_, why)) = faults.iter().find(|(applies, _)| *applies) {
            return Ok(Err(why));
        }
        let sides = (0..=u8::MAX).map(SideId).take(bout.setup().sides.len());
        let people: Vec<_> = sides.filter(|side| replay.people.contains(side)).collect();
        let is_its = |it: &PlaytestGroup| it.variant.design == replay.design && it.people == people;
        let place = self.groups.iter().position(is_its).unwrap_or(self.groups.len());
        if place == self.groups.len() {
            let variant = Variant::new(&replay.design.rules().name, replay.design.clone())?;
            ais.push(StyleAis::new(&variant).await);
            let (stats, people) = (VariantStats::new(variant.setup()), people.clone());
            self.groups.push(PlaytestGroup {
                variant,
                people,
                bouts: Vec::new(),
                stats,
                ai: Vec::new(),
                ai_batch: batch,
            });
        }
        if !people.is_empty() {
            let choices = ais[place].count_choices(&mut bout, &people).await;
            if choices.delegated > choices.own {
                return Ok(Err(SetApart::Delegated));
            }
            self.likeness.add(&choices);
        }
        self.groups[place].stats.add(replay.index, &BoutCounter::default().count(bout.engine()));
        Ok(Ok(place))
    }

    /// A designer may change a rule and keep its name.
    fn number_namesakes(&mut self) {
        let is_namesake = |a: &PlaytestGroup, b: &PlaytestGroup| {
            (a.scenario(), &a.variant.label, &a.people)
                == (b.scenario(), &b.variant.label, &b.people)
        };
        for namesakes in self.groups.chunk_by_mut(is_namesake).filter(|it| it.len() > 1) {
            for (number, group) in (1..).zip(namesakes) {
                group.variant.label = format!("{} (version {number})", group.variant.label);
            }
        }
    }

    /// Has the AI play each fight that people have played.
    pub async fn with_ai_figures(mut self, progress: &RunProgress) -> Self {
        let mut styles = Vec::from_iter(super::styles::style_names().next());
        styles.extend(self.nearest_style());
        styles.dedup();
        let played: Vec<_> = self.groups.iter_mut().filter(|it| !it.people.is_empty()).collect();
        progress.plan_for(
            played.iter().map(|it| it.ai_batch.expected_bouts() * styles.len() as u64).sum(),
        );
        for group in played {
            for &style in &styles {
                let results =
                    group.ai_batch.play(&[in_named_style(&group.variant, style)], progress).await;
                group.ai.extend((results.bouts() > 0).then(|| (style, results.stats()[0].clone())));
            }
        }
        self
    }

    /// The one style that the players are most like, if enough bouts say so.
    fn nearest_style(&self) -> Option<&'static str> {
        match self.likeness.nearest()[..] {
            [style] if self.likeness.bouts >= FEWEST_FOR_VERDICT => Some(style),
            _ => None,
        }
    }

    /// Whether no file held a bout.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty() && self.set_apart.is_empty()
    }
}

impl PlaytestGroup {
    fn scenario(&self) -> &str {
        &self.variant.setup().name
    }

    /// The side that its figures are quoted for.
    fn side(&self) -> SideId {
        self.people.first().copied().unwrap_or(SideId::FIRST)
    }

    fn people_by_name(&self) -> Vec<&str> {
        self.people.iter().map(|side| self.variant.setup().sides[side.index()].as_str()).collect()
    }

    fn answers_to(&self, question: PlaytestQuestion) -> impl Iterator<Item = PlayerAnswer> {
        self.bouts.iter().filter_map(move |it| it.replay.answers.as_ref()?.get(&question).copied())
    }

    fn count_answer(&self, question: PlaytestQuestion, answer: PlayerAnswer) -> u64 {
        self.answers_to(question).filter(|&given| given == answer).count() as u64
    }

    /// How many answered `question`, and the share of them who said yes.
    fn share_of_yes(&self, question: PlaytestQuestion) -> (u64, Estimate) {
        let answered = self.answers_to(question).count() as u64;
        (answered, Estimate::share(self.count_answer(question, PlayerAnswer::Yes), answered))
    }
}

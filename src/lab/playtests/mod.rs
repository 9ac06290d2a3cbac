//! Pools the bouts that players have sent back, and sets the AI's figures beside theirs.

mod export;
mod likeness;
mod output;
mod returned;
mod tally;

pub use returned::ReturnedBouts;
pub use tally::tally_of;

use std::collections::BTreeMap;

use self::likeness::{ChoiceCounts, Likeness, StyleAis, in_named_style};
use self::{returned::ReturnedBout, tally::is_delegated};
use super::measures::BoutCounts;
use super::{Batch, RunProgress, Variant, VariantStats, tell_namesakes_apart};
use crate::combat::SideId;
use crate::content::Problems;
use crate::platform::tasks::let_window_draw;
use crate::replay::{PlayerAnswer, PlaytestQuestion};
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
    /// Labelled with its ruleset's name, and with what differs if another group has that too.
    variant: Variant,
    people: Vec<SideId>,
    bouts: Vec<ReturnedBout>,
    /// Each player's own figures, by [`ReturnedBout::player`].
    players: BTreeMap<u64, VariantStats>,
    /// All of those together.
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
    #[strum(to_string = "the player wound it back past a roll, and chose again")]
    SecondTry,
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
            match playtests.count(&bout, &mut ais, batch).await {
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
        for group in &mut playtests.groups {
            group.players.values().for_each(|player| group.stats.add_player(player));
        }
        playtests.groups.sort_by_key(|group| {
            (
                group.people.is_empty(),
                group.scenario().to_owned(),
                group.variant.label.clone(),
                group.people.clone(),
            )
        });
        playtests.tell_namesakes_apart();
        playtests
    }

    /// Adds a bout to the figures of its group, and says which that is. `ais` has each group's styles.
    async fn count(
        &mut self,
        returned: &ReturnedBout,
        ais: &mut Vec<StyleAis>,
        batch: Batch,
    ) -> Result<Result<usize, SetApart>, Problems> {
        let replay = &returned.replay;
        let reopened = replay.reopen()?;
        let mut bout = reopened.bout;
        let has_diverged = reopened.divergence.is_some() || *bout.positions().start() > 0;
        let tally = replay.tally.as_ref().filter(|_| has_diverged);
        let tallied = tally.and_then(|tally| BoutCounts::from_tally(tally, bout.setup()));
        let faults = [
            (replay.has_forced_dice(), SetApart::ForcedDice),
            (replay.has_edits(), SetApart::Edited),
            (replay.second_try, SetApart::SecondTry),
            (has_diverged && tallied.is_none(), SetApart::Diverged),
            (!has_diverged && !bout.is_over(), SetApart::Unfinished),
        ];
        if let Some(&(_, why)) = faults.iter().find(|(applies, _)| *applies) {
            return Ok(Err(why));
        }
        let sides = (0..=u8::MAX).map(SideId).take(bout.setup().sides.len());
        let people: Vec<_> = sides.filter(|side| replay.people.contains(side)).collect();
        let is_its = |group: &PlaytestGroup| {
            group.variant.design.plays_like(&replay.design) && group.people == people
        };
        let place = self.groups.iter().position(is_its).unwrap_or(self.groups.len());
        if place == self.groups.len() {
            let variant = Variant::of_rules(replay.design.clone())?;
            ais.push(StyleAis::new(&variant, &people).await);
            let stats = VariantStats::new(variant.setup());
            let people = people.clone();
            self.groups.push(PlaytestGroup {
                variant,
                people,
                bouts: Vec::new(),
                players: BTreeMap::new(),
                stats,
                ai: Vec::new(),
                ai_batch: batch,
            });
        }
        if !people.is_empty() {
            if tally.map_or_else(|| is_delegated(&mut bout, &people), |tally| tally.is_delegated) {
                return Ok(Err(SetApart::Delegated));
            }
            let choices = if has_diverged {
                ChoiceCounts::default()
            } else {
                ais[place].count_choices(&mut bout, &people).await
            };
            self.likeness.add(returned.player(), choices);
        }
        // Bouts between AIs are independent, whatever their seeds.
        let player = if people.is_empty() { 0 } else { returned.player() };
        let players = &mut self.groups[place].players;
        let own = players.entry(player).or_insert_with(|| VariantStats::new(bout.setup()));
        own.add(replay.index, &tallied.unwrap_or_else(|| BoutCounts::of(bout.engine())));
        Ok(Ok(place))
    }

    /// A designer may change a rule and keep its name.
    fn tell_namesakes_apart(&mut self) {
        let is_namesake = |a: &PlaytestGroup, b: &PlaytestGroup| {
            (a.scenario(), &a.variant.label, &a.people)
                == (b.scenario(), &b.variant.label, &b.people)
        };
        for namesakes in self.groups.chunk_by_mut(is_namesake) {
            tell_namesakes_apart(namesakes.iter_mut().map(|group| &mut group.variant));
        }
    }

    /// Has the AI play each fight that people have played.
    pub async fn with_ai_figures(mut self, progress: &RunProgress) -> Self {
        let mut styles = Vec::from_iter(super::styles::style_names().next());
        styles.extend(self.nearest_style());
        styles.dedup();
        let played: Vec<_> =
            self.groups.iter_mut().filter(|group| !group.people.is_empty()).collect();
        progress.plan_for(
            played.iter().map(|group| group.ai_batch.expected_bouts() * styles.len() as u64).sum(),
        );
        for group in played {
            for &style in &styles {
                let in_their_place = in_named_style(&group.variant, &group.people, style);
                let results = group.ai_batch.play(&[in_their_place], progress).await;
                group.ai.extend((results.bouts() > 0).then(|| (style, results.stats()[0].clone())));
            }
        }
        self
    }

    /// The one style that the players are most like, if enough bouts say so.
    fn nearest_style(&self) -> Option<&'static str> {
        match self.likeness.nearest()[..] {
            [style] if self.likeness.bouts() >= FEWEST_FOR_VERDICT => Some(style),
            _ => None,
        }
    }

    /// The fewest bouts that the players can have finished and not sent.
    fn bouts_not_sent(&self) -> u64 {
        let counted = self.groups.iter().flat_map(|group| &group.bouts);
        let all = counted.chain(self.set_apart.iter().map(|(bout, _)| bout));
        let mut by_tag = BTreeMap::<u32, (u32, u32)>::new();
        for player in all.filter_map(|bout| bout.replay.player) {
            let (finished, sent) = by_tag.entry(player.tag).or_default();
            *finished = player.bouts_finished.max(*finished);
            *sent += 1;
        }
        by_tag.into_values().map(|(finished, sent)| u64::from(finished.saturating_sub(sent))).sum()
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

    /// Each answer that was given to `question`, and the player who gave it.
    fn answers_to(&self, question: PlaytestQuestion) -> impl Iterator<Item = (u64, PlayerAnswer)> {
        self.bouts.iter().filter_map(move |bout| {
            Some((bout.player(), *bout.replay.answers.as_ref()?.get(&question)?))
        })
    }

    fn count_answer(&self, question: PlaytestQuestion, answer: PlayerAnswer) -> u64 {
        self.answers_to(question).filter(|&(_, given)| given == answer).count() as u64
    }

    /// How often `question` was answered, and the share of those answers that were yes.
    fn share_of_yes(&self, question: PlaytestQuestion) -> (u64, Estimate) {
        let mut by_player = BTreeMap::<u64, (u64, u64)>::new();
        for (player, answer) in self.answers_to(question) {
            let (yeses, answers) = by_player.entry(player).or_default();
            *yeses += u64::from(answer == PlayerAnswer::Yes);
            *answers += 1;
        }
        let own = |(yeses, answers)| (yeses as f64 / answers as f64, answers);
        let players: Vec<_> = by_player.into_values().map(own).collect();
        let answered = self.answers_to(question).count() as u64;
        let share = Estimate::share(self.count_answer(question, PlayerAnswer::Yes), answered);
        (answered, share.across_players(&players).within(0.0, 1.0))
    }
}

//! The study of a rule: its figures over a standard set of fights, beside those of the built-in
//! rules, and whether it meets its designer's goals.

mod arm;
mod export;
mod fight_test;
mod finalists;
mod goals;
mod lines;
mod page;
mod race;
mod score;
mod search;
mod showcase;

use enum_map::EnumMap;

pub use self::arm::ScoredRule;
pub use self::goals::Goals;
#[cfg(any(feature = "window", feature = "internals"))]
pub use self::goals::{GoalResult, name_of_figure, target_in_words};
#[cfg(feature = "window")]
pub use self::lines::usual_lines;
pub use self::lines::{FightRole, NamedFight, ScorecardLine, scorecard_lines};
pub use self::score::Score;
#[cfg(feature = "window")]
pub use self::search::MAX_FITTED_SETTINGS;
pub use self::search::{SearchResults, SettingSearch};

use self::fight_test::{FightTest, Fights, Wanted};
use super::styles::other_styles;
use super::{Batch, Results, RunProgress, Standing, StopCondition, VariedSetting};
use crate::ai::Doctrine;
use crate::combat::Host;
use crate::content::{Design, Goal, Problems};
use crate::page::Page;

/// A share of a batch is never smaller than this, unless the whole batch is.
const FEWEST_BOUTS: u64 = 100;

/// A scorecard, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Scorecard {
    rule: ScoredRule,
    lines: Vec<(ScorecardLine, Wanted)>,
    goals: Goals,
    /// Those of the goals come first, in the same order.
    fights: Fights,
    search: Option<SettingSearch>,
    /// Whether to set it beside the built-in rules.
    pub plays_built_in_rules: bool,
    pub plays_styles: bool,
    /// The command that gives it again.
    pub command: Option<String>,
}

/// What is known of a scorecard so far.
#[derive(Clone, Debug)]
pub struct Scores {
    /// If there was a search, its rule is the best that was found.
    card: Scorecard,
    pub search: Option<SearchResults>,
    own: Played,
    built_in_rules: Vec<ScoredRule>,
    built_in: Played,
    /// One for each other style, once all have been played.
    styles: Vec<Played>,
    /// A bout that shows the rule at work.
    showcase: Option<Page>,
}

/// The fights that have been played, in order.
#[derive(Clone, Debug, Default)]
struct Played(Vec<(FightTest, Results)>);

impl Played {
    fn score(&self, wanted: &Wanted, rule: usize) -> Option<Score> {
        let (test, results) =
            self.0.get(wanted.fight).filter(|(_, results)| results.bouts() > 0)?;
        Some(test.score(results, &wanted.scored, rule))
    }
}

impl Scorecard {
    /// Each goal comes with its fight. With any settings to `fit`, the best that is found is scored.
    pub fn new(
        rule: ScoredRule,
        fights: &EnumMap<FightRole, NamedFight>,
        goals: Vec<(Goal, Design)>,
        fit: Vec<VariedSetting>,
    ) -> Result<Self, Problems> {
        let lines = scorecard_lines(fights);
        let goals = Goals::new(goals, &lines);
        let search =
            (!fit.is_empty()).then(|| SettingSearch::new(&rule, &goals, fit)).transpose()?;
        let mut all_fights = goals.fights.clone();
        let with_fight = |line: ScorecardLine| {
            let wanted = all_fights.want(&line.scored, &fights[line.role].design);
            (line, wanted)
        };
        let lines = lines.into_iter().map(with_fight).collect();
        all_fights.tests(std::slice::from_ref(&rule), None)?;
        Ok(Self {
            rule,
            lines,
            goals,
            fights: all_fights,
            search,
            plays_built_in_rules: true,
            plays_styles: true,
            command: None,
        })
    }

    /// Plays everything, and gives `preview` what is known after each step. If it is cancelled, the
    /// scores have what was known by then.
    pub async fn play(
        &self,
        batch: Batch,
        progress: &RunProgress,
        preview: impl Fn(&Scores),
    ) -> Scores {
        let mut scores = Scores {
            card: self.clone(),
            search: None,
            own: Played::default(),
            built_in_rules: Vec::new(),
            built_in: Played::default(),
            styles: Vec::new(),
            showcase: None,
        };
        if let Some(search) = &self.search {
            let found = search.play(batch, progress).await;
            scores.card.rule =
                found.finalists.first().map_or(&self.rule, |best| &best.rule).clone();
            scores.search = Some(found);
            preview(&scores);
        }
        let own_rule = [scores.card.rule.clone()];
        if self.plays_built_in_rules {
            scores.built_in_rules = self.built_in_rules_beside(&own_rule[0]);
        }
        self.plan(batch, &scores.built_in_rules, progress);

        for (fight, test) in self.tests(&own_rule, None).into_iter().enumerate() {
            let results = self.batch_for(fight, batch).play(&test.variants, progress).await;
            if results.bouts() == 0 {
                break;
            }
            scores.own.0.push((test, results));
            if fight == self.duel() {
                scores.showcase = showcase::tell(&scores.own.0[fight], &self.lines[0].1).await;
            }
            preview(&scores);
        }
        if self.plays_built_in_rules && !progress.is_cancelled() {
            scores.built_in = self.play_halves(&scores.built_in_rules, None, batch, progress).await;
            preview(&scores);
        }
        let mut styles = Vec::new();
        for style in other_styles().filter(|_| self.plays_styles) {
            styles.push(self.play_halves(&own_rule, Some(&style), batch, progress).await);
        }
        // Some of the styles would pass for all.
        if !progress.is_cancelled() {
            scores.styles = styles;
        }
        scores
    }

    /// What is only there for comparison plays half as many bouts.
    async fn play_halves(
        &self,
        rules: &[ScoredRule],
        style: Option<&Doctrine>,
        batch: Batch,
        progress: &RunProgress,
    ) -> Played {
        let mut played = Played::default();
        let tests = if progress.is_cancelled() { Vec::new() } else { self.tests(rules, style) };
        for (fight, test) in tests.into_iter().enumerate() {
            let results = self.half_batch_for(fight, batch).play(&test.variants, progress).await;
            played.0.push((test, results));
        }
        played
    }

    fn tests(&self, rules: &[ScoredRule], style: Option<&Doctrine>) -> Vec<FightTest> {
        // Only a search's winner can fail here, in a fight that no goal is about. The page then has the
        // search alone.
        self.fights.tests(rules, style).unwrap_or_default()
    }

    /// The place among the fights of the duel, in which the first line is measured.
    fn duel(&self) -> usize {
        self.lines[0].1.fight
    }

    fn built_in_rules_beside(&self, rule: &ScoredRule) -> Vec<ScoredRule> {
        let duel = &self.fights.0[self.duel()].0;
        let names = match duel.host() {
            Host::ThreeD6 => ["stamina-die", "triples", "action-points"],
            Host::D20 => ["stamina-die", "d20-exhaustion-2024", "d20-natural-one"],
        };
        let is_another = |other: &ScoredRule| {
            !duel.under(other.spec.clone()).plays_like(&duel.under(rule.spec.clone()))
        };
        // A fighter's own settings may suit no rule but the one that is scored.
        let can_be_played =
            |other: &ScoredRule| self.fights.tests(std::slice::from_ref(other), None).is_ok();
        names
            .into_iter()
            .map(ScoredRule::built_in)
            .filter(is_another)
            .filter(can_be_played)
            .collect()
    }

    fn role_of(&self, fight: usize) -> Option<FightRole> {
        self.lines.iter().find(|(_, wanted)| wanted.fight == fight).map(|(line, _)| line.role)
    }

    /// A slow fight plays a quarter of the bouts, unless a goal is about it.
    fn batch_for(&self, fight: usize, batch: Batch) -> Batch {
        let has_goal = fight < self.goals.fights.0.len();
        if !has_goal && self.role_of(fight).is_some_and(FightRole::is_slow) {
            share_of(batch, 4)
        } else {
            batch
        }
    }

    fn half_batch_for(&self, fight: usize, batch: Batch) -> Batch {
        share_of(batch, if self.role_of(fight).is_some_and(FightRole::is_slow) { 8 } else { 2 })
    }

    /// Tells `progress` about how many bouts are to come.
    fn plan(&self, batch: Batch, built_in_rules: &[ScoredRule], progress: &RunProgress) {
        let repeats =
            built_in_rules.len() + Doctrine::STYLES.len() * usize::from(self.plays_styles);
        let bouts = self.fights.0.iter().enumerate().map(|(fight, (_, arms))| {
            let halves = self.half_batch_for(fight, batch).expected_bouts() * repeats as u64;
            arms.len() as u64 * (self.batch_for(fight, batch).expected_bouts() + halves)
        });
        progress.plan_for(bouts.sum());
    }
}

fn share_of(batch: Batch, parts: u64) -> Batch {
    let bouts = batch.expected_bouts();
    Batch { until: StopCondition::Bouts((bouts / parts).max(FEWEST_BOUTS).min(bouts)), ..batch }
}

impl Scores {
    /// The rule that was scored: his own, or the best that the search found.
    pub fn rule(&self) -> &ScoredRule {
        &self.card.rule
    }

    pub fn goals(&self) -> Vec<Goal> {
        self.card.goals.list.iter().map(|goal| goal.goal.clone()).collect()
    }

    /// Each goal's result, once its fight has been played.
    fn goal_results(&self) -> Vec<Option<goals::GoalResult>> {
        let confirmed = self.search.as_ref().and_then(|search| search.finalists.first());
        let result = |(at, goal): (usize, &goals::WordedGoal)| {
            confirmed.and_then(|best| best.goals.get(at).copied()).or_else(|| {
                let score = self.own.score(&goal.wanted, 0)?;
                Some(goals::GoalResult::new(
                    &goal.goal,
                    score,
                    self.own.0[goal.wanted.fight].1.bouts(),
                ))
            })
        };
        self.card.goals.list.iter().enumerate().map(result).collect()
    }

    /// A line's figure in the usual style, and then in each other.
    fn in_each_style(&self, wanted: &Wanted) -> Vec<Score> {
        [&self.own]
            .into_iter()
            .chain(&self.styles)
            .filter_map(|played| played.score(wanted, 0))
            .collect()
    }

    fn standing(&self, wanted: &Wanted) -> Option<Standing> {
        let scores = self.in_each_style(wanted);
        let has_enough_bouts = |played: &Played| {
            played.0.get(wanted.fight).is_some_and(|(_, results)| {
                results.bouts() >= super::comparison::MIN_BOUTS_FOR_VERDICT
            })
        };
        (scores.len() > 1
            && scores[0] != Score::DoesNotApply
            && self.styles.iter().all(has_enough_bouts))
        .then(|| Score::standing(&scores))
    }

    /// Each built-in rule that has been played, with its figure.
    fn beside(&self, wanted: &Wanted) -> Vec<(&str, Option<Score>)> {
        let rules = self.built_in_rules.iter().enumerate().filter(|_| !self.built_in.0.is_empty());
        rules.map(|(at, rule)| (rule.spec.name.as_str(), self.built_in.score(wanted, at))).collect()
    }
}

//! Searches a rule's settings for those that meet all its goals.
//!
//! The best of many noisy scores flatters the winner, so the search has dice of its own, and only
//! bouts that it never saw are quoted.

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};

use super::arm::ScoredRule;
use super::goals::{GoalResult, Goals};
use super::race::{Combination, FINALISTS, Race, rank};
use super::score::Score;
use crate::content::{Design, Problem, Problems, Setting, SettingSection, value_in_words};
use crate::lab::{Batch, RunProgress, VariedSetting};

pub const MAX_FITTED_SETTINGS: usize = 6;
const MAX_VALUES: usize = 100;
/// A larger grid is sampled, and then searched a step at a time from the best of the sample.
const MAX_COMBINATIONS: usize = 256;
const MAX_STEPS: usize = 4;

/// A search, checked and ready to play.
#[derive(Clone, Debug)]
pub struct SettingSearch {
    rule: ScoredRule,
    goals: Goals,
    varied: Vec<VariedSetting>,
    /// Plays every combination in full, for a benchmark to measure the search against.
    pub is_exhaustive: bool,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct SearchResults {
    /// The best few, best first. There are none if it was stopped before any had been played.
    pub finalists: Vec<Finalist>,
    pub tried: usize,
    /// How many combinations there are, if only a sample was tried.
    pub sampled_from: Option<usize>,
    /// Why no combination met all the goals, if none did.
    pub conflicts: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Finalist {
    pub rule: ScoredRule,
    /// The settings that were searched, with its values.
    pub settings: Vec<Setting>,
    /// On dice that the search never saw. There are none if it was stopped before those were played.
    pub goals: Vec<GoalResult>,
    /// For each goal, its figure on the dice that picked it.
    pub rough_scores: Vec<Score>,
}

impl Finalist {
    /// "Drops on = 2; Penalty for each size = −1".
    pub fn settings_in_words(&self) -> String {
        let words =
            |setting: &Setting| format!("{} = {}", setting.title, value_in_words(&setting.value));
        self.settings.iter().map(words).collect::<Vec<_>>().join("; ")
    }
}

impl SettingSearch {
    pub fn new(
        rule: &ScoredRule,
        goals: &Goals,
        varied: Vec<VariedSetting>,
    ) -> Result<Self, Problems> {
        if varied.len() > MAX_FITTED_SETTINGS {
            return Err(Problems::new(format!(
                "there are more settings to fit than the limit of {MAX_FITTED_SETTINGS}"
            )));
        }
        if goals.list.is_empty() {
            return Err(Problem::new("there is no goal to fit the settings to")
                .help("give the rule a goal first")
                .into());
        }
        let search =
            Self { rule: rule.clone(), goals: goals.clone(), varied, is_exhaustive: false };
        search.check_settings()?;
        Ok(search)
    }

    fn check_settings(&self) -> Result<(), Problems> {
        let design = self.design_under(&self.rule);
        let mut keys = Vec::new();
        for VariedSetting { key, values } in &self.varied {
            let setting = design.setting(key)?;
            let fault = if setting.section != SettingSection::Rules {
                "it is a setting of a fight, and only a rule's can be fitted".to_owned()
            } else if !design.setting_has_effect(key) {
                format!("it changes nothing under `{}`, where its rule is off", self.rule.spec.name)
            } else if keys.contains(&setting.key) {
                "it is given twice".to_owned()
            } else if values.len() > MAX_VALUES {
                format!("it has more values than the limit of {MAX_VALUES}")
            } else {
                values.iter().try_for_each(|value| design.clone().set(key, value))?;
                keys.push(setting.key);
                continue;
            };
            return Err(Problems::new(format!("cannot fit `{key}`: {fault}")));
        }
        Ok(())
    }

    /// Races the combinations, and then plays `batch` with the best few.
    pub async fn play(&self, batch: Batch, progress: &RunProgress) -> SearchResults {
        let mut rng = WyRand::seed_from_u64(batch.seed);
        let race = Race {
            goals: &self.goals,
            seed: rng.random(),
            bouts: batch.expected_bouts(),
            is_exhaustive: self.is_exhaustive,
            progress,
        };
        let mut ranked = race.run(self.combinations(self.starting_places(&mut rng))).await;
        for _ in (0..MAX_STEPS).filter(|_| self.is_sampled()) {
            let Some(best) = ranked.first().filter(|_| !progress.is_cancelled()) else { break };
            let mut places = self.neighbours(&best.places);
            places.retain(|places| ranked.iter().all(|known| known.places != *places));
            if places.is_empty() {
                break;
            }
            ranked.extend(race.run(self.combinations(places)).await);
            rank(&mut ranked, &self.goals, race.bouts);
        }

        let best = distinct(&ranked);
        let rules: Vec<_> = best.iter().map(|combination| combination.rule.clone()).collect();
        let confirmed = self.goals.check(&rules, batch, progress).await.ok();
        let mut confirmed = confirmed.filter(|_| !progress.is_cancelled()).into_iter().flatten();
        let finalist = |combination: &Combination| {
            let rule = combination.rule.clone();
            let design = self.design_under(&rule);
            let settings = self.varied.iter().filter_map(|varied| design.setting(&varied.key).ok());
            Finalist {
                settings: settings.collect(),
                goals: confirmed.next().unwrap_or_default(),
                rough_scores: combination.scores.clone(),
                rule,
            }
        };
        SearchResults {
            finalists: best.into_iter().map(finalist).collect(),
            tried: ranked.len(),
            sampled_from: self.is_sampled().then(|| self.grid_size()),
            conflicts: self.conflicts(&ranked),
        }
    }

    /// Settings are read and changed through a design, of any of the fights.
    fn design_under(&self, rule: &ScoredRule) -> Design {
        self.goals.fights.0[0].0.under(rule.spec.clone())
    }

    fn grid_size(&self) -> usize {
        self.varied.iter().fold(1, |size, varied| size.saturating_mul(varied.values.len()))
    }

    fn is_sampled(&self) -> bool {
        self.grid_size() > MAX_COMBINATIONS
    }

    /// The whole grid or a sample of it. The nearest to his own values come first, and so win a tie.
    fn starting_places(&self, rng: &mut WyRand) -> Vec<Vec<usize>> {
        let lengths = || self.varied.iter().map(|varied| varied.values.len());
        let own = self.own_places();
        let mut all: Vec<Vec<usize>> = if self.is_sampled() {
            let sample = (1..MAX_COMBINATIONS).map(|_| {
                lengths().map(|length| rng.random_range(0..length as u32) as usize).collect()
            });
            sample.chain([own.clone()]).collect()
        } else {
            let digits = |mut number: usize| {
                lengths().map(move |length| {
                    let digit = number % length;
                    number /= length;
                    digit
                })
            };
            (0..self.grid_size()).map(|number| digits(number).collect()).collect()
        };
        let distance = |places: &[usize]| {
            places.iter().zip(&own).map(|(place, own)| place.abs_diff(*own)).sum::<usize>()
        };
        all.sort_by_cached_key(|places| (distance(places), places.clone()));
        all.dedup();
        all
    }

    /// The place of each value that the rule has now, or the first if that is not among those to try.
    fn own_places(&self) -> Vec<usize> {
        let design = self.design_under(&self.rule);
        let place = |VariedSetting { key, values }: &VariedSetting| {
            let changes_nothing = |value: &String| {
                let mut changed = design.clone();
                changed.set(key, value).is_ok() && changed == design
            };
            values.iter().position(changes_nothing).unwrap_or(0)
        };
        self.varied.iter().map(place).collect()
    }

    /// Those that differ from `places` by one step of one setting.
    fn neighbours(&self, places: &[usize]) -> Vec<Vec<usize>> {
        let mut neighbours = Vec::new();
        for (index, varied) in self.varied.iter().enumerate() {
            let steps =
                [places[index].checked_sub(1), Some(places[index] + 1)].into_iter().flatten();
            for place in steps.filter(|&place| place < varied.values.len()) {
                neighbours.push([&places[..index], &[place], &places[index + 1..]].concat());
            }
        }
        neighbours
    }

    /// Values that are each valid may not be so together, and those are left out. So are any that keep
    /// the frail from fighting, which is a cheap way to beat a mob, unless his own numbers do that too.
    fn combinations(&self, all: Vec<Vec<usize>>) -> Vec<Combination> {
        let may_strand = self.rule.spec.strands_a_frail_fighter();
        let combination = |places: Vec<usize>| {
            let settings = self.varied.iter().zip(&places);
            let settings: Vec<_> = settings
                .map(|(varied, &place)| (varied.key.clone(), varied.values[place].clone()))
                .collect();
            let rule = self.rule.with(&settings, &self.goals.fights.0[0].0).ok()?;
            let is_playable = may_strand || !rule.spec.strands_a_frail_fighter();
            is_playable.then_some(Combination { places, rule, scores: Vec::new(), bouts: 0 })
        };
        all.into_iter().filter_map(combination).collect()
    }

    /// A sentence for each goal that no combination reached, and for each two that none reached together.
    fn conflicts(&self, ranked: &[Combination]) -> Vec<String> {
        let goals = &self.goals.list;
        let is_reached = |together: &[usize]| {
            let reaches = |combination: &Combination, at: usize| {
                combination.scores[at].miss(&goals[at].goal, 0.0) <= 0.0
            };
            ranked.iter().any(|combination| together.iter().all(|&at| reaches(combination, at)))
        };
        let all: Vec<_> = (0..goals.len()).collect();
        if ranked.is_empty() || is_reached(&all) {
            return Vec::new();
        }
        let (reached, unreached): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|&at| is_reached(&[at]));
        let words = |at: usize| goals[at].in_words();
        let mut sentences: Vec<_> = unreached
            .into_iter()
            .map(|at| format!("Nothing that was tried reaches “{}”. Let other settings move, or widen their ranges.", words(at)))
            .collect();
        for (place, &one) in reached.iter().enumerate() {
            for &other in reached[place + 1..].iter().filter(|&&other| !is_reached(&[one, other])) {
                sentences.push(format!(
                    "“{}” pulls against “{}”. Nothing that was tried reaches both. Loosen one, or let other settings move.",
                    words(one),
                    words(other)
                ));
            }
        }
        if sentences.is_empty() {
            sentences.push(
                "Any two of the goals can be reached together, but not all of them at once.".into(),
            );
        }
        sentences
    }
}

/// The first few of `ranked`, less any that differs from a better one only in what changes nothing.
fn distinct(ranked: &[Combination]) -> Vec<&Combination> {
    let is_new = |(place, combination): &(usize, &Combination)| {
        ranked[..*place].iter().all(|better| better.scores != combination.scores)
    };
    ranked
        .iter()
        .enumerate()
        .filter(is_new)
        .map(|(_, combination)| combination)
        .take(FINALISTS)
        .collect()
}

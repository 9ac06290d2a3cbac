//! Self-play, by the actor-critic method.
//!
//! A learning side picks its maneuvers at random, the better-scored more often. After the bout, each
//! pick is made likelier or less likely by how much better things went than the critic expected.
//! Gradients are summed in a fixed order, so a seed gives the same network on any number of threads.

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::luck::{Luck, LuckModel};
use super::{Network, TurnInputs, network::add_scaled};
use crate::ai::deliberation::{Chooser, Deliberation};
use crate::ai::host_ai::Answer;
use crate::ai::{Ai, Matchup, choose::noise_of, scorer::TURNS_PER_RATING};
use crate::combat::{Choice, Engine, Question, SideId};

/// In training he tries more than he does in play: a candidate's rating is the logarithm of its odds.
const TEMPERATURE: f32 = TURNS_PER_RATING;
/// How much of a turn's worth comes from what really followed, and not from the critic, each round.
const LAMBDA: f32 = 0.55;
/// What a draw is worth, where a win is 1.
const DRAW: f32 = 0.4;
/// The share of the reward that is for hit points left. It keeps play sensible in a bout that is decided.
const HEALTH_REWARD: f32 = 0.1;
/// What a side loses by a round in which it holds off with nothing to recover.
const IDLE_PRICE: f32 = 0.008;
/// The reward for keeping its picks varied, which keeps it trying things.
const ENTROPY_REWARD: f32 = 0.003;
/// The price of departing from the hand-weighted scores, which keeps the correction small.
const DEPARTURE_PRICE: f32 = 0.0005;
/// Candidates less likely than this are left out of the gradient, to save time.
const NEGLIGIBLE_CHANCE: f32 = 1e-3;

/// Who chooses a side's maneuvers in a practice fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    /// Its doctrines, unchanged.
    AsWritten,
    /// Its doctrines, with this learner's network in place of any correction that they have.
    Learner(usize),
}

/// A matchup that is played again and again, on new dice.
pub struct PracticeFight {
    engine: Engine,
    ai: Ai,
    /// By side.
    players: Vec<Player>,
    pub bouts_in_a_batch: u64,
    rng: WyRand,
}

/// A network, and the running means that Adam keeps of its gradient.
pub struct Learner {
    network: Network,
    mean: Network,
    mean_square: Network,
    steps: i32,
    luck: LuckModel,
}

/// What some bouts have to teach one learner.
struct TrainingSignal {
    gradient: Network,
    luck: LuckModel,
}

/// One maneuver that a learning side picked.
struct Pick {
    inputs: TurnInputs,
    chances: Vec<f32>,
    picked: usize,
    was_idle: bool,
    fighters_on_side: usize,
    /// How long the log was.
    log_length: usize,
}

/// Plays a few bouts of every fight, and moves each learner one step of `rate`.
pub fn train_on_batch(
    learners: &mut [Learner],
    fights: &mut [PracticeFight],
    rate: f32,
    should_stop: impl Fn() -> bool + Sync,
) {
    let play = |fight: &mut PracticeFight| {
        let empty = |learner: &Learner| TrainingSignal {
            gradient: learner.network.zeroed(),
            luck: LuckModel::default(),
        };
        let mut signals: Vec<_> = learners.iter().map(empty).collect();
        for _ in 0..fight.bouts_in_a_batch {
            fight.play(learners, &mut signals, &should_stop);
        }
        signals
    };
    let by_fight: Vec<_> = fights.par_iter_mut().with_max_len(1).map(play).collect();
    for (index, learner) in learners.iter_mut().enumerate() {
        let mut total = learner.network.zeroed();
        learner.luck.fade();
        for TrainingSignal { gradient, luck } in by_fight.iter().map(|signals| &signals[index]) {
            total.add(gradient);
            learner.luck.add(luck);
        }
        learner.step(&total, rate);
    }
}

impl Learner {
    pub fn new(network: Network) -> Self {
        Self {
            mean: network.zeroed(),
            mean_square: network.zeroed(),
            network,
            steps: 0,
            luck: LuckModel::default(),
        }
    }

    /// What it has learned so far, as a file would keep it.
    pub fn network(&self) -> Network {
        self.network.rounded()
    }

    /// One step of Adam.
    fn step(&mut self, gradient: &Network, rate: f32) {
        const MEMORY: [f32; 2] = [0.9, 0.999];

        self.steps += 1;
        let [filled, squares_filled] =
            MEMORY.map(|memory| 1.0 - libm::powf(memory, self.steps as f32));
        let means = self.mean.weights_mut().zip(self.mean_square.weights_mut());
        let weights = self.network.weights_mut().zip(gradient.weights());
        for ((weight, slope), (mean, mean_square)) in weights.zip(means) {
            *mean += (1.0 - MEMORY[0]) * (slope - *mean);
            *mean_square += (1.0 - MEMORY[1]) * (slope * slope - *mean_square);
            *weight += rate * (*mean / filled) / ((*mean_square / squares_filled).sqrt() + 1e-4);
        }
    }
}

impl PracticeFight {
    pub fn new(matchup: &Matchup, players: Vec<Player>, bouts_in_a_batch: u64, seed: u64) -> Self {
        let engine = Engine::new(matchup.setup.clone());
        let ai = Ai::new(matchup);
        Self { engine, ai, players, bouts_in_a_batch, rng: WyRand::seed_from_u64(seed) }
    }

    fn play(
        &mut self,
        learners: &[Learner],
        signals: &mut [TrainingSignal],
        stops: impl Fn() -> bool,
    ) {
        let mut picks: Vec<Vec<Pick>> = self.players.iter().map(|_| Vec::new()).collect();
        self.engine.start(self.rng.random(), 0);
        while self.engine.question().is_some() {
            if stops() {
                return;
            }
            let choice = self.learner_choice(learners, &mut picks);
            let choice = choice.unwrap_or_else(|| self.ai.choose(&self.engine));
            self.engine.answer(choice).expect("the AI's choices are legal");
        }
        for ((side, player), picks) in (0..=u8::MAX).map(SideId).zip(&self.players).zip(picks) {
            if let Player::Learner(index) = *player {
                self.review(side, &picks, &learners[index], &mut signals[index]);
            }
        }
    }

    /// The answer to the engine's question, if it is for the turn of a fighter who is learning.
    fn learner_choice(&self, learners: &[Learner], picks: &mut [Vec<Pick>]) -> Option<Choice> {
        let &Question::Maneuver(who) = self.engine.question()? else { return None };
        let side = self.engine.setup().entrant(who).side;
        let Player::Learner(index) = self.players[side.index()] else { return None };
        self.ai.doctrine(who).network(self.engine.setup().host())?;
        let chooser = Chooser {
            network: Some(&learners[index].network),
            temperature: TEMPERATURE,
            noise: noise_of(&self.engine, who),
        };
        let view = self.engine.view();
        let Answer { choice, deliberation } =
            self.ai.stats.answer_in_training(&view, self.ai.doctrine(who), chooser);
        if let Some(Deliberation {
            objective,
            candidates,
            inputs: Some(inputs),
            picked: Some((picked, _)),
        }) = deliberation
        {
            picks[side.index()].push(Pick {
                inputs,
                chances: softmax(candidates.iter().map(|candidate| candidate.score)),
                picked,
                was_idle: objective.is_idle(&candidates[picked]),
                fighters_on_side: view.fighting().filter(|fighter| fighter.side == side).count(),
                log_length: self.engine.log().len(),
            });
        }
        Some(choice)
    }

    fn reward(&self, side: SideId) -> f32 {
        let winner = self.engine.outcome().and_then(|outcome| outcome.winner);
        let view = self.engine.view();
        let own = view.fighters.iter().filter(|fighter| fighter.side == side);
        let standing = own.clone().filter(|fighter| !fighter.body.presence.has_fallen());
        let health: f32 =
            standing.map(|fighter| fighter.hp().max(0) as f32 / fighter.sheet.hp as f32).sum();
        let result = winner.map_or(DRAW, |winner| f32::from(winner == side));
        (1.0 - HEALTH_REWARD) * result + HEALTH_REWARD * health / own.count() as f32
    }

    /// Adds to `signal` what the `picks` of `side` in the bout just played have to teach.
    fn review(&self, side: SideId, picks: &[Pick], learner: &Learner, signal: &mut TrainingSignal) {
        let critic = &learner.network.critic;
        let reward = self.reward(side);
        let mut log = self.engine.log();
        let mut worth_next = reward;
        let mut expected_next = reward;
        for pick in picks.iter().rev() {
            let sums = critic.sums(pick.inputs.position());
            let expected = 1.0 / (1.0 + libm::expf(-critic.output(&sums)));
            let (earlier, since) = log.split_at(pick.log_length);
            let luck = Luck::of(side, since, self.engine.setup()).at(expected);
            signal.luck.observe(luck, expected_next - expected);

            let share = 1.0 / pick.fighters_on_side as f32;
            let worth = worth_next + (1.0 - LAMBDA) * share * (expected_next - worth_next)
                - learner.luck.worth(luck)
                - IDLE_PRICE * share * f32::from(pick.was_idle);
            let wanted = critic.back_to_sums(&sums, worth - expected, &mut signal.gradient.critic);
            signal.gradient.critic.back_to_inputs(pick.inputs.position(), &wanted);
            reinforce(&learner.network, pick, worth - expected, &mut signal.gradient);
            worth_next = worth;
            expected_next = expected;
            log = earlier;
        }
    }
}

/// Adds to `gradient` what makes `pick` likelier, in proportion to its `advantage`.
fn reinforce(network: &Network, pick: &Pick, advantage: f32, gradient: &mut Network) {
    let actor = &network.actor;
    let share = 1.0 / pick.fighters_on_side as f32;
    let likely = pick.inputs.sums(actor).zip(&pick.chances).enumerate();
    let likely =
        likely.filter(|&(at, (_, &chance))| chance > NEGLIGIBLE_CHANCE || at == pick.picked);
    let likely: Vec<_> = likely
        .map(|(at, (sums, &chance))| {
            let price = ENTROPY_REWARD * libm::logf(chance) + DEPARTURE_PRICE * actor.output(&sums);
            (at, sums, chance, share * price)
        })
        .collect();
    let mean_price = likely.iter().map(|(_, _, chance, price)| chance * price).sum::<f32>()
        / likely.iter().map(|(_, _, chance, _)| chance).sum::<f32>();
    let mut wanted_of_position = [0.0; _];
    for (at, sums, chance, price) in likely {
        let wanted =
            advantage * (f32::from(at == pick.picked) - chance) - chance * (price - mean_price);
        // Scale up the gradient for large sides, where one choice affects the result little.
        let wanted = actor.back_to_sums(&sums, wanted / share.sqrt(), &mut gradient.actor);
        for inputs in pick.inputs.of_candidate(at) {
            gradient.actor.back_to_inputs(inputs, &wanted);
        }
        add_scaled(&mut wanted_of_position, &wanted, 1.0);
    }
    gradient.actor.back_to_inputs(pick.inputs.position(), &wanted_of_position);
}

/// The chance of picking each candidate, given their `scores`.
fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let highest = scores.clone().fold(f32::MIN, f32::max);
    let odds: Vec<_> = scores.map(|score| libm::expf((score - highest) / TEMPERATURE)).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

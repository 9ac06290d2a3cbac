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
use crate::ai::{
    Ai, Matchup, constants::TURNS_PER_RATING, minds::weigh, options::best_free_option,
    turn::Planner,
};
use crate::combat::{Choice, Engine, Maneuver, Question, SideId};

/// How much of a turn's worth comes from what really followed, and not from the critic, each round.
const LAMBDA: f32 = 0.55;
/// What a draw is worth, where a win is 1.
const DRAW: f32 = 0.4;
/// The share of the reward that is for hit points left. It keeps play sensible in a bout that is decided.
const HEALTH_REWARD: f32 = 0.1;
/// What a side loses by a round in which it holds off with nothing to recover.
const IDLE_PRICE: f32 = 0.005;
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
#[derive(Clone)]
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
        let empty = TrainingSignal { gradient: Network::zeros(), luck: LuckModel::default() };
        let mut signals = vec![empty; learners.len()];
        for _ in 0..fight.bouts_in_a_batch {
            fight.play(learners, &mut signals, &should_stop);
        }
        signals
    };
    let by_fight: Vec<_> = fights.par_iter_mut().with_max_len(1).map(play).collect();
    for (index, learner) in learners.iter_mut().enumerate() {
        let mut total = Network::zeros();
        learner.luck.fade();
        for TrainingSignal { gradient, luck } in by_fight.iter().map(|signals| &signals[index]) {
            total.weights_mut().zip(gradient.weights()).for_each(|(sum, it)| *sum += it);
            learner.luck.add(luck);
        }
        learner.step(&total, rate);
    }
}

impl Learner {
    pub fn new(network: Network) -> Self {
        Self {
            network,
            mean: Network::zeros(),
            mean_square: Network::zeros(),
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
        let [filled, squares_filled] = MEMORY.map(|it| 1.0 - libm::powf(it, self.steps as f32));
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
        let (engine, ai) = (Engine::new(matchup.setup.clone()), Ai::new(matchup));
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

    /// The answer to the engine's question, if it is for a fighter who is learning.
    fn learner_choice(&mut self, learners: &[Learner], picks: &mut [Vec<Pick>]) -> Option<Choice> {
        let question = self.engine.question()?;
        let side = self.engine.setup().entrant(question.who()).side.index();
        let (Player::Learner(index), doctrine) =
            (self.players[side], self.ai.doctrine(question.who()))
        else {
            return None;
        };
        doctrine.network()?;
        let (view, network) = (self.engine.view(), &learners[index].network);
        let stakes = self.ai.stakes(&view, question.who()).with_network(network);
        if !matches!(question, Question::Maneuver(_)) || best_free_option(&stakes).is_some() {
            return Some(weigh(&stakes, question));
        }
        let planner = Planner::new(&stakes);
        let candidates = planner.sensible_candidates();
        let inputs = TurnInputs::new(&planner, &candidates);
        let ratings = candidates.iter().zip(inputs.ratings(network));
        let mut logits: Vec<_> =
            ratings.map(|(it, rating)| it.total / TURNS_PER_RATING + rating).collect();
        for _ in 0..candidates.len() {
            let chances = softmax(&logits);
            let picked = sample(&chances, self.rng.random());
            let Some(action) = planner.action(&candidates[picked]) else {
                logits[picked] = f32::MIN;
                continue;
            };
            let was_idle = planner.could_be_idle() && candidates[picked].maneuver.is_passive();
            let fighters_on_side = stakes.allies.len() + 1;
            let log_length = self.engine.log().len();
            picks[side].push(Pick {
                inputs,
                chances,
                picked,
                was_idle,
                fighters_on_side,
                log_length,
            });
            return Some(Choice::Act(action));
        }
        Some(Choice::Act(Maneuver::DoNothing.into()))
    }

    fn reward(&self, side: SideId) -> f32 {
        let winner = self.engine.outcome().and_then(|outcome| outcome.winner);
        let view = self.engine.view();
        let own = view.fighters.iter().filter(|fighter| fighter.side == side);
        let standing = own.clone().filter(|fighter| !fighter.body.presence.has_fallen());
        let health: f32 = standing.map(|it| it.hp().max(0) as f32 / it.sheet.hp as f32).sum();
        let result = winner.map_or(DRAW, |winner| f32::from(winner == side));
        (1.0 - HEALTH_REWARD) * result + HEALTH_REWARD * health / own.count() as f32
    }

    /// Adds to `signal` what the `picks` of `side` in the bout just played have to teach.
    fn review(&self, side: SideId, picks: &[Pick], learner: &Learner, signal: &mut TrainingSignal) {
        let (critic, reward, mut log) =
            (&learner.network.critic, self.reward(side), self.engine.log());
        let (mut worth_next, mut expected_next) = (reward, reward);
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
            (worth_next, expected_next, log) = (worth, expected, earlier);
        }
    }
}

/// Adds to `gradient` what makes `pick` likelier, in proportion to its `advantage`.
fn reinforce(network: &Network, pick: &Pick, advantage: f32, gradient: &mut Network) {
    let (actor, share) = (&network.actor, 1.0 / pick.fighters_on_side as f32);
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
        // One of many moves the result less, and his lessons would be drowned by those of duels.
        let wanted = actor.back_to_sums(&sums, wanted / share.sqrt(), &mut gradient.actor);
        for inputs in pick.inputs.of_candidate(at) {
            gradient.actor.back_to_inputs(inputs, &wanted);
        }
        add_scaled(&mut wanted_of_position, &wanted, 1.0);
    }
    gradient.actor.back_to_inputs(pick.inputs.position(), &wanted_of_position);
}

fn softmax(logits: &[f32]) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut chances: Vec<_> = logits.iter().map(|logit| libm::expf(logit - highest)).collect();
    let total: f32 = chances.iter().sum();
    for chance in &mut chances {
        *chance /= total;
    }
    chances
}

/// The index at which the running total of `chances` passes `roll`.
fn sample(chances: &[f32], mut roll: f32) -> usize {
    let passes = chances.iter().position(|chance| {
        roll -= chance;
        roll < 0.0
    });
    // Rounding can leave the total just short of the roll.
    passes.or_else(|| chances.iter().rposition(|&chance| chance > 0.0)).unwrap_or(0)
}

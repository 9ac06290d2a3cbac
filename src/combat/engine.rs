//! The engine: one bout in one Bevy world.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::BoxedSystem};

use super::{
    Body, Bout, BoutProgress, BoutView, Choice, Event, FighterId, FighterTable, LogEntry, Outcome,
    Penalties, Question, Refusal, RuleSystems, Setup, Stamina,
    components::{FighterBundle, FighterQueryReadOnly},
    fatigue::{FatigueChain, QueuedMessage},
    resolve::{self, Step, Stop},
    setup::CurrentSetup,
};
use crate::dice::{DiceSeed, LoadedRoll, LoadedRolls, Stream, add_stream, reseed_dice};

const CHOICES: Stream = Stream::named("choices");

/// Plays bouts of one [`Setup`], one at a time. The window, the terminal, the lab and the AI's
/// look-ahead all use it; build one for each thread and reuse it.
pub struct Engine {
    pub(super) world: World,
    pub(super) setup: Arc<Setup>,
    /// Each fighter's entity, by [`FighterId`].
    pub(super) entities: Vec<Entity>,
    fighters: QueryState<FighterQueryReadOnly>,
    resolver: BoxedSystem<In<Option<Choice>>, Stop>,
    fatigue_chain: FatigueChain,
    rule_systems: RuleSystems,
    /// By [`FighterId`]. They are kept apart from the dice, since a copy of the bout shares them.
    seeds_for_choices: Vec<u64>,
}

impl Engine {
    /// An engine for `setup`. Nothing happens until [`Engine::start`].
    pub fn new(setup: Arc<Setup>) -> Self {
        let mut world = World::new();
        world.init_resource::<Bout>();
        world.init_resource::<LoadedRolls>();
        let entities = setup.ids().map(|who| spawn_fighter(&mut world, &setup, who)).collect();
        let mut resolver = Box::new(IntoSystem::into_system(resolve::resolve_steps));
        resolver.initialize(&mut world);
        let mut engine = Self {
            fighters: world.query(),
            fatigue_chain: FatigueChain::new(&mut world),
            world,
            setup: setup.clone(),
            entities,
            resolver,
            rule_systems: RuleSystems::default(),
            seeds_for_choices: vec![0; setup.entrants.len()],
        };
        engine.install_rules(setup);
        engine
    }

    /// Begins bout `index` of `seed`, and plays up to the first question.
    pub fn start(&mut self, seed: u64, index: u64) {
        self.start_loaded(seed, index, []);
    }

    /// Like [`Engine::start`], with dice that are loaded before anything is rolled.
    pub fn start_loaded(
        &mut self,
        seed: u64,
        index: u64,
        loaded: impl IntoIterator<Item = LoadedRoll>,
    ) {
        self.reset(seed, index);
        self.world.resource_mut::<LoadedRolls>().waiting.extend(loaded);
        self.world.resource_mut::<Bout>().then([Step::BeginStage(0)]);
        self.run();
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// What the bout is waiting for, or `None` once it is over.
    pub fn question(&self) -> Option<&Question> {
        self.bout().question.as_ref()
    }

    /// Answers the question, and plays up to the next one. A refusal changes nothing.
    pub fn answer(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.run_from(Some(choice))
    }

    /// The bout as it stands.
    pub fn view(&self) -> BoutView<'_> {
        let setup = &*self.setup;
        let bout = self.bout();
        let mut fighters = Vec::with_capacity(self.entities.len());
        fighters.extend(self.fighters.iter_manual(&self.world).map(|fighter| fighter.view(setup)));
        // Query order must decide nothing.
        fighters.sort_unstable_by_key(|fighter| fighter.id);
        BoutView {
            setup,
            progress: &bout.progress,
            question: bout.question.as_ref(),
            fighters,
            defenders: None,
        }
    }

    /// Everything that has happened, in the order in which a table would see it.
    pub fn log(&self) -> &[LogEntry] {
        &self.bout().log
    }

    pub fn progress(&self) -> &BoutProgress {
        &self.bout().progress
    }

    /// A seed for whatever chance there is in this fighter's choices in this bout.
    pub fn seed_for_choices(&self, who: FighterId) -> u64 {
        self.seeds_for_choices[who.index()]
    }

    /// How the bout ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.progress().outcome
    }

    /// Fixes the faces of a coming roll. The log marks that roll as forced.
    pub fn load_dice(&mut self, loaded: LoadedRoll) {
        self.world.resource_mut::<LoadedRolls>().waiting.push(loaded);
    }

    /// Takes back every loaded roll that has not come up.
    pub fn unload_dice(&mut self) {
        self.world.resource_mut::<LoadedRolls>().waiting.clear();
    }

    /// The loaded rolls that have not come up yet.
    pub fn still_loaded(&self) -> &[LoadedRoll] {
        &self.world.resource::<LoadedRolls>().waiting
    }

    /// Writes a designer's change in the log.
    pub fn record_edit(&mut self, change: &str, words: Option<&str>) {
        let edit = Event::Edit { change: change.into(), words: words.map(Into::into) };
        self.world.resource_mut::<Bout>().record(edit);
    }

    /// Makes this engine's bout a copy of `original`'s, with an empty log and dice of its own.
    /// Both must be playing the same setup.
    pub fn copy_from(&mut self, original: &Self, seed: u64, index: u64) {
        self.set_fighters(original.view().fighters.iter().map(FighterBundle::from));
        self.reseed(seed, index);
        self.seeds_for_choices.clone_from(&original.seeds_for_choices);

        let original = original.bout();
        let mut bout = self.world.resource_mut::<Bout>();
        bout.log.clear();
        bout.progress.clone_from(&original.progress);
        bout.question.clone_from(&original.question);
        bout.steps.clone_from(&original.steps);
        bout.current_turn.clone_from(&original.current_turn);
    }

    pub(super) fn bout(&self) -> &Bout {
        self.world.resource()
    }

    /// Puts everyone offstage and fresh, with nothing pending.
    pub(super) fn reset(&mut self, seed: u64, index: u64) {
        let fresh = |who| fresh_fighter(&self.setup, who, self.component(who));
        self.set_fighters(self.setup.ids().map(fresh).collect::<Vec<_>>());
        self.reseed(seed, index);
        for who in self.setup.ids() {
            self.seeds_for_choices[who.index()] =
                self.component::<DiceSeed>(who).for_stream(CHOICES);
        }
        let progress = BoutProgress {
            round: 1,
            order: self.order_of_play(),
            scores: vec![0; self.setup.sides.len()],
            ..BoutProgress::default()
        };
        let mut bout = self.world.resource_mut::<Bout>();
        bout.progress = progress;
        bout.question = None;
        bout.log.clear();
        bout.steps.clear();
        bout.current_turn.is_round_ending = false;
    }

    /// The fastest first, then the most dexterous, and then by a roll-off.
    fn order_of_play(&self) -> Vec<FighterId> {
        let sheet_of = |who| &self.setup.entrant(who).sheet;
        let roll_off = |who| self.component::<DiceSeed>(who).roll_off();
        let mut order: Vec<FighterId> = self.setup.ids().collect();
        order.sort_by(|&one, &other| {
            (sheet_of(other).speed.total_cmp(&sheet_of(one).speed))
                .then(sheet_of(other).dx.cmp(&sheet_of(one).dx))
                .then_with(|| roll_off(one).cmp(&roll_off(other)))
        });
        order
    }

    pub(super) fn component<C: Component>(&self, who: FighterId) -> &C {
        self.world.get(self.entities[who.index()]).expect("every fighter has it")
    }

    /// Puts each fighter, in the order of their ids, in a given state.
    pub(super) fn set_fighters(&mut self, states: impl IntoIterator<Item = FighterBundle>) {
        // Bevy keeps a record of each removed component until a frame ends, and this world has no frames.
        self.world.clear_trackers();
        for (state, &entity) in states.into_iter().zip(&self.entities) {
            state.insert_into(&mut self.world.entity_mut(entity));
        }
        self.follow_changes();
    }

    fn reseed(&mut self, seed: u64, index: u64) {
        let reseeded = self.world.run_system_cached_with(reseed_dice, (seed, index));
        reseeded.expect("the engine holds all that the dice need");
    }

    /// Takes up the settings, the dice and the systems of the rules of `setup`. Each fighter must
    /// have his table for it already.
    pub(super) fn install_rules(&mut self, setup: Arc<Setup>) {
        for (who, &entity) in setup.ids().zip(&self.entities) {
            let mut fighter = self.world.entity_mut(entity);
            for rule in self.setup.rules_of(who) {
                rule.remove_settings(&mut fighter);
            }
            for rule in setup.rules_of(who) {
                rule.insert_settings(&mut fighter);
            }
        }
        for stream in self.streams_for(&setup) {
            for &entity in &self.entities {
                add_stream(&mut self.world, entity, stream);
            }
        }
        self.rule_systems = RuleSystems::of(&setup);
        let mut bout = self.world.resource_mut::<Bout>();
        bout.listening = self.rule_systems.listening();
        bout.wordings = setup.rules.fatigue.iter().map(|rule| rule.note_wording()).collect();
        self.world.insert_resource(CurrentSetup(setup.clone()));
        self.setup = setup;
        self.follow_changes();
    }

    /// Everything that anyone may roll for. Each fighter gets them all, since one's option may have
    /// another roll.
    fn streams_for(&self, setup: &Setup) -> Vec<Stream> {
        let mut streams = resolve::streams_of(setup.host()).to_vec();
        streams.extend(setup.rules.fatigue.iter().map(|rule| Stream::named(rule.key())));
        for who in setup.ids() {
            let table = self.component::<FighterTable>(who);
            let options = table.options.iter().map(|option| &option.transition);
            for transition in table.transitions().iter().chain(options) {
                if !streams.contains(&transition.stream) {
                    streams.push(transition.stream);
                }
            }
        }
        streams
    }

    /// Plays up to the next question, or to the end.
    pub(super) fn run(&mut self) {
        self.run_from(None).expect("only an answer can be refused");
    }

    /// Has the host resolve steps, and the fatigue rules hear of them, by turns.
    fn run_from(&mut self, mut answer: Option<Choice>) -> Result<(), Refusal> {
        loop {
            let stop = self.resolver.run_without_applying_deferred(answer.take(), &mut self.world);
            match stop.expect("the engine holds all that the resolver needs") {
                Stop::ForTheRules(message) => self.deliver(message),
                Stop::ForAnAnswer => break,
                Stop::Refused(refusal) => return Err(refusal),
            }
        }
        self.find_moved_fighters();
        Ok(())
    }

    fn deliver(&mut self, message: QueuedMessage) {
        let world = &mut self.world;
        match message {
            QueuedMessage::TransitionDue(due) => self.fatigue_chain.play(due, world),
            QueuedMessage::PointsChanged => self.fatigue_chain.follow_changes(world),
            QueuedMessage::Request(step) => world.resource_mut::<Bout>().requests.push(step),
            for_systems => {
                self.rule_systems.run(for_systems, &self.setup, world);
                self.fatigue_chain.follow_changes(world);
            }
        }
    }

    fn follow_changes(&mut self) {
        self.fatigue_chain.follow_changes(&mut self.world);
        self.find_moved_fighters();
    }

    /// A forced rest moves a fighter to another archetype, and `view` cannot look for that itself.
    fn find_moved_fighters(&mut self) {
        self.fighters.update_archetypes(&self.world);
    }
}

fn spawn_fighter(world: &mut World, setup: &Setup, who: FighterId) -> Entity {
    let table = FighterTable(Arc::new(setup.fatigue_table(who)));
    let fresh = fresh_fighter(setup, who, &table);
    let mut fighter =
        world.spawn((who, DiceSeed::new(setup.name_of(who)), table, Penalties::default()));
    fresh.insert_into(&mut fighter);
    fighter.id()
}

/// Offstage, unhurt and at the top of every track.
fn fresh_fighter(setup: &Setup, who: FighterId, table: &FighterTable) -> FighterBundle {
    FighterBundle {
        body: Body { pose: setup.entrant(who).pose, ..Body::default() },
        stamina: Stamina::fresh(table),
        ..FighterBundle::default()
    }
}

#[cfg(test)]
impl Engine {
    /// How many ends of a forced rest its world still has on record.
    pub(crate) fn removals_on_record(&self) -> usize {
        let records = self.world.removed_components().iter();
        records.map(|(_, removals)| removals.len()).sum()
    }
}

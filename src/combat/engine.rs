//! The engine: one bout in one Bevy world.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::BoxedSystem};

use super::{
    Body, Bout, BoutProgress, BoutView, Choice, Event, FatigueStatus, FighterId, LogEntry, Outcome,
    Question, Refusal, RuleSystems, Setup, Sheet,
    components::{FighterBundle, FighterQueryReadOnly},
    resolve::{self, CurrentSetup, Step},
    rule::messages::QueuedMessage,
};
use crate::dice::{Dice, LoadedRoll, Stream};

const CHOICES: Stream = Stream::named("choices");

/// Plays bouts of one [`Setup`], one at a time. The window, the terminal, the lab and the AI's
/// look-ahead all use it; build one for each thread and reuse it.
pub struct Engine {
    pub(super) world: World,
    pub(super) setup: Arc<Setup>,
    /// Each fighter's entity, by [`FighterId`].
    pub(super) entities: Vec<Entity>,
    fighters: QueryState<FighterQueryReadOnly>,
    resolver: BoxedSystem,
    /// Each rule's systems, in the ruleset's order.
    rule_systems: Vec<RuleSystems>,
    /// Swapped with the bout's queue while that is delivered, so that neither is allocated again.
    delivering: Vec<QueuedMessage>,
    /// By [`FighterId`]. They are kept apart from the dice, since a copy of the bout shares them.
    seeds_for_choices: Vec<u64>,
}

impl Engine {
    /// An engine for `setup`. Nothing happens until [`Engine::start`].
    pub fn new(setup: Arc<Setup>) -> Self {
        let mut world = World::new();
        world.init_resource::<Bout>();
        world.insert_resource(Dice::new(setup.ids().map(|id| setup.name_of(id))));
        let spawn = |id| world.spawn((id, FighterBundle::default(), FatigueStatus::default())).id();
        let entities = setup.ids().map(spawn).collect();
        let mut resolver: BoxedSystem = Box::new(IntoSystem::into_system(resolve::resolve_steps));
        resolver.initialize(&mut world);
        let fighters = world.query();
        let mut engine = Self {
            world,
            setup: setup.clone(),
            entities,
            fighters,
            resolver,
            rule_systems: Vec::new(),
            delivering: Vec::new(),
            seeds_for_choices: vec![0; setup.entrants.len()],
        };
        engine.install(setup);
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
        loaded.into_iter().for_each(|loaded| self.load_dice(loaded));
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
        let held_back = {
            let view = self.view();
            view.check(&choice)?;
            resolve::holds_back(&view, &choice)
        };
        self.world.resource_mut::<Bout>().accept(choice, held_back);
        self.run();
        Ok(())
    }

    /// The bout as it stands.
    pub fn view(&self) -> BoutView<'_> {
        let (setup, bout) = (&*self.setup, self.bout());
        let components = self.fighters.query_manual(&self.world);
        let fighter = |&entity| components.get_inner(entity).expect("fighters are never despawned");
        let fighters = self.entities.iter().map(|entity| fighter(entity).view(setup)).collect();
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
        self.world.resource_mut::<Dice>().load(loaded);
    }

    /// Takes back every loaded roll that has not come up.
    pub fn unload_dice(&mut self) {
        self.world.resource_mut::<Dice>().unload();
    }

    /// The loaded rolls that have not come up yet.
    pub fn still_loaded(&self) -> &[LoadedRoll] {
        self.world.resource::<Dice>().still_loaded()
    }

    /// Writes a designer's change in the log.
    pub fn record_edit(&mut self, change: &str, words: Option<&str>) {
        let edit = Event::Edit { change: change.into(), words: words.map(Into::into) };
        self.world.resource_mut::<Bout>().record(edit);
    }

    /// Goes on with the same bout under the rules, the fighters' numbers and the ending of
    /// `wanted`. Wounds and lost FP are kept, and each rule keeps what still makes sense.
    ///
    /// Returns false if part of `wanted` has to wait for another engine and another bout: a change
    /// to the map, the sides, the stages, who is fighting, where he starts, or how much he carries.
    /// The pending question may change, or be answered for a fighter who now has no choice.
    pub fn retune(&mut self, wanted: Arc<Setup>) -> bool {
        let now = &self.setup;
        let mut merged = Setup {
            name: wanted.name.clone(),
            question: wanted.question.clone(),
            rules: wanted.rules.clone(),
            ..Setup::clone(now)
        };
        if wanted.sides == now.sides {
            merged.victory = wanted.victory.clone();
        }
        let carried =
            |sheet: &Sheet| [sheet.attacks.len(), sheet.spells.len(), sheet.potions.len()];
        for entrant in &mut merged.entrants {
            let changed = wanted.fighter_named(&entrant.sheet.name).map(|id| wanted.entrant(id));
            entrant.own_rules = changed.and_then(|changed| changed.own_rules.clone());
            if let Some(changed) =
                changed.filter(|it| carried(&it.sheet) == carried(&entrant.sheet))
            {
                entrant.sheet = changed.sheet.clone();
            }
        }
        let whole = (&merged.entrants, &merged.map, &merged.sides, &merged.stages)
            == (&wanted.entrants, &wanted.map, &wanted.sides, &wanted.stages);
        self.install(Arc::new(merged));
        self.log_levels();
        self.world.resource_mut::<Bout>().withdraw_question();
        self.run();
        whole
    }

    /// Makes this engine's bout a copy of `original`'s, with an empty log and dice of its own.
    /// Both must be playing the same setup.
    pub fn copy_from(&mut self, original: &Self, seed: u64, index: u64) {
        for fighter in &original.view().fighters {
            let from = original.world.entity(original.entities[fighter.id.index()]);
            let mut to = self.world.entity_mut(self.entities[fighter.id.index()]);
            to.insert(FighterBundle::from(fighter));
            if let Some(mut fatigue) = to.get_mut::<FatigueStatus>() {
                fatigue.copy_from(fighter.fatigue);
            }
            for access in self.setup.rules_of(fighter.id).iter().filter_map(|rule| rule.state()) {
                (access.copy)(from, &mut to);
            }
        }
        self.world.resource_mut::<Dice>().reseed(seed, index);
        self.seeds_for_choices.clone_from(&original.seeds_for_choices);
        let (mut bout, original) = (self.world.resource_mut::<Bout>(), original.bout());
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
        for (who, &entity) in self.setup.ids().zip(&self.entities) {
            let mut fighter = self.world.entity_mut(entity);
            let body = Body { pose: self.setup.entrant(who).pose, ..Body::default() };
            fighter.insert(FighterBundle { body, ..FighterBundle::default() });
            if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
                status.reset();
            }
            equip(&mut fighter, &self.setup, who, false);
        }
        let mut dice = self.world.resource_mut::<Dice>();
        dice.reseed(seed, index);
        for (who, seed) in self.setup.ids().zip(&mut self.seeds_for_choices) {
            *seed = dice.seed_for(who, CHOICES);
        }
        let mut order: Vec<FighterId> = self.setup.ids().collect();
        order.sort_by(|&a, &b| {
            let (first, second) = (&self.setup.entrant(a).sheet, &self.setup.entrant(b).sheet);
            second
                .speed
                .total_cmp(&first.speed)
                .then(second.dx.cmp(&first.dx))
                .then_with(|| dice.roll_off(a).cmp(&dice.roll_off(b)))
        });
        let mut bout = self.world.resource_mut::<Bout>();
        bout.progress = BoutProgress {
            round: 1,
            order,
            scores: vec![0; self.setup.sides.len()],
            ..BoutProgress::default()
        };
        bout.question = None;
        bout.log.clear();
        bout.steps.clear();
        bout.current_turn.is_round_ending = false;
    }

    /// Logs everyone's level, so that a reader of the log can go on after a gap or a change of rules.
    pub(super) fn log_levels(&mut self) {
        let mut events = Vec::new();
        for fighter in &self.view().fighters {
            let tracks = fighter.fatigue.table().own_tracks();
            events.extend(tracks.filter_map(|(id, _)| fighter.fatigue.level_event(fighter.id, id)));
        }
        let mut bout = self.world.resource_mut::<Bout>();
        for event in events {
            bout.record(event);
        }
    }

    /// Swaps in a setup with the same fighters, and installs its rules.
    fn install(&mut self, setup: Arc<Setup>) {
        for (who, &entity) in setup.ids().zip(&self.entities) {
            let (sheet, mut fighter) = (&setup.entrant(who).sheet, self.world.entity_mut(entity));
            if let Some(mut body) = fighter.get_mut::<Body>().filter(|body| body.fp_lost > 0) {
                // Lowering a fighter's FP in mid-bout must not knock him out with FP already lost.
                let fallen = i32::from(body.presence.has_fallen());
                body.fp_lost = body.fp_lost.min(2 * sheet.fp - 1 + fallen).max(0);
            }
            for old in self.setup.rules_of(who) {
                let stays = setup.rules_of(who).iter().any(|rule| rule.key() == old.key());
                if let Some(access) = old.state().filter(|_| !stays) {
                    (access.remove)(&mut fighter);
                }
            }
            if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
                let losses = status.losses();
                *status = FatigueStatus::new(Arc::new(setup.fatigue_table(who)));
                status.restore_losses(&losses);
            }
            equip(&mut fighter, &setup, who, true);
        }
        let own_rules = setup.entrants.iter().filter_map(|entrant| entrant.own_rules.as_ref());
        let systems = setup.rules.fatigue.iter().map(|rule| {
            let own = own_rules.clone().flatten().filter(|own| own.key() == rule.key());
            RuleSystems::of([rule].into_iter().chain(own).map(|rule| &**rule), &mut self.world)
        });
        self.rule_systems = systems.collect();
        self.world.resource_mut::<Bout>().has_listener = std::array::from_fn(|channel| {
            self.rule_systems.iter().any(|rule| rule.schedules[channel].is_some())
        });
        self.world.insert_resource(CurrentSetup(setup.clone()));
        self.fighters.update_archetypes(&self.world);
        self.setup = setup;
    }

    /// Resolves steps, running the rules' systems for each message, until a question or the end.
    pub(super) fn run(&mut self) {
        loop {
            self.resolver
                .run((), &mut self.world)
                .expect("the engine holds all that the resolver needs");
            let mut bout = self.world.resource_mut::<Bout>();
            if bout.queued_messages.is_empty() {
                return;
            }
            std::mem::swap(&mut bout.queued_messages, &mut self.delivering);
            for message in self.delivering.drain(..) {
                message.deliver(&mut self.world, |channel, world| {
                    for schedule in self
                        .rule_systems
                        .iter_mut()
                        .filter_map(|rule| rule.schedules[channel].as_mut())
                    {
                        schedule.run(world);
                    }
                });
            }
        }
    }
}

/// Gives a fighter the components of each of his rules, and brings his status up to date.
pub(super) fn equip(fighter: &mut EntityWorldMut, setup: &Setup, who: FighterId, keep: bool) {
    let sheet = &setup.entrant(who).sheet;
    if let Some((body, mut status)) = fighter.get::<Body>().copied().zip(fighter.get_mut()) {
        body.report_points(sheet, &mut status);
    }
    for rule in setup.rules_of(who) {
        rule.equip(fighter, sheet, &setup.rules.host, keep);
    }
}

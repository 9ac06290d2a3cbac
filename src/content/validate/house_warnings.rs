//! What is legal in a house rule, but probably not what its author meant.

use crate::combat::{Exertion, FatigueEvent, RestKind, Sheet};
use crate::content::spec::{Design, RulesetSpec, check_table_size};
use crate::rulebook::house::{HouseEvent, HouseRule, NumberOr};
use crate::table::{
    FatigueEffects, FatigueState, FatigueTable, Occasion, Outcomes, OwnRoll, StateSpace,
};

/// A line for each doubtful thing in a design's house rule, and in how its fighters meet it.
pub fn house_rule_warnings(design: &Design) -> Vec<String> {
    let rules = design.rules();
    let rule = rules.house_rule().unwrap_or_default();
    let (false, Ok(matchup)) = (rule.is_empty(), design.matchup()) else { return Vec::new() };
    let setup = &matchup.setup;
    let mut warnings = rules.warnings();
    for tag in
        rule.tags().filter(|tag| !setup.entrants.iter().any(|entrant| entrant.sheet.has_tag(tag)))
    {
        let warning = format!("nobody has the tag `{tag}`; give a fighter tags = [\"{tag}\"]");
        warnings.extend((!warnings.contains(&warning)).then_some(warning));
    }
    for fighter in design.scenario().fighters() {
        let name = &fighter.name;
        let unknown = fighter.overrides.unknown_tables(rules);
        warnings.extend(
            unknown
                .map(|key| format!("{name} has his own `{key}`, but the rule has no such table")),
        );
    }
    let firsts = design
        .scenario()
        .fighters()
        .filter_map(|fighter| setup.fighter_named(fighter.names().first()?));
    let mut stuck =
        firsts.filter_map(|id| describe_dead_end(&setup.fatigue_table(id), setup.name_of(id)));
    warnings.into_iter().chain(stuck.next()).collect()
}

impl RulesetSpec {
    /// What a frail fighter has in every attribute.
    pub const FRAIL_SCORE: i32 = 8;

    /// A line for each track that nothing moves or reads, and each table that can do nothing.
    pub fn warnings(&self) -> Vec<String> {
        let rule = self.house_rule().unwrap_or_default();
        let mut warnings = Vec::new();
        for (name, _) in &rule.tracks.0 {
            if !rule.moves(name) {
                warnings
                    .push(format!("nothing moves the track `{name}`; add a `when` table for it"));
            }
            if !rule.reads(name) {
                warnings.push(format!("nothing reads the track `{name}`, so it has no effect; add a `while` table for it"));
            }
        }
        for key in
            HouseRule::BUILT_IN_TRACKS.into_iter().filter(|&key| self.tables.contains_key(key))
        {
            if !self.is_on(key) && !rule.declares(key) && (rule.moves(key) || rule.reads(key)) {
                warnings.push(format!("the tables that use `{key}` do nothing while that rule is off; add a [{key}] table"));
            }
        }
        let idle = rule
            .while_
            .0
            .iter()
            .filter(|(_, spec)| FatigueEffects::from(spec) == FatigueEffects::default());
        warnings.extend(idle.map(|(name, _)| format!("`while.{name}` has no effect on anyone")));
        for (name, spec) in &rule.while_.0 {
            let starts_at_nothing = rule.tracks.0.iter().any(|(track, details)| {
                spec.track.as_ref() == Some(track) && details.start == Some(NumberOr::Number(0))
            });
            let counts_down = spec.each.is_some() && spec.from_bottom != Some(true);
            if counts_down && starts_at_nothing && FatigueEffects::from(spec).harm() {
                warnings.push(format!("`while.{name}` counts steps below the top, so he starts with its whole penalty; to count steps above the bottom, add `from_bottom = true`"));
            }
        }
        for (name, _) in
            rule.when.0.iter().filter(|(_, spec)| spec.on == [HouseEvent::DeathRollFailed])
        {
            warnings.push(format!("`when.{name}` comes too late to matter, since in this game a failed roll against death kills"));
        }
        warnings
    }

    /// Says so if an average fighter could be left unable ever to act again.
    pub fn stuck_fighter_warning(&self) -> Option<String> {
        let sheet = self.trial_fighter();
        self.house_table_names().next()?;
        describe_dead_end(&self.ruleset().ok()?.fatigue_table(&sheet), &sheet.name)
    }

    /// Whether the weakest fighter that a player is likely to make could be left unable ever to
    /// attack again.
    pub fn strands_a_frail_fighter(&self) -> bool {
        let score = Self::FRAIL_SCORE;
        let frail = Sheet::new("", score, score, score, score);
        let sheet = Sheet { tags: self.trial_fighter().tags, ..frail };
        let (Some(_), Ok(ruleset)) = (self.house_table_names().next(), self.ruleset()) else {
            return false;
        };
        let table = ruleset.fatigue_table(&sheet);
        check_table_size(&table, "").is_ok() && describe_dead_end(&table, "").is_some()
    }
}

/// Looks for a state that he can come to in a fight, in which he cannot attack, and from which
/// nothing that he does or undergoes leads back. Being put out of the fight is an end, not that.
fn describe_dead_end(table: &FatigueTable, who: &str) -> Option<String> {
    let space = StateSpace::of(table);
    let can_pay = |state: &FatigueState, act: Exertion| {
        table.pay(&mut state.clone(), act, &Occasion::default())
    };
    let is_free = |state: &FatigueState| {
        let effects = table.effects_at(state);
        effects.out || (!effects.stop_attacks() && can_pay(state, Exertion::Attack))
    };
    if space.states().all(|state| is_free(&state)) {
        return None;
    }
    let next_states = |state: &FatigueState| -> Vec<usize> {
        let effects = table.effects_at(state);
        let now = Outcomes::certain(state.clone());
        let can_happen = |event: &FatigueEvent| match *event {
            _ if effects.out || !table.heard().contains(*event) => false,
            FatigueEvent::Rest(rest) => effects.must_rest == (rest == RestKind::Forced),
            FatigueEvent::Exertion(Exertion::Defence) => !effects.cannot_defend,
            FatigueEvent::Exertion(act) if act.is_chosen() => is_free(state) && can_pay(state, act),
            FatigueEvent::Exertion(Exertion::CriticalMiss | Exertion::FellingAFoe) => {
                is_free(state)
            }
            FatigueEvent::Move | FatigueEvent::AllOutDefence => !effects.must_rest,
            _ => true,
        };
        let occasion = Occasion {
            roll: OwnRoll::Against(10),
            injury: 1,
            hexes: 1,
            movement: 1,
            ..Occasion::default()
        };
        let events = FatigueEvent::exertions_and_rests().chain([
            FatigueEvent::TurnStart,
            FatigueEvent::TurnEnd,
            FatigueEvent::Move,
            FatigueEvent::AllOutDefence,
        ]);
        let mut events: Vec<_> = events.filter(can_happen).collect();
        events.dedup_by_key(|event| table.on(*event).map(std::ptr::from_ref).collect::<Vec<_>>());
        let after_events =
            events.into_iter().map(|event| table.after(now.clone(), event, &occasion));
        let open = table.options.iter().filter(|option| {
            option.is_open(table, state) && !(option.takes_turn() && effects.must_rest)
        });
        let soaking = table.soaks().then(|| table.soaking(state, 1));
        let soaked = soaking.map(|soaking| table.after_one(now.clone(), &soaking, &occasion));
        let outcomes = after_events
            .chain(soaked)
            .chain(open.map(|option| table.after_one(now.clone(), &option.transition, &occasion)));
        outcomes
            .flat_map(|outcomes| {
                outcomes.iter().map(|(next, _)| space.index_after(state, next)).collect::<Vec<_>>()
            })
            .collect()
    };

    let mut reached = vec![space.index(&table.fresh())];
    let mut is_reached = vec![false; space.count()];
    let mut leading_to = vec![Vec::new(); space.count()];
    is_reached[reached[0]] = true;
    let mut read = 0;
    while let Some(&from) = reached.get(read) {
        let state = space.state(from);
        for to in next_states(&state) {
            leading_to[to].extend((!is_free(&state)).then_some(from));
            reached.extend((!std::mem::replace(&mut is_reached[to], true)).then_some(to));
        }
        read += 1;
    }
    let mut has_a_way_back = vec![false; space.count()];
    let mut found: Vec<_> =
        reached.iter().copied().filter(|&at| is_free(&space.state(at))).collect();
    while let Some(at) = found.pop() {
        has_a_way_back[at] = true;
        found.append(&mut leading_to[at]);
    }
    let stuck = space.state(reached.into_iter().find(|&at| !has_a_way_back[at])?);
    let shown = table.own_tracks().filter(|(_, track)| track.is_shown());
    let levels: Vec<_> =
        shown.map(|(id, track)| format!("`{}` at {}", track.key, track.label(stuck[id]))).collect();
    let at =
        if levels.is_empty() { String::new() } else { format!("with {}, ", levels.join(" and ")) };
    Some(format!(
        "{at}{who} can never act again in that fight; add a table that gives some back, or `out = true`"
    ))
}

//! A scorecard as a page to post. What a reader needs is on two screens, and the rest is folded.

use super::fight_test::Wanted;
use super::goals::{GoalResult, WordedGoal};
use super::{Score, ScorecardLine, Scores};
use crate::content::{Cause, RulesetSpec};
use crate::lab::comparison::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};
use crate::lab::styles::style_names;
use crate::lab::{Measure, Standing, Variant};
use crate::page::chart::{Chart, Plot, ScorePicture, ScoreRow, ShownFigure};
use crate::page::{Block, Page, PageCommand, TextTable};
use crate::stats::{Unit, thousands};
use crate::table::count_with_noun;

impl Scores {
    pub fn page(&self) -> Page {
        let mut page = Page::new(format!("{}: a scorecard", self.rule_name()));
        page.blocks.extend(self.search.iter().map(|search| Block::Search(self.summarise(search))));
        let Some(duel) = self.duel_as_written() else { return page };
        page.heading("The rule");
        page.list(duel.rules_in_words().lines().map(String::from));
        page.verdict(self.verdict());
        page.chart(self.chart());
        if let Some(showcase) = &self.showcase {
            page.section(showcase.clone());
        }
        self.add_method(&mut page);
        self.add_styles(&mut page);
        self.add_how_to_repeat(&mut page);
        page
    }

    /// A built-in rule that has been changed has what differs after its name.
    pub(super) fn rule_name(&self) -> &str {
        self.duel_as_written().map_or(&self.card.rule.spec.name, |duel| &duel.label)
    }

    fn duel_as_written(&self) -> Option<&Variant> {
        let (test, _) = self.own.0.get(self.card.duel())?;
        Some(&test.variants[test.places_of(&self.card.lines[0].1.scored, 0)?.1])
    }

    pub(super) fn verdict(&self) -> Vec<String> {
        let has_goals = !self.card.goals.list.is_empty();
        let mut sentences = if has_goals { self.describe_goals() } else { self.summary() };
        sentences.extend(self.describe_short_duel());
        sentences.extend(self.card.rule.spec.strands_a_frail_fighter().then(|| {
            format!(
                "A fighter with {} in every attribute can be left unable to attack for the rest of a fight.",
                RulesetSpec::FRAIL_SCORE
            )
        }));
        sentences
    }

    /// In a fight with room for only one or two breathers, the figure is not the wait for the first.
    fn describe_short_duel(&self) -> Option<String> {
        let breathers = &self.card.lines[0].1;
        let between = self.own.score(breathers, 0)?.estimate()?.value;
        let (test, results) = &self.own.0[breathers.fight];
        let (_, as_written) = test.places_of(&breathers.scored, 0)?;
        let rounds = results.stats()[as_written].get(Measure::Rounds).value;
        (results.bouts() >= MIN_BOUTS_FOR_VERDICT && (0.5..2.0).contains(&(rounds / between))).then(|| {
            format!(
                "The duel lasts only {rounds:.1} rounds, so a fighter takes {:.1} breathers in it on average. The first may come well before round {between:.0}.",
                rounds / between
            )
        })
    }

    fn describe_goals(&self) -> Vec<String> {
        let results = self.goal_results();
        let known: Vec<_> = results.iter().flatten().copied().collect();
        let mut sentences = vec![if known.len() < results.len() {
            "Not all of its goals have been played yet.".into()
        } else {
            format!("The rule {}.", count_met(&known))
        }];
        let goals = self.card.goals.list.iter().zip(results);
        sentences.extend(goals.filter_map(|(goal, result)| {
            let result = result?;
            Some(
                goal.describe(result)
                    + &self.describe_other_styles(goal, result).unwrap_or_default(),
            )
        }));
        sentences
    }

    /// A sentence for each style of play in which a goal that is met is not, or the reverse.
    fn describe_other_styles(&self, goal: &WordedGoal, result: GoalResult) -> Option<String> {
        let is_met = result.is_met?;
        self.standing(&goal.wanted)?;
        let styles = style_names().zip(self.in_each_style(&goal.wanted)).skip(1);
        let against = styles.filter(|(_, score)| score.meets(&goal.goal) == Some(!is_met));
        let outcome = if is_met { "misses" } else { "meets" };
        let sentences = against.map(|(style, score)| {
            format!(
                " With {style} players it is {}, which {outcome} the goal.",
                score.text(&goal.goal.scored)
            )
        });
        Some(sentences.collect())
    }

    /// For a rule with no goals: how often it stops a fighter, and whom it costs most.
    fn summary(&self) -> Vec<String> {
        let breathers = &self.card.lines[0].1;
        let Some(score) = self.own.score(breathers, 0) else { return Vec::new() };
        if self.own.0[breathers.fight].1.bouts() < MIN_BOUTS_FOR_VERDICT {
            return vec![TOO_FEW_BOUTS.into()];
        }
        let of_breathers = match score.estimate() {
            Some(rounds) => {
                format!("In a duel, a fighter stops for breath once in {:.1} rounds.", rounds.value)
            }
            None => "In a duel, nobody stopped for breath.".into(),
        };
        let costs = self.card.lines.iter().filter(|(line, _)| line.scored.change);
        let costs: Vec<_> = costs
            .filter_map(|(line, wanted)| Some((line, self.own.score(wanted, 0)?.estimate()?)))
            .collect();
        let certain =
            costs.iter().filter(|(_, change)| change.picked_from(costs.len()).is_detectable());
        let largest =
            certain.max_by(|one, other| one.1.value.abs().total_cmp(&other.1.value.abs()));
        let of_costs = match largest {
            Some((line, change)) => format!(
                "Against no rule, the largest change is in {}, which {} by {}.",
                line.name.to_lowercase(),
                if change.value > 0.0 { "rise" } else { "fall" },
                Unit::Share.amount(*change)
            ),
            None => "Against no rule, it changes nobody's chances by enough to tell.".into(),
        };
        let has_all = self.own.0.len() == self.card.fights.0.len();
        [of_breathers].into_iter().chain(has_all.then_some(of_costs)).collect()
    }

    fn chart(&self) -> Chart {
        let others = self.beside(&self.card.lines[0].1).into_iter().map(|(name, _)| name);
        let rules = ["This rule"].into_iter().chain(others).map(String::from).collect();
        let rows = self.card.lines.iter().map(|(line, wanted)| self.row(line, wanted)).collect();
        let mut caption = vec![
            "An AI played every bout. Wins and escapes are changes, in percentage points. Brackets mean that a change may be chance. On each strip, the thin line is zero.",
        ];
        caption.extend(
            (!self.styles.is_empty())
                .then_some("A figure “holds” if it is about the same in five styles of play."),
        );
        caption
            .extend((!self.built_in.0.is_empty()).then_some("The other rules come with Winded."));
        Chart::new(
            "Scorecard",
            caption.join(" "),
            Unit::Number,
            Plot::Scores(ScorePicture { rules, rows }),
        )
    }

    fn row(&self, line: &ScorecardLine, wanted: &Wanted) -> ScoreRow {
        let shown = |score: Option<Score>| ShownFigure {
            text: score.map_or("…".into(), |score| score.text(&line.scored)),
            estimate: score.and_then(Score::estimate),
        };
        let others = self.beside(wanted).into_iter().map(|(_, score)| score);
        let goal = self.card.goals.list.iter().find(|goal| goal.goal.scored == line.scored);
        ScoreRow {
            question: line.question.into(),
            name: line.name.clone(),
            meaning: self.meaning(line, wanted),
            suggested_goal: line.suggested_goal(),
            figures: [self.own.score(wanted, 0)].into_iter().chain(others).map(shown).collect(),
            standing: self
                .standing(wanted)
                .map(|standing| (standing.to_string(), standing != Standing::Holds)),
            target: goal.map(|goal| goal.goal.bounds()),
            bout: self.bout_showing(line, wanted).and_then(|command| command.bout),
        }
    }

    fn bout_showing(&self, line: &ScorecardLine, wanted: &Wanted) -> Option<PageCommand> {
        let (test, results) = self.own.0.get(wanted.fight)?;
        test.bout_showing(results, &wanted.scored, line.name.clone())
    }

    fn meaning(&self, line: &ScorecardLine, wanted: &Wanted) -> String {
        let scenario = self.card.fights.0[wanted.fight].0.scenario();
        let side = &scenario.sides[0].name;
        let what = line.scored.measure.in_words(side);
        let how = match line.scored.effect_of {
            Some(Cause::StartingTired) => format!(
                "How {what} changes if that side alone is tired as the two come face to face."
            ),
            Some(Cause::Resting) => format!(
                "How {what} changes if that side may choose to rest, and need not wait until it is forced to."
            ),
            Some(Cause::Gaming) => format!(
                "How {what} changes if that side plays to the rule, minding its own breath and its foes', and does not ignore it."
            ),
            None if line.scored.change => format!("How {what} changes, from no rule to this one."),
            None => line.scored.measure.meaning().into(),
        };
        format!("{how} It is measured in “{}”.", scenario.name)
    }

    fn add_method(&self, page: &mut Page) {
        page.fold("How it was measured");
        let for_comparison = self.styles.first().unwrap_or(&self.built_in);
        let last_column =
            (!for_comparison.0.is_empty()).then_some("Bouts of each other rule and style");
        let mut table =
            TextTable::new("Fight", ["Plays the part of", "Bouts"].into_iter().chain(last_column));
        for (fight, (_, results)) in self.own.0.iter().enumerate() {
            let role = self.card.role_of(fight).map_or("A goal's fight", |role| role.title());
            let others = for_comparison.0.get(fight).map(|(_, results)| thousands(results.bouts()));
            let name = &self.card.fights.0[fight].0.scenario().name;
            table
                .row(name, [role.to_owned(), thousands(results.bouts())].into_iter().chain(others));
        }
        page.table(table);
        let seed = self.own.0.first().map_or(0, |(_, results)| results.seed);
        page.text(format!("Seed {seed}. ± is the 95% interval. Both ends of a difference roll the same dice. No people played."));
        if self.search.is_some() {
            page.note(
                "The search had dice of its own, so none of these bouts helped to pick its winner.",
            );
        }
        for (line, wanted) in &self.card.lines {
            page.note(format!("{}: {}", line.name, self.meaning(line, wanted)));
        }
    }

    fn add_styles(&self, page: &mut Page) {
        if self.styles.is_empty() {
            return;
        }
        page.fold("In each style of play");
        let mut table = TextTable::new("", style_names());
        for (line, wanted) in &self.card.lines {
            table.row(
                &line.name,
                self.in_each_style(wanted).iter().map(|score| score.text(&line.scored)),
            );
        }
        page.table(table);
        page.note("A figure holds if all five agree, varies if its size differs, and flips if its direction does. It is unclear if the bouts were too few to say.");
    }

    fn add_how_to_repeat(&self, page: &mut Page) {
        page.fold("To repeat this");
        page.text(format!("Made with Winded {}.", env!("CARGO_PKG_VERSION")));
        let own = self.card.command.iter().map(|line| PageCommand::new("This page", line));
        let bouts =
            self.card.lines.iter().filter_map(|(line, wanted)| self.bout_showing(line, wanted));
        let bouts = bouts.filter(|command| command.line.starts_with("winded"));
        page.commands(own.chain(bouts));
        // His goals are left out, since they may name his folders.
        page.blocks
            .push(Block::Listing("The rule, as a file".into(), self.card.rule.spec.to_toml(&[])));
    }
}

/// "meets 2 of its 3 goals, and the bouts cannot tell about 1".
pub(super) fn count_met(results: &[GoalResult]) -> String {
    let count = |verdict| results.iter().filter(|result| result.is_met == verdict).count();
    let goals = count_with_noun(results.len() as i32, "goal", "goals");
    match (count(Some(true)), count(None)) {
        (1, _) if results.len() == 1 => "meets its goal".into(),
        (met, _) if met == results.len() => format!("meets all {goals}"),
        (met, 0) => format!("meets {met} of {goals}"),
        (met, unknown) => {
            format!("meets {met} of {goals}, and the bouts cannot tell about {unknown}")
        }
    }
}

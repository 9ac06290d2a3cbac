//! Exact odds as tables, a chart and data.

use serde_json::json;

use super::{CHARTED_ROLLS, DieOdds, ExactOdds, TableOdds, TripleOdds};
use super::{
    bonuses::BonusOdds,
    drill::{INJURY, MINUTES},
    events::EventOdds,
    fight::FightOdds,
};
use crate::content::value_text;
use crate::dice::signed;
use crate::page::chart::{Axis, Chart, Colour, Plot, Series};
use crate::page::{CsvFigures, Page, TextTable};
use crate::stats::{Estimate, Unit};
use crate::table::key_as_words;

/// The numbers of rolls that the tables quote.
const QUOTED_ROLLS: [usize; 4] = [3, 6, 10, 20];

impl ExactOdds {
    /// A section for each rule that has exact odds.
    pub fn page(&self) -> Page {
        let mut page = Page::new(format!("Exact odds: {}", self.rules));
        if let Some(dice) = &self.stamina {
            page.heading("The stamina die, for a fighter who never rests");
            page.table(time_until_spent_table(dice));
            page.heading(format!("What it costs him in a fight of {} rounds", self.rounds));
            page.table(cost_in_hits_table(dice));
            page.note(format!(
                "He attacks once a round at skill {}, and his other rolls are defences. When spent he loses a turn, and goes on with a d4. Hits are the mean change in his chance to hit in a round, a lost turn being a miss. On the d20 he starts with the same chance as on 3d6. The last two columns run until he is first spent, however long that takes.",
                self.skill,
            ));
            page.chart(spent_chart(dice));
        }
        if let Some(triples) = &self.triples {
            page.heading(format!(
                "Triples, on physical rolls at skill {} and HT {}",
                self.skill, self.ht
            ));
            page.table(triples_table(triples));
            page.note(format!(
                "Someone who always pays loses {:.2} FP in 100 rolls.",
                triples.mean_fp * 100.0
            ));
        }
        if let Some(table) = &self.table {
            self.add_table_odds(&mut page, table);
        }
        if page.blocks.is_empty() {
            page.text("No rule with exact odds is on. `winded sim` measures any ruleset.");
        }
        page
    }

    fn add_table_odds(&self, page: &mut Page, odds: &TableOdds) {
        page.heading(format!(
            "What each event does under the whole ruleset, at skill {} and HT {}",
            self.skill, self.ht
        ));
        let mut events =
            TextTable::new("When he", ["Track", "From", "Chance that it moves", "Mean change"]);
        for EventOdds { event, track_name, from, others_at_worst, chance, mean_change, .. } in
            &odds.events
        {
            let from = if *others_at_worst {
                format!("{from}, with his other tracks at their worst")
            } else {
                from.clone()
            };
            let figures =
                [Unit::Share.plain(*chance), format!("{mean_change:+.2}").replace('-', "−")];
            events.row(event.words(), [track_name.clone(), from].into_iter().chain(figures));
        }
        page.table(events);
        page.note(format!("His other attributes are 10. A table with `every` is taken to be due, a wound to be of {INJURY} HP, a move to be his whole Move, and a break to last {MINUTES} minutes."));
        if !odds.bonuses.is_empty() {
            page.heading("Paying for a roll, while he is fresh");
            page.table(bonuses_table(&odds.bonuses));
        }

        page.heading(format!(
            "A fight of {} rounds, for a fighter who never chooses to rest",
            self.rounds
        ));
        let columns = [
            "Turns lost",
            "Hits on 3d6",
            "Hits on a d20",
            "Tired at the end",
            "Spent at the end",
            "Mean defence modifier",
            "Defences lost",
        ];
        let mut paces = TextTable::new("Defences a round", columns);
        for pace in &odds.paces {
            let figures = fight_figures(pace).map(|(_, unit, figure)| unit.plain(figure));
            paces.row(&pace.defences_a_round.to_string(), figures);
        }
        page.table(paces);
        page.note("Each round he attacks if he can, and otherwise does nothing. Then he dodges, and is never hit. He takes no option, and pays off any rest that he owes. Hits are the mean change in his chance to hit in a round, a lost turn being a miss. On the d20 he starts with the same chance as on 3d6.");
        let series = odds.paces.iter().enumerate().map(|(at, pace)| {
            let name = format!("{} defences a round", pace.defences_a_round)
                .replace("1 defences", "1 defence");
            Series::new(
                name,
                Colour::Value(at),
                pace.tired_after.iter().copied().map(Estimate::exact),
            )
        });
        let axis = Axis::new("Round", 1..=self.rounds as usize);
        let plot = Plot::Lines { axis, series: series.collect(), level: Some(0.5) };
        let caption = "Exact, for a fighter who never chooses to rest.";
        page.chart(Chart::new("The chance of being tired", caption, Unit::Share, plot));
    }

    /// Every figure, a row each.
    pub fn csv(&self) -> CsvFigures {
        let mut csv = CsvFigures::new(&["rule", "die", "rolls_a_round", "measure"]);
        let mut add = |keys: [&str; 4], value| csv.add(&keys, Estimate::exact(value));
        for odds in self.stamina.iter().flatten() {
            let die = odds.die.to_string();
            if let Some(mean) = odds.mean_rolls {
                add(["stamina", &die, "", "mean_rolls"], mean);
            }
            for rolls in QUOTED_ROLLS {
                add(
                    ["stamina", &die, "", &format!("spent_within_{rolls}")],
                    odds.spent_within[rolls - 1],
                );
            }
            for pace in &odds.paces {
                let figures = [
                    ("mean_rounds", pace.mean_rounds),
                    ("mean_penalty", pace.mean_penalty),
                    ("turns_lost", pace.turns_lost),
                    ("hits_3d6", pace.hits_3d6),
                    ("hits_d20", pace.hits_d20),
                ];
                for (measure, value) in figures {
                    add(["stamina", &die, &pace.rolls_a_round.to_string(), measure], value);
                }
            }
        }
        if let Some(TripleOdds { chance, check, rest_owed, mean_fp }) = self.triples {
            let names = ["chance", "check", "rest_owed", "mean_fp"];
            for (measure, value) in names.into_iter().zip([chance, check, rest_owed, mean_fp]) {
                add(["triples", "", "", measure], value);
            }
        }
        for EventOdds { event, track, chance, mean_change, .. } in
            self.table.iter().flat_map(|odds| &odds.events)
        {
            let event = value_text(&json!(event));
            add([track, "", "", &format!("{event}_chance")], *chance);
            add([track, "", "", &format!("{event}_mean_change")], *mean_change);
        }
        for odds in self.table.iter().flat_map(|odds| &odds.bonuses) {
            let event = value_text(&json!(odds.event));
            add(
                [&odds.option, "", "", &format!("{event}_chance_without")],
                odds.chance_without.into(),
            );
            add([&odds.option, "", "", &format!("{event}_chance_with")], odds.chance_with.into());
        }
        for pace in self.table.iter().flat_map(|odds| &odds.paces) {
            for (measure, _, value) in fight_figures(pace) {
                add(["all", "", &(pace.defences_a_round + 1).to_string(), measure], value);
            }
        }
        csv
    }
}

fn fight_figures(pace: &FightOdds) -> [(&'static str, Unit, f64); 7] {
    let last = |chances: &[f64]| chances.last().copied().unwrap_or_default();
    [
        ("turns_lost", Unit::Share, pace.turns_lost),
        ("hits_3d6", Unit::Share, pace.hits_3d6),
        ("hits_d20", Unit::Share, pace.hits_d20),
        ("tired_at_the_end", Unit::Share, last(&pace.tired_after)),
        ("spent_at_the_end", Unit::Share, last(&pace.spent_after)),
        ("defence_penalty", Unit::Number, pace.defence_penalty),
        ("defences_lost", Unit::Share, pace.defences_lost),
    ]
}

fn time_until_spent_table(dice: &[DieOdds]) -> TextTable {
    let within = QUOTED_ROLLS.map(|rolls| format!("Within {rolls}"));
    let mut table =
        TextTable::new("Die", ["Mean rolls until spent".into()].into_iter().chain(within));
    for odds in dice {
        let mean = odds.mean_rolls.map_or("never".into(), |mean| Unit::Number.plain(mean));
        let within = QUOTED_ROLLS.map(|rolls| Unit::Share.plain(odds.spent_within[rolls - 1]));
        table.row(&format!("d{}", odds.die), [mean].into_iter().chain(within));
    }
    table
}

fn cost_in_hits_table(dice: &[DieOdds]) -> TextTable {
    let mut table = TextTable::new(
        "Die",
        [
            "Rolls a round",
            "Turns lost",
            "Hits on 3d6",
            "Hits on a d20",
            "Rounds until spent",
            "Mean penalty",
        ],
    );
    for odds in dice {
        for pace in &odds.paces {
            let numbers =
                [pace.mean_rounds, pace.mean_penalty].map(|number| Unit::Number.plain(number));
            let shares = [pace.turns_lost, pace.hits_3d6, pace.hits_d20]
                .map(|share| Unit::Share.plain(share));
            table.row(
                &format!("d{}", odds.die),
                [pace.rolls_a_round.to_string()].into_iter().chain(shares).chain(numbers),
            );
        }
    }
    table
}

fn spent_chart(dice: &[DieOdds]) -> Chart {
    let series = dice.iter().enumerate().map(|(at, odds)| {
        Series::new(
            format!("d{}", odds.die),
            Colour::Value(at),
            odds.spent_within.iter().copied().map(Estimate::exact),
        )
    });
    let plot = Plot::Lines {
        axis: Axis::new("Rolls", 1..=CHARTED_ROLLS),
        series: series.collect(),
        level: Some(0.5),
    };
    let caption = "Exact, for a fighter who never rests.";
    Chart::new("The chance of being spent", caption, Unit::Share, plot)
}

fn bonuses_table(bonuses: &[BonusOdds]) -> TextTable {
    let columns = ["When he", "He decides", "Most bonus", "Succeeds without", "Succeeds with"];
    let mut table = TextTable::new("Option", columns);
    for odds in bonuses {
        let decides = if odds.after { "after the roll" } else { "before the roll" };
        let cells = [odds.event.words().to_owned(), decides.to_owned(), signed(odds.bonus)];
        let chances =
            [odds.chance_without, odds.chance_with].map(|chance| Unit::Share.plain(chance.into()));
        table.row(&key_as_words(&odds.option), cells.into_iter().chain(chances));
    }
    table
}

fn triples_table(odds: &TripleOdds) -> TextTable {
    let mut table = TextTable::new(
        "",
        ["One roll".into()].into_iter().chain(QUOTED_ROLLS.map(|rolls| format!("Within {rolls}"))),
    );
    for (name, chance) in
        [("A triple", odds.chance), ("A fatigue check", odds.check), ("Rest owed", odds.rest_owed)]
    {
        let within = |rolls: usize| Unit::Share.plain(1.0 - libm::pow(1.0 - chance, rolls as f64));
        table.row(name, [1].into_iter().chain(QUOTED_ROLLS).map(within));
    }
    table
}

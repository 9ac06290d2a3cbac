//! How well the AI plays, on fights and dice that it was not trained on.
//!
//! Run `cargo bench --no-default-features --bench strength`. After `--`, name any of `harmless`,
//! `handicaps`, `starts`, `pace`, `pack`, `exploits`, `mirrors`, `sides`, `styles`, `options`,
//! `published` and `bonuses` to print only those tables. The d20 host has `d20-harmless`,
//! `d20-handicaps`, `d20-pace`, `d20-exploits` and `d20-mirrors`, with the same floors.
//!
//! | Table | Should show |
//! | --- | --- |
//! | `harmless` | No change at all |
//! | `handicaps` | None gains its victim more than 1 point |
//! | `starts` | A hex changes a fight's length by 15% at most, and its wins by 10 points |
//! | `pace` | The first blow by round 3, and at most 15% of turns idle |
//! | `pack` | The plan gains at least 5 points |
//! | `exploits` | `tactics` gains 10 points at most, and 20 or more against a weak foe |
//! | `mirrors`, `styles` | The default wins 55% against `classic` |
//! | `options` | Forbidding one gains 3 points at most |
//! | `published` | The default wins 60% against both drills |
//! | `bonuses` | The default wins at least half against either twin |

mod bonuses;
mod d20;
mod fairness;

use std::error::Error;

use pollster::FutureExt;
use winded::internals::ai::Tactic;
use winded::internals::combat::{Host, SideId};
use winded::internals::content::{Design, FileKind, Library};
use winded::internals::lab::{Batch, Results, RunProgress, TacticsSearch, Variant};
use winded::internals::page::{Page, TextTable};

type Fallible<T> = Result<T, Box<dyn Error>>;

const MIRROR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/mirror.toml");
const PARTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/party.toml");
const HALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hall.toml");
const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/published-rules/");
const SEED: u64 = 7;
const BOUTS: u64 = 1000;
const TABLES: [(&str, fn() -> Fallible<TextTable>); 17] = [
    ("harmless", fairness::harmless),
    ("handicaps", fairness::handicaps),
    ("starts", fairness::starts),
    ("pace", fairness::pace),
    ("pack", pack),
    ("exploits", exploits),
    ("mirrors", mirrors),
    ("sides", sides),
    ("styles", styles),
    ("options", options),
    ("published", published),
    ("bonuses", bonuses::bonuses),
    ("d20-harmless", d20::harmless),
    ("d20-handicaps", d20::handicaps),
    ("d20-pace", d20::pace),
    ("d20-exploits", d20::exploits),
    ("d20-mirrors", d20::mirrors),
];

fn main() -> Fallible<()> {
    let is_named = |name: &str| std::env::args().any(|it| it == name);
    let names_none = !TABLES.iter().any(|(name, _)| is_named(name));
    for (name, table) in TABLES.into_iter().filter(|(name, _)| names_none || is_named(name)) {
        let mut page = Page::new(name);
        page.table(table()?);
        println!("{}", page.markdown(None));
    }
    Ok(())
}

fn mirrors() -> Fallible<TextTable> {
    let mut table = TextTable::new("Wins against classic", ["One a side", "Three a side"]);
    let rulesets = Library::standard().list_for(FileKind::Ruleset, Host::ThreeD6);
    let mut totals = [0.0; 2];
    // Each has dice of its own, so that their luck cancels out of the mean.
    for (seed, ruleset) in (SEED..).zip(&rulesets) {
        let shares = [
            mirror_share(ruleset.name, 1, ["duelist", "classic"], seed)?,
            mirror_share(ruleset.name, 3, ["duelist", "classic"], seed)?,
        ];
        totals = [totals[0] + shares[0], totals[1] + shares[1]];
        table.row(ruleset.name, shares.map(percent));
    }
    table.row("Mean", totals.map(|total| percent(total / rulesets.len() as f64)));
    Ok(table)
}

/// The share of mirror fights that the first doctrine wins, half of them on each side.
fn mirror_share(rules: &str, count: u32, [one, other]: [&str; 2], seed: u64) -> Fallible<f64> {
    let library = Library::standard();
    let mut design = library.scenario(MIRROR)?.with_rules(&library, rules)?;
    for side in ["West", "East"] {
        design.set(&format!("fighters.{side}.count"), &count.to_string())?;
    }
    let mut wins = 0.0;
    for side in 0..2 {
        let design = with_doctrine(&with_doctrine(&design, side, one)?, 1 - side, other)?;
        let batch = Batch::new(seed, BOUTS / 2 / u64::from(count.min(2)));
        wins += wins_of(
            &batch.play(&[Variant::new("", design)?], &RunProgress::default()).block_on(),
            side,
        )[0];
    }
    Ok(wins / 2.0)
}

fn sides() -> Fallible<TextTable> {
    const DOCTRINES: [&str; 4] = ["classic", "duelist", "pack", "rush"];
    let mut table = TextTable::new("Wins against the other side as written", DOCTRINES);
    for design in scenarios()? {
        for (side, written) in (0..).zip(&design.scenario().sides) {
            let designs = DOCTRINES.map(|doctrine| with_doctrine(&design, side, doctrine));
            let results = play(designs.into_iter().collect::<Fallible<Vec<_>>>()?, BOUTS / 2)?;
            let label = format!("{}: {}", design.scenario().name, written.name);
            table.row(&label, wins_of(&results, side).into_iter().map(percent));
        }
    }
    Ok(table)
}

fn styles() -> Fallible<TextTable> {
    let mut table = TextTable::new("Wins against duelist", ["One a side", "Three a side"]);
    for style in ["steady", "reckless", "careful", "heedless", "alternate"] {
        let share =
            |count| mirror_share("stamina-die", count, [style, "duelist"], SEED).map(percent);
        table.row(style, [share(1)?, share(3)?]);
    }
    Ok(table)
}

fn published() -> Fallible<TextTable> {
    const DRILLS: [&str; 2] = ["drill", "paced-drill"];
    let mut table = TextTable::new("The default's wins against", DRILLS);
    let files = std::fs::read_dir(PUBLISHED)?.map(|file| Ok(file?.path().display().to_string()));
    let mut rules = files.collect::<Fallible<Vec<_>>>()?;
    rules.sort();
    rules.push("house-full-action-points".to_owned());
    for rules in &rules {
        let share = |drill| mirror_share(rules, 1, ["duelist", drill], SEED).map(percent);
        table.row(rules.trim_start_matches(PUBLISHED), [share(DRILLS[0])?, share(DRILLS[1])?]);
    }
    Ok(table)
}

fn options() -> Fallible<TextTable> {
    use Tactic::{AllOutAttack, Deception, ExtraEffort, Feinting, PayingFp, Resting, Retreating};
    const TACTICS: [Tactic; 7] =
        [Resting, PayingFp, Retreating, ExtraEffort, AllOutAttack, Deception, Feinting];
    let library = Library::standard();
    let mut table =
        TextTable::new("Points gained by forbidding", TACTICS.map(|it| format!("{it:?}")));
    for scenario in ["duel", "champion"] {
        for rules in ["stamina-die", "triples", "action-points", "by-the-book"] {
            let usual = Variant::new("", library.scenario(scenario)?.with_rules(&library, rules)?)?;
            let mut variants = vec![usual.clone()];
            for tactic in TACTICS {
                variants.push(usual.with_tactic_forbidden(SideId(0), tactic)?);
            }
            let wins = wins_of(
                &Batch::new(SEED, BOUTS).play(&variants, &RunProgress::default()).block_on(),
                0,
            );
            table.row(
                &format!("{scenario}, {rules}"),
                wins[1..].iter().map(|it| points(it - wins[0])),
            );
        }
    }
    Ok(table)
}

fn pack() -> Fallible<TextTable> {
    const DOCTRINES: [&str; 3] = ["duelist", "rush", "pack"];
    let library = Library::standard();
    let mut table = TextTable::new("Wins for the goblins of champion", DOCTRINES);
    for rules in ["stamina-die", "none"] {
        let champion = library.scenario("champion")?.with_rules(&library, rules)?;
        let designs = DOCTRINES.map(|doctrine| with_doctrine(&champion, 1, doctrine));
        let results = play(designs.into_iter().collect::<Fallible<Vec<_>>>()?, 4 * BOUTS)?;
        table.row(rules, wins_of(&results, 1).into_iter().map(percent));
    }
    Ok(table)
}

fn exploits() -> Fallible<TextTable> {
    let library = Library::standard();
    let champion = library.scenario("champion")?;
    // The search starts from the default doctrine, so against this foe it must find its gain by training.
    let mut weak_foe = library.scenario("duel")?.with_ai(&library, "Sword", "classic")?;
    weak_foe.set("doctrines.classic.caution", "0")?;
    weak_foe.set("fighters.Fi Tor.attacks.1.skill", "10")?;
    let mut searches = vec![("Against a foe with no caution: ".to_owned(), weak_foe, 0)];
    for design in
        [library.scenario("duel")?, champion, library.scenario(PARTY)?, library.scenario(HALL)?]
    {
        searches.extend(
            [0, 1].map(|side| (format!("{}: ", design.scenario().name), design.clone(), side)),
        );
    }
    gains_of_tactics(searches)
}

/// Each search is its label, its fight, and the side that tries to do better in it.
fn gains_of_tactics(searches: Vec<(String, Design, usize)>) -> Fallible<TextTable> {
    let mut table = TextTable::new("40,000 bouts of tactics", ["Wins as written", "Points gained"]);
    for (label, design, side) in searches {
        let side = design.scenario().sides[side].name.clone();
        let search = TacticsSearch::new(&Variant::new("", design)?, &side)?;
        let found = search.play(Batch::new(SEED, BOUTS), &RunProgress::default()).block_on();
        let as_written = wins_of(&found.confirmation, found.side.0)[0];
        table.row(&(label + &side), [percent(as_written), points(found.gain().value)]);
    }
    Ok(table)
}

fn scenarios() -> Fallible<Vec<Design>> {
    let library = Library::standard();
    let built_in =
        library.list_for(FileKind::Scenario, Host::ThreeD6).into_iter().map(|it| it.name);
    Ok(built_in
        .chain([PARTY, HALL])
        .map(|name| library.scenario(name))
        .collect::<Result<_, _>>()?)
}

fn with_doctrine(design: &Design, side: u8, doctrine: &str) -> Fallible<Design> {
    let side = &design.scenario().sides[usize::from(side)].name;
    Ok(design.with_ai(&Library::standard(), side, doctrine)?)
}

fn play(designs: impl IntoIterator<Item = Design>, bouts: u64) -> Fallible<Results> {
    let variants: Vec<_> =
        designs.into_iter().map(|it| Variant::new("", it)).collect::<Result<_, _>>()?;
    Ok(Batch::new(SEED, bouts).play(&variants, &RunProgress::default()).block_on())
}

fn wins_of(results: &Results, side: u8) -> Vec<f64> {
    results.stats().iter().map(|stats| stats.win_rate(SideId(side)).value).collect()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn points(change: f64) -> String {
    format!("{:+.1}", 100.0 * change)
}

//! Winded's speed beside `spar.py`, the gridless script that a designer would otherwise write.
//!
//! Run `cargo bench --no-default-features --bench speed`. `PYTHON` names the interpreter to use.
//!
//! The floors, as times the script, are 0.5 for the spar, 0.1 for `duel` and 0.03 for the champion.
//! The d20 duel's is 0.3 of `d20.py`, and the d20 party should play no slower than `cellar`.
//! A house rule should play at 0.8 of the same rule built in, and be ready 100 ms after an edit.
//! Two threads should give 1.8 times one, and ten times the fighters cost at most 30 times as much.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use pollster::FutureExt;
use winded::internals::content::Library;
use winded::internals::lab::{Experiment, Measure, RunProgress, Variant};
use winded::internals::page::{Page, TextTable};
use winded::internals::replay::Playthrough;
use winded::internals::stats::thousands;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SPAR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/spar.toml");
const CHAMPION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/champion.toml");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/spar.py");
const D20_DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/d20-duel.toml");
const D20_PARTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/d20-party.toml");
const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
/// `d20.py` does not time itself.
const TIME_D20_SCRIPT: &str = "\
import json, sys, time
sys.path.insert(0, sys.argv[1])
from d20 import OWLBEAR, VETERAN, simulate
start = time.process_time()
simulate(VETERAN, OWLBEAR, 20000)
print(json.dumps({'bouts_per_cpu_second': 20000 / (time.process_time() - start)}))";
/// Other work on the machine only ever slows a sample, so the best of several is quoted.
const SAMPLES: usize = 5;
const LEAST_SECONDS: f64 = 0.3;

fn main() -> Fallible<()> {
    let mut page = Page::new("Speed");
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    let script = script_rate(&python, &[SCRIPT, "simulate", "--bouts", "20000"])?;
    page.text(format!("spar.py plays {script:.0} bouts a second."));
    page.table(throughput(script)?);
    page.table(d20(&python)?);
    page.table(house_rules()?);
    page.text(format!(
        "A rule of 1,000 states is ready to play {:.1} ms after an edit.",
        1e3 * seconds_until_ready()?
    ));
    page.table(crowds()?);
    page.table(memory()?);
    print!("{}", page.markdown(None));
    Ok(())
}

fn script_rate(python: &str, arguments: &[&str]) -> Fallible<f64> {
    let mut best = 0.0;
    for _ in 0..SAMPLES {
        let run = Command::new(python).args(arguments).output();
        let output = run.map_err(|error| format!("cannot run {python}: {error}"))?;
        let figures: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        best = figures["bouts_per_cpu_second"].as_f64().ok_or("the script gave no rate")?.max(best);
    }
    Ok(best)
}

fn throughput(script: f64) -> Fallible<TextTable> {
    let mut table =
        TextTable::new("Scenario", ["Bouts a second", "Times the script", "Two threads over one"]);
    for (label, name) in
        [("spar.toml", SPAR), ("duel", "duel"), ("champion.toml", CHAMPION), ("warband", "warband")]
    {
        let variant = scenario(name)?;
        let one = rate(&variant, 1)?;
        let two = rate(&variant, 2)?;
        table.row(
            label,
            [
                format!("{:.0}", one.cpu_bouts),
                format!("{:.3}", one.cpu_bouts / script),
                format!("{:.2}", two.bouts / one.bouts),
            ],
        );
    }
    Ok(table)
}

fn d20(python: &str) -> Fallible<TextTable> {
    let mut table =
        TextTable::new("Under the d20 host", ["Bouts a second", "Baseline", "Times that"]);
    let script = script_rate(python, &["-B", "-c", TIME_D20_SCRIPT, BENCHES])?;
    let cellar = rate(&scenario("cellar")?, 1)?.cpu_bouts;
    for (label, name, against, baseline) in [
        ("d20-duel.toml", D20_DUEL, "d20.py", script),
        ("d20-party.toml", D20_PARTY, "cellar", cellar),
    ] {
        let bouts = rate(&scenario(name)?, 1)?.cpu_bouts;
        table.row(
            label,
            [
                format!("{bouts:.0}"),
                format!("{against}, {baseline:.0}"),
                format!("{:.2}", bouts / baseline),
            ],
        );
    }
    Ok(table)
}

fn house_rules() -> Fallible<TextTable> {
    let mut table =
        TextTable::new("The stamina die in", ["Built in, bouts a second", "As tables, times that"]);
    for (label, name) in [("spar.toml", SPAR), ("duel", "duel"), ("champion.toml", CHAMPION)] {
        let under = |rules| -> Fallible<f64> {
            let design = scenario(name)?.design.with_rules(&Library::standard(), rules)?;
            Ok(rate(&Variant::new(rules, design)?, 1)?.cpu_bouts)
        };
        let built_in = under("stamina-die")?;
        let as_tables = under("house-stamina-die")?;
        table.row(label, [format!("{built_in:.0}"), format!("{:.2}", as_tables / built_in)]);
    }
    Ok(table)
}

/// From changing a number of a pool that loses dice, to the AI's first choice under it in `champion`.
fn seconds_until_ready() -> Fallible<f64> {
    let mut design = scenario(CHAMPION)?.design.with_rules(&Library::standard(), "house-pool")?;
    design.set("when.attacking.lose", "2d6")?;
    let mut best = f64::MAX;
    for _ in 0..SAMPLES {
        let start = Instant::now();
        let mut design = design.clone();
        design.set("tracks.wind.max", "999")?;
        Playthrough::new(design, 1, 0)?.step();
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn crowds() -> Fallible<TextTable> {
    let mut table = TextTable::new("Fighters in champion", ["µs a round", "Times the cost"]);
    let mut first = None;
    for (heroes, goblins) in [(1, 4), (10, 40)] {
        let [hero_count, goblin_count] = [heroes, goblins].map(|count: u32| count.to_string());
        let counts = [
            ("fighters.Fi Tor.count", hero_count.as_str()),
            ("fighters.Goblin.count", &goblin_count),
        ];
        let rate = rate(&scenario(CHAMPION)?.with_all(&counts)?, 1)?;
        let cost = 1e6 / (rate.cpu_bouts * rate.mean_rounds);
        let times = cost / *first.get_or_insert(cost);
        table.row(&(heroes + goblins).to_string(), [format!("{cost:.1}"), format!("{times:.1}")]);
    }
    Ok(table)
}

fn memory() -> Fallible<TextTable> {
    let mut table = TextTable::new("Bouts of spar.toml", ["Peak memory of this process"]);
    let mut experiment = Experiment::new(vec![scenario(SPAR)?], 1);
    for bouts in [10_000, 1_000_000] {
        experiment
            .advance(bouts - experiment.results().bouts(), &RunProgress::default())
            .block_on();
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        table.row(&thousands(bouts), [peak.unwrap_or("known only on Linux")]);
    }
    Ok(table)
}

fn scenario(name: &str) -> Fallible<Variant> {
    Ok(Variant::new(name, Library::standard().scenario(name)?)?)
}

/// What is played in a second.
struct Rate {
    /// Bouts by the clock on the wall.
    bouts: f64,
    /// Bouts by one thread's processor time, which is how the script times itself.
    cpu_bouts: f64,
    mean_rounds: f64,
}

/// Times everything that `sim` does for a bout: engine, AI and measures.
fn rate(variant: &Variant, threads: usize) -> Fallible<Rate> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let sample = |bouts: u32| {
        let mut experiment = Experiment::new(vec![variant.clone()], 1);
        let start = Instant::now();
        let cpu_start = thread_time();
        experiment.advance(bouts.into(), &RunProgress::default()).block_on();
        let wall = start.elapsed().as_secs_f64();
        let cpu = thread_time().zip(cpu_start).map_or(wall, |(end, start)| end - start);
        let mean_rounds = experiment.results().stats()[0].get(Measure::Rounds).value;
        Rate { bouts: f64::from(bouts) / wall, cpu_bouts: f64::from(bouts) / cpu, mean_rounds }
    };
    Ok(pool.install(|| {
        let mut bouts = 4;
        while f64::from(bouts) < sample(bouts).bouts * LEAST_SECONDS {
            bouts *= 2;
        }
        (1..SAMPLES).map(|_| sample(bouts)).fold(sample(bouts), |best, next| Rate {
            bouts: best.bouts.max(next.bouts),
            cpu_bouts: best.cpu_bouts.max(next.cpu_bouts),
            ..best
        })
    }))
}

/// Seconds of processor time that this thread has had, where the system says.
fn thread_time() -> Option<f64> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    let nanoseconds: f64 = statistics.split_whitespace().next()?.parse().ok()?;
    (nanoseconds > 0.0).then_some(nanoseconds / 1e9)
}

//! Of a change that does nothing, no sentence of the lab claims an effect more than about one time
//! in twenty. The change is a fighter's name, which gives him other dice and nothing else.

use std::collections::BTreeMap;

use pollster::FutureExt;
use winded::internals::combat::SideId;
use winded::internals::content::Library;
use winded::internals::lab::{
    Batch, Measure, Playtests, ReturnedBouts, RunProgress, Sweep, TacticsSearch, Variant,
    VariedSetting,
};
use winded::internals::replay::Playthrough;

const SEEDS: u64 = 60;
/// One time in twenty would be 3 of these seeds, and more than 7 in only one run of a hundred.
const MOST_CLAIMS: u32 = 7;
const BOUTS: u64 = 40;
const NAMES: &str = "fighters.Bo.name=Bo,Cy,Di,Ed,Flo,Gus,Hal,Ivo,Jo,Kit";
/// One of these is in every sentence that claims an effect.
const CLAIMS: [&str; 16] = [
    " rises ",
    " falls ",
    "more often",
    "less often",
    "varies",
    "flips",
    "The effect of",
    "changes with",
    "here is a break-even",
    "may be a break-even",
    " passes ",
    "when forbidden",
    "point is higher",
    "point is lower",
    "is more than",
    "is less than",
];

/// A short fight that is near even, and in which both tire.
fn even_fight(ai: &str) -> Variant {
    let fighter = "attacks = [{ name = 'Club', skill = 13, damage = '1d cr' }]";
    let design = Library::standard().scenario_from_text(&format!(
        "victory.touches = 2
        map.radius = 2
        rules = {{ extends = 'stamina-die', stamina.drop_on = 2 }}
        [[sides]]\nname = 'West'\nai = '{ai}'
        fighters = [{{ name = 'Al', at = [0, 0], speed = 5.5, {fighter} }}]
        [[sides]]\nname = 'East'\nai = '{ai}'
        fighters = [{{ name = 'Bo', at = [1, 0], {fighter} }}]"
    ));
    Variant::new("usual", design.unwrap()).unwrap()
}

fn renamed(base: &Variant, names: &[&str]) -> Vec<Variant> {
    let renamed = names.iter().map(|name| base.with("fighters.Bo.name", name).unwrap());
    [base.clone()].into_iter().chain(renamed).collect()
}

/// Counts the seeds for which each kind of claim is made about each measure.
#[track_caller]
fn assert_few_claims(verdict: impl Fn(Batch) -> Vec<String>) {
    let mut counts = BTreeMap::<String, u32>::new();
    for seed in 0..SEEDS {
        let text = verdict(Batch::new(seed, BOUTS)).join(" ");
        assert!(!text.is_empty() && !text.contains("Too few"), "{text}");
        let mut claims: Vec<_> = text.split(". ").filter_map(kind_of_claim).collect();
        claims.sort();
        claims.dedup();
        for claim in claims {
            *counts.entry(claim).or_default() += 1;
        }
    }
    assert!(counts.values().all(|&count| count <= MOST_CLAIMS), "{counts:#?}");
}

/// What a sentence makes a claim about, whichever way the claim goes.
fn kind_of_claim(sentence: &str) -> Option<String> {
    CLAIMS.iter().find_map(|claim| {
        let (subject, _) = sentence.split_once(claim)?;
        Some(subject.replace(|letter: char| letter.is_ascii_digit(), ""))
    })
}

fn json_verdict(json: &serde_json::Value) -> Vec<String> {
    serde_json::from_value(json["verdict"].clone()).unwrap()
}

#[test]
fn a_real_effect_is_counted_as_a_claim() {
    let base = even_fight("drill");
    let variants = [base.clone(), base.with("fighters.Bo.attacks.1.skill", "5").unwrap()];
    let results = Batch::new(1, BOUTS).play(&variants, &RunProgress::default()).block_on();
    assert!(kind_of_claim(&json_verdict(&results.json())[0]).is_some());
}

#[test]
fn a_comparison_of_several_names_claims_nothing() {
    let variants = renamed(&even_fight("drill"), &["Cy", "Di", "Ed", "Flo"]);
    assert_few_claims(|batch| {
        json_verdict(&batch.play(&variants, &RunProgress::default()).block_on().json())
    });
}

#[test]
fn a_new_name_neither_varies_nor_flips_with_the_style() {
    let variants = renamed(&even_fight("duelist"), &["Cy"]);
    assert_few_claims(|batch| {
        let progress = RunProgress::default();
        let play = async |variants: &[Variant]| batch.play(variants, &progress).await;
        json_verdict(&play(&variants).block_on().with_styles(&progress, play).block_on().json())
    });
}

#[test]
fn a_sweep_of_ten_names_finds_no_change_and_no_break_even_point() {
    for (measure, target) in [(Measure::Wins, None), (Measure::Rounds, Some(6.0))] {
        let mut base = even_fight("drill");
        base.headline_measure = measure;
        let mut sweep = Sweep::new(&[base], vec![VariedSetting::parse(NAMES).unwrap()]).unwrap();
        if let Some(target) = target {
            sweep = sweep.with_target(target).unwrap();
        }
        assert_few_claims(|batch| sweep.play(batch, &RunProgress::default()).block_on().verdict());
    }
}

#[test]
fn a_sweep_of_names_does_not_vary_with_the_style() {
    let names = VariedSetting::parse("fighters.Bo.name=Bo,Cy").unwrap();
    let sweep = Sweep::new(&[even_fight("duelist")], vec![names]).unwrap();
    assert_few_claims(|batch| {
        let progress = RunProgress::default();
        sweep.play(batch, &progress).block_on().with_styles(&progress).block_on().verdict()
    });
}

#[test]
fn forbidding_what_cannot_matter_is_not_found_to() {
    // Nobody can score two touches in so short a bout, but by the rarest luck.
    let mut base = even_fight("duelist");
    for fighter in ["Al", "Bo"] {
        base = base.with(&format!("fighters.{fighter}.dodge"), "100").unwrap();
    }
    base = base.with("victory.round_limit", "3").unwrap();
    let mut search = TacticsSearch::new(&base, "West").unwrap();
    search.generations = 0;
    assert_few_claims(|batch| search.play(batch, &RunProgress::default()).block_on().verdict());
}

#[test]
fn a_new_name_does_not_move_a_break_even_point() {
    let settings = ["fighters.Al.attacks.1.skill=4,16", "fighters.Bo.name=Bo,Cy"];
    let settings = settings.map(|setting| VariedSetting::parse(setting).unwrap());
    let sweep =
        Sweep::new(&[even_fight("drill").with("victory.touches", "5").unwrap()], settings.into());
    let sweep = sweep.unwrap();
    assert_few_claims(|batch| {
        let results = sweep.play(Batch::new(batch.seed, 100), &RunProgress::default()).block_on();
        // The first two paragraphs tell of each row's own point, which is real.
        results.verdict().split_off(2)
    });
}

#[test]
fn players_who_play_as_the_ai_does_are_not_found_to_win_more_or_less() {
    let design = even_fight("drill").design;
    assert_few_claims(|batch| {
        let folder = tempfile::tempdir().unwrap();
        for index in 0..12 {
            let player = 1000 + 4 * batch.seed + index % 4;
            let mut bout = Playthrough::new(design.clone(), player, index).unwrap();
            while let Some(decision) = bout.ai_decision() {
                bout.answer(decision.choice).unwrap();
            }
            let result = bout.replay_with(&[SideId::FIRST]);
            result.save(&folder.path().join(format!("{index}.json"))).unwrap();
        }
        let progress = RunProgress::default();
        let returned = ReturnedBouts::read(&[folder.path().into()]).block_on();
        let pooled = Playtests::pool(returned, batch, &progress).block_on();
        let verdict = json_verdict(&pooled.with_ai_figures(&progress).block_on().json());
        assert!(verdict[1].contains("the AI's"), "{verdict:?}");
        verdict
    });
}

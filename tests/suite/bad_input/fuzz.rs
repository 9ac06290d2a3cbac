//! Every parser, fed with damaged text. Whatever one accepts must also be fit to use.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, sync::LazyLock};

use pollster::FutureExt;
use tempfile::tempdir;
use winded::internals::{
    combat::{Damage, Host},
    content::{
        Design, FileKind, Import, Library, Link, LinkKind, MapSpec, Playtest, Problems,
        house_rule_warnings,
    },
    dice::DiceExpr,
    lab::{Batch, Playtests, ReturnedBouts, RunProgress, Sweep, Variant, VariedSetting},
    narration::Transcript,
    replay::{Playthrough, Replay, event_json},
    rulebook::house::Sum,
};

use super::{SPAR, mangle::Mangler};
use crate::cases;
use crate::house_rules::{EXAMPLES, example, published_rules};

const LIBRARY: Library = Library::standard();

static DESIGNS: LazyLock<Vec<Design>> = LazyLock::new(|| {
    let names =
        LIBRARY.list_for(FileKind::Scenario, Host::ThreeD6).into_iter().map(|listing| listing.name);
    let every_rule = |name| {
        let mut design = LIBRARY.scenario(name)?.with_rules(&LIBRARY, "both")?;
        design.set("action_points.enabled", "true").map(|()| design)
    };
    let with_sums = ["house-push", "house-soak", "house-deep-reserve", "house-full-action-points"];
    let house_rules = EXAMPLES
        .map(example)
        .into_iter()
        .chain(with_sums.map(String::from))
        .map(|rules| LIBRARY.scenario("duel").unwrap().with_rules(&LIBRARY, &rules).unwrap());
    names.map(|name| every_rule(name).unwrap()).chain(house_rules).collect()
});

/// Each design with the keys of its settings and their values.
static SETTINGS: LazyLock<Vec<(&Design, String, String)>> = LazyLock::new(|| {
    let of = |design: &'static Design| {
        design.settings().into_iter().map(move |knob| (design, knob.key.clone(), knob.text()))
    };
    DESIGNS.iter().flat_map(of).collect()
});

/// Runs `test` on each case. A refusal is a pass, if it can be shown safely and not every case is one.
fn fuzz(usual: u64, test: impl Fn(&mut Mangler) -> Result<(), Problems> + Sync) {
    let any_accepted = AtomicBool::new(false);
    cases::run(usual, |case| match test(&mut Mangler::new(case)) {
        Ok(()) => any_accepted.store(true, Ordering::Relaxed),
        Err(problems) => {
            let shown = problems.render(false);
            assert!(!shown.trim().is_empty() && !shown.contains('\u{1b}'), "{shown:?}");
        }
    });
    assert!(any_accepted.into_inner() || cases::chosen::cases(usual) != (0..usual));
}

fn play(design: Design) -> Result<(), Problems> {
    play_on(Playthrough::new(design, 1, 0)?);
    Ok(())
}

fn play_on(mut bout: Playthrough) {
    for _ in 0..30 {
        assert!(bout.step() || bout.is_over(), "the AI's choice was refused");
    }
    assert!(Transcript::of(&bout).terminal_lines(false).all(|line| !line.contains('\u{1b}')));
    for entry in bout.log() {
        assert!(event_json(bout.setup(), entry)["event"].is_string());
    }
}

#[test]
fn dice_and_damage() {
    fuzz(3000, |mangler| {
        let seed = *mangler.pick(&["2d+1", "1d4-1", "3", "d6", "2D6 + 1 cutting", "1d−1 pi-"]);
        let text = mangler.mangle(seed);
        if let Ok(dice) = text.parse::<DiceExpr>() {
            assert_eq!(dice.to_string().parse::<DiceExpr>().ok(), Some(dice), "{text}");
            let certainty: f64 = dice.distribution().iter().map(|(_, chance)| chance).sum();
            assert!((certainty - 1.0).abs() < 1e-6, "{text}");
        }
        let damage = text.parse::<Damage>().map_err(|cause| Problems::new(cause.to_string()))?;
        assert_eq!(damage.to_string().parse::<Damage>().ok(), Some(damage), "{text}");
        Ok(())
    });
}

#[test]
fn sums() {
    fuzz(3000, |mangler| {
        let seed = *mangler.pick(&["ST / 5", "-(HT + 1) * 2", "50% - wind", "min(1, hexes - -3)"]);
        let text = mangler.mangle(seed);
        let sum = text.parse::<Sum>().map_err(|cause| Problems::new(cause.to_string()))?;
        let again = sum.to_string().parse::<Sum>();
        assert_eq!(
            again.map(|again| again.0.value(&|_| 7)).ok(),
            Some(sum.0.value(&|_| 7)),
            "{text}"
        );
        Ok(())
    });
}

#[test]
fn links_damaged_before_or_after_packing() {
    let other_rules = LIBRARY.rules("house-pool").ok();
    let playtest = Playtest { note: "Rest early.".into(), other_rules, ..Playtest::default() };
    let fights: Vec<_> = DESIGNS.iter().map(|it| it.shared_toml(&playtest).unwrap()).collect();
    let result = include_str!("../../samples/playtests/format-1-result.json");
    fuzz(400, |mangler| {
        let fight = mangler.pick(&fights).as_str();
        let (kind, text) = *mangler.pick(&[(LinkKind::Fight, fight), (LinkKind::Result, result)]);
        let address = if *mangler.pick(&[true, false, false]) {
            mangler.mangle(&Link { kind, text: text.into() }.address("")?)
        } else {
            Link { kind, text: mangler.mangle(text) }.address("")?
        };
        let link = Link::parse(&address)?;
        if link.kind == LinkKind::Fight {
            return LIBRARY.shared_scenario(&link.text)?.under_each_ruleset().try_for_each(play);
        }
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("sent.txt"), &address).unwrap();
        let returned = ReturnedBouts::read(&[folder.path().into()]).block_on();
        let pooled =
            Playtests::pool(returned, Batch::new(1, 1), &RunProgress::default()).block_on();
        // Damage may repeat a link's start, which makes a second link to skip.
        let outcomes = usize::from(!pooled.is_empty()) + usize::from(!pooled.skipped.is_empty());
        assert!((1..=Link::all_in(&address).count()).contains(&outcomes), "{:?}", pooled.skipped);
        assert!(pooled.json().is_object());
        assert!(!pooled.page().terminal(false).contains('\u{1b}'));
        Ok(())
    });
}

#[test]
fn maps() {
    fuzz(1000, |mangler| {
        let plan = mangler.pick(&DESIGNS).scenario().map.clone();
        let terrain = plan.terrain.as_deref().map(|drawing| mangler.mangle(drawing));
        let map = MapSpec { terrain, ..plan }.map()?;
        assert_eq!(MapSpec::of(&map).map().unwrap(), map);
        Ok(())
    });
}

#[test]
fn scenarios() {
    let texts: Vec<_> = DESIGNS.iter().map(Design::scenario_toml).chain([SPAR.into()]).collect();
    fuzz(200, |mangler| {
        let text = mangler.pick(&texts);
        let design = LIBRARY.scenario_from_text(&mangler.mangle(text))?;
        assert_eq!(LIBRARY.scenario_from_text(&design.scenario_toml()).unwrap(), design);
        play(design)
    });
}

#[test]
fn house_rules() {
    let gallery = LIBRARY
        .list_for(FileKind::Ruleset, Host::ThreeD6)
        .into_iter()
        .map(|it| LIBRARY.rules(it.name).unwrap().to_toml(&[]));
    let files = EXAMPLES.map(example).into_iter().chain(published_rules());
    let texts: Vec<_> =
        gallery.chain(files.map(|path| fs::read_to_string(path).unwrap())).collect();
    fuzz(600, |mangler| {
        let folder = tempdir().unwrap();
        let text = mangler.pick(&texts);
        let path = folder.path().join("rule.toml");
        fs::write(&path, mangler.mangle(text)).unwrap();
        let design = DESIGNS[0].with_rules(&LIBRARY, path.to_str().unwrap())?;
        assert_eq!(LIBRARY.scenario_from_text(&design.scenario_toml()).unwrap(), design);
        let words = Variant::new("fuzzed", design.clone())?.rules_in_words()
            + &house_rule_warnings(&design).concat();
        assert!(!words.contains('\u{1b}'));
        play(design)
    });
}

#[test]
fn set() {
    fuzz(200, |mangler| {
        let (design, key, value) = mangler.pick(&SETTINGS);
        let mut design = Design::clone(design);
        match mangler.pick(&[0, 1, 2]) {
            0 => design.set(&mangler.mangle(key), value),
            1 => design.set(key, &mangler.mangle(value)),
            _ => design.set(key, mangler.oddity()),
        }?;
        play(design)
    });
}

#[test]
fn vary() {
    fuzz(200, |mangler| {
        let (design, key, _) = mangler.pick(&SETTINGS);
        let values = *mangler.pick(&["1..4", "0..2:0.5", "d4..d8", "true,false", "1,2,5..7"]);
        let mut dial = VariedSetting::parse(&format!("{key}={}", mangler.mangle(values)))?;
        assert!((1..=10_000).contains(&dial.values.len()));
        dial.values.truncate(3);
        Sweep::new(&[Variant::new("fuzzed", Design::clone(design))?], vec![dial]).map(drop)
    });
}

#[test]
fn character_sheets() {
    let mut sheet = crate::import::guard();
    sheet["equipment"][1]["weapons"][0] = serde_json::json!({
        "id": "W3", "accuracy": "2+1", "shots": "1(2)", "range": "x10/x15", "rate_of_fire": "1",
        "calc": {"level": 12, "damage": "6dx2(2) imp", "range": "120/180"},
    });
    let texts = [crate::import::guard(), sheet].map(|sheet| format!("{sheet:#}"));
    fuzz(200, |mangler| {
        let folder = tempdir().unwrap();
        let text = mangler.pick(&texts);
        let path = folder.path().join("hero.gcs");
        fs::write(&path, mangler.mangle(text)).unwrap();
        let import = Import::read(&path)?;
        assert!(import.remarks().all(|remark| !remark.contains('\u{1b}')));
        let path = path.with_extension("toml");
        fs::write(&path, import.toml()).unwrap();
        let duel = DESIGNS[0].with_fighter(&LIBRARY, "Fi Tor", path.to_str().unwrap());
        play(duel.expect("whatever is imported can fight")).unwrap();
        Ok(())
    });
}

#[test]
fn stat_blocks() {
    use crate::import::stat_blocks::{NEWER_REAVER, ODDITIES, REAVER, with_entries};

    let texts = [REAVER.into(), NEWER_REAVER.into(), with_entries(ODDITIES)];
    let duel = "host = 'd20'
        sides = [{ name = 'A', fighters = [{ from = 'd20-orc', at = [0, 0] }] },
                 { name = 'B', fighters = [{ from = 'd20-wolf', at = [3, 0] }] }]";
    let duel = LIBRARY.scenario_from_text(duel).unwrap();
    fuzz(400, |mangler| {
        let folder = tempdir().unwrap();
        let text = mangler.pick(&texts);
        let import = Import::from_stat_block(&mangler.mangle(text))?;
        assert!(import.remarks().all(|remark| !remark.contains('\u{1b}')));
        let path = folder.path().join("monster.toml");
        fs::write(&path, import.toml()).unwrap();
        let duel = duel.with_fighter(&LIBRARY, "Orc", path.to_str().unwrap());
        play(duel.expect("whatever is imported can fight")).unwrap();
        Ok(())
    });
}

#[test]
fn replays() {
    let saved = |design: &Design| {
        let mut bout = Playthrough::new(design.clone(), 1, 0).unwrap();
        (0..14).for_each(|_| _ = bout.step());
        bout.replay().to_json().unwrap()
    };
    let mut texts: Vec<_> = DESIGNS.iter().map(saved).collect();
    texts.push(include_str!("../../samples/replays/format-1-unfinished.json").into());
    // With another seed the log no longer follows, and the bout goes on from its stored state.
    texts.extend(texts.clone().iter().map(|text| text.replace("\"seed\": ", "\"seed\": 9")));
    fuzz(200, |mangler| {
        let text = mangler.pick(&texts);
        let replay = Replay::parse("saved.json", &mangler.mangle(text))?;
        let (bout, _) = replay.reopen()?.into_bout_and_human_sides();
        let recorded = Transcript { log: replay.log(), ..Transcript::of(&bout) };
        assert!(recorded.terminal_lines(false).all(|line| !line.contains('\u{1b}')));
        play_on(bout);
        Ok(())
    });
}

#[test]
fn a_save_cut_short_anywhere_is_refused_as_that() {
    let text = include_str!("../../samples/replays/format-1-unfinished.json").trim_end();
    for end in (0..text.len()).step_by(97).filter(|&end| text.is_char_boundary(end)) {
        let message = Replay::parse("saved.json", &text[..end]).unwrap_err().to_string();
        assert!(message.contains("saved.json") && message.contains("cut short"), "{message}");
    }
}

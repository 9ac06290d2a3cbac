//! Breath decides the challenges. `-- --nocapture` prints the figures that the manual gives.

use winded::internals::ai::Tactic;
use winded::internals::combat::SideId;
use winded::internals::content::{FileKind, Library};
use winded::internals::lab::{Measure, Variant};
use winded::internals::stats::Unit;

use crate::spar::play;

#[test]
fn good_pacing_wins_each_challenge_at_least_25_points_more_often_than_never_resting() {
    for file in Library::challenges() {
        let paced =
            Variant::new(file.name, Library::standard().scenario_from_text(file.text).unwrap())
                .unwrap();
        let never_rests = paced.with_side_doctrine(SideId::FIRST, |doctrine| {
            doctrine.forbid.push(Tactic::Resting);
            doctrine.pacing = 0.0;
        });
        let results = play(&[never_rests.unwrap(), paced], 9, 400);
        let gain = results.difference(1, Measure::Wins);
        let paced = &results.stats()[1];
        let [wins, rounds] =
            [Measure::Wins, Measure::Rounds].map(|it| it.unit().show(paced.get(it)));
        println!("{}: {wins} in {rounds} rounds, {}", file.name, Unit::Share.signed(gain));
        assert!(gain.low >= 0.25, "{}: {gain:?}", file.name);
    }
}

#[test]
fn any_challenge_can_be_played_under_any_rule() {
    let library = Library::standard();
    for file in Library::challenges() {
        let design = library.scenario_from_text(file.text).unwrap();
        for rules in library.list_for(FileKind::Ruleset, design.host()) {
            let under = design.with_rules(&library, rules.name).and_then(|it| Variant::new("", it));
            assert_eq!(play(&[under.unwrap()], 1, 1).bouts(), 1);
        }
    }
}

//! The report, as somebody who is sent it would read it.

use pollster::FutureExt;
use winded::internals::content::Library;
use winded::internals::lab::{
    Batch, Report, RunProgress, Sweep, TacticsSearch, Variant, VariedSetting,
};
use winded::internals::page::chart::{Colour, Plot};
use winded::internals::page::{Block, Page};

use crate::lab_commands::{printed, succeeded, winded};

#[test]
fn it_is_one_file_that_begins_with_its_authors_words_and_ends_with_how_to_repeat_it() {
    let mut command = winded("report SPAR --rules none,stamina-die --bouts 30");
    let html = succeeded(
        command.args(["--title", "Breath & <b>steel", "--note", "For Tuesday."]).output(),
    );
    let body = &html[html.find("<h1").unwrap()..];
    let landmarks = [
        "Breath &amp; &lt;b&gt;steel",
        "For Tuesday.",
        "An AI played the bouts, and",
        "counts as a rest",
        "It is fought on open ground.",
        "The cast",
        "Who wins",
        "break-even",
        "tactics for Red",
        "One bout",
        "Round 1: ",
        "The figures",
        "To repeat this",
    ];
    assert!(landmarks.map(|text| body.find(text).expect(text)).is_sorted());
    assert!(["src=", "href=", "url(", "<script"].iter().all(|fetch| !html.contains(fetch)));
}

fn report_on_champion() -> Page {
    let library = Library::standard();
    let mut design = library.scenario("champion").unwrap();
    design.scenario_mut().sides[0].fighters[0].notes = "Luck is not simulated.".into();
    let under = |rules| Variant::new(rules, design.with_rules(&library, rules).unwrap()).unwrap();
    let variants = ["none", "triples", "stamina-die"].map(under);
    let counts = VariedSetting::parse("fighters.Goblin.count=1,6").unwrap();
    let sweep = Sweep::new(&variants[1..], vec![counts]).ok();
    let mut tactics = TacticsSearch::new(&variants[2], "Champion").unwrap();
    tactics.generations = 0;
    let report = Report { sweep, tactics: Some(tactics), ..Report::new(variants.into()) };
    report.play(Batch::new(1, 30), &RunProgress::default(), None).block_on().1
}

/// A margin belongs to its figure, and a number that follows a capital belongs to a name.
fn figures_in(sentence: &str) -> usize {
    let words: Vec<_> = [""].into_iter().chain(sentence.split(' ')).collect();
    let is_figure = |word: &str| {
        word.trim_start_matches(['(', '+', '−']).starts_with(|it: char| it.is_ascii_digit())
    };
    words.windows(2).filter(|pair| is_figure(pair[1]) && pair[0] != "Goblin").count()
}

#[test]
fn it_has_short_sentences_the_casts_notes_and_one_colour_for_each_thing() {
    let page = report_on_champion();
    let paragraphs = page.blocks.iter().flat_map(|block| match block {
        Block::Verdict(paragraphs) | Block::List(paragraphs) => paragraphs.as_slice(),
        Block::Text(text) | Block::Note(text) => std::slice::from_ref(text),
        _ => &[],
    });
    let sentences: Vec<_> = paragraphs.flat_map(|it| it.split(". ")).collect();
    let crowded: Vec<_> = sentences.iter().filter(|it| figures_in(it) > 2).collect();
    assert!(crowded.is_empty(), "{crowded:#?}");
    assert!(sentences.contains(&"Fi Tor: Luck is not simulated."));
    assert!(matches!(&page.blocks[0], Block::Verdict(answer) if answer.len() == 2));

    let comparison = page.charts().filter(|chart| !chart.title.contains("Goblin count"));
    let series = comparison.flat_map(|chart| match &chart.plot {
        Plot::Bars { series, .. } | Plot::Lines { series, .. } => series.as_slice(),
        _ => &[],
    });
    let named: Vec<_> =
        series.filter(|it| it.colour != Colour::EachVariant && it.name != "Change").collect();
    assert!(named.iter().any(|it| it.name != named[0].name));
    for (a, b) in named.iter().flat_map(|a| named.iter().map(move |b| (a, b))) {
        assert_eq!(a.name == b.name, a.colour.rgb() == b.colour.rgb(), "{} and {}", a.name, b.name);
    }
}

#[test]
fn a_narrated_bout_can_show_the_board() {
    let told = printed("bout champion --board");
    assert!(told.contains("Fi→") && told.contains("G3  Goblin 3: "), "{told}");
}

//! Measures the answers in `docs/findings.md` and writes that page and its charts.
//!
//! Run `cargo run --release --no-default-features --example findings`, with a number after `--`
//! to play more or fewer bouts. Every sentence is chosen by the figures.

mod choices;
mod costs;
mod study;

use std::path::Path;

use winded::internals::content::Problems;
use winded::internals::page::{Page, TextTable};
use winded::internals::platform::files;
use winded::internals::stats::thousands;

use self::study::{Finding, Study, TEMPERS};

const USUAL_BOUTS: u64 = 1000;
const COMMAND: &str = "cargo run --release --no-default-features --example findings";
const IMAGES: &str = "images/findings";

type Question = fn(&Study) -> Result<Finding, Problems>;

const QUESTIONS: [(&str, Question); 9] = [
    ("Does each rule make lulls?", |study| Ok(costs::lulls(study))),
    ("Is the penalty on defences brutal?", costs::brutality),
    ("Does ganging up to tire beat ganging up to hurt?", choices::ganging_up),
    ("Is resting ever right?", choices::resting),
    ("What are d4, d6 and d8 worth?", costs::dice),
    ("Do triples matter in one fight, or in three?", costs::triples),
    ("Is rest-or-pay a real choice?", choices::rest_or_pay),
    ("Does the lion make people count hexes?", choices::counting_hexes),
    ("Which rule costs the least bookkeeping?", |study| Ok(costs::bookkeeping(study))),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bouts = std::env::args().nth(1).map_or(Ok(USUAL_BOUTS), |text| text.parse())?;
    let usual = Study::new(None, bouts)?;
    let others = TEMPERS
        .iter()
        .map(|temper| Study::new(Some(temper), bouts / 2))
        .collect::<Result<Vec<_>, _>>()?;

    let mut page = introduction(bouts);
    for (question, ask) in QUESTIONS {
        eprintln!("{question}");
        let rivals = others.iter().map(ask).collect::<Result<Vec<_>, _>>()?;
        let finding = ask(&usual)?;
        page.heading(question);
        page.verdict([finding.answer.clone()].into_iter().chain(finding.evidence.clone()));
        page.chart(finding.chart.clone());
        page.text(dependence(&finding, &rivals));
        page.table(key_figures(&finding, &rivals));
    }

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    page.save_charts(&docs.join(IMAGES), |path, png| Ok(files::write(path, png)?))?;
    Ok(files::write(&docs.join("findings.md"), page.markdown(Some(IMAGES)))?)
}

fn introduction(bouts: u64) -> Page {
    let mut page = Page::new("Findings");
    page.text(format!(
        "What the built-in rules do in the built-in scenarios, as an AI plays them. No people took part. \
         Each variant played {} bouts on the same dice, or half that in the gauntlet. ± is the 95% interval, and points are percentage points.",
        thousands(bouts),
    ));
    let tempers = TEMPERS.map(|temper| temper.to_string()).join(", and with ");
    page.text(format!(
        "To show how far an answer depends on the AI, each question is asked again on half as many bouts with {tempers}. \
         These are one AI with different weights, so a blind spot that they share would not show."
    ));
    page.commands([("Measure it all again and rewrite this page".into(), COMMAND.into())]);
    page
}

fn dependence(usual: &Finding, rivals: &[Finding]) -> String {
    let dissent = TEMPERS.iter().zip(rivals).filter(|(_, rival)| rival.answer != usual.answer);
    let dissent: Vec<_> = dissent
        .map(|(temper, rival)| {
            format!("With a {} AI the answer is: “{}”", temper.name, rival.answer)
        })
        .collect();
    let moves = rivals.iter().any(|rival| rival.key.figure.minus(usual.key.figure).is_detectable());
    match (dissent.is_empty(), moves) {
        (true, false) => {
            "Neither the answer nor the figure below depends detectably on the AI.".into()
        }
        (true, true) => {
            "The answer holds with every AI, though the size of the figure below depends on it."
                .into()
        }
        (false, true) => format!("This depends on the AI. {}", dissent.join(" ")),
        (false, false) => format!(
            "This may depend on the AI, though the figure below does not detectably. {}",
            dissent.join(" ")
        ),
    }
}

fn key_figures(usual: &Finding, rivals: &[Finding]) -> TextTable {
    let mut table =
        TextTable::new("AI", ["usual"].into_iter().chain(TEMPERS.map(|temper| temper.name)));
    table.row(
        usual.key.name,
        [usual]
            .into_iter()
            .chain(rivals)
            .map(|finding| finding.key.unit.signed(finding.key.figure)),
    );
    table
}

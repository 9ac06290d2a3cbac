//! Which of the AI's styles chooses most as the players did.
//!
//! Each style is put in the player's place at each of his turns and dilemmas, and agrees with him
//! if it makes the same kind of choice. Defences are left out, since standing orders make many.

use std::collections::BTreeMap;

use super::tally::is_their_turn;
use crate::ai::{Ai, Doctrine};
use crate::combat::{Choice, SideId};
use crate::content::Library;
use crate::lab::{Variant, styles::style_names};
use crate::stats::{CrossProducts, Estimate, Fraction, Ratio};
use crate::{platform::tasks::let_window_draw, replay::Playthrough};

const STYLES: usize = Doctrine::STYLES.len() + 1;

/// `variant` with the style of this name on `sides`, and their foes as they were. The usual style
/// is the variant as it is.
pub fn in_named_style(variant: &Variant, sides: &[SideId], name: &str) -> Variant {
    if !Doctrine::STYLES.contains(&name) {
        return variant.clone();
    }
    let style = Library::standard().doctrine(name).expect("styles are built in");
    sides.iter().fold(variant.clone(), |variant, &side| {
        let restyle = |doctrine: &mut Doctrine| *doctrine = doctrine.clone().in_style(&style);
        let restyled = variant.with_each_doctrine(side, name, restyle);
        restyled.expect("a style cannot make a design unplayable")
    })
}

/// How one bout's players chose.
#[derive(Clone, Copy, Default)]
pub struct ChoiceCounts {
    /// The turns and dilemmas that they answered themselves.
    own: u64,
    /// For each style, how many of their own it agrees with.
    agreed: [u64; STYLES],
}

/// The AI in each style, for one design.
pub struct StyleAis(Vec<Ai>);

impl StyleAis {
    pub async fn new(variant: &Variant, people: &[SideId]) -> Self {
        let mut ais = Vec::new();
        for name in style_names() {
            ais.push(Ai::new(&in_named_style(variant, people, name).matchup));
            let_window_draw().await;
        }
        Self(ais)
    }

    /// Plays a finished `bout` again from its record.
    pub async fn count_choices(
        &mut self,
        bout: &mut Playthrough,
        people: &[SideId],
    ) -> ChoiceCounts {
        let mut counts = ChoiceCounts::default();
        bout.seek(0);
        while !bout.is_over() {
            if let Some(choice) = bout.human_choice_ahead().filter(|_| is_their_turn(bout, people))
            {
                counts.own += 1;
                for (ai, agreed) in self.0.iter_mut().zip(&mut counts.agreed) {
                    *agreed += u64::from(is_same_kind(choice, &ai.choose(bout.engine())));
                    let_window_draw().await;
                }
            }
            if !bout.step() {
                break;
            }
        }
        counts
    }
}

fn is_same_kind(first: &Choice, second: &Choice) -> bool {
    match (first, second) {
        (Choice::Act(first), Choice::Act(second)) => {
            first.maneuver.kind() == second.maneuver.kind()
        }
        (Choice::Do(first), Choice::Do(second)) => first.kind() == second.kind(),
        _ => first == second,
    }
}

/// Agreement with each style, over many bouts.
#[derive(Default)]
pub struct Likeness {
    /// Each player's bouts.
    players: BTreeMap<u64, Vec<ChoiceCounts>>,
}

impl Likeness {
    pub fn add(&mut self, player: u64, counts: ChoiceCounts) {
        self.players.entry(player).or_default().push(counts);
    }

    pub fn bouts(&self) -> u64 {
        self.players.values().flatten().count() as u64
    }

    pub fn players(&self) -> u64 {
        self.players.len() as u64
    }

    /// Each style's agreement in each independent sample: with each player, or in each bout of a lone one.
    fn samples(&self) -> Vec<[Fraction; STYLES]> {
        let together = |bouts: &[ChoiceCounts]| {
            std::array::from_fn(|style| Fraction {
                numerator: bouts.iter().map(|bout| bout.agreed[style]).sum(),
                denominator: bouts.iter().map(|bout| bout.own).sum(),
            })
        };
        let bouts_a_sample = if self.players.len() == 1 { 1 } else { usize::MAX };
        self.players.values().flat_map(|bouts| bouts.chunks(bouts_a_sample)).map(together).collect()
    }

    fn ratios(&self) -> [Ratio; STYLES] {
        let mut ratios = [Ratio::default(); STYLES];
        for sample in self.samples() {
            ratios.iter_mut().zip(sample).for_each(|(ratio, fraction)| ratio.add(fraction));
        }
        ratios
    }

    /// Each style, with the share of the players' choices that it agrees with.
    pub fn agreement(&self) -> impl Iterator<Item = (&'static str, Estimate)> {
        let shares = style_names().zip(self.ratios());
        shares.filter_map(|(name, ratio)| Some((name, ratio.estimate()?.within(0.0, 1.0))))
    }

    /// The style that agrees most, and then each that cannot be told from it.
    pub fn nearest(&self) -> Vec<&'static str> {
        let samples = self.samples();
        let ratios = self.ratios();
        let mut styles: Vec<_> = style_names().enumerate().collect();
        styles.sort_by_key(|&(style, _)| std::cmp::Reverse(ratios[style].sum().numerator));
        let best = styles[0].0;
        styles.retain(|&(style, _)| {
            let mut products = CrossProducts::default();
            for sample in &samples {
                products.add(sample[style], sample[best]);
            }
            let lead = products.paired_difference(&ratios[style], &ratios[best]);
            lead.is_some_and(|lead| !lead.is_detectable())
        });
        styles.into_iter().map(|(_, name)| name).collect()
    }
}

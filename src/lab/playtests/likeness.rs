//! Which of the AI's styles chooses most as the players did.
//!
//! Each style is put in the player's place at each of his turns and dilemmas, and agrees with him
//! if it makes the same kind of choice. Defences are left out, since standing orders make many.

use crate::ai::{Ai, Doctrine};
use crate::combat::{Choice, Question, SideId};
use crate::content::Library;
use crate::lab::{Variant, styles::style_names};
use crate::stats::{CrossProducts, Estimate, Fraction, Ratio};
use crate::{platform::tasks::let_window_draw, replay::Playthrough};

const STYLES: usize = Doctrine::STYLES.len() + 1;

/// `variant` in the style of this name. The usual style is the variant as it is.
pub fn in_named_style(variant: &Variant, name: &str) -> Variant {
    let style = Doctrine::STYLES.contains(&name).then(|| Library::standard().doctrine(name));
    style.map_or_else(|| variant.clone(), |it| variant.in_style(&it.expect("styles are built in")))
}

/// How one bout's players chose.
#[derive(Default)]
pub struct ChoiceCounts {
    /// The turns and dilemmas that they answered themselves, and those that they left to the AI.
    pub own: u64,
    pub delegated: u64,
    /// For each style, how many of their own it agrees with.
    agreed: [u64; STYLES],
}

/// The AI in each style, for one design.
pub struct StyleAis(Vec<Ai>);

impl StyleAis {
    pub async fn new(variant: &Variant) -> Self {
        let mut ais = Vec::new();
        for name in style_names() {
            ais.push(Ai::new(&in_named_style(variant, name).matchup));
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
        while let Some(question) = bout.engine().question() {
            let is_theirs = people.contains(&bout.setup().entrant(question.who()).side);
            match bout.human_choice_ahead() {
                _ if !is_theirs || matches!(question, Question::Defence(_)) => {}
                None => counts.delegated += 1,
                Some(choice) => {
                    counts.own += 1;
                    for (ai, agreed) in self.0.iter_mut().zip(&mut counts.agreed) {
                        *agreed += u64::from(is_same_kind(choice, &ai.choose(bout.engine())));
                        let_window_draw().await;
                    }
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
        _ => first == second,
    }
}

/// Agreement with each style, over many bouts. Choices in one bout are not independent, so its
/// intervals count bouts.
#[derive(Default)]
pub struct Likeness {
    pub bouts: u64,
    agreement: [Ratio; STYLES],
    products: [[CrossProducts; STYLES]; STYLES],
}

impl Likeness {
    pub fn add(&mut self, counts: &ChoiceCounts) {
        let fractions =
            counts.agreed.map(|numerator| Fraction { numerator, denominator: counts.own });
        self.bouts += 1;
        for ((ratio, products), fraction) in
            self.agreement.iter_mut().zip(&mut self.products).zip(fractions)
        {
            ratio.add(fraction);
            products.iter_mut().zip(fractions).for_each(|(sum, other)| sum.add(fraction, other));
        }
    }

    /// Each style, with the share of the players' choices that it agrees with.
    pub fn agreement(&self) -> impl Iterator<Item = (&'static str, Estimate)> {
        let shares = style_names().zip(&self.agreement);
        shares.filter_map(|(name, ratio)| Some((name, ratio.estimate()?.within(0.0, 1.0))))
    }

    /// The style that agrees most, and then each that cannot be told from it.
    pub fn nearest(&self) -> Vec<&'static str> {
        let mut styles: Vec<_> = style_names().enumerate().collect();
        styles.sort_by_key(|&(style, _)| std::cmp::Reverse(self.agreement[style].sum().numerator));
        let best = styles[0].0;
        styles.retain(|&(style, _)| {
            let lead = self.products[style][best]
                .paired_difference(&self.agreement[style], &self.agreement[best]);
            lead.is_some_and(|lead| !lead.is_detectable())
        });
        styles.into_iter().map(|(_, name)| name).collect()
    }
}

//! The rule in words, written from its settings so that they are true of a house rule too.

use super::ActionPointsRule;

pub(super) fn in_words(rule: &ActionPointsRule) -> String {
    format!(
        "Each fighter has action points equal to {}% of his HT. An attack costs {}, a defence {}, and each hex after the first {} costs {} ÷ Move. \
         A turn of rest rolls HT to get some back, and burning {} FP buys {}% of HT in points.",
        rule.pool_percent,
        rule.costs.attack,
        rule.costs.defence,
        rule.free_hexes,
        rule.full_move,
        rule.burn_fp,
        rule.burn_percent,
    )
}

//! A network as the text that a trained doctrine stores.
//!
//! After `network-2:` comes base64 of one record for each row of weights: the CRC-32 of the row's
//! name, and then its weights as 16-bit counts of a step. A stored row for an input that no longer
//! exists is dropped, and an input that has no stored row gets zeros.

use std::collections::BTreeMap;

use base64::{Engine as _, engine::general_purpose::STANDARD_NO_PAD};

use super::inputs::InputLayout;
use super::network::{HIDDEN, Layer, Network, from_steps, to_steps};

const FORMAT: &str = "network-2:";
const ROW_BYTES: usize = 2 * HIDDEN;
const RECORD_BYTES: usize = 4 + ROW_BYTES;
const OUTPUT: &str = "output";
const DAMAGED: &str = "these trained weights are damaged or cut short";

/// Format 1 held its rows in a fixed order with no names. This lists the actor's inputs in that order.
const FORMAT_1_INPUTS: &str = include_str!("../../../assets/corrections/network-1-inputs.txt");
/// How many of those the critic had.
const FORMAT_1_CRITIC_INPUTS: usize = 128;

/// The name of each row, as a number: the actor's inputs and its output, then the same for the critic.
fn row_keys(
    actor: impl Iterator<Item = impl AsRef<str>>,
    critic: impl Iterator<Item = impl AsRef<str>>,
) -> Vec<u32> {
    let key = |part: &str, input: &str| crc32fast::hash(format!("{part} {input}").as_bytes());
    let actor = actor.map(|input| key("actor", input.as_ref())).chain([key("actor", OUTPUT)]);
    let critic = critic.map(|input| key("critic", input.as_ref())).chain([key("critic", OUTPUT)]);
    actor.chain(critic).collect()
}

impl Network {
    pub(super) fn to_text(&self, layout: &InputLayout) -> String {
        let mut bytes = Vec::new();
        for (key, row) in
            row_keys(layout.actor_names(), layout.critic_names()).iter().zip(self.rows())
        {
            bytes.extend(key.to_le_bytes());
            bytes.extend(row.iter().flat_map(|&weight| to_steps(weight).to_le_bytes()));
        }
        format!("{FORMAT}{}", STANDARD_NO_PAD.encode(bytes))
    }

    pub(super) fn from_text(text: &str, layout: &InputLayout) -> Result<Self, &'static str> {
        let (format, encoded) = text.trim().split_once(':').ok_or(DAMAGED)?;
        let bytes = || STANDARD_NO_PAD.decode(encoded).map_err(|_| DAMAGED);
        let stored = match format {
            "network-1" => rows_of_format_1(&bytes()?),
            "network-2" => rows_of_format_2(&bytes()?),
            _ => return Err("these trained weights are from a newer Winded"),
        };
        let stored = stored.ok_or(DAMAGED)?;
        let keys = row_keys(layout.actor_names(), layout.critic_names());
        // The critic's output is stored last, so text that was cut short lacks it.
        keys.last().and_then(|last| stored.get(last)).ok_or(DAMAGED)?;

        let mut network = Self::zeros(layout);
        for (key, row) in keys.iter().zip(network.rows_mut()) {
            *row = stored.get(key).copied().unwrap_or(*row);
        }
        Ok(network)
    }
}

fn rows_of_format_1(bytes: &[u8]) -> Option<BTreeMap<u32, Layer>> {
    let inputs = FORMAT_1_INPUTS.split_whitespace();
    let keys = row_keys(inputs.clone(), inputs.take(FORMAT_1_CRITIC_INPUTS));
    let rows = bytes.chunks_exact(ROW_BYTES).map(weights);
    (bytes.len() == keys.len() * ROW_BYTES).then(|| keys.into_iter().zip(rows).collect())
}

fn rows_of_format_2(bytes: &[u8]) -> Option<BTreeMap<u32, Layer>> {
    let records = bytes.chunks(RECORD_BYTES).map(|record| {
        let (key, row) = record.split_first_chunk().filter(|(_, row)| row.len() == ROW_BYTES)?;
        Some((u32::from_le_bytes(*key), weights(row)))
    });
    records.collect()
}

fn weights(row: &[u8]) -> Layer {
    std::array::from_fn(|unit| from_steps(i16::from_le_bytes([row[2 * unit], row[2 * unit + 1]])))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::ai::gurps::INPUT_LAYOUT;

    const BEFORE: InputLayout = InputLayout {
        of_position: &[("bout", &["kept", "dropped"])],
        of_candidate: &[("place", &["moved"])],
    };

    /// A network in which every weight of each row is that row's number, from 1.
    fn numbered(layout: &InputLayout) -> Network {
        let mut network = Network::zeros(layout);
        network.rows_mut().zip(1_u8..).for_each(|(row, number)| row.fill(number.into()));
        network
    }

    #[test]
    fn stored_weights_follow_their_inputs_by_name() {
        let after = InputLayout {
            of_position: &[("bout", &["added", "kept"])],
            of_candidate: &[("place", &["also_added", "moved"])],
        };
        let network = Network::from_text(&numbered(&BEFORE).to_text(&BEFORE), &after).unwrap();
        let numbers: Vec<_> = network.rows().map(|row| row[0]).collect();
        assert_eq!(numbers, [0.0, 1.0, 0.0, 3.0, 4.0, 0.0, 5.0, 7.0]);
    }

    #[test]
    fn text_that_is_cut_short_anywhere_is_refused() {
        let text = numbered(&BEFORE).to_text(&BEFORE);
        assert_eq!(Network::from_text(&text, &BEFORE), Ok(numbered(&BEFORE)));
        assert!(
            (0..text.len()).all(|length| Network::from_text(&text[..length], &BEFORE).is_err())
        );
    }

    #[test]
    fn every_input_of_format_1_is_still_given_but_those_that_were_labels() {
        let now: BTreeSet<_> = INPUT_LAYOUT.actor_names().collect();
        let then = FORMAT_1_INPUTS.split_whitespace().filter(|&input| input != "unused");
        let retired: Vec<_> = then.filter(|&input| !now.contains(input)).collect();
        assert_eq!(
            retired,
            ["me.fp_lost", "me.has_levels", "main_foe.fp_lost", "main_foe.has_levels"]
        );
    }

    #[test]
    fn no_two_rows_have_the_same_key() {
        let keys = row_keys(INPUT_LAYOUT.actor_names(), INPUT_LAYOUT.critic_names());
        assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), keys.len());
    }
}

//! Plays samples through the page. Bevy's own audio would add to the site, and keep an idle tab busy.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::platform::sound::{SAMPLES_A_SECOND, Samples};

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    fn play(samples: &[f32], rate: u32);
}

pub fn plugin(app: &mut App) {
    app.add_observer(|samples: On<Samples>| play(&samples.0, SAMPLES_A_SECOND));
}

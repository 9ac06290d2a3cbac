//! What the board remembers of an attack, between the entries of the log that tell of it.

use bevy::prelude::*;

use crate::combat::FighterId;

#[derive(Clone, Copy)]
pub struct Blow {
    pub by: FighterId,
    pub on: FighterId,
    pub is_missile: bool,
    /// Its colour, if it is a spell and not an arrow.
    pub spell: Option<Color>,
}

#[derive(Resource, Default)]
pub struct LatestBlows {
    /// The one that is in the air.
    pub raised: Option<Blow>,
    /// Who is sending darts that need no roll, and their colour.
    pub darts: Option<(FighterId, Color)>,
    /// The way that the last to land was going.
    pub last_direction: Vec2,
}

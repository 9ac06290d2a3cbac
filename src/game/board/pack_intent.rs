//! What a pack is up to: whom it is ganging up on, and each member's part, drawn on the ground.

use bevy::prelude::*;

use super::geometry::{DrawLayer, RADIUS, centre};
use super::{art::SpriteArt, figure::Figure, schedule::BoardSystems};
use crate::ai::{Decision, PackPart};
use crate::combat::{Event, SideId};
use crate::game::bout::ShownBout;
use crate::game::ui::{in_bout, theme, to_bevy};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_pack_intents.run_if(in_bout).in_set(BoardSystems::MoveCamera))
        .add_systems(Update, redraw_intents.in_set(BoardSystems::Draw));
}

#[derive(Component)]
struct IntentMark;

#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct PackIntent {
    pub part: Option<PackPart>,
    /// The side that is ganging up on this fighter.
    pub hunted_by: Option<SideId>,
    /// From him to where he is making for.
    way: Option<Vec2>,
}

fn update_pack_intents(bout: ShownBout, mut figures: Query<(&Figure, &mut PackIntent)>) {
    let shown = bout.shown_log();
    let setup = bout.setup();
    let round = shown.last().map_or(0, |entry| entry.round);
    let is_over = matches!(shown.last().map(|entry| &entry.event), Some(Event::End { .. }));
    let newest_first =
        bout.decisions().rev().filter_map(|(index, decision)| Some((shown.get(index)?, decision)));

    let mut turns: Vec<Option<&Decision>> = vec![None; setup.entrants.len()];
    let mut pack_targets = vec![None; setup.sides.len()];
    for (entry, decision) in
        newest_first.take_while(|(entry, _)| entry.round + 1 >= round && !is_over)
    {
        if let Some(who) = entry.event.turn_of() {
            turns[who.index()].get_or_insert(decision);
            pack_targets[setup.entrant(who).side.index()].get_or_insert(decision.quarry);
        }
    }
    let poses: Vec<_> = figures.iter().map(|(figure, _)| (figure.id, figure.pose)).collect();
    for (figure, mut intent) in &mut figures {
        let hunters = pack_targets.iter().position(|quarry| quarry.flatten() == Some(figure.id));
        let decision =
            turns.get(figure.id.index()).copied().flatten().filter(|_| figure.is_in_play());
        let part = decision.and_then(|decision| decision.part);
        let quarry = decision
            .and_then(|decision| poses.iter().find(|placed| Some(placed.0) == decision.quarry));
        let goal = part.zip(quarry).and_then(|(part, &(_, pose))| match part {
            PackPart::Flank if figure.has_facing => Some(pose.hex - pose.facing.offset()),
            PackPart::Recover => None,
            _ => Some(pose.hex),
        });
        let way = goal.map(|hex| centre(hex) - centre(figure.pose.hex));
        intent.set_if_neq(PackIntent {
            part,
            hunted_by: hunters.map(|side| SideId(side as u8)),
            way,
        });
    }
}

/// Chevrons lead to where he is going. Dots do, while he waits for the others.
fn redraw_intents(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<(Entity, &Figure, &PackIntent, Option<&Children>), Changed<PackIntent>>,
    marks: Query<(), With<IntentMark>>,
) {
    const SPACING: f32 = 24.0;
    const MOST_MARKS: usize = 4;

    for (owner, figure, intent, children) in &figures {
        for &old in children.into_iter().flatten().filter(|&&child| marks.contains(child)) {
            commands.entity(old).despawn();
        }
        let Some(way) = intent.way else { continue };
        let colour = to_bevy(theme::side(figure.side.index())).with_alpha(0.4);
        let (picture, size) =
            if intent.part == Some(PackPart::Muster) { ("dot", 3.5) } else { ("chevron", 9.0) };
        let depth = DrawLayer::Marks.z();
        let place = |at: Vec2| Transform::from_translation(at.extend(depth));
        let distances = std::iter::successors(Some(RADIUS), |distance| Some(distance + SPACING));
        for distance in distances
            .take_while(|&distance| distance < way.length() - RADIUS * 0.6)
            .take(MOST_MARKS)
        {
            let turned = place(way.normalize() * distance)
                .with_rotation(Quat::from_rotation_z(way.to_angle()));
            commands.spawn((IntentMark, ChildOf(owner), art.sized(picture, colour, size), turned));
        }
    }
}

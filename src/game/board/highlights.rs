//! What the rest of the window asks the board to point out, and what the pointer is on.

use bevy::prelude::*;
use hexx::Hex;

use super::geometry::{Layer, centre, heading};
use super::{BoardSystems, art::Art, lettering};
use crate::board::Pose;
use crate::game::theme::{self, to_bevy};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Highlights>().add_systems(
        Update,
        draw.run_if(resource_changed::<Highlights>.or_else(resource_changed::<HoveredHex>))
            .in_set(BoardSystems::Draw),
    );
}

/// Why a hex is marked. Each has its own pattern as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Can be reached without effort.
    Walk,
    /// Can be reached, but only at a run, which costs breath.
    Run,
    /// Within reach of the fighter's weapon, or holds a foe he may pick.
    Reach,
    /// A foe could strike here.
    Threat,
}

/// Marks drawn over the terrain. Write it with `set_if_neq`: the board redraws when it changes.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// A hex may be listed twice, to be both reachable and threatened.
    pub hexes: Vec<(Hex, Mark)>,
    /// A planned move, starting with the hex the fighter stands on.
    pub path: Vec<Hex>,
    /// The index in `path` of the first hex that makes the move a run.
    pub runs_from: Option<usize>,
    /// Where the fighter would end, and which way he would face.
    pub facing: Option<Pose>,
    /// The hex about to be attacked or chosen.
    pub target: Option<Hex>,
    /// The keyboard's cursor, or the editor's selection.
    pub cursor: Option<Hex>,
}

/// The hex under the pointer: `None` off the map, and over any panel or popup.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Deref)]
pub struct HoveredHex(pub Option<Hex>);

#[derive(Component)]
struct Drawn;

fn draw(
    mut commands: Commands,
    mut art: Art,
    highlights: Res<Highlights>,
    hovered: Res<HoveredHex>,
    old: Query<Entity, With<Drawn>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    let marks = highlights.hexes.iter().map(|&(hex, mark)| match mark {
        Mark::Walk => (hex, "walk", theme::ACCENT),
        Mark::Run => (hex, "run", theme::TIRED),
        Mark::Reach => (hex, "reach", theme::ACCENT),
        Mark::Threat => (hex, "threat", theme::side(1)),
    });
    for (hex, picture, colour) in marks {
        commands.spawn((Drawn, art.sprite(picture, to_bevy(colour)), Layer::Marks.at(centre(hex))));
    }
    for (hex, picture, colour) in [
        (hovered.0, "outline", to_bevy(theme::TEXT).with_alpha(0.18)),
        (highlights.target, "outline", to_bevy(theme::TIRED)),
        (highlights.cursor, "brackets", to_bevy(theme::TEXT)),
    ] {
        if let Some(hex) = hex {
            commands.spawn((Drawn, art.sprite(picture, colour), Layer::Path.at(centre(hex))));
        }
    }

    for (leg, ends) in highlights.path.windows(2).enumerate() {
        let running = highlights.runs_from.is_some_and(|first| leg + 1 >= first);
        let colour = to_bevy(if running { theme::TIRED } else { theme::TEXT });
        let (from, to) = (centre(ends[0]), centre(ends[1]));
        for (share, size) in [(0.25, 7.0), (0.5, 7.0), (0.75, 7.0), (1.0, 14.0)] {
            commands.spawn((
                Drawn,
                art.sized("dot", colour, size),
                Layer::Path.at(from.lerp(to, share)),
            ));
        }
        if highlights.runs_from == Some(leg + 1) {
            let under = Layer::Words.at(to - Vec2::Y * 21.0);
            commands.spawn((Drawn, lettering::shadowed("run", 16.0, colour), under));
        }
    }
    if let Some(Pose { hex, facing }) = highlights.facing {
        let turned = Quat::from_rotation_z(heading(facing).to_angle());
        let ink = to_bevy(theme::TEXT);
        commands.spawn((Drawn, art.sized("ring", ink, 74.0), Layer::Path.at(centre(hex))));
        commands.spawn((
            Drawn,
            art.sized("facing", ink, 140.0),
            Layer::Badges.at(centre(hex)).with_rotation(turned),
        ));
    }
}

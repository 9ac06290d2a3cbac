//! The hexes, path and cursor that the rest of the window asks the board to point out.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use hexx::Hex;

use super::geometry::{DrawLayer, centre, heading};
use super::{art::SpriteArt, camera::HoveredHex, schedule::BoardSystems, text::shadowed_text};
use crate::board::Pose;
use crate::game::ui::{theme, to_bevy};

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Highlights>.or_else(resource_changed::<HoveredHex>);
    app.init_resource::<Highlights>()
        .add_systems(Update, redraw_highlights.run_if(has_changed).in_set(BoardSystems::Draw));
}

/// Why a hex is marked. Each has its own pattern as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum HexMark {
    /// Can be reached without effort.
    Walk,
    /// Can be reached, but only at a run, which is tiring.
    Run,
    /// Holds a target that may be picked.
    Target,
    /// A foe could strike here.
    Threat,
    /// A defender could give ground to here.
    Retreat,
}

impl HexMark {
    /// For the legend.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Walk => "a walk",
            Self::Run => "a run, which may tire",
            Self::Target => "in reach",
            Self::Threat => "a foe could strike here",
            Self::Retreat => "room to give ground",
        }
    }

    pub fn colour(self) -> Color32 {
        match self {
            Self::Walk | Self::Target | Self::Retreat => theme::ACCENT,
            Self::Run => theme::TIRED,
            Self::Threat => theme::side(1),
        }
    }
}

/// Marks drawn over the terrain. Write it with `set_if_neq`: the board redraws when it changes.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// A hex may be listed twice, to be both reachable and threatened.
    pub hexes: Vec<(Hex, HexMark)>,
    /// A planned move, starting with the hex the fighter stands on.
    pub path: Vec<Hex>,
    /// The index in `path` of the first hex that makes the move a run.
    pub runs_from: Option<usize>,
    /// Where the fighter would end, and facing which way.
    pub facing: Option<Pose>,
    /// Where a defender would give ground to.
    pub retreat: Option<Hex>,
    /// The hex about to be attacked or chosen.
    pub target: Option<Hex>,
    /// The keyboard's cursor, or the editor's selection.
    pub cursor: Option<Hex>,
}

#[derive(Component)]
struct HighlightSprite;

fn redraw_highlights(
    mut commands: Commands,
    mut art: SpriteArt,
    highlights: Res<Highlights>,
    hovered: Res<HoveredHex>,
    old: Query<Entity, With<HighlightSprite>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    let mut draw =
        |sprite: Sprite, at: Transform| _ = commands.spawn((HighlightSprite, sprite, at));
    for &(hex, mark) in &highlights.hexes {
        let picture = match mark {
            HexMark::Walk | HexMark::Retreat => "walk",
            HexMark::Run => "run",
            HexMark::Target => "reach",
            HexMark::Threat => "threat",
        };
        draw(art.sprite(picture, to_bevy(mark.colour())), DrawLayer::Marks.at(centre(hex)));
    }
    for (hex, picture, colour) in [
        (hovered.0, "outline", to_bevy(theme::TEXT).with_alpha(0.18)),
        (highlights.target, "outline", to_bevy(theme::TIRED)),
        (highlights.retreat, "reach", to_bevy(theme::ACCENT)),
        (highlights.cursor, "brackets", to_bevy(theme::TEXT)),
    ] {
        if let Some(hex) = hex {
            draw(art.sprite(picture, colour), DrawLayer::Path.at(centre(hex)));
        }
    }

    for (leg, ends) in highlights.path.windows(2).enumerate() {
        let running = highlights.runs_from.is_some_and(|first| leg + 1 >= first);
        let colour = to_bevy(if running { theme::TIRED } else { theme::TEXT });
        let from = centre(ends[0]);
        let to = centre(ends[1]);
        for (share, size) in [(0.25, 7.0), (0.5, 7.0), (0.75, 7.0), (1.0, 14.0)] {
            draw(art.sized("dot", colour, size), DrawLayer::Path.at(from.lerp(to, share)));
        }
    }
    if let Some(Pose { hex, facing }) = highlights.facing {
        let turned = Quat::from_rotation_z(heading(facing).to_angle());
        let ink = to_bevy(theme::TEXT);
        draw(art.sized("ring", ink, 74.0), DrawLayer::Path.at(centre(hex)));
        draw(
            art.sized("facing", ink, 140.0),
            DrawLayer::Badges.at(centre(hex)).with_rotation(turned),
        );
    }
    if let Some(hex) = highlights.retreat {
        let words = shadowed_text("give ground", 11.5, to_bevy(theme::TEXT));
        commands.spawn((HighlightSprite, words, DrawLayer::Words.at(centre(hex))));
    }
    if let Some(&hex) = highlights.runs_from.and_then(|first| highlights.path.get(first)) {
        let under = DrawLayer::Words.at(centre(hex) - Vec2::Y * 21.0);
        commands.spawn((HighlightSprite, shadowed_text("run", 16.0, to_bevy(theme::TIRED)), under));
    }
}

//! The hexes, path and cursor that the rest of the window asks the board to point out.

use bevy::{platform::collections::HashSet, prelude::*};
use hexx::Hex;

use super::geometry::{DrawLayer, TILTED, centre, edge, turned_to};
use super::{art::SpriteArt, picking::HoveredHex, schedule::BoardSystems, text::shadowed_text};
use crate::board::{Facing, Pose};
use crate::game::ui::{theme, to_bevy};

const OUTLINE_WIDTH: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Highlights>.or_else(resource_changed::<HoveredHex>);
    app.init_resource::<Highlights>()
        .add_systems(Update, redraw_highlights.run_if(has_changed).in_set(BoardSystems::Draw));
}

/// Why a hex is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexMark {
    /// Holds a target that may be picked.
    Target,
    /// A foe could strike here.
    Threat,
    /// A defender could give ground to here.
    Retreat,
    /// Holds a foe who would get an opportunity attack.
    Provoked,
    /// A spell or a breath would cover it.
    Area,
}

/// Marks drawn over the terrain. Write it with `set_if_neq`: the board redraws when it changes.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// Where he could move to, with the hex that he stands on. One line is drawn round them all.
    pub reach: Vec<Hex>,
    pub hexes: Vec<(Hex, HexMark)>,
    /// A planned move, starting with the hex the fighter stands on.
    pub path: Vec<Hex>,
    /// The index in `path` of the first hex that makes the move a run.
    pub runs_from: Option<usize>,
    /// Whether a run is called a Dash.
    pub is_dash: bool,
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
    let ink = to_bevy(theme::TEXT);
    let accent = to_bevy(theme::ACCENT).lighter(0.2);
    for [from, to] in outline_of(&highlights.reach) {
        let line = Sprite::from_color(accent, Vec2::new(from.distance(to) + 1.0, OUTLINE_WIDTH));
        let along = Quat::from_rotation_z((to - from).to_angle());
        draw(line, DrawLayer::Marks.at(from.midpoint(to)).with_rotation(along));
    }
    for &(hex, mark) in &highlights.hexes {
        let sprite = match mark {
            HexMark::Target => art.flat("reach", to_bevy(theme::TIRED).with_alpha(0.6)),
            HexMark::Threat => art.flat("threat", to_bevy(theme::WOUND).lighter(0.2)),
            HexMark::Provoked => art.flat("outline", to_bevy(theme::WOUND).lighter(0.1)),
            HexMark::Area => art.flat("reach", Color::srgb(1.0, 0.55, 0.2)),
            HexMark::Retreat => art.flat("reach", accent.with_alpha(0.35)),
        };
        draw(sprite, DrawLayer::Marks.at(centre(hex)));
    }
    for (hex, picture, colour) in [
        (hovered.0, "outline", ink.with_alpha(0.18)),
        (highlights.target, "outline", to_bevy(theme::TIRED)),
        (highlights.retreat, "reach", accent),
        (highlights.cursor, "brackets", ink),
    ] {
        if let Some(hex) = hex {
            draw(art.flat(picture, colour), DrawLayer::Path.at(centre(hex)));
        }
    }

    for (leg, ends) in highlights.path.windows(2).enumerate() {
        let running = highlights.runs_from.is_some_and(|first| leg + 1 >= first);
        let colour = if running { to_bevy(theme::TIRED) } else { ink };
        let from = centre(ends[0]);
        let to = centre(ends[1]);
        for (share, size) in [(0.25, 4.0), (0.5, 4.0), (0.75, 4.0), (1.0, 8.0)] {
            draw(art.sized("dot", colour, size), DrawLayer::Path.at(from.lerp(to, share)));
        }
    }
    if let Some(Pose { hex, facing }) = highlights.facing {
        let arc = (art.sprite("facing-even", ink), Transform::from_rotation(turned_to(facing)));
        let flat = DrawLayer::Path.at(centre(hex)).with_scale(TILTED);
        commands.spawn((HighlightSprite, flat, Visibility::default(), children![arc]));
    }
    if let Some(hex) = highlights.retreat {
        let words = shadowed_text("give ground", 7.0, ink);
        commands.spawn((HighlightSprite, words, DrawLayer::Words.at(centre(hex))));
    }
    if let Some(&hex) = highlights.runs_from.and_then(|first| highlights.path.get(first)) {
        let under = DrawLayer::Words.at(centre(hex) - Vec2::Y * 14.0);
        let word = if highlights.is_dash { "Dash" } else { "run" };
        commands.spawn((HighlightSprite, shadowed_text(word, 9.0, to_bevy(theme::TIRED)), under));
    }
}

/// The edges round `hexes`. A single hex that they all but enclose, such as a friend's, is left inside.
fn outline_of(hexes: &[Hex]) -> Vec<[Vec2; 2]> {
    let listed: HashSet<Hex> = hexes.iter().copied().collect();
    let is_enclosed =
        |hex: &Hex| hex.all_neighbors().iter().filter(|near| listed.contains(*near)).count() >= 5;
    let holes = hexes.iter().flat_map(|hex| hex.all_neighbors()).filter(is_enclosed);
    let inside: HashSet<Hex> = hexes.iter().copied().chain(holes).collect();

    let edges = inside.iter().flat_map(|&hex| Facing::ALL.map(|way| (hex, way)));
    let outer = edges.filter(|&(hex, way)| !inside.contains(&(hex + way.offset())));
    outer.map(|(hex, way)| edge(hex, way)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_with_somebody_standing_in_it_has_one_outline() {
        let patch: Vec<_> = Hex::ZERO.range(2).filter(|&hex| hex != Hex::X).collect();
        let edges = outline_of(&patch);
        assert_eq!(edges.len(), 30);
        for corner in edges.iter().flatten() {
            let meeting = edges.iter().flatten().filter(|other| other.distance(*corner) < 0.1);
            assert_eq!(meeting.count(), 2);
        }
    }
}

//! What lies on the ground under a figure: his shadow, the way he faces, and whether it is his turn.

use bevy::prelude::*;

use super::geometry::{DrawLayer, TILTED, turned_to};
use super::{art::SpriteArt, figure::Figure, pack_intent::PackIntent, schedule::BoardSystems};
use crate::board::Facing;
use crate::combat::{Question, SideId};
use crate::game::bout::ShownBout;
use crate::game::ui::{Screen, in_bout, theme, to_bevy};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (update_footings, redraw_footings).chain().in_set(BoardSystems::Draw));
}

#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Footing {
    is_standing: bool,
    /// `None` where facing decides nothing.
    facing: Option<Facing>,
    is_acting: bool,
    /// He is at 0 HP.
    is_bleeding: bool,
    hunted_by: Option<SideId>,
}

/// The entity that holds a footing's sprites.
#[derive(Component)]
struct FootingSprites(Entity);

fn update_footings(
    bout: ShownBout,
    screen: Res<State<Screen>>,
    mut figures: Query<(&Figure, &PackIntent, &mut Footing)>,
) {
    let asked = bout.human_question().filter(|_| bout.is_caught_up()).map(Question::who);
    let acting = asked.or_else(|| bout.whose_turn()).filter(|_| in_bout(screen));
    for (figure, intent, mut footing) in &mut figures {
        let is_standing = figure.is_in_play();
        footing.set_if_neq(Footing {
            is_standing,
            facing: figure.has_facing.then_some(figure.pose.facing),
            is_acting: figure.takes_turns() && acting == Some(figure.id),
            is_bleeding: figure.hp.left <= 0,
            hunted_by: intent.hunted_by.filter(|_| is_standing),
        });
    }
}

fn redraw_footings(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<(Entity, &Figure, &Footing, Option<&FootingSprites>), Changed<Footing>>,
) {
    for (owner, figure, footing, old) in &figures {
        if let Some(old) = old {
            commands.entity(old.0).despawn();
        }
        let flat = DrawLayer::Footing.at(Vec2::ZERO).with_scale(TILTED);
        let holder = commands.spawn((ChildOf(owner), flat, Visibility::default())).id();
        commands.entity(owner).insert(FootingSprites(holder));

        // Each kind of mark has a depth of its own, so that everyone's are drawn in one batch.
        let mut add = |sprite: Sprite, depth: f32, rotation: Quat| {
            let place = Transform::from_xyz(0.0, 0.0, depth).with_rotation(rotation);
            commands.spawn((ChildOf(holder), sprite, place));
        };
        if footing.is_acting {
            add(art.sprite("reach", to_bevy(theme::TEXT).with_alpha(0.7)), 0.0, Quat::IDENTITY);
        } else if let Some(hunters) = footing.hunted_by {
            let colour = to_bevy(theme::side(hunters.index())).with_alpha(0.7);
            add(art.sized("brackets", colour, 120.0), 1.0, Quat::IDENTITY);
        }
        if footing.is_bleeding {
            add(art.sprite("blood", Color::WHITE), 2.0, Quat::IDENTITY);
        }
        if !footing.is_standing {
            continue;
        }
        add(art.sprite("shadow", Color::WHITE), 3.0, Quat::IDENTITY);
        // Sides differ in their marks as well as in their colours.
        let is_even = figure.side.index().is_multiple_of(2);
        let colour = to_bevy(theme::side(figure.side.index()));
        if let Some(facing) = footing.facing {
            let arc = if is_even { "facing-even" } else { "facing-odd" };
            add(art.sprite(arc, colour), 4.0, turned_to(facing));
        } else {
            let (base, depth, size) =
                if is_even { ("ring", 4.0, 70.0) } else { ("brackets", 5.0, 92.0) };
            add(art.sized(base, colour, size), depth, Quat::IDENTITY);
        }
    }
}

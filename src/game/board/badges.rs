//! What is pinned to a figure: his die, his bars, his state, and whose turn it is.

use bevy::{prelude::*, text::TextBackgroundColor};

use super::figure::{Figure, Points};
use super::geometry::Layer;
use super::intent::Intent;
use super::lettering::{inked, shadowed};
use super::{BoardSystems, HoveredHex, Playback, Wind, art::Art};
use crate::combat::ManeuverKind;
use crate::game::theme::{self, to_bevy};

/// Where the die sits, from the middle of the figure.
pub const DIE_CORNER: Vec2 = Vec2::new(-28.0, 23.0);
const SIGN_CORNER: Vec2 = Vec2::new(27.0, 23.0);
const BELOW: Vec2 = Vec2::new(0.0, -47.0);
const BAR_WIDTH: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (single_out, pin).chain().in_set(BoardSystems::Draw));
}

#[derive(Component)]
struct Badge;

/// Why a figure stands out from the rest.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Attention {
    acting: bool,
    hovered: bool,
}

fn single_out(
    playback: Res<Playback>,
    hovered: Res<HoveredHex>,
    mut figures: Query<(&Figure, &mut Attention)>,
) {
    for (figure, mut attention) in &mut figures {
        attention.set_if_neq(Attention {
            acting: playback.actor() == Some(figure.id),
            hovered: hovered.0 == Some(figure.pose.hex),
        });
    }
}

type Restyled = Or<(Changed<Figure>, Changed<Attention>, Changed<Intent>)>;

fn pin(
    mut commands: Commands,
    mut art: Art,
    figures: Query<(Entity, &Figure, &Attention, &Intent, Option<&Children>), Restyled>,
    badges: Query<(), With<Badge>>,
) {
    for (owner, figure, attention, intent, children) in &figures {
        for &old in children.into_iter().flatten().filter(|&&child| badges.contains(child)) {
            commands.entity(old).despawn();
        }
        let mut pins = Pins {
            commands: commands.reborrow(),
            owner,
            depth: Layer::Badges.z() - Layer::Figures.z(),
        };
        let side = to_bevy(theme::side(figure.side.index()));
        if !figure.is_in_play() {
            pins.pin(Vec2::ZERO, art.sized("cross", side.with_alpha(0.45), 26.0));
            continue;
        }
        if attention.acting {
            let halo = art.sprite("outline", to_bevy(theme::TEXT).with_alpha(0.75));
            pins.commands.spawn((
                Badge,
                ChildOf(owner),
                halo,
                Transform::from_xyz(0.0, 0.0, -1.0).with_scale(Vec3::splat(0.93)),
            ));
        }
        if let Some(hunters) = intent.hunted_by {
            pins.pin(Vec2::ZERO, art.sprite("quarry", to_bevy(theme::side(hunters.index()))));
        }
        // In a crowd this strays on to the next hex, so it goes under everything that is more pressing.
        if let Some(role) = intent.role.filter(|_| !attention.hovered) {
            pins.pin(BELOW, shadowed(role.label(), 14.0, side));
        }
        pins.bar(-31.0, 5.0, figure.hp, side);
        if figure.fp.left < figure.fp.full {
            pins.bar(-37.0, 3.0, figure.fp, to_bevy(theme::FRESH));
        }
        if let Some(wind) = &figure.wind {
            pins.die(wind, &mut art);
        }
        let state = state_of(figure);
        if let Some((Some(sign), _, colour)) = state {
            pins.pin(SIGN_CORNER, art.sized(sign, colour, 28.0));
        }
        if let Some((_, Some(words), colour)) = state {
            let backing = TextBackgroundColor(to_bevy(theme::WELL).with_alpha(0.92));
            pins.pin(Vec2::new(0.0, -19.0), (shadowed(words, 14.0, colour), backing));
        }
        if attention.hovered {
            pins.depth += 5.0;
            pins.pin(BELOW, shadowed(figure.name.clone(), 15.0, to_bevy(theme::TEXT)));
        }
    }
}

/// The most pressing thing about him: a sign, and a caption if it costs him turns.
fn state_of(figure: &Figure) -> Option<(Option<&'static str>, Option<String>, Color)> {
    let (sign, words, colour) = match figure.doing {
        _ if figure.stunned => (Some("star"), Some("stunned".to_owned()), theme::TEXT),
        _ if figure.wind.as_ref().is_some_and(Wind::is_spent) => {
            (figure.prone.then_some("down"), Some("spent".to_owned()), theme::SPENT)
        }
        _ if figure.prone => (Some("down"), Some("prone".to_owned()), theme::TEXT),
        _ if figure.owed() > 0 => {
            (Some("hourglass"), Some(format!("owes {} rest", figure.owed())), theme::TIRED)
        }
        Some(ManeuverKind::Wait) => (Some("eye"), Some("waiting".to_owned()), theme::TEXT),
        Some(ManeuverKind::Evaluate | ManeuverKind::Aim) => (Some("eye"), None, theme::MUTED),
        Some(ManeuverKind::AllOutDefence) => (Some("guard"), None, theme::TEXT),
        Some(ManeuverKind::AllOutAttack) => (None, Some("wide open".to_owned()), theme::TEXT),
        _ => return None,
    };
    Some((sign, words, to_bevy(colour)))
}

/// Adds badges to one figure, each over the last.
struct Pins<'w, 's> {
    commands: Commands<'w, 's>,
    owner: Entity,
    depth: f32,
}

impl Pins<'_, '_> {
    fn pin(&mut self, at: Vec2, badge: impl Bundle) {
        self.depth += 0.1;
        self.commands.spawn((
            Badge,
            ChildOf(self.owner),
            badge,
            Transform::from_translation(at.extend(self.depth)),
        ));
    }

    fn bar(&mut self, y: f32, height: f32, points: Points, colour: Color) {
        let width = BAR_WIDTH * points.share();
        self.pin(
            Vec2::new(0.0, y),
            Sprite::from_color(to_bevy(theme::WELL), Vec2::new(BAR_WIDTH, height) + 2.5),
        );
        self.pin(
            Vec2::new((width - BAR_WIDTH) / 2.0, y),
            Sprite::from_color(colour, Vec2::new(width, height)),
        );
    }

    /// Breath comes first: no neighbour's bar or caption may cover a die.
    fn die(&mut self, wind: &Wind, art: &mut Art) {
        self.depth += 2.0;
        let sides = wind.die.map(crate::dice::Die::sides);
        let size = sides.map_or(35.0 + 4.0 * wind.level, |sides| 29.0 + 1.7 * f32::from(sides));
        self.pin(DIE_CORNER, art.sized(wind.picture(), to_bevy(wind.colour()), size));
        if !wind.is_spent() {
            let number = sides.map_or_else(|| wind.label.clone(), |sides| sides.to_string());
            let low = if sides == Some(4) { 2.5 } else { 0.0 };
            self.pin(DIE_CORNER - Vec2::Y * low, inked(number, size * 0.47, Color::BLACK));
        }
    }
}

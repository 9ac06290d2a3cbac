//! What is drawn over a figure, all inside his hex: his die, his health, his number and his state.

use bevy::prelude::*;

use super::art::SpriteArt;
use super::camera::HoveredHex;
use super::fatigue_indicator::FatigueIndicator;
use super::figure::{Figure, PointPool};
use super::geometry::DrawLayer;
use super::pack_intent::PackIntent;
use super::schedule::BoardSystems;
use super::text::{badge_text, shadowed_text};
use crate::combat::{ManeuverKind, Question};
use crate::game::bout::ShownBout;
use crate::game::ui::{Screen, in_bout, theme, to_bevy};

/// Where the die sits, from the middle of the figure.
pub const DIE_PLACE: Vec2 = Vec2::new(0.0, 29.0);
/// The place and the scale of each track's badge. Any more tracks are only on his card.
const INDICATOR_PLACES: [(Vec2, f32); 3] =
    [(DIE_PLACE, 1.0), (Vec2::new(-29.0, 15.0), 0.68), (Vec2::new(-29.0, -15.0), 0.68)];
const STATE_PLACE: Vec2 = Vec2::new(30.0, 17.0);
const DEBT_PLACE: Vec2 = Vec2::new(30.0, -17.0);
const NAME_PLACE: Vec2 = Vec2::new(0.0, -35.0);
/// The ring of health, by how many twelfths of it are left.
const HEALTH_RINGS: [&str; 12] = [
    "health-1",
    "health-2",
    "health-3",
    "health-4",
    "health-5",
    "health-6",
    "health-7",
    "health-8",
    "health-9",
    "health-10",
    "health-11",
    "health-12",
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (emphasise_figures, redraw_badges).chain().in_set(BoardSystems::Draw));
}

#[derive(Component)]
struct Badge;

/// Why a figure stands out from the rest.
#[derive(Component, Clone, Default, PartialEq)]
pub struct FigureEmphasis {
    acting: bool,
    hovered: bool,
}

fn emphasise_figures(
    bout: ShownBout,
    screen: Res<State<Screen>>,
    hovered: Res<HoveredHex>,
    mut figures: Query<(&Figure, &mut FigureEmphasis)>,
) {
    let asked = bout.human_question().filter(|_| bout.is_caught_up()).map(Question::who);
    let acting = asked.or_else(|| bout.whose_turn()).filter(|_| in_bout(screen));
    for (figure, mut emphasis) in &mut figures {
        let hovered = hovered.0 == Some(figure.pose.hex);
        emphasis.set_if_neq(FigureEmphasis { acting: acting == Some(figure.id), hovered });
    }
}

type BadgesChanged = Or<(Changed<Figure>, Changed<FigureEmphasis>, Changed<PackIntent>)>;

fn redraw_badges(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<
        (Entity, &Figure, &FigureEmphasis, &PackIntent, Option<&Children>),
        BadgesChanged,
    >,
    badges: Query<(), With<Badge>>,
) {
    for (owner, figure, emphasis, intent, children) in &figures {
        for &old in children.into_iter().flatten().filter(|&&child| badges.contains(child)) {
            commands.entity(old).despawn();
        }
        let depth = DrawLayer::Badges.z() - DrawLayer::Figures.z();
        let mut spawner = BadgeSpawner { commands: commands.reborrow(), owner, depth };
        let side = to_bevy(theme::side(figure.side.index()));
        if !figure.is_in_play() {
            spawner.add(Vec2::ZERO, art.sized("cross", side.with_alpha(0.45), 26.0));
            continue;
        }
        if emphasis.acting {
            let halo = art.sprite("outline", to_bevy(theme::TEXT).with_alpha(0.75));
            let under = Transform::from_xyz(0.0, 0.0, -1.0).with_scale(Vec3::splat(0.93));
            spawner.commands.spawn((Badge, ChildOf(owner), halo, under));
        }
        if let Some(hunters) = intent.hunted_by.filter(|_| !emphasis.acting) {
            let colour = to_bevy(theme::side(hunters.index()));
            spawner.add(Vec2::ZERO, art.sized("brackets", colour, 124.0));
        }
        spawner.add_health(figure.hp, side, &mut art);
        spawner.depth += 2.0;
        spawner.add_disc(NAME_PLACE, 25.0, side, figure.short_name(), &mut art);
        for (indicator, place) in figure.indicators.iter().zip(INDICATOR_PLACES) {
            spawner.add_indicator(indicator, place, &mut art);
        }
        if figure.indicators.is_empty() && figure.fp.left < figure.fp.full {
            let colour = if figure.weariness() > 0.0 { theme::TIRED } else { theme::FRESH };
            spawner.add_disc(
                DIE_PLACE,
                27.0,
                to_bevy(colour),
                figure.fp.left.to_string(),
                &mut art,
            );
        }
        if figure.owed() > 0 {
            spawner.add(DEBT_PLACE, art.sized("hourglass", to_bevy(theme::TIRED), 23.0));
        }
        if let Some(sign) = state_sign(figure) {
            spawner.add(STATE_PLACE, art.sized(sign, to_bevy(theme::TEXT), 23.0));
        }
        if emphasis.hovered {
            spawner.depth += 15.0;
            spawner.add(
                Vec2::new(0.0, -56.0),
                shadowed_text(figure.name.clone(), 14.0, to_bevy(theme::TEXT)),
            );
        }
    }
}

/// A picture of the most pressing thing about a fighter. His card has the words.
fn state_sign(figure: &Figure) -> Option<&'static str> {
    Some(match figure.doing {
        _ if figure.stunned => "star",
        _ if figure.prone => "down",
        Some(ManeuverKind::Wait | ManeuverKind::Evaluate | ManeuverKind::Aim) => "eye",
        Some(ManeuverKind::AllOutDefence) => "guard",
        Some(ManeuverKind::AllOutAttack) => "open",
        _ => return None,
    })
}

/// Adds badges to one figure, each over the last.
struct BadgeSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    owner: Entity,
    depth: f32,
}

impl BadgeSpawner<'_, '_> {
    fn add(&mut self, at: Vec2, badge: impl Bundle) {
        self.depth += 0.1;
        let place = Transform::from_translation(at.extend(self.depth));
        self.commands.spawn((Badge, ChildOf(self.owner), badge, place));
    }

    /// A ring in his side's colour, which turns red as he is hurt. Any wound shows, and so does any HP left.
    fn add_health(&mut self, hp: PointPool, colour: Color, art: &mut SpriteArt) {
        let whole = HEALTH_RINGS.len();
        let rounded = ((hp.share() * whole as f32).round() as usize).clamp(1, whole - 1);
        let left = if hp.left >= hp.full { whole } else { rounded };
        if left < whole {
            self.add(
                Vec2::ZERO,
                art.sprite(HEALTH_RINGS[whole - 1], to_bevy(theme::WOUND).darker(0.09)),
            );
        }
        if hp.left > 0 {
            self.add(Vec2::ZERO, art.sprite(HEALTH_RINGS[left - 1], colour));
        }
    }

    fn add_disc(&mut self, at: Vec2, size: f32, colour: Color, text: String, art: &mut SpriteArt) {
        let height = size * if text.chars().count() > 1 { 0.42 } else { 0.54 };
        self.add(at, art.sized("pool", colour, size));
        self.add(at, badge_text(text, height, Color::BLACK));
    }

    fn add_indicator(
        &mut self,
        indicator: &FatigueIndicator,
        (at, scale): (Vec2, f32),
        art: &mut SpriteArt,
    ) {
        let size = scale * if indicator.die == Some(6) { 35.0 } else { 39.0 };
        self.add(at, art.sized(indicator.picture(), to_bevy(indicator.colour()), size));
        if let Some(number) = indicator.number() {
            let low = if indicator.die == Some(4) { 2.5 } else { 0.0 };
            let height = size * 0.47 * (2.0 / number.chars().count() as f32).min(1.0);
            self.add(at - Vec2::Y * low, badge_text(number, height, Color::BLACK));
        }
    }
}

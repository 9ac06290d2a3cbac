//! What is drawn over a figure: its die, its bars, its state, and whether it is acting.

use bevy::{prelude::*, text::TextBackgroundColor};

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
pub const DIE_CORNER: Vec2 = Vec2::new(-28.0, 23.0);
/// The place and the scale of each track's badge. Any more tracks are only on his card.
const INDICATOR_PLACES: [(Vec2, f32); 3] =
    [(DIE_CORNER, 1.0), (Vec2::new(-37.0, -5.0), 0.72), (Vec2::new(0.0, 40.0), 0.72)];
const STATE_CORNER: Vec2 = Vec2::new(27.0, 23.0);
const BELOW: Vec2 = Vec2::new(0.0, -47.0);
const BAR_WIDTH: f32 = 46.0;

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
        if let Some(hunters) = intent.hunted_by {
            spawner.add(Vec2::ZERO, art.sprite("quarry", to_bevy(theme::side(hunters.index()))));
        }
        // In a crowd this strays on to the next hex, so it goes under everything that is more pressing.
        if let Some(role) = intent.role.filter(|_| !emphasis.hovered) {
            spawner.add(BELOW, shadowed_text(role.label(), 14.0, side));
        }
        spawner.add_bar(-31.0, 5.0, figure.hp, side);
        if figure.fp.left < figure.fp.full {
            spawner.add_bar(-37.0, 3.0, figure.fp, to_bevy(theme::FRESH));
        }
        for (indicator, place) in figure.indicators.iter().zip(INDICATOR_PLACES) {
            spawner.add_indicator(indicator, place, &mut art);
        }
        let state = state_badge(figure);
        if let Some((Some(sign), _, colour)) = state {
            spawner.add(STATE_CORNER, art.sized(sign, colour, 28.0));
        }
        if let Some((_, Some(words), colour)) = state {
            let backing = TextBackgroundColor(to_bevy(theme::INSET).with_alpha(0.92));
            spawner.add(Vec2::new(0.0, -19.0), (shadowed_text(words, 14.0, colour), backing));
        }
        if emphasis.hovered {
            spawner.depth += 5.0;
            spawner.add(BELOW, shadowed_text(figure.name.clone(), 15.0, to_bevy(theme::TEXT)));
        }
    }
}

/// The most pressing thing about a fighter: a picture, and a caption if it costs turns.
fn state_badge(figure: &Figure) -> Option<(Option<&'static str>, Option<String>, Color)> {
    let named = figure.indicators.iter().find(|indicator| indicator.is_named && indicator.is_tired);
    let (sign, words, colour) = match figure.doing {
        _ if figure.stunned => (Some("star"), Some("stunned".to_owned()), theme::TEXT),
        _ if figure.indicators.iter().any(|indicator| indicator.is_spent) => {
            (figure.prone.then_some("down"), Some("spent".to_owned()), theme::SPENT)
        }
        _ if figure.prone => (Some("down"), Some("prone".to_owned()), theme::TEXT),
        _ if figure.owed() > 0 => {
            (Some("hourglass"), Some(format!("owes {} rest", figure.owed())), theme::TIRED)
        }
        _ if named.is_some() => (None, named.map(|it| it.label.clone()), theme::TIRED),
        Some(ManeuverKind::Wait) => (Some("eye"), Some("waiting".to_owned()), theme::TEXT),
        Some(ManeuverKind::Evaluate | ManeuverKind::Aim) => (Some("eye"), None, theme::MUTED),
        Some(ManeuverKind::AllOutDefence) => (Some("guard"), None, theme::TEXT),
        Some(ManeuverKind::AllOutAttack) => (None, Some("wide open".to_owned()), theme::TEXT),
        _ => return None,
    };
    Some((sign, words, to_bevy(colour)))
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

    fn add_bar(&mut self, y: f32, height: f32, points: PointPool, colour: Color) {
        let width = BAR_WIDTH * points.share();
        let empty = Sprite::from_color(to_bevy(theme::INSET), Vec2::new(BAR_WIDTH, height) + 2.5);
        let filled = Sprite::from_color(colour, Vec2::new(width, height));
        self.add(Vec2::new(0.0, y), empty);
        self.add(Vec2::new((width - BAR_WIDTH) / 2.0, y), filled);
    }

    /// Fatigue comes first: no neighbour's bar or caption may cover a die.
    fn add_indicator(
        &mut self,
        indicator: &FatigueIndicator,
        (at, scale): (Vec2, f32),
        art: &mut SpriteArt,
    ) {
        self.depth += 2.0;
        let of_die = |sides: u8| 29.0 + 1.7 * f32::from(sides.min(12));
        let size = scale * indicator.die.map_or(35.0 + 4.0 * indicator.fullness, of_die);
        self.add(at, art.sized(indicator.picture(), to_bevy(indicator.colour()), size));
        if let Some(number) = indicator.number() {
            let low = if indicator.die == Some(4) { 2.5 } else { 0.0 };
            let height = size * 0.47 * (2.0 / number.chars().count() as f32).min(1.0);
            self.add(at - Vec2::Y * low, badge_text(number, height, Color::BLACK));
        }
    }
}

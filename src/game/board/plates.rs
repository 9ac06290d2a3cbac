//! The plate at a figure's feet: his breath, his name and his health.
//!
//! Plates are drawn over every figure, and each fits its own hex, so none is ever hidden.

use bevy::prelude::*;

use super::figure::{Breath, Figure};
use super::text::{badge_text, shadowed_text};
use super::{art::SpriteArt, geometry::DrawLayer, schedule::BoardSystems};
use super::{camera::BoardView, picking::HoveredHex};
use crate::combat::{ManeuverKind, Presence, d20::DEATH_SAVES};
use crate::game::storage::Preferences;
use crate::game::ui::{WindowLayout, theme, to_bevy};

/// From his feet down to the top of the plate.
const GAP: f32 = 6.0;
/// The usual width of a letter, for its height.
const LETTER_WIDTH: f32 = 0.57;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (update_plates, redraw_plates).chain().in_set(BoardSystems::Draw));
}

/// From further off, a plate takes more of its hex and says less, so that it can still be read.
#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
enum PlateSize {
    Near,
    Middle,
    Far,
}

impl PlateSize {
    /// The smallest whose letters are at least so many pixels high.
    fn readable_at(magnification: f32, least_pixels: f32) -> Self {
        let is_readable = |size: &Self| size.letter_height() * magnification >= least_pixels;
        [Self::Near, Self::Middle].into_iter().find(is_readable).unwrap_or(Self::Far)
    }

    /// In world units. All else on the plate is in proportion.
    const fn letter_height(self) -> f32 {
        match self {
            Self::Near => 8.5,
            Self::Middle => 12.5,
            Self::Far => 18.0,
        }
    }

    /// Large letters get narrow margins, or the plates of a melee would hide the fighters.
    fn height(self) -> f32 {
        self.letter_height() * if self == Self::Near { 1.9 } else { 1.35 }
    }

    /// The most letters of a name that it holds.
    const fn letters(self) -> usize {
        match self {
            Self::Near => 9,
            Self::Middle => 4,
            Self::Far => 3,
        }
    }
}

/// At most so many letters of `name`. Of one among several alike, the number matters most.
fn shortened(name: &str, letters: usize) -> String {
    let first = |text: &str, count: usize| text.chars().take(count).collect::<String>();
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok());
    match numbered {
        _ if name.chars().count() <= letters => name.to_owned(),
        Some((kind, number)) if letters < PlateSize::Near.letters() => {
            format!("{}{number}", first(kind, letters.saturating_sub(number.len()).min(1)))
        }
        Some((kind, number)) => format!("{} {number}", first(kind, letters - number.len() - 1)),
        None => first(name.split(' ').next().unwrap_or(name), letters),
    }
}

/// What a figure's plate shows, or `None` if he has none.
#[derive(Component, Default, PartialEq)]
pub struct Plate(Option<PlateFace>);

#[derive(PartialEq)]
struct PlateFace {
    size: PlateSize,
    name: String,
    health: f32,
    /// Those made and those failed, while he is dying.
    death_saves: Option<[u8; 2]>,
    breath: Option<BreathBadge>,
    sign: Option<&'static str>,
    /// His whole name, while he is pointed at and the plate has only part of it.
    caption: Option<String>,
}

#[derive(PartialEq)]
struct BreathBadge {
    picture: &'static str,
    number: Option<String>,
    /// What the number counts, where he might take it for a track of his.
    unit: Option<&'static str>,
    colour: Color,
}

impl BreathBadge {
    /// The track on which he is worst off, or his FP if it is for lack of those that he is tired. His card has the rest.
    fn of(figure: &Figure) -> Option<Self> {
        let worst = figure.indicators.iter().min_by(|one, other| {
            (other.is_spent, other.is_tired).cmp(&(one.is_spent, one.is_tired))
        });
        let is_drained = figure.breath() != Breath::Fresh && figure.fp.left < figure.fp.full;
        if let Some(indicator) = worst.filter(|worst| worst.is_tired || !is_drained) {
            return Some(Self {
                picture: indicator.picture(),
                number: indicator.number(),
                unit: None,
                colour: to_bevy(indicator.colour()),
            });
        }
        let colour = to_bevy(match figure.breath() {
            Breath::Fresh => theme::FRESH,
            Breath::Tired(_) => theme::TIRED,
            Breath::Spent => theme::SPENT,
        });
        let is_of_interest =
            figure.fp.left < figure.fp.full || (figure.has_rule && figure.fp.full > 0);
        is_of_interest.then(|| Self {
            picture: "pool",
            number: Some(figure.fp.left.to_string()),
            unit: worst.is_some().then_some("FP"),
            colour,
        })
    }
}

impl PlateFace {
    fn badge_side(&self) -> f32 {
        if self.breath.is_some() { 1.2 * self.size.height() } else { 0.0 }
    }

    /// The part with his name and health, from his feet. The badge overlaps its left end.
    fn panel(&self) -> Rect {
        let letter = self.size.letter_height();
        let name_width = self.name.chars().count().max(2) as f32 * LETTER_WIDTH * letter;
        let width = name_width + 0.6 * letter + self.badge_side() / 2.0;
        let left = (self.badge_side() / 2.0 - width) / 2.0;
        Rect::new(left, -GAP - self.size.height(), left + width, -GAP)
    }
}

/// What his stance does not show. His card has the words.
fn sign_of(figure: &Figure) -> Option<&'static str> {
    match figure.doing {
        _ if figure.owed() > 0 => Some("hourglass"),
        Some(ManeuverKind::AllOutAttack) => Some("open"),
        Some(ManeuverKind::Wait | ManeuverKind::Evaluate) => Some("eye"),
        _ => None,
    }
}

/// The entity that holds a plate's sprites and words.
#[derive(Component)]
struct PlateSprites(Entity);

fn update_plates(
    view: Res<BoardView>,
    layout: Res<WindowLayout>,
    preferences: Res<Preferences>,
    hovered: Res<HoveredHex>,
    mut figures: Query<(Ref<Figure>, &mut Plate)>,
    mut last_size: Local<Option<PlateSize>>,
) {
    let least_pixels = if layout.is_phone() { 14.0 } else { 10.0 };
    let size = Some(PlateSize::readable_at(view.magnification(), least_pixels))
        .filter(|_| !preferences.hides_plates);
    let is_all_stale = std::mem::replace(&mut *last_size, size) != size || hovered.is_changed();
    for (figure, mut plate) in &mut figures {
        if !is_all_stale && !figure.is_changed() {
            continue;
        }
        let face = size.filter(|_| figure.takes_turns()).map(|size| {
            let name = shortened(&figure.name, size.letters());
            let is_named_in_full = hovered.0 == Some(figure.pose.hex) && name != figure.name;
            PlateFace {
                size,
                name,
                health: figure.hp.share(),
                death_saves: (figure.presence == Presence::Dying).then_some(figure.death_saves),
                breath: BreathBadge::of(&figure).filter(|_| figure.is_in_play()),
                sign: sign_of(&figure),
                caption: is_named_in_full.then(|| figure.name.clone()),
            }
        });
        plate.set_if_neq(Plate(face));
    }
}

fn redraw_plates(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<(Entity, &Figure, &Plate, Option<&PlateSprites>), Changed<Plate>>,
) {
    for (owner, figure, plate, old) in &figures {
        if let Some(old) = old {
            commands.entity(old.0).despawn();
        }
        let place = DrawLayer::Plates.at(Vec2::ZERO);
        let holder = commands.spawn((ChildOf(owner), place, Visibility::default())).id();
        commands.entity(owner).insert(PlateSprites(holder));
        if let Some(face) = &plate.0 {
            let side = to_bevy(theme::side(figure.side.index()));
            commands.entity(holder).with_children(|plate| draw_plate(plate, face, side, &mut art));
        }
    }
}

fn draw_plate(
    plate: &mut ChildSpawnerCommands,
    face: &PlateFace,
    side: Color,
    art: &mut SpriteArt,
) {
    let at = |position: Vec2, depth: f32| Transform::from_translation(position.extend(depth));
    let letter = face.size.letter_height();
    let panel = face.panel();
    let backing =
        Sprite { custom_size: Some(panel.size()), ..art.sprite("plate", to_bevy(theme::INSET)) };
    plate.spawn((backing, at(panel.center(), 0.0)));

    let left = panel.min.x + face.badge_side() / 2.0 + 0.2 * letter;
    let right = panel.max.x - 0.35 * letter;
    let name_at = Vec2::new(left.midpoint(right), panel.max.y - 0.39 * panel.height());
    plate.spawn((badge_text(face.name.clone(), letter, to_bevy(theme::TEXT)), at(name_at, 5.0)));
    for (share, colour, depth) in
        [(1.0, to_bevy(theme::WOUND).darker(0.13), 1.0), (face.health, side, 2.0)]
    {
        let bar = Vec2::new((right - left) * share, 0.18 * panel.height());
        let middle = Vec2::new(left + bar.x / 2.0, panel.min.y + 0.18 * panel.height());
        plate.spawn((Sprite::from_color(colour, bar), at(middle, depth)));
    }

    if let Some(BreathBadge { picture, number, unit, colour }) = &face.breath {
        let middle = Vec2::new(panel.min.x, panel.center().y);
        plate.spawn((art.sized(picture, *colour, 1.1 * face.badge_side()), at(middle, 3.0)));
        if let Some(number) = number {
            // A d4 is widest at its foot.
            let drop = if *picture == "d4" { 0.16 * letter } else { 0.0 };
            let fitting = 0.9 * face.badge_side() / number.chars().count() as f32;
            let height = fitting.min(letter.max(0.5 * face.badge_side()));
            plate.spawn((
                badge_text(number.clone(), height, Color::BLACK),
                at(middle - Vec2::Y * drop, 6.0),
            ));
        }
        if let Some(unit) = *unit {
            let above = middle + Vec2::Y * 0.8 * face.badge_side();
            plate.spawn((shadowed_text(unit, 0.8 * letter, *colour), at(above, 6.0)));
        }
    }
    if let Some(death_saves) = face.death_saves {
        draw_death_saves(
            plate,
            death_saves,
            Vec2::new(0.0, panel.min.y - 0.5 * letter),
            letter,
            art,
        );
    }
    if let Some(sign) = face.sign {
        plate.spawn((
            art.sized(sign, to_bevy(theme::TEXT), 0.7 * panel.height()),
            at(panel.max, 4.0),
        ));
    }
    if let Some(caption) = &face.caption {
        let below = Vec2::new(0.0, panel.min.y - letter);
        plate.spawn((shadowed_text(caption.clone(), 8.0, to_bevy(theme::TEXT)), at(below, 7.0)));
    }
}

/// Those made go out to the left of `middle`, and those failed to the right.
fn draw_death_saves(
    plate: &mut ChildSpawnerCommands,
    [made, failed]: [u8; 2],
    middle: Vec2,
    size: f32,
    art: &mut SpriteArt,
) {
    for (count, way, colour) in [(made, -1.0, theme::FRESH), (failed, 1.0, theme::SPENT)] {
        for save in 0..DEATH_SAVES {
            let picture = if save < count { "dot" } else { "ring" };
            let at = middle + Vec2::X * way * size * (f32::from(save) + 0.7);
            plate.spawn((
                art.sized(picture, to_bevy(colour), 0.9 * size),
                Transform::from_translation(at.extend(3.0)),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::{board::Hex, game::board::geometry::centre};

    #[test]
    fn no_plate_of_any_size_reaches_a_neighbours() {
        for &size in PlateSize::VARIANTS {
            let face = PlateFace {
                size,
                name: shortened("Skeleton-of-the-deep 12", size.letters()),
                health: 1.0,
                death_saves: None,
                breath: Some(BreathBadge {
                    picture: "d10",
                    number: None,
                    unit: None,
                    colour: Color::WHITE,
                }),
                sign: None,
                caption: None,
            };
            let panel = face.panel();
            let badge = Rect::from_center_size(
                Vec2::new(panel.min.x, panel.center().y),
                Vec2::splat(1.1 * face.badge_side()),
            );
            let whole = panel.union(badge);
            for neighbour in Hex::ZERO.all_neighbors() {
                let other =
                    Rect::from_center_size(whole.center() + centre(neighbour), whole.size());
                assert!(whole.intersect(other).is_empty(), "{size:?}");
            }
        }
    }

    #[test]
    fn a_short_name_keeps_the_number() {
        let names = ["Goblin 3", "Skeleton 12", "Hedge mage", "Fi Tor"];
        assert_eq!(
            names.map(|name| shortened(name, 9)),
            ["Goblin 3", "Skelet 12", "Hedge", "Fi Tor"]
        );
        assert_eq!(names.map(|name| shortened(name, 3)), ["G3", "S12", "Hed", "Fi"]);
    }
}

//! A figure's body: a sprite for each part, which follows his skeleton.

use bevy::prelude::*;

use super::effects::POISON;
use super::figure::{Breath, Figure};
use super::posing::{BodyPlacement, Gestures, Panting};
use super::skeleton::{Limb, Skeleton, head_size};
use super::{
    appearance::Appearance, art::SpriteArt, geometry::DrawLayer, schedule::BoardSystems,
    stance::BodyPose,
};
use crate::combat::{ArmourLook, Build, HeadLook, Skin, WeaponLook};
use crate::game::ui::{theme, to_bevy};

/// In depth, between one part and the next. A whole figure is thinner than a row of hexes.
const PART_DEPTH: f32 = 0.0005;
const PUFFS: u8 = 3;
const TROUSERS: Color = Color::srgb(0.36, 0.31, 0.27);
const STRUCK: Color = Color::srgb(1.0, 0.2, 0.15);
const FALLEN: Color = Color::srgb(0.2, 0.22, 0.24);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        spawn_bodies,
        choose_expressions,
        (place_bodies, place_parts, show_expressions, blow_puffs),
    );
    app.add_systems(Update, systems.chain().in_set(BoardSystems::Draw));
}

/// The entity that holds a figure's parts, and is scaled and mirrored for them all.
#[derive(Component)]
struct BodyEntity(Entity);

#[derive(Clone, Copy, PartialEq)]
enum LimbName {
    WeaponArm,
    ShieldArm,
    FrontLeg,
    BackLeg,
}

/// What a part is fixed to.
#[derive(Component, Clone, Copy, PartialEq)]
enum Joint {
    Upper(LimbName),
    Lower(LimbName),
    /// A foot, or a hand with a shield, which stays level.
    End(LimbName),
    Trunk,
    Head,
    Weapon,
}

/// A part whose picture depends on his [`Expression`].
#[derive(Component, Clone, Copy)]
enum ChangingPart {
    Face,
    /// Sweat, or stars.
    OverHead,
    Weapon,
}

/// A part's colour, before a wound or a fall changes it.
#[derive(Component)]
struct OwnColour(Color);

/// One of the clouds that he pants out.
#[derive(Component)]
struct Puff(u8);

/// All that changes about his pictures and their colours.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct FacialExpression {
    face: &'static str,
    over_head: Option<&'static str>,
    weapon: Option<WeaponLook>,
    /// A colour, and the share of it that is mixed into every part.
    wash: (Color, f32),
}

struct Part {
    joint: Joint,
    picture: &'static str,
    colour: Color,
    changing: Option<ChangingPart>,
}

impl Part {
    const fn new(joint: Joint, picture: &'static str, colour: Color) -> Self {
        Self { joint, picture, colour, changing: None }
    }

    const fn untinted(joint: Joint, picture: &'static str) -> Self {
        Self::new(joint, picture, Color::WHITE)
    }

    const fn changing(joint: Joint, changing: ChangingPart) -> Self {
        Self { changing: Some(changing), ..Self::untinted(joint, "face-calm") }
    }
}

fn skin_colour(skin: Skin) -> Color {
    match skin {
        Skin::Pale => Color::srgb_u8(0xf0, 0xc6, 0xa0),
        Skin::Tan => Color::srgb_u8(0xd4, 0xa6, 0x6e),
        Skin::Dark => Color::srgb_u8(0xa3, 0x70, 0x4c),
        Skin::Green => Color::srgb_u8(0x8f, 0xbf, 0x55),
        Skin::Grey => Color::srgb_u8(0xb4, 0xb9, 0xbd),
        Skin::Clay => Color::srgb_u8(0xb8, 0x80, 0x66),
    }
}

fn arm(name: LimbName, skin: Color) -> [Part; 2] {
    [
        Part::new(Joint::Upper(name), "upper-arm", skin),
        Part::new(Joint::Lower(name), "forearm", skin),
    ]
}

fn leg(name: LimbName, colour: Color) -> [Part; 2] {
    [Part::new(Joint::Upper(name), "thigh", colour), Part::new(Joint::Lower(name), "shin", colour)]
}

/// From back to front.
fn parts_of_beast(skin: Color, side: Color) -> Vec<Part> {
    let paw = |name| Part::new(Joint::End(name), "paw", skin);
    let mut parts = Vec::from(arm(LimbName::ShieldArm, skin));
    parts.push(paw(LimbName::ShieldArm));
    for name in [LimbName::BackLeg, LimbName::FrontLeg] {
        parts.extend(leg(name, skin));
        parts.push(paw(name));
    }
    parts.push(Part::new(Joint::Trunk, "beast-tail", skin));
    parts.push(Part::new(Joint::Trunk, "beast-trunk", skin));
    parts.push(Part::new(Joint::Trunk, "beast-blanket", side));
    parts.extend(arm(LimbName::WeaponArm, skin));
    parts.push(paw(LimbName::WeaponArm));
    parts.push(Part::new(Joint::Head, "beast-head", skin));
    parts.push(Part::changing(Joint::Head, ChangingPart::Face));
    parts.push(Part::changing(Joint::Head, ChangingPart::OverHead));
    parts
}

/// From back to front.
fn parts_of_biped(appearance: &Appearance, skin: Color, side: Color) -> Vec<Part> {
    let has_bare_legs = matches!(appearance.head, HeadLook::Brute | HeadLook::Pointed);
    let mut parts = Vec::from(arm(LimbName::ShieldArm, skin));
    for name in [LimbName::BackLeg, LimbName::FrontLeg] {
        parts.extend(leg(name, if has_bare_legs { skin } else { TROUSERS }));
        parts.push(Part::untinted(Joint::End(name), "boot"));
    }
    parts.extend(appearance.has_robe.then_some(Part::new(Joint::Trunk, "robe", side)));
    parts.push(Part::new(Joint::Trunk, "trunk", side));
    parts.extend(match appearance.armour {
        ArmourLook::None => None,
        ArmourLook::Leather => Some(Part::untinted(Joint::Trunk, "leather")),
        ArmourLook::Metal => Some(Part::untinted(Joint::Trunk, "metal")),
    });
    if appearance.has_shield {
        parts.push(Part::new(Joint::End(LimbName::ShieldArm), "shield", side));
        parts.push(Part::untinted(Joint::End(LimbName::ShieldArm), "shield-boss"));
    }
    parts.extend(parts_of_head(appearance.head, skin, side));
    parts.push(Part::changing(Joint::Head, ChangingPart::Face));
    parts.push(Part::changing(Joint::Head, ChangingPart::OverHead));
    parts.push(Part::changing(Joint::Weapon, ChangingPart::Weapon));
    parts.extend(arm(LimbName::WeaponArm, skin));
    parts
}

fn parts_of_head(head: HeadLook, skin: Color, side: Color) -> Vec<Part> {
    let tinted = |picture, colour| Part::new(Joint::Head, picture, colour);
    match head {
        HeadLook::Bare => vec![tinted("head", skin), Part::untinted(Joint::Head, "hair")],
        HeadLook::Helmet => {
            vec![tinted("head", skin), tinted("plume", side), Part::untinted(Joint::Head, "helmet")]
        }
        HeadLook::Hood => vec![tinted("head", skin), tinted("hood", side)],
        HeadLook::Pointed => vec![tinted("pointed-head", skin)],
        HeadLook::Brute => vec![tinted("brute-head", skin)],
    }
}

/// The large are stouter, and not only taller.
fn proportions(joint: Joint, build: Build) -> Vec2 {
    match (joint, build) {
        (Joint::Head, _) => Vec2::splat(head_size(build)),
        (Joint::Trunk, Build::Large) => Vec2::new(1.5, 1.0),
        (Joint::Upper(_) | Joint::Lower(_), Build::Large) => Vec2::new(1.0, 1.3),
        _ => Vec2::ONE,
    }
}

fn spawn_bodies(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<(Entity, &Figure, &Appearance), Added<Appearance>>,
) {
    for (owner, figure, appearance) in &figures {
        let side = to_bevy(theme::side(figure.side.index()));
        let skin = skin_colour(appearance.skin);
        let parts = match appearance.build {
            Build::FourLegged => parts_of_beast(skin, side),
            _ => parts_of_biped(appearance, skin, side),
        };
        let body =
            commands.spawn((ChildOf(owner), Transform::default(), Visibility::default())).id();
        commands.entity(owner).insert(BodyEntity(body));

        let mut depth = 0.0;
        for Part { joint, picture, colour, changing } in parts {
            depth += PART_DEPTH;
            let scale = proportions(joint, appearance.build).extend(1.0);
            let place = Transform::from_xyz(0.0, 0.0, depth).with_scale(scale);
            let sprite = art.sprite(picture, colour);
            let mut part = commands.spawn((ChildOf(body), joint, OwnColour(colour), sprite, place));
            if let Some(changing) = changing {
                part.insert(changing);
            }
        }
        for puff in 0..PUFFS {
            let place = Transform::from_xyz(0.0, 0.0, depth + PART_DEPTH);
            commands.spawn((ChildOf(body), Puff(puff), art.sprite("puff", Color::WHITE), place));
        }
    }
}

fn choose_expressions(
    mut figures: Query<(&Figure, &Appearance, &Gestures, &mut FacialExpression)>,
) {
    for (figure, appearance, gestures, mut expression) in &mut figures {
        let posture = gestures.posture();
        let is_weary = figure.breath() != Breath::Fresh;
        let is_down = !figure.is_in_play();
        let is_struck = posture == Some(BodyPose::Reeling);
        let face = match posture {
            _ if is_down => "face-out",
            _ if is_struck || figure.stunned => "face-hurt",
            Some(BodyPose::WindingUp | BodyPose::Striking | BodyPose::Parrying) => "face-fierce",
            _ if is_weary => "face-weary",
            _ => "face-calm",
        };
        let over_head = if figure.stunned { Some("stars") } else { is_weary.then_some("sweat") };
        let wash = match () {
            () if is_down => (FALLEN, 0.55),
            () if is_struck => (STRUCK, 0.45),
            () if figure.poisoned => (POISON, 0.35),
            () => (STRUCK, 0.0),
        };
        expression.set_if_neq(FacialExpression {
            face,
            over_head: over_head.filter(|_| !is_down),
            weapon: Some(appearance.weapon(figure.last_weapon)),
            wash,
        });
    }
}

/// Those nearer the viewer are drawn over those behind, and the fallen under everyone.
fn place_bodies(
    figures: Query<(&Figure, &Appearance, &BodyPlacement, &Transform, &BodyEntity)>,
    mut bodies: Query<&mut Transform, Without<Figure>>,
) {
    for (figure, appearance, placement, feet, body) in &figures {
        let Ok(mut transform) = bodies.get_mut(body.0) else { continue };
        let layer = if figure.is_in_play() { DrawLayer::Figures } else { DrawLayer::Fallen };
        // Two in one row would otherwise be drawn through each other.
        let own_depth = (figure.id.index() % 8) as f32 * 30.0 * PART_DEPTH;
        let depth = layer.z_at_height(feet.translation.y) + own_depth;
        let mirror = if placement.faces_left { -1.0 } else { 1.0 };
        let scale = (Vec2::new(mirror, 1.0) * appearance.scale()).extend(1.0);
        transform.set_if_neq(
            Transform::from_translation(placement.shift.extend(depth)).with_scale(scale),
        );
    }
}

fn place_parts(
    figures: Query<
        (&Skeleton, &FacialExpression, &BodyEntity),
        Or<(Changed<Skeleton>, Changed<FacialExpression>)>,
    >,
    bodies: Query<&Children>,
    mut parts: Query<(&Joint, &mut Transform)>,
) {
    for (skeleton, expression, body) in &figures {
        let mut parts = parts.iter_many_mut(bodies.relationship_sources(body.0));
        while let Some((&joint, mut transform)) = parts.fetch_next() {
            let (position, angle) = place_of(joint, skeleton, expression.weapon);
            transform.translation = position.extend(transform.translation.z);
            transform.rotation = Quat::from_rotation_z(angle);
        }
    }
}

fn place_of(joint: Joint, skeleton: &Skeleton, weapon: Option<WeaponLook>) -> (Vec2, f32) {
    let limb = |name| -> Limb {
        match name {
            LimbName::WeaponArm => skeleton.weapon_arm,
            LimbName::ShieldArm => skeleton.shield_arm,
            LimbName::FrontLeg => skeleton.front_leg,
            LimbName::BackLeg => skeleton.back_leg,
        }
    };
    let bone = |from: Vec2, to: Vec2| (from, (to - from).to_angle());
    let is_pole = matches!(weapon, Some(WeaponLook::Spear | WeaponLook::Staff | WeaponLook::Bow));
    match joint {
        Joint::Upper(name) => bone(limb(name).root, limb(name).middle),
        Joint::Lower(name) => bone(limb(name).middle, limb(name).end),
        Joint::End(name) => (limb(name).end, 0.0),
        Joint::Trunk => (skeleton.hip, skeleton.trunk_angle),
        Joint::Head => (skeleton.head, skeleton.head_angle),
        Joint::Weapon if is_pole => (skeleton.weapon_arm.end, skeleton.pole_angle),
        Joint::Weapon => (skeleton.weapon_arm.end, skeleton.blade_angle),
    }
}

fn show_expressions(
    mut art: SpriteArt,
    figures: Query<(&FacialExpression, &BodyEntity), Changed<FacialExpression>>,
    bodies: Query<&Children>,
    mut parts: Query<(&OwnColour, Option<&ChangingPart>, &mut Sprite, &mut Visibility)>,
) {
    for (expression, body) in &figures {
        let mut parts = parts.iter_many_mut(bodies.relationship_sources(body.0));
        while let Some((own, changing, mut sprite, mut visibility)) = parts.fetch_next() {
            let (wash, share) = expression.wash;
            sprite.color = own.0.mix(&wash, share);
            let picture = match changing {
                None => continue,
                Some(ChangingPart::Face) => Some(expression.face),
                Some(ChangingPart::OverHead) => expression.over_head,
                Some(ChangingPart::Weapon) => expression.weapon.and_then(weapon_picture),
            };
            *visibility = picture.map_or(Visibility::Hidden, |_| Visibility::Inherited);
            if let Some(picture) = picture {
                sprite.image = art.image(picture);
            }
        }
    }
}

fn weapon_picture(weapon: WeaponLook) -> Option<&'static str> {
    Some(match weapon {
        WeaponLook::None => return None,
        WeaponLook::Blade => "blade",
        WeaponLook::Axe => "axe",
        WeaponLook::Spear => "spear",
        WeaponLook::Club => "club",
        WeaponLook::Bow => "bow",
        WeaponLook::Staff => "staff",
    })
}

/// Each cloud leaves his mouth, swells and fades, once in every breath.
fn blow_puffs(
    figures: Query<(&Panting, &Skeleton, &BodyEntity), Or<(Changed<Panting>, Changed<Skeleton>)>>,
    bodies: Query<&Children>,
    mut puffs: Query<(&Puff, &mut Transform, &mut Sprite, &mut Visibility)>,
) {
    for (panting, skeleton, body) in &figures {
        let mut puffs = puffs.iter_many_mut(bodies.relationship_sources(body.0));
        while let Some((puff, mut transform, mut sprite, mut visibility)) = puffs.fetch_next() {
            visibility.set_if_neq(panting.0.map_or(Visibility::Hidden, |_| Visibility::Inherited));
            let Some(cycles) = panting.0 else { continue };
            let age = (cycles + f32::from(puff.0) / f32::from(PUFFS)).fract();
            let position = skeleton.head + Vec2::new(20.0, -10.0) + Vec2::new(24.0, 20.0) * age;
            transform.translation = position.extend(transform.translation.z);
            transform.scale = Vec2::splat(0.45 + 0.75 * age).extend(1.0);
            sprite.color.set_alpha(0.9 * (1.0 - age * age));
        }
    }
}

//! Keeps the fight in the space between the panels, and pans and zooms it.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::{input::gestures::PinchGesture, prelude::*, window::RequestRedraw};
use hexx::Hex;

use super::clock::AnimationClock;
use super::figure::Figure;
use super::geometry;
use super::geometry::RADIUS;
use super::schedule::BoardSystems;
use super::terrain::ShownMap;
use crate::combat::{Event, Question};
use crate::game::bout::ShownBout;
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{Screen, WindowLayout, in_bout};

// Magnifications, in logical pixels to a world unit.
/// A small map is not enlarged past this to fill the frame.
const LARGEST_FIT: f32 = 2.2;
/// The user cannot zoom in past this.
const LARGEST_ZOOM: f32 = 4.0;
/// The closest that the camera comes by itself, while it follows the fight.
const LARGEST_FOLLOWING: f32 = 2.1;
/// The furthest that it goes by itself on a phone, past which the plates could not be read.
const SMALLEST_ON_PHONE: f32 = 0.8;
/// The room that it likes to leave round the fighters, in world units.
const MARGIN: f32 = RADIUS * 1.5;
/// How quickly the camera closes on where it should be.
const GLIDE_RATE: f32 = 6.0;
const ZOOM_PER_NOTCH: f32 = 1.15;
/// A browser and a trackpad report scrolling in pixels, and a wheel's notch is about this many.
const PIXELS_PER_NOTCH: f32 = 100.0;
const ZOOM_PER_KEY: f32 = 1.25;
/// Logical pixels a second.
const PAN_SPEED: f32 = 600.0;
/// How far above his feet the camera takes a figure to reach, in world units.
const FIGURE_HEIGHT: f32 = 48.0;
/// How long the hardest blow shakes the board, and by how many logical pixels at first.
const SHAKE_SECONDS: f32 = 0.3;
const SHAKE_PIXELS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    let keys = read_camera_keys.run_if(in_bout.or_else(in_state(Screen::Edit)));
    let steering = (keys, drag_board, scroll_and_pinch_board, move_board_view);
    app.add_message::<CameraMove>()
        .init_resource::<BoardView>()
        .init_resource::<ShakeBoard>()
        .init_resource::<ReservedTopHeight>()
        .add_systems(Update, steering.chain().in_set(BoardSystems::MoveCamera))
        .add_systems(Update, place_camera.in_set(BoardSystems::Draw));
}

#[derive(Message, Clone, Copy, Debug)]
pub(super) enum CameraMove {
    /// Drags the board by so many logical pixels.
    Pan(Vec2),
    /// Multiplies the magnification.
    Zoom(f32),
    /// Goes back to following the fight, or if it is doing so, shows the whole map.
    Fit,
}

/// How the world maps to the window. Everything is in logical pixels, so display scale plays no part.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct BoardView {
    /// The part of the window that the panels leave free.
    frame: Rect,
    /// The world position at the middle of the frame.
    focus: Vec2,
    magnification: f32,
    /// Until the user takes the camera, it keeps the fight in the frame.
    fitted: bool,
    /// The focus and magnification that it is gliding to.
    goal: Option<(Vec2, f32)>,
}

/// How hard the board is being shaken by a blow, from 0 to 1.
#[derive(Resource, Default)]
pub(super) struct ShakeBoard(pub f32);

/// The height, in egui's points, of a card over the top of the board. The camera keeps clear of it.
#[derive(Resource, Default)]
pub struct ReservedTopHeight(pub f32);

impl Default for BoardView {
    fn default() -> Self {
        let (frame, focus) = default();
        Self { frame, focus, magnification: 1.0, fitted: true, goal: None }
    }
}

impl BoardView {
    /// The centre of a hex, in logical pixels.
    pub fn to_screen(self, hex: Hex) -> Vec2 {
        let offset = (geometry::centre(hex) - self.focus) * self.magnification;
        self.frame.center() + offset.with_y(-offset.y)
    }

    /// The hex on the ground at a position in logical pixels, on the map or off it.
    pub fn hex_at(&self, pixels: Vec2) -> Hex {
        geometry::hex_at(self.to_world(pixels))
    }

    /// From the centre of a hex to a corner, in logical pixels.
    pub fn hex_radius(&self) -> f32 {
        RADIUS * self.magnification
    }

    pub(super) fn magnification(&self) -> f32 {
        self.magnification
    }

    pub(super) fn to_world(self, pixels: Vec2) -> Vec2 {
        let offset = (pixels - self.frame.center()) / self.magnification;
        self.focus + offset.with_y(-offset.y)
    }

    fn magnification_to_show(&self, area: Rect) -> f32 {
        (self.frame.size().max(Vec2::ONE) / area.size()).min_element().min(LARGEST_FIT)
    }

    /// Whether the camera has come to rest.
    pub(super) fn is_still(&self) -> bool {
        self.goal.is_none()
    }

    /// Aims at the fighters. It then stays put until one of them nears the edge, or the fight has
    /// moved well off the middle, or they are close enough to zoom in on.
    fn follow(&mut self, fighters: Rect, must_refit: bool) {
        let close = self.magnification_to_show(fighters.inflate(MARGIN)).min(LARGEST_FOLLOWING);
        let (focus, magnification) = self.goal.unwrap_or((self.focus, self.magnification));
        let shown = Rect::from_center_size(focus, self.frame.size() / magnification);
        let needed = fighters.inflate(RADIUS * 0.85);
        let is_off_centre = (fighters.center() - focus).abs().cmpgt(shown.size() * 0.16).any();
        if must_refit
            || shown.union(needed) != shown
            || is_off_centre
            || close > magnification * 1.15
        {
            self.goal = Some((fighters.center(), close));
        }
    }

    /// As much of `area` as a phone can show and still be read, as near to `subject` as may be.
    fn readable_part(&self, area: Rect, subject: Vec2) -> Rect {
        let room = (self.frame.size() / SMALLEST_ON_PHONE - 2.0 * MARGIN).max(Vec2::ZERO);
        let size = area.size().min(room);
        let slack = (area.size() - size) / 2.0;
        Rect::from_center_size(subject.clamp(area.center() - slack, area.center() + slack), size)
    }

    fn show_whole(&mut self, map: Rect) {
        self.goal = Some((map.center(), self.magnification_to_show(map)));
    }

    /// Goes this share of the way to the goal.
    fn glide(&mut self, share: f32) {
        let Some((focus, magnification)) = self.goal else { return };
        self.focus = self.focus.lerp(focus, share);
        self.magnification = self.magnification.lerp(magnification, share);
        if self.focus.distance(focus) < 2.0
            && (self.magnification / magnification - 1.0).abs() < 0.01
        {
            self.focus = focus;
            self.magnification = magnification;
            self.goal = None;
        }
    }

    /// Zooms so that what is under `pivot` stays there.
    fn zoom(&mut self, factor: f32, pivot: Vec2, map: Rect) {
        let held = self.to_world(pivot);
        let farthest = self.magnification_to_show(map) * 0.7;
        self.magnification = (self.magnification * factor).clamp(farthest, LARGEST_ZOOM);
        self.focus += held - self.to_world(pivot);
    }
}

fn read_camera_keys(
    controls: Controls,
    time: Res<Time>,
    mut moves: MessageWriter<CameraMove>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let pans = [
        (InputAction::PanLeft, Vec2::X),
        (InputAction::PanRight, Vec2::NEG_X),
        (InputAction::PanUp, Vec2::Y),
        (InputAction::PanDown, Vec2::NEG_Y),
    ];
    for (_, way) in pans.into_iter().filter(|&(input, _)| controls.pressed(input)) {
        moves.write(CameraMove::Pan(way * PAN_SPEED * time.delta_secs().min(0.05)));
        redraw.write(RequestRedraw);
    }
    let zooms = [
        (InputAction::ZoomIn, CameraMove::Zoom(ZOOM_PER_KEY)),
        (InputAction::ZoomOut, CameraMove::Zoom(1.0 / ZOOM_PER_KEY)),
        (InputAction::Fit, CameraMove::Fit),
    ];
    for (_, zoom) in zooms.into_iter().filter(|&(input, _)| controls.just_pressed(input)) {
        moves.write(zoom);
    }
}

fn drag_board(
    controls: Controls,
    window: Single<&Window>,
    mut grabbed_at: Local<Option<Vec2>>,
    mut moves: MessageWriter<CameraMove>,
) {
    let pointer = window.cursor_position();
    if let Some((from, to)) = grabbed_at.zip(pointer).filter(|(from, to)| from != to) {
        moves.write(CameraMove::Pan(to - from));
    }
    let keeps_hold = grabbed_at.is_some() && controls.is_held(InputAction::Grab);
    *grabbed_at = pointer.filter(|_| keeps_hold || controls.just_pressed(InputAction::Grab));
}

fn scroll_and_pinch_board(
    controls: Controls,
    window: Single<&Window>,
    layout: Res<WindowLayout>,
    wheel: Res<AccumulatedMouseScroll>,
    mut pinches: MessageReader<PinchGesture>,
    mut moves: MessageWriter<CameraMove>,
) {
    let pinch: f32 = pinches.read().map(|pinch| pinch.0).sum();
    let scroll = controls.scroll();
    if pinch.abs() > 0.0 && layout.pointer_on_board.is_some() {
        moves.write(CameraMove::Zoom(ops::exp(pinch)));
    } else if scroll != Vec2::ZERO {
        let notches = match wheel.unit {
            MouseScrollUnit::Line => scroll.y,
            MouseScrollUnit::Pixel => scroll.y / window.scale_factor() / PIXELS_PER_NOTCH,
        };
        moves.write(CameraMove::Zoom(ops::powf(ZOOM_PER_NOTCH, notches)));
    }
}

pub(super) fn move_board_view(
    mut moves: MessageReader<CameraMove>,
    layout: Res<WindowLayout>,
    reserved: Res<ReservedTopHeight>,
    screen: Res<State<Screen>>,
    shown_map: Res<ShownMap>,
    bout: ShownBout,
    figures: Query<Ref<Figure>>,
    mut clock: AnimationClock,
    mut last_map: Local<Rect>,
    mut view: ResMut<BoardView>,
) {
    let clear = layout.clear_of_cards();
    let mut next =
        BoardView { frame: layout.to_pixels(clear.with_min_y(clear.top() + reserved.0)), ..*view };
    let map = shown_map.bounds();
    // Painting one hex in the editor must not undo the user's zoom, but another map does.
    let is_new_map = std::mem::replace(&mut *last_map, map) != map;
    let is_new_frame = next.frame != view.frame;
    if is_new_frame && layout.has_end_card {
        // The last blow stays where it is as the card comes up, and then glides clear of it.
        next.focus = view.to_world(next.frame.center());
    }
    let is_jump = is_new_map
        || (is_new_frame && !layout.has_end_card)
        || figures.iter().any(|figure| figure.is_added());
    let mut must_refit = is_jump || is_new_frame || screen.is_changed();
    next.fitted |= is_new_map;

    let pivot = layout.pointer_on_board;
    for &change in moves.read() {
        next.goal = None;
        next.fitted = matches!(change, CameraMove::Fit) && !next.fitted;
        match change {
            CameraMove::Pan(by) => next.focus -= by.with_y(-by.y) / next.magnification,
            CameraMove::Zoom(by) => next.zoom(by, pivot.unwrap_or(next.frame.center()), map),
            CameraMove::Fit if next.fitted => must_refit = true,
            CameraMove::Fit => next.show_whole(map),
        }
    }
    if next.fitted {
        match area_of_fight(&figures, &bout).filter(|_| *screen.get() != Screen::Edit) {
            Some(fighters) if layout.is_phone() => {
                let subject = scene_of_action(&figures, &bout).unwrap_or(fighters.center());
                next.follow(next.readable_part(fighters, subject), must_refit);
            }
            Some(fighters) => next.follow(fighters, must_refit),
            None => next.show_whole(map),
        }
    }
    next.glide(if is_jump { 1.0 } else { clock.easing_share(GLIDE_RATE) });
    next.focus = next.focus.clamp(map.min, map.max);
    if view.set_if_neq(next) {
        clock.request_frame();
    }
}

/// Where the fighter stands who is being asked, or else who was last attacked.
fn scene_of_action(figures: &Query<Ref<Figure>>, bout: &ShownBout) -> Option<Vec2> {
    let last_target = || {
        bout.shown_log().iter().rev().find_map(|entry| match &entry.event {
            Event::Roll(roll) if roll.is_attack() => roll.against,
            _ => None,
        })
    };
    let who = bout.human_question().map(Question::who).or_else(last_target)?;
    figures.iter().find(|figure| figure.id == who).map(|figure| geometry::centre(figure.pose.hex))
}

/// What the camera follows: those who are fighting, whoever has just fallen, and the next few hexes
/// on the way to an exit.
fn area_of_fight(figures: &Query<Ref<Figure>>, bout: &ShownBout) -> Option<Rect> {
    const LOOK_AHEAD: f32 = RADIUS * 9.0;

    let this_turn =
        bout.shown_log().iter().rev().take_while(|entry| entry.event.turn_of().is_none());
    let just_out = |who| {
        this_turn
            .clone()
            .any(|entry| matches!(entry.event, Event::Out { who: out, .. } if out == who))
    };
    let spots = figures
        .iter()
        .filter(|figure| figure.takes_turns() || just_out(figure.id))
        .map(|figure| geometry::centre(figure.pose.hex));
    let area = spots
        .map(|feet| Rect::from_corners(feet, feet + Vec2::Y * FIGURE_HEIGHT))
        .reduce(|all, figure| all.union(figure))?;
    let exits = bout.setup().runners().into_iter().flat_map(|_| bout.setup().map.exits());
    let exits = exits.map(geometry::centre);
    let exit = exits.min_by_key(|exit| exit.distance(area.center()) as u32);
    Some(exit.map_or(area, |exit| {
        area.union_point(exit.clamp(area.min, area.max).move_towards(exit, LOOK_AHEAD))
    }))
}

/// The camera draws the panels too, so it covers the whole window and not only the board's frame.
fn place_camera(
    window: Single<&Window>,
    view: Res<BoardView>,
    mut clock: AnimationClock,
    mut shake: ResMut<ShakeBoard>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    if shake.0 > 0.0 {
        shake.0 = if clock.reduced_motion() {
            0.0
        } else {
            (shake.0 - clock.delta() / SHAKE_SECONDS).max(0.0)
        };
        clock.request_frame();
    }
    let jolt = Vec2::from_angle(shake.0 * 40.0) * shake.0 * SHAKE_PIXELS;
    let middle = view.to_world(window.size() / 2.0 + jolt);
    let scale = Vec2::splat(view.magnification.recip()).extend(1.0);
    camera.set_if_neq(Transform::from_translation(middle.extend(0.0)).with_scale(scale));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view() -> BoardView {
        let frame = Rect::new(264.0, 48.0, 970.0, 516.0);
        let focus = Vec2::new(31.0, -70.0);
        BoardView { frame, focus, magnification: 0.8, fitted: false, goal: None }
    }

    fn square(side: f32) -> Rect {
        Rect::from_center_size(Vec2::ZERO, Vec2::splat(side))
    }

    #[test]
    fn a_pointer_just_inside_an_edge_picks_that_hex_and_just_outside_its_neighbour() {
        let view = view();
        for hex in Hex::ZERO.range(4) {
            for neighbour in hex.all_neighbors() {
                let pick = |share| {
                    let pixels = view.to_screen(hex).lerp(view.to_screen(neighbour), share);
                    view.hex_at(pixels)
                };
                assert_eq!((pick(0.49), pick(0.51)), (hex, neighbour));
            }
        }
    }

    #[test]
    fn zooming_holds_still_what_is_under_the_pointer() {
        let mut view = view();
        let hex = Hex::new(2, -1);
        let before = view.to_screen(hex);
        view.zoom(1.5, before, square(1000.0));
        assert!(view.to_screen(hex).distance(before) < 0.01);
        assert!(view.magnification > 1.1);
    }

    #[test]
    fn a_phone_shows_the_part_of_a_wide_fight_where_the_action_is() {
        let mut view = BoardView { frame: Rect::new(0.0, 140.0, 390.0, 470.0), ..view() };
        let action = Vec2::new(480.0, 0.0);
        view.follow(view.readable_part(square(1000.0), action), true);
        view.glide(1.0);
        assert!(view.magnification >= SMALLEST_ON_PHONE - 0.001);
        assert!(view.frame.contains(view.to_screen(geometry::hex_at(action))));
    }

    #[test]
    fn a_huge_map_opens_on_its_fighters_at_a_readable_size() {
        let mut view = view();
        let fighters = Rect::from_center_size(Vec2::splat(2000.0), Vec2::splat(300.0));
        view.follow(fighters, true);
        view.glide(1.0);
        assert_eq!(view.focus, fighters.center());
        assert!(view.magnification > 0.8);

        let stepped =
            |by| Rect::from_center_size(fighters.center() + Vec2::X * by, fighters.size());
        view.follow(stepped(RADIUS), false);
        assert!(view.is_still(), "a step that stays in view does not move the camera");
        view.follow(stepped(RADIUS * 8.0), false);
        assert!(!view.is_still());
    }
}

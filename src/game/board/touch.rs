//! Fingers on the board: a tap picks a hex, a drag pans, and a pinch zooms.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::camera::CameraMove;
use super::picking::{HexPicker, TappedHex};
use super::schedule::BoardSystems;
use crate::game::ui::WindowLayout;

/// A finger that goes further than this many logical pixels is dragging.
const LONGEST_TAP: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        read_touches.after(BoardSystems::PlayLog).before(BoardSystems::MoveCamera),
    );
}

/// The fingers that came down on the board, and are still down.
#[derive(Default)]
struct FingersDown {
    /// Each one's id, where it began, and where it is.
    fingers: Vec<(u64, Vec2, Vec2)>,
    is_drag: bool,
}

#[derive(Debug, PartialEq)]
enum TouchStep {
    Tap(Vec2),
    /// A slide in logical pixels, and a factor by which the fingers have spread.
    Drag(Vec2, f32),
}

impl FingersDown {
    fn follow(
        &mut self,
        touch: &TouchInput,
        is_on_board: impl Fn(Vec2) -> bool,
    ) -> Option<TouchStep> {
        use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
        let known = self.fingers.iter().position(|(id, ..)| *id == touch.id);
        match (touch.phase, known) {
            (Started, None) if is_on_board(touch.position) => {
                self.is_drag = !self.fingers.is_empty();
                self.fingers.push((touch.id, touch.position, touch.position));
                None
            }
            (Moved, Some(finger)) => {
                let spread = self.spread();
                let (_, start, last) = self.fingers[finger];
                self.fingers[finger].2 = touch.position;
                self.is_drag |= start.distance(touch.position) > LONGEST_TAP;
                let slide = (touch.position - last) / self.fingers.len() as f32;
                self.is_drag.then(|| TouchStep::Drag(slide, self.spread() / spread))
            }
            (Ended | Canceled, Some(finger)) => {
                let (_, start, _) = self.fingers.remove(finger);
                (touch.phase == Ended && !self.is_drag).then_some(TouchStep::Tap(start))
            }
            _ => None,
        }
    }

    fn spread(&self) -> f32 {
        match self.fingers[..] {
            [(.., first), (.., second), ..] => first.distance(second).max(1.0),
            _ => 1.0,
        }
    }
}

fn read_touches(
    mut touches: MessageReader<TouchInput>,
    mut contexts: EguiContexts,
    layout: Res<WindowLayout>,
    picker: HexPicker,
    mut gesture: Local<FingersDown>,
    mut tapped: ResMut<TappedHex>,
    mut moves: MessageWriter<CameraMove>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    tapped.is_new = false;
    for touch in touches.read() {
        match gesture.follow(touch, |pixels| layout.is_on_board(context, pixels)) {
            Some(TouchStep::Tap(pixels)) => {
                *tapped = TappedHex { hex: Some(picker.hex_at(pixels)), is_new: true }
            }
            Some(TouchStep::Drag(slide, spread)) => {
                _ = moves.write_batch([CameraMove::Pan(slide), CameraMove::Zoom(spread)]);
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

    use super::*;

    /// Each touch is a phase, a finger and a place along a line. The board is to the right of 0.
    fn steps(touches: &[(TouchPhase, u64, f32)]) -> Vec<TouchStep> {
        let mut gesture = FingersDown::default();
        let follow = |&(phase, id, x): &(TouchPhase, u64, f32)| {
            let touch = TouchInput {
                phase,
                id,
                position: Vec2::X * x,
                window: Entity::PLACEHOLDER,
                force: None,
            };
            gesture.follow(&touch, |place| place.x > 0.0)
        };
        touches.iter().filter_map(follow).collect()
    }

    #[test]
    fn a_finger_that_barely_moves_taps_and_one_on_a_panel_does_nothing() {
        assert_eq!(
            steps(&[(Started, 1, 50.0), (Moved, 1, 55.0), (Ended, 1, 55.0)]),
            [TouchStep::Tap(Vec2::X * 50.0)]
        );
        assert_eq!(steps(&[(Started, 1, -5.0), (Moved, 1, 55.0), (Ended, 1, 55.0)]), []);
    }

    #[test]
    fn a_drag_or_a_pinch_moves_the_camera_and_never_gives_an_order() {
        assert_eq!(
            steps(&[(Started, 1, 50.0), (Moved, 1, 90.0), (Ended, 1, 90.0)]),
            [TouchStep::Drag(Vec2::X * 40.0, 1.0)]
        );
        let pinch = [
            (Started, 1, 50.0),
            (Started, 2, 60.0),
            (Moved, 2, 70.0),
            (Ended, 2, 70.0),
            (Ended, 1, 50.0),
        ];
        assert_eq!(steps(&pinch), [TouchStep::Drag(Vec2::X * 5.0, 2.0)]);
    }
}

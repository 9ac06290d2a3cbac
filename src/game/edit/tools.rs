//! What a click on the board, or a key, does to the draft.

use bevy::prelude::*;

use super::{Draft, Seat};
use crate::{
    board::{Facing, Hex, Terrain},
    content::FighterSpec,
    game::{
        Screen,
        board::{BoardSystems, BoardView, Highlights, HoveredHex},
        input::{Controls, Input},
        layout::Layout,
        tuning::LIBRARY,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toolbox>().add_systems(
        Update,
        (press_keys, use_tool, mark_selection)
            .chain()
            .after(BoardSystems::Aim)
            .before(BoardSystems::Draw)
            .run_if(in_state(Screen::Edit)),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Enlist,
    Paint(Terrain),
    Erase,
}

impl Tool {
    /// In the order of their number keys, each with its name and what it does.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Select, "Select", "Click a fighter to edit him, or drag him to another hex."),
        (Self::Enlist, "Fighter", "Click a hex to add the fighter chosen on the left."),
        (
            Self::Paint(Terrain::Open),
            "Open",
            "Drag to clear the ground. A click beside the map adds a hex.",
        ),
        (Self::Paint(Terrain::Wall), "Wall", "Walls block moves and sight."),
        (Self::Paint(Terrain::Rough), "Rough", "Rough ground is slower to cross."),
        (Self::Paint(Terrain::Mud), "Mud", "Mud is slower to cross."),
        (Self::Paint(Terrain::Water), "Water", "Water is slow, and wading it costs breath."),
        (
            Self::Paint(Terrain::Ledge),
            "Ledge",
            "Climbing a ledge takes a DX roll, and costs breath.",
        ),
        (Self::Paint(Terrain::Exit), "Exit", "Where the side that has to escape leaves the map."),
        (Self::Erase, "Erase", "Click a hex to take it off the map."),
    ];
}

#[derive(Resource)]
pub struct Toolbox {
    pub tool: Tool,
    /// Whom [`Tool::Enlist`] adds, and to which side.
    pub recruit: FighterSpec,
    pub side: usize,
    stroke: Option<Stroke>,
}

/// A press of the button on the board, for as long as it is held.
#[derive(Clone, Copy)]
struct Stroke {
    last: Hex,
    carrying: Option<Seat>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            recruit: LIBRARY.fighter("goblin").unwrap_or_default(),
            side: 0,
            stroke: None,
        }
    }
}

impl Toolbox {
    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    /// The chosen side, or the last if that one has gone.
    pub fn side_in(&self, draft: &Draft) -> usize {
        self.side.min(draft.scenario().sides.len().saturating_sub(1))
    }
}

fn use_tool(
    controls: Controls,
    window: Single<&Window>,
    view: Res<BoardView>,
    hovered: Res<HoveredHex>,
    layout: Res<Layout>,
    mut toolbox: ResMut<Toolbox>,
    mut draft: ResMut<Draft>,
) {
    let pointed_at = window
        .cursor_position()
        .filter(|_| layout.pointer_on_board)
        .map(|pixels| view.hex_at(pixels));
    if let Some(hex) = pointed_at.filter(|_| controls.just_pressed(Input::Click)) {
        let touches_map =
            draft.map().is_some_and(|map| hex.range(1).any(|near| map.terrain(near).is_some()));
        match toolbox.tool {
            Tool::Select => draft.selected = draft.seat_at(hex),
            Tool::Enlist if hovered.is_some() => {
                let side = toolbox.side_in(&draft);
                draft.enlist(side, toolbox.recruit.clone(), hex);
            }
            Tool::Paint(terrain) if touches_map => draft.paint(hex, Some(terrain)),
            Tool::Erase => draft.paint(hex, None),
            Tool::Enlist | Tool::Paint(_) => {}
        }
        toolbox.stroke = Some(Stroke {
            last: hex,
            carrying: draft.selected.filter(|_| toolbox.tool == Tool::Select),
        });
    } else if !controls.pressed(Input::Click) {
        toolbox.stroke = None;
    } else if let Some((stroke, hex)) =
        toolbox.stroke.zip(hovered.0).filter(|(stroke, hex)| stroke.last != *hex)
    {
        // A drag never adds or erases hexes: the view follows the map, and would run away with it.
        if let Tool::Paint(terrain) = toolbox.tool {
            for passed in stroke.last.line_to(hex) {
                if draft.map().is_some_and(|map| map.terrain(passed).is_some()) {
                    draft.paint(passed, Some(terrain));
                }
            }
        } else if let Some(seat) = stroke.carrying {
            draft.place(seat, hex);
        }
        toolbox.stroke = Some(Stroke { last: hex, ..stroke });
    }
}

fn press_keys(controls: Controls, mut toolbox: ResMut<Toolbox>, mut draft: ResMut<Draft>) {
    let pressed = |input| controls.just_pressed(input);
    if let Some((_, (tool, ..))) =
        (0..).zip(Tool::ALL).find(|(number, _)| pressed(Input::Option(*number)))
    {
        toolbox.tool = tool;
    }
    if pressed(Input::Undo) {
        draft.undo();
    } else if pressed(Input::Redo) {
        draft.redo();
    } else if pressed(Input::Cancel) {
        (draft.selected, toolbox.tool) = (None, Tool::Select);
    } else if pressed(Input::Next) {
        let seats: Vec<_> = draft.seats().map(|(seat, _)| seat).collect();
        draft.selected = seats
            .iter()
            .skip_while(|seat| Some(**seat) != draft.selected)
            .nth(1)
            .or(seats.first())
            .copied();
    } else if let Some(seat) = draft.selected {
        let from = draft.fighter(seat).and_then(FighterSpec::hex).unwrap_or_default();
        // Up and down zigzag, so as to keep to one column.
        let (up, down) = if from.y % 2 == 0 {
            (Facing::NorthEast, Facing::SouthEast)
        } else {
            (Facing::NorthWest, Facing::SouthWest)
        };
        let steps = [
            (Input::Left, Facing::West),
            (Input::Right, Facing::East),
            (Input::Up, up),
            (Input::Down, down),
        ];
        if let Some((_, way)) = steps.into_iter().find(|(input, _)| pressed(*input)) {
            draft.place(seat, from + way.offset());
        } else if pressed(Input::TurnLeft) {
            draft.turn(seat, -1);
        } else if pressed(Input::TurnRight) {
            draft.turn(seat, 1);
        } else if pressed(Input::TakeBack) {
            draft.dismiss(seat);
        }
    }
}

fn mark_selection(draft: Res<Draft>, mut highlights: ResMut<Highlights>) {
    let cursor = draft.selected.and_then(|seat| draft.fighter(seat)?.hex());
    highlights.set_if_neq(Highlights { cursor, ..default() });
}

//! What a click on the board, or a key, does to the fight.

use bevy::prelude::*;
use strum::VariantArray;

use super::fight_editor::{FightEditor, FighterSlot};
use crate::board::{Facing, Hex, Terrain};
use crate::combat::Host;
use crate::content::FighterSpec;
use crate::game::board::{BoardSystems, BoardView, Highlights, HoveredHex};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{Screen, WindowLayout};
use crate::game::workbench::{LIBRARY, Workbench, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    let systems = (follow_host, read_editor_keys, use_tool, highlight_selection).chain();
    let systems = systems.after(BoardSystems::MoveCamera).before(BoardSystems::Draw);
    app.init_resource::<Toolbox>()
        .add_systems(Update, systems.run_if(in_state(Screen::Edit)))
        .add_systems(Last, end_finished_gesture.run_if(in_state(Screen::Edit)))
        .add_systems(OnExit(Screen::Edit), leave_editor);
}

fn leave_editor(mut highlights: ResMut<Highlights>, mut bench: WorkbenchWriter) {
    *highlights = default();
    bench.edit(Workbench::end_gesture);
}

/// In the order of their number keys, each labelled with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
pub enum EditorTool {
    Select,
    Fighter,
    Open,
    Wall,
    Rough,
    Mud,
    Water,
    Ledge,
    Exit,
    Erase,
}

impl EditorTool {
    pub fn hint(self, host: Host) -> &'static str {
        match self {
            Self::Select => "Click a fighter to edit him, or drag him to another hex.",
            Self::Fighter => "Click a hex to add the fighter chosen on the left.",
            Self::Open => "Drag to clear the ground. A click beside the map adds a hex.",
            Self::Wall => "Walls block moves and sight.",
            Self::Rough => "Rough ground is slower to cross.",
            Self::Mud => "Mud is slower to cross.",
            Self::Water => "Water is slow, and wading it costs breath.",
            Self::Ledge if host == Host::D20 => "Climbing a ledge is slow, and costs breath.",
            Self::Ledge => "Climbing a ledge takes a DX roll, and costs breath.",
            Self::Exit => "Where the side that has to escape leaves the map.",
            Self::Erase => "Click a hex to take it off the map.",
        }
    }

    /// What it paints, if it is a brush.
    fn terrain(self) -> Option<Terrain> {
        Some(match self {
            Self::Open => Terrain::Open,
            Self::Wall => Terrain::Wall,
            Self::Rough => Terrain::Rough,
            Self::Mud => Terrain::Mud,
            Self::Water => Terrain::Water,
            Self::Ledge => Terrain::Ledge,
            Self::Exit => Terrain::Exit,
            Self::Select | Self::Fighter | Self::Erase => return None,
        })
    }
}

#[derive(Resource)]
pub struct Toolbox {
    pub tool: EditorTool,
    /// Whom the Fighter tool adds, and to which side.
    pub new_fighter: FighterSpec,
    pub side: usize,
    stroke: Option<BrushStroke>,
}

/// A press of the button on the board, for as long as it is held.
#[derive(Clone, Copy)]
struct BrushStroke {
    last: Hex,
    carrying: Option<FighterSlot>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self::for_host(Host::default())
    }
}

fn follow_host(bench: Res<Workbench>, mut toolbox: ResMut<Toolbox>) {
    if toolbox.new_fighter.host() != bench.host() {
        *toolbox = Toolbox::for_host(bench.host());
    }
}

impl Toolbox {
    fn for_host(host: Host) -> Self {
        let (goblin, side) = match host {
            Host::ThreeD6 => ("goblin", 0),
            Host::D20 => ("d20-goblin", 1),
        };
        let new_fighter = LIBRARY.fighter(goblin).unwrap_or_default();
        Self { tool: EditorTool::Select, new_fighter, side, stroke: None }
    }

    /// The side for one who comes from a file. A d20 character joins the party, and a monster does not.
    pub fn side_for(&self, fighter: &FighterSpec, editor: &FightEditor) -> usize {
        match fighter.numbers.d20() {
            None => self.side_in(editor),
            Some(numbers) if numbers.class.is_some() => 0,
            Some(_) => self.side_in(editor).max(1),
        }
    }

    /// The chosen side, or the last if that one has gone.
    pub fn side_in(&self, editor: &FightEditor) -> usize {
        self.side.min(editor.scenario().sides.len().saturating_sub(1))
    }
}

fn use_tool(
    controls: Controls,
    board_view: Res<BoardView>,
    hovered: Res<HoveredHex>,
    layout: Res<WindowLayout>,
    mut toolbox: ResMut<Toolbox>,
    mut editor: FightEditor,
) {
    let pointed_at = layout.pointer_on_board.map(|pixels| board_view.hex_at(pixels));
    if let Some(hex) = pointed_at.filter(|_| controls.just_pressed(InputAction::Click)) {
        let touches_map =
            editor.map().is_some_and(|map| hex.range(1).any(|near| map.terrain(near).is_some()));
        match toolbox.tool {
            EditorTool::Select => {
                let slot = editor.slot_at(hovered.unwrap_or(hex));
                editor.select(slot);
            }
            EditorTool::Fighter if hovered.is_some() => {
                let side = toolbox.side_in(&editor);
                editor.add_fighter(side, toolbox.new_fighter.clone(), hex);
            }
            EditorTool::Erase => editor.paint(hex, None),
            brush if touches_map && brush.terrain().is_some() => editor.paint(hex, brush.terrain()),
            _ => {}
        }
        let carrying = editor.selected().filter(|_| toolbox.tool == EditorTool::Select);
        toolbox.stroke = Some(BrushStroke { last: hovered.unwrap_or(hex), carrying });
    } else if !controls.pressed(InputAction::Click) {
        toolbox.stroke = None;
    } else if let Some((stroke, hex)) =
        toolbox.stroke.zip(hovered.0).filter(|(stroke, hex)| stroke.last != *hex)
    {
        // A drag never adds or erases hexes: the view would refit, and move under the pointer.
        if let Some(terrain) = toolbox.tool.terrain() {
            for passed in stroke.last.line_to(hex) {
                if editor.map().is_some_and(|map| map.terrain(passed).is_some()) {
                    editor.paint(passed, Some(terrain));
                }
            }
        } else if let Some(slot) = stroke.carrying {
            editor.place(slot, hex);
        }
        toolbox.stroke = Some(BrushStroke { last: hex, ..stroke });
    }
}

fn read_editor_keys(controls: Controls, mut toolbox: ResMut<Toolbox>, mut editor: FightEditor) {
    let pressed = |input| controls.just_pressed(input);
    let mut tools = (0..).zip(EditorTool::VARIANTS);
    if let Some((_, &tool)) = tools.find(|&(number, _)| pressed(InputAction::Option(number))) {
        toolbox.tool = tool;
    }
    if pressed(InputAction::Cancel) {
        editor.select(None);
        toolbox.tool = EditorTool::Select;
    } else if pressed(InputAction::Next) {
        let slots: Vec<_> = editor.slots().map(|(slot, _)| slot).collect();
        let next = slots.iter().skip_while(|slot| Some(**slot) != editor.selected()).nth(1);
        editor.select(next.or(slots.first()).copied());
    } else if let Some(slot) = editor.selected() {
        let from = editor.fighter(slot).and_then(FighterSpec::hex).unwrap_or_default();
        // Up and down zigzag, so as to keep to one column.
        let (up, down) = if from.y % 2 == 0 {
            (Facing::NorthEast, Facing::SouthEast)
        } else {
            (Facing::NorthWest, Facing::SouthWest)
        };
        let steps = [
            (InputAction::Left, Facing::West),
            (InputAction::Right, Facing::East),
            (InputAction::Up, up),
            (InputAction::Down, down),
        ];
        if let Some((_, way)) = steps.into_iter().find(|(input, _)| pressed(*input)) {
            editor.place(slot, from + way.offset());
        } else if pressed(InputAction::TurnLeft) && editor.has_facing() {
            editor.turn(slot, -1);
        } else if pressed(InputAction::TurnRight) && editor.has_facing() {
            editor.turn(slot, 1);
        } else if pressed(InputAction::Remove) || pressed(InputAction::TakeBack) {
            editor.remove_fighter(slot);
        }
    }
}

fn highlight_selection(editor: FightEditor, mut highlights: ResMut<Highlights>) {
    let cursor = editor.selected().and_then(|slot| editor.fighter(slot)?.hex());
    highlights.set_if_neq(Highlights { cursor, ..default() });
}

/// A drag, or the typing of one field, is one step to undo.
fn end_finished_gesture(
    mut bench: WorkbenchWriter,
    toolbox: Res<Toolbox>,
    layout: Res<WindowLayout>,
    controls: Controls,
) {
    let is_over =
        toolbox.stroke.is_none() && !layout.typing && !controls.is_held(InputAction::Click);
    if is_over && bench.history().in_gesture() {
        bench.edit(Workbench::end_gesture);
    }
}

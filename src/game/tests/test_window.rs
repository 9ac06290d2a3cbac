//! A window that finds its controls by their words, as a screen reader does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, mouse::MouseButtonInput, touch::TouchPhase};
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_egui::egui::accesskit::{self, Node, NodeId, Role};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiOutput, EguiPostUpdateSet, egui, input::EguiInputEvent,
};
use serde_json::Value;
use tempfile::TempDir;

use crate::board::Hex;
use crate::content::{Design, FIRST_SCENARIO};
use crate::game::board::BoardView;
use crate::game::bout::{CurrentBout, HumanSides, Playback};
use crate::game::screens::{Place, ReturnToPlace};
use crate::game::storage::{Preferences, UserFolders};
use crate::game::workbench::{LIBRARY, WorkKind, Workbench};
use crate::game::{Screen, add_game, ui::WindowLayout};
use crate::{platform::window::app_without_window, replay::Playthrough};

const SEED: u64 = 7;
/// Only a test that has failed meets this.
const PATIENCE: Duration = Duration::from_mins(1);

/// A user's folders, which outlast a window and can be shared by two.
#[derive(Clone)]
pub struct Home(Arc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    /// His library is `Winded`, and all else that is kept is in `data`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// The window as it opens when no command line says otherwise.
    pub fn open(&self) -> TestWindow {
        self.open_with(ReturnToPlace { link: None, kept: None })
    }

    pub fn open_link(&self, link: &str) -> TestWindow {
        self.open_with(ReturnToPlace { link: Some(link.into()), kept: None })
    }

    fn open_with(&self, request: ReturnToPlace) -> TestWindow {
        let mut window = self.prepare(LIBRARY.scenario(FIRST_SCENARIO).unwrap(), Screen::Start);
        window.app.insert_resource(request);
        window.start()
    }

    /// As `winded play FILE` and its like open it.
    pub fn open_file(&self, name: &str, screen: Screen) -> TestWindow {
        self.prepare(LIBRARY.scenario(self.path(name).to_str().unwrap()).unwrap(), screen).start()
    }

    fn prepare(&self, design: Design, screen: Screen) -> TestWindow {
        let folders =
            UserFolders::within(&self.path("settings"), &self.path("data"), self.0.path());
        let mut app = app_without_window();
        add_game(&mut app, Playthrough::new(design, SEED, 0).unwrap(), screen, Some(folders));
        app.insert_resource(if screen == Screen::Watch {
            default()
        } else {
            HumanSides::first_side()
        })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        let measure =
            measure_text.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.init_resource::<TextHeights>().add_systems(PostUpdate, measure);
        app.finish();
        app.cleanup();
        let mut windows =
            app.world_mut().query_filtered::<(Entity, &mut Window), With<PrimaryWindow>>();
        let (entity, mut window) = windows.single_mut(app.world_mut()).unwrap();
        window.resolution.set(1600.0, 900.0);
        TestWindow { app, entity, home: self.clone(), nodes: Vec::new(), clipboard: String::new() }
    }
}

/// Each text that the panels drew in the last frame, and its size in logical pixels.
#[derive(Resource, Default)]
struct TextHeights(Vec<(String, f32)>);

fn measure_text(output: Single<&EguiFullOutput>, mut heights: ResMut<TextHeights>) {
    let Some(output) = &output.0 else { return };
    heights.0.clear();
    for shape in &output.shapes {
        if let egui::Shape::Text(text) = &shape.shape
            && !text.galley.text().is_empty()
        {
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            heights.0.extend(
                sizes.map(|size| (text.galley.text().to_owned(), size * output.pixels_per_point)),
            );
        }
    }
}

pub struct TestWindow {
    app: App,
    entity: Entity,
    home: Home,
    /// What is on the screen, from the top down.
    nodes: Vec<(NodeId, Node)>,
    pub clipboard: String,
}

impl TestWindow {
    fn start(mut self) -> Self {
        self.app.update();
        for screen in [Screen::Play, Screen::Watch] {
            self.app.world_mut().resource_mut::<Preferences>().multiply_speed(screen, 64.0);
        }
        let mut contexts = self.app.world_mut().query::<&mut EguiContext>();
        contexts.single_mut(self.app.world_mut()).unwrap().get_mut().enable_accesskit();
        self.settle();
        self
    }

    /// As a browser does it: with no warning, and keeping only what the tab has stored.
    pub fn reload(self) -> Self {
        let kept = serde_json::to_string(self.resource::<Place>()).ok();
        let home = self.home.clone();
        drop(self);
        home.open_with(ReturnToPlace { link: None, kept })
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn resource_mut<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn point_at_hex(&mut self, hex: Hex) {
        self.move_pointer(self.resource::<BoardView>().to_screen(hex));
        self.settle();
    }

    pub fn click_hex(&mut self, hex: Hex) {
        self.point_at_hex(hex);
        self.click_pointer();
    }

    pub fn tap_hex(&mut self, hex: Hex) {
        let position = self.resource::<BoardView>().to_screen(hex);
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            self.send(TouchInput { phase, position, window: self.entity, force: None, id: 1 });
        }
        self.settle();
    }

    pub fn resize(&mut self, [width, height]: [f32; 2]) {
        self.app.world_mut().get_mut::<Window>(self.entity).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.entity, width, height });
        self.settle();
        self.settle();
    }

    pub fn text_heights(&self) -> &[(String, f32)] {
        &self.resource::<TextHeights>().0
    }

    /// The words of each button and field, and its place in logical pixels.
    pub fn controls(&self) -> Vec<(&str, Rect)> {
        let nodes =
            self.nodes.iter().filter(|(_, node)| node.role() == Role::Button || is_field(node));
        nodes.map(|(_, node)| (words_of(node).unwrap_or_default(), self.place_of(node))).collect()
    }

    fn place_of(&self, node: &Node) -> Rect {
        let accesskit::Rect { x0, y0, x1, y1 } = node.bounds().unwrap();
        let corners = [(x0, y0), (x1, y1)].map(|(x, y)| egui::pos2(x as f32, y as f32));
        self.resource::<WindowLayout>().to_pixels(egui::Rect::from_points(&corners))
    }

    pub fn bench(&self) -> &Workbench {
        self.resource()
    }

    pub fn bout(&self) -> &CurrentBout {
        self.resource()
    }

    /// The titles of the open rule and the open fight.
    pub fn open_titles(&self) -> [&str; 2] {
        WorkKind::ALL.map(|kind| self.bench().opened(kind).0.title.as_str())
    }

    /// A setting of the open rule or fight.
    pub fn setting(&self, key: &str) -> Value {
        self.bench().design().get(key).unwrap()
    }

    fn frame(&mut self) {
        self.app.update();
        let mut outputs = self.app.world_mut().query::<&EguiOutput>();
        let output = &outputs.single(self.app.world()).unwrap().platform_output;
        self.nodes = output.accesskit_update.iter().flat_map(|tree| tree.nodes.clone()).collect();
        self.nodes.sort_by_key(|(_, node)| {
            node.bounds().map(|bounds| (bounds.y0 as i64, bounds.x0 as i64))
        });
        for command in &output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Enough frames for an input to be taken in, and for what comes of it to be laid out.
    pub fn settle(&mut self) {
        for _ in 0..6 {
            self.frame();
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_true: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_true(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "gave up waiting. The window says:\n{}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(2));
            self.frame();
        }
        self.settle();
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(|window| window.says(words));
    }

    /// Waits until the person is asked something, or the bout is over.
    #[track_caller]
    pub fn wait_for_turn(&mut self) {
        self.wait_until(|window| {
            let bout = window.bout();
            let is_asked = window.resource::<HumanSides>().question(bout).is_some();
            window.resource::<Playback>().is_caught_up(bout) && (is_asked || bout.is_over())
        });
    }

    /// All the words on the screen, a line for each label or control.
    pub fn text(&self) -> String {
        let nodes = self.nodes.iter().filter(|(_, node)| node.role() != Role::TextRun);
        nodes.filter_map(|(_, node)| words_of(node)).collect::<Vec<_>>().join("\n")
    }

    pub fn says(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    /// What a large button says under its label.
    #[track_caller]
    pub fn details_of(&self, button: &str) -> String {
        let labelled = self.nodes.iter().find(|(_, node)| node.label() == Some(button));
        let details = labelled.and_then(|(_, node)| node.value());
        details.unwrap_or_else(|| panic!("no {button} in {}", self.text())).to_owned()
    }

    /// Clicks the control with these words. Of several, a row of an open list or dialogue comes first.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let id = self.find(words, |node| is_control(node) && words_of(node) == Some(words));
        self.click_node(id);
    }

    #[track_caller]
    pub fn click_starting(&mut self, words: &str) {
        let begins = |node: &Node| words_of(node).is_some_and(|own| own.starts_with(words));
        let id = self.find(words, |node| is_control(node) && begins(node));
        self.click_node(id);
    }

    #[track_caller]
    pub fn click_each(&mut self, controls: &[&str]) {
        for words in controls {
            self.click(words);
        }
    }

    /// Clicks the list or the field that has this caption beside it.
    #[track_caller]
    pub fn click_beside(&mut self, caption: &str) {
        let is_caption = |id: &NodeId| words_of(self.node(*id)) == Some(caption);
        let id = self.find(caption, |node| node.labelled_by().iter().any(is_caption));
        self.click_node(id);
    }

    /// Picks a row of the list that has this caption beside it.
    #[track_caller]
    pub fn pick(&mut self, caption: &str, row: &str) {
        self.click_beside(caption);
        self.click(row);
    }

    /// Replaces the text of the field that has this hint in it, or this text.
    #[track_caller]
    pub fn fill(&mut self, hint: &str, text: &str) {
        let id = self.find(hint, |node| {
            is_field(node) && [node.placeholder(), node.value()].contains(&Some(hint))
        });
        self.click_node(id);
        self.paste_over(text);
    }

    /// Types a number into Tuning, which must be out.
    #[track_caller]
    pub fn tune(&mut self, key: &str, value: &str) {
        self.fill("Find a setting", key);
        let id = self.find(key, |node| node.role() == Role::SpinButton);
        self.click_node(id);
        self.type_text(value);
        self.press_enter();
    }

    /// Gives a name to the dialogue that is asking for one.
    pub fn answer_name(&mut self, name: &str) {
        self.type_text(name);
        self.press_enter();
    }

    /// Gives a path to the dialogue that is asking where to save.
    pub fn answer_path(&mut self, path: &Path) {
        self.paste_over(path.to_str().unwrap());
        self.press_enter();
    }

    /// Pastes into whichever field has the keyboard, as a desktop and a browser both do it.
    pub fn paste(&mut self, text: &str) {
        self.send_to_egui(egui::Event::Paste(text.into()));
        self.settle();
    }

    fn paste_over(&mut self, text: &str) {
        self.press_with_ctrl('a');
        self.send_to_egui(egui::Event::Text(text.into()));
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        let window = self.entity;
        let path_buf = path.to_owned();
        self.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.tap(key_code_of(letter), &Key::Character(letter.to_string().into()));
        }
        self.settle();
    }

    pub fn press_enter(&mut self) {
        self.press(KeyCode::Enter, &Key::Enter);
    }

    pub fn press(&mut self, code: KeyCode, key: &Key) {
        self.tap(code, key);
        self.settle();
    }

    pub fn press_with_ctrl(&mut self, letter: char) {
        let (code, key) = if cfg!(target_os = "macos") {
            (KeyCode::SuperLeft, Key::Super)
        } else {
            (KeyCode::ControlLeft, Key::Control)
        };
        self.send_key(code, &key, ButtonState::Pressed);
        self.tap(key_code_of(letter), &Key::Character(letter.to_string().into()));
        self.send_key(code, &key, ButtonState::Released);
        self.settle();
    }

    fn tap(&mut self, code: KeyCode, key: &Key) {
        self.send_key(code, key, ButtonState::Pressed);
        self.send_key(code, key, ButtonState::Released);
    }

    fn send_key(&mut self, key_code: KeyCode, key: &Key, state: ButtonState) {
        let text = if let Key::Character(text) = key { Some(text.clone()) } else { None };
        let logical_key = key.clone();
        let repeat = false;
        let window = self.entity;
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat, window });
    }

    /// A window reports each event twice: by its kind, and in one stream with all the others.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message(message.clone().into());
        self.app.world_mut().write_message(message);
        self.frame();
    }

    fn send_to_egui(&mut self, event: egui::Event) {
        let mut contexts = self.app.world_mut().query_filtered::<Entity, With<EguiContext>>();
        let context = contexts.single(self.app.world()).unwrap();
        self.app.world_mut().write_message(EguiInputEvent { context, event });
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes.iter().find(|(known, _)| *known == id).expect("it is still on the screen").1
    }

    /// Of several, the one that is drawn on top, and then the first on the page.
    #[track_caller]
    fn find(&self, wanted: &str, is_it: impl Fn(&Node) -> bool) -> NodeId {
        let mut contexts = self.app.world().try_query::<&EguiContext>().unwrap();
        let mut context = contexts.single(self.app.world()).unwrap().clone();
        let context = context.get_mut();
        let rank = |(id, _): &&(NodeId, Node)| {
            let order = context.viewport(|viewport| {
                let mut layers = viewport.prev_pass.widgets.layers();
                layers
                    .find(|(_, widgets)| {
                        widgets.iter().any(|widget| widget.id.accesskit_id() == *id)
                    })
                    .map(|layer| layer.0.order)
            });
            std::cmp::Reverse(order)
        };
        let found = self.nodes.iter().filter(|(_, node)| is_it(node)).min_by_key(rank);
        let Some(found) = found else { panic!("no “{wanted}” among:\n{}", self.text()) };
        found.0
    }

    fn click_node(&mut self, id: NodeId) {
        self.send_to_egui(egui::Event::AccessKitActionRequest(accesskit::ActionRequest {
            action: accesskit::Action::ScrollIntoView,
            target_tree: accesskit::TreeId::ROOT,
            target_node: id,
            data: None,
        }));
        self.settle();
        self.move_pointer(self.place_of(self.node(id)).center());
        self.click_pointer();
    }

    fn move_pointer(&mut self, position: Vec2) {
        let window = self.entity;
        self.app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.send(CursorMoved { window, position, delta: None });
    }

    fn click_pointer(&mut self) {
        let window = self.entity;
        let button = MouseButton::Left;
        self.send(MouseButtonInput { button, state: ButtonState::Pressed, window });
        self.send(MouseButtonInput { button, state: ButtonState::Released, window });
        self.settle();
    }
}

fn words_of(node: &Node) -> Option<&str> {
    node.label().filter(|label| !label.is_empty()).or(node.value())
}

fn is_control(node: &Node) -> bool {
    !matches!(node.role(), Role::Label | Role::TextRun | Role::SpinButton) && !is_field(node)
}

fn key_code_of(letter: char) -> KeyCode {
    let name = match letter {
        ' ' => "Space".to_owned(),
        '0'..='9' => format!("Digit{letter}"),
        _ => format!("Key{}", letter.to_ascii_uppercase()),
    };
    serde_json::from_value(name.into()).unwrap_or(KeyCode::IntlRo)
}

fn is_field(node: &Node) -> bool {
    matches!(node.role(), Role::TextInput | Role::MultilineTextInput)
}

//! The end of a bout: its story, a playtest note, and what to do next.

use std::time::{Duration, Instant};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::history::{History, Keepsake};
use super::{big_button, main_button, show_problem, tally::Tally};
use crate::content::{BuiltInSummary, FileKind, Library, Problems};
use crate::game::board::{BoardSystems, Playback};
use crate::game::input::{Controls, Input};
use crate::game::{Screen, Session, in_bout, layout::Panels, theme, widgets};
use crate::narration::BoutSummary;

/// A note is saved this long after it changes, and not at every key.
const SAVING_DELAY: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, notice.after(BoardSystems::Follow))
        .add_systems(
            Last,
            keep_note.after(bevy::window::ExitSystems).run_if(resource_exists::<Ending>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            show.run_if(in_bout.and_then(resource_exists::<Ending>)),
        );
}

/// Present from a bout's end until another takes its place.
#[derive(Resource)]
struct Ending {
    revision: u32,
    summary: BoutSummary,
    rulesets: Vec<BuiltInSummary>,
    note: String,
    keepsake: Keepsake,
    kept: bool,
    /// When the note changed, until it has been saved.
    unsaved_since: Option<Instant>,
    problem: Option<String>,
    /// Folded away, to look at the board.
    hidden: bool,
}

impl Ending {
    fn keep(&mut self, history: &mut History) {
        self.keepsake.annotate(&self.note);
        self.problem = history.keep(&self.keepsake).err().map(|problems| problems.to_string());
        (self.kept, self.unsaved_since) = (self.problem.is_none(), None);
    }
}

enum Wish {
    Rematch,
    OtherRules(&'static str),
    WatchAgain,
    Scenarios,
}

fn notice(
    mut commands: Commands,
    session: Res<Session>,
    ending: Option<Res<Ending>>,
    mut history: ResMut<History>,
) {
    match ending {
        Some(ending) if ending.revision != session.revision() && ending.unsaved_since.is_none() => {
            commands.remove_resource::<Ending>();
        }
        // Without waiting for the board, so that quitting during the last blow loses nothing.
        None if session.engine().outcome().is_some() => {
            let summary = BoutSummary::of(session.setup(), session.log());
            let mut ending = Ending {
                revision: session.revision(),
                keepsake: Keepsake::of(&session, &summary),
                summary,
                rulesets: Library::standard().list(FileKind::Ruleset),
                note: String::new(),
                kept: false,
                unsaved_since: None,
                problem: None,
                hidden: false,
            };
            if !session.people().is_empty() {
                ending.keep(&mut history);
            }
            commands.insert_resource(ending);
        }
        _ => {}
    }
}

fn keep_note(
    mut ending: ResMut<Ending>,
    mut history: ResMut<History>,
    exits: MessageReader<AppExit>,
) {
    if ending.unsaved_since.is_some_and(|since| since.elapsed() > SAVING_DELAY || !exits.is_empty())
    {
        ending.keep(&mut history);
    }
}

#[derive(SystemParam)]
struct Table<'w> {
    session: ResMut<'w, Session>,
    playback: ResMut<'w, Playback>,
    screen: ResMut<'w, NextState<Screen>>,
}

fn show(
    mut panels: Panels,
    controls: Controls,
    tally: Res<Tally>,
    mut ending: ResMut<Ending>,
    mut table: Table,
) -> Result {
    if !table.playback.is_caught_up()
        || tally.running
        || ending.revision != table.session.revision()
    {
        return Ok(());
    }
    if controls.just_pressed(Input::Cancel) {
        ending.hidden = !ending.hidden;
    }
    let (board, context) = (panels.layout.board(), panels.context()?);
    if ending.hidden {
        egui::Area::new("ending folded".into())
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(board.center_top() + vec2(0.0, 10.0))
            .show(&context, |ui| {
                ending.hidden = !ui
                    .add(egui::Button::new("How it went").wrap_mode(egui::TextWrapMode::Extend))
                    .clicked();
            });
        return Ok(());
    }
    let card = egui::Area::new("ending".into())
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(board.center())
        .show(&context, |ui| {
            theme::card().inner_margin(20).show(ui, |ui| {
                ui.set_width((board.width() - 70.0).min(580.0));
                tell(ui, &mut ending, &table.session, &controls)
            })
        });
    if let Some(wish) = card.inner.inner {
        ending.problem = grant(wish, &mut table).err().map(|problems| problems.to_string());
        context.request_repaint();
    }
    Ok(())
}

fn tell(ui: &mut Ui, ending: &mut Ending, session: &Session, controls: &Controls) -> Option<Wish> {
    let winner = session.engine().outcome().and_then(|outcome| outcome.winner);
    let verdict = match (session.people(), winner) {
        (_, None) => "A draw",
        ([you], Some(winner)) if *you == winner => "You win",
        ([_], _) => "You lose",
        _ => "The bout is over",
    };
    ui.horizontal(|ui| {
        ui.label(
            theme::heading(verdict)
                .size(26.0)
                .color(winner.map_or(theme::TEXT, |side| theme::side(side.index()))),
        );
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ending.hidden =
                ui.button("See the board").on_hover_text(controls.key(Input::Cancel)).clicked();
        });
    });
    ui.label(theme::bold(&ending.summary.headline).size(15.0));
    egui::ScrollArea::vertical().max_height(190.0).min_scrolled_height(190.0).show(ui, |ui| {
        for sentence in &ending.summary.sentences {
            ui.label(egui::RichText::new(sentence).color(theme::MUTED));
        }
    });
    ui.add_space(6.0);

    let mut wish = None;
    let status = if ending.kept {
        "kept with the replay, in your history"
    } else {
        "write one to keep this bout"
    };
    widgets::row(ui, widgets::section_text("Playtest note"), theme::muted(status).size(12.0));
    let note = egui::TextEdit::multiline(&mut ending.note)
        .desired_rows(2)
        .desired_width(f32::INFINITY)
        .char_limit(4000);
    let note = egui::ScrollArea::vertical()
        .id_salt("note")
        .max_height(64.0)
        .show(ui, |ui| ui.add(note.hint_text("How did the rule feel?").margin(8)));
    if note.inner.changed() {
        ending.unsaved_since.get_or_insert_with(Instant::now);
    }
    show_problem(ui, ending.problem.as_ref());
    ui.add_space(6.0);

    ui.horizontal_wrapped(|ui| {
        if main_button(ui, "Rematch")
            .on_hover_text(format!("New dice ({})", controls.key(Input::Rematch)))
            .clicked()
        {
            wish = Some(Wish::Rematch);
        }
        let other = ui
            .add(big_button("Under another rule…"))
            .on_hover_text("The same fighters and the same dice");
        egui::Popup::menu(&other).show(|ui| {
            for ruleset in ending
                .rulesets
                .iter()
                .filter(|ruleset| ruleset.name != session.design().rules().name)
            {
                if ui.button(ruleset.name).on_hover_text(&ruleset.summary).clicked() {
                    wish = Some(Wish::OtherRules(ruleset.name));
                }
            }
        });
        for (label, asked) in [("Watch again", Wish::WatchAgain), ("Scenarios", Wish::Scenarios)] {
            if ui.add(big_button(label)).clicked() {
                wish = Some(asked);
            }
        }
    });
    wish
}

fn grant(wish: Wish, Table { session, playback, screen }: &mut Table) -> Result<(), Problems> {
    match wish {
        Wish::Rematch => session.rematch()?,
        Wish::OtherRules(name) => {
            let design = session.design().with_rules(&Library::standard(), name)?;
            let (seed, index) = (session.playthrough().seed(), session.playthrough().index());
            session.restart(design, seed, index)?;
        }
        Wish::WatchAgain => {
            session.paused = false;
            playback.seek(0);
        }
        Wish::Scenarios => screen.set(Screen::Start),
    }
    Ok(())
}

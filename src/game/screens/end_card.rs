//! The end of a bout: its story, a playtest's questions and note, and what to do next.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::challenge_scores::ScoreKeeper;
use super::challenges::{Challenge, ChallengeProgress};
use super::history::{BoutHistory, FinishedBout};
use super::result_form::ResultForm;
use crate::content::Problems;
use crate::game::board::BoardSystems;
use crate::game::bout::{
    CurrentBout, HumanSides, LogReplaced, OpenBout, OpenedAs, Playback, RestartBout, Scoreboard,
    ShownBout,
};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{
    PanelDrawer, Screen, WindowLayout, big_button, has_bout_controls, main_button, theme, widgets,
};
use crate::game::workbench::{Source, WorkKind, WorkbenchWriter, picker};
use crate::game::{playtest::ActivePlaytest, storage::Preferences};
use crate::replay::{Answers, Playthrough};
use crate::{
    combat::{Host, SideId},
    lab::tally_of,
    narration::BoutSummary,
};

/// The room that is kept for the buttons at the foot of the card.
const NEXT_STEPS_HEIGHT: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    let exists = resource_exists::<EndCard>;
    app.add_observer(close_end_card)
        .add_systems(Update, open_end_card.after(BoardSystems::PlayLog).run_if(not(exists)))
        .add_systems(
            Update,
            make_room_for_card.after(open_end_card).before(BoardSystems::MoveCamera),
        )
        .add_systems(Last, save_changed_note.after(bevy::window::ExitSystems).run_if(exists))
        .add_systems(
            EguiPrimaryContextPass,
            show_end_card.run_if(has_bout_controls.and_then(exists)),
        );
}

/// Present from a bout's end until another takes its place.
#[derive(Resource)]
pub struct EndCard {
    summary: BoutSummary,
    /// The challenge after the one that this bout has won, or the first, for a player who has won none.
    next_challenge: Option<Challenge>,
    /// What a challenge has scored, or why it has not.
    score: Option<String>,
    pub form: ResultForm,
    /// Whether it is folded away, to show the board.
    hidden: bool,
}

/// It does not wait for the board, so that quitting during the last blow loses nothing.
fn open_end_card(
    mut commands: Commands,
    bout: ShownBout,
    mut history: ResMut<BoutHistory>,
    progress: Res<ChallengeProgress>,
    mut scores: ScoreKeeper,
    playtest: Option<ResMut<ActivePlaytest>>,
) {
    if bout.engine().outcome().is_none() {
        return;
    }
    let summary = BoutSummary::of(&bout);
    let is_of_his_game = |challenge: &Challenge| challenge.design.host() == bout.setup().host();
    let next_challenge = || {
        let mut challenges = Challenge::starting_at(bout.initial_design());
        match challenges.next() {
            Some(_) => challenges.next().filter(|_| bout.winner() == Some(SideId::FIRST)),
            None => progress.is_empty().then(|| Challenge::all().find(is_of_his_game))?,
        }
    };
    let is_own_choice = !bout.humans.is_empty() && playtest.is_none();
    // The challenges are all 3d6 fights.
    let has_challenges = bout.setup().host() == Host::ThreeD6;
    let next_challenge = (is_own_choice && has_challenges).then(next_challenge).flatten();
    let challenge = is_own_choice.then(|| Challenge::starting_at(bout.initial_design()).next());
    let score = challenge.flatten().and_then(|challenge| scores.record(&challenge, &bout));
    let mut form = ResultForm::new(FinishedBout::of(&bout, &bout.humans, &summary), false);
    if !bout.humans.is_empty() {
        let counted = playtest.map(|mut playtest| {
            let counted = playtest.count_finished_bout(&bout);
            let replay = &mut form.finished.replay;
            replay.answers = Some(Answers::new());
            replay.player = Some(playtest.playtester());
            replay.player_name = history.last_player_name();
            replay.tally = tally_of(replay);
            form.set_unsent(true);
            counted
        });
        form.save(&mut history);
        form.problem = form.problem.take().or(counted.and_then(Result::err));
    }
    commands.insert_resource(EndCard { summary, next_challenge, score, form, hidden: false });
}

fn is_due(playback: &Playback, bout: &CurrentBout, scoreboard: &Scoreboard) -> bool {
    playback.is_caught_up(bout) && !scoreboard.running
}

fn make_room_for_card(
    card: Option<Res<EndCard>>,
    bout: ShownBout,
    scoreboard: Res<Scoreboard>,
    mut layout: ResMut<WindowLayout>,
) {
    layout.has_end_card =
        card.is_some_and(|card| !card.hidden) && is_due(&bout.playback, &bout, &scoreboard);
}

fn close_end_card(
    _: On<LogReplaced>,
    mut commands: Commands,
    card: Option<ResMut<EndCard>>,
    mut history: ResMut<BoutHistory>,
) {
    if let Some(mut card) = card {
        card.form.save_if_changed(&mut history);
    }
    commands.remove_resource::<EndCard>();
}

fn save_changed_note(
    mut card: ResMut<EndCard>,
    mut history: ResMut<BoutHistory>,
    time: Res<Time<Real>>,
    exits: MessageReader<AppExit>,
) {
    if exits.is_empty() {
        card.form.save_if_due(&mut history, time.elapsed());
    } else {
        card.form.save_if_changed(&mut history);
    }
}

/// What the end card shows and changes.
#[derive(SystemParam)]
struct EndCardView<'w, 's> {
    card: ResMut<'w, EndCard>,
    bout: Res<'w, CurrentBout>,
    humans: Res<'w, HumanSides>,
    playback: ResMut<'w, Playback>,
    bench: WorkbenchWriter<'w, 's>,
    screen: ResMut<'w, NextState<Screen>>,
    playtest: Option<Res<'w, ActivePlaytest>>,
    preferences: Res<'w, Preferences>,
    commands: Commands<'w, 's>,
}

fn show_end_card(
    mut panels: PanelDrawer,
    controls: Controls,
    scoreboard: Res<Scoreboard>,
    mut end: EndCardView,
) -> Result {
    if !is_due(&end.playback, &end.bout, &scoreboard) {
        return Ok(());
    }
    end.card.hidden ^= controls.just_pressed(InputAction::Cancel);
    let board = panels.layout.board();
    let context = panels.context()?;
    if end.card.hidden {
        let button = egui::Button::new("How it went").wrap_mode(egui::TextWrapMode::Extend);
        let area = egui::Area::new("ending folded".into()).pivot(Align2::CENTER_TOP);
        let area = area.fixed_pos(board.center_top() + vec2(0.0, 10.0));
        end.card.hidden = !area.show(&context, |ui| ui.add(button)).inner.clicked();
        return Ok(());
    }
    // It keeps to one side, so that the last blow stays in view.
    let (_, room) = panels.layout.split_for_end_card();
    let corner = if room.top() > board.top() { Align2::CENTER_BOTTOM } else { Align2::RIGHT_TOP };
    panels.show_card("ending", corner, room, |ui| {
        ui.set_width(room.width() - 44.0);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        end.show_heading(ui, &controls);
        let height = room.height() - 44.0 - ui.min_rect().height() - NEXT_STEPS_HEIGHT;
        // The buttons are then in the same place after every bout.
        let story = egui::ScrollArea::vertical().auto_shrink(false);
        story.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            // A playtester's questions come first, where he cannot miss them.
            if end.is_playtest() {
                end.card.form.show(ui);
                end.show_story(ui);
            } else {
                end.show_story(ui);
                end.card.form.show(ui);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if end.is_playtest() {
                end.show_playtest_steps(ui);
            } else {
                end.show_next_steps(ui, &controls);
            }
        });
    })?;
    Ok(())
}

impl EndCardView<'_, '_> {
    fn is_playtest(&self) -> bool {
        self.playtest.is_some() && self.card.form.is_playtest()
    }

    fn show_heading(&mut self, ui: &mut Ui, controls: &Controls) {
        let winner = self.bout.winner();
        let result = match (self.humans.as_slice(), winner) {
            (_, None) => "A draw",
            ([you], Some(winner)) if *you == winner => "You win",
            ([_], _) => "You lose",
            _ => "The bout is over",
        };
        ui.horizontal(|ui| {
            let colour = winner.map_or(theme::TEXT, |side| theme::side(side.index()));
            ui.label(theme::heading(result).size(22.0).color(colour));
            let button = widgets::right_aligned(ui, |ui| ui.button("See the board"));
            self.card.hidden = button.on_hover_text(controls.key(InputAction::Cancel)).clicked();
        });
    }

    fn show_story(&self, ui: &mut Ui) {
        let EndCard { summary, score, .. } = &*self.card;
        if let Some(score) = score {
            ui.label(theme::bold(score).color(theme::FRESH));
        }
        ui.label(theme::bold(&summary.headline).size(15.0));
        if let Some(blow) = &summary.deciding_blow {
            ui.label(blow);
        }
        for sentence in &summary.sentences {
            ui.label(egui::RichText::new(sentence).color(theme::MUTED));
        }
        ui.add_space(6.0);
    }

    fn show_playtest_steps(&mut self, ui: &mut Ui) {
        let (card, Some(playtest)) = (&mut *self.card, &self.playtest) else { return };
        card.form.show_ways_to_send(ui, &self.preferences.site_address());
        let label =
            if playtest.has_unplayed_rules() { "Next: the other rule" } else { "Fight again" };
        if ui.add(big_button(label)).clicked() {
            match playtest.next_bout(self.bout.seed(), self.bout.index().wrapping_add(1)) {
                Ok(open) => self.commands.trigger(open),
                Err(problems) => card.form.problem = Some(problems),
            }
        }
    }

    fn show_next_steps(&mut self, ui: &mut Ui, controls: &Controls) {
        let hint = format!("New dice ({})", controls.key(InputAction::Rematch));
        if let Some(next) = &self.card.next_challenge
            && ui
                .add(main_button("Next challenge"))
                .on_hover_text(&next.design.scenario().name)
                .clicked()
        {
            match Playthrough::new(
                next.design.clone(),
                self.bout.seed(),
                self.bout.index().wrapping_add(1),
            ) {
                Ok(playthrough) => {
                    self.commands.trigger(OpenBout::new(
                        playthrough,
                        HumanSides::first_side(),
                        OpenedAs::Visit,
                    ));
                }
                Err(problems) => self.card.form.problem = Some(problems),
            }
        }
        let rematch = if self.card.next_challenge.is_some() { big_button } else { main_button };
        if ui.add(rematch("Rematch")).on_hover_text(hint).clicked() {
            self.commands.trigger(RestartBout::rematch(&self.bout));
        }
        let other = ui.add(big_button("Under another rule…"));
        egui::Popup::menu(&other.on_hover_text("The same fighters and the same dice")).show(|ui| {
            let list = egui::ScrollArea::vertical().max_height(320.0);
            let picked = list.show(ui, |ui| picker::rows(ui, &self.bench, WorkKind::Rule, None));
            if let Some(source) = picked.inner {
                self.card.form.problem = self.restart_under(&source).err();
            }
        });
        if ui.add(big_button("Watch again")).clicked() {
            self.playback.paused = false;
            self.playback.seek(0);
        }
        if ui.add(big_button("Library")).clicked() {
            self.screen.set(Screen::Start);
        }
    }

    fn restart_under(&mut self, rule: &Source) -> Result<(), Problems> {
        let design = self.bout.design().under(self.bench.rule(rule)?);
        design.matchup()?;
        self.bench.edit(|bench| bench.manage(WorkKind::Rule, |shelf| shelf.open(rule)))?;
        self.commands.trigger(RestartBout { design, index: self.bout.index() });
        Ok(())
    }
}

//! The tab itself: the form on the left, and the study that is running or finished on the right.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ScrollArea, Ui, UiBuilder};

use super::{form::StudyForm, run::StudyRun, study::StudySize};
use crate::content::Problems;
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, theme, widgets};
use crate::game::verdict::VerdictRequest;
use crate::game::{bout::CurrentBout, design::TunedDesign};

const FORM_WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabTab>()
        .add_observer(report_on_changes)
        .add_systems(EguiPrimaryContextPass, show_lab_tab.run_if(in_state(Screen::Lab)));
}

/// Goes to the Lab tab, and starts on the full version of the tuning panel's verdict.
#[derive(Event)]
pub struct ReportOnChanges;

#[derive(Resource, Default)]
pub struct LabTab {
    pub form: StudyForm,
    pub run: Option<StudyRun>,
    problems: Option<Problems>,
}

fn report_on_changes(
    _: On<ReportOnChanges>,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
    bout: Res<CurrentBout>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let VerdictRequest { seed, bouts, .. } =
        VerdictRequest::new(tuned.baseline(), tuned.design(), bout.seed());
    lab.form.ask_about_changes(StudySize { seed, bouts });
    lab.start(&tuned);
    screen.set(Screen::Lab);
}

fn show_lab_tab(
    mut panels: PanelDrawer,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
) -> Result {
    panels.show(PanelSlot::Page, |ui| lab.show(ui, &tuned))
}

impl LabTab {
    fn start(&mut self, tuned: &TunedDesign) {
        match self.form.study(tuned) {
            Ok(study) => {
                (self.run, self.problems) = (Some(StudyRun::start(study, tuned.design())), None);
            }
            Err(problems) => self.problems = Some(problems),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, tuned: &TunedDesign) {
        const INVITATION: &str = "Choose a question and press Run. \
                                  Every variant plays the same bouts, on the same dice.";
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH);
        let running = self.run.as_mut().is_some_and(StudyRun::poll);

        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        ScrollArea::vertical().show(side, |ui| {
            self.form.show(ui, tuned);
            ui.add_space(8.0);
            let button = Button::new(if running { "Stop" } else { "Run" }).fill(theme::SELECTED);
            if ui.add_sized([ui.available_width(), 32.0], button).clicked() {
                match &self.run {
                    Some(run) if running => run.simulation.progress.cancel(),
                    _ => self.start(tuned),
                }
            }
            widgets::error_label(ui, self.problems.as_ref());
            if let Some(run) = &mut self.run {
                run.show_exports(ui);
            }
        });

        let right = right.with_min_x(right.left() + 36.0);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("results").max_rect(right));
        match &self.run {
            Some(run) => run.show_results(ui, tuned.design()),
            None => _ = ui.label(theme::muted(INVITATION)),
        }
    }
}

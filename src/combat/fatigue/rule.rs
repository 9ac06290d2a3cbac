//! The one interface of a fatigue rule: built in, written as tables, or from another crate.

use std::{fmt::Debug, ops::Deref};

use bevy_ecs::{prelude::*, system::SystemParam};
use serde::Serialize;
use serde_json::Value;
use smallvec::SmallVec;

use super::{EventText, FighterRef, RuleSystems, TrackNote, track_note::NoteWording};
use crate::combat::Sheet;
use crate::dice::{DiceExpr, Generators, Stream, Streams};
use crate::table::TableBuilder;

/// A fatigue rule. The type is the rule's settings.
///
/// Its schema gives it checks on files, `--set` keys, sliders and tooltips. Its table is all that
/// most rules need: the engine plays it, and previews, `odds` and the AI read the exact chances from it.
pub trait FatigueRule: Debug + Clone + Serialize + Send + Sync + 'static {
    /// The name of its table in a ruleset.
    const KEY: &'static str;
    /// Its name.
    const TITLE: &'static str;
    /// Every setting's default, as TOML. It must have an `enabled` switch.
    const DEFAULTS: &'static str;

    /// Adds the rule's tracks, transitions, effects and options for the fighter on `sheet`.
    ///
    /// `self` has his own settings, if he has any.
    fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder);

    /// The rule as these settings have it, in plain sentences. A line break starts a paragraph.
    fn in_words(&self) -> String {
        format!("{} is on.", Self::TITLE)
    }

    /// Adds systems, for what a table cannot say. Previews and the AI do not foresee what they do.
    fn add_systems(&self, _systems: &mut RuleSystems) {}

    /// What the log says when one of its transitions has rolled dice or moved a track.
    fn note_text(note: &TrackNote) -> EventText {
        note.plain_text()
    }

    /// What `bout --json` prints for the same: an object with an `event` name.
    fn note_fields(note: &TrackNote) -> Value {
        note.plain_fields()
    }
}

/// A rule's settings as one fighter has them. Each fighter who is under the rule has this component.
#[derive(Component, Debug)]
pub struct Settings<R: FatigueRule>(R);

impl<R: FatigueRule> Deref for Settings<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.0
    }
}

/// The fighters' dice, for a rule's own systems.
#[derive(SystemParam)]
pub struct Dice<'w, 's> {
    rollers: Query<'w, 's, &'static Streams>,
    generators: Generators<'w, 's>,
}

impl Dice<'_, '_> {
    /// Whether the faces of the latest roll were chosen, by a test or by a designer.
    pub fn was_loaded(&self) -> bool {
        self.generators.was_loaded()
    }

    /// Rolls `dice` for a fighter on the rule's own stream. Returns their faces and their total.
    pub fn roll_for<R: FatigueRule>(
        &mut self,
        who: FighterRef,
        dice: DiceExpr,
    ) -> (SmallVec<[u8; 8]>, i32) {
        let roller = self.rollers.get(who.entity).expect("every fighter has dice");
        self.generators.roll_on(roller, Stream::named(R::KEY), dice)
    }
}

/// A [`FatigueRule`] without its type, so that a ruleset can list several.
pub trait ActiveRule: Debug + Send + Sync {
    fn key(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn settings(&self) -> Value;
    fn words(&self) -> String;
    fn add_to_table(&self, sheet: &Sheet, table: &mut TableBuilder);
    fn add_to_systems(&self, systems: &mut RuleSystems);
    fn note_wording(&self) -> NoteWording;
    fn insert_settings(&self, fighter: &mut EntityWorldMut);
    fn remove_settings(&self, fighter: &mut EntityWorldMut);
}

impl<R: FatigueRule> ActiveRule for R {
    fn key(&self) -> &'static str {
        R::KEY
    }

    fn title(&self) -> &'static str {
        R::TITLE
    }

    fn settings(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn words(&self) -> String {
        self.in_words()
    }

    fn add_to_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
        table.begin_rule(R::KEY);
        self.build_table(sheet, table);
    }

    fn add_to_systems(&self, systems: &mut RuleSystems) {
        systems.begin_rule(R::KEY);
        self.add_systems(systems);
    }

    fn note_wording(&self) -> NoteWording {
        NoteWording { rule: R::KEY, text: R::note_text, fields: R::note_fields }
    }

    fn insert_settings(&self, fighter: &mut EntityWorldMut) {
        fighter.insert(Settings(self.clone()));
    }

    fn remove_settings(&self, fighter: &mut EntityWorldMut) {
        fighter.remove::<Settings<R>>();
    }
}

impl PartialEq for dyn ActiveRule {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.settings() == other.settings()
    }
}

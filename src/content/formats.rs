//! The four kinds of TOML file, and the keys that each may have.

use std::{fmt, sync::LazyLock};

use super::{
    FighterSpec, Scenario,
    document::{Document, FORMAT},
    rules::rules_shape,
    shape::{Field, Kind, Shape},
};
use crate::ai::Doctrine;

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// Who fights whom, and where.
    Scenario,
    /// Which fatigue rules are on, and every rule's numbers.
    Ruleset,
    /// How the AI likes to fight.
    Doctrine,
    /// One fighter, for scenarios to take in.
    Fighter,
}

/// What each type holds once every reference to another file has been followed.
pub(super) static SCENARIO: LazyLock<Shape> = LazyLock::new(Shape::of::<Scenario>);
pub(super) static FIGHTER: LazyLock<Shape> = LazyLock::new(Shape::of::<FighterSpec>);
pub(super) static DOCTRINE: LazyLock<Shape> = LazyLock::new(Shape::of::<Doctrine>);
pub(super) static RULES: LazyLock<Shape> = LazyLock::new(rules_shape);

impl FileKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Scenario, Self::Ruleset, Self::Doctrine, Self::Fighter];

    /// The folder that such files are kept in.
    pub fn folder(self) -> String {
        format!("{self}s")
    }

    /// The key with which such a file names another to start from.
    pub(super) const fn parent_key(self) -> &'static str {
        match self {
            Self::Fighter => "from",
            _ => "extends",
        }
    }

    /// The keys that such a file may have.
    pub(super) fn shape(self) -> &'static Shape {
        static SHAPES: LazyLock<[Shape; 4]> = LazyLock::new(|| {
            let format = Shape::new(
                Kind::Integer { min: 1, max: FORMAT.into() },
                "The version of the file format.",
            );
            FileKind::ALL
                .map(|category| category.body().with(&[], [Field::new("format", format.clone())]))
        });
        &SHAPES[self as usize]
    }

    /// The keys of such a table, whether it is a file of its own or part of a scenario.
    fn body(self) -> Shape {
        let text = |key, doc| Field::new(key, Shape::text(doc));
        let from = text(
            "from",
            "A fighter to start from: a built-in name, or the path of a fighter file or a `.gcs` sheet.",
        );
        match self {
            Self::Ruleset => RULES.clone().with(&[], [
                text("name", "Its title. The file's name if left out."),
                text("description", "What it is for, in a line."),
                text("extends", "A ruleset to start from, by name or path. With none, every fatigue rule starts off."),
            ]),
            Self::Doctrine => DOCTRINE.clone().with(&[], [text("extends", "A doctrine to start from, by name or path.")]),
            Self::Fighter => {
                let mut shape = FIGHTER.clone().with(&[], [from]);
                shape.fields_at(&[]).into_iter().for_each(|fields| fields.retain(|field| field.key != "at"));
                shape
            }
            Self::Scenario => {
                let rules = Kind::Either(vec![Shape::text(""), Self::Ruleset.body()]);
                let rules = Shape::new(rules, "Its ruleset: a name, a path, or a table with a ruleset's keys. `stamina-die` if left out.");
                let doctrines = Kind::Dictionary(Box::new(Self::Doctrine.body()));
                let doctrines = Shape::new(doctrines, "Doctrines of its own, as `[doctrines.NAME]` tables with a doctrine's keys.");
                let mut shape = SCENARIO.clone().with(&["sides", "fighters"], [from]);
                if let Some(fields) = shape.fields_at(&[]) {
                    fields.insert(2, Field::new("rules", rules));
                    fields.push(Field::new("doctrines", doctrines));
                }
                shape
            }
        }
    }

    /// The kind whose keys a file uses most.
    pub(super) fn of(document: &Document) -> Self {
        let known = |category: &Self| {
            document.top_keys().filter(|key| category.shape().field(key).is_some()).count()
        };
        // On a tie the earliest wins, and `max_by_key` keeps the last.
        Self::ALL.into_iter().rev().max_by_key(known).unwrap_or(Self::Scenario)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scenario => "scenario",
            Self::Ruleset => "ruleset",
            Self::Doctrine => "doctrine",
            Self::Fighter => "fighter",
        })
    }
}

//! What follows from the open rule and fight. Panels read it in every frame, so it is kept.

use std::sync::Arc;

use super::shelving::ShelfEntry;
use crate::combat::Setup;
use crate::content::{Design, Problems, Setting, SettingDifference};

pub(super) struct Derived {
    pub design: Design,
    pub baseline: Design,
    pub problems: Option<Problems>,
    pub misfit: Option<Problems>,
    pub preview: Option<Arc<Setup>>,
    pub settings: Vec<Setting>,
    pub changed_settings: Vec<SettingDifference>,
    /// The rule, and then the fight.
    pub opened: Vec<(ShelfEntry, Vec<String>)>,
    pub fault_in_sentences: Option<Problems>,
}

impl Derived {
    /// A stand-in, until there is a workbench to derive from.
    pub fn empty(design: &Design) -> Self {
        Self {
            design: design.clone(),
            baseline: design.clone(),
            problems: None,
            misfit: None,
            preview: None,
            settings: Vec::new(),
            changed_settings: Vec::new(),
            opened: Vec::new(),
            fault_in_sentences: None,
        }
    }
}

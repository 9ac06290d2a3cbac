//! A roll that succeeds or fails. Which dice it uses, and how they are read, is the host game's affair.

use std::{fmt::Debug, ops::Deref};

use serde::{Deserialize, Serialize};

use super::DiceExpr;

/// A host game's way of rolling for success.
pub trait SuccessDice: Debug + Sync {
    /// The dice that are thrown.
    fn dice(&self) -> DiceExpr;

    /// What these faces come to against `target`.
    fn judge(&self, faces: Faces, target: i32) -> SuccessRoll;

    /// By how much `roll` beat its target. It is negative if the roll fell short.
    fn margin(&self, roll: SuccessRoll) -> i32;

    /// One throw for each total and pattern of equal faces, with its chance, lowest total first.
    fn distinct_throws(&self) -> &[(Faces, f64)];

    /// Ordinary faces that only just succeed against `target`, or only just fail.
    fn narrowest(&self, target: i32, succeeds: bool) -> Faces;
}

/// A throw of the dice, the number that it had to make, and how it went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuccessRoll {
    /// The faces.
    pub dice: Faces,
    /// The target, after modifiers.
    pub target: i32,
    /// Whether it succeeded.
    pub success: bool,
    /// Whether it was a critical success or a critical failure.
    pub critical: bool,
}

impl SuccessRoll {
    /// The sum of the faces.
    pub fn total(self) -> i32 {
        self.dice.total()
    }

    /// Whether it was critical, and succeeded.
    pub fn is_critical_success(self) -> bool {
        self.critical && self.success
    }

    /// Whether it was critical, and failed.
    pub fn is_critical_failure(self) -> bool {
        self.critical && !self.success
    }
}

/// The faces of one, two or three dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Faces {
    count: u8,
    /// Those past `count` are 0.
    faces: [u8; Self::MOST],
}

impl Faces {
    const MOST: usize = 3;

    /// `None` if there are no faces, or more than three.
    pub fn new(thrown: &[u8]) -> Option<Self> {
        let mut faces = [0; Self::MOST];
        faces.get_mut(..thrown.len())?.copy_from_slice(thrown);
        (!thrown.is_empty()).then_some(Self { count: thrown.len() as u8, faces })
    }

    /// So many faces, as `throw` fills them in. Panics if that is more than three.
    pub(super) fn thrown(count: u8, throw: impl FnOnce(&mut [u8])) -> Self {
        let mut faces = [0; Self::MOST];
        throw(&mut faces[..count.into()]);
        Self { count, faces }
    }

    /// Their sum.
    pub fn total(self) -> i32 {
        self.faces.into_iter().map(i32::from).sum()
    }

    /// The face that three dice show, if they all agree.
    pub fn triple(self) -> Option<u8> {
        match *self {
            [first, second, third] if first == second && second == third => Some(first),
            _ => None,
        }
    }

    /// Whether at least two of the dice agree.
    pub fn has_double(self) -> bool {
        (1..self.len()).any(|later| self[..later].contains(&self[later]))
    }
}

impl Deref for Faces {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.faces[..self.count.into()]
    }
}

impl From<[u8; 3]> for Faces {
    fn from(faces: [u8; 3]) -> Self {
        Self { count: 3, faces }
    }
}

impl TryFrom<Vec<u8>> for Faces {
    type Error = &'static str;

    fn try_from(faces: Vec<u8>) -> Result<Self, Self::Error> {
        Self::new(&faces).ok_or("a roll has one, two or three dice")
    }
}

impl From<Faces> for Vec<u8> {
    fn from(faces: Faces) -> Self {
        faces.to_vec()
    }
}

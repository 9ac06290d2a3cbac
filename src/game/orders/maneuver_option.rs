//! The maneuvers as a player picks them: first what to do, and then to whom.

use crate::combat::{AllOut, DefenceKind, Fighter, SpellEffect, Weapon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ManeuverOption {
    #[default]
    Attack,
    AllOut(AllOut),
    MoveAndAttack,
    Feint,
    Evaluate,
    Aim,
    Cast(u8),
    Move,
    /// Whichever maneuver recovers the most.
    Rest,
    Wait,
    /// All-Out Defence, of this kind or else of the fighter's best.
    Defend(Option<DefenceKind>),
    Reload(u8),
    Draw(u8),
    Drink(u8),
    StandUp,
    DoNothing,
}

impl ManeuverOption {
    /// Those that have no button of their own, as far as this fighter has the means for them.
    pub fn in_more_menu(fighter: &Fighter) -> Vec<Self> {
        let sheet = fighter.sheet;
        let mut options = Vec::new();
        options.extend(fighter.is_prone().then_some(Self::StandUp));
        options.extend((0..=u8::MAX).take(sheet.spells.len()).map(Self::Cast));
        options.extend(sheet.attacks.iter().any(Weapon::is_missile).then_some(Self::Aim));
        let slow_to_load = (0..=u8::MAX)
            .zip(&sheet.attacks)
            .filter(|(_, weapon)| weapon.turns_to_ready_again() > 0);
        options.extend(slow_to_load.map(|(weapon, _)| Self::Reload(weapon)));
        let weapons = (0..=u8::MAX).take(sheet.attacks.len());
        options.extend(weapons.filter(|&weapon| !fighter.is_in_hand(weapon)).map(Self::Draw));
        options.extend((0..=u8::MAX).take(sheet.potions.len()).map(Self::Drink));
        options.extend([AllOut::Determined, AllOut::Strong, AllOut::Double].map(Self::AllOut));
        options.extend([Self::MoveAndAttack, Self::Feint]);
        let defences =
            DefenceKind::ALL.into_iter().filter(|&kind| defence_score(fighter, kind).is_some());
        options.extend(defences.map(|kind| Self::Defend(Some(kind))));
        options.push(Self::DoNothing);
        options
    }

    pub fn needs_target(self) -> bool {
        self.strikes() || matches!(self, Self::Feint | Self::Evaluate | Self::Aim | Self::Cast(_))
    }

    fn strikes(self) -> bool {
        matches!(self, Self::Attack | Self::AllOut(_) | Self::MoveAndAttack)
    }

    /// Whether `fighter` would use it on someone like `other`.
    pub fn can_target(self, fighter: &Fighter, other: &Fighter) -> bool {
        let heals = |spell: u8| {
            matches!(fighter.sheet.spells[usize::from(spell)].effect(), Some(SpellEffect::Heal(_)))
        };
        (fighter.side == other.side) == matches!(self, Self::Cast(spell) if heals(spell))
    }

    pub fn title(self, fighter: &Fighter) -> String {
        let sheet = fighter.sheet;
        let title = match self {
            Self::Cast(spell) => return format!("Cast {}", sheet.spells[usize::from(spell)].name),
            Self::Reload(weapon) => {
                let weapon = fighter.weapon(weapon);
                return format!("{} {}", readying_verb(weapon), weapon.name);
            }
            Self::Draw(weapon) => return format!("Change to {}", fighter.weapon(weapon).name),
            Self::Drink(potion) => {
                let name = &sheet.potions[usize::from(potion)].name;
                return format!("Drink {name} ({} left)", fighter.potions_left(potion));
            }
            Self::Defend(Some(kind)) => return format!("All-Out Defence: {}", kind.name()),
            Self::Attack => "Attack",
            Self::AllOut(AllOut::Determined) => "All-Out Attack: determined",
            Self::AllOut(AllOut::Strong) => "All-Out Attack: strong",
            Self::AllOut(AllOut::Double) => "All-Out Attack: double",
            Self::MoveAndAttack => "Move and Attack",
            Self::Feint => "Feint",
            Self::Evaluate => "Evaluate",
            Self::Aim => "Aim",
            Self::Move => "Move",
            Self::Rest => "Rest",
            Self::Wait => "Wait",
            Self::Defend(None) => "Defend",
            Self::StandUp => "Stand up",
            Self::DoNothing => "Do Nothing",
        };
        title.to_owned()
    }
}

/// The fighter's score for this defence, if it is possible at all.
pub fn defence_score(fighter: &Fighter, kind: DefenceKind) -> Option<i32> {
    let sheet = fighter.sheet;
    match kind {
        DefenceKind::Dodge => Some(fighter.halved_when_low(sheet.dodge)),
        DefenceKind::Parry => sheet.attacks.iter().filter_map(|weapon| sheet.parry(weapon)).max(),
        DefenceKind::Block => sheet.block(),
    }
}

/// What a turn of making `weapon` ready again is called.
pub fn readying_verb(weapon: &Weapon) -> &'static str {
    if weapon.is_missile() { "Reload" } else { "Ready" }
}

//! Random fighters, as the keys of a fighter's table. None is one of the built-in roster.

use std::fmt::Write;

use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    Mook,
    Soldier,
    Hero,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Calling {
    Warrior,
    Beast,
    Archer,
    Caster,
    Healer,
    /// Slow, with a long and very heavy weapon.
    Brute,
}

const DAMAGE: [&str; 8] = ["1d", "1d+1", "1d+2", "1d+3", "2d", "2d+1", "2d+2", "2d+3"];

pub fn any_calling(random: &mut Random) -> Calling {
    use Calling::{Archer, Beast, Caster, Warrior};
    random.weighted(&[(11, Warrior), (1, Beast), (3, Archer), (3, Caster)])
}

pub fn fighter(random: &mut Random, rank: Rank, calling: Calling) -> String {
    let grade = rank as i32;
    let [st, dx, ht] =
        [9 + 2 * grade, 10 + grade, 10 + grade / 2].map(|least| least + random.within(0..=2));
    let die = random.weighted(&[(3, "d4"), (12, "d6"), (3, "d8"), (1, "d10"), (1, "none")]);
    let is_in_front =
        matches!(calling, Calling::Warrior | Calling::Beast | Calling::Healer | Calling::Brute);
    let dr = if is_in_front {
        random.within(grade.min(1)..=3 + 2 * grade.min(1) + grade / 2)
    } else {
        random.within(0..=2)
    };
    let mut text = format!("st = {st}\ndx = {dx}\nht = {ht}\ndr = {dr}\nstamina_die = '{die}'\n");
    let mut maybe =
        |chance, line: &str| text.extend(random.chance(chance).then(|| format!("{line}\n")));
    maybe(0.3, if rank == Rank::Hero { "tags = ['heavy', 'leader']" } else { "tags = ['heavy']" });
    maybe(0.15, "fitness = 'fit'");
    maybe(0.05, "high_pain_threshold = true");
    maybe(0.15, &format!("hp = {}", st + 5));
    let restores = if calling == Calling::Caster { "fp" } else { "hp" };
    maybe(
        0.12,
        &format!("potions = [{{ name = 'Potion', restores = '{restores}', amount = '2d' }}]"),
    );

    let skill = 10 + 2 * grade + random.within(0..=3);
    let damage = DAMAGE[random.within(2 * grade..=4 + 3 * grade / 2) as usize];
    let kind = random.one_of(&["cut", "cut", "cr", "imp"]);
    let blow = format!("name = 'Blow', skill = {skill}, damage = '{damage} {kind}'");
    let sidearm = if random.chance(0.25) {
        format!("{{ {blow} }}")
    } else {
        format!("{{ name = 'Knife', skill = {}, damage = '1d cut' }}", 10 + grade)
    };
    let _ = match calling {
        Calling::Warrior => {
            let shield =
                format!("shield = {{ skill = {}, bonus = {} }}\n", skill - 2, random.within(1..=2));
            let manner =
                random.weighted(&[(7, ""), (2, ", reach = 2"), (1, ", unbalanced = true")]);
            writeln!(
                text,
                "{}attacks = [{{ {blow}{manner} }}]",
                if random.chance(0.2 + 0.25 * f64::from(grade)) { &shield } else { "" }
            )
        }
        Calling::Brute => {
            let manner = random.weighted(&[(3, ""), (1, ", unready_after_attack = true")]);
            let damage = format!("3d+{} cr", random.within(1..=3 + 2 * grade));
            let blow = format!("name = 'Club', skill = {skill}, damage = '{damage}', reach = 2");
            writeln!(text, "attacks = [{{ {blow}{manner} }}]")
        }
        Calling::Healer => {
            let cost = random.within(2..=4);
            let cure =
                format!("skill = {}, cost = {cost}, range = 1, heals = '{}'", skill + 1, 2 * cost);
            writeln!(text, "attacks = [{{ {blow} }}]\nspells = [{{ name = 'Cure', {cure} }}]")
        }
        Calling::Beast => {
            writeln!(
                text,
                "move = {}\nattacks = [{{ {blow}, parries = false }}]",
                random.within(3..=10)
            )
        }
        Calling::Archer => {
            let damage = DAMAGE[random.within(0..=1 + grade) as usize];
            let accuracy = random.within(1..=3);
            let shot =
                format!("name = 'Bow', skill = {}, damage = '{damage} imp', range = 25", skill + 1);
            let reload = random.within(1..=2);
            writeln!(
                text,
                "attacks = [{{ {shot}, accuracy = {accuracy}, reload = {reload} }}, {sidearm}]"
            )
        }
        Calling::Caster => {
            writeln!(text, "attacks = [{sidearm}]\nspells = [{}]", spells(random, skill + 1))
        }
    };
    text
}

fn spells(random: &mut Random, skill: i32) -> String {
    let cost = random.within(1..=4);
    let range = random.within(8..=16);
    let psionic = random.chance(0.3);
    let damage = DAMAGE[random.within(cost..=3 + cost) as usize];
    let bolt =
        format!("cost = {cost}, range = {range}, psionic = {psionic}, damage = '{damage} burn'");
    let other =
        random.one_of(&["cost = 2, range = 2, heals = '1d+2'", "cost = 1, range = 6, shoves = 2"]);
    format!(
        "{{ name = 'Bolt', skill = {skill}, {bolt} }}, {{ name = 'Other', skill = {skill}, {other} }}"
    )
}

//! Elementals fight in lanes, one against one, casting in turn. HP and damage are in hundredths.

use super::{Element, Elemental, Origin, Spell};
use crate::{
    Card, Deck, Dice, Outcome, Playable, Side,
    log::{Entry, Log},
};

const BASIS_POINTS: u32 = 10_000;

/// Every lane is fought, and the side that wins most of them wins. Turns and HP left are summed.
pub(crate) fn duel<C: Playable>(
    [first, second]: [&Deck<C>; 2],
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    let (mut total, mut lead) = (Outcome::default(), 0);
    for (slot, (ours, theirs)) in (0..).zip(first.0.iter().zip(&second.0)) {
        let (Card::Elemental(ours), Card::Elemental(theirs)) =
            (ours.card.card(), theirs.card.card())
        else {
            continue;
        };
        if first.0.len() > 1 {
            log.record(Entry::Lane { number: slot + 1 });
        }
        let Outcome { winner, turns, hp_left, .. } = lane([ours, theirs], slot, dice, log);
        lead += if winner == Some(Side::First) { 1 } else { -1 };
        total.turns += turns;
        total.hp_left = [total.hp_left[0] + hp_left[0], total.hp_left[1] + hp_left[1]];
    }
    Outcome { winner: Some(if lead > 0 { Side::First } else { Side::Second }), ..total }
}

/// Needs no turn limit: every spell does damage, so the fight always ends.
fn lane(origins: [&Origin; 2], slot: u8, dice: &mut Dice, log: &mut impl Log) -> Outcome {
    let cards = [origins[0].roll(), origins[1].roll()];
    let mut hp = [cards[0].hp * 100, cards[1].hp * 100];
    let best_spells = [
        two_best_spells(&cards[0], cards[1].primary()),
        two_best_spells(&cards[1], cards[0].primary()),
    ];
    for side in Side::BOTH {
        let card = Card::Elemental(*origins[side.index()]);
        log.record(Entry::Enters { side, slot, card, hp: hp[side.index()], polymorph: false });
    }

    let (mut side, mut turns) = (Side::roll(dice), 0_u16);
    loop {
        let (spell, power) = best_spells[side.index()][usize::from(turns / 2 % 2)];
        turns += 1;
        log.record(Entry::Turn { number: turns });
        let varied = power * (9_700 + dice.below(601)) / BASIS_POINTS;
        let critical = dice.below(BASIS_POINTS) < cards[side.index()].crit_chance_bp;
        let damage = varied << u32::from(critical);

        let foe = side.other();
        let hp_left = hp[foe.index()].saturating_sub(damage);
        hp[foe.index()] = hp_left;
        log.record(Entry::Casts { side, spell, damage, critical, hp_left });
        if hp_left == 0 {
            log.record(Entry::Faints { side: foe });
            return Outcome { winner: Some(side), turns, hp_left: hp, fame: 0 };
        }
        side = foe;
    }
}

/// The two spells that do most to `foe`, with their damage. A caster uses its best spell but can't
/// repeat one, so it alternates between these. A lone spell fills both places.
fn two_best_spells(caster: &Elemental, foe: Element) -> [(Spell, u32); 2] {
    let (mut best, mut second) = ((caster.spells[0], 0), None);
    for &spell in &caster.spells {
        let option = (spell, damage(caster, spell, foe));
        if option.1 > best.1 {
            second = Some(best).filter(|&(_, damage)| damage > 0);
            best = option;
        } else if second.is_none_or(|(_, damage)| option.1 > damage) {
            second = Some(option);
        }
    }
    [best, second.unwrap_or(best)]
}

fn damage(caster: &Elemental, spell: Spell, foe: Element) -> u32 {
    let plain = caster.attack_hundredths
        * (3 + u32::from(spell.rank))
        * (BASIS_POINTS + caster.element_bonus_bp)
        / BASIS_POINTS;
    if spell.element.beats() == foe {
        plain * (BASIS_POINTS + caster.strength_bp) / BASIS_POINTS
    } else if foe.beats() == spell.element {
        plain * (BASIS_POINTS - caster.weakness_bp) / BASIS_POINTS
    } else {
        plain
    }
}

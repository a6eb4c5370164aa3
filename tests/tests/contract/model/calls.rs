//! Random calls, biased so that many are legal and many are not.

use super::plain::Plain;
use crate::{
    crafting::{evolvable, fusable},
    support::{PLANCK, squad},
};
use chimera_client::{Message, Signer, messages};
use chimera_play::calls::Payment;
use chimera_rules::{Deck, Dice, Set, Sha2, protocol::*};
use chimera_tests::{Hand, World};

/// A message, and the model's verdict: `None` if the contract must refuse it.
pub type Call = (Message<Vec<u8>>, Option<()>);

pub struct Chooser<'a> {
    pub world: &'a World,
    pub players: [&'a Signer; 3],
    pub dice: Dice,
    /// Nobody settles while the beacon is silent.
    pub is_beacon_silent: bool,
}

impl<'a> Chooser<'a> {
    /// A caller and a message. It is applied to `model`, which is spoiled if the verdict is `None`.
    pub fn next(
        &mut self,
        step: usize,
        model: &mut Plain,
    ) -> (&'a Signer, Message<Vec<u8>>, Option<()>) {
        // The first calls order cards for everyone, so that few decks are refused for want of any.
        if let Some(&(set, count)) =
            [(Set::Natomon, 4), (Set::Elemental, 14), (Set::Gabimon, 2)].get(step / 3)
        {
            let signer = self.players[step % 3];
            return (
                signer,
                messages::mint(set, count).into_raw(),
                model.mint(signer.address(), set, count),
            );
        }
        let signer = self.players[self.below(3)];
        let (mut message, mut verdict) = self.call(signer, model);
        if self.dice.chance(4) && message.label != "sponsor" {
            let due = match message.value {
                Payment::Exact(amount) => amount,
                Payment::Quoted(purchase) => model.settings.cost(purchase).unwrap_or(0),
                Payment::Entry { kind, side, stake } => {
                    model.settings.purse(kind, stake).payment(side)
                }
            };
            (message, verdict) = (message.paying(due + PLANCK), None);
        }
        (signer, message, verdict)
    }

    fn call(&mut self, signer: &Signer, model: &mut Plain) -> Call {
        let (by, other) = (signer.address(), self.players[self.below(3)].address());
        let (set, money) =
            (Set::ALL[self.below(3)], self.below(4) as Amount * (TOKEN / 3 / PLANCK * PLANCK));
        let card = self.card(model, |_, record| record.owner == by);
        if model.is_drawing() && self.dice.chance(25) {
            return self.trade_a_gabimon(by, model);
        }
        let settling = if self.is_beacon_silent { 0 } else { 20 };
        let refunding = if model.overdue() > 86_400 { 100 } else { 1 };
        let odds = [9, settling, 4, 4, 4, 5, 2, 2, 6, 6, 80, refunding, 2, 4, 5, 2, 3, 4, 6, 13];
        match self.dice.pick(&odds) {
            0 => {
                let count = [0, 21, 1, 2, 3, 4, 5, 5][self.below(8)];
                (messages::mint(set, count).into_raw(), model.mint(by, set, count))
            }
            1 => {
                let round = model.queue.front().map_or(1, |head| head.round)
                    + u64::from(self.dice.chance(5));
                let (signature, limit) = (self.world.beacon.sign(round), 1 + self.dice.below(3));
                let seed_of = |id| request_seed::<Sha2>(&signature, self.world.game.address(), id);
                (
                    messages::settle(round, signature, limit).into_raw(),
                    model.settle(by, round, limit, seed_of),
                )
            }
            2 => {
                let ids = self.ingredients(model, by, fusable);
                (messages::fuse(ids).into_raw(), model.craft(by, &ids))
            }
            3 => {
                let ids = self.ingredients(model, by, evolvable);
                (messages::evolve(ids).into_raw(), model.craft(by, &ids))
            }
            4 => {
                let deck = self.deck(model, by, Set::Natomon, 1);
                (messages::challenge(&deck).into_raw(), model.challenge(by, &deck))
            }
            5 => {
                let card =
                    self.card(model, |_, record| record.owner == by || record.approved == Some(by));
                (messages::transfer(other, card).into_raw(), model.transfer(by, other, card))
            }
            6 => (
                messages::approve(other, Some(card), true).into_raw(),
                model.approve_one(by, other, card),
            ),
            7 => {
                let approved = self.dice.chance(50);
                (
                    messages::approve(other, None, approved).into_raw(),
                    model.approve_all(by, other, approved),
                )
            }
            8 => {
                let price = self.dice.chance(85).then_some(money);
                (messages::offer(card, price).into_raw(), model.offer(by, card, price))
            }
            9 => {
                let card = self.card(model, |_, record| record.price.is_some());
                let stale = Listing { price: money, wear: 0 };
                let seen = model.listing(card).filter(|_| self.dice.chance(85)).unwrap_or(stale);
                (messages::buy(card, seen).into_raw(), model.buy(by, card, seen))
            }
            10 => self.call_contest(by, model),
            11 => {
                let limit = 1 + self.dice.below(3);
                (messages::refund(limit).into_raw(), model.refund(limit))
            }
            12 => {
                model.pot += money;
                (messages::sponsor(money).into_raw(), (money > 0).then_some(()))
            }
            13 => (messages::request_draw().into_raw(), model.request_draw(by)),
            14 => (messages::withdraw().into_raw(), model.withdraw(by)),
            15 => {
                let to = self.someone_or_nobody();
                (messages::withdraw_to(to).into_raw(), model.withdraw_to(by, to))
            }
            16 => {
                let name = ["Ash", "Misty", "", "Team Rocket"][self.below(4)];
                (messages::set_name(name).into_raw(), model.set_name(by, name))
            }
            17 => {
                let count = self.below(5);
                let offer = |_| Offer {
                    id: self.card(model, |_, record| record.owner == by),
                    price: self.dice.chance(90).then_some(TOKEN),
                };
                let offers = Vec::from_iter((0..count).map(offer));
                (messages::offer_many(&offers).into_raw(), model.offer_many(by, &offers))
            }
            18 => {
                let fighters = if set == Set::Elemental && self.dice.chance(90) { 3 } else { 1 };
                let deck = self.deck(model, by, set, fighters);
                (messages::enter_ladder(set, &deck).into_raw(), model.enter_ladder(by, set, &deck))
            }
            _ => self.call_erc721(by, model),
        }
    }

    /// Left to chance, too few offers and sales would meet a draw.
    fn trade_a_gabimon(&mut self, by: Address, model: &mut Plain) -> Call {
        let card = self.card(model, |_, record| {
            let is_for_sale = record.price.is_some();
            let can_trade = if record.owner == by { !is_for_sale } else { is_for_sale };
            record.card.set() == Set::Gabimon && can_trade
        });
        match model.listing(card) {
            Some(seen) => (messages::buy(card, seen).into_raw(), model.buy(by, card, seen)),
            None => {
                (messages::offer(card, Some(TOKEN)).into_raw(), model.offer(by, card, Some(TOKEN)))
            }
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.dice.below(bound as u32) as usize
    }

    pub fn someone_or_nobody(&mut self) -> Address {
        let player = self.players.get(self.dice.below(4) as usize);
        player.map(|signer| signer.address()).unwrap_or_default()
    }

    /// Usually one of `suitable`, and otherwise any number below `bound`.
    pub fn usually(&mut self, suitable: Vec<usize>, bound: usize) -> usize {
        if !suitable.is_empty() && self.dice.chance(90) {
            suitable[self.below(suitable.len())]
        } else {
            self.below(bound)
        }
    }

    pub fn card(&mut self, model: &Plain, suits: impl Fn(CardId, &CardRecord) -> bool) -> CardId {
        let suitable = model.cards.iter().filter(|(id, record)| suits(**id, record));
        self.usually(suitable.map(|(&id, _)| id as usize).collect(), model.last_card as usize + 3)
            as CardId
    }

    fn own(&mut self, model: &Plain, by: Address, set: Set) -> CardId {
        self.card(model, |_, record| record.owner == by && record.card.set() == set)
    }

    /// Usually the cards that `choose` finds among a player's Elementals, and otherwise any of them.
    fn ingredients<const N: usize>(
        &mut self,
        model: &Plain,
        by: Address,
        choose: fn(&mut Hand) -> anyhow::Result<[CardId; N]>,
    ) -> [CardId; N] {
        let own =
            model.cards.iter().filter(|(_, it)| it.owner == by && it.card.set() == Set::Elemental);
        let found = choose(&mut Hand(own.map(|(&id, record)| record.entrant(id)).collect())).ok();
        let found = found.filter(|_| self.dice.chance(80));
        found.unwrap_or_else(|| [(); N].map(|()| self.own(model, by, Set::Elemental)))
    }

    pub fn deck(&mut self, model: &Plain, by: Address, set: Set, fighters: usize) -> Deck<CardId> {
        let mut deck = squad((0..fighters).map(|_| self.own(model, by, set)));
        if set == Set::Natomon && self.dice.chance(15) {
            let is_item = |record: &CardRecord| {
                record.card.durability_left::<Sha2>(record.condition).is_some()
            };
            deck.0[0]
                .items
                .push(self.card(model, |_, record| record.owner == by && is_item(record)));
        }
        deck
    }
}

//! Random calls, biased so that many are legal and many are not.

use super::plain::Plain;
use crate::support::PLANCK;
use chimera_client::{Message, Signer, messages};
use chimera_play::calls::Payment;
use chimera_rules::{Deck, Dice, Set, Sha2, protocol::*};
use chimera_tests::World;

/// A message, and the model's verdict: `None` if the contract must refuse it.
pub type Call = (Message<Vec<u8>>, Option<()>);

pub struct Chooser<'a> {
    pub world: &'a World,
    pub players: [&'a Signer; 3],
    pub dice: Dice,
}

impl<'a> Chooser<'a> {
    /// A caller and a message. It is applied to `model`, which is spoiled if the verdict is `None`.
    pub fn next(&mut self, model: &mut Plain) -> (&'a Signer, Message<Vec<u8>>, Option<()>) {
        let signer = self.players[self.below(3)];
        let (mut message, mut verdict) = self.call(signer, model);
        if self.dice.chance(4) && message.label != "sponsor" {
            let due = match message.value {
                Payment::Exact(amount) => amount,
                Payment::Quoted(purchase) => model.settings.cost(purchase).unwrap_or(0),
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
        let odds = [10, 20, 4, 3, 4, 5, 2, 2, 6, 6, 8, 9, 8, 4, 2, 4, 4, 3, 2, 3, 1, 8, 4, 8];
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
                let ids = [(); 2].map(|()| self.own(model, by, Set::Elemental));
                (messages::fuse(ids).into_raw(), model.craft(by, &ids))
            }
            3 => {
                let ids = self.triplet(model, by).unwrap_or([card; 3]);
                (messages::evolve(ids).into_raw(), model.craft(by, &ids))
            }
            4 => {
                let deck = self.deck(model, by, Set::Natomon);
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
                let stale = Listing { price: money, prize: 0, wear: 0 };
                let seen = model.listing(card).filter(|_| self.dice.chance(85)).unwrap_or(stale);
                (messages::buy(card, seen).into_raw(), model.buy(by, card, seen))
            }
            10 => {
                let (deck, lifetime) = (self.deck(model, by, set), 100 * self.dice.below(6));
                let (terms, salt) = self.world.terms(signer, set, &deck, money);
                (
                    messages::open_duel(&terms, lifetime).into_raw(),
                    model.open(by, terms, deck, salt, lifetime),
                )
            }
            11 => {
                let index = self.duel(model, Some(false));
                let (set, stake) = model
                    .duels
                    .get(index)
                    .map_or((set, 0), |duel| (duel.terms.set, duel.terms.stake));
                let deck = self.deck(model, by, set);
                (
                    messages::accept_duel(index as u32 + 1, &deck, stake).into_raw(),
                    model.accept(by, index, &deck),
                )
            }
            12 => {
                let index = self.duel(model, Some(true));
                let secret = model.duels.get(index).map(|duel| (duel.deck.clone(), duel.salt));
                let (deck, mut salt) = secret.unwrap_or((Deck::single(card), [0; 32]));
                salt[31] ^= u8::from(self.dice.chance(10));
                (
                    messages::reveal_duel(index as u32 + 1, &deck, salt).into_raw(),
                    model.reveal(index, salt),
                )
            }
            13 => {
                let index = self.duel(model, None);
                (messages::close_duel(index as u32 + 1).into_raw(), model.close(index))
            }
            14 => {
                model.pot += money;
                (messages::sponsor(money).into_raw(), (money > 0).then_some(()))
            }
            15 => (messages::request_draw().into_raw(), model.request_draw(by)),
            16 => {
                let card = self
                    .card(model, |id, record| record.owner == by && model.prizes.contains_key(&id));
                (messages::claim(card).into_raw(), model.claim(by, card))
            }
            17 => (messages::withdraw().into_raw(), model.withdraw(by)),
            18 => {
                let to = self.someone_or_nobody();
                (messages::withdraw_to(to).into_raw(), model.withdraw_to(by, to))
            }
            19 => {
                let index = self.duel(model, Some(false));
                (messages::cancel_duel(index as u32 + 1).into_raw(), model.cancel(by, index))
            }
            20 => {
                let name = ["Ash", "Misty", "", "Team Rocket"][self.below(4)];
                (messages::set_name(name).into_raw(), model.set_name(by, name))
            }
            21 => self.offer_many(by, model),
            22 => self.claim_many(by, model),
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
    fn usually(&mut self, suitable: Vec<usize>, bound: usize) -> usize {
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

    fn triplet(&mut self, model: &Plain, by: Address) -> Option<[CardId; 3]> {
        let likeness = |id| {
            ["tier", "element"]
                .map(|key| model.cards.get(&id)?.card.attribute::<Sha2>(key.as_bytes()))
        };
        let wanted = likeness(self.own(model, by, Set::Elemental));
        let mut alike = model
            .cards
            .iter()
            .filter(|(id, record)| record.owner == by && likeness(**id) == wanted);
        Some([*alike.next()?.0, *alike.next()?.0, *alike.next()?.0])
    }

    fn deck(&mut self, model: &Plain, by: Address, set: Set) -> Deck<CardId> {
        let mut deck = Deck::single(self.own(model, by, set));
        if set == Set::Natomon && self.dice.chance(30) {
            let is_item = |record: &CardRecord| {
                record.card.durability_left::<Sha2>(record.condition).is_some()
            };
            deck.0[0]
                .items
                .push(self.card(model, |_, record| record.owner == by && is_item(record)));
        }
        deck
    }

    fn duel(&mut self, model: &Plain, accepted: Option<bool>) -> usize {
        let suitable = (0..model.duels.len()).filter(|&index| {
            let duel = &model.duels[index];
            duel.live && accepted.is_none_or(|accepted| accepted == duel.accepter.is_some())
        });
        self.usually(suitable.collect(), model.duels.len() + 1)
    }
}

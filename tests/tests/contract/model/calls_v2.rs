//! Random calls of the messages that protocol 2 added, ERC-721's among them.

use super::{calls::Chooser, plain::Plain};
use chimera_client::{Message, messages};
use chimera_rules::protocol::*;

type Call = (Message<Vec<u8>>, Option<()>);

impl Chooser<'_> {
    pub fn call_v2(&mut self, by: Address, model: &mut Plain) -> Call {
        match self.dice.pick(&[3, 7, 3, 2, 1, 7]) {
            0 => {
                let index = self.duel(model, Some(false));
                (messages::cancel_duel(index as u32 + 1).into_raw(), model.cancel(by, index))
            }
            1 => {
                let offers: Vec<_> = (0..self.below(5)).map(|_| self.offer(by, model)).collect();
                (messages::offer_many(&offers).into_raw(), model.offer_many(by, &offers))
            }
            2 => {
                let is_own = |id: &_| model.cards[id].owner == by;
                let mut ids: Vec<_> = model.prizes.keys().copied().filter(is_own).collect();
                ids.extend(self.dice.chance(20).then(|| self.card(model, |_, _| true)));
                (messages::claim_many(&ids).into_raw(), model.claim_many(by, &ids))
            }
            3 => {
                let to = self.someone_or_nobody();
                (messages::withdraw_to(to).into_raw(), model.withdraw_to(by, to))
            }
            4 => {
                let name = ["Ash", "Misty", "", "Team Rocket"][self.below(4)];
                (messages::set_name(name).into_raw(), model.set_name(by, name))
            }
            _ => self.call_erc721(by, model),
        }
    }

    fn call_erc721(&mut self, by: Address, model: &mut Plain) -> Call {
        let to = self.someone_or_nobody();
        let id = self.card(model, |_, record| record.owner == by || record.approved == Some(by));
        let owner = model.cards.get(&id).map(|record| record.owner);
        let from = owner.filter(|_| self.dice.chance(90)).unwrap_or(to);
        let (card, approved) = (&id.to_be_bytes()[..], self.dice.chance(50));
        match self.below(4) {
            0 => (
                solidity("transferFrom", 0x23b872dd, &[&from.0, &to.0, card]),
                model.transfer_from(by, [from, to], id),
            ),
            1 => (
                solidity("safeTransferFrom", 0x42842e0e, &[&from.0, &to.0, card]),
                model.transfer_from(by, [from, to], id),
            ),
            2 => {
                (solidity("approve", 0x095ea7b3, &[&to.0, card]), model.erc721_approve(by, to, id))
            }
            _ => (
                solidity("setApprovalForAll", 0xa22cb465, &[&to.0, &[approved.into()]]),
                model.set_approval_for_all(by, to, approved),
            ),
        }
    }

    fn offer(&mut self, by: Address, model: &Plain) -> Offer {
        let id = self.card(model, |_, record| record.owner == by);
        let prize = model.prizes.get(&id).copied().filter(|_| self.dice.chance(50));
        if self.dice.chance(90) {
            Offer::new(id, TOKEN, prize.unwrap_or(0))
        } else {
            Offer::withdrawn(id)
        }
    }

    fn someone_or_nobody(&mut self) -> Address {
        let player = self.players.get(self.dice.below(4) as usize);
        player.map(|signer| signer.address()).unwrap_or_default()
    }
}

fn solidity(label: &'static str, selector: u32, arguments: &[&[u8]]) -> Message<Vec<u8>> {
    let words = arguments.iter().flat_map(|bytes| [&vec![0; 32 - bytes.len()], *bytes].concat());
    let mut message = Message::raw(selector.to_be_bytes().into_iter().chain(words).collect(), 0);
    message.label = label;
    message
}

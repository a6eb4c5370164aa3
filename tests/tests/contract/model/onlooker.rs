//! What someone knows who reads only ERC-721's logs and the names that were announced.

use super::plain::Plain;
use crate::support::{metadata_updates, raw_events};
use anyhow::Result;
use chimera_client::Head;
use chimera_play::Event;
use chimera_rules::protocol::{Address, CardId};
use chimera_tests::World;
use std::collections::{BTreeMap, BTreeSet};

const TRANSFER: &str = "ddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef";
const APPROVAL: &str = "8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925";
const APPROVAL_FOR_ALL: &str = "17307eab39ab6107e8899845ad3d59bd9653f200f220920489ca2b5937696c31";

#[derive(Default)]
pub struct Onlooker {
    /// Each card's owner, and its approved address or zero.
    cards: BTreeMap<CardId, [Address; 2]>,
    operators: BTreeSet<(Address, Address)>,
    names: BTreeMap<Address, String>,
}

impl Onlooker {
    pub async fn watch(&mut self, world: &World, block: Head) -> Result<()> {
        let mut changed = Vec::new();
        for (_, event) in world.chain().block_log(world.game.address(), block.number).await?.events
        {
            match event {
                Event::Named { account, name } => _ = self.names.insert(account, name),
                Event::ConditionChanged { id, .. } => changed.push(id),
                _ => {}
            }
        }
        let bytes = raw_events(world, block.hash).await?;
        assert_eq!(metadata_updates(&bytes), changed);
        let topics =
            [TRANSFER, APPROVAL, APPROVAL_FOR_ALL].map(|topic| hex::decode(topic).unwrap());
        for (start, word) in bytes.windows(32).enumerate() {
            let Some(kind) = topics.iter().position(|topic| topic == word) else { continue };
            let address = |at: usize| Address(bytes[start + at..][..20].try_into().unwrap());
            let (first, second) = (address(44), address(76));
            let id = || CardId::from_be_bytes(bytes[start + 124..][..4].try_into().unwrap());
            match kind {
                0 => self.transfer(first, second, id()),
                1 => assert_eq!(self.cards.insert(id(), [first, second]).unwrap()[0], first),
                // Its data comes before the count of its topics, and ends in the flag.
                _ if bytes[start - 2] == 1 => _ = self.operators.insert((first, second)),
                _ => _ = self.operators.remove(&(first, second)),
            }
        }
        Ok(())
    }

    fn transfer(&mut self, from: Address, to: Address, id: CardId) {
        let nobody = Address::default();
        assert_eq!(self.cards.remove(&id).map_or(nobody, |[owner, _]| owner), from);
        self.cards.extend((to != nobody).then_some((id, [to, nobody])));
    }

    pub fn compare(&self, model: &Plain, when: &str) {
        let cards = model.cards.iter();
        let cards = cards.map(|(&id, card)| (id, [card.owner, card.approved.unwrap_or_default()]));
        assert_eq!(self.cards, cards.collect(), "{when}");
        assert_eq!((&self.operators, &self.names), (&model.operators, &model.names), "{when}");
    }
}

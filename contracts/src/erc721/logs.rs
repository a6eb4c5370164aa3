//! ERC-721's events, as Ethereum's tools read them.
//!
//! Each is declared to ink! only so that the metadata lists it, because polkadot.js throws on an
//! unlisted event. The labels differ from PSP34's, so that a program which goes by label counts
//! each change once. A log always follows one of the game's own events, which has already emitted the block's
//! link.

use super::abi::{self, Word};
use crate::{events::signature, host::raw};
use chimera_rules::protocol::{Address, CardId};

/// ERC-721's `Transfer(address,address,uint256)`. All three arguments are topics.
#[ink::event(
    signature_topic = "0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef"
)]
pub struct Erc721Transfer {}

/// ERC-721's `Approval(address,address,uint256)`. All three arguments are topics.
#[ink::event(
    signature_topic = "0x8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925"
)]
pub struct Erc721Approval {}

/// ERC-721's `ApprovalForAll(address,address,bool)`. The addresses are topics, and the `bool` is
/// the data.
#[ink::event(
    signature_topic = "0x17307eab39ab6107e8899845ad3d59bd9653f200f220920489ca2b5937696c31"
)]
pub struct Erc721ApprovalForAll {}

/// ERC-4906's `MetadataUpdate(uint256)`. The id is the data.
#[ink::event(
    signature_topic = "0xf8e1a15aba9398e019f0b49df1a4fde98ee17ae345cb5f6b5e2c27f5033e8ce7"
)]
pub struct Erc4906MetadataUpdate {}

pub fn metadata_update(id: CardId) {
    raw::log(&[signature::<Erc4906MetadataUpdate>()], &abi::number(id));
}

pub fn transfer(from: Option<Address>, to: Option<Address>, id: CardId) {
    raw::log(&[signature::<Erc721Transfer>(), or_zero(from), or_zero(to), abi::number(id)], &[]);
}

pub fn approval(owner: Address, approved: Option<Address>, id: CardId) {
    let owner = abi::address(owner);
    raw::log(&[signature::<Erc721Approval>(), owner, or_zero(approved), abi::number(id)], &[]);
}

pub fn approval_for_all(owner: Address, operator: Address, approved: bool) {
    let topics = [signature::<Erc721ApprovalForAll>(), abi::address(owner), abi::address(operator)];
    raw::log(&topics, &abi::number(approved.into()));
}

fn or_zero(address: Option<Address>) -> Word {
    abi::address(address.unwrap_or_default())
}

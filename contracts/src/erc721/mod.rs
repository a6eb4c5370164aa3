//! ERC-721, with its metadata extension, ERC-4906 and ERC-165, as a thin layer over `ownership.rs`.
//!
//! These functions use Solidity's ABI. ink! can serve both ABIs, but then compiles every codec and
//! event twice, and every call pays for the code's size. So each function here reads its own
//! arguments, and ends the call itself. That skips ink!'s write of [`Game::status`], so a function
//! that changes anything must call [`Game::save_root`].

mod abi;
pub mod logs;

use crate::{
    game::Game,
    host::{self, Reentry, raw},
    ownership::TransferRefusal,
};
use abi::{Arguments, Selector, Word};
use alloc::vec::Vec;
use chimera_rules::protocol::{Address, CardId, CardRecord};

const NAME: &str = "Chimera";
const SYMBOL: &str = "CHIMERA";

const ERC165: Selector = 0x01ff_c9a7_u32.to_be_bytes();
const ERC721: Selector = 0x80ac_58cd_u32.to_be_bytes();
const ERC721_METADATA: Selector = 0x5b5e_139f_u32.to_be_bytes();
const ERC4906: Selector = 0x4906_4906_u32.to_be_bytes();
/// The selector of `onERC721Received(address,address,uint256,bytes)`. A receiver returns this
/// selector to accept a card.
const ON_RECEIVED: Selector = 0x150b_7a02_u32.to_be_bytes();

/// The selectors of ERC-6093's errors. The standard's names start with `ERC721`, as in
/// `ERC721InvalidOwner`.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Refusal {
    /// `(address owner)`
    InvalidOwner = 0x89c6_2b64,
    /// `(uint256 tokenId)`
    NonexistentToken = 0x7e27_3289,
    /// `(address sender, uint256 tokenId, address owner)`
    IncorrectOwner = 0x6428_3d7b,
    /// `(address sender)`
    InvalidSender = 0x73c6_ac6e,
    /// `(address receiver)`
    InvalidReceiver = 0x64a0_ae92,
    /// `(address operator, uint256 tokenId)`
    InsufficientApproval = 0x177e_802f,
    /// `(address approver)`
    InvalidApprover = 0xa9fb_f51f,
    /// `(address operator)`
    InvalidOperator = 0x5b08_ba18,
}

/// `supportsInterface(bytes4 interfaceId) returns (bool)`
pub fn supports_interface() -> ! {
    let asked = Arguments::read().word(0);
    let is_supported =
        [ERC165, ERC721, ERC721_METADATA, ERC4906].map(abi::selector).contains(&asked);
    raw::finish(&abi::number(is_supported.into()))
}

/// `name() returns (string)`
pub fn name() -> ! {
    finish_with_text(NAME.as_bytes())
}

/// `symbol() returns (string)`
pub fn symbol() -> ! {
    finish_with_text(SYMBOL.as_bytes())
}

/// `tokenURI(uint256 tokenId) returns (string)`. The URI is empty if the game was given no base.
pub fn token_uri(game: &Game) -> ! {
    let (id, _) = token(game, Arguments::read().word(0));
    let mut uri = game.base_uri.get().unwrap_or_default().into_bytes();
    if !uri.is_empty() {
        append_decimal(&mut uri, id);
        uri.extend_from_slice(b"/metadata.json");
    }
    finish_with_text(&uri)
}

/// `balanceOf(address owner) returns (uint256)`
pub fn balance_of(game: &Game) -> ! {
    let owner = Arguments::read().address(0);
    if owner == Address::default() {
        refuse(Refusal::InvalidOwner, &[abi::address(owner)]);
    }
    raw::finish(&abi::number(game.account(&owner).cards))
}

/// `ownerOf(uint256 tokenId) returns (address)`
pub fn owner_of(game: &Game) -> ! {
    let (_, record) = token(game, Arguments::read().word(0));
    raw::finish(&abi::address(record.owner))
}

/// `getApproved(uint256 tokenId) returns (address)`
pub fn get_approved(game: &Game) -> ! {
    let (_, record) = token(game, Arguments::read().word(0));
    raw::finish(&abi::address(record.approved.unwrap_or_default()))
}

/// `isApprovedForAll(address owner, address operator) returns (bool)`
pub fn is_approved_for_all(game: &Game) -> ! {
    let arguments = Arguments::read();
    let is_operator = game.is_operator(arguments.address(0), arguments.address(1));
    raw::finish(&abi::number(is_operator.into()))
}

/// `approve(address approved, uint256 tokenId)`. The zero address withdraws the card's approval.
pub fn approve(game: &mut Game) -> ! {
    let (arguments, caller) = (Arguments::read(), host::caller());
    let approved = arguments.address(0);
    let (id, record) = token(game, arguments.word(1));
    if !game.acts_for(record.owner, caller) {
        refuse(Refusal::InvalidApprover, &[abi::address(caller)]);
    }
    let grant = approved != Address::default();
    // PSP34's event for a withdrawn approval names the operator who lost it.
    let operator = if grant { approved } else { record.approved.unwrap_or_default() };
    game.set_approval(id, record, operator, grant);
    game.save_root();
    raw::finish(&[])
}

/// `setApprovalForAll(address operator, bool approved)`
pub fn set_approval_for_all(game: &mut Game) -> ! {
    let arguments = Arguments::read();
    let (operator, approved) = (arguments.address(0), arguments.boolean(1));
    if operator == Address::default() {
        refuse(Refusal::InvalidOperator, &[abi::address(operator)]);
    }
    game.set_operator(operator, approved);
    game.save_root();
    raw::finish(&[])
}

/// `transferFrom(address from, address to, uint256 tokenId)`
pub fn transfer_from(game: &mut Game) -> ! {
    transfer(game, &Arguments::read());
    raw::finish(&[])
}

/// `safeTransferFrom(address from, address to, uint256 tokenId)`
pub fn safe_transfer_from(game: &mut Game) -> ! {
    transfer_safely(game, &Arguments::read(), &[])
}

/// `safeTransferFrom(address from, address to, uint256 tokenId, bytes data)`
pub fn safe_transfer_from_with_data(game: &mut Game) -> ! {
    let arguments = Arguments::read();
    transfer_safely(game, &arguments, arguments.bytes(3))
}

/// The receiver may call back into this contract. That is safe because the transfer is already
/// stored and logged, and storage is not touched after the hook, so the receiver's calls act as if
/// they had been sent next.
fn transfer_safely(game: &mut Game, arguments: &Arguments, data: &[u8]) -> ! {
    transfer(game, arguments);
    let to = arguments.address(1);
    if raw::has_code(to) {
        let (operator, from, id) =
            (abi::address(host::caller()), arguments.word(0), arguments.word(2));
        let mut input = ON_RECEIVED.to_vec();
        abi::append_with_bytes(&mut input, &[operator, from, id], data);
        // A buffer of zeros would pad a 4-byte answer into a valid acceptance.
        let mut answer = [u8::MAX; 32];
        let succeeded = raw::call(to, &input, &mut answer, Reentry::Allowed);
        if !succeeded || answer != abi::selector(ON_RECEIVED) {
            refuse(Refusal::InvalidReceiver, &[abi::address(to)]);
        }
    }
    raw::finish(&[])
}

/// Moves the card that `from`, `to` and `tokenId` name, and stores everything.
fn transfer(game: &mut Game, arguments: &Arguments) {
    let (from, to, token_id) = (arguments.address(0), arguments.address(1), arguments.word(2));
    let (id, record) = token(game, token_id);
    match game.transfer(id, &record, to) {
        Err(TransferRefusal::NotApproved | TransferRefusal::DrawPending) => {
            refuse(Refusal::InsufficientApproval, &[abi::address(host::caller()), token_id])
        }
        Err(TransferRefusal::BadRecipient) => refuse(Refusal::InvalidReceiver, &[abi::address(to)]),
        Err(TransferRefusal::NotOpenYet) => refuse(Refusal::InvalidSender, &[abi::address(from)]),
        // The card has moved by now, and the refusal reverts that.
        Ok(()) if from != record.owner => {
            let owner = abi::address(record.owner);
            refuse(Refusal::IncorrectOwner, &[abi::address(from), token_id, owner])
        }
        Ok(()) => game.save_root(),
    }
}

#[inline(never)]
fn token(game: &Game, token_id: Word) -> (CardId, CardRecord) {
    let found = abi::to_number(&token_id).and_then(|id| Some((id, game.card(id).ok()?)));
    found.unwrap_or_else(|| refuse(Refusal::NonexistentToken, &[token_id]))
}

#[inline(never)]
fn refuse(refusal: Refusal, fields: &[Word]) -> ! {
    raw::revert(&[&(refusal as u32).to_be_bytes(), fields.as_flattened()].concat())
}

#[inline(never)]
fn finish_with_text(text: &[u8]) -> ! {
    let mut output = Vec::new();
    abi::append_with_bytes(&mut output, &[], text);
    raw::finish(&output)
}

/// Avoids `core::fmt`, which is large: every call pays for the code's size.
fn append_decimal(text: &mut Vec<u8>, number: u32) {
    if number >= 10 {
        append_decimal(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

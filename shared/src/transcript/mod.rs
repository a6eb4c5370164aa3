//! A match's moves, as the two players pass them to each other.
//!
//! A step is three messages: one side **seals** its move, the other **answers** in the open, and the
//! first **unseals**. Message `i` is sent by side `i mod 2`, so the roles swap every step.

#[cfg(feature = "signatures")]
mod native;
mod proof;

#[cfg(feature = "signatures")]
pub use native::Native;
pub use proof::{Cryptography, Proof, Signature, Verifier};

use crate::{
    Deck, Dice, Playable, Seed, Side,
    log::Log,
    natomon::{Battle, Choice, MAX_STEPS},
};
use alloc::vec::Vec;
use codec::{Decode, Encode, Input};
use scale_info::TypeInfo;

/// A choice's byte, then a salt of 16 random bytes. The salt keeps a sealed move from being
/// guessed, and seeds the step's dice.
pub type Move = [u8; MOVE_BYTES];
/// A hash that binds a side to its move without showing it.
pub type Seal = [u8; SEAL_BYTES];

const MOVE_BYTES: usize = 17;
const SEAL_BYTES: usize = 32;
const STEP_BYTES: usize = 2 * MOVE_BYTES;
/// An honest player signs nothing after the fight's end, so a proof has at most one message more
/// than the longest fight. This limit leaves room for that message, and keeps a call within ink!'s
/// buffer.
pub const MAX_TRANSCRIPT_BYTES: usize = (MAX_STEPS as usize + 2) * STEP_BYTES;

pub fn new_move(choice: Choice, salt: [u8; 16]) -> Move {
    let mut joined = [choice.to_byte(); MOVE_BYTES];
    joined[1..].copy_from_slice(&salt);
    joined
}

/// The side that sends the next message, after `length` messages.
pub const fn next_sender(length: u16) -> Side {
    if length.is_multiple_of(2) { Side::First } else { Side::Second }
}

const fn sealer(step: u16) -> Side {
    next_sender(3 * step)
}

/// A match's identity. Every hash includes it, so that a message of one match is worthless in
/// another.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Context(pub [u8; 32]);

impl Context {
    pub fn seal<C: Cryptography>(&self, step: u16, sealed: &Move) -> Seal {
        self.hash_step::<C>(b"chimera/seal", step, sealed)
    }

    /// The seed of a step's dice. `moves` has side 0's move first.
    pub fn seed<C: Cryptography>(&self, step: u16, moves: &[u8; STEP_BYTES]) -> Seed {
        Seed::from_hash(self.hash_step::<C>(b"chimera/seed", step, moves))
    }

    /// What the sender of a transcript's last message signs.
    pub fn digest<C: Cryptography>(&self, transcript: &Transcript) -> [u8; 32] {
        C::keccak256(&[&b"chimera/sign"[..], &self.0, &transcript.0].concat())
    }

    fn hash_step<C: Cryptography>(&self, tag: &[u8; 12], step: u16, moves: &[u8]) -> [u8; 32] {
        const HEAD: usize = 12 + 32 + 2;
        let mut input = [0; HEAD + STEP_BYTES];
        input[..12].copy_from_slice(tag);
        input[12..44].copy_from_slice(&self.0);
        input[44..HEAD].copy_from_slice(&step.to_le_bytes());
        input[HEAD..HEAD + moves.len()].copy_from_slice(moves);
        C::keccak256(&input[..HEAD + moves.len()])
    }
}

/// Each finished step's two moves, side 0's first. Then any unfinished step's seal, and its answer.
///
/// The number of bytes alone tells whether the last step is finished, only sealed, or answered.
#[derive(Clone, Debug, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Transcript(Vec<u8>);

/// How far the current step has come.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Unfinished {
    NotBegun,
    Sealed,
    Answered,
}

impl Unfinished {
    const fn bytes(self) -> usize {
        match self {
            Self::NotBegun => 0,
            Self::Sealed => SEAL_BYTES,
            Self::Answered => SEAL_BYTES + MOVE_BYTES,
        }
    }

    fn of(bytes: usize) -> Option<Self> {
        let fits = |form: &Self| {
            bytes.checked_sub(form.bytes()).is_some_and(|steps| steps.is_multiple_of(STEP_BYTES))
        };
        [Self::NotBegun, Self::Sealed, Self::Answered].into_iter().find(fits)
    }
}

impl Transcript {
    /// `None` if no transcript has this many bytes.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let is_valid = bytes.len() <= MAX_TRANSCRIPT_BYTES && Unfinished::of(bytes.len()).is_some();
        is_valid.then_some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The number of messages, not of bytes.
    pub fn length(&self) -> u16 {
        3 * self.step() + self.unfinished() as u16
    }

    /// The current step's number, which is also how many steps are finished.
    pub fn step(&self) -> u16 {
        ((self.0.len() - self.unfinished().bytes()) / STEP_BYTES) as u16
    }

    /// Whether `side` has sent its move for the current step, sealed or open.
    pub fn has_move_of(&self, side: Side) -> bool {
        match self.unfinished() {
            Unfinished::NotBegun => false,
            Unfinished::Sealed => side == sealer(self.step()),
            Unfinished::Answered => true,
        }
    }

    /// The transcript after the next message, whose sender's move in this step is `own`. `None` if
    /// that message is an unseal and `own` is not the sealed move, or if the transcript is full.
    pub fn with_next<C: Cryptography>(&self, context: &Context, own: &Move) -> Option<Self> {
        let (step, seal) = (self.step(), context.seal::<C>(self.step(), own));
        let (finished, rest) = self.0.split_at(usize::from(step) * STEP_BYTES);
        Self::from_bytes(match (self.unfinished(), rest.strip_prefix(&seal), sealer(step)) {
            (Unfinished::NotBegun, ..) => [finished, &seal].concat(),
            (Unfinished::Sealed, ..) => [finished, rest, own].concat(),
            (Unfinished::Answered, answer, Side::First) => [finished, own, answer?].concat(),
            (Unfinished::Answered, answer, Side::Second) => [finished, answer?, own].concat(),
        })
    }

    /// The transcript as it stood one message earlier. An empty transcript stays empty.
    pub fn earlier<C: Cryptography>(&self, context: &Context) -> Self {
        let without = |bytes: usize| &self.0[..self.0.len() - bytes];
        Self(match (self.unfinished(), self.steps().last()) {
            (Unfinished::Answered, _) => without(MOVE_BYTES).to_vec(),
            (Unfinished::Sealed, _) => without(SEAL_BYTES).to_vec(),
            (Unfinished::NotBegun, None) => Vec::new(),
            (Unfinished::NotBegun, Some(last)) => {
                let (step, (moves, _)) = (self.step() - 1, last.as_chunks());
                let (sealed, answer) =
                    (&moves[sealer(step).index()], &moves[sealer(step).other().index()]);
                [without(STEP_BYTES), &context.seal::<C>(step, sealed), answer].concat()
            }
        })
    }

    /// Each finished step's choices and seed.
    pub fn moves<C: Cryptography>(
        &self,
        context: &Context,
    ) -> impl Iterator<Item = ([Choice; 2], Seed)> {
        (0..).zip(self.steps()).map(|(step, moves)| {
            let choices = [Choice::from_byte(moves[0]), Choice::from_byte(moves[MOVE_BYTES])];
            (choices, context.seed::<C>(step, moves))
        })
    }

    /// Plays the finished steps. Steps after the fight's end are ignored, because refusing them
    /// would let a loser spoil the winner's proof by adding a message.
    pub fn replay<C: Cryptography, P: Playable>(
        &self,
        context: &Context,
        decks: [&Deck<P>; 2],
        log: &mut impl Log,
    ) -> Battle {
        let mut battle = Battle::new(decks);
        for (choices, seed) in self.moves::<C>(context) {
            battle.step::<C>(choices, &mut Dice::new(seed), log);
        }
        battle
    }

    fn unfinished(&self) -> Unfinished {
        Unfinished::of(self.0.len()).unwrap_or(Unfinished::NotBegun)
    }

    fn steps(&self) -> &[[u8; STEP_BYTES]] {
        self.0[..usize::from(self.step()) * STEP_BYTES].as_chunks().0
    }
}

impl Decode for Transcript {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        Self::from_bytes(Decode::decode(input)?).ok_or_else(|| "not a transcript's length".into())
    }
}

//! The 13 special versions, in types that can hold only their 32 legal combinations.

use super::COPIES;
use arrayvec::ArrayVec;

named_enum! {
    /// A special version, as it is listed on a card.
    Version {
        Poisoned = "poisoned", Paralyzed = "paralyzed", Burnt = "burnt", Frozen = "frozen",
        Confused = "confused", Scared = "scared", Super = "super", Love = "love",
        Bronze = "bronze", Silver = "silver", Gold = "gold", Shiny = "shiny", Legendary = "legendary",
    }
}

named_enum! {
    /// A version that costs a point.
    Negative {
        Poisoned = "poisoned", Paralyzed = "paralyzed", Burnt = "burnt", Frozen = "frozen",
        Confused = "confused", Scared = "scared",
    }
}

named_enum! {
    /// A version that adds a point, and can't be Shiny.
    Positive { Super = "super", Love = "love" }
}

named_enum! {
    /// A version that adds 1, 2 or 3 points.
    Foil { Bronze = "bronze", Silver = "silver", Gold = "gold" }
}

/// What sets a copy apart from others of its species.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Finish {
    Plain,
    Negative(Negative),
    Positive(Positive),
    Foil(Foil),
    Shiny(Option<Foil>),
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Versions {
    pub legendary: bool,
    pub finish: Finish,
}

const LEGENDARY_BONUS: i32 = 10;
const SHINY_BONUS: i32 = 10;

impl Finish {
    pub(super) const fn of_copy(copy: u8) -> Self {
        match copy {
            0..60 => Self::Plain,
            60..114 => Self::Negative(Negative::ALL[(copy as usize - 60) / 9]),
            114..126 => Self::Positive(Positive::Super),
            126..138 => Self::Positive(Positive::Love),
            138..150 => Self::Foil(Foil::Bronze),
            150..158 => Self::Foil(Foil::Silver),
            158..162 => Self::Foil(Foil::Gold),
            162 => Self::Shiny(None),
            163 => Self::Shiny(Some(Foil::Bronze)),
            164 => Self::Shiny(Some(Foil::Silver)),
            165.. => Self::Shiny(Some(Foil::Gold)),
        }
    }

    const fn bonus(self) -> i32 {
        match self {
            Self::Plain => 0,
            Self::Negative(_) => -1,
            Self::Positive(_) => 1,
            Self::Foil(foil) => foil as i32 + 1,
            Self::Shiny(None) => SHINY_BONUS,
            Self::Shiny(Some(foil)) => SHINY_BONUS + Self::Foil(foil).bonus(),
        }
    }
}

impl Versions {
    /// The percentage points that these versions add to the card's chance in a battle.
    pub const fn bonus(self) -> i32 {
        self.finish.bonus() + LEGENDARY_BONUS * self.legendary as i32
    }

    /// The card's versions, in the order of [`Version::ALL`].
    pub fn list(self) -> ArrayVec<Version, 3> {
        let after = |first: Version, offset: usize| Some(Version::ALL[first as usize + offset]);
        let basic = match self.finish {
            Finish::Plain | Finish::Shiny(None) => None,
            Finish::Negative(negative) => after(Version::Poisoned, negative as usize),
            Finish::Positive(positive) => after(Version::Super, positive as usize),
            Finish::Foil(foil) | Finish::Shiny(Some(foil)) => after(Version::Bronze, foil as usize),
        };
        let shiny = matches!(self.finish, Finish::Shiny(_)).then_some(Version::Shiny);
        [basic, shiny, self.legendary.then_some(Version::Legendary)].into_iter().flatten().collect()
    }
}

/// Each copy's [`Versions::bonus`], in a species that is not legendary and in one that is.
pub(super) static BONUSES: [[i8; COPIES as usize]; 2] = {
    let (mut bonuses, mut copy) = ([[0; COPIES as usize]; 2], 0);
    while copy < COPIES as usize {
        let finish = Finish::of_copy(copy as u8);
        bonuses[0][copy] = Versions { legendary: false, finish }.bonus() as i8;
        bonuses[1][copy] = Versions { legendary: true, finish }.bonus() as i8;
        copy += 1;
    }
    bonuses
};

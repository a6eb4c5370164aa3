//! The contract's events and refusals, each as one type whatever protocol the game speaks.

mod event;
mod refusal;

pub use event::Event;
pub use refusal::Refusal;

/// Defines an enum with its own variants and those of today's `wire` enum, and the conversions both
/// ways. The compiler checks the list against the enum that it copies. `and` converts a variant
/// that is not copied as it is.
macro_rules! merged_enum {
    (
        $(#[$attribute:meta])* pub enum $name:ident { $($own:tt)* }
        from $wire:ident {
            $($variant:ident $(($only:ident: $only_type:ty))? $({ $($field:ident: $type:ty),+ })?,)+
        }
        $(and $other:pat => $converted:expr)?
    ) => {
        $(#[$attribute])*
        pub enum $name {
            $($own)*
            $($variant $(($only_type))? $({ $($field: $type),+ })?,)+
        }

        impl From<$wire> for $name {
            fn from(wire: $wire) -> Self {
                match wire {
                    $($other => $converted,)?
                    $($wire::$variant $(($only))? $({ $($field),+ })? => {
                        Self::$variant $(($only))? $({ $($field),+ })?
                    })+
                }
            }
        }

        impl TryFrom<$name> for $wire {
            type Error = $name;

            fn try_from(merged: $name) -> Result<Self, $name> {
                match merged {
                    $($name::$variant $(($only))? $({ $($field),+ })? => {
                        Ok(Self::$variant $(($only))? $({ $($field),+ })?)
                    })+
                    other => Err(other),
                }
            }
        }
    };
}

use merged_enum;

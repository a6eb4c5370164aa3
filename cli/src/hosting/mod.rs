//! The flags that `dev`, `host`, `serve`, `index` and `keeper` share.

pub mod faucet;
pub mod flags;

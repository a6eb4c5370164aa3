//! `include_dir!` doesn't tell Cargo which files it embeds.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}

//! `Embed` can't tell Cargo about files that were added since the last build.

fn main() {
    println!("cargo::rerun-if-changed=../web/assets");
    println!("cargo::rerun-if-changed=../docs/rules");
}

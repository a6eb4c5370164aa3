//! `Embed` can't tell Cargo about files that were added since the last build.

fn main() {
    println!("cargo::rerun-if-changed=../site/dist");
    println!("cargo::rerun-if-changed=../docs/rules");
}

//! Builds the contract's blob, ink! metadata and bundle, without cargo-contract.

use crate::{
    shell::{cargo_in, output, root, run, target},
    toolchain::{build_standard_library, commit_build, rustc_version},
};
use anyhow::{Context, Result, anyhow};
use polkavm_linker::{Config, TargetInstructionSet};
use serde_json::{Value, json};
use sha3::{Digest, Keccak256};
use std::fs;

/// The linker's default of 8 KiB makes every message trap.
const STACK_BYTES: u32 = 64 * 1024;

pub fn build(check: bool) -> Result<()> {
    let [blob, prankster, probe] = compile(["chimera-contract", "prankster", "probe"])?;
    let mut metadata = metadata(&blob)?;
    let plain = serde_json::to_string_pretty(&metadata)? + "\n";
    metadata["source"]["contract_binary"] = format!("0x{}", hex::encode(&blob)).into();
    let bundle = metadata.to_string() + "\n";

    for (name, bytes) in [
        ("contracts/dist/chimera.polkavm", &blob[..]),
        ("contracts/dist/chimera.json", plain.as_bytes()),
        ("contracts/dist/chimera.contract", bundle.as_bytes()),
        ("contracts/prankster/prankster.polkavm", &prankster[..]),
        ("contracts/probe/probe.polkavm", &probe[..]),
    ] {
        commit_build(name, bytes, "contract", check)?;
    }
    eprintln!(
        "The contract is {} bytes, with code hash {}.",
        blob.len(),
        metadata["source"]["hash"]
    );
    Ok(())
}

fn compile<const N: usize>(binaries: [&str; N]) -> Result<[Vec<u8>; N]> {
    let spec =
        polkavm_linker::target_json_path(Default::default()).map_err(|error| anyhow!(error))?;
    let mut cargo = cargo_in(
        "contracts",
        "build --locked --release --workspace --no-default-features -Zjson-target-spec \
         -Zbuild-std=core,alloc -Zbuild-std-features=compiler-builtins-mem --target",
    );
    cargo.arg(&spec);
    cargo.env("RUSTC_WRAPPER", root().join("contracts/rustc-wrapper"));
    // PolkaVM allows unaligned access. Unless it is told so, LLVM moves every word byte by byte.
    cargo.env(
        "RUSTFLAGS",
        "--cfg substrate_runtime -Zunstable-options -Cpanic=immediate-abort \
         -Ctarget-feature=+unaligned-scalar-mem",
    );
    run(build_standard_library(&mut cargo)?)?;

    let built = target()
        .join("contracts")
        .join(spec.file_stem().context("no target name")?)
        .join("release");
    let mut blobs = [const { Vec::new() }; N];
    for (blob, binary) in blobs.iter_mut().zip(binaries) {
        *blob = link(&fs::read(built.join(binary))?)?;
    }
    Ok(blobs)
}

fn link(elf: &[u8]) -> Result<Vec<u8>> {
    let mut config = Config::default();
    config.set_strip(true).set_optimize(true).set_min_stack_size(STACK_BYTES);
    // The compiler has inlined what is worth it, and every call pays for the code's size.
    config.set_inline_threshold(0);
    polkavm_linker::program_from_elf(config, TargetInstructionSet::ReviveV1, elf)
        .map_err(|error| anyhow!("could not link: {error}"))
}

/// What ink! generates, under the headings that cargo-contract would add.
fn metadata(blob: &[u8]) -> Result<Value> {
    let generated =
        output(&mut cargo_in("contracts", "run --quiet --locked --package chimera-contract"))?;
    let package = output(&mut cargo_in("contracts", "pkgid --package chimera-contract"))?;
    // polkadot.js takes any argument whose type is displayed as `Address` for a 21-byte MultiAddress.
    let generated = generated
        .replace(r#""displayName":["protocol","Address"]"#, r#""displayName":["H160"]"#)
        .replace(r#""displayName":["Address"]"#, r#""displayName":["H160"]"#);
    let mut metadata: Value = serde_json::from_str(&generated)?;
    // ERC-721's functions speak Solidity's ABI, which ink! metadata can't describe.
    let messages = metadata["spec"]["messages"].as_array_mut().context("no messages")?;
    messages
        .retain(|message| !message["label"].as_str().is_some_and(|it| it.starts_with("erc721_")));
    metadata["source"] = json!({
        "hash": format!("0x{}", hex::encode(Keccak256::digest(blob))),
        "language": "ink! 6.0.0-beta.1",
        "compiler": format!("rustc {}", rustc_version()?),
    });
    metadata["contract"] = json!({
        "name": "chimera",
        "version": package.rsplit('@').next(),
        "authors": ["The Chimera maintainers"],
    });
    Ok(metadata)
}

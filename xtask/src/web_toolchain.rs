//! Compiling to wasm32.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{root, run};
use crate::toolchain::Toolchain;

const TARGET: &str = "wasm32-unknown-unknown";

/// Compiles a package under a profile and returns its wasm file.
pub(crate) fn compile(package: &str, profile: &str, features: &str) -> Result<PathBuf> {
    let mut build = Toolchain::find(&[TARGET])?.cargo(&format!(
        "build --locked --package {package} --features={features} --target {TARGET} --profile {profile} \
         --target-dir target/wasm32"
    ))?;
    // Panic messages name source files. Without the builder's folders, every machine gets the same bytes.
    let crates = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let sources = crates.and_then(|home| home.join("registry/src").read_dir().ok()).into_iter().flatten().flatten();
    let mut flags: Vec<_> = sources.map(|it| format!("--remap-path-prefix={}=crates", it.path().display())).collect();
    flags.sort();
    run(build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("CARGO_INCREMENTAL", "0"))?;
    Ok(root().join(format!("target/wasm32/{TARGET}/{profile}/{}.wasm", package.replace('-', "_"))))
}

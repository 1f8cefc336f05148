//! Finding, or else installing, a Rust that compiles to wasm32.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::conda;
use crate::shell::{cargo, command, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has the compiler and the wasm32 library as a matching pair at this version.
const CONDA_RUST: &str = "1.96.0";

pub(crate) enum Toolchain {
    /// The Rust that runs xtask.
    Installed,
    /// conda-forge's, in this folder of programs.
    Conda(PathBuf),
}

impl Toolchain {
    /// An installed wasm32 target; else conda-forge's toolchain where micromamba is present; else rustup's target.
    pub(crate) fn find() -> Result<Self> {
        if has_target(Path::new("rustc")) {
            return Ok(Self::Installed);
        }
        let conda = match conda() {
            Ok(programs) => return Ok(Self::Conda(programs)),
            Err(cause) => cause,
        };
        let rustup = match run(&mut command("rustup", &format!("target add {TARGET}"))) {
            Ok(()) if has_target(Path::new("rustc")) => return Ok(Self::Installed),
            Ok(()) => "it added the target, but the `rustc` on PATH is not rustup's".to_owned(),
            Err(cause) => format!("{cause:#}"),
        };
        bail!(
            "Rust's {TARGET} library is missing, and could not be installed.\n  conda-forge: {conda:#}\n  rustup: \
             {rustup}\nRun `rustup target add {TARGET}`, or install micromamba, and try again."
        )
    }

    /// Compiles a package under a profile and returns its wasm file.
    pub(crate) fn compile(&self, package: &str, profile: &str, features: &str) -> Result<PathBuf> {
        // A folder of its own, since the compiler may differ from the one that fills `target`.
        let arguments = format!(
            "build --locked --package {package} --features={features} --target {TARGET} --profile {profile} \
             --target-dir target/wasm32"
        );
        let mut build = match self {
            Self::Installed => cargo(&arguments),
            Self::Conda(programs) => {
                let path = env::var_os("PATH").unwrap_or_default();
                let mut build = command(programs.join("cargo"), &arguments);
                build.env("PATH", env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&path)))?);
                build.env("RUSTC", programs.join("rustc"));
                build
            }
        };
        // Panic messages name source files. Without the builder's folders, every machine gets the same bytes.
        let crates = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
        let sources = crates.and_then(|home| home.join("registry/src").read_dir().ok()).into_iter().flatten().flatten();
        let mut flags: Vec<_> =
            sources.map(|it| format!("--remap-path-prefix={}=crates", it.path().display())).collect();
        flags.sort();
        run(build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("CARGO_INCREMENTAL", "0"))?;
        Ok(root().join(format!("target/wasm32/{TARGET}/{profile}/{}.wasm", package.replace('-', "_"))))
    }
}

fn has_target(rustc: &Path) -> bool {
    let libraries = command(rustc, &format!("--print target-libdir --target {TARGET}")).output();
    libraries.is_ok_and(|it| it.status.success() && Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir())
}

fn conda() -> Result<PathBuf> {
    let prefix = conda::prefix(&format!("rust-{CONDA_RUST}"))?;
    let programs = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    if !has_target(&programs.join("rustc")) {
        conda::install(&prefix, &format!("rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST}"))?;
    }
    Ok(programs)
}

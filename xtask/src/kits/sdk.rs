//! Finding, or else installing, the .NET and Dart SDKs.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::conda;
use crate::shell::{command, works};

struct Sdk {
    program: &'static str,
    /// The oldest that can run these tests. The kits themselves need less.
    least_version: [u32; 2],
    package: &'static str,
    version: &'static str,
    /// Where conda-forge puts the program.
    folder: &'static str,
}

const SDKS: [Sdk; 2] = [
    Sdk {
        program: "dotnet",
        least_version: [10, 0],
        package: "dotnet-sdk",
        version: "10.0",
        folder: if cfg!(windows) { "dotnet" } else { "lib/dotnet" },
    },
    Sdk { program: "dart", least_version: [3, 7], package: "dart-sdk", version: "3.12", folder: "bin" },
];

/// A path on which both SDKs are found.
pub(crate) struct Sdks {
    path: OsString,
}

impl Sdks {
    /// Those on the path if they are new enough and whole, and otherwise conda-forge's.
    pub(crate) fn find() -> Result<Self> {
        let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        for sdk in SDKS {
            let Sdk { program, package, version, least_version: [major, minor], .. } = sdk;
            if sdk.is_among(&folders)? {
                continue;
            }
            let prefix = conda::prefix(&format!("{package}-{version}"))?;
            folders.insert(0, prefix.join(sdk.folder));
            if !sdk.is_among(&folders)? {
                conda::install(&prefix, &format!("{package}={version}"))
                    .with_context(|| format!("install `{program}` {major}.{minor} or later, or micromamba"))?;
                if program == "dart" {
                    // conda-forge's package leaves out this file of the SDK, without which the analyser crashes.
                    std::fs::write(prefix.join("version"), format!("{version}.0\n"))?;
                }
            }
        }
        Ok(Self { path: env::join_paths(folders)? })
    }

    /// Lets a command, and what it starts, use the SDKs.
    pub(crate) fn lend<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let quiet = [
            "DOTNET_CLI_TELEMETRY_OPTOUT",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE",
            "DOTNET_NOLOGO",
            "DASH__SUPPRESS_ANALYTICS",
        ];
        command.env("PATH", &self.path).envs(quiet.map(|name| (name, "true")))
    }

    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = command(program, arguments);
        self.lend(&mut command);
        command
    }
}

impl Sdk {
    fn is_among(&self, folders: &[PathBuf]) -> Result<bool> {
        let sdks = Sdks { path: env::join_paths(folders)? };
        let Ok(output) = sdks.command(self.program, "--version").output() else { return Ok(false) };
        let text = String::from_utf8_lossy(&output.stdout);
        let version: Vec<u32> = text.split([' ', '.']).filter_map(|number| number.parse().ok()).take(2).collect();
        if !output.status.success() || version[..] < self.least_version[..] {
            return Ok(false);
        }
        Ok(self.program != "dart" || works(sdks.command("dart", "analyze").arg(tempfile::tempdir()?.path())))
    }
}

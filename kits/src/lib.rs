//! The files that `levelwright init` and `export` write for other languages. This folder is a crate so that they are
//! packaged with the program.
//!
//! It serves the `levelwright` command, and all of it is hidden and may change in any release: depend on `levelwright`.

/// A file's name and its text.
#[doc(hidden)]
pub type File = (&'static str, &'static str);

macro_rules! file_of {
    ($language:literal, $name:literal) => {
        ($name, include_str!(concat!("../", $language, "/", $name)))
    };
}

/// A small game on one language's kit.
#[doc(hidden)]
pub struct Starter {
    pub language: &'static str,
    pub game: &'static str,
    /// The plan down to its `[daily]` table, which lacks only its dates.
    pub plan: &'static str,
    /// What goes beside the plan.
    pub files: &'static [File],
}

#[doc(hidden)]
pub const STARTERS: [Starter; 4] = [
    Starter {
        language: "python",
        game: "flood",
        plan: include_str!("../python/plan.toml"),
        files: &[
            file_of!("python", "rules.py"),
            file_of!("python", "levelwright_kit.py"),
            (".gitignore", "__pycache__/\n"),
        ],
    },
    Starter {
        language: "javascript",
        game: "ice",
        plan: include_str!("../javascript/plan.toml"),
        files: &[file_of!("javascript", "rules.mjs"), file_of!("javascript", "levelwright-kit.mjs")],
    },
    Starter {
        language: "csharp",
        game: "tiles",
        plan: include_str!("../csharp/plan.toml"),
        files: &[
            file_of!("csharp", "Rules.cs"),
            file_of!("csharp", "Rules.csproj"),
            file_of!("csharp", "LevelwrightKit.cs"),
            (".gitignore", "bin/\nobj/\n"),
        ],
    },
    Starter {
        language: "dart",
        game: "pancakes",
        plan: include_str!("../dart/plan.toml"),
        files: &[file_of!("dart", "rules.dart"), file_of!("dart", "levelwright_kit.dart"), (".gitignore", "*.dill\n")],
    },
];

#[doc(hidden)]
pub const CSHARP_LOADER: File = file_of!("csharp/loader", "Levelwright.cs");

#[doc(hidden)]
pub const DART_LOADER: File = file_of!("dart", "levelwright.dart");

//! Build steps of the browser player. `cargo xtask web` and `cargo xtask test` run them.

use std::error::Error;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", wasm, out, name] => bind(wasm, out, name),
        ["zip", site, archive] => zip(Path::new(site), Path::new(archive)),
        _ => Err("usage: bind WASM DIR NAME | zip DIR ARCHIVE".into()),
    }
}

/// Writes the JavaScript glue and its types beside the wasm.
fn bind(wasm: &str, out: &str, name: &str) -> Result<()> {
    let mut binder = Bindgen::new();
    binder.input_path(wasm).out_name(name).web(true)?.typescript(true).omit_default_module_path(false);
    Ok(binder.remove_name_section(true).remove_producers_section(true).generate(out)?)
}

/// Sorted names, one date and one mode, so that equal sites give equal bytes.
fn zip(site: &Path, archive: &Path) -> Result<()> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).unix_permissions(0o644);
    let mut files = Vec::new();
    list(site, "", &mut files)?;
    files.sort();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, path) in files {
        writer.start_file(name, options)?;
        writer.write_all(&fs::read(path)?)?;
    }
    let bytes = writer.finish()?.into_inner();
    let digest: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    let name = archive.file_name().ok_or("the archive needs a file name")?.display();
    fs::write(archive, bytes)?;
    fs::write(archive.with_added_extension("sha256"), format!("{digest}  {name}\n"))?;
    println!("{digest}  {}", archive.display());
    Ok(())
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push((name, entry.path()));
        }
    }
    Ok(())
}

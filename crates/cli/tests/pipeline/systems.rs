//! What differs between Linux, macOS and Windows.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::project::{Project, eventually};

const PLAN: &str = "packs/walk/plan.toml";

#[test]
fn the_repository_can_be_checked_out_on_every_system() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let listed = Command::new("git").args(["ls-files", "--stage", "-z"]).current_dir(repository).output().unwrap();
    let mut paths = BTreeSet::new();
    for entry in String::from_utf8(listed.stdout).unwrap().split_terminator('\0') {
        let (mode, path) = entry.split_once('\t').unwrap();
        assert!(!mode.starts_with("120000"), "{path} is a symbolic link, which Windows checks out as a text file");
        assert!(!path.contains(['<', '>', ':', '"', '\\', '|', '?', '*']), "Windows has no such name as {path}");
        assert!(paths.insert(path.to_lowercase()), "{path} differs from another file only in letter case");
    }
    assert!(paths.len() > 100);
}

#[test]
fn runs_wait_for_each_other_however_the_project_is_named() {
    let held = "import os, time\nopen('started', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)";
    let project = Project::walk(1, held, "timeout = 600");
    let mut first = project.command("generate").stdout(Stdio::null()).spawn().unwrap();
    eventually(|| project.path("packs/walk/started").exists());
    let errors = std::fs::File::create(project.path("errors")).unwrap();
    let mut second = project.command("generate --root packs/..").stdout(Stdio::null()).stderr(errors).spawn().unwrap();
    eventually(|| project.read("errors").contains("Waiting for another run"));
    project.write("packs/walk/go", "");
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
}

#[test]
fn a_games_children_end_when_the_run_is_killed() {
    // The child holds one end of a connection, which the system closes when the child ends.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let child = format!("import socket, time; held = socket.create_connection(('127.0.0.1', {port})); time.sleep(600)");
    let parent =
        format!("import subprocess, time\nsubprocess.Popen([sys.executable, '-c', \"{child}\"])\ntime.sleep(600)");
    let project = Project::walk(1, &parent, "timeout = 600");
    let mut run = project.command("generate --jobs 1").spawn().unwrap();
    listener.set_nonblocking(true).unwrap();
    let connection = std::cell::OnceCell::new();
    eventually(|| listener.accept().is_ok_and(|(stream, _)| connection.set(stream).is_ok()));
    run.kill().unwrap();
    run.wait().unwrap();
    let connection = connection.get().unwrap();
    connection.set_nonblocking(true).unwrap();
    eventually(|| !connection.peek(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock));
}

#[test]
fn a_command_may_name_a_program_that_windows_has_as_a_script() {
    let project = Project::walk(1, "", "");
    project.write("packs/walk/package.json", r#"{"scripts": {"rules": "node relay.cjs"}}"#);
    let relay = "const python = process.platform === 'win32' ? 'python' : 'python3';
        require('node:child_process').spawnSync(python, ['walk.py'], { stdio: 'inherit' });";
    project.write("packs/walk/relay.cjs", relay);
    let npm = r#""npm", "run", "--silent", "--no-update-notifier", "rules""#;
    project.replace(PLAN, r#""python3", "walk.py"]"#, &format!("{npm}]\ntimeout = 600"));
    project.ok("generate --jobs 1");
}

#[cfg(windows)]
#[test]
fn a_file_that_is_held_open_leaves_every_file_as_it_was() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let project = Project::walk(2, "", "");
    project.settle();
    project.set_rules("def create(seed, difficulty, tuning): return {'goal': 40 + seed % 9}");
    let before = project.files();
    for file in ["packs/walk/pack-1.json", "packs/walk/proofs.json"] {
        let _held = std::fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(project.path(file)).unwrap();
        project.run("generate").expect(1, &["close the program that has it open"]);
        assert!(project.files() == before);
    }
    project.ok("generate");
}

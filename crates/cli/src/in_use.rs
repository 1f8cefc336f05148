//! On Windows a file that another program has open may not be replaced or removed. Elsewhere this module does nothing.

use std::io;
use std::path::Path;
use std::time::Duration;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
/// A virus scanner or an indexer lets go within this many pauses. An editor may never.
const PAUSES: u32 = 40;
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) fn may_be_the_cause(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

/// Tries again for a while, if the file may be in use.
pub(crate) fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..PAUSES {
        match attempt() {
            Err(error) if may_be_the_cause(&error) => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
    attempt()
}

/// Fails if a rename over `path` would. Asked of every file first, it keeps a set from being replaced only in part.
pub(crate) fn wait_until_replaceable(path: &Path) -> io::Result<()> {
    patiently(|| match open_to_delete(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    })
}

#[cfg(windows)]
fn open_to_delete(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x0001_0000;
    /// Refused for a read-only file, as the rename would be.
    const FILE_WRITE_DATA: u32 = 0x0002;
    std::fs::File::options().access_mode(DELETE | FILE_WRITE_DATA).open(path).map(drop)
}

#[cfg(not(windows))]
fn open_to_delete(_path: &Path) -> io::Result<()> {
    Ok(())
}

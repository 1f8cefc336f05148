//! A game and every process that it starts. They all end when this is dropped, or when we end, even by a kill.

use std::io;
use std::process::{Child, Command};

/// A process group, led by a keeper that kills the whole group once its input closes.
#[cfg(unix)]
pub(crate) struct Family {
    keeper: Child,
}

#[cfg(unix)]
impl Family {
    /// Starts `game`. Where the system gives no family, it runs without one.
    pub(crate) fn spawn(game: &mut Command) -> io::Result<(Child, Option<Self>)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let family = keeper.spawn().ok().map(|keeper| Self { keeper });
        if let Some(Self { keeper }) = &family {
            game.process_group(keeper.id() as i32);
        }
        Ok((game.spawn()?, family))
    }
}

#[cfg(unix)]
impl Drop for Family {
    fn drop(&mut self) {
        // Waiting closes the keeper's input, which is its signal.
        let _ = self.keeper.wait();
    }
}

/// A job object, whose processes Windows kills once its last handle closes.
#[cfg(windows)]
pub(crate) struct Family {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Family {
    /// Starts `game`. Where the system gives no family, it runs without one.
    pub(crate) fn spawn(game: &mut Command) -> io::Result<(Child, Option<Self>)> {
        use std::os::windows::io::AsRawHandle;
        use win32job::{ExtendedLimitInfo, Job};

        // Made first, so that the game has joined it before it has had time to start a child.
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let child = game.spawn()?;
        let joined = job.and_then(|job| job.assign_process(child.as_raw_handle() as isize).map(|()| job));
        Ok((child, joined.ok().map(|job| Self { _job: job })))
    }
}

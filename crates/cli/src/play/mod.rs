//! `play`: serves a page on which any game can be played, and logs the attempts.

mod advice;
mod api;
mod assets;
mod door;
mod edition;
mod inputs;
mod log;
mod reload;
mod served;
mod server;
mod sift;

use std::io::{ErrorKind, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use self::door::{Door, Role};
use self::served::Served;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{note, say};

/// A browser keeps the tester's name by port, so it helps to have the same one each time.
const USUAL_PORT: u16 = 7529;

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id [default: every game of the project]
    #[arg(value_name = "GAME")]
    game: Option<String>,
    /// The port; 0 takes any free one [default: 7529 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let in testers on the same network, by a link with a secret; an address keeps to one of this machine's networks
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true, default_missing_value = "0.0.0.0")]
    listen: Option<IpAddr>,
    /// Keep or drop each level of this file, such as one from `grow`
    #[arg(long, value_name = "FILE")]
    sift: Option<PathBuf>,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let wanted = if options.game.is_some() { options.game.as_slice() } else { &context.global.games };
    let ids: Vec<String> = {
        let opened = context.open_games(Access::Read, wanted)?.readable()?;
        opened.project.games().iter().map(|game| game.id().to_owned()).collect()
    };
    if options.sift.is_some() && ids.len() != 1 {
        return Err(Failure::input(format!("--sift is for one game; name one of {}", ids.join(", "))));
    }
    let open = |id: &String| Served::open(id, options.sift.as_deref(), context);
    let games: Arc<[Served]> = ids.iter().map(open).collect::<Result<_, _>>()?;
    let listener = bind(options)?;
    let address = listener.local_addr().map_err(|error| Failure::job(format!("cannot listen: {error}")))?;
    let door = if options.listen.is_some() { Door::with_secrets()? } else { Door::Loopback };
    announce(address, &door, &games);
    let server = server::start(listener, door, games.clone())?;
    reload::follow(&games, context, || !server.is_finished());
    Err(Failure::job("the server stopped; run the command again"))
}

fn bind(options: &Options) -> Result<TcpListener, Failure> {
    let (ip, port) = (options.listen.unwrap_or(Ipv4Addr::LOCALHOST.into()), options.port.unwrap_or(USUAL_PORT));
    let mut bound = TcpListener::bind((ip, port));
    if bound.is_err() && options.port.is_none() {
        bound = TcpListener::bind((ip, 0));
    }
    bound.map_err(|error| {
        let fix = match error.kind() {
            ErrorKind::AddrNotAvailable => "give --listen one of this machine's addresses, or none",
            _ => "choose another with --port, or leave it out",
        };
        Failure::job(format!("cannot listen on port {port} of {ip}: {error}; {fix}"))
    })
}

/// The first line is the designer's address alone, for a script to read.
fn announce(address: SocketAddr, door: &Door, games: &[Served]) {
    let link = |ip: IpAddr, role| format!("http://{}{}", SocketAddr::new(ip, address.port()), door.path(role));
    let own = if address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { address.ip() };
    say(link(own, Role::Designer));
    if let Door::Secret { .. } = door {
        let mut reachable = if address.ip().is_unspecified() { network_addresses() } else { Vec::new() };
        if reachable.is_empty() {
            reachable.push(own);
        }
        say("That link is yours. Testers get this one, which has no designer's switch:");
        for &ip in &reachable {
            say(link(ip, Role::Tester));
        }
        if std::io::stdout().is_terminal()
            && let Ok(code) = QrCode::new(link(reachable[0], Role::Tester))
        {
            // Terminals are mostly dark, so it is the light squares that are drawn.
            say(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
        }
    }
    let logs: Vec<&str> = games.iter().map(|game| game.log.name()).collect();
    note(format_args!("Open the link in a browser. Attempts go to {}; Ctrl-C stops.", logs.join(", ")));
}

fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() && !ip.is_loopback()).collect()
}

/// A request that panicked leaves nothing half done that the next must not see.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

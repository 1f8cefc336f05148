//! Who may come in, and as what.

use std::net::IpAddr;

use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode};
use subtle::ConstantTimeEq;

use super::api::Refusal;
use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Designer,
    Tester,
}

pub(super) enum Door {
    /// Only this machine can connect, and whoever is at it is the designer.
    Loopback,
    /// Every path starts with one of the secrets.
    Secret { designer: String, tester: String },
}

impl Door {
    pub(super) fn with_secrets() -> Result<Self, Failure> {
        Ok(Self::Secret { designer: secret()?, tester: secret()? })
    }

    /// The path of the page.
    pub(super) fn path(&self, role: Role) -> String {
        match (self, role) {
            (Self::Loopback, _) => "/".to_owned(),
            (Self::Secret { designer: secret, .. }, Role::Designer)
            | (Self::Secret { tester: secret, .. }, Role::Tester) => format!("/{secret}/"),
        }
    }

    /// The visitor's role, and the path less any secret.
    pub(super) fn admit<'a>(&self, headers: &HeaderMap, path: &'a str) -> Result<(Role, &'a str), Refusal> {
        let forbidden = |message: &str| Err(Refusal::new(StatusCode::FORBIDDEN, message));
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !self.is_own_host(host) {
            return forbidden("this server answers only at the address that `play` printed");
        }
        if headers.get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
            return forbidden("this server answers only its own page");
        }
        let Self::Secret { designer, tester } = self else { return Ok((Role::Designer, path)) };
        let within = path.strip_prefix('/').unwrap_or_default();
        let (given, rest) = within.split_at(within.find('/').unwrap_or(within.len()));
        for (secret, role) in [(designer, Role::Designer), (tester, Role::Tester)] {
            if given.as_bytes().ct_eq(secret.as_bytes()).into() {
                return Ok((role, rest));
            }
        }
        forbidden("this link is incomplete or out of date; ask for the one that `play` printed")
    }

    /// Another site can point a name of its own at this machine, but not an address in figures.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        match (authority.host().trim_matches(['[', ']']).parse::<IpAddr>(), self) {
            (Ok(ip), Self::Loopback) => ip.is_loopback(),
            (Ok(_), Self::Secret { .. }) => true,
            (Err(_), _) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

fn secret() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Failure::job(format!("cannot make a secret: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

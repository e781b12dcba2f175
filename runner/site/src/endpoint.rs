//! Where requests go, how far apart, and how long each may take.

use crate::calendar::CLOCK_VARIABLE;
use anyhow::{Context, Result, ensure};
use std::env;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use ureq::http::Uri;

const SITE: &str = "https://adventofcode.com";
const SPACING: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) struct Endpoint {
    /// With no slash at its end.
    pub base: String,
    pub is_mock: bool,
    pub spacing: Duration,
    pub timeout: Duration,
}

impl Endpoint {
    /// The site, or the mock that `AOC_BASE_URL` names. Only a mock's timing can be changed.
    pub fn from_env() -> Result<Self> {
        let Some(url) = env::var_os("AOC_BASE_URL") else {
            let is_real_time = env::var_os(CLOCK_VARIABLE).is_none();
            ensure!(is_real_time, "{CLOCK_VARIABLE} is only for use with a mock; unset it");
            let base = SITE.to_owned();
            return Ok(Self { base, is_mock: false, spacing: SPACING, timeout: TIMEOUT });
        };
        let base = url.to_str().and_then(loopback).context(
            "AOC_BASE_URL must be on loopback, as in http://127.0.0.1:8080; correct it or unset it",
        )?;
        let spacing = milliseconds("AOC_SPACING_MS", Duration::ZERO)?;
        Ok(Self { base, is_mock: true, spacing, timeout: milliseconds("AOC_TIMEOUT_MS", TIMEOUT)? })
    }
}

/// A URL on loopback, rebuilt from its address and port so that no name is looked up and nothing
/// else in it can lead elsewhere. Any other URL gives `None`.
pub fn loopback(url: &str) -> Option<String> {
    let uri: Uri = url.parse().ok()?;
    let is_bare = uri.path_and_query().is_none_or(|path| path == "/") && !url.contains('@');
    let address: IpAddr = match uri.host()? {
        "localhost" => [127, 0, 0, 1].into(),
        host => host.trim_matches(['[', ']']).parse().ok()?,
    };
    if uri.scheme_str() != Some("http") || !is_bare || !address.is_loopback() {
        return None;
    }
    Some(format!("http://{}", SocketAddr::new(address, uri.port_u16().unwrap_or(80))))
}

fn milliseconds(variable: &str, default: Duration) -> Result<Duration> {
    let Ok(value) = env::var(variable) else { return Ok(default) };
    let count: u32 =
        value.parse().context(format!("{variable} must be a number of milliseconds"))?;
    Ok(Duration::from_millis(count.into()))
}

//! The way to the site from this machine: its proxy, and the certificates that it trusts.

use anyhow::{Context, Error, Result, anyhow, ensure};
use cases::{Limit, text};
use std::env;
use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof};
use ureq::Error::{ConnectProxyFailed, ConnectionFailed, HostNotFound, Io, Rustls};
use ureq::Proxy;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

/// The first of these that is set names the proxy.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const ROOTS_VARIABLE: &str = "SSL_CERT_FILE";

/// Refuses a proxy that can't be used, which the library would pass over in silence.
pub(crate) fn check_proxy() -> Result<()> {
    let Some(name) = proxy_variable() else { return Ok(()) };
    ensure!(
        env::var(name).is_ok_and(|url| Proxy::new(&url).is_ok()),
        "{name} is no proxy that can be used; give an http, https, socks4 or socks5 URL, or unset it"
    );
    Ok(())
}

/// The variable that names the proxy. Messages give this, since its value may hold a password.
fn proxy_variable() -> Option<&'static str> {
    PROXY_VARIABLES.into_iter().find(|name| env::var_os(name).is_some_and(|url| !url.is_empty()))
}

/// The settings for HTTPS, which trust the system's root certificates unless the user names others.
pub(crate) fn tls() -> Result<TlsConfig> {
    let path = env::var(ROOTS_VARIABLE).unwrap_or_default();
    let problem = format!("can't use {path}, which {ROOTS_VARIABLE} names; correct or unset it");
    Ok(TlsConfig::builder().root_certs(roots(&path).context(problem)?).build())
}

fn roots(path: &str) -> Result<RootCerts> {
    if path.is_empty() {
        return Ok(RootCerts::PlatformVerifier);
    }
    let mut certificates = Vec::new();
    let bytes = text::read_bytes(path.as_ref(), Limit::FILE)?.context("there is no such file")?;
    for item in parse_pem(&bytes) {
        if let PemItem::Certificate(certificate) = item? {
            certificates.push(certificate);
        }
    }
    ensure!(!certificates.is_empty(), "it holds no certificate in PEM form");
    Ok(RootCerts::new_with_certs(&certificates))
}

/// A failed request as an error that says what to check.
pub fn explain(error: &ureq::Error) -> Error {
    let tls_error = match error {
        Rustls(error) => Some(error),
        Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    let advice = if let Some(rustls::Error::InvalidCertificate(_)) = tls_error {
        let remedy = format!("add it to the system's, or name its PEM file in {ROOTS_VARIABLE}");
        format!("if your network has a root certificate of its own, {remedy}")
    } else if let Some(name) = proxy_variable() {
        format!("check your connection, and the proxy in {name}")
    } else {
        "check your connection".to_owned()
    };
    anyhow!("no whole reply from the site ({error}); {advice}")
}

/// Whether a request certainly failed before there was a connection to send it on.
pub(crate) fn never_connected(error: &ureq::Error) -> bool {
    // A failed look-up of the host has no kind of its own, so the other kinds are listed.
    let broken = [BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof];
    match error {
        HostNotFound | ConnectionFailed | ConnectProxyFailed(_) => true,
        Io(error) => !broken.contains(&error.kind()),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::{RootCerts, roots};

    #[test]
    fn unless_a_file_is_named_the_system_says_whom_to_trust() {
        assert!(matches!(roots(""), Ok(RootCerts::PlatformVerifier)));
    }
}

//! The way to the site: its address, the proxy and the certificates.

use crate::support::mock::Mock;
use crate::support::{Ran, Sandbox};
use runner_site::{endpoint, network};
use std::io;
use std::net::TcpListener;

#[test]
fn only_a_plain_address_on_loopback_replaces_the_site() {
    assert_eq!(endpoint::loopback("http://localhost:81/").unwrap(), "http://127.0.0.1:81");
    assert_eq!(endpoint::loopback("http://[::1]:81").unwrap(), "http://[::1]:81");
    for url in [
        "",
        "http://example.invalid",
        "http://127.0.0.1.example.invalid",
        "http://localhost.example.invalid",
        "http://127.0.0.1@example.invalid",
        "http://example.invalid@127.0.0.1",
        "http://0.0.0.0",
        "http://192.0.2.1",
        "http://127.0.0.1/elsewhere",
        "ftp://127.0.0.1",
    ] {
        assert_eq!(endpoint::loopback(url), None, "{url}");
    }
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days());
    let home = home.with("AOC_BASE_URL", format!("{}/elsewhere", mock.url));
    home.run("fetch 2015/1").fails().says("must be on loopback");
}

#[test]
fn the_mock_is_reached_without_a_proxy() {
    let (mock, proxy) = (Mock::start(), Mock::start());
    let home = mock.visitor(Sandbox::without_days());
    home.with("ALL_PROXY", &proxy.url).with("NO_PROXY", "").run("fetch 2015/1").passes();
    assert!(proxy.requests("").is_empty());
}

#[test]
fn a_setting_that_cannot_be_used_is_refused_by_its_name_and_nothing_is_sent() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days()).with("ALL_PROXY", "").with("all_proxy", "");
    home.write("notes.pem", "no certificate");
    for (name, value) in [
        ("ALL_PROXY", mock.url.replace("http://", "gopher://me:secret@")),
        ("HTTPS_PROXY", mock.url.replace("http://", "http://me:secret@ ")),
        ("SSL_CERT_FILE", "no such file".to_owned()),
        ("SSL_CERT_FILE", "notes.pem".to_owned()),
    ] {
        Ran::of(home.command("fetch 2015/1").env(name, value)).fails().says(name).omits("secret");
    }
    assert!(mock.requests("").is_empty());
}

#[test]
fn a_failure_names_the_setting_to_check() {
    let closed =
        format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let home = Mock::start().visitor(Sandbox::without_days());
    let home = home.with("AOC_BASE_URL", &closed).with("ALL_PROXY", &closed);
    home.run("fetch 2015/1").fails().says("check your connection, and the proxy in ALL_PROXY");

    // A mock has no certificate, so this can't be seen through the binary.
    let stranger = rustls::Error::from(rustls::CertificateError::UnknownIssuer);
    let message = network::explain(&io::Error::other(stranger).into()).to_string();
    assert!(message.contains("SSL_CERT_FILE"), "{message}");
}

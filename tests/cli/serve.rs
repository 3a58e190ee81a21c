//! The limits and guards of `serve`. The browser tests drive its views.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;

use crate::*;

pub struct Server {
    _running: Running,
    host: String,
}

impl Server {
    pub fn start(timeout: &str) -> Self {
        let running = Running::start(&["serve", "--port", "0", "--timeout", timeout]);
        Self { host: running.line().unwrap().split('/').nth(2).unwrap().to_owned(), _running: running }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
        stream
    }

    fn post(&self, body: &str) -> TcpStream {
        self.send(
            &format!(
                "POST /ask HTTP/1.1\nHost: HOST\nContent-Type: application/json\nContent-Length: {}",
                body.len()
            ),
            body,
        )
    }

    pub fn ask(&self, question: &Value) -> Value {
        serde_json::from_str(&response(self.post(&question.to_string())).1).unwrap()
    }
}

fn response(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

/// Counting this takes minutes.
fn slow_question() -> Value {
    json!({"ask": "count", "text": "extends = ['non-consecutive', 'anti-knight']\nsize = 25"})
}

#[test]
fn only_our_own_host_and_origin_are_served() {
    let server = Server::start("20");
    assert!(server.host.starts_with("127.0.0.1:"));
    for (head, status) in [
        ("GET / HTTP/1.1\nHost: HOST", 200),
        ("GET / HTTP/1.1\nHost: HOST\nOrigin: http://HOST", 200),
        ("GET / HTTP/1.1\nHost: rebound.example", 403),
        ("GET / HTTP/1.1\nHost: HOST.example", 403),
        ("GET / HTTP/1.1\nHost: localhost:1", 403),
        ("GET / HTTP/1.0", 403),
        ("GET / HTTP/1.1\nHost: HOST\nOrigin: null", 403),
        ("POST /ask HTTP/1.1\nHost: HOST\nOrigin: http://other.example\nContent-Type: application/json", 403),
        ("POST /ask HTTP/1.1\nHost: HOST\nContent-Type: text/plain", 415),
        ("GET /ask HTTP/1.1\nHost: HOST", 405),
        ("GET /../Cargo.toml HTTP/1.1\nHost: HOST", 404),
    ] {
        assert_eq!(response(server.send(head, "")).0, status, "{head}");
    }
}

#[test]
fn a_posted_document_reads_no_file() {
    let (server, folder) = (Server::start("20"), tempfile::tempdir().unwrap());
    let file = folder.path().join("secret.toml");
    std::fs::write(&file, "name = 'the secret name'\nextends = 'classic'").unwrap();
    let document = json!({"extends": file}).to_string();
    assert!(run(&["convert", &document, "--to", "toml"], "").out.contains("the secret name"));
    for question in
        [json!({"ask": "save", "text": document}), json!({"ask": "save", "text": EASY, "variants": [file]})]
    {
        let reply = server.ask(&question);
        assert!(reply["status"] == "error" && !reply.to_string().contains("the secret name"), "{reply}");
    }
}

#[test]
fn a_request_has_a_size_limit_and_bad_ones_are_refused() {
    let server = Server::start("20");
    let question = json!({"ask": "save", "text": EASY}).to_string();
    assert_eq!(response(server.post(&(question.clone() + &" ".repeat((1 << 20) - question.len())))).0, 200);
    let head = "POST /ask HTTP/1.1\nHost: HOST\nContent-Type: application/json\nContent-Length: 1048577";
    assert_eq!(response(server.send(head, "")).0, 413);
    for (bytes, status) in [(65_000, "200"), (65_536, "431")] {
        let mut start = [0; 12];
        let head = format!("GET / HTTP/1.1\nHost: HOST\nPadding: {}", "a".repeat(bytes));
        server.send(&head, "").read_exact(&mut start).unwrap();
        assert!(start.ends_with(status.as_bytes()), "{bytes}");
    }
    assert_eq!(response(server.post("{")).0, 400);
    for placed in [json!([[16, 0]]), json!([[2, 4]]), json!([[0, 0]]), json!([[2, 0], [2, 1]])] {
        let reply = server.ask(&json!({"ask": "hint", "rules": "default", "text": EASY, "work": {"placed": placed, "eliminated": []}}));
        assert_eq!(reply["code"], "bad-value", "{placed}");
    }
}

#[test]
fn a_slow_question_times_out() {
    assert_eq!(Server::start("0.2").ask(&slow_question())["status"], "timeout");
}

#[test]
fn a_slow_question_or_a_stalled_client_blocks_no_other() {
    let server = Server::start("600");
    let slow = server.post(&slow_question().to_string());
    let _stalled =
        server.send("POST /ask HTTP/1.1\nHost: HOST\nContent-Type: application/json\nContent-Length: 9", "{");
    assert_eq!(server.ask(&json!({"ask": "count", "text": EASY}))["solutions"], 1);
    slow.set_nonblocking(true).unwrap();
    assert_eq!(slow.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start("20");
    let port = server.host.split_once(':').unwrap().1;
    let run = run(&["serve", "--port", port], "");
    assert!(run.code == 2 && run.err.contains(&format!("port {port}")), "{}", run.err);
}

//! A server with an editor attached, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Incoming, LIBRARY, Running, Sandbox};

pub(super) struct Served {
    pub process: Running,
    pub events: Incoming<Value>,
    pub host: String,
    pub token: String,
}

impl Served {
    pub(super) fn start(sandbox: &Sandbox, project: &str) -> Served {
        let mut command = sandbox.command(&["serve", project, "--stdio", "--internal", LIBRARY]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let events =
            Incoming::from(move || serde_json::from_str::<Value>(&lines.next()?.ok()?).ok());
        let listening = events.find(|it| it["event"] == "listening");
        let parts: Vec<&str> = listening["address"].as_str().unwrap().split('/').collect();
        Served { process: Running(child), events, host: parts[2].into(), token: parts[3].into() }
    }

    /// HTTP/1.0 has the server close the connection after a body that is all in one piece.
    fn connect(&self, request: &str, headers: &[String], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|it| format!("{it}\r\n")).collect();
        write!(
            stream,
            "{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream
    }

    /// The status, and the headers with the body.
    pub(super) fn exchange(&self, request: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut answer = Vec::new();
        self.connect(request, headers, body).read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer).into_owned();
        (answer[9..12].parse().unwrap(), answer)
    }

    pub(super) fn own_host(&self) -> String {
        format!("Host: {}", self.host)
    }

    pub(super) fn get(&self, path: &str) -> (u16, String) {
        self.exchange(&format!("GET /{}/{path}", self.token), &[self.own_host()], "")
    }

    pub(super) fn act(&self, action: Value) -> (u16, String) {
        let headers = [self.own_host(), "Content-Type: application/json".into()];
        self.exchange(&format!("POST /{}/act", self.token), &headers, &action.to_string())
    }

    pub(super) fn play(&self, commands: &[&str]) {
        self.wait_for("story", "turn-0");
        commands
            .iter()
            .for_each(|line| assert_eq!(self.act(json!({"action": "type", "line": line})).0, 200));
    }

    /// Asks for a view after each piece of news, until it has some text.
    pub(super) fn wait_for(&self, path: &str, wanted: &str) -> String {
        let stream = self.connect(&format!("GET /{}/news", self.token), &[self.own_host()], "");
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        let news = Incoming::from(move || lines.find(|line| line.starts_with("data:")));
        news.find(|_| self.get(path).1.contains(wanted));
        self.get(path).1
    }

    pub(super) fn tell(&mut self, line: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
}

/// The value of the first such attribute after `mark`.
pub(super) fn attribute(markup: &str, mark: &str, name: &str) -> String {
    let rest = markup.split_once(mark).unwrap().1.split_once(&format!("{name}=\"")).unwrap().1;
    rest.split('"').next().unwrap().to_owned()
}

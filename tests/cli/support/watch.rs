//! A running `deckpress watch`, seen as a browser sees it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::Project;

pub struct Watch {
    child: Child,
    pub host: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Watch {
    /// Its stderr goes to the project's `watch.log`, and it finds programs in `bin` first.
    pub fn start(project: &Project, flags: &[&str]) -> Watch {
        Watch::start_in(project, "", flags)
    }

    pub fn start_in(project: &Project, folder: &str, flags: &[&str]) -> Watch {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckpress"));
        command.args(["watch", "--port", "0"]).args(flags).current_dir(project.path(folder));
        let own_path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::iter::once(project.path("bin")).chain(std::env::split_paths(&own_path));
        command.env("PATH", std::env::join_paths(path).unwrap());
        let log = std::fs::File::create(project.path("watch.log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{}", project.read("watch.log"))).unwrap();
        Watch { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    pub fn send(&self, request: &str) -> Reply {
        let (mut stream, mut bytes) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|own| own == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.host))
    }

    pub fn state(&self, after: &str) -> Value {
        serde_json::from_slice(&self.get(&format!("/state?after={after}")).body).unwrap()
    }

    pub fn game(&self) -> Value {
        self.until(|_| true)
    }

    /// The first game, as soon as a build of it is as wanted.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let (start, mut state) = (Instant::now(), self.state(""));
        while !is_wanted(&state["games"][0]) {
            assert!(start.elapsed() < Duration::from_secs(45), "it stayed {state:#}");
            state = self.state(state["version"].as_str().unwrap());
        }
        state["games"][0].take()
    }

    /// `picture` is a face or a sheet of the state.
    #[track_caller]
    pub fn picture(&self, folder: &str, picture: &Value) -> image::RgbaImage {
        let reply = self.get(&format!("/{folder}/{}.png", picture["id"].as_str().unwrap()));
        image::load_from_memory(&reply.body).unwrap().into_rgba8()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

//! A running `deckpress watch`, seen as a browser sees it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Project, command};

/// How long a test waits for the build that it expects.
const PATIENCE: Duration = Duration::from_secs(45);

/// A `watch` process on a free port, which is ended when this is dropped.
pub struct Watch {
    child: Child,
    /// The address and the port, as in `127.0.0.1:4000`.
    pub host: String,
    /// What the page of `edit` must send to write.
    pub secret: String,
}

/// An HTTP response.
pub struct Reply {
    pub status: u16,
    /// The status line and the headers.
    pub head: String,
    pub body: Vec<u8>,
}

impl Watch {
    /// Starts watching a project. Stderr goes to the project's `watch.log`, and programs are looked
    /// for in its `bin` folder first.
    pub fn start(project: &Project, flags: &[&str]) -> Watch {
        Watch::run("watch", project, "", flags)
    }

    /// Like `start`, for `deckpress edit`.
    pub fn edit(project: &Project, flags: &[&str]) -> Watch {
        Watch::run("edit", project, "", flags)
    }

    /// Starts the command `name`, which is `watch` or `edit`, in one of the project's folders.
    pub fn run(name: &str, project: &Project, folder: &str, flags: &[&str]) -> Watch {
        let mut command = command();
        command.args([name, "--port", "0"]).args(flags).current_dir(project.path(folder));
        let inherited_path = std::env::var_os("PATH").unwrap_or_default();
        let path =
            std::iter::once(project.path("bin")).chain(std::env::split_paths(&inherited_path));
        command.env("PATH", std::env::join_paths(path).unwrap());
        let log = std::fs::File::create(project.path("watch.log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{}", project.read("watch.log"))).unwrap();
        // The first line of stdout holds the address, as `http://HOST/`.
        let host = line.split('/').nth(2).unwrap().to_owned();
        let secret = line.split(['=', ' ']).find(|word| word.len() == 32).unwrap_or("").to_owned();
        Watch { child, host, secret }
    }

    /// Sends a request exactly as it is written.
    pub fn send(&self, request: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut bytes = Vec::new();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let blank_line = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let body = bytes.split_off(blank_line + 4);
        let head = String::from_utf8(bytes).unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Reply { status, head, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.host))
    }

    /// Sends a request to the workbench, with these lines among its headers.
    pub fn post(&self, headers: &str, body: &str) -> Reply {
        let length = body.len();
        self.send(&format!(
            "POST /edit HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// Asks the workbench as its page would. The answer has a `result` or a `refusal`.
    pub fn ask(&self, mut request: Value) -> Value {
        let Watch { host, secret, .. } = self;
        request["game"] = 0.into();
        let headers =
            format!("Host: {host}\r\nOrigin: http://{host}\r\nDeckpress-Secret: {secret}\r\n");
        let reply = self.post(&headers, &request.to_string());
        assert_eq!(reply.status, 200, "{request}");
        serde_json::from_slice(&reply.body).unwrap()
    }

    /// What the page shows. The server waits with its reply while the version is still `after`.
    pub fn state(&self, after: &str) -> Value {
        serde_json::from_slice(&self.get(&format!("/state?after={after}")).body).unwrap()
    }

    /// The current state of the first game.
    pub fn game(&self) -> Value {
        self.until(|_| true)
    }

    /// Waits for a build of the first game that `is_wanted` accepts, and returns its state.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        let mut state = self.state("");
        while !is_wanted(&state["games"][0]) {
            assert!(start.elapsed() < PATIENCE, "it stayed {state:#}");
            state = self.state(state["version"].as_str().unwrap());
        }
        state["games"][0].take()
    }

    /// Fetches a face or a sheet that the state names. `folder` is `pictures` or `zoomed`.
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

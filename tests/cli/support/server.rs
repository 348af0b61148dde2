//! A web server on this computer, which gives the replies that a test sets.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

/// It answers 404 to any path that has no reply, and runs until the tests end.
pub struct Server {
    /// As in `http://127.0.0.1:4000`.
    pub address: String,
    replies: Arc<Mutex<HashMap<String, Vec<u8>>>>,
}

impl Server {
    pub fn start() -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let replies = Arc::new(Mutex::new(HashMap::<String, Vec<u8>>::new()));
        let shared = Arc::clone(&replies);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or("");
                let reply = shared.lock().unwrap().get(path).cloned();
                let reply = reply.unwrap_or_else(|| whole_reply("404 Not Found", b""));
                // A client may hang up on a reply that it refuses.
                drop(stream.write_all(&reply));
            }
        });
        Server { address, replies }
    }

    /// Answers a path, with its query, by a file.
    pub fn file(&self, path: &str, body: impl AsRef<[u8]>) {
        self.reply(path, "200 OK", body);
    }

    /// `head` is the status, and any headers on further lines.
    pub fn reply(&self, path: &str, head: &str, body: impl AsRef<[u8]>) {
        self.raw_reply(path, whole_reply(head, body.as_ref()));
    }

    /// Answers a path by exactly these bytes.
    pub fn raw_reply(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.replies.lock().unwrap().insert(path.to_owned(), bytes.into());
    }
}

fn whole_reply(head: &str, body: &[u8]) -> Vec<u8> {
    let length = body.len();
    let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}

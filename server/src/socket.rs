//! A listener's WebSocket, with its limits on size and rate.
//!
//! The WebSocket library joins a message's frames and shows only the whole, so a message of endless
//! empty frames would never be seen. Frames are therefore counted beneath it, as their bytes arrive.

use crate::error::Error;
use axum::{body::Body, extract::Request, response::Response};
use chimera_play::matches::relay::MAX_MESSAGE_BYTES;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use std::{
    io::{self, Cursor, ErrorKind},
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};
use tokio::{
    io::{AsyncRead, Join, ReadBuf, ReadHalf, WriteHalf},
    time::Instant,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        handshake::server::create_response_with_body,
        protocol::{Role, WebSocketConfig, frame::FrameHeader},
    },
};

/// Two bots can play the longest match within a period, and stay under this.
const MOST_FRAMES: u32 = 400;
const RATE_PERIOD: Duration = Duration::from_secs(10);
/// The kind of I/O error that reading gives once there have been too many frames.
pub const TOO_MANY_FRAMES: ErrorKind = ErrorKind::QuotaExceeded;

pub type Socket = WebSocketStream<Join<CountingReader, WriteHalf<TokioIo<Upgraded>>>>;

/// The answer that makes `request` a WebSocket.
pub fn handshake(request: &Request) -> Result<Response, Error> {
    let handshake = create_response_with_body(request, Body::empty);
    handshake.map_err(|_| Error::bad_request("This route is a WebSocket."))
}

/// Waits for the handshake to be sent. `None` if the listener has left by then.
pub async fn open(request: Request) -> Option<Socket> {
    let upgraded = hyper::upgrade::on(request).await.ok()?;
    let (reader, writer) = tokio::io::split(TokioIo::new(upgraded));
    let reader = CountingReader { reader, counter: FrameCounter::new() };
    // The default buffers would take 256 KiB for each connection.
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    Some(Socket::from_raw_socket(tokio::io::join(reader, writer), Role::Server, Some(config)).await)
}

pub struct CountingReader {
    reader: ReadHalf<TokioIo<Upgraded>>,
    counter: FrameCounter,
}

impl AsyncRead for CountingReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        Poll::Ready(self.counter.count(&buffer.filled()[start..], Instant::now()))
    }
}

struct FrameCounter {
    /// The next frame's header so far, since a read can end in the middle of one.
    header: Vec<u8>,
    payload_left: u64,
    period_began: Instant,
    frames: u32,
}

impl FrameCounter {
    fn new() -> Self {
        Self { header: Vec::new(), payload_left: 0, period_began: Instant::now(), frames: 0 }
    }

    fn count(&mut self, bytes: &[u8], now: Instant) -> io::Result<()> {
        if now - self.period_began >= RATE_PERIOD {
            (self.period_began, self.frames) = (now, 0);
        }
        for &byte in bytes {
            if self.payload_left > 0 {
                self.payload_left -= 1;
                continue;
            }
            self.header.push(byte);
            let parsed = FrameHeader::parse(&mut Cursor::new(&self.header));
            if let Some((_, payload_length)) = parsed.map_err(io::Error::other)? {
                self.header.clear();
                (self.payload_left, self.frames) = (payload_length, self.frames + 1);
            }
        }
        if self.frames > MOST_FRAMES { Err(TOO_MANY_FRAMES.into()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_period_takes_the_most_frames_of_any_length_however_reads_divide_them() {
        let mut bytes = Vec::new();
        for length in [0, 1, 125, 126, 300].into_iter().cycle().take(MOST_FRAMES as usize) {
            let header = FrameHeader { mask: Some([1; 4]), ..FrameHeader::default() };
            header.format(length as u64, &mut bytes).unwrap();
            bytes.extend(vec![0; length]);
        }
        let mut counter = FrameCounter::new();
        let mut now = counter.period_began;
        for read_size in [1, 7, 4096] {
            now += RATE_PERIOD;
            bytes.chunks(read_size).for_each(|read| counter.count(read, now).unwrap());
        }
        assert_eq!(counter.count(&[0, 0], now).unwrap_err().kind(), TOO_MANY_FRAMES);
    }
}

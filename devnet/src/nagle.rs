//! Substrate's RPC server leaves Nagle's algorithm on, which holds back any reply that closely
//! follows another by 40 ms. That is most of a transaction's time on loopback.

use std::{mem::ManuallyDrop, net::TcpStream, os::fd::FromRawFd};

/// Turns it off on the socket that listens on `port`, whose connections inherit that. The server
/// does not expose its socket, so it is found among the process's files. Failing only costs speed.
pub fn disable(port: u16) {
    let files = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    for descriptor in files.filter_map(|file| file.file_name().to_str()?.parse().ok()) {
        // SAFETY: it is never closed through this handle, and asking for the address of something
        // that is no socket, or has been closed, is only an error.
        let socket = ManuallyDrop::new(unsafe { TcpStream::from_raw_fd(descriptor) });
        if socket.local_addr().is_ok_and(|address| address.port() == port) {
            let _ = socket.set_nodelay(true);
        }
    }
}

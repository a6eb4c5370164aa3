//! What a node is sent when a connection opens.

use chimera_client::Chain;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    net::TcpListener,
};

#[tokio::test]
async fn a_nodes_password_is_sent_as_it_was_before_it_was_put_in_a_url() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://op:p%40ss%2Fw@{}", listener.local_addr().unwrap());
    let hear = async {
        let mut lines = BufReader::new(listener.accept().await.unwrap().0).lines();
        let mut credentials = Vec::new();
        while let Some(line) = lines.next_line().await.unwrap().filter(|line| !line.is_empty()) {
            credentials.extend(line.strip_prefix("authorization: ").map(String::from));
        }
        credentials
    };
    let (credentials, _) = tokio::join!(hear, Chain::connect(&url));
    // op:p@ss/w
    assert_eq!(credentials, ["Basic b3A6cEBzcy93"]);
}

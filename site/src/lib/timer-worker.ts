// The worker behind `sleep` in a hidden tab.

onmessage = ({ data: ms, ports: [reply] }) => setTimeout(() => reply.postMessage(null), ms);

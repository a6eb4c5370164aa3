// The worker behind `steadySleep`.

addEventListener("message", ({ data: ms, ports: [reply] }) => setTimeout(() => reply.postMessage(null), ms));

import { setTimeout as sleep } from "node:timers/promises";

/**
 * Yields each event of a `/v1/events` stream once, in order, however often the connection drops.
 * @param {URL} url
 * @param {number} retryMs
 * @returns {AsyncGenerator<any>}
 */
export async function* follow(url, retryMs = 2000) {
  /** @type {Record<string, string>} */
  const headers = {};
  for (; ; await sleep(retryMs)) {
    const response = await fetch(url, { headers }).catch(() => null);
    if (response && response.status >= 400 && response.status < 500) {
      throw new Error(`The server refused the stream: ${await response.text()}`);
    }
    if (!response?.ok || !response.body) continue;
    for await (const line of lines(response.body)) {
      if (!line.startsWith("data:")) continue;
      const event = JSON.parse(line.slice("data:".length));
      headers["last-event-id"] = `${event.id}`;
      yield event;
    }
  }
}

/**
 * Whole lines, until the stream ends or breaks.
 * @param {ReadableStream} body
 */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let partial = ""; ;) {
      const chunk = await reader.read().catch(() => null);
      if (!chunk || chunk.done) return;
      const parts = (partial + chunk.value).split("\n");
      partial = parts.pop() ?? "";
      yield* parts;
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}

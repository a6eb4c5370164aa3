// A client that holds all that it sends and receives to the server's own description.

import assert from "node:assert/strict";
import { once } from "node:events";
import { WebSocket } from "ws";
import { strictChecker } from "./schema-checker.js";

/**
 * @import { SchemaObject } from "ajv"
 * @import { Answer, Body, Path, Query } from "./routes.js"
 * @typedef {{content: Record<string, {schema: SchemaObject}>}} Content
 * @typedef {{name: string, in: string, explode?: boolean, schema: SchemaObject}} Parameter
 * @typedef {{operationId: string, parameters?: Parameter[], requestBody?: Content, responses: Record<string, Content>}} Described
 * @typedef {Described & {route: string, method: string}} Operation
 * @typedef {Awaited<ReturnType<typeof checkedClient>>} Client
 */

const JSON_TYPE = "application/json";

/** @param {string} site */
export async function checkedClient(site) {
  const description = await (await fetch(new URL("/openapi.json", site))).json();
  const check = strictChecker(description.components.schemas);
  /** @type {Operation[]} */
  const operations = Object.entries(description.paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([method, described]) => ({ route, method, ...described })),
  );
  /** @type {Set<Operation>} Those that have answered with a success. */
  const exercised = new Set();

  /** @param {string} path */
  function operationAt(path) {
    const fits = (/** @type {Operation} */ { route }) =>
      new RegExp(`^${route.replaceAll(".", "\\.").replace(/{\w+}/g, "[^/]+")}$`).test(path);
    return operations.find(fits) ?? assert.fail(`${path} is not described`);
  }

  /**
   * Sends anything, and checks only the answer. Of a stream, it gives the first `events`.
   * @param {string} target A path and its query.
   * @param {{body?: unknown, events?: number}} options
   */
  async function exchange(target, { body, events = 1 } = {}) {
    const url = new URL(target, site);
    const operation = operationAt(url.pathname);
    const response = await fetch(url, {
      method: operation.method,
      headers: { "content-type": JSON_TYPE, origin: url.origin },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(120_000),
    });
    const { status } = response;
    const what = `The ${status} answer of ${target}`;
    const type = response.headers.get("content-type")?.split(";")[0] ?? "";
    const { content } = operation.responses[status] ?? operation.responses.default;
    assert.ok(content[type], `${what} is ${type}, which is not described`);

    const streamed = type === "text/event-stream";
    const reading =
      type === JSON_TYPE ? response.json() : streamed ? read(response, events) : response.text();
    const answer = await reading;
    for (const value of streamed ? answer : [answer]) check(content[type].schema, value, what);
    if (response.ok) exercised.add(operation);
    return { status, answer };
  }

  /**
   * Sends what the description allows, in the form that it prescribes, and expects a success.
   * @param {string} path
   * @param {{query?: object, body?: unknown, events?: number}} options
   */
  async function call(path, { query = {}, body, events } = {}) {
    const { parameters = [], requestBody } = operationAt(path);
    if (requestBody) check(requestBody.content[JSON_TYPE].schema, body, `The body for ${path}`);
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      const { schema, explode = true } =
        parameters.find((it) => it.name === name) ?? assert.fail(`${path} describes no ${name}`);
      check(schema, value, `The ${name} for ${path}`);
      for (const part of explode ? [value].flat() : [value]) search.append(name, String(part));
    }
    const { status, answer } = await exchange(`${path}?${search}`, { body, events });
    assert.equal(status, 200, `${path}?${search} answered ${JSON.stringify(answer)}`);
    return answer;
  }

  /**
   * @template {Path} P
   * @param {P} path
   * @param {Query<P>} [query]
   * @returns {Promise<Answer<P>>}
   */
  const get = (path, query) => call(path, { query });

  /**
   * @template {Path} P
   * @param {P} path
   * @param {Body<P>} body
   * @returns {Promise<Answer<P>>}
   */
  const post = (path, body) => call(path, { body });

  /**
   * Opens a WebSocket, and gives every message that it has had so far.
   * @param {import("node:test").TestContext} t
   * @param {string} path
   */
  async function listen(t, path) {
    const socket = new WebSocket(new URL(path, site));
    t.after(() => socket.terminate());
    /** @type {unknown[]} */
    const heard = [];
    socket.on("message", (text) => heard.push(JSON.parse(`${text}`)));
    const [[{ statusCode }]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
    assert.ok(operationAt(path).responses[statusCode]);
    exercised.add(operationAt(path));
    return heard;
  }

  return { description, operations, exercised, check, exchange, call, get, post, listen };
}

/**
 * @param {Response} stream
 * @param {number} count
 */
async function read({ body }, count) {
  assert.ok(body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  const events = () => [...text.matchAll(/^data:(.+)\n/gm)];
  while (events().length < count) {
    const { value, done } = await reader.read();
    assert.ok(!done, "the stream ended");
    text += value;
  }
  await reader.cancel();
  return events().map(([, json]) => JSON.parse(json));
}

// The worker behind simulator.js.

import { sentence } from "../lib/format.js";
import { loadLogic } from "../lib/wasm.js";
import { estimate, findRivals, oddsAgainstCounter, suggest } from "../wasm/play.js";

const JOBS = { estimate, findRivals, oddsAgainstCounter, suggest };

/** @typedef {typeof JOBS} Jobs */

addEventListener(
  "message",
  async (/** @type {MessageEvent<{job: keyof Jobs, inputs: unknown[]}>} */ event) => {
    const [reply] = event.ports;
    try {
      await loadLogic();
      reply.postMessage({ answer: Reflect.apply(JOBS[event.data.job], null, event.data.inputs) });
    } catch (error) {
      reply.postMessage({ problem: sentence(error) });
    }
  },
);

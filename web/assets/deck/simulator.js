// Simulated fights. They run in a worker, so that the page never freezes.

/** @import { Jobs } from "./worker.js" */

/** @type {{worker: Worker, broken: Promise<never>} | undefined} */
let running;

/**
 * Calls a function of wasm/play.js.
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Parameters<Jobs[Job]>} inputs
 * @returns {Promise<ReturnType<Jobs[Job]>>}
 */
export async function simulate(job, ...inputs) {
  const { worker, broken } = (running ??= start());
  const { port1, port2 } = new MessageChannel();
  const replied = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  worker.postMessage({ job, inputs }, [port2]);
  const { answer, problem } = await Promise.race([replied, broken]).finally(() => port1.close());
  if (problem) throw new Error(problem);
  return answer;
}

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = () => {
      // The next job tries a new one.
      worker.terminate();
      running = undefined;
      reject(new Error("The fight simulator could not be loaded. Check your connection."));
    };
  });
  return { worker, broken };
}

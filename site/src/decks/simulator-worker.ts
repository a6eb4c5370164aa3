// The worker behind `simulate`.

import { estimate, findRivals, oddsAgainstCounter, suggest } from "#play";
import { sentence } from "../lib/errors";
import { loadLogic } from "../lib/wasm";

const JOBS = { estimate, findRivals, oddsAgainstCounter, suggest };
export type Jobs = typeof JOBS;

onmessage = ({ data: { job, inputs }, ports: [reply] }) =>
  loadLogic()
    .then(() => reply.postMessage({ answer: Reflect.apply(JOBS[job as keyof Jobs], null, inputs) }))
    .catch((error) => reply.postMessage({ problem: sentence(error) }));

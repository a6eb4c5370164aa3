// Simulated fights. They run in a worker, so that the page never freezes.

import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import type { Query } from "../server";
import type { Jobs } from "./simulator-worker";

let running: { worker: Worker; broken: Promise<never> } | undefined;

export async function simulate<Job extends keyof Jobs>(
  job: Job,
  ...inputs: Parameters<Jobs[Job]>
): Promise<NonNullable<ReturnType<Jobs[Job]>> | null> {
  const { worker, broken } = (running ??= start());
  const { port1, port2 } = new MessageChannel();
  const replied = new Promise<MessageEvent>((resolve) => (port1.onmessage = resolve));
  worker.postMessage({ job, inputs }, [port2]);
  const { data } = await Promise.race([replied, broken]).finally(() => port1.close());
  if (data.problem) throw new Error(data.problem);
  return data.answer ?? null;
}

function start(): NonNullable<typeof running> {
  const worker = new Worker(WORKERS.simulator);
  const broken = new Promise((resolve) => (worker.onerror = resolve)).then(() => {
    // The next job tries a new one.
    worker.terminate();
    running = undefined;
    throw new Error("The fight simulator could not be loaded. Check your connection.");
  });
  return { worker, broken };
}

/**
 * Does slow `work` again whenever `question` changes. With no question, it does nothing. With `keep`,
 * the last outcome stays meanwhile.
 */
export function useOutcome<T>(question: unknown, work: () => Promise<T>, keep = false): Query<T> {
  const queryKey = ["outcome", { question }];
  const [enabled, placeholderData] = [Boolean(question), keep ? keepPreviousData : undefined];
  return useQuery({ queryKey, queryFn: work, enabled, placeholderData, retry: false, gcTime: 0 });
}

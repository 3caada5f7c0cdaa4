// Calls the worker's service from the page.

import type { Call, Reply, Service } from "../protocol";

export type Remote = <Name extends keyof Service>(
  name: Name,
  ...values: Parameters<Service[Name]>
) => Promise<Awaited<ReturnType<Service[Name]>>>;

export function startWorker(): Remote {
  const source = new Blob([WORKER_SOURCE], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  const waiting: ((reply: Reply) => void)[] = [];
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.shift()?.(data);
  worker.onerror = ({ message }) =>
    waiting.splice(0).forEach((answer) => answer({ problem: message ?? "The worker stopped." }));

  return (name, ...values) =>
    new Promise((resolve, reject) => {
      waiting.push((reply) =>
        "problem" in reply ? reject(new Error(reply.problem)) : resolve(reply.result as never),
      );
      worker.postMessage({ name, values } satisfies Call);
    });
}

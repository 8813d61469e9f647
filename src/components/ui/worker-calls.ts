// Calls to a worker. Aborting ends the worker, which is the only way to stop a regular expression.
import {wrap} from "comlink";

export {expose as answerWith} from "comlink";

/** Starts a worker that lives until the signal aborts, and gives the function that calls it. */
export function callWorker<Question, Value>(url: string, signal?: AbortSignal): (question: Question) => Promise<Value> {
  const worker = new Worker(url, {type: "module"});
  const ended = new Promise<never>((_, reject) => {
    worker.onerror = ({message}) => reject(new Error(message ?? "The page could not start a worker."));
    signal?.addEventListener("abort", () => (worker.terminate(), reject(signal.reason)));
  });
  ended.catch(() => undefined);
  const call = wrap(worker) as unknown as (question: Question) => Promise<Value>;
  return (question) => Promise.race([ended, call(question)]);
}

// Calls to a worker, one at a time. Aborting ends the worker, which is the only way to stop a regular expression.

type Answer<T> = {value: T} | {error: string};

/** Starts a worker that lives until the signal aborts, and gives the function that calls it. */
export function callWorker<Question, Value>(url: string, signal: AbortSignal): (question: Question) => Promise<Value> {
  const worker = new Worker(url, {type: "module"});
  const ended = new Promise<never>((_, reject) => {
    worker.onerror = ({message}) => reject(new Error(message ?? "The page could not start a worker."));
    signal.addEventListener("abort", () => {
      worker.terminate();
      reject(signal.reason);
    });
  });
  ended.catch(() => undefined);
  return (question) => {
    const answered = new Promise<Value>((resolve, reject) => {
      worker.onmessage = ({data}: MessageEvent<Answer<Value>>) =>
        "error" in data ? reject(new Error(data.error)) : resolve(data.value);
    });
    worker.postMessage(question);
    return Promise.race([ended, answered]);
  };
}

/** The worker's side. */
export function answerWith<Question, Value>(answer: (question: Question) => Promise<Value>): void {
  self.onmessage = ({data}: MessageEvent<Question>) =>
    answer(data).then(
      (value) => self.postMessage({value}),
      (error: Error) => self.postMessage({error: error.message})
    );
}

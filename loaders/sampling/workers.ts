import {GivenUp} from "./faults.js";

/**
 * Starts jobs in order, `concurrency` at a time. A job that is given up does not stop the others, and is thrown at the
 * end. Any other error calls `stop`, which should make the running jobs end, and is thrown once they have.
 */
export async function runJobs<T>(
  jobs: Iterable<T> | AsyncIterable<T>,
  concurrency: number,
  run: (job: T) => Promise<void>,
  stop: (reason: unknown) => void
): Promise<void> {
  const queue = Symbol.asyncIterator in jobs ? jobs[Symbol.asyncIterator]() : jobs[Symbol.iterator]();
  const fatal: unknown[] = [];
  const givenUp: GivenUp[] = [];
  const work = async (): Promise<void> => {
    while (!fatal.length) {
      // A job that is taken is always run, because its source may be waiting for it to end.
      const job = await queue.next();
      if (job.done) return;
      try {
        await run(job.value);
      } catch (error) {
        if (error instanceof GivenUp) givenUp.push(error);
        else if (fatal.push(error) === 1) stop(error);
      }
    }
  };
  await Promise.all(Array.from({length: concurrency}, work));
  if (fatal.length || givenUp.length) throw [...fatal, ...givenUp][0];
}

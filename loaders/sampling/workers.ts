import {GivenUp} from "./faults.js";

/**
 * Starts jobs in order, `concurrency` at a time. A job that is given up does not stop the others, and is thrown at the
 * end. Any other error calls `stop`, which should make the running jobs end, and is thrown once they have.
 */
export async function runJobs<T>(
  jobs: Iterable<T>,
  concurrency: number,
  run: (job: T) => Promise<void>,
  stop: (reason: unknown) => void
): Promise<void> {
  const queue = jobs[Symbol.iterator]();
  const fatal: unknown[] = [];
  const givenUp: GivenUp[] = [];
  const work = async (): Promise<void> => {
    for (let job = queue.next(); !job.done && !fatal.length; job = queue.next()) {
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

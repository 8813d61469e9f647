/** Input that cannot be used. The command and the pages show its message, and no stack trace. */
export class Refusal extends Error {
  override name = "Refusal";

  /**
   * @param problem What is wrong, as a sentence.
   * @param fix What to do about it, as a sentence.
   * @param where The file and line, such as `dump.jsonl, line 12`.
   */
  constructor(
    readonly problem: string,
    readonly fix: string,
    readonly where?: string
  ) {
    super(`${where ? `${where}: ` : ""}${problem}\n${fix}`);
  }
}

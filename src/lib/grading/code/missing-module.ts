/** The module that a program failed for want of. Installing it would change the verdict. */
export function missingModule(reason: string | null): string | undefined {
  return /ModuleNotFoundError: No module named '([\w.]+)'$/.exec(reason ?? "")?.[1];
}

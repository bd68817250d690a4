/** @param {string} kind @returns {Problem} */
export function problem(kind, field = "", name = "", most = 0, least = 0) {
  return { kind, field, name, least, most };
}

export class RefusedError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0].kind);
    this.problems = problems;
    this.conflict = problems[0].kind === "conflict";
  }
}

/** @param {Problem[]} problems */
export function refuse(problems) {
  if (problems.length) throw new RefusedError(problems);
}

/** @template T @param {() => T} work @returns {T | RefusedError} */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof RefusedError) return error;
    throw error;
  }
}

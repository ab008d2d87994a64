const lastInLine = new Map<string, Promise<unknown>>();

/** Runs jobs that share a key one after another. A key with no job takes no memory. */
export async function inTurn<T>(key: string, job: () => Promise<T>): Promise<T> {
  const result = (lastInLine.get(key) ?? Promise.resolve()).then(job, job);
  lastInLine.set(key, result);
  try {
    return await result;
  } finally {
    if (lastInLine.get(key) === result) lastInLine.delete(key);
  }
}

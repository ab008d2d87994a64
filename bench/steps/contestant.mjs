import { randomBytes } from 'node:crypto';

export const [providerUrl, databaseUrl] = process.argv.slice(2);
export const MODEL = 'claude-sonnet-5-6';
export const KEY = 'sk-bench';

/** A tool result of 1 KB that does not compress. */
export const probeResult = () => randomBytes(768).toString('base64');

/** Runs each load that the benchmark sends, and says when it is done. */
export function compete(run, close = () => {}) {
  process.on('message', async (load) => {
    await run(load);
    process.send('done');
  });
  process.on('disconnect', async () => {
    await close();
    process.exit();
  });
  process.send('ready');
}

export const inParallel = (count, run) => Promise.all(Array.from({ length: count }, run));

import { log } from '@/lib/core/log';

const STOP_TIMEOUT_MS = 20_000;

/**
 * Aborts when the process is told to stop. A repeated signal changes nothing, since npm passes on the
 * Ctrl-C that the terminal also sent; a stop that hangs is cut short, and is recovered from as a crash is.
 */
export function stopOnSignals(): AbortController {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  stopping.signal.addEventListener('abort', () =>
    setTimeout(() => {
      log.error('Gave up waiting for a clean stop');
      process.exit(1);
    }, STOP_TIMEOUT_MS),
  );
  process.on('unhandledRejection', (error) => log.error(error, 'Unhandled rejection'));
  return stopping;
}

export const whenAborted = (signal: AbortSignal): Promise<unknown> =>
  signal.aborted ? Promise.resolve() : new Promise((resolve) => signal.addEventListener('abort', resolve));

import type { RunView } from '@/lib/owner/views';

export interface ClientEvents {
  /** Follows one run, in place of any other. Sent again after each reconnection. */
  watch(request: { runId: string; afterSeq: number }): void;
  unwatch(): void;
}

export interface ServerEvents {
  /** The whole run, but only the Traffic lines that this socket has not been sent. */
  run(view: RunView): void;
  /** More of the reply that an agent of the watched run is writing. */
  text(part: { handle: string; text: string }): void;
  /** Some run changed, so lists and counts are stale. Sent a few times a second at most. */
  changed(): void;
  /** A card was raised, on any run. */
  notice(card: { runId: string; title: string }): void;
}

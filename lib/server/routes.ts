import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { log } from '@/lib/core/log';
import { isProblem, notFound } from '@/lib/core/problem';
import type { Access } from './access';
import { Activity } from './activity';
import { answerCommand, followRun } from './api';
import type { Dashboard } from './dashboard';
import type { Engine } from './engine';
import { inspect, pathOf, SECURITY_HEADERS, turnAway } from './gate';
import { failureOf, STATUS, sendFailure, sendJson } from './http';
import type { Site } from './origin';
import type { RunFeed } from './run-feed';

const COMMAND_PREFIX = '/api/owner/';

interface Parts {
  site: Site;
  access: Access;
  engine: Engine;
  feed: RunFeed;
  /** A background server has none. */
  dashboard: Dashboard | null;
  stopping: AbortController;
}

export const sendUnavailable = (response: ServerResponse): void =>
  sendFailure(response, { kind: 'unavailable', message: 'Headcount is stopping. Try again in a moment.' });

/** Sends each request through the gate, then to the API or the pages. */
export class Routes {
  /** Requests that a stopping server should finish first. A follower just reconnects. */
  readonly calls = new Activity();

  constructor(private readonly parts: Parts) {}

  async request(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { site, access, stopping } = this.parts;
    try {
      response.setHeaders(SECURITY_HEADERS);
      const failure = await inspect(request, site, access);
      if (failure) turnAway(request, response, failure);
      else if (stopping.signal.aborted) sendUnavailable(response);
      else await this.#route(request, response);
    } catch (error) {
      if (!isProblem(error)) log.error(error, `Could not answer ${pathOf(request)}`);
      if (response.headersSent) response.destroy();
      else sendFailure(response, failureOf(error));
    }
  }

  async upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const { site, access, dashboard } = this.parts;
    const failure = await inspect(request, site, access).catch(failureOf);
    if (!failure && dashboard && pathOf(request) === '/socket.io/') {
      dashboard.inner.emit('upgrade', request, socket, head);
      return;
    }
    const status = STATUS[failure?.kind ?? 'not-found'];
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
      socket.destroy(),
    );
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { engine, feed, dashboard } = this.parts;
    const path = pathOf(request);
    if (path === '/api/health') return sendJson(response, { status: 'ok' });

    if (request.method === 'POST') {
      if (path === '/api/follow') return followRun(feed, request, response);
      if (!dashboard && path === '/api/step-down/now') return this.#stepDown(response);
      if (!dashboard && path === '/api/step-down/if-idle') {
        await this.calls.drained();
        return (await engine.hasWork()) ? sendJson(response, false) : this.#stepDown(response);
      }
      if (path !== '/socket.io/') this.calls.track(response);
      if (path.startsWith(COMMAND_PREFIX)) {
        return answerCommand(engine.owner, path.slice(COMMAND_PREFIX.length), request, response);
      }
    }

    if (path.startsWith(COMMAND_PREFIX)) throw notFound('Commands are sent with POST.');
    if (!dashboard) throw notFound('This background server has no pages. Run `headcount serve`.');
    dashboard.inner.emit('request', request, response);
  }

  #stepDown(response: ServerResponse): void {
    sendJson(response, true);
    this.parts.stopping.abort();
  }
}

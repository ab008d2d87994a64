import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { log } from '@/lib/core/log';
import { isProblem, notFound } from '@/lib/core/problem';
import type { Access } from './access';
import { actingAs } from './acting';
import { Activity } from './activity';
import { answerCommand, followRun } from './api';
import type { Dashboard } from './dashboard';
import type { Engine } from './engine';
import { inspect, pathOf, turnAway } from './gate';
import { failureOf, STATUS, sendFailure, sendJson } from './http';
import { openApiDocument } from './openapi';
import type { Site } from './origin';
import { setSecurityHeaders } from './policy';
import type { Actor } from './rights';
import type { RunFeed } from './run-feed';
import type { Streams } from './streams';

const COMMAND_PREFIX = '/api/owner/';

interface Parts {
  site: Site;
  access: Access;
  engine: Engine;
  feed: RunFeed;
  streams: Streams;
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
      setSecurityHeaders(request, response);
      // Ahead of the gate, which asks a database that may be closing.
      if (stopping.signal.aborted) return sendUnavailable(response);
      const verdict = await inspect(request, site, access);
      if ('kind' in verdict) turnAway(request, response, verdict);
      else if (stopping.signal.aborted) sendUnavailable(response);
      else await this.#route(request, response, verdict.actor);
    } catch (error) {
      if (!isProblem(error)) log.error(error, `Could not answer ${pathOf(request)}`);
      if (response.headersSent) response.destroy();
      else sendFailure(response, failureOf(error));
    }
  }

  async upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const { site, access, dashboard } = this.parts;
    const verdict = await inspect(request, site, access).catch(failureOf);
    const failure = 'kind' in verdict ? verdict : null;
    if (!failure && dashboard && pathOf(request) === '/socket.io/') {
      dashboard.inner.emit('upgrade', request, socket, head);
      return;
    }
    const status = STATUS[failure?.kind ?? 'not-found'];
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
      socket.destroy(),
    );
  }

  async #route(request: IncomingMessage, response: ServerResponse, actor: Actor | null): Promise<void> {
    const { engine, dashboard } = this.parts;
    const path = pathOf(request);
    if (path === '/api/health') return sendJson(response, { status: 'ok' });
    if (path === '/api/openapi.json') return sendJson(response, openApiDocument());
    if (path === '/api/me') return sendJson(response, actor);

    if (request.method === 'POST') {
      if (path === '/api/follow') return followRun(this.parts, request, response);
      const mayStepDown = !dashboard && actor?.role === 'owner';
      if (mayStepDown && path === '/api/step-down/now') return this.#stepDown(response);
      if (mayStepDown && path === '/api/step-down/if-idle') {
        await this.calls.drained();
        return (await engine.hasWork()) ? sendJson(response, false) : this.#stepDown(response);
      }
      if (path !== '/socket.io/') this.calls.track(response);
      if (actor && path.startsWith(COMMAND_PREFIX)) {
        return answerCommand(actingAs(engine, actor), path.slice(COMMAND_PREFIX.length), request, response);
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

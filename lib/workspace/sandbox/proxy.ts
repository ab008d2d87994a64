import { once, setMaxListeners } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { addAbortSignal, type Duplex, pipeline } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { isProblem, messageOf, refused } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import { type AddressPolicy, pinnedTo, routeTo } from '@/lib/workspace/addresses';

const REFUSALS_KEPT = 5;

const ignore = () => {};

interface Rules {
  mayVisit(host: string): boolean;
  isReachable: AddressPolicy;
}

/** An HTTP proxy: the only way out of a sandbox. `port` is null on a Unix socket. */
export async function startProxy(place: net.ListenOptions, { mayVisit, isReachable }: Rules) {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);

  // Few clients show why a proxy said no.
  const refusals = new Set<string>();

  async function route(url: URL) {
    try {
      if (mayVisit(url.hostname)) return await routeTo(url, isReachable);
      throw refused(`${url.hostname} is not one of the project's allowed hosts. The owner can add it.`);
    } catch (error) {
      if (isProblem(error) && refusals.size < REFUSALS_KEPT) refusals.add(oneLine(error.message, 400));
      throw error;
    }
  }

  async function forward(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? '');
    const { upstream, addresses } = await route(url);
    const options = { method: request.method, headers: { ...request.headers, host: url.host }, signal };
    const outgoing = upstream
      ? askUpstream(upstream, { ...options, path: url.href })
      : http.request(url, { ...options, ...pinnedTo(addresses), agent: false });
    request.pipe(outgoing.on('error', ignore));
    const [answer] = await once(outgoing, 'response');
    pipeline(answer, response.writeHead(answer.statusCode, answer.headers), ignore);
  }

  async function tunnel(request: IncomingMessage): Promise<Duplex> {
    const url = new URL(`https://${request.url}`);
    const port = Number(url.port || 443);
    const { upstream, addresses } = await route(url);
    if (!upstream) {
      const socket = net.connect({ host: 'checked', port, signal, ...pinnedTo(addresses) });
      await once(socket, 'connect');
      return socket;
    }
    const path = `${url.hostname}:${port}`;
    const asking = askUpstream(upstream, { method: 'CONNECT', path, headers: { host: path }, signal });
    const [answer, socket, early] = await once(asking.end(), 'connect');
    socket.unshift(early);
    if (answer.statusCode === 200) return socket;
    socket.destroy();
    throw new Error(`The upstream proxy answered ${answer.statusCode}.`);
  }

  const statusOf = (error: unknown) => (isProblem(error) ? 403 : 502);
  const server = http.createServer((request, response) => {
    forward(request, response).catch((error) => response.writeHead(statusOf(error)).end(messageOf(error)));
  });
  server.on('connection', (client) => addAbortSignal(signal, client.on('error', ignore)));
  server.on('connect', (request, client, early) => {
    tunnel(request).then(
      (remote) => {
        client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
        remote.write(early);
        pipeline(client, remote, ignore);
        pipeline(remote, client, ignore);
      },
      (error) => client.end(`HTTP/1.1 ${statusOf(error)} Not Connected\r\n\r\n${messageOf(error)}`),
    );
  });
  await once(server.listen({ ...place, signal }), 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : null,
    refusals,
    stop: () => stopping.abort(),
  };
}

/** The upstream's credentials are added here, so that they never enter the sandbox. */
function askUpstream(upstream: URL, options: http.RequestOptions & { headers: http.OutgoingHttpHeaders }) {
  const { auth, protocol, hostname, port } = urlToHttpOptions(upstream);
  const credentials = auth ? { 'proxy-authorization': `Basic ${Buffer.from(auth).toString('base64')}` } : {};
  const headers = { ...options.headers, ...credentials };
  const servername = hostname && !net.isIP(hostname) ? hostname : '';
  const request = { ...options, hostname, port, headers, servername, agent: false };
  return (protocol === 'https:' ? https : http).request(request);
}

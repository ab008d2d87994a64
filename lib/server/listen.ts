import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { badInput, messageOf } from '@/lib/core/problem';

const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

function explain(error: unknown, host: string, port: number): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return `Port ${port} is already in use by another program. Stop that program, or choose another port with --port.`;
    case 'EACCES':
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    default:
      return `Cannot listen on ${host} (${messageOf(error)}). Give an address of this machine with --host.`;
  }
}

/** Returns the URL at which this machine reaches the server. Port 0 is any free one. */
export async function listen(server: Server, host: string, port: number): Promise<URL> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw badInput(explain(error, host, port));
  }
  const bound = server.address() as AddressInfo;
  const address = LOOPBACK_FOR[bound.address] ?? bound.address;
  return new URL(`http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`);
}

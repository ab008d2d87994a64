import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import type { Command } from 'commander';
import { ask, open } from '@/lib/cli/connection';
import { forgetLogin, savedLogin, saveLogin } from '@/lib/cli/login';
import { print, progress } from '@/lib/cli/output';
import { badInput, refused } from '@/lib/core/problem';
import { parseOrigin } from '@/lib/server/origin';
import type { Actor } from '@/lib/server/rights';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function printIdentity(url: string | null, { name, role, via }: Actor): void {
  print(
    { url, name, role, via },
    () => `Commands go to ${url ?? 'this machine'}, with the rights of the role ${role}.`,
  );
}

/** Not an argument, which other users could see and the shell would remember. */
async function readToken(url: string): Promise<string> {
  if (process.stdin.isTTY) progress(`Paste a token from ${url}/people and press Enter. It is not shown.`);
  const typed = createInterface({ input: process.stdin, terminal: process.stdin.isTTY });
  let token = '';
  for await (token of typed) if (token.trim()) break;
  typed.close();
  if (/^[!-~]+$/.test(token.trim())) return token.trim();
  throw badInput(`Give a token, alone, on standard input. An owner makes one at ${url}/people.`);
}

async function login(address: string, { allowHttp }: { allowHttp?: boolean }): Promise<void> {
  const { origin: url, protocol, hostname } = parseOrigin(address, 'The server’s URL');
  if (protocol === 'http:' && !LOOPBACK.test(hostname) && !allowHttp)
    throw badInput(
      'Plain HTTP would show your token to the network. Use https://, or --allow-http if you trust it.',
    );
  const target = { url, token: await readToken(url) };
  const answer = await ask(target, '/api/me', {});
  if (typeof answer === 'string') throw refused(`No answer from ${url} (${answer}). Check the address.`);
  const actor = (await json(answer)) as Actor;
  saveLogin(target);
  printIdentity(url, actor);
}

export function addRemoteCommands(program: Command): void {
  program
    .command('login <url>')
    .description('send commands and MCP to a server elsewhere, with a token read from standard input')
    .option('--allow-http', 'send the token unencrypted, on a network that you trust')
    .action(login);

  program
    .command('logout')
    .description('forget the login, and use this machine again')
    .action(() => {
      forgetLogin();
      print({ url: null }, () => 'Commands go to this machine.');
    });

  program
    .command('whoami')
    .description('say where commands go, and with what role')
    .action(async () =>
      printIdentity(savedLogin()?.url ?? null, (await json(await open('/api/me', {}))) as Actor),
    );

  program
    .command('mcp')
    .description(
      'serve a parent agent over stdio: it can plan, start runs and read results, but answer no card',
    )
    .action(async () => (await import('@/lib/cli/mcp')).serveMcp());
}

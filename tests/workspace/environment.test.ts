import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isAllowedHost, parseEnvironment } from '@/lib/workspace/environment';
import { seatbeltProfile } from '@/lib/workspace/sandbox/seatbelt';
import { suggestEnvironment } from '@/lib/workspace/suggest';
import { tempDir } from '../support/folder';
import { startServer } from '../support/http';
import { writeFiles } from '../support/repository';
import { onlyLoopback, run, setVariable, sh, startTeam, tempRepository } from './support';

test('a toolchain leads the PATH and is read-only, and variables reach set-up, commands and referee', async () => {
  const tools = path.join(tempDir(), 'my tools');
  writeFiles(tools, { 'bin/greet': '#!/bin/sh\necho "hello $WHO"' });
  chmodSync(path.join(tools, 'bin/greet'), 0o755);
  const environment = { setup: 'greet > greeting', toolchains: [tools], variables: { WHO: '$you; "there"' } };
  const { checkout, check } = await startTeam(undefined, { environment });
  expect(await sh(checkout, 'greet | diff - greeting && greet')).toBe('hello $you; "there"');
  expect((await check('greet')).output).toBe('hello $you; "there"\n');
  expect((await run(checkout, `touch '${tools}/new'`)).output).toContain('Read-only');
});

test("a toolchain that would show the owner's home or Headcount's data is refused", async () => {
  const owner = tempDir();
  setVariable('HOME', owner);
  const { team, base, home } = await startTeam();
  for (const dir of [owner, home, path.join(home, 'teams'), '/']) {
    const checkout = await team.checkout('lead', {
      commit: base,
      environment: { setup: null, toolchains: [dir] },
    });
    await expect(run(checkout, 'true')).rejects.toThrow("Name the tool's own folder");
  }
});

test('commands reach the allowed hosts and no other, until the owner takes one off the list', async () => {
  const { port, requests } = await startServer((_, response) => response.end('answer'));
  const environment = { setup: null, allowedHosts: ['127.0.0.1'] };
  const { checkout, team, base } = await startTeam(undefined, { environment, isReachable: onlyLoopback });
  const get = async (host: string, flags = '') =>
    (await run(checkout, `curl -s --noproxy '' ${flags} http://${host}:${port}`)).output;
  expect(await get('127.0.0.1')).toBe('answer');
  expect(await get('127.0.0.1', '--proxytunnel')).toBe('answer');
  expect(await get('localhost', '--proxytunnel')).toContain(
    "localhost is not one of the project's allowed hosts",
  );
  await team.checkout('lead', { commit: base, environment: { setup: null } });
  expect(await get('127.0.0.1')).toBe('');
  expect(requests).toHaveLength(2);
});

test('a wildcard covers subdomains only', () => {
  const hosts = ['api.example.com', 'example.com', 'badexample.com', 'example.com.test'];
  expect(hosts.filter((host) => isAllowedHost(['*.Example.com'], host))).toEqual(['api.example.com']);
});

test('each checkout has a Postgres of its own, whose data lasts between commands', async () => {
  const repository = tempRepository({ 'package.json': '{"dependencies":{"pg":"8"}}' });
  const environment = { ...suggestEnvironment(repository).environment, setup: null };
  const { checkout, hire, check } = await startTeam({}, { repository, environment });
  const other = await hire('other');
  const create = (value: number) => `psql -q "$DATABASE_URL" -c 'create table t as select ${value} as n'`;
  await Promise.all([sh(checkout, create(1)), sh(other, create(2))]);
  expect(await Promise.all([checkout, other].map((each) => sh(each, 'psql -Atc "select n from t"')))).toEqual(
    ['1', '2'],
  );
  expect((await check(create(3))).result).toBe('pass');
});

test.each([[[]], [['example.com']]])(
  'a service that does not start breaks a check, but still lets an agent look (hosts: %j)',
  async (allowedHosts) => {
    const services = [{ name: 'queue', command: 'echo bad setting; exit 1', ready: 'false' }];
    const { checkout, check } = await startTeam(undefined, {
      environment: { setup: null, services, allowedHosts },
    });
    expect(await sh(checkout, 'cat a.txt')).toBe('one\nbad setting\nThe service queue did not start.');
    expect(await check('false')).toMatchObject({
      result: 'broken',
      missing: [expect.stringContaining('service queue')],
    });
  },
);

test.each([
  [{ toolchains: ['~/.nvm'] }, 'toolchains.0: give a full path'],
  [{ variables: { 'A=B': '' } }, 'give names of letters'],
  [{ credentials: { USER: 'ci' } }, 'make it a variable'],
  [{ allowedHosts: ['https://example.com'] }, 'such as example.com'],
  [{ limits: { memoryMb: -1 } }, 'limits.memoryMb'],
  [{ service: [] }, '"service"'],
])('the environment %j is refused with the cure', (fields, message) => {
  expect(() => parseEnvironment({ setup: null, ...fields })).toThrow(message);
});

test('suggestions follow the lockfile, and the version that the repository pins', () => {
  const [home, repository] = [tempDir(), tempDir()];
  const installed = [
    '.nvm/versions/node/v20.9.0',
    '.nvm/versions/node/v20.11.1',
    '.nvm/versions/node/v22.1.0',
    '.pyenv/versions/3.1.0',
    '.pyenv/versions/3.12.0',
    '.rustup/toolchains/stable-x86_64',
    '.rustup/toolchains/nightly-x86_64',
  ];
  writeFiles(home, {
    ...Object.fromEntries(installed.map((dir) => [`${dir}/bin/tool`, ''])),
    '.pyenv/version': '3.1',
  });
  expect(suggestEnvironment(repository, home)).toEqual({
    environment: { setup: null, toolchains: [] },
    test: null,
  });

  writeFiles(repository, {
    'package.json': '\uFEFF{"scripts":{"test":"vitest"}}',
    'package-lock.json': '',
    '.nvmrc': 'v20\r\n',
    'Cargo.toml': '',
  });
  expect(suggestEnvironment(repository, home)).toEqual({
    environment: {
      setup: 'npm ci && cargo fetch',
      toolchains: [`${home}/${installed[1]}`, `${home}/${installed[5]}`],
    },
    test: 'npm test && cargo test --offline',
  });
  writeFiles(repository, { 'requirements.txt': '' });
  expect(suggestEnvironment(repository, home).environment.toolchains).toContain(`${home}/${installed[3]}`);
});

test('the macOS profile denies by default, and opens only the mounts and the proxy', () => {
  const mounts = [
    { host: '/Users/me/a "b"/checkout', inside: '', writable: true },
    { host: '/Users/me/.nvm/v20', inside: '' },
  ] as const;
  const rules = (ports: number[]) =>
    seatbeltProfile({ mounts: [...mounts], ports }, ['/usr/local/var']).split('\n');
  const checkout = String.raw`(subpath "/Users/me/a \"b\"/checkout")`;
  const having = (text: string, ports: number[] = []) => rules(ports).filter((rule) => rule.includes(text));

  expect(rules([]).slice(0, 2)).toEqual(['(version 1)', '(deny default)']);
  expect(having('file-write*')).toEqual([`(allow file-write* ${checkout})`]);
  expect(having('.nvm/v20')).toEqual([expect.stringMatching(/^\(allow file-read\* /)]);
  expect(rules([]).join()).not.toMatch(/subpath "\/(Users|Users\/me|System|private|Library)?"/);
  expect(having('/usr/local/var')).toEqual(['(deny file-read* (subpath "/usr/local/var"))']);
  expect(having(' ip ')).toEqual([]);
  expect(having(' ip ', [4321])).toEqual(['(allow network-outbound (remote ip "localhost:4321"))']);
});

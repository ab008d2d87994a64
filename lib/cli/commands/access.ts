import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { savedLogin } from '@/lib/cli/login';
import { publicUrlOption, wholeNumber } from '@/lib/cli/options';
import { print, progress } from '@/lib/cli/output';
import { describeAudit, describePeople, describeTokens } from '@/lib/cli/views/access';
import type { LinkView } from '@/lib/owner/access/people';
import { DEFAULT_PORT, openHome } from '@/lib/server/environment';
import { findHolder } from '@/lib/server/lock';
import { parseOrigin } from '@/lib/server/origin';

interface LinkOptions {
  publicUrl?: string;
}

async function printLink({ publicUrl }: LinkOptions, issue: () => Promise<LinkView>): Promise<void> {
  const later = publicUrl
    ? parseOrigin(publicUrl, 'The public URL').origin
    : `http://127.0.0.1:${DEFAULT_PORT}`;
  const { path, ...view } = await issue();
  const running = savedLogin()?.url ?? (await findHolder(openHome()))?.dashboardUrl;
  print({ ...view, link: (running ?? later) + path }, ({ link }) => link);
  progress(`This link is for ${view.name}. It works once, for 24 hours.`);
  if (!running) progress('The dashboard is not running. Start `headcount serve` before it is opened.');
}

function addPeopleCommands(program: Command): void {
  program
    .command('password-link [name]')
    .description("print a one-time link that sets a person's password (default: the first owner's)")
    .addOption(publicUrlOption())
    .action((name: string | undefined, options: LinkOptions) =>
      printLink(options, () => call('passwordLink', { name })),
    );

  const people = program
    .command('people')
    .description('list, invite and remove people')
    .action(async () => print(await call('people', {}), describePeople));
  people
    .command('invite <name>')
    .description('add a person, and print the link with which they join')
    .option('--role <owner|viewer>', 'owners decide, viewers watch (default: viewer)')
    .addOption(publicUrlOption())
    .action((name: string, options: LinkOptions & { role?: string }) =>
      printLink(options, () => call('invite', { name, role: options.role })),
    );
  people
    .command('role <name> <owner|viewer>')
    .description("change a person's role")
    .action(async (name: string, role: string) =>
      print(await call('setRole', { name, role }), describePeople),
    );
  people
    .command('remove <name>')
    .description('remove a person, with their sessions and the tokens that they made')
    .action(async (name: string) => print(await call('removePerson', { name }), describePeople));
}

function addTokenCommands(program: Command): void {
  const tokens = program
    .command('tokens')
    .description('list, create and revoke API tokens')
    .action(async () => print(await call('tokens', {}), describeTokens));
  tokens
    .command('create <name>')
    .description('print a new token, this once')
    .option('--role <owner|viewer|agent>', 'an agent can submit needs but answer no card (default: viewer)')
    .action(async (name: string, { role }: { role?: string }) =>
      print(await call('createToken', { name, role }), ({ token }) => token),
    );
  tokens
    .command('revoke <id>')
    .description('end a token, and the streams that it has open')
    .action(async (tokenId: string) => print(await call('revokeToken', { tokenId }), describeTokens));
}

export function addAccessCommands(program: Command): void {
  addPeopleCommands(program);
  addTokenCommands(program);
  program
    .command('audit')
    .description('list who decided what, newest first')
    .option('--run <run>', "only one run's")
    .option('--limit <n>', 'how many', '100')
    .option('--before <number>', 'list the entries older than this one')
    .action(async ({ run, limit, before }: { run?: string; limit: string; before?: string }) => {
      const page = {
        limit,
        before: before && wholeNumber('--before', before),
      };
      print(await call('audit', { runId: run, ...page }), describeAudit);
    });
}

import type { Command } from 'commander';
import { BACKGROUND_COMMAND, serveInBackground } from '@/lib/cli/background';
import { publicUrlOption, wholeNumber } from '@/lib/cli/options';
import { print } from '@/lib/cli/output';
import { DEFAULT_PORT, openHome } from '@/lib/server/environment';
import { parseOrigin } from '@/lib/server/origin';

async function serve(options: { port: string; host: string; publicUrl?: string }): Promise<void> {
  const port = wholeNumber('--port', options.port, { most: 65_535 });
  const site = {
    host: options.host,
    publicUrl: options.publicUrl ? parseOrigin(options.publicUrl, 'The public URL') : undefined,
  };
  const { runServer } = await import('@/lib/server/server');
  await runServer({
    home: openHome(),
    site,
    port,
    background: false,
    onReady: (ready) =>
      print(ready, ({ url, setupLink }) =>
        setupLink
          ? `Headcount is ready at ${url}\n\nOpen this link to set your password. It works once:\n\n  ${setupLink}\n\n`
          : `Headcount is ready at ${url}`,
      ),
  });
}

async function work(): Promise<void> {
  const { runWorker } = await import('@/lib/server/worker');
  await runWorker(openHome(), () =>
    print({ pid: process.pid }, ({ pid }) => `The worker is ready (pid ${pid}).`),
  );
}

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('start the dashboard')
    .option('--port <n>', 'the port to listen on; 0 takes any free one', String(DEFAULT_PORT))
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(publicUrlOption())
    .action(serve);
  program.command('worker').description('run turns in one more process, on a Postgres server').action(work);
  program.command(BACKGROUND_COMMAND, { hidden: true }).action(serveInBackground);
}

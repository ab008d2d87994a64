import path from 'node:path';
import { program } from 'commander';
import { startRelay } from './relay';

program
  .name('npm run relay --')
  .description('A Messages API server that writes each request to a file, and waits for a reply file.')
  .argument('<dir>', 'the folder for requests and replies')
  .option('--port <number>', 'the port on 127.0.0.1; any free one unless given', Number)
  .action(async (given: string, { port }: { port?: number }) => {
    // npm runs a script in the package's folder, and says here where it was called from.
    const dir = path.resolve(process.env.INIT_CWD ?? '', given);
    const onChange = (number: string, status: string) => console.error(`${number} ${status}`);
    const relay = await startRelay({ dir, port, onChange, record: false }).catch((error) =>
      program.error(`Cannot start the relay: ${error.message}`),
    );
    console.log(`export ANTHROPIC_BASE_URL=${relay.url}\nexport ANTHROPIC_API_KEY=${relay.apiKey}`);
    console.error(`Requests appear in ${dir}. Each NUMBER.request.txt says how to answer it.`);
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, relay.close);
    process.on('exit', () => console.error(`Billed $${relay.billUsd().toFixed(4)}.`));
  });

await program.parseAsync();

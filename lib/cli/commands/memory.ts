import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { pathOnServer, wholeNumber } from '@/lib/cli/options';
import { print, printFile } from '@/lib/cli/output';
import { indent, lines, paragraphs } from '@/lib/cli/views/layout';
import { type Fact, formatPlace, labelOf } from '@/lib/memory/fact';
import { KINDS } from '@/lib/memory/finding';
import type { Correction, MemoryView } from '@/lib/memory/view';

type Wording = { kind?: string; cite?: string[] };

const describeFact = (fact: Fact): string =>
  lines(
    `${fact.id}  ${fact.kind}, ${labelOf(fact)}${fact.standing === 'current' ? '' : `, ${fact.standing}`}`,
    indent(lines(fact.text, fact.cites.map(formatPlace).join(', '))),
  );

const describeCorrection = ({ id, old, text }: Correction): string =>
  lines(
    `A team says that a fact is false. Answer with \`headcount memory accept ${id}\`, or \`reject\`.`,
    indent(lines(`Now: ${old}`, `Instead: ${text}`)),
  );

const describeMemory = ({ repository, facts, older, corrections }: MemoryView): string =>
  paragraphs(
    ...corrections.map(describeCorrection),
    ...facts.map(describeFact),
    facts.length === 0 && `No facts found for ${repository}. Add one with \`headcount memory add\`.`,
    older !== null && `See older facts with --before ${older}.`,
  );

const withWording = (command: Command): Command =>
  command
    .option('--kind <kind>', KINDS.join(', '))
    .option('--cite <path:lines...>', 'committed lines that it is about, such as src/tax.js:12-20');

const withRepo = (command: Command): Command =>
  command.option('--repo <dir>', "the project's repository (default: the present folder)");

const repoOf = (command: Command): string => pathOnServer(command.optsWithGlobals().repo ?? '.');

export function addMemoryCommands(program: Command): void {
  const memory = withRepo(program.command('memory'))
    .description("list, search and edit a project's memory")
    .option('--before <n>', 'list older facts, from where the last page ended')
    .action(async ({ before }: { before?: string }, command: Command) => {
      const page = before === undefined ? undefined : wholeNumber('--before', before, { least: 1 });
      print(await call('memory', { repo: repoOf(command), before: page }), describeMemory);
    });

  withRepo(memory.command('search <words...>'))
    .description('find the facts that bear on some words')
    .action(async (words: string[], _options, command: Command) =>
      print(await call('memory', { repo: repoOf(command), query: words.join(' ') }), describeMemory),
    );

  withWording(withRepo(memory.command('add <text>')))
    .description('add a fact')
    .action(async (text: string, { kind, cite: cites }: Wording, command: Command) =>
      print(await call('addFact', { repo: repoOf(command), text, kind, cites }), describeFact),
    );

  withWording(memory.command('edit <fact> [text]'))
    .description('supersede a fact with a new version')
    .action(async (factId: string, text: string | undefined, { kind, cite: cites }: Wording) =>
      print(await call('editFact', { factId, text, kind, cites }), describeFact),
    );

  memory
    .command('forget <fact>')
    .description('take a fact out of memory')
    .action(async (factId: string) => print(await call('forgetFact', { factId }), describeFact));

  memory
    .command('history <fact>')
    .description('print every version of a fact')
    .action(async (factId: string) =>
      print(await call('factHistory', { factId }), (versions) => paragraphs(...versions.map(describeFact))),
    );

  for (const verb of ['accept', 'reject']) {
    memory
      .command(`${verb} <correction>`)
      .description(`${verb} a correction that a team has proposed`)
      .action(async (correctionId: string) => {
        const answer = await call('answerCorrection', { correctionId, approved: verb === 'accept' });
        print(answer, () => `Correction ${verb}ed.`);
      });
  }

  withRepo(memory.command('export'))
    .description('print the current facts as MEMORY.md')
    .action(async (_options, command: Command) => {
      const result = await call('exportMemory', { repo: repoOf(command) });
      printFile(result, result.markdown);
    });
}

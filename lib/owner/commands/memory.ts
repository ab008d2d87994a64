import path from 'node:path';
import { and, eq, isNotNull } from 'drizzle-orm';
import { z } from 'zod';
import type { Db } from '@/lib/db/db';
import { teams } from '@/lib/db/schema/teams';
import { pinOrRefuse } from '@/lib/memory/cites';
import { answerCorrection, findFact, forget, writeFact } from '@/lib/memory/edits';
import { MAX_CITES, MAX_FACT_LENGTH } from '@/lib/memory/fact';
import { fileFindings } from '@/lib/memory/filing';
import { KINDS } from '@/lib/memory/finding';
import { asMarkdown, factAt, factsAt } from '@/lib/memory/present';
import { projectsWithFacts, versionsOf } from '@/lib/memory/store';
import { allFacts, headOf, viewOf } from '@/lib/memory/view';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { id, nothing, oneOf, required, text } from '@/lib/owner/fields';
import { openRepository } from '@/lib/owner/projects/place';
import { listProjects } from './projects';

const ofProject = z.object({ repo: required('repository path', 'give the folder of a git repository') });
const ofFact = z.object({ factId: id });
const kind = oneOf('kind', KINDS);
const wording = required('fact', 'say what is known').refine(
  (value) => value.length <= MAX_FACT_LENGTH,
  `A fact is at most ${MAX_FACT_LENGTH} characters: split it.`,
);
const cites = z.array(text('cited place')).max(MAX_CITES, `A fact cites at most ${MAX_CITES} places.`);

async function memoryProjects(db: Db): Promise<{ path: string; name: string }[]> {
  // The projects of one repository share its memory.
  const saved = (await listProjects(db)).map(({ repository, folder, name }) => ({
    path: repository,
    name: folder ? undefined : name,
  }));
  const workedOn = await db
    .selectDistinct({ path: teams.repository })
    .from(teams)
    .where(and(isNotNull(teams.repository), eq(teams.demo, false)));
  const paths = [...saved, ...workedOn, ...(await projectsWithFacts(db))].flatMap((each) => each.path ?? []);
  return [...new Set(paths)].map((dir) => ({
    path: dir,
    name: saved.find((project) => project.path === dir && project.name)?.name ?? path.basename(dir),
  }));
}

/** A known project needs no folder, so its memory outlives one that was moved or deleted. */
async function openMemory(context: Context, repo: string): Promise<string> {
  const isKnown = (await memoryProjects(context.db)).some((project) => project.path === repo);
  const repository = isKnown ? repo : (await openRepository(repo)).path;
  await fileFindings(context, repository);
  return repository;
}

async function openFact(context: Context, factId: string) {
  const fact = await findFact(context.db, factId);
  await fileFindings(context, fact.repository);
  return { fact, head: await headOf(fact.repository) };
}

export const memoryCommands = {
  memoryProjects: query({
    about: 'The repositories that have a memory, or can have one.',
    input: nothing,
    run: ({ db }) => memoryProjects(db),
  }),

  memory: query({
    about: 'Searches the memory of a repository, or lists its newest facts.',
    input: ofProject.extend({ query: text('search').default(''), before: z.int32().min(1).optional() }),
    run: async (context, { repo, query, before }) =>
      viewOf(context.db, await openMemory(context, repo), query, before),
  }),

  addFact: action({
    about: 'Adds a fact. It can cite committed lines, as path:12 or path:12-20.',
    input: ofProject.extend({ text: wording, kind: kind.default('lesson'), cites: cites.default([]) }),
    async run(context, { repo, ...words }) {
      const repository = await openMemory(context, repo);
      const head = await headOf(repository);
      const cites = await pinOrRefuse(head, words.cites);
      return factAt(head, await writeFact(context.db, repository, { ...words, cites }));
    },
  }),

  editFact: action({
    about: 'Supersedes a fact with a new version. Citing lines again makes a stale fact fresh.',
    input: ofFact.extend({ text: wording.optional(), kind: kind.optional(), cites: cites.optional() }),
    async run(context, { factId, ...changes }) {
      const { fact, head } = await openFact(context, factId);
      const { text = fact.text, kind = fact.kind } = changes;
      const cites = changes.cites ? await pinOrRefuse(head, changes.cites) : fact.cites;
      return factAt(head, await writeFact(context.db, fact.repository, { text, kind, cites }, fact));
    },
  }),

  forgetFact: action({
    about: 'Takes a fact out of memory. It stays in its history, and no run can bring it back.',
    input: ofFact,
    async run(context, { factId }) {
      const { fact, head } = await openFact(context, factId);
      await forget(context.db, fact);
      return factAt(head, { ...fact, standing: 'forgotten' });
    },
  }),

  factHistory: query({
    about: 'Every version of a fact, newest first.',
    input: ofFact,
    async run(context, { factId }) {
      const { fact, head } = await openFact(context, factId);
      return factsAt(head, await versionsOf(context.db, fact));
    },
  }),

  answerCorrection: action({
    about: 'Accepts or rejects a correction that a team has proposed.',
    input: z.object({ correctionId: id, approved: z.boolean() }),
    async run({ db }, answer) {
      await answerCorrection(db, answer.correctionId, answer.approved);
      return answer;
    },
  }),

  exportMemory: query({
    about: 'The current facts of a repository, as MEMORY.md.',
    input: ofProject,
    async run(context, { repo }) {
      const repository = await openMemory(context, repo);
      return { markdown: asMarkdown(path.basename(repository), await allFacts(context.db, repository)) };
    },
  }),
};

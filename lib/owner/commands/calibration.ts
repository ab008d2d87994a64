import { z } from 'zod';
import { RACING_PATTERNS } from '@/lib/calibration/types';
import { badInput, notFound } from '@/lib/core/problem';
import { CARES } from '@/lib/core/words';
import { minedCommits, taskSearches } from '@/lib/db/schema/calibration';
import { openCalibration } from '@/lib/owner/calibration-run';
import { showCalibration } from '@/lib/owner/calibration-view';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { globs, id, nothing, oneOf, required, steering, text, usd } from '@/lib/owner/fields';
import { commitsIn, ofCommit, queueCommits, resumeMining, stopMining } from '@/lib/owner/mining';
import { openFolder, openRepository, projectFor, refereeFor, siteOf } from '@/lib/owner/projects/place';
import { showRun } from '@/lib/owner/runs/show';
import { fullPath } from '@/lib/workspace/folder';

const MOST_COMMITS = 2000;
const MOST_SHAPES = 12;
const COMMITS_ERROR = `The number of commits must be a whole number from 1 to ${MOST_COMMITS}.`;

const ofRepository = z.object({ repo: required('repository path', 'give the folder of a git repository') });
const shape = steering.pick({ width: true }).extend({
  pattern: oneOf('pattern', RACING_PATTERNS).default('solo'),
  model: required('model', 'name one from the catalog'),
});

/** Each folder of a repository has tasks of its own, kept under its real path. */
const pathOf = (repo: string) => openRepository(repo).then(({ path, folder }) => fullPath(path, folder));

const inRepository =
  <Input extends { repo: string }, Result>(
    run: (context: Context, path: string, input: Input) => Promise<Result>,
  ) =>
  async (context: Context, input: Input) =>
    run(context, await pathOf(input.repo), input);

export const calibrationCommands = {
  calibration: query({
    about: 'A repository’s tasks, why its other commits were dropped, and what calibrating has found.',
    input: ofRepository,
    run: inRepository(showCalibration),
  }),

  calibrations: query({
    about: 'Each repository whose history has been searched, with the models added since it was calibrated.',
    input: nothing,
    run: async (context) => {
      const searches = await context.db.select().from(taskSearches).orderBy(taskSearches.repository);
      const views = await Promise.all(searches.map(({ repository }) => showCalibration(context, repository)));
      return views.map(({ repository, models }) => ({
        repository,
        newModels: models.filter(({ isNew }) => isNew),
      }));
    },
  }),

  findTasks: action({
    about:
      'Starts a search of the newest commits for tasks. It calls no model, and goes on in the background.',
    input: ofRepository.extend({
      commits: z.coerce
        .number(COMMITS_ERROR)
        .int(COMMITS_ERROR)
        .min(1, COMMITS_ERROR)
        .max(MOST_COMMITS, COMMITS_ERROR)
        .default(200),
      referee: text('referee').optional(),
      setup: text('set-up command').optional(),
      protect: globs.optional(),
    }),
    run: async (context, { repo, commits, setup, ...own }) => {
      const source = await openFolder(repo);
      const path = fullPath(source.path, source.folder);
      const referee = refereeFor(await projectFor(context.db, siteOf(source)), own);
      if (!referee)
        throw badInput(
          'Tasks are found by running the tests. Give the test command as the referee, or save it with the project.',
        );
      await queueCommits(
        context,
        source,
        { repository: path, referee, setup: setup?.trim() ?? null },
        commits,
      );
      resumeMining(context);
      return showCalibration(context, path);
    },
  }),

  followSearch: action({
    about: 'How a search stands. One that a restart cut short goes on.',
    input: ofRepository,
    run: inRepository((context, path) => {
      resumeMining(context);
      return showCalibration(context, path);
    }),
  }),

  stopSearch: action({
    about: 'Stops a search. The tasks that it has found are kept.',
    input: ofRepository,
    run: inRepository(async (context, path) => {
      await stopMining(context, path);
      return showCalibration(context, path);
    }),
  }),

  editTask: action({
    about: 'Rewords a task’s need, drops the task or brings it back.',
    input: ofRepository.extend({
      commit: id,
      need: required('need', 'say what the agent is to do').optional(),
      dropped: z.boolean().optional(),
    }),
    run: async (context, { repo, commit, need, dropped }) => {
      const path = await pathOf(repo);
      const [task, twin] = (await commitsIn(context.db, path)).filter(
        (each) => each.verdict === 'kept' && each.commit.startsWith(commit),
      );
      if (!task || twin)
        throw notFound(
          `"${commit}" is not the commit of one task. List them with \`headcount calibrate show\`.`,
        );
      const edit = { need: need ?? task.need, droppedByOwner: dropped ?? task.droppedByOwner };
      await context.db.update(minedCommits).set(edit).where(ofCommit(task));
      return showCalibration(context, path);
    },
  }),

  calibrate: action({
    about:
      'Raises the one card for a race of these shapes over a repository’s tasks. With none given, every model runs alone.',
    input: ofRepository.extend({
      care: oneOf('care', CARES).default('medium'),
      shapes: z.array(shape).max(MOST_SHAPES, `Choose at most ${MOST_SHAPES} shapes.`).default([]),
      budgetUsd: usd('budget').optional(),
    }),
    run: async (context, { repo, ...wish }) =>
      showRun(context, await openCalibration(context, await pathOf(repo), wish)),
  }),
};

import { homedir } from 'node:os';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { badInput, messageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { type Project, projects } from '@/lib/db/schema/projects';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { id, nothing } from '@/lib/owner/fields';
import { blankProject, edited, type Location, projectEdit, source } from '@/lib/owner/projects/edit';
import { followMove, formerPlaces } from '@/lib/owner/projects/move';
import { environmentFor, openFolder, refereeFor, siteOf } from '@/lib/owner/projects/place';
import { allProjects, callTeamsHome, projectAt, projectById, storeProject } from '@/lib/owner/projects/store';
import { projectView } from '@/lib/owner/projects/view';
import { checkProject } from '@/lib/verify/check-project';
import { findCopies } from '@/lib/workspace/copies';
import { toolchainFaults } from '@/lib/workspace/environment';
import { fullPath, topOf } from '@/lib/workspace/folder';
import { isGitUrl } from '@/lib/workspace/git-url';
import { requireReadable } from '@/lib/workspace/lfs/filters';
import { firstCommitOf, requirePresent } from '@/lib/workspace/repository';
import { suggestEnvironment } from '@/lib/workspace/suggest';

export const listProjects = async (db: Db) => (await allProjects(db)).map(projectView);

async function locate({ workspace }: Context, typed: string): Promise<Location> {
  const given = typed.trim();
  if (isGitUrl(given)) return { path: (await workspace.cloneProject(given)).path, folder: null, url: given };
  const { path, folder = null } = await openFolder(given);
  return { path: fullPath(path, folder), folder, url: null };
}

/** Only when one is newly named, so that a file which has gone since stands in the way of no other edit. */
async function requireCopies(project: Project, before: Project): Promise<void> {
  const { copy = [] } = project.environment;
  if (copy.every((name) => before.environment.copy?.includes(name))) return;
  await findCopies({ repository: topOf(project), folder: project.folder ?? undefined, copy }).catch(
    (error) => {
      throw badInput(messageOf(error));
    },
  );
}

export const projectCommands = {
  projects: query({
    about: 'The saved projects. Of their credentials, only the names are given.',
    input: nothing,
    run: ({ db }) => listProjects(db),
  }),

  suggestProject: action({
    about: 'What to save for a repository, judged from its files. A URL is cloned first, and nothing is run.',
    input: z.object({ path: source }),
    run: async (context, input) => {
      const location = await locate(context, input.path);
      const { environment, test } = suggestEnvironment(
        topOf(location),
        homedir(),
        location.folder ?? undefined,
      );
      return { ...environment, referee: test };
    },
  }),

  saveProject: action({
    about:
      'Adds a project by git URL or by any folder of a repository or, given an id, changes the fields that are given.',
    input: projectEdit,
    run: async (context, edit) => {
      const [fault] = toolchainFaults(edit, context.home);
      if (fault) throw badInput(fault);
      const known = edit.id ? await projectById(context.db, edit.id) : null;
      const stays = known && [undefined, known.path, known.url].includes(edit.path);
      if (!stays && !edit.path) throw badInput('Give the folder or the URL of a git repository.');
      const location = stays
        ? { path: known.path, folder: known.folder, url: known.url }
        : await locate(context, edit.path ?? '');
      const top = topOf(location);
      const former = stays ? [] : await formerPlaces(context, known, top);
      const firstCommit = (stays && known.firstCommit) || (await firstCommitOf(top));

      return context.db.transaction(async (tx) => {
        const twin = await projectAt(tx, location.path);
        if (twin && twin.id !== edit.id) {
          const where = location.url ?? location.path;
          throw badInput(`${where} is already the project "${twin.name}". Edit that one instead.`);
        }
        const before = edit.id ? await projectById(tx, edit.id) : blankProject(location);
        for (const from of former) await followMove(tx, from, top);
        const project = edited({ ...before, ...location, firstCommit }, edit);
        await requireCopies(project, before);
        await storeProject(tx, project);
        if (project.environment.copy?.length) await callTeamsHome(tx, topOf(project));
        return projectView(project);
      });
    },
  }),

  checkProject: action({
    about: 'Runs set-up and referee in the sandbox, with no model call, and names what is missing.',
    input: z.object({ id }),
    run: async ({ db, workspace }, { id }) => {
      const project = await projectById(db, id);
      if (!project.url) requirePresent(topOf(project));
      const repository = await (project.url ? workspace.cloneProject(project.url) : openFolder(project.path));
      await requireReadable(repository.path, repository.commit);
      return checkProject(workspace, {
        repository,
        environment: await environmentFor(db, siteOf(repository), { setup: null }),
        referee: refereeFor(project),
      });
    },
  }),

  removeProject: action({
    about: 'Forgets a project and its credentials. Its repository and runs are untouched.',
    input: z.object({ id }),
    run: async ({ db }, { id }) => {
      await projectById(db, id);
      await db.delete(projects).where(eq(projects.id, id));
      return listProjects(db);
    },
  }),
};

import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { findProject } from '@/lib/cli/find-project';
import { pathOnServer } from '@/lib/cli/options';
import { EXIT, print, progress } from '@/lib/cli/output';
import { type ProjectOptions, projectInput, withSettings } from '@/lib/cli/project-options';
import { describeCheck, describeProject, describeProjects, describeSettings } from '@/lib/cli/views/project';
import { isGitUrl } from '@/lib/workspace/git-url';

const sourceOf = (typed: string) => (isGitUrl(typed) ? typed : pathOnServer(typed));

async function add(source: string, options: ProjectOptions & { suggest: boolean }): Promise<void> {
  const path = sourceOf(source);
  const suggested = options.suggest ? await call('suggestProject', { path }) : {};
  const project = await call('saveProject', { ...projectInput(options, suggested), path });
  print(project, describeProject);
  progress(`Try it with \`headcount project check ${project.id}\`.`);
}

async function edit(typed: string, options: ProjectOptions & { path?: string }): Promise<void> {
  const path = options.path && sourceOf(options.path);
  const project = await findProject(typed);
  print(
    await call('saveProject', { ...projectInput(options, project), id: project.id, path }),
    describeProject,
  );
}

async function check(typed: string): Promise<void> {
  const { id, name } = await findProject(typed);
  progress(`Running the set-up and referee of ${name}…`);
  const result = await call('checkProject', { id });
  print(result, describeCheck);
  if (!result.ready) process.exitCode = EXIT.failed;
}

export function addProjectCommands(program: Command): void {
  program
    .command('projects')
    .description('list the saved projects')
    .action(async () => print(await call('projects', {}), describeProjects));

  const project = program.command('project').description('add, change and check projects');
  withSettings(project.command('add <folder-or-url>'))
    .description('save a repository or a folder in it as a project, with the settings that its files suggest')
    .option('--no-suggest', 'save only the settings given here')
    .action(add);

  withSettings(project.command('edit <project>'))
    .description('change the settings that are given, and keep the rest')
    .option('--path <folder-or-url>', 'where it is now, if it has moved')
    .action(edit);

  project
    .command('suggest <folder-or-url>')
    .description('print the settings that a repository’s files suggest')
    .action(async (source: string) =>
      print(await call('suggestProject', { path: sourceOf(source) }), describeSettings),
    );

  project
    .command('show <project>')
    .description('print a project’s settings')
    .action(async (typed: string) => print(await findProject(typed), describeProject));

  project
    .command('check <project>')
    .description('run set-up and referee in the sandbox, and name what is missing; calls no model')
    .action(check);

  project
    .command('remove <project>')
    .description('forget a project and its credentials; its repository and runs stay')
    .action(async (typed: string) =>
      print(await call('removeProject', { id: (await findProject(typed)).id }), describeProjects),
    );
}

import type { Results } from '@/lib/owner/api';
import type { ProjectView } from '@/lib/owner/views';
import type { ProjectCheck } from '@/lib/verify/types';
import { indent, lines, paragraphs, table } from './layout';

type Settings = Partial<ProjectView> | Results['suggestProject'];

const within = (minutes?: number | null) => (minutes ? ` (within ${minutes} minutes)` : '');

export function describeSettings(settings: Settings): string {
  const { setup, referee, limits, deploy, ...project }: Partial<ProjectView> = settings;
  const facts = {
    'Set-up': [setup ?? 'none'],
    Referee: [(referee ?? 'none') + within(project.timeoutMinutes)],
    Package: project.packages?.map((part) => `${part.path}: ${part.command}${within(part.timeoutMinutes)}`),
    Protect: project.protect,
    'Copied in': project.copy,
    Toolchain: project.toolchains,
    Variable: Object.entries(project.variables ?? {}).map(([name, value]) => `${name}=${value}`),
    Credential: project.credentialNames,
    'Allowed host': project.allowedHosts,
    Service: project.services?.map(({ name }) => name),
    Limit: Object.entries(limits ?? {}).map(([name, value]) => `${name}: ${value}`),
    Deploy: deploy ? [`${deploy.command}, checked by ${deploy.check}`] : [],
  };
  return lines(
    ...Object.entries(facts).flatMap(([label, values = []]) =>
      values.map((value) => label.padEnd(14) + value),
    ),
  );
}

export const describeProject = (project: ProjectView): string =>
  lines(
    `${project.name} (${project.id})`,
    project.url ? `${project.url}, cloned in ${project.path}` : project.path,
    indent(describeSettings(project)),
  );

export const describeProjects = (projects: ProjectView[]): string =>
  projects.length === 0
    ? 'No projects yet. Add one with `headcount project add FOLDER_OR_URL`.'
    : table(
        ['PROJECT', 'NAME', 'FOLDER'],
        projects.map(({ id, name, path }) => [id, name, path]),
      );

export const describeCheck = ({ summary, missing, check }: ProjectCheck): string =>
  paragraphs(check.result !== 'pass' && indent(check.output.trim()), lines(summary, ...missing));

import { toLines } from '@/components/ui/form-data';
import type { Input } from '@/lib/owner/api';
import type { ProjectView } from '@/lib/owner/views';

/** A project as the form's fields hold it: all text, so that nothing typed is lost on the way. */
export const toDraft = (project: Partial<ProjectView>) => ({
  path: project.url ?? project.path ?? '',
  name: project.name ?? '',
  setup: project.setup ?? '',
  referee: project.referee ?? '',
  protect: project.protect?.join('\n') ?? '',
  timeoutMinutes: String(project.timeoutMinutes ?? ''),
  packages: (project.packages ?? []).map((part) => ({
    ...part,
    timeoutMinutes: String(part.timeoutMinutes ?? ''),
  })),
  copy: project.copy?.join('\n') ?? '',
  toolchains: project.toolchains?.join('\n') ?? '',
  variables: Object.entries(project.variables ?? {}).map(([name, value]) => ({ name, value })),
  /** A saved one has no value here, and keeps its own unless another is typed. */
  credentials: (project.credentialNames ?? []).map((name) => ({ name, value: '' })),
  allowedHosts: project.allowedHosts?.join('\n') ?? '',
  services: (project.services ?? []).map(({ name, command, ready }) => ({ name, command, ready })),
  memoryMb: String(project.limits?.memoryMb ?? ''),
  processes: String(project.limits?.processes ?? ''),
  diskMb: String(project.limits?.diskMb ?? ''),
  freeDiskMb: String(project.limits?.freeDiskMb ?? ''),
  deploy: project.deploy?.command ?? '',
  deployCheck: project.deploy?.check ?? '',
});

export type Draft = ReturnType<typeof toDraft>;

export interface DraftProps {
  draft: Draft;
  change(fields: Partial<Draft>): void;
}

/** What is no number becomes 0, which the server refuses in words. */
const numberOf = (text: string) => (text.trim() ? Number(text) || 0 : undefined);
const filled = <Row extends Record<string, string>>(rows: Row[]) =>
  rows.filter((row) => Object.values(row).some((value) => value.trim()));
const entriesOf = (rows: Draft['variables']) =>
  filled(rows).map(({ name, value }) => [name.trim(), value] as const);

export function toEdit(draft: Draft, project: ProjectView | undefined): Input<'saveProject'> {
  const { path, name, setup, referee, deploy, deployCheck } = draft;
  const saved = project?.credentialNames ?? [];
  const credentials = entriesOf(draft.credentials);
  return {
    id: project?.id,
    path,
    name,
    setup,
    referee,
    protect: toLines(draft.protect),
    timeoutMinutes: numberOf(draft.timeoutMinutes) ?? null,
    packages: filled(draft.packages).map((part) => ({
      ...part,
      timeoutMinutes: numberOf(part.timeoutMinutes),
    })),
    copy: toLines(draft.copy),
    toolchains: toLines(draft.toolchains),
    variables: Object.fromEntries(entriesOf(draft.variables)),
    credentials: Object.fromEntries([
      ...saved.filter((old) => !credentials.some(([name]) => name === old)).map((old) => [old, null]),
      ...credentials.filter(([name, value]) => value !== '' || !saved.includes(name)),
    ]),
    allowedHosts: toLines(draft.allowedHosts),
    services: filled(draft.services),
    limits: {
      memoryMb: numberOf(draft.memoryMb),
      processes: numberOf(draft.processes),
      diskMb: numberOf(draft.diskMb),
      freeDiskMb: numberOf(draft.freeDiskMb),
    },
    deploy: deploy.trim() || deployCheck.trim() ? { command: deploy, check: deployCheck } : null,
  };
}

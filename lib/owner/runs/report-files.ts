import { changesSince, resultDiff } from '@/lib/supervisor/run/diffs';
import type { Agent, Run } from '@/lib/supervisor/state/records';
import type { MembersLeftOut } from '@/lib/supervisor/strays/types';
import { describeCaches, fatesOf, hasFiles } from '@/lib/supervisor/strays/wording';
import { listNames } from '@/lib/workspace/names';
import type { FileChange, TeamFiles } from '@/lib/workspace/types';

import { code } from './markdown';

const listFiles = (files: FileChange[]): string =>
  files.map(({ path, added, removed }) => `- ${code(path)} (+${added} −${removed})`).join('\n');

/** Work that is saved but is not part of the result. */
async function sideWork(files: TeamFiles, run: Run, agent: Agent): Promise<string[]> {
  const result = (run.start === run.base && run.commit) || run.start;
  if (!result || agent.commit === run.start || agent.commit === run.commit) return [];
  const { files: changed } = await changesSince(files, result, agent.commit);
  if (changed.length === 0) return [];
  const checkout = await files.existingCheckout(agent.id);
  const place = checkout ? `, in ${code(checkout.path)}` : '';
  return [
    `Not in the result: the work of @${agent.handle}, at ${code(agent.commit)}${place}.`,
    listFiles(changed),
  ];
}

const outsideCommits = (leftOut: MembersLeftOut): string[] => [
  `In no commit, made by @${leftOut.handle}:`,
  fatesOf(leftOut)
    .map(([fate, names]) => `- ${fate}: ${listNames(names.map(code))}`)
    .join('\n'),
];

/** The result and any work beside it, as paragraphs of the closing report. */
export async function whereFilesAre(
  files: TeamFiles,
  run: Run,
  agents: Agent[],
  leftOut: MembersLeftOut[],
): Promise<string[]> {
  const { files: changed } = await resultDiff(files, run);
  const head = agents.find((agent) => agent.handle === run.head && agent.commit === run.commit);
  const checkout = head && (await files.existingCheckout(head.id));
  const fate = run.mergedAs ? `merged into ${code(run.branch ?? '')} as ${code(run.mergedAs)}` : 'not merged';
  const place = checkout ? ` It is checked out in ${code(checkout.path)}.` : '';
  const parts =
    changed.length > 0
      ? [`The result is commit ${code(run.commit ?? '')}, ${fate}.${place}`, listFiles(changed)]
      : [];
  const beside: string[] = [];
  for (const agent of agents) beside.push(...(await sideWork(files, run, agent)));
  const canDownload = beside.length > 0 || leftOut.some(({ commit }) => commit);
  const how = canDownload ? [`To get these files: ${code(`headcount download ${run.id}`)}`] : [];
  const outside = [...leftOut.filter(hasFiles).flatMap(outsideCommits), describeCaches(leftOut, code)];
  return [...parts, ...beside, ...outside.filter(Boolean), ...how];
}

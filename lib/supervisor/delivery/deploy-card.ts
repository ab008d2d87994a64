import { refused } from '@/lib/core/problem';
import { openCards, raiseCard, withdraw } from '@/lib/supervisor/cards/cards';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { projectOver } from '@/lib/supervisor/project';
import type { RunState } from '@/lib/supervisor/state/state';
import { scriptsChanged } from '@/lib/verify/scripts';
import { listNames } from '@/lib/workspace/names';
import { editDelivery, isWanted, tellFate } from './fate';
import { isOnOffer } from './hooks';
import type { Deployment, DeployTerms } from './types';
import { isLive } from './wording';

/** The commands as the project has them now. Null when it has none. */
export async function deployTermsOf({
  services,
  team,
  read,
}: Pick<ChoreContext, 'services' | 'team' | 'read'>): Promise<DeployTerms | null> {
  const project = await projectOver(services.db, team);
  if (!project?.deploy) return null;
  const { command, check } = project.deploy;
  const { trees } = services.workspace.team(team.id);
  const merges = await read((state) =>
    state.cards
      .all()
      .flatMap(({ status, detail }) => (status === 'approved' && detail.kind === 'merge' ? detail : [])),
  );
  const changed = await Promise.all(
    merges.map((merge) => scriptsChanged(trees, `${command}\n${check}`, project.folder ?? '.', merge)),
  );
  return { command, check, changedScripts: [...new Set(changed.flat())] };
}

function recommendDeploy({ last, rollsBack }: Deployment, { changedScripts = [] }: DeployTerms): string {
  if (rollsBack) return `Do not deploy, unless you mean to roll back the later ${rollsBack.slice(0, 7)}.`;
  if (!last && changedScripts.length > 0)
    return `The work changed ${listNames(changedScripts)}, which this deploy will run as you. Read that first.`;
  if (!last) return 'Deploy. The work is merged, and is not verified live until the check passes.';
  if (last.step === 'check')
    return 'If it only needed time, run the live check again. Otherwise see what is live.';
  return last.ending === 'interrupted'
    ? 'See what is live before you deploy again, or run only the live check.'
    : 'Mend what the output reports, then deploy again.';
}

/** With no terms, the project has no deploy and the merge was the last step. */
export function raiseDeployCard(state: RunState, deployment: Deployment, terms: DeployTerms | null) {
  const { commit, branch, head, last } = deployment;
  if (!terms) return tellFate(state, deployment, { fate: 'merged', head, deploy: last && 'fail' });
  editDelivery(state, { deploy: { commit, last } });
  if (!isWanted(state, deployment)) return;
  // Deploying the result's earlier merge would take this one back out.
  withdraw(
    state,
    openCards(state, 'deploy').filter(({ detail }) => !('assignmentId' in detail)),
  );
  raiseCard(state, {
    title: `Deploy ${commit.slice(0, 7)} of ${branch}${last ? ' again' : ''}?`,
    recommendation: [recommendDeploy(deployment, terms), deployment.caveat].filter(Boolean).join(' '),
    detail: { ...deployment, ...terms, kind: 'deploy' },
  });
}

/** For a merge whose deploy was put off, or whose project had none at the time. */
export function offerDeploy(state: RunState, terms: DeployTerms | null): void {
  const { mergedAs: commit, branch, endedAt, delivery } = state.run;
  if (!commit || !branch) throw refused('This run has merged nothing, so there is nothing to deploy.');
  if (!terms) throw refused('Its project has no deploy command. Give it one, with a live check.');
  if (!endedAt || isOnOffer(state)) throw refused('This run is not done yet. Answer its cards first.');
  const last = delivery?.deploy?.commit === commit ? delivery.deploy.last : null;
  if (isLive(last)) throw refused('This merge is deployed and verified live already.');
  raiseDeployCard(state, { commit, branch, head: commit, last }, terms);
}

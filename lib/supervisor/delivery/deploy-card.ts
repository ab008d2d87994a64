import { refused } from '@/lib/core/problem';
import { openCards, raiseCard, withdraw } from '@/lib/supervisor/cards/cards';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { projectOver } from '@/lib/supervisor/project';
import type { RunState } from '@/lib/supervisor/state/state';
import { editDelivery, isWanted, tellFate } from './fate';
import { isOnOffer } from './hooks';
import type { DeployCommands, Deployment } from './types';
import { isLive } from './wording';

/** As the project has them now. */
export async function deployCommandsOf({
  services,
  team,
}: Pick<ChoreContext, 'services' | 'team'>): Promise<DeployCommands | null> {
  return (await projectOver(services.db, team))?.deploy ?? null;
}

function recommendDeploy({ last, rollsBack }: Deployment): string {
  if (rollsBack) return `Do not deploy, unless you mean to roll back the later ${rollsBack.slice(0, 7)}.`;
  if (!last) return 'Deploy. The work is merged, and is not verified live until the check passes.';
  if (last.step === 'check')
    return 'If it only needed time, run the live check again. Otherwise see what is live.';
  return last.ending === 'interrupted'
    ? 'See what is live before you deploy again, or run only the live check.'
    : 'Mend what the output reports, then deploy again.';
}

/** With no commands, the project has no deploy and the merge was the last step. */
export function raiseDeployCard(state: RunState, deployment: Deployment, commands: DeployCommands | null) {
  const { commit, branch, head, last } = deployment;
  if (!commands) return tellFate(state, deployment, { fate: 'merged', head, deploy: last && 'fail' });
  editDelivery(state, { deploy: { commit, last } });
  if (!isWanted(state, deployment)) return;
  // Deploying the result's earlier merge would take this one back out.
  withdraw(
    state,
    openCards(state, 'deploy').filter(({ detail }) => !('assignmentId' in detail)),
  );
  raiseCard(state, {
    title: `Deploy ${commit.slice(0, 7)} of ${branch}${last ? ' again' : ''}?`,
    recommendation: [recommendDeploy(deployment), deployment.caveat].filter(Boolean).join(' '),
    detail: { ...deployment, command: commands.command, check: commands.check, kind: 'deploy' },
  });
}

/** For a merge whose deploy was put off, or whose project had none at the time. */
export function offerDeploy(state: RunState, commands: DeployCommands | null): void {
  const { mergedAs: commit, branch, endedAt, delivery } = state.run;
  if (!commit || !branch) throw refused('This run has merged nothing, so there is nothing to deploy.');
  if (!commands) throw refused('Its project has no deploy command. Give it one, with a live check.');
  if (!endedAt || isOnOffer(state)) throw refused('This run is not done yet. Answer its cards first.');
  const last = delivery?.deploy?.commit === commit ? delivery.deploy.last : null;
  if (isLive(last)) throw refused('This merge is deployed and verified live already.');
  raiseDeployCard(state, { commit, branch, head: commit, last }, commands);
}

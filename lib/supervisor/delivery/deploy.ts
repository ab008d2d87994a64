import { eq } from 'drizzle-orm';
import { refused } from '@/lib/core/problem';
import { projects } from '@/lib/db/schema/projects';
import { openCards, raiseCard, withdraw } from '@/lib/supervisor/cards';
import type { ChoreContext, ChoreWork } from '@/lib/supervisor/chores/context';
import type { RunState } from '@/lib/supervisor/state';
import { editDelivery, isWanted, tellFate, tellOwner } from './fate';
import { isOnOffer } from './hooks';
import { targetOf } from './target';
import type { DeployAttempt, DeployCommands, DeployDetail, Deployment, DeployStep } from './types';
import { deployState, isLive } from './wording';

/** As the project has them now. */
export async function deployCommandsOf({
  services,
  team,
}: Pick<ChoreContext, 'services' | 'team'>): Promise<DeployCommands | null> {
  if (!team.repository) return null;
  const [project] = await services.db.select().from(projects).where(eq(projects.path, team.repository));
  return project?.deploy ?? null;
}

function recommendDeploy(last: DeployAttempt | null): string {
  if (!last) return 'Deploy. The work is merged, and is not verified live until the check passes.';
  if (last.step === 'check') return 'The deploy command succeeded, so run only the live check again.';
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
    recommendation: recommendDeploy(last),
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

function runSteps(context: ChoreContext, detail: DeployDetail, from: DeployStep): Promise<DeployAttempt> {
  const { files, grip, chore } = context;
  return files.withDeployCopy(targetOf(context), detail.commit, async (run) => {
    async function take(step: DeployStep): Promise<DeployAttempt> {
      await grip.change((state) => {
        const row = state.chores.get(chore.id);
        if (row.errand.do === 'deploy') state.chores.edit(row, { errand: { ...row.errand, begun: step } });
        editDelivery(state, {
          deploy: { commit: detail.commit, last: { step, ending: 'running', output: '' } },
        });
      });
      const { passed, output } = await run(detail[step], grip.signal);
      return { step, ending: passed ? 'passed' : 'failed', output };
    }
    const deployed = from === 'command' ? await take('command') : null;
    return deployed?.ending === 'failed' ? deployed : take('check');
  });
}

/** Runs the commands that the card showed, once. Anything short of a passed check ends in a fresh card. */
export const deploy: ChoreWork<'deploy'> = async (context, { cardId, from, begun }) => {
  const { detail } = await context.read((state) => state.cards.get(cardId));
  if (detail.kind !== 'deploy') throw new Error(`Card ${cardId} offers no deploy`);
  const commands = await deployCommandsOf(context);
  const askAgain = (problem: string, last: DeployAttempt | null) => (state: RunState) => {
    state.cards.edit(state.cards.get(cardId), {
      problem: [problem, last?.output].filter(Boolean).join('\n'),
    });
    tellOwner(state, problem);
    editDelivery(state, { deploy: { commit: detail.commit, last } });
    raiseDeployCard(state, { ...detail, last }, commands);
  };

  if (!begun && (commands?.command !== detail.command || commands.check !== detail.check))
    return askAgain(
      'Nothing was run: the project’s deploy commands have changed since this card.',
      detail.last,
    );

  const last: DeployAttempt = begun
    ? { step: begun, ending: 'interrupted', output: '' }
    : await runSteps(context, detail, from);
  if (!isLive(last)) return askAgain(deployState(last), last);
  return (state) => {
    editDelivery(state, { deploy: { commit: detail.commit, last } });
    tellOwner(state, deployState(last));
    tellFate(state, detail, { fate: 'merged', head: detail.head, deploy: 'pass' });
  };
};

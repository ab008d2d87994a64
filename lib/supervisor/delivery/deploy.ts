import { and, desc, eq, gt } from 'drizzle-orm';
import { cards, runs, teams } from '@/lib/db/schema/teams';
import type { ChoreContext, ChoreWork } from '@/lib/supervisor/chores/context';
import { projectOver, projectPathOf } from '@/lib/supervisor/project';
import type { RunState } from '@/lib/supervisor/state/state';
import { startingIn } from '@/lib/workspace/folder';
import { deployTermsOf, raiseDeployCard } from './deploy-card';
import { editDelivery, tellFate, tellOwner } from './fate';
import { targetOf } from './target';
import type { DeployAttempt, DeployDetail, DeployStep } from './types';
import { deployState, isLive } from './wording';

/** A later commit of the branch that some run of the project has deployed, which deploying this one would roll back. */
async function laterDeploy(context: ChoreContext, commit: string): Promise<string | undefined> {
  const { services, files, team, run } = context;
  const target = targetOf(context);
  const since = await services.db
    .select({ delivery: runs.delivery, repository: teams.repository, folder: teams.folder })
    .from(cards)
    .innerJoin(runs, eq(runs.id, cards.runId))
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .where(and(eq(teams.repository, target.path), gt(cards.answeredAt, run.createdAt)))
    .orderBy(desc(cards.answeredAt));
  const own = await projectPathOf(services.db, team);
  const deployed = new Set<string>();
  for (const { delivery, ...site } of since) {
    if (delivery?.deploy?.last && (await projectPathOf(services.db, site)) === own)
      deployed.add(delivery.deploy.commit);
  }
  for (const other of deployed) {
    if (other !== commit && (await files.isBefore(target, commit, other))) return other;
  }
  return undefined;
}

async function runSteps(
  context: ChoreContext,
  detail: DeployDetail,
  from: DeployStep,
): Promise<DeployAttempt> {
  const { services, team, files, grip, chore } = context;
  const folder = (await projectOver(services.db, team))?.folder ?? '.';
  return files.withDeployCopy(targetOf(context), detail.commit, async (run) => {
    async function take(step: DeployStep): Promise<DeployAttempt> {
      await grip.change((state) => {
        const row = state.chores.get(chore.id);
        if (row.errand.do === 'deploy') state.chores.edit(row, { errand: { ...row.errand, begun: step } });
        editDelivery(state, {
          deploy: { commit: detail.commit, last: { step, ending: 'running', output: '' } },
        });
      });
      const { passed, output } = await run(startingIn(folder, detail[step]), grip.signal);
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
  const terms = await deployTermsOf(context);
  const askAgain = (problem: string, last: DeployAttempt | null, rollsBack?: string) => (state: RunState) => {
    state.cards.edit(state.cards.get(cardId), {
      problem: [problem, last !== detail.last && last?.output].filter(Boolean).join('\n'),
    });
    tellOwner(state, problem);
    editDelivery(state, { deploy: { commit: detail.commit, last } });
    raiseDeployCard(state, { ...detail, last, rollsBack }, terms);
  };

  if (!begun && (terms?.command !== detail.command || terms.check !== detail.check))
    return askAgain(
      'Nothing was run: the project’s deploy commands have changed since this card.',
      detail.last,
    );

  const later = !begun && from === 'command' ? await laterDeploy(context, detail.commit) : undefined;
  if (later && later !== detail.rollsBack)
    return askAgain(
      `Nothing was run: the later ${later.slice(0, 7)} has been deployed since.`,
      detail.last,
      later,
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

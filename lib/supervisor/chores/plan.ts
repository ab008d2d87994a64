import { isProblem } from '@/lib/core/problem';
import { billFor, briefingTokens, tokenBound } from '@/lib/ledger/call-size';
import { callModel } from '@/lib/model/call';
import { worstCase } from '@/lib/model/pricing';
import { type Ask, assess } from '@/lib/planner/assess';
import type { Grip } from '@/lib/supervisor/claims/grip';
import { seekGrant, wantsGrant } from '@/lib/supervisor/money/grants';
import { asPlanned, computePlan, modelsFor, offerPlan } from '@/lib/supervisor/run/planning';
import { endRun } from '@/lib/supervisor/run/run-end';
import type { Provider } from '@/lib/supervisor/services';
import { textBlock, textIn } from '@/lib/supervisor/turn/conversation';
import { canProve } from '@/lib/verify/verdict';
import { baseOf } from './begin';
import type { ChoreContext, ChoreWork } from './context';
import { runBaseline } from './referee';

/** The owner is waiting, and the computed plan will do. */
const PATIENCE_MS = 45_000;

/** The planner's calls go through the same gate as an agent's, against the planning allowance. */
const askThroughLedger =
  (grip: Grip, provider: Provider): Ask =>
  async ({ model, effort, system, text, maxTokens }) => {
    const endpoint = provider.endpointOf(model);
    if (!endpoint) return null;
    const messages = [{ role: 'user' as const, content: [textBlock(text)] }];
    const request = { model: model.id, effort, maxTokens, system, tools: [], messages };
    const most = worstCase(model, briefingTokens(request) + tokenBound(messages), maxTokens);
    const isFunded = await grip.change(({ ledger }) => {
      if (ledger.available(ledger.root) < most) return false;
      ledger.reserveCall(grip.id, ledger.root, model.id, most);
      return true;
    });
    if (!isFunded) return null;

    const answer = await callModel(endpoint, request, { signal: grip.signal, stallMs: PATIENCE_MS });
    await grip.change((state) => {
      state.editRun({
        planningCost: state.run.planningCost + state.ledger.settleCall(grip.id, billFor(model, answer)),
      });
    });
    return answer.type === 'reply' ? textIn(answer.content) : null;
  };

/** The answer is kept by commit, so the run does not pay for it again. One that cannot run is found out then. */
async function passesAlready(context: ChoreContext): Promise<boolean> {
  const { run, team, services } = context;
  const { referee } = run;
  if (!referee || !team.repository || run.planOnly || !services.workspace.sandbox.works) return false;
  try {
    return !canProve(await runBaseline(context, referee, await baseOf(context)));
  } catch (error) {
    if (isProblem(error)) return false;
    throw error;
  }
}

export const planRun: ChoreWork<'plan'> = async (context) => {
  const { services, grip, team, run } = context;
  const provider = await services.providerFor(team);
  if (await context.read(wantsGrant)) await grip.change(await seekGrant(services.db, context.read));
  const [assessment = null, greenBefore] = await Promise.all([
    assess(run.request, modelsFor(provider, run.request), askThroughLedger(grip, provider)),
    passesAlready(context),
  ]);
  const request = asPlanned({ ...run, greenBefore });
  const plan =
    assessment || request !== run.request
      ? await computePlan(services.db, provider, request, assessment)
      : run.plan;
  return (state) => {
    state.editRun({ assessment, greenBefore, plan });
    if (run.planOnly) endRun(state, 'done');
    else offerPlan(state, provider, plan, services.workspace.sandbox);
  };
};

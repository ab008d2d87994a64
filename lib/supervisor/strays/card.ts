import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { keyOf } from '@/lib/workspace/strays/suspects';
import { leftOutIn } from './record';
import type { CardStrays } from './types';

/** Looks at the very commit that is offered, whoever made it and whatever its makers were told. */
export async function straysFor(context: ChoreContext, from: string, commit: string): Promise<CardStrays> {
  const { services, team, run, files, read } = context;
  const suspects = await files.strays.suspects(from, commit, await services.environmentFor(team, run));
  return read((state) => ({
    suspects,
    replies: state.seats.all().flatMap(({ agentId, strays }) => {
      const isAboutThese = strays?.reply && suspects.some((each) => strays.told.includes(keyOf(each)));
      return isAboutThese ? [{ handle: state.agents.get(agentId).handle, text: strays.reply ?? '' }] : [];
    }),
    leftOut: leftOutIn(state),
  }));
}

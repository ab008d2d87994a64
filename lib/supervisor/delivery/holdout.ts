import type { ChoreContext } from '@/lib/supervisor/chores/context';
import type { Offer } from './types';

// When files are held out, agents work on a history that shares no commit with the owner's.

type Place = Pick<ChoreContext, 'run' | 'files'>;

/** The offer as commits on the owner's history, which has the held-out files. */
export async function forOwner({ run: { base, start }, files }: Place, offer: Offer): Promise<Offer> {
  if (!base || !start || base === start) return offer;
  const move = async (work: string, from: string, onto: string) => {
    if (await files.forkOf(work, base)) return work;
    return work === from ? onto : files.transplant({ from, work, onto, message: offer.title });
  };
  const movedBase = await move(offer.base, start, base);
  const ontoBase = (work: string) => move(work, offer.base, movedBase);
  const proof = offer.proof && { ...offer.proof, base: await ontoBase(offer.proof.base) };
  return { ...offer, base: movedBase, commit: await ontoBase(offer.commit), proof };
}

/** The commit as agents may see it: without the held-out files, and as a child of `parent`, which they have. */
export async function forAgents({ run, files }: Place, commit: string, parent = run.start): Promise<string> {
  if (!parent || run.base === run.start) return commit;
  const work = await files.withhold(commit, run.referee?.holdout ?? []);
  return files.transplant({ from: parent, work, onto: parent, message: 'Bring the work up to date' });
}

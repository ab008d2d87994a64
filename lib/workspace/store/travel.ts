import path from 'node:path';
import { and, eq } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { teams } from '@/lib/db/schema/teams';
import type { Checkout, TeamFiles, Workspace } from '@/lib/workspace/types';
import { Parcels } from './parcels';
import { Store } from './store';

type Around = <T>(operation: () => Promise<T>) => Promise<T>;

/** A copy of the object whose methods, and those of the objects in it, run inside `around`. */
function wrapped<T extends object>(target: T, around: Around): T {
  const wrap = (member: unknown) => {
    if (typeof member === 'function') return (...args: unknown[]) => around(() => member(...args));
    return member instanceof Object ? wrapped(member, around) : member;
  };
  return Object.fromEntries(Object.entries(target).map(([name, member]) => [name, wrap(member)])) as T;
}

/** Lets a team's files be used on any machine: each operation first gets what others made, and then sends what it made. */
export function withTravel(workspace: Workspace, db: Db, home: string): Workspace {
  function team(teamId: string): TeamFiles {
    const parcels = new Parcels(db, teamId, new Store(path.join(home, 'teams', teamId, 'store.git')));
    let travels: Promise<boolean> | undefined;
    const around: Around = async (operation) => {
      travels ??= db.$count(teams, and(eq(teams.id, teamId), eq(teams.travels, true))).then(Boolean);
      if (!(await travels)) return operation();
      await parcels.receive();
      const result = await operation();
      await parcels.send();
      return result;
    };
    const files = wrapped(workspace.team(teamId), around);
    const sharing = (checkout: Checkout): Checkout => ({
      ...checkout,
      save: (message) => around(() => checkout.save(message)),
      keepLeftOut: (written) => around(() => checkout.keepLeftOut(written)),
    });
    return {
      ...files,
      checkout: (...args) => files.checkout(...args).then(sharing),
      existingCheckout: (id) => files.existingCheckout(id).then((checkout) => checkout && sharing(checkout)),
    };
  }
  return { ...workspace, team };
}

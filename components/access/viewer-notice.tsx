import { requireActor } from '@/lib/server/session';

/** Tells a viewer why the buttons will refuse, before they press one. */
export async function ViewerNotice() {
  const { name, role } = await requireActor();
  if (role === 'owner') return null;
  return (
    <span
      title={`Signed in as ${name}. Only an owner can answer cards or change anything.`}
      className="shrink-0 text-muted text-xs"
    >
      View only
    </span>
  );
}

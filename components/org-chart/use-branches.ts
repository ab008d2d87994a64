import { useMemo, useState } from 'react';
import { matches } from '@/components/ui/search-input';
import type { AgentView } from '@/lib/owner/views';
import { type Member, organise, place } from './layout';

/** A larger team starts with every branch below the top folded. */
const MAX_UNFOLDED_AGENTS = 20;

/** Which agents are drawn, and where: by what is folded or, during a search, by what matches. */
export function useBranches(agents: AgentView[], selected: string, query: string) {
  const top = useMemo(() => organise(agents), [agents]);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());

  const setOpen = (members: Member[], open: boolean) =>
    setChosen((before) => new Map([...before, ...members.map(({ data }) => [data.handle, open] as const)]));

  // An agent chosen from elsewhere on the screen is unfolded into view.
  const [revealed, setRevealed] = useState(selected);
  if (revealed !== selected) {
    setRevealed(selected);
    setOpen(top.find(({ data }) => data.handle === selected)?.parent?.ancestors() ?? [], true);
  }

  const found = useMemo(() => {
    if (query.trim() === '') return null;
    return top
      .descendants()
      .filter(({ data }) => matches(query, data.handle, data.role, data.status, data.activity));
  }, [top, query]);

  const placed = useMemo(() => {
    if (found) {
      const onPath = new Set(found.flatMap((member) => member.ancestors()));
      return place(top, (member) => member.children?.filter((report) => onPath.has(report)));
    }
    const isOpen = (member: Member) =>
      chosen.get(member.data.handle) ?? (member.depth === 0 || agents.length <= MAX_UNFOLDED_AGENTS);
    return place(top, (member) => (isOpen(member) ? member.children : undefined));
  }, [top, found, chosen, agents.length]);

  return { top, placed, found, setOpen };
}

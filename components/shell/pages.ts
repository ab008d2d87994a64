/** Every page but Runs. All are under More, and the `daily` ones also stand in the bar on a wide screen. */
export const PAGES = [
  { href: '/teams', name: 'Teams', daily: true },
  { href: '/projects', name: 'Projects', daily: true },
  { href: '/spend', name: 'Spend', daily: true },
  { href: '/payoff', name: 'Payoff', daily: true },
  { href: '/calibrate', name: 'Calibrate' },
  { href: '/memory', name: 'Memory' },
  { href: '/standing', name: 'Standing orders' },
  { href: '/connections', name: 'Connections' },
  { href: '/people', name: 'People', forOwners: true },
  { href: '/audit', name: 'Audit log', forOwners: true },
  { href: '/settings', name: 'Settings', daily: true },
];

export const pagesFor = (isOwner: boolean) => PAGES.filter(({ forOwners }) => isOwner || !forOwners);

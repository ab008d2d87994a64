export const DEMO = {
  name: 'Invoices (scripted demo)',
  need: 'Customers report wrong totals and due dates on their invoices. Make the failing tests pass.',
  referee: 'node --test',
  model: 'claude-sonnet-5-6',
  budgetUsd: 3,
};

/** One fault planted in demo/repository, and what the script says about it. */
export interface Bug {
  handle: string;
  need: string;
  path: string;
  testPath: string;
  broken: string;
  fixed: string;
  diagnosis: string;
  /** Differs by worker, so that they finish one after another. */
  thinkMs: number;
}

export const BUGS: Bug[] = [
  {
    handle: 'tax',
    need: 'Fix the tax that comes out a cent short',
    path: 'src/tax.js',
    testPath: 'test/tax.test.js',
    broken: 'Math.floor((cents * percent) / 100)',
    fixed: 'Math.round((cents * percent) / 100)',
    diagnosis: 'Tax was always rounded down, so 20% of $19.99 came to $3.99 instead of $4.00.',
    thinkMs: 600,
  },
  {
    handle: 'discounts',
    need: 'Fix the volume discount at the edge of each tier',
    path: 'src/discount.js',
    testPath: 'test/discount.test.js',
    broken: 'quantity > from',
    fixed: 'quantity >= from',
    diagnosis: 'An order of exactly 10, 50 or 100 units missed the tier that starts there.',
    thinkMs: 900,
  },
  {
    handle: 'due-dates',
    need: 'Fix the due dates that land on a Sunday',
    path: 'src/due-date.js',
    testPath: 'test/due-date.test.js',
    broken: 'new Set([6, 7])',
    fixed: 'new Set([6, 0])',
    diagnosis: 'JavaScript numbers Sunday 0, not 7, so Sunday counted as a working day.',
    thinkMs: 1200,
  },
];

export const briefFor = ({ need, path, testPath }: Bug): string =>
  `${need}. The failing test is in ${testPath}. Change only ${path}, rerun that test, and report the cause.`;

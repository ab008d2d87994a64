/** Why a commit makes no task, in the words that the owner is shown. */
export const DROPS = {
  merge: 'It is a merge. The commits that it brought in are tried on their own.',
  first: 'It is the first commit, so there is nothing to start from.',
  shallow: 'Its parent is missing from this shallow clone. Run `git fetch --unshallow` for the rest.',
  revert: 'It is a revert, so an agent could read its solution in the history.',
  'no-tests': 'It changes no tests. If yours have unusual names, name them with Protect.',
  'no-source': 'It changes tests and no source.',
  'too-large': 'It changes too many files to be one task.',
  'no-message': 'It has no message to make a need from.',
  unchecked: 'The search was stopped before its tests were run.',
  broken: 'Set-up or the test command could not run. Read the output, mend the cause and search again.',
  'fails-after': 'The tests fail on the commit itself. Read the output: they may need another set-up.',
  'passes-before': 'Its tests pass on the parent too, so they would prove nothing.',
  flaky: 'Its tests gave another result the second time.',
} as const;

export type Drop = keyof typeof DROPS;

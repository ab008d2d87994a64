// What the owner is shown, as types alone, so that pages and the CLI can name them without loading zod.
// All of it is plain JSON: amounts are dollars and times are ISO strings.

export type { SettingsView } from './commands/settings';
export type { ProjectView } from './projects/view';
export type { CardView } from './views/card';
export type { AgentView, RunSummary, RunView, TrafficLine } from './views/run';
export type { Hires, TeamSummary, TeamView } from './views/team';
export type { TranscriptEntry, TranscriptPart } from './views/transcript';

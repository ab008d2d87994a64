import type * as tables from '@/lib/db/schema/teams';

// Stored rows as the supervisor sees them. They change only through `RunState`, which records each edit.

export type Team = Readonly<typeof tables.teams.$inferSelect>;
export type Run = Readonly<typeof tables.runs.$inferSelect>;
export type Assignment = Readonly<typeof tables.assignments.$inferSelect>;
export type Agent = Readonly<typeof tables.agents.$inferSelect>;
export type Seat = Readonly<typeof tables.seats.$inferSelect>;
export type Letter = Readonly<typeof tables.mail.$inferSelect>;
export type Card = Readonly<typeof tables.cards.$inferSelect>;
export type Chore = Readonly<typeof tables.chores.$inferSelect>;
export type Line = Readonly<typeof tables.traffic.$inferSelect>;
export type StoredMessage = Readonly<typeof tables.messages.$inferSelect>;
export type Briefing = Readonly<typeof tables.briefings.$inferSelect>;

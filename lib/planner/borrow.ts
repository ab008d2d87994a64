import { clamp, entry } from './maths';
import { isSolo, type RecordedShape, shapeKey } from './shapes';

export interface Cell {
  taskType: string;
  shape: RecordedShape;
}

/** One cell's measurement, as a pull on its prior. */
export interface Lesson extends Cell {
  /** How hard it pulls when its prior has been moved by `shift`, and how fast that pull lets go. */
  pull(shift: number): { force: number; stiffness: number };
}

/** The ways in which cells are neighbours, and how far each may move a prior, in log-odds or log-dollars. */
const NEIGHBOURHOODS: { spread: number; of(cell: Cell): string | null }[] = [
  { spread: 0.5, of: () => 'all' },
  { spread: 1, of: ({ taskType }) => taskType },
  { spread: 0.5, of: ({ shape }) => shape.model },
  { spread: 0.5, of: ({ taskType, shape }) => `${taskType}\0${shape.model}` },
  { spread: 0.2, of: ({ shape }) => (isSolo(shape) ? null : shapeKey(shape)) },
  { spread: 0.4, of: ({ taskType, shape }) => (isSolo(shape) ? null : `${taskType}\0${shape.pattern}`) },
];

const SWEEPS = 12;

/**
 * Explains how measurements differ from their priors as a sum of shared effects (this model is better
 * than its price, this task type is hard), and returns the shift those effects give any cell, measured or not.
 */
export function borrow(lessons: Lesson[]): (cell: Cell) => number {
  const pupils = lessons.map((lesson) => ({ lesson, shift: 0 }));
  const neighbourhoods = NEIGHBOURHOODS.map(({ spread, of }) => {
    const groups = new Map<string | null, { effect: number; members: typeof pupils }>();
    for (const pupil of pupils) {
      const name = of(pupil.lesson);
      if (name !== null) entry(groups, name, () => ({ effect: 0, members: [] })).members.push(pupil);
    }
    return { spread, of, groups };
  });

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const { spread, groups } of neighbourhoods) {
      for (const group of groups.values()) {
        let force = -group.effect / spread ** 2;
        let stiffness = 1 / spread ** 2;
        for (const { lesson, shift } of group.members) {
          const pull = lesson.pull(shift);
          force += pull.force;
          stiffness += pull.stiffness;
        }
        const step = clamp(force / stiffness, -2, 2);
        group.effect += step;
        for (const member of group.members) member.shift += step;
      }
    }
  }
  return (cell) =>
    neighbourhoods.reduce((sum, { of, groups }) => sum + (groups.get(of(cell))?.effect ?? 0), 0);
}

type TextName<Draft> = { [Name in keyof Draft]-?: string extends Draft[Name] ? Name : never }[keyof Draft];

/** Gives the props that tie a text control to one field of a draft. */
export const textBinder =
  <Draft>(draft: Draft, change: (fields: Partial<Draft>) => void) =>
  <Name extends TextName<Draft>>(name: Name) => ({
    value: draft[name],
    onChange: ({ target }: { target: { value: string } }) =>
      change({ [name]: target.value } as Partial<Draft>),
  });

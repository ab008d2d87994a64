import { z } from 'zod';

export const time = z.string().meta({ format: 'date-time' });

/** For a type of the engine's own, whose fields the API does not promise. */
export const openObject = <Type>(description: string) =>
  z.custom<Type>().meta({ type: 'object', description });

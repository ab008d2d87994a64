import type { ReactNode } from 'react';
import { ErrorMessage } from './callout';
import { Loading } from './page';
import type { ActionResult } from './use-action';

interface QueryResultProps<Value> {
  result: ActionResult<Value> | undefined;
  children: (value: Value) => ReactNode;
}

export function QueryResult<Value>({ result, children }: QueryResultProps<Value>) {
  if (!result) return <Loading />;
  return result.ok ? children(result.value) : <ErrorMessage>{result.error}</ErrorMessage>;
}

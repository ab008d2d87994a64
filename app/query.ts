export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** A page's query string. Of a name that is given twice, the first value counts. */
export async function queryOf({ searchParams }: QueryProps): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, given]) => [name, [given].flat()[0]]),
  );
}

/** A place in a list, as a link to older entries gives it. Anything else means the newest. */
export const toPosition = (text = ''): number | undefined =>
  /^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined;

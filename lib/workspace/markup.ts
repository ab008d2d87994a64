import { Parser } from 'htmlparser2';

const DEPTH_LIMIT = 500;

/** Cuts HTML or XML where it nests too deep: the parser's time grows with the square of the depth. */
export function shallowPart(markup: string, { xmlMode = false } = {}): string {
  let depth = 0;
  let end = markup.length;
  const handlers = {
    onopentagname() {
      if (++depth <= DEPTH_LIMIT) return;
      end = parser.startIndex;
      parser.pause();
    },
    onclosetag: () => depth--,
  };
  const parser: Parser = new Parser(handlers, { xmlMode });
  parser.write(markup);
  return markup.slice(0, end);
}

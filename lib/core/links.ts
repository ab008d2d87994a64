const LONGEST = 2000;

/** One spelling for the ways of linking to one page. */
export function pageOf(address: string): string {
  const { origin, pathname, search } = new URL(address);
  return (origin + pathname.replace(/\/$/, '') + search).slice(0, LONGEST);
}

/** Leaves out the punctuation of the sentence or the Markdown around each. */
export function linksIn(text: string): string[] {
  const found = text.match(/https?:\/\/(?:[^\s<>"`()[\]]|\([^\s()]*\))+/g) ?? [];
  const links = found
    .map((link) => link.replace(/(?<![.,;:!?'*_])[.,;:!?'*_]+$/, ''))
    .filter((link) => URL.canParse(link));
  return [...new Set(links.map(pageOf))];
}

import { scan } from '../markdown/scan.ts';
import { sectionTree, type Section } from '../markdown/sections.ts';
import { REDACTED } from '../text/secrets.ts';

export interface Heading {
  title: string;
  level: number;
  /** From 1. */
  line: number;
}

/** A file's headings in order. A section goes by its title, so one that comes again or is masked is left out. */
export function headingsOf(text: string): Heading[] {
  const headings = new Map<string, Heading>();
  const visit = ({ title, level, start, children }: Section): void => {
    if (title !== '' && !title.includes(REDACTED) && !headings.has(title))
      headings.set(title, { title, level, line: start + 1 });
    children.forEach(visit);
  };
  visit(sectionTree(scan(text)));
  return [...headings.values()];
}

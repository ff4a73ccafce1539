/** LESSON.md, a portable tutorial. It is a teaching format, and never a source of agent lessons. */
import type { Frontmatter } from '../markdown/frontmatter.ts';
import type { Outline } from '../markdown/outline.ts';
import { scan } from '../markdown/scan.ts';

export const DIFFICULTIES = ['beginner', 'intermediate', 'advanced'] as const;

export function isTutorialPath(path: string): boolean {
  return /(?:^|\/)LESSON\.md$/.test(path) || /[^/]\.lesson\.md$/i.test(path);
}

const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';

/** The keys that a tutorial's frontmatter needs. `lessond_version` is no typo: the format spells it so. */
const REQUIRED: [keys: string, isValid: (value: unknown) => boolean, expected: string][] = [
  ['lessond_version', (value) => value === '1.0', '"1.0", in quotes'],
  ['title language', isText, 'text'],
  [
    'difficulty',
    (value) => DIFFICULTIES.some((each) => each === value),
    `one of: ${DIFFICULTIES.join(', ')}`,
  ],
  ['topics prerequisites objectives', (value) => Array.isArray(value), 'a list'],
];

interface TutorialFault {
  line: number;
  message: string;
}

export function frontmatterFaults({ lines }: Outline, frontmatter: Frontmatter): TutorialFault[] {
  if (frontmatter.state === 'invalid') return [frontmatter];

  const data = frontmatter.state === 'valid' ? frontmatter.data : {};
  return REQUIRED.flatMap(([keys, isValid, expected]) =>
    keys
      .split(' ')
      .filter((key) => !isValid(data[key]))
      .map((key) => ({
        line:
          lines.findIndex((line) => line.kind === 'frontmatter' && line.text.startsWith(`${key}:`)) + 1 || 1,
        message: `A tutorial's ${key} must be ${expected}.`,
      })),
  );
}

export function tutorialFaults(text: string, frontmatter: Frontmatter): TutorialFault[] {
  const outline = scan(text);
  const faults = frontmatterFaults(outline, frontmatter);
  let isInFence = false;
  outline.lines.forEach((line, index) => {
    if (line.kind !== 'fence') return;
    isInFence = !isInFence;
    if (isInFence && /[`~]$/.test(line.text.trimEnd()))
      faults.push({ line: index + 1, message: 'Name the language of this code fence.' });
  });
  return faults;
}

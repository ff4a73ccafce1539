/** Tries patterns within a time limit. Nothing else is timed, so a slow disk or a long command costs no guard. */
import type { VaultAccess } from '../vault/access.ts';
import { MENTIONS, type Mention, type View } from './shell/script.ts';

/** Whether the pattern matches each text, or null if it is too slow. */
export type Matcher = (pattern: string, texts: readonly string[]) => Promise<boolean[] | null>;

export type TimedMatcher = Matcher & { isSpent: () => boolean };

/** Ample for any pattern that does not backtrack. */
const MATCH_MILLISECONDS = 200;
/** Nearly every match is done in this time. One that is not counts as slow. */
const QUICK_MILLISECONDS = 20;
const CHARACTERS_PER_MILLISECOND = 10_000;
/** How many slow matches get the full time, and after how many no further pattern is tried. */
const SLOW_MATCHES = { inFull: 3, most: 50 };
/** Longer texts are tried last and apart, so that a pattern which is slow on them still fires on the others. */
const LONG_TEXT = 5000;

/** A matcher for one check, whose time is bounded however many of its patterns backtrack. */
export function createMatcher({ match }: Pick<VaultAccess, 'match'>): TimedMatcher {
  let [slow, retries] = [0, 0];
  const isSpent = (): boolean => slow >= SLOW_MATCHES.most;
  const matcher: Matcher = async (pattern, texts) => {
    if (texts.length === 0) return [];
    if (isSpent()) return null;
    const forLength = Math.floor(
      texts.reduce((sum, { length }) => sum + length, 0) / CHARACTERS_PER_MILLISECOND,
    );
    const matches = await match(pattern, texts, QUICK_MILLISECONDS + forLength);
    if (matches) return matches;
    slow += 1 + Math.floor(forLength / QUICK_MILLISECONDS);
    return ++retries <= SLOW_MATCHES.inFull ? match(pattern, texts, MATCH_MILLISECONDS + forLength) : null;
  };
  return Object.assign(matcher, { isSpent });
}

/** Null if the pattern is too slow to tell. */
export async function matchesAny(
  match: Matcher,
  pattern: string,
  texts: readonly string[],
): Promise<boolean | null> {
  const short = await match(
    pattern,
    texts.filter(({ length }) => length <= LONG_TEXT),
  );
  if (short?.includes(true)) return true;
  const long = await match(
    pattern,
    texts.filter(({ length }) => length > LONG_TEXT),
  );
  if (long?.includes(true)) return true;
  return short && long ? false : null;
}

/** The one judgement of a command, for examples and real actions alike. `mentions` are those that the command has. */
export async function matchesCommand(
  match: Matcher,
  pattern: string,
  view: View,
  mentions: ReadonlySet<Mention>,
  textsIn: (view: View) => readonly string[],
): Promise<boolean | null> {
  const matches = await matchesAny(match, pattern, textsIn(view));
  if (!matches || mentions.size === 0) return matches;
  // Hiding a message must not make a match: `git commit(?!.*#\d)` is about what the message lacks.
  return (await matchesAny(match, pattern, textsIn({ ...view, shows: MENTIONS }))) ?? true;
}

/** What a shell command does, as `readScript` finds it, and the texts of it that a guard's pattern is tried on. */

/**
 * Text in a command that is hidden from patterns: a message or other text that is only printed or written, a search
 * pattern, a comment, an argument of our own CLI, and an inner script, whose commands are judged one by one.
 */
export const MENTIONS = ['prose', 'search', 'comment', 'own', 'script'] as const;
export type Mention = (typeof MENTIONS)[number];

/**
 * A variant is a command in its plain spelling, with no quotes, no wrapper such as `sudo`, and no options of git's own.
 * An argument is a quoted text on its own, which its program may run.
 */
export type Role =
  'command' | 'member' | 'variant' | 'argument' | 'pipeline' | 'pipeline-variant' | 'list' | 'line';

/** How much of a command line a pattern sees at once, in the order in which a guard's examples are tried. */
export const SPANS = {
  commands: ['command', 'member', 'variant', 'argument'],
  pipelines: ['command', 'member', 'variant', 'argument', 'pipeline', 'pipeline-variant'],
  lists: ['command', 'member', 'variant', 'argument', 'pipeline', 'pipeline-variant', 'list', 'line'],
  // The last two are for a guard that allows `timeout 9 pytest` or `npm test && git push`, and stops the bare command.
  'as-written': ['command', 'pipeline'],
  line: ['line'],
} satisfies Record<string, Role[]>;
export type Span = keyof typeof SPANS;

/** What a command guard's pattern is tried on. It is the least that the guard's own examples need. */
export interface View {
  span: Span;
  shows: readonly Mention[];
  /** The pattern makes an exception, as `(?!.*--dry-run)` does, so no argument is tried apart from its command. */
  needsWholeCommand?: boolean;
}

/** A change of folder. Null stands for the folder in which the shell starts. */
export interface Folder {
  from: Folder | null;
  to: string;
  /** False for a change that may not happen, such as one in an `if`. */
  isSure: boolean;
  /** An earlier command may have made it. */
  mayBeNew: boolean;
}

/** No system takes a longer path. */
export const LONGEST_PATH = 4096;

export interface PathWord {
  text: string;
  folder: Folder | null;
  /** A word from the code of another language, where `.` and `*` are no paths. */
  isLoose?: true;
}

/** A command or a pipeline: the folders where it runs, and every word of it that may be a path. */
export interface Step {
  folders: Set<Folder | null>;
  words: PathWord[];
  /** It hands text to another step or takes text from one, so it counts wherever any step of the line works. */
  isLinked?: true;
}

export interface Passage {
  role: Role;
  /** Null for a text that spans several steps. */
  step: Step | null;
  text: (shows: readonly Mention[]) => string;
}

export interface Script {
  passages: Passage[];
  steps: Step[];
  /** The files that it writes by a redirection or `tee`. The content is null if only running it would tell. */
  writes: { file: PathWord; content: string | null }[];
  mentions: Set<Mention>;
  /** Where it leaves the shell. */
  folder: Folder | null;
}

/** The texts to try a pattern on, from the steps that `isWanted` and those that are linked. */
export function textsOf(
  { passages }: Script,
  { span, shows, needsWholeCommand }: View,
  isWanted: (step: Step) => boolean = () => true,
): string[] {
  const roles: readonly Role[] = SPANS[span];
  const shown: readonly Mention[] = span === 'line' ? [...shows, 'script'] : shows;
  const texts = new Set<string>();
  for (const { role, step, text } of passages) {
    if (!roles.includes(role) || (step && !step.isLinked && !isWanted(step))) continue;
    if (role === 'argument' && needsWholeCommand) continue;
    const written = text(shown);
    texts.add(written);
    if (written.includes('\n')) texts.add(written.replace(/ ?\\\r?\n[ \t]*/g, ' '));
    // `git commit.*Signed-off` is meant for a message of several lines too.
    if (shows.includes('prose') && (role === 'variant' || role === 'argument'))
      texts.add(written.replace(/\r?\n/g, ' '));
  }
  return [...texts];
}

/** Decides which records of usage an event gives, by what its run has had so far. */
import { localDay } from '../text/dates.ts';
import type { UsageRecord } from '../usage/record.ts';
import type { Stage } from '../usage/tally.ts';
import type { Usage } from './definition/protocol.ts';
import { passedWords, wordsIn } from './mentions.ts';
import type { Round } from './rounds.ts';
import { runFrom, type Run, type RunNote, type RunNotebook } from './run.ts';

export type Counted = Omit<UsageRecord, 'at' | 'agent'>;

interface Plan {
  counted: Counted[];
  note: Omit<RunNote, 'at'>;
}

/** Counts what a start, a prompt or an action has brought. */
export function countUsage(notebook: RunNotebook, usage: Usage, now: Date): Counted[] {
  const { turn, given, blocked = [], warned = [], cited = [], passed = [] } = usage;
  return once(notebook, notebook.read(), now, (past) => {
    const run = turn?.isNewRun ? runFrom([]) : past;
    const wasCorrected = run.wasCorrectedAt(Infinity);
    const isLate = turn?.isCorrected ?? wasCorrected;
    // What a run was told before recording began is not known, so such a run proves nothing by its silence.
    const isWatched = turn?.startsEmpty === true || run.day !== undefined;
    const day = isWatched && localDay(now) !== run.day ? localDay(now) : undefined;

    const lessons = given?.lessons ?? [];
    const fresh = lessons.filter(({ id }) => !run.delivered.has(id));
    const repeated = lessons.reduce((sum, each) => sum + (fresh.includes(each) ? 0 : each.size), 0);
    const delivered = fresh.map(({ id }) => id);
    const cost = { keys: fresh.map(({ key }) => key), size: (given?.size ?? 0) - repeated };
    return {
      counted: [
        ...(day ? [standing('watched', run)] : []),
        ...(isLate && !wasCorrected && run.day !== undefined ? [standing('corrected', run)] : []),
        ...counted('delivered', delivered, isLate).map((each) => ({ ...each, ...cost })),
        ...counted('blocked', blocked, isLate),
        ...counted('warned', warned, isLate),
      ],
      note: {
        isNew: turn?.isNewRun || undefined,
        day,
        isCorrected: isLate === wasCorrected ? undefined : isLate,
        delivered,
        cited: cited.filter((id) => !run.held.has(id)),
        titled: given?.titled.filter((id) => !run.titled.has(id)),
        passed: passed.filter(
          (word) => (run.held.has(word) || run.titled.has(word)) && !run.passed.has(word),
        ),
      },
    };
  });
}

/**
 * Counts the lessons that an answer has named, and those that it could have. `read` gives what the model has written
 * after a place in its transcript, and is called only if some lesson has yet to be named.
 */
export function countAnswer(
  notebook: RunNotebook,
  read: (from: number) => { rounds: Round[]; readTo?: number },
  now: Date,
): Counted[] {
  const notes = notebook.read();
  const first = runFrom(notes);
  if (unnamed(first).length === 0) return [];
  const { rounds: written, readTo } = read(first.readTo);
  const rounds = written.map(({ text, calls, at = Infinity }) => ({
    at,
    hasText: text.trim() !== '',
    words: wordsIn(text),
    // In JSON, a line break is written as two characters.
    passed: passedWords(calls.replace(/\\+n/g, '\n')),
  }));

  return once(notebook, notes, now, (run) => {
    const found: { event: 'answered' | 'named'; id: string; isLate: boolean }[] = [];
    for (const id of unnamed(run)) {
      // A transcript may begin with a copy of another run's.
      const since = Math.min(run.held.get(id) ?? Infinity, run.titled.get(id) ?? Infinity);
      const naming = rounds.find(({ at, words }) => at >= since && words.has(id));
      const answer = rounds.find(({ at, hasText }) => hasText && at >= since);
      // What a correction brought came after the mistake, whenever it is named.
      const isLateAt = (time: number): boolean => run.wasCorrectedAt(since) || run.wasCorrectedAt(time);
      // A lesson that was only a title is not held against an answer that leaves it out.
      if (answer && !run.answered.has(id) && (naming || run.held.has(id)))
        found.push({ event: 'answered', id, isLate: isLateAt(answer.at) });
      if (!naming) continue;
      const passing = rounds.findIndex(({ at, passed }) => at >= since && passed.has(id));
      const isBookkeeping = passing < 0 ? run.passed.has(id) : passing <= rounds.indexOf(naming);
      found.push({ event: 'named', id, isLate: isBookkeeping || isLateAt(naming.at) });
    }
    const ids = (event: string, isLate?: boolean): string[] =>
      found.flatMap((each) =>
        each.event === event && each.isLate === (isLate ?? each.isLate) ? each.id : [],
      );
    return {
      counted: (['answered', 'named'] as const).flatMap((event) =>
        [false, true].flatMap((isLate) => counted(event, ids(event, isLate), isLate)),
      ),
      note: { answered: ids('answered'), named: ids('named'), readTo },
    };
  });
}

/** An answer and a naming are counted once in a run, so this tells again how far each of its lessons has got. */
function standing(event: 'watched' | 'corrected', run: Run): Counted {
  const ids = [...new Set([...run.held.keys(), ...run.named.keys()])];
  return {
    event,
    ids,
    ...(ids.length > 0 && { stages: ids.map((id) => stageIn(run, id).charAt(0)).join('') }),
  };
}

function stageIn({ held, answered, named, passed, wasCorrectedAt }: Run, id: string): Stage {
  const namedAt = named.get(id);
  // What came after one mistake came before the next, and either may be the one that is reported.
  if ([held.get(id), namedAt].some((at) => at !== undefined && wasCorrectedAt(at))) return 'mixed';
  if (namedAt === undefined) return answered.has(id) ? 'unnamed' : 'arrived';
  return (passed.get(id) ?? Infinity) <= namedAt ? 'mixed' : 'named';
}

function unnamed({ held, titled, named }: Run): string[] {
  return [...new Set([...held.keys(), ...titled.keys()])].filter((id) => !named.has(id));
}

function counted(event: Counted['event'], ids: string[], isLate: boolean): Counted[] {
  return ids.length === 0 ? [] : [{ event, ids, ...(isLate && { isLate }) }];
}

/**
 * Notes what is new. If another hook got in first, what that one noted is not counted again. If no note can be kept,
 * only what counts every time is counted.
 */
function once(notebook: RunNotebook, notes: RunNote[], now: Date, plan: (run: Run) => Plan): Counted[] {
  const { counted: all, note } = plan(runFrom(notes));
  const news = Object.entries(note).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== undefined,
  );
  if (news.length === 0) return all;
  const before = notebook.add({ at: now.getTime(), ...Object.fromEntries(news) });
  if (before === null) return all.filter(({ event }) => event === 'blocked' || event === 'warned');
  return before.length === notes.length ? all : plan(runFrom(before)).counted;
}

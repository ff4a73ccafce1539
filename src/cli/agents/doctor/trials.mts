/** Turns each guard's examples into trials: an action, and the verdict that an agent's hook has to give on it. */
import { join } from 'node:path';
import type { Sample } from '../../../core/agents/definition/protocol.ts';
import { checkAction } from '../../../core/guards/check.ts';
import { guardFaults } from '../../../core/guards/examples.ts';
import { guardRecords, orphanedExamplesFault, readGuard, type Guard } from '../../../core/guards/guard.ts';
import type { Verdict } from '../../../core/guards/judge.ts';
import type { Catalog } from '../../../core/lessons/catalog/catalog.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import type { Problem } from '../../../core/refusal.ts';
import { toAction } from '../action.mts';
import type { VaultOnDisk } from '../set-up.mts';

export interface Trial {
  lesson: Lesson;
  example: string;
  cwd: string;
  sample: Exclude<Sample, 'start'>;
  verdict: Verdict<Lesson>;
}

/** A content guard's example is tried as a write to this file. Nothing is really written. */
const SAMPLE_FILE = 'example.md';

export async function guardTrials(
  onDisk: VaultOnDisk,
  { lessons }: Catalog,
): Promise<{ live: number; trials: Trial[]; problems: Problem[] }> {
  const trials: Trial[] = [];
  const problems: Problem[] = [];
  let live = 0;
  for (const lesson of lessons.filter(({ status }) => status === 'active')) {
    const report = (cause: string): void => {
      const message = `The guard of "${lesson.title}" cannot fire. ${cause}`;
      problems.push({ file: lesson.file, line: lesson.line, message });
    };
    const orphaned = orphanedExamplesFault(lesson);
    if (orphaned) report(orphaned);
    const faults = await guardFaults(onDisk.vault, lesson);
    for (const [at, guard] of guardRecords(lesson).map(readGuard).entries()) {
      const fault = faults[at] ?? null;
      const own = guard && fault === null ? await trialsOf(onDisk, lesson, guard) : [];
      const missed = own
        .slice(0, guard?.stops.length)
        .find(
          ({ verdict }) =>
            ![...verdict.blocks, ...verdict.warnings].some(
              ({ file, line }) => file === lesson.file && line === lesson.line,
            ),
        );
      const cause =
        fault ??
        (missed && `Its pattern matches "${missed.example}", but that action is never held against it.`);
      if (cause) {
        report(cause);
      } else {
        live++;
        trials.push(...own);
      }
    }
  }
  return { live, trials, problems };
}

async function trialsOf(
  { vault, root }: VaultOnDisk,
  lesson: Lesson,
  { on, stops, allows }: Guard,
): Promise<Trial[]> {
  const cwd = join(root, lesson.workflow);
  const trials: Trial[] = [];
  for (const example of [...stops, ...allows]) {
    const write =
      on === 'path'
        ? { path: join(root, example), content: '' }
        : { path: join(cwd, SAMPLE_FILE), content: example };
    const call = on === 'command' ? { command: example } : { writes: [write] };
    const verdict = await checkAction(vault, await toAction(root, cwd, call));
    trials.push({ lesson, example, cwd, sample: on === 'command' ? { command: example } : write, verdict });
  }
  return trials;
}

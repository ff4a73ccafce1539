/** Each guard's examples as actions, with what the guards say of them. A hook has to say the same. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Sample } from '../../../core/agents/hooks/contract.ts';
import { checkAction } from '../../../core/guards/check.ts';
import {
  guardRecords,
  MATCH_MILLISECONDS,
  orphanedExamplesFault,
  readGuard,
  testGuard,
  type Guard,
} from '../../../core/guards/guard.ts';
import type { Verdict } from '../../../core/guards/verdict.ts';
import type { Catalog } from '../../../core/lessons/catalog/catalog.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import type { Problem } from '../../../core/refusal.ts';
import { toAction } from '../action.mts';
import type { Site } from '../set-ups/set-up.mts';

export interface Trial {
  lesson: Lesson;
  example: string;
  cwd: string;
  sample: Exclude<Sample, 'start'>;
  verdict: Verdict;
}

/** An example of content needs a file to go to. Nothing is written there. */
const SAMPLE_FILE = 'example.md';

export async function guardTrials(
  site: Site,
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
    const stray = orphanedExamplesFault(lesson);
    if (stray) report(stray);
    for (const guard of guardRecords(lesson).map(readGuard)) {
      const { fault } = await testGuard(site.vault, guard);
      const own = guard && fault === null ? await trialsOf(site, lesson, guard) : [];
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
        (guard && (await misplacedPath(site, lesson, guard))) ??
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

/** An example that names a file of the lesson's own folder, as if paths started there. */
async function misplacedPath(
  { vault, root }: Site,
  { workflow }: Lesson,
  { on, pattern, stops }: Guard,
): Promise<string | null> {
  const meant = (on === 'path' ? stops : [])
    .filter((example) => !existsSync(join(root, example)) && existsSync(join(root, workflow, example)))
    .map((example) => `${workflow}/${example}`);
  const missed = meant[(await vault.match(pattern, meant, MATCH_MILLISECONDS))?.indexOf(false) ?? -1];
  return missed ? `Paths start at the vault's folder, and its pattern does not match "${missed}".` : null;
}

async function trialsOf(
  { vault, root }: Site,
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
    const attempt = on === 'command' ? { command: example } : { writes: [write] };
    const verdict = await checkAction(vault, toAction(root, { cwd, ...attempt }));
    trials.push({ lesson, example, cwd, sample: on === 'command' ? { command: example } : write, verdict });
  }
  return trials;
}

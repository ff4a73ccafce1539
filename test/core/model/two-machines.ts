// Two copies of the vault are changed apart, brought together by git or by a sync tool, and resolved.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { addTo } from '../../../src/core/maps.ts';
import { resolveConflicts } from '../../../src/core/sync/resolve.ts';
import { adviceMark, marksIn } from './marks.ts';
import { expectNothingRevived, expectReachKept, expectWordsKept, observe } from './promises.ts';
import { attempt, step } from './step.ts';

const OTHER_VERSION = /Other version:.*\s+(`{3,})[^]*?\1|^other_version:.*(?:\r?\n .*)*/gm;

function gitMerge(versions) {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'mistake-ledger-'));
  for (const [name, text] of Object.entries(versions)) fs.writeFileSync(join(cwd, name), text ?? '');
  const flags = ['-c', 'merge.conflictStyle=merge', 'merge-file', '--stdout'];
  const { stdout } = spawnSync('git', [...flags, 'ours', 'base', 'theirs'], { cwd, encoding: 'utf8' });
  fs.rmSync(cwd, { recursive: true });
  return stdout;
}

/** What each tool makes of a file that both machines changed: a list of paths and texts. */
const TOOLS = {
  git: (path, versions) => [[path, gitMerge(versions)]],
  'a sync tool': (path, { ours, theirs }) => [
    [path, ours],
    [path.replace(/\.md$/, '.sync-conflict-20260314-120000.md'), theirs],
  ],
};

function combine(tool, worlds) {
  const paths = new Set(Object.values(worlds).flatMap(({ texts }) => [...texts.keys()]));
  const files = [...paths].flatMap((path) => {
    const [base, ours, theirs] = [worlds.base, worlds.ours, worlds.theirs].map(({ texts }) =>
      texts.get(path),
    );
    if (ours === base || ours === theirs) return [[path, theirs]];
    if (theirs === base) return [[path, ours]];
    return ours !== undefined && theirs !== undefined
      ? TOOLS[tool](path, { base, ours, theirs })
      : [[path, ours ?? theirs]];
  });
  return new Map(files.filter(([, text]) => text !== undefined));
}

/**
 * The active lessons of one side that the other side did not retire, merge or move. Where the other side reworded
 * one, either wording may be the one that is briefed.
 */
function owedTo(side, other, base) {
  const counterpart = (lesson, { catalog }) =>
    catalog.lessons.find(({ id, file }) => id === lesson.id && file === lesson.file);
  return side.active.flatMap((lesson) => {
    const [was, theirs] = [counterpart(lesson, base), counterpart(lesson, other)];
    if (!was || was.version === theirs?.version) return [{ lesson, rival: lesson }];
    if (theirs?.status !== 'active') return [];
    return [{ lesson, rival: adviceMark(theirs) === adviceMark(was) ? lesson : theirs }];
  });
}

function reportedSkillCopies({ catalog }) {
  return [...catalog.files.values()]
    .filter(({ path, problems }) => /SKILL.*conflict/.test(path) && problems.length > 0)
    .map(({ path }) => path);
}

function syncBy(tool) {
  return async (model, choice, operations) => {
    const { world, seen: base, story, standIns } = model;
    const [ours, theirs] = [0, 1].map(() => ({ ...model, world: world.copy(), merges: [] }));
    for (const [side, steps] of [
      [ours, choice.ours],
      [theirs, choice.theirs],
    ]) {
      story.push(side === ours ? 'On one machine:' : 'On the other:');
      for (const each of steps) {
        const [name, operation] = Object.entries(operations)[each.operation % Object.keys(operations).length];
        // Both work mostly in one folder, so that they clash.
        await step(side, name, operation, {
          ...each,
          folder: each.either ? each.folder : choice.folder,
          failure: null,
        });
      }
    }
    story.push(`Brought together by ${tool}, and resolved`);
    const worlds = { base: world.copy(), ours: ours.world, theirs: theirs.world };
    world.texts = combine(tool, worlds);

    const sides = [ours.seen, theirs.seen];
    const marks = new Set(sides.flatMap((side) => [...side.marks]));
    const erased = [...base.marks].filter((mark) => sides.some((side) => !side.marks.has(mark)));
    const both = {
      marks,
      text: sides.map(({ text }) => text).join('\n'),
      active: sides.flatMap(({ active }) => active),
    };
    const history = tool === 'git' && choice.either ? gitHistory(worlds) : null;
    const resolve = { run: (vault) => resolveConflicts(vault, [], history) };
    const failure = choice.failure && { ...choice.failure, write: choice.failure.write % 3 };
    let outcome = await attempt(world, resolve, failure);
    if (failure && outcome.refusal) {
      story.push(`  refused: ${outcome.refusal}`);
      expectWordsKept(both, await observe(world), erased);
      outcome = await attempt(world, resolve);
    }
    expect(outcome.refusal, 'why resolving was refused').toBeUndefined();

    const after = (model.seen = await observe(world));
    // A skill is its owner's to maintain, so its conflicts are too.
    const unsettled = [...world.texts].filter(
      ([path, text]) => !path.includes('SKILL') && (path.includes('conflict') || /^[<=>]{7}/m.test(text)),
    );
    expect(unsettled, 'files that are still in conflict').toEqual([]);
    expectWordsKept(both, after, erased);
    // Only the common version tells an edit from a second lesson of the same name. Without it, a person chooses.
    const toChoose = [
      ...(history ? [] : marksIn(after.text.match(OTHER_VERSION)?.join())),
      ...reportedSkillCopies(after).flatMap((path) => marksIn(world.texts.get(path))),
    ];
    const owed = [...owedTo(ours.seen, theirs.seen, base), ...owedTo(theirs.seen, ours.seen, base)].filter(
      ({ lesson, rival }) => ![lesson, rival].some((each) => toChoose.includes(adviceMark(each))),
    );
    const reworded = owed
      .map((pair) => [pair.lesson, pair.rival].map(adviceMark))
      .filter(([was, is]) => was !== is);
    for (const [was, is] of reworded) addTo(standIns, was, is);
    const rewords = reworded.map(([was]) => was);
    expectReachKept({ active: owed.map(({ lesson }) => lesson) }, after, standIns, { rewords });
    expectNothingRevived(both, after, []);
    const reported = (seen) => new Set(seen.flatMap(({ incidents }) => incidents.map(({ what }) => what)));
    expect(reported([after]), 'the incidents').toEqual(reported(sides));
    expect(new Set(after.incidents.map(({ id }) => id)).size, "the incidents' numbers").toBe(
      reported(sides).size,
    );
    return outcome.result.resolved.length > 0 ? 'done' : 'nothing to act on';
  };
}

function gitHistory(worlds) {
  return { read: (side, path) => worlds[side].texts.get(path) ?? null, upcoming: '' };
}

export const ON_TWO_MACHINES = Object.fromEntries(
  Object.keys(TOOLS).map((tool) => [`sync by ${tool}`, syncBy(tool)]),
);

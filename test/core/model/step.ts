// Runs one operation, perhaps with a write that fails and a second try, and checks the promises after each try.
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addTo } from '../../../src/core/maps.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { marksIn, Typist } from './marks.ts';
import {
  expectNothingRevived,
  expectReachKept,
  expectWordsKept,
  inventory,
  isSameLesson,
  observe,
} from './promises.ts';
import { World } from './world.ts';

/** What an operation is about to do, and what that entitles it to. Lists hold marks, unless they say otherwise. */
interface Plan {
  /** The lessons that it acts on, and what was typed. */
  lessons?: object[];
  input?: unknown;
  /** It has one of these two. `found` is `lessons` as they are by then. */
  run?: (vault, catalog, found) => Promise<unknown>;
  byHand?: (world) => unknown;
  /** Checks that what it returned is what happened. */
  expect?: (result, after, world) => void;
  /** Sentences that are edited away or discarded. */
  erases?: string[];
  /** Lessons that are retired or sent to the drafts. */
  withdraws?: object[];
  /** Advice that is replaced by its stand-in. */
  rewords?: string[];
  /** Pairs of advice, and other advice that an agent may be told in its place. */
  standIns?: string[][];
  /** Advice that may become active. */
  revives?: string[];
  /** Whether a second try with other text may be refused. */
  refusesCorrection?: boolean;
  /** Where a folder is afterwards. */
  moved?: (path: string) => string;
}

/** Gives no plan when the vault has nothing to act on. */
export type Operation = (scene) => Plan | undefined;

/** So few that they repeat. */
const TITLES = ['todo', 'Untitled', 'Sent dead links'];
const FOLDERS = ['Inbox', 'Work', 'Work/News'];

export async function newModel() {
  const world = new World();
  for (const folder of FOLDERS) world.texts.set(`${folder}/01.instructions.md`, '# Instructions\n');
  return {
    world,
    seen: await observe(world),
    typist: new Typist(),
    standIns: new Map(),
    merges: [],
    story: [],
  };
}

function sceneOf({ world, seen, typist, standIns, merges }, choice) {
  const workflows = [...seen.folders.keys()].filter((folder) => folder !== world.settings.fleetFolder).sort();
  return {
    before: seen,
    choice,
    typist,
    standIns,
    merges,
    settings: world.settings,
    today: world.today,
    title: TITLES[choice.title % TITLES.length],
    workflow: workflows[choice.folder % workflows.length],
    pick: (items) => items[choice.one % items.length],
    pickOther: (items) => items[choice.other % items.length],
  };
}

/** Gives the result, or the refusal. Any other error is a bug. */
export async function attempt(world, plan, failure = null) {
  Object.assign(world, { writes: 0, failure });
  if (plan.byHand) return { result: await plan.byHand(world) };
  const catalog = await loadCatalog(world.vault);
  const found = plan.lessons?.map((lesson) => {
    // Two retired rules can remember one id, so the words decide.
    const same = catalog.lessons.filter((each) => isSameLesson(each, lesson));
    return same.find(({ title }) => title === lesson.title) ?? same[0] ?? lesson;
  });
  try {
    return { result: await plan.run(world.vault, catalog, found) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    world.failure = null;
  }
}

async function checkedAttempt(model, name, plan, failure = null) {
  const { world, seen: before, story } = model;
  const texts = new Map(world.texts);
  const lessons = plan.lessons?.map(({ title, file, line }) => ` "${title}" (${file}:${line})`) ?? '';
  story.push(`${name}${lessons} ${JSON.stringify(plan.input) ?? ''}`);
  const outcome = await attempt(world, plan, failure);
  if (outcome.refusal) story.push(`  refused: ${outcome.refusal}`);
  const changed = [...world.texts].filter(([path, text]) => texts.get(path) !== text).map(([path]) => path);
  if (outcome.refusal) {
    if (failure === null) expect(changed, 'files that a refused operation changed').toEqual([]);
    for (const path of changed) expect(outcome.refusal, 'a failure names what was written').toContain(path);
  }

  const after = (model.seen = await observe(world));
  if (changed.length > 0) for (const [mark, other] of plan.standIns ?? []) addTo(model.standIns, mark, other);
  expectWordsKept(before, after, plan.erases ?? []);
  expectReachKept(before, after, model.standIns, plan);
  expectNothingRevived(before, after, plan.revives ?? []);
  return outcome;
}

/** Returns how it ended: `done`, `finished by a second try`, `cut short`, `refused` or `nothing to act on`. */
export async function step(model, name, operation, choice) {
  const scene = sceneOf(model, choice);
  let plan = operation(scene);
  if (!plan) return 'nothing to act on';

  // A trial on a copy tells how many writes there are to fail, and what the result should be in the end.
  const trial = choice.failure && plan.run ? model.world.copy() : null;
  const isCutShort = trial && !(await attempt(trial, plan)).refusal && trial.writes > 0;
  if (!isCutShort) {
    const { result, refusal } = await checkedAttempt(model, name, plan);
    if (!refusal) await plan.expect?.(result, model.seen, model.world);
    return refusal ? 'refused' : 'done';
  }

  const { write, lasts, next } = choice.failure;
  const failed = await checkedAttempt(model, name, plan, {
    write: trial.writes - 1 - (write % trial.writes),
    lasts,
  });
  expect(failed.refusal, 'what a failed write reports').toContain('the disk is full');
  if (next === 'give up') return 'cut short';
  if (next === 'correct the text') {
    const typedFirst = marksIn(JSON.stringify(plan.input)).filter((mark) => !scene.before.marks.has(mark));
    plan = operation(scene);
    const { erases = [], rewords = [] } = plan;
    plan = { ...plan, erases: [...erases, ...typedFirst], rewords: [...rewords, ...typedFirst] };
  }
  const { result, refusal } = await checkedAttempt(model, `  second try: ${name}`, plan);
  if (refusal && next === 'correct the text' && plan.refusesCorrection) return 'cut short';
  const intended = inventory(await loadCatalog(trial.vault));
  // The writes that were made can be all that matter, and then there is nothing left to do.
  if (refusal && isDeepStrictEqual(inventory(model.seen.catalog), intended)) return 'cut short';
  expect(refusal, 'why the second try was refused').toBeUndefined();
  await plan.expect?.(result, model.seen, model.world);
  if (next === 'try again')
    expect(inventory(model.seen.catalog), 'the lessons after a second try').toEqual(intended);
  return 'finished by a second try';
}

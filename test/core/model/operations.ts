// What a person or an agent can ask of the product. `Plan` in step.ts says what each one returns.
import { expect } from 'vitest';
import { addIncident, draftIncidentLesson, updateIncident } from '../../../src/core/fleet/incidents.ts';
import { addGuard } from '../../../src/core/guards/add.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import {
  discardDraft,
  draftFields,
  finishDraft,
  sendToDrafts,
} from '../../../src/core/lessons/changes/drafts.ts';
import { editableFields, editLesson, valuesOf } from '../../../src/core/lessons/changes/edit-fields.ts';
import {
  confirmLessons,
  recordNextRun,
  recordRecurrence,
} from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { reviseLesson } from '../../../src/core/lessons/changes/revise.ts';
import { KINDS } from '../../../src/core/lessons/formats/index.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { moveToWorkflow } from '../../../src/core/review/move-to-workflow.ts';
import { judgePair } from '../../../src/core/review/repeats/judge.ts';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { joinPath, sharedFolder } from '../../../src/core/files/paths.ts';
import { saveGuard } from '../../support/guards.ts';
import { adviceMark, marksIn } from './marks.ts';
import { isSameLesson } from './promises.ts';
import type { Operation } from './step.ts';

/** The lesson that an operation returned is in the vault as it says, and holds what was typed. */
function expectSaved(returned, { catalog }, expected, typed = '') {
  expect(returned).toMatchObject(expected);
  // A draft yields its id to a copy that stores the same one.
  const found = catalog.lessons.find((each) =>
    returned.status === 'draft' ? isSameLesson(each, returned) : each.id === returned.id,
  );
  expect(found, 'the lesson that has the returned id').toMatchObject({
    file: returned.file,
    title: returned.title,
    status: returned.status,
  });
  expect(adviceMark(found)).toBe(adviceMark(returned));
  expect(marksIn(found.version), 'the typed sentences').toEqual(expect.arrayContaining(marksIn(typed)));
}

/** A value for each of these inputs that takes sentences. */
function fill(fields, { typist, choice }) {
  const keys = fields
    .map(({ key }) => key)
    .filter((key) => !['title', 'date', 'tags', 'scope', 'source'].includes(key));
  return Object.fromEntries(
    keys.map((key) => [key, key === 'fix' && choice.script ? typist.script() : typist.sentence()]),
  );
}

const allOf = (values) => Object.values(values).join(' ');

/** What typing these values over a lesson's own is entitled to. */
function rewording(lesson, values) {
  const [was, is] = [lesson, { ...lesson, ...values }].map(adviceMark);
  return {
    erases: Object.keys(values).flatMap((key) => marksIn(valuesOf(lesson)[key])),
    rewords: was === is ? [] : [was],
    // Whatever was chosen to stand for the old words stands for the new ones.
    standIns: [
      [was, is],
      [is, was],
    ],
  };
}

function add(kind, draft): Operation {
  return (scene) => {
    const { workflow, title } = scene;
    const filled = fill(draft ? kind.fields.filter(({ key }) => key === 'fix') : kind.fields, scene);
    const values = kind.fields.some(({ key }) => key === 'title') ? { ...filled, title } : filled;
    return {
      input: { workflow, values },
      run: (vault) => addLesson(vault, { workflow, values, kind: kind.id, draft, confirmed: !draft }),
      expect: (added, after) => {
        expectSaved(added, after, { status: draft ? 'draft' : 'active' }, allOf(values));
        expect(after.catalog.lessons).toHaveLength(scene.before.catalog.lessons.length + 1);
      },
    };
  };
}

/** An operation on one lesson that has this status. `now` finds a lesson again, as a second try would. */
function on(status, plan): Operation {
  return (scene) => {
    const lesson = scene.pick(scene.before.catalog.lessons.filter((each) => each.status === status));
    return lesson && { lessons: [lesson], ...plan(lesson, scene) };
  };
}

function promoteTo(name): Operation {
  return on('active', (lesson, { before, choice, typist, pickOther }) => {
    const sources = [...new Set([lesson, choice.either ? pickOther(before.active) : lesson])];
    const shared = sharedFolder(sources.map(({ workflow }) => workflow));
    // Any folder can be typed, also one whose rules do not reach the sources.
    const folder = [shared, '', pickOther(before.active).workflow][choice.title % 3];
    const rules = before.active.filter(({ isInstruction, text }) => isInstruction && text === null);
    const rule = (choice.script && pickOther(rules)?.title) || typist.sentence();
    const file = (settings) => joinPath(folder, name === 'the ledger' ? settings.ledgerFile : name);
    return {
      lessons: sources,
      input: { folder, rule },
      run: (vault, _, found) => promote(vault, { sources: found, file: file(vault.settings), rule }),
      revives: marksIn(rule),
      // A skill that is there with other steps is never overwritten.
      refusesCorrection: name.endsWith('SKILL.md'),
      expect: ({ changes }, after, world) => {
        for (const change of changes) expect(world.texts.get(change.file)).toBe(change.after);
        expect([...after.marks]).toEqual(expect.arrayContaining(marksIn(rule)));
      },
    };
  });
}

function merge(wording): Operation {
  return on('active', (duplicate, { before, choice, merges, pickOther }) => {
    const others = before.active.filter((each) => each !== duplicate);
    const near = others.filter(({ workflow }) => workflow === duplicate.workflow);
    const survivor = pickOther(choice.either && near.length > 0 ? near : others) ?? duplicate;
    const [replaced, said] = (wording === 'survivor' ? [duplicate, survivor] : [survivor, duplicate]).map(
      adviceMark,
    );
    return {
      lessons: [duplicate, survivor],
      run: (vault, catalog, found) =>
        mergeLessons(vault, catalog, { duplicate: found[0], survivor: found[1], wording }),
      standIns: [[replaced, said]],
      rewords: [replaced],
      expect: ({ kept, changes }, after) => {
        merges.push({ changes, duplicate, survivor });
        expectSaved(kept, after, { id: survivor.id, status: 'active' });
        if (said) expect(adviceMark(kept), 'the wording that was chosen').toBe(said);
        expect(after.active.some((each) => isSameLesson(each, duplicate))).toBe(false);
        expect(kept.seenAgain.length).toBeGreaterThanOrEqual(
          survivor.seenAgain.length + duplicate.seenAgain.length,
        );
      },
    };
  });
}

/** A line of history, which changes neither what a lesson says nor its status. */
function note(record): Operation {
  return on('active', (lesson, { typist }) => {
    const text = typist.sentence();
    return {
      input: text,
      run: (vault, _, [found]) => record(vault, found, text),
      expect: (saved, after) => expectSaved(saved, after, { id: lesson.id, status: 'active' }, text),
    };
  });
}

function edit(status): Operation {
  return on(status, (lesson, scene) => {
    const field = scene.pickOther(
      editableFields(lesson).filter(({ key }) => marksIn(valuesOf(lesson)[key]).length > 0),
    );
    const values =
      field?.key === 'title' ? { title: scene.typist.sentence() } : fill(field ? [field] : [], scene);
    return editing(lesson, values);
  });
}

function editing(lesson, values) {
  return {
    input: values,
    run: (vault, _, [found]) => editLesson(vault, found, values),
    ...rewording(lesson, values),
    expect: (saved, after) => {
      expectSaved(saved, after, { id: lesson.id, status: lesson.status }, allOf(values));
      if (values.title) expect(saved.title.replace(/\.$/, '')).toContain(values.title.replace(/\.$/, ''));
    },
  };
}

function moving(status): Operation {
  return on(status, (lesson, { workflow, before }) => ({
    input: workflow,
    // A move that was cut short can leave two files alike, and only the command line can tell them from one linked file.
    run: (vault, catalog, [found]) => {
      const identify = (path) => Promise.resolve({ key: path, realPath: path });
      return moveToWorkflow({ ...vault, files: { ...vault.files, identify } }, catalog, found, workflow);
    },
    withdraws: [lesson],
    expect: ({ moved }, after) => {
      expectSaved(moved, after, { status, workflow }, lesson.version);
      expect([lesson.id, lesson.entryId]).toContain(moved.id);
      expect(after.catalog.lessons.length).toBeLessThanOrEqual(before.catalog.lessons.length);
    },
  }));
}

export const OPERATIONS: Record<string, Operation> = {
  ...Object.fromEntries(KINDS.map((kind) => [`add a ${kind.id} lesson`, add(kind, false)])),
  'save a draft': add(KINDS[0], true),
  'save a draft of any kind': (scene) => add(scene.pickOther(KINDS), true)(scene),

  'finish a draft': on('draft', (draft, scene) => {
    const workflow = scene.choice.either ? scene.workflow : draft.workflow;
    const fields = draftFields(draft);
    const values = fill(
      fields.filter(({ key }) => !valuesOf(draft)[key] || (key === 'fix' && scene.choice.script)),
      scene,
    );
    if (scene.choice.other % 2 && fields.some(({ key }) => key === 'title')) values.title = scene.title;
    if (!draft.date) values.date = scene.today;
    return {
      input: { workflow, values },
      run: (vault, _, [found]) => finishDraft(vault, found, values, workflow),
      ...rewording(draft, values),
      revives: marksIn(draft.version),
      expect: (saved, after) => {
        expectSaved(saved, after, { status: 'active' }, allOf(values));
        const drafts = ({ catalog }) => catalog.lessons.filter(({ status }) => status === 'draft');
        expect(drafts(after)).toHaveLength(drafts(scene.before).length - 1);
      },
    };
  }),
  'send to drafts': on('active', (lesson, { before }) => ({
    run: (vault, _, [found]) => sendToDrafts(vault, found),
    withdraws: [lesson],
    expect: (saved, after) => {
      expectSaved(saved, after, { status: 'draft' }, lesson.version);
      expect(after.active).toHaveLength(before.active.length - 1);
    },
  })),
  'discard a draft': on('draft', (draft, { before }) => ({
    run: (vault, _, [found]) => discardDraft(vault, found),
    erases: marksIn(draft.version),
    expect: (_, after) => {
      const inFile = ({ catalog }) => catalog.lessons.filter(({ file }) => file === draft.file);
      expect(inFile(after)).toHaveLength(inFile(before).length - 1);
    },
  })),

  'edit a lesson': edit('active'),
  'edit a draft': edit('draft'),
  'edit from the command line': on('active', (lesson, scene) => {
    const values = fill([{ key: scene.choice.either ? 'fix' : 'applies' }], scene);
    return {
      ...editing(lesson, values),
      // The words that it replaces stay in the lesson.
      erases: [],
      run: async (vault, _, [found]) => (await reviseLesson(vault, found, values)).revised,
    };
  }),
  'add a guard from the command line': note(async (vault, lesson, text) => {
    const guard = {
      action: 'block',
      on: 'command',
      pattern: marksIn(text)[0],
      stops: [text],
      allows: ['ls'],
    };
    return (await addGuard(vault, lesson, guard)).guarded;
  }),
  'move a lesson': moving('active'),
  'move a draft': moving('draft'),
  retitle: on('active', (lesson, { title, typist }) =>
    editing(
      lesson,
      editableFields(lesson).some(({ key }) => key === 'title')
        ? { title: marksIn(lesson.title).length > 0 ? typist.sentence() : title }
        : {},
    ),
  ),
  confirm: on('active', (lesson, { today }) => ({
    run: (vault, _, found) => confirmLessons(vault, found),
    expect: ([saved], after) => expectSaved(saved, after, { id: lesson.id, confirmed: today }),
  })),
  'it happened again': note(recordRecurrence),
  'record a next run': note((vault, lesson, text) =>
    recordNextRun(vault, lesson, { read: true, named: true, changed: false }, text),
  ),
  'add a guard': note((vault, lesson, text) => {
    const [pattern] = marksIn(text);
    return saveGuard(vault, lesson, {
      action: 'block',
      on: 'command',
      pattern,
      stops: [text],
      allows: ['ls'],
    });
  }),

  ...Object.fromEntries(
    [
      'AGENTS.md',
      'CLAUDE.md',
      '01.instructions.md',
      'the ledger',
      'LESSONS.md',
      'MEMORY.md',
      'skills/check/SKILL.md',
    ].map((name) => [`promote to ${name}`, promoteTo(name)]),
  ),
  "merge, with the kept lesson's wording": merge('survivor'),
  "merge, with the duplicate's wording": merge('duplicate'),
  'judge a pair': on('active', (lesson, { before, choice, pickOther }) => {
    const other = pickOther(before.active.filter((each) => each !== lesson)) ?? lesson;
    const answer = choice.either ? 'same' : 'different';
    return {
      lessons: [lesson, other],
      input: answer,
      run: (vault, catalog, lessons) => judgePair(vault, catalog, { lessons, answer, reason: '' }),
      expect: ({ stored }, after) => {
        expect(after.text).toContain(`${stored.otherId} ${stored.fingerprint}`);
        expect(after.active.map(adviceMark)).toEqual(before.active.map(adviceMark));
      },
    };
  }),
  'undo a merge': ({ before, merges }) => {
    if (merges.length === 0) return undefined;
    const { changes, duplicate, survivor } = merges.at(-1);
    const kept = before.active.filter((each) => isSameLesson(each, survivor));
    return {
      lessons: [duplicate, survivor],
      run: (vault) => undoChanges(vault, changes),
      // The kept lesson gives back the words and the guards that it took over.
      withdraws: kept,
      revives: [duplicate, survivor].map(adviceMark),
      expect: (_, after) => {
        merges.pop();
        for (const lesson of [duplicate, ...kept])
          expect(
            after.active.some(
              (each) => isSameLesson(each, lesson) || adviceMark(each) === adviceMark(lesson),
            ),
          ).toBe(true);
      },
    };
  },

  retire: on('active', (lesson, { typist }) => {
    const reason = typist.sentence();
    return {
      input: reason,
      run: (vault, catalog, [found]) => retireLesson(vault, catalog, found, reason),
      withdraws: [lesson],
      expect: (saved, after) => {
        expectSaved(saved, after, { status: 'retired' });
        expect(after.active.some((each) => isSameLesson(each, lesson))).toBe(false);
        expect(after.text).toContain(reason);
      },
    };
  }),
  restore: on('retired', (lesson) => ({
    run: (vault, catalog, [found]) => restoreLesson(vault, catalog, found),
    erases: marksIn(lesson.retired?.note),
    revives: marksIn(lesson.version),
    expect: (saved, after) => {
      expectSaved(saved, after, { status: 'active', workflow: lesson.workflow });
      expect(adviceMark(saved)).toBe(adviceMark(lesson));
    },
  })),

  'report an incident': ({ typist }) => {
    const values = { severity: 'high', what: typist.sentence(), root_cause: typist.sentence() };
    return {
      input: values,
      run: (vault, catalog) => addIncident(vault, values, catalog),
      expect: (saved, after) =>
        expect(after.incidents.filter(({ id }) => id === saved.id)).toMatchObject([values]),
    };
  },
  'resolve an incident': ({ before, pick, typist }) => {
    const incident = pick(before.incidents.filter(({ status }) => status === 'open'));
    const values = { status: 'resolved', permanent_rule: typist.sentence(), evidence: typist.sentence() };
    return (
      incident && {
        input: [incident.id, values],
        run: (vault) => updateIncident(vault, incident.id, values),
        expect: (_, after) =>
          expect(after.incidents.filter(({ id }) => id === incident.id)).toMatchObject([values]),
      }
    );
  },
  "draft an incident's lesson": ({ before, pick }) => {
    const incident = pick(before.incidents);
    return (
      incident && {
        input: incident.id,
        run: (vault) => draftIncidentLesson(vault, incident),
        expect: (notice, after) =>
          expect(after.catalog.lessons.length - before.catalog.lessons.length).toBe(
            notice.startsWith('Drafted') ? 1 : 0,
          ),
      }
    );
  },
};

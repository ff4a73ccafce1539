// What people do to the files without the product.
import { expect } from 'vitest';
import { isWithin, joinPath } from '../../../src/core/files/paths.ts';
import { linkedSources } from '../../../src/core/lessons/catalog/provenance.ts';
import { storedId } from '../../../src/core/lessons/entries/ids.ts';
import { ledgerEntry } from '../../support/lessons.ts';
import { adviceMark, MARK, marksIn } from './marks.ts';
import type { Operation } from './step.ts';

function write(nameOf, textOf): Operation {
  return (scene) => {
    const path = joinPath(scene.workflow, nameOf(scene.settings));
    const text = textOf(scene);
    return {
      input: { path, text },
      byHand: ({ texts }) => texts.set(path, texts.has(path) ? `${texts.get(path)}\n${text}` : text),
      expect: (_, after) => expect(after.catalog.lessons.map(adviceMark)).toContain(marksIn(text)[0]),
    };
  };
}

function changeLines({ texts }, { file, line, endLine }, change) {
  const lines = texts.get(file).split('\n');
  // The item beside a table has to be given its row's new words.
  const isChanged = (text, at) => (at >= line - 1 && at < endLine) || text.startsWith('- **About the');
  texts.set(file, lines.map((text, at) => (isChanged(text, at) ? change(text) : text)).join('\n'));
}

/** Every rule still finds its sources. Only a crash in a promotion leaves one that lacks the id in the rule's link. */
function expectSourcesKept(before, after) {
  const links = ({ active, catalog }) =>
    active.flatMap((rule) => linkedSources(catalog, rule).map((source) => ({ rule, source })));
  const isStored = ({ rule, source }) => rule.sources.some(({ id }) => id === storedId(source));
  expect(links(after).length, 'links from rules to their sources').toBeGreaterThanOrEqual(
    links(before).filter(isStored).length,
  );
}

function freeName({ before }, folder) {
  return before.folders.has(`${folder}2`) ? freeName({ before }, `${folder}2`) : `${folder}2`;
}

const entry = ({ title, today, typist }) => ledgerEntry({ title, date: today, fix: typist.sentence() });

const HEADER = '# Napkin\n\n| Date | What Went Wrong | What To Do Instead |\n|---|---|---|\n';

/** A file of its own each time, or one more line at the very end of a file. */
function append(pathOf, opening, textOf): Operation {
  return (scene) => {
    const [path, text] = [joinPath(scene.workflow, pathOf(scene)), textOf(scene)];
    return {
      input: { path, text },
      byHand: ({ texts }) => texts.set(path, (texts.get(path) ?? opening) + text),
      expect: (_, after) => expect(after.catalog.lessons.map(adviceMark)).toContain(marksIn(text)[0]),
    };
  };
}

export const BY_HAND: Record<string, Operation> = {
  'write a ledger entry': write(({ ledgerFile }) => ledgerFile, entry),
  'write an untitled draft': write(
    ({ draftsFile }) => draftsFile,
    ({ typist }) => `## Untitled\n\n**Verified fix:** ${typist.sentence()}\n`,
  ),
  'write an archived lesson': write(() => 'LESSONS_ARCHIVE.md', entry),
  'write a bullet': write(
    () => 'tasks/lessons.md',
    ({ typist }) => `- ${typist.sentence()}\n`,
  ),
  'append a table row': append(
    () => '.claude/napkin.md',
    HEADER,
    ({ today, typist }) => `| ${today} | Sent dead links | ${typist.sentence()} |\n`,
  ),
  'write a feedback note': append(
    ({ typist }) => `.claude/memory/feedback_${++typist.count}.md`,
    '---\nname: Sent dead links\ntype: feedback\n---\n',
    ({ typist }) => `${typist.sentence()}\n\n**Why:** Nobody looked.\n`,
  ),
  'sort and pad a table': ({ before, pick }) => {
    const path = pick(before.catalog.lessons.filter(({ format }) => format === 'table'))?.file;
    const change = (text) => {
      const rows = text.match(/^\| \d.*/gm);
      return text.replace(/^\| \d.*/gm, () => rows.pop().replaceAll(' |', '  |'));
    };
    return path && { input: path, byHand: ({ texts }) => texts.set(path, change(texts.get(path))) };
  },

  'correct advice by hand': ({ before, pick, typist }) => {
    // A promoted rule's links, and links to it, may quote its words.
    const lesson = pick(
      before.active.filter((each) => adviceMark(each) && !each.title.includes(adviceMark(each))),
    );
    if (!lesson) return undefined;
    const [was, is] = [adviceMark(lesson), typist.mark()];
    return {
      lessons: [lesson],
      byHand: (world) => changeLines(world, lesson, (text) => text.replaceAll(was, is)),
      erases: [was],
      rewords: [was],
      standIns: [
        [was, is],
        [is, was],
      ],
    };
  },
  'correct a title by hand': ({ before, pick, title }) => {
    const lesson = pick(before.active.filter((each) => each.heading && marksIn(each.title).length === 0));
    return (
      lesson && {
        lessons: [lesson],
        input: title,
        byHand: (world) =>
          changeLines(world, { ...lesson, endLine: lesson.line }, (text) =>
            text.replace(lesson.title, title),
          ),
        expect: (_, after) => expectSourcesKept(before, after),
      }
    );
  },
  'save a file with CRLF and a BOM': ({ before, pick }) => {
    const path = pick([...before.catalog.files.keys()]);
    return (
      path && {
        input: path,
        byHand: ({ texts }) =>
          texts.set(
            path,
            texts
              .get(path)
              .replace(/^\ufeff?/, '\ufeff')
              .replace(/\r?\n/g, '\r\n'),
          ),
      }
    );
  },

  'rename a folder': (scene) => {
    const from = scene.workflow;
    if (from === '') return undefined;
    const to = freeName(scene, from);
    const moved = (path) => (isWithin(path, from) ? to + path.slice(from.length) : path);
    return {
      input: { from, to },
      byHand: (world) => (world.texts = new Map([...world.texts].map(([path, text]) => [moved(path), text]))),
      moved,
      expect: (_, after) => expectSourcesKept(scene.before, after),
    };
  },
  // The copies get sentences of their own, but keep the ids that were stored.
  'copy a folder and reword it': (scene) => {
    const from = scene.workflow;
    if (from === '' || scene.before.folders.size > 6) return undefined;
    const to = freeName(scene, from);
    const fresh = new Map([...scene.before.marks].map((mark) => [mark, scene.typist.mark(mark.at(-1))]));
    return {
      input: { from, to },
      byHand: ({ texts }) => {
        for (const [path, text] of [...texts].filter(([each]) => isWithin(each, from)))
          texts.set(
            to + path.slice(from.length),
            text.replace(MARK, (mark) => fresh.get(mark)),
          );
      },
      standIns: [...scene.standIns].flatMap(([mark, others]) =>
        others.flatMap((other) => [mark, fresh.get(mark)].map((each) => [each, fresh.get(other)])),
      ),
    };
  },
  'wait a day': () => ({ byHand: (world) => world.day++ }),
};

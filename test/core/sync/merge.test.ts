import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { briefingItem } from '../../../src/core/briefing/item.ts';
import { otherVersionProblems } from '../../../src/core/files/other-version.ts';
import { entryEdit } from '../../../src/core/lessons/changes/checked-change.ts';
import { retireEdit } from '../../../src/core/lessons/changes/retire.ts';
import { addHistory } from '../../../src/core/lessons/entries/edit-entry.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { choose, loadChoice } from '../../../src/core/sync/choose.ts';
import { kindOf } from '../../../src/core/sync/file-kinds.ts';
import { mergeFile } from '../../../src/core/sync/merge-file.ts';
import { findRenumberings } from '../../../src/core/sync/renumber.ts';
import { incident, lessonRow, rows } from '../../support/conflicts.ts';
import { ledger, NOTES, parse, SAVED_AS, SHAPES, TABLE } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'MISTAKE_LEDGER.md';

function merge(path, base, ours, theirs) {
  const [kind, versions] = [kindOf(DEFAULT_SETTINGS, path, ours), { base, ours, theirs }];
  const renumberings = findRenumberings(path, kind, versions, () => 'theirs');
  return mergeFile({ path, kind, sides: versions, areSidesExact: true }, versions, renumberings).text;
}

describe.each(Object.entries(SHAPES))('%s', (path, text) => {
  it.each(Object.entries(SAVED_AS))('keeps every byte that neither side changed, %s', (_name, saved) => {
    const [first, last] = [text.replace(/First|guess/, 'Opening'), text.replace('Last', 'Closing')];
    const both = first.replace('Last', 'Closing');
    expect(merge(path, saved(text), saved(first), saved(last))).toBe(saved(both));
    expect(merge(path, null, saved(text), saved(text))).toBe(saved(text));
  });

  it('lets a person choose for any line that both changed, and briefs only the first', async () => {
    const briefed = (source) => parse(path, source).lessons.map((lesson) => briefingItem(lesson).text);
    const lines = text.split('\n');
    const { line: first, endLine } = parse(path, text).lessons[1];
    for (let at = first - 1; at < endLine; at++) {
      // Lines that give an entry its shape or its number are left as they are.
      if (
        !/[a-z]\.?$/.test(lines[at]) ||
        /^(?:### [A-Z]\w+|### Sugg.*|id:.*|status:.*|\*\*Status.*)$/.test(lines[at])
      )
        continue;
      const saved = Object.values(SAVED_AS)[at % 3];
      const [ours, theirs] = ['here', 'there'].map((word) =>
        saved(lines.with(at, `${lines[at]} ${word}`).join('\n')),
      );
      const merged = merge(path, saved(text), ours, theirs);
      const problems = otherVersionProblems(path, merged);
      expect(problems, merged).toHaveLength(1);
      expect(briefed(merged), merged).toEqual(briefed(ours));
      expect(merge(path, saved(text), merged, theirs)).toBe(merged);
      expect(otherVersionProblems(path, merge(path, saved(text), theirs, merged)), merged).toHaveLength(1);
      for (const [kept, expected] of Object.entries({ first: ours, other: theirs })) {
        const { vault, read } = makeVault({ [path]: merged });
        await choose(vault, await loadChoice(vault, path, problems[0].line), kept);
        expect(read(path)).toBe(expected);
      }
    }
  });
});

const retired = (path, text, at) =>
  retireEdit(
    { settings: DEFAULT_SETTINGS, now: () => new Date(2026, 3, 1) },
    parse(path, text).lessons[at],
    'Old',
  ).change(text);
const seenAgain = (path, text, at) =>
  entryEdit(DEFAULT_SETTINGS, parse(path, text).lessons[at], [addHistory('seenAgain', '2026-04-02')]).change(
    text,
  );

async function expectChoice(path, base, ours, theirs) {
  const merged = merge(path, base, ours, theirs);
  const briefed = (source) => parse(path, source).lessons.map((lesson) => briefingItem(lesson).text);
  expect(briefed(merged), merged).toEqual(briefed(ours));
  for (const [kept, expected] of Object.entries({ first: ours, other: theirs })) {
    const { vault, read } = makeVault({ [path]: merged });
    await choose(vault, await loadChoice(vault, path, otherVersionProblems(path, merged)[0].line), kept);
    expect(read(path)).toBe(expected);
  }
}

describe('a table', () => {
  const PATH = '.claude/napkin.md';
  const [one, other] = [
    '| 2026-04-01 | self | Lost a key | Keep a spare |\n',
    '| 2026-04-02 | user | Late | Hurry |\n',
  ];
  const padded = (text) => text.replaceAll(' |', '   |').replaceAll('---', '-----');

  describe.each([TABLE, null])('with the common version %#', (base) => {
    it('gets the rows of both sides, above the lines that one side added beside it', () => {
      const ours = retired(PATH, TABLE + other, 1);
      const expected = ours.replace(other, one + other);
      expect(merge(PATH, base, ours, TABLE + one)).toBe(expected);
      expect(merge(PATH, base, TABLE + one, ours)).toBe(expected);
      expect(merge(PATH, base, retired(PATH, TABLE, 1), TABLE + one)).toBe(retired(PATH, TABLE + one, 1));
    });

    it('gets one item for a row that both sides wrote about', () => {
      const merged = merge(
        PATH,
        base,
        retired(PATH, TABLE, 1),
        seenAgain(PATH, seenAgain(PATH, TABLE, 0), 1),
      );
      expect(merged.match(/About the row/g)).toHaveLength(2);
      expect(parse(PATH, merged).lessons.map(({ status, seenAgain }) => status + seenAgain.length)).toEqual([
        'active1',
        'retired1',
        'active0',
      ]);
    });

    it('has each row once after one side padded it', () => {
      expect(merge(PATH, base, padded(TABLE), TABLE + one)).toBe(padded(TABLE) + one);
    });

    it('lets a person choose where both changed a cell', async () => {
      await expectChoice(PATH, base, ...['five', 'six'].map((word) => TABLE.replace('ten', word)));
    });
  });

  it('is merged cell by cell, and stays in one piece when both sides delete rows', () => {
    const [ours, theirs] = [padded(TABLE).replace('user', 'self'), TABLE.replace('double', 'single')];
    expect(merge(PATH, TABLE, ours, theirs)).toBe(ours.replace('double', 'single'));
    const without = (text, word) => text.replace(new RegExp(`.*${word}.*\n`), '');
    expect(merge(PATH, TABLE, without(TABLE, 'First'), without(TABLE, 'Quote'))).toBe(
      without(without(TABLE, 'First'), 'Quote'),
    );
  });
});

describe.each(Object.entries(NOTES))('the note %s', (path, text) => {
  it.each([text, null])('keeps what each side recorded, with the common version %#', (base) => {
    const merged = merge(path, base, retired(path, text, 0), seenAgain(path, text, 0));
    const [{ id, fix }] = parse(path, text).lessons;
    expect(parse(path, merged).lessons).toMatchObject([{ id, fix, status: 'retired', seenAgain: [{}] }]);
    expect(merged.match(/\*\*Id:|Other version/g)).toHaveLength(1);
  });

  it('lets a person choose where both changed its advice', async () => {
    await expectChoice(
      path,
      text,
      ...['one', 'all'].map((word) =>
        text.replace(/(it|every path)\.\n(?=\n## Rel|\n\*|---|$)/, `${word}.\n`),
      ),
    );
  });
});

it('refuses a choice once either version has changed', async () => {
  const merged = merge(LEDGER, ledger({}), ledger({ fix: 'Ours.' }), ledger({ fix: 'Theirs.' }));
  const { vault, read, write } = makeVault({ [LEDGER]: merged });
  const shown = await loadChoice(vault, LEDGER, otherVersionProblems(LEDGER, merged)[0].line);
  write(LEDGER, merged.replace('Ours.', 'Newer.'));
  await expect(choose(vault, shown, 'other')).rejects.toThrow('changed');
  expect(read(LEDGER)).toContain('Newer.');
});

it.each([
  ['AGENTS.md', (words) => `# Agents\n\n${words}\n\nLast.\n`],
  ['AGENTS.md', (words) => `---\nowners:\n  - ${words}\nlast: 1\n---\n# Agents\n`],
  ['Fleet/incidents.md', (words) => incident(1, 'Base', `fix: Wait.\n\n  ${words}`)],
])('lets a person choose outside a lesson, in %s', async (path, file) => {
  const [base, ours, theirs] = ['Be brief.', 'Be kind.', 'Be exact.'].map(file);
  const merged = merge(path, base, ours, theirs);
  for (const [kept, expected] of Object.entries({ first: ours, other: theirs })) {
    const { vault, read } = makeVault({ [path]: merged });
    await choose(vault, await loadChoice(vault, path, otherVersionProblems(path, merged)[0].line), kept);
    expect(read(path)).toBe(expected);
  }
});

describe.each([
  ['with a base', (base) => base],
  ['with no base', () => null],
])('%s', (_name, given) => {
  it('puts new entries in the order of their dates', () => {
    const [old, early, late] = ['01', '02', '03'].map((month) => ({
      title: month,
      date: `2026-${month}-01`,
    }));
    expect(merge(LEDGER, given(ledger(old)), ledger(old, late), ledger(old, early))).toBe(
      ledger(old, early, late),
    );
  });

  it('keeps the history lines of both sides above the id', () => {
    const [id, one, two] = ['**Id:** abcdefghij', '**Seen again:** 2026-04-01', '**Confirmed:** 2026-04-02'];
    const [base, ours, theirs] = [[], [two, id], [one, id]].map((lines) => ledger({ lines }));
    expect(merge(LEDGER, given(base), ours, theirs)).toBe(ledger({ lines: [one, two, id] }));
  });

  it('keeps a fenced script whole as the other version of a field', () => {
    const script = 'Run:\n\n```sh\n# list\n\ncheck\n```';
    const merged = merge(LEDGER, given(ledger({})), ledger({ fix: 'Ours.' }), ledger({ fix: script }));
    expect(merged).toBe(
      ledger({
        fix: [
          'Ours.\n',
          '**Other version:** Verified fix',
          '````',
          `**Verified fix:** ${script}`,
          '````',
        ].join('\n'),
      }),
    );
    expect(parse(LEDGER, merged).lessons[0].fix).toBe('Ours.');
  });

  it('keeps two lessons that share a title, a date and so an id', () => {
    const todo = (word) => ({
      task: word,
      wentWrong: word,
      cause: word,
      fix: word,
      lines: ['**Id:** abcdefghij'],
    });
    const merged = merge(LEDGER, given(ledger()), ledger(todo('One.')), ledger(todo('Two.')));
    expect(parse(LEDGER, merged).lessons.map(({ fix }) => fix)).toEqual(['One.', 'Two.']);
    expect(new Set(merged.match(/Id:.*/g)).size).toBe(2);
  });

  it('keeps a pitfall and a success of one title apart', () => {
    const file = (pitfall, success) => `## PITFALLS\n${pitfall}\n## SUCCESS PATTERNS\n${success}`;
    const entry = (story, advice) =>
      `\n### Links\n\n- **${story}:** Seen.\n- **${advice}:** ${advice} it.\n- **Id:** abcdefghij\n`;
    const [ours, theirs] = [file(entry('What happens', 'Fix'), ''), file('', entry('Result', 'How'))];
    const merged = merge('LESSONS.md', given(file('', '')), ours, theirs);
    expect(parse('LESSONS.md', merged).lessons.map(({ fix }) => fix)).toEqual(['Fix it.', 'How it.']);
  });

  it('renumbers a row, and what its own side wrote about it', () => {
    const side = (name) => [lessonRow(2, name), lessonRow(3, `After ${name}`, 'why: See lesson-0002.\n')];
    const [base, ours, theirs] = [[], side('Alpha'), side('Beta')].map((added) =>
      rows(lessonRow(1, 'Base'), ...added),
    );
    expect(merge('Fleet/lessons.md', given(base), ours, theirs)).toBe(
      rows(ours, lessonRow(4, 'Beta'), lessonRow(5, 'After Beta', 'why: See lesson-0004.\n')),
    );
  });

  it('renumbers a Hard-Won list in order, and leaves other numbers', () => {
    const base = '## Hard-Won Lessons\n\n1. **Base** — Text.\n';
    const ours = `${base}2. **Alpha** — Text.\n`;
    const theirs = `${base}2. **Beta** — Text.\n3. **Gamma** — See #2, PR #2 and 2 files.\n`;
    expect(merge('MEMORY.md', given(base), ours, theirs)).toBe(
      `${ours}3. **Gamma** — See #4, PR #2 and 2 files.\n4. **Beta** — Text.\n`,
    );
  });

  it('renumbers a learning and a task', () => {
    const learning = (title, id = '001') => `## [LRN-20260314-${id}] correction\n\n### Summary\n${title}\n`;
    expect(merge('.learnings/LEARNINGS.md', given(''), learning('Alpha'), learning('Beta'))).toBe(
      `${learning('Alpha')}\n${learning('Beta', '002')}`,
    );
    const task = (id, what) => `TASK\nid: ${id}\nwhat: ${what}\n`;
    expect(merge('Fleet/tasks.md', given(''), task('t-9', 'Alpha'), task('t-9', 'Beta'))).toBe(
      rows(task('t-9', 'Alpha'), task('t-10', 'Beta')),
    );
  });

  it('marks the other version of a cell', () => {
    const [ours, theirs] = ['fix: Ours.\n', 'fix: Theirs.\n'].map((more) => incident(1, 'Base', more));
    expect(merge('Fleet/incidents.md', given(incident(1, 'Base')), ours, theirs)).toBe(
      `${ours}other_version: fix: Theirs.\n`,
    );
  });

  it('asks about a paragraph outside any entry that both sides reworded', () => {
    const [base, ours, theirs] = ['Be brief.', 'Be kind.', 'Be exact.'].map(
      (line) => `# Agents\n\n${line}\n`,
    );
    expect(merge('AGENTS.md', given(base), ours, theirs)).toBe(
      ours + '\n**Other version:**\n```\nBe exact.\n```\n',
    );
  });

  it('sorts heartbeat lines, newest first', () => {
    const [a, b, c, d] = [1, 2, 3, 4].map((hour) => `- [2026-03-14 0${hour}:00 UTC] job: ok\n`);
    expect(merge('Logs/heartbeat.md', given(a), c + a, d + b + a)).toBe(d + c + b + a);
  });

  it('keeps two runs of one day whole', () => {
    const run = (day, word) => `## [${day}] Lint\n### Links\n- [LINT] ${word}\n- Lint complete: ${day}\n`;
    const [old, ours, theirs] = [
      run('2026-03-13', 'old'),
      run('2026-03-14', 'one'),
      run('2026-03-14', 'two'),
    ];
    expect(merge('Logs/2026.md', given(old), rows(ours, old), rows(theirs, old))).toBe(
      rows(ours, theirs, old),
    );
  });

  it('keeps daily items in their sections, and a failure of either side', () => {
    const day = (status, lint, notes) =>
      `---\ntier: local\nstatus: ${status}\n---\n## LINT\n${lint}\n## NOTES\n${notes}`;
    const [ours, theirs] = [day('complete', '- a\n', '- b\n'), day('failed', '- c\n', '- d\n')];
    expect(merge('Logs/memory/2026-03-14.md', given(day('in-progress', '', '')), ours, theirs)).toBe(
      day('failed', '- a\n- c\n', '- b\n- d\n'),
    );
  });
});

it('drops what one side removed, unless the other changed it', () => {
  const [a, b, changed] = [{ title: 'A' }, { title: 'B' }, { title: 'B', fix: 'Better.' }];
  expect(merge(LEDGER, ledger(a, b), ledger(), ledger(a, changed))).toBe(ledger(changed));
});

it('follows an entry that one side retired into its new section', () => {
  const file = (active, retired) =>
    `## DO NOT\n\n### DO NOT guess\n\n- **Why:** It fails.\n${active}${retired}`;
  const entry = (more) => `\n### DO NOT push\n\n${more}- **Why:** It breaks.\n`;
  const [seen, added] = ['- **Seen again:** 2026-04-01\n', '\n### DO NOT wait\n\n- **Why:** It is slow.\n'];
  const retired = `\n## RETIRED\n${entry('- **Status:** retired 2026-04-02: old\n')}`;
  const [one, other] = [file('', retired), file(entry('') + seen + added, '')];
  expect(merge('LESSONS.md', file(entry(''), ''), one, other)).toBe(file(added, retired + seen));
  expect(merge('LESSONS.md', file(entry(''), ''), other, one)).toBe(file(added, retired + seen));
});

it('gives a change to the entry that it was made to, after the other side renumbered that entry', () => {
  const ours = rows(incident(2, 'Alpha'), incident(3, 'Beta'));
  expect(merge('Fleet/incidents.md', incident(2, 'Beta'), ours, incident(2, 'Beta', 'fix: Done.\n'))).toBe(
    `${ours}fix: Done.\n`,
  );
});

it('writes our line ends into what comes from the other side', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const [a, b] = [{ title: 'A' }, { title: 'B' }];
  expect(merge(LEDGER, null, crlf(ledger(a)), ledger(b))).toBe(crlf(ledger(a, b)));
});

it('refuses when an open fence of one side would hide the entries of the other', () => {
  const [ours, theirs] = [ledger({ title: 'A', lines: ['```'] }), ledger({ title: 'B' })];
  expect(() => merge(LEDGER, ledger(), ours, theirs)).toThrow('never closed');
});

it('loses no word that either side wrote, whatever they did', () => {
  const edit = fc.tuple(fc.constantFrom('add', 'append', 'remove', 'copy'), fc.nat(), fc.nat());
  const starts = ['', '- ', '## ', '### ', '**Fix:** ', '  ', '2. ', 'rule: ', '> ', '<!-- x --> '];
  const edited = (text, edits, name) =>
    edits
      .reduce((lines, [action, place, choice], index) => {
        const [at, word] = [place % lines.length, `${name}${index}x`];
        if (action === 'remove') return lines.toSpliced(at, lines.length > 1 ? 1 : 0);
        if (action === 'copy') return lines.toSpliced(at, 0, lines[choice % lines.length]);
        return action === 'add'
          ? lines.toSpliced(at, 0, starts[choice % starts.length] + word)
          : lines.with(at, `${lines[at]} ${word}`);
      }, text.split('\n'))
      .join('\n');
  const edits = fc.array(edit, { maxLength: 5 });
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.entries(SHAPES)),
      edits,
      edits,
      fc.boolean(),
      ([path, text], a, b, known) => {
        const [ours, theirs] = [edited(text, a, 'ours'), edited(text, b, 'theirs')];
        let merged;
        try {
          merged = merge(path, known ? text : null, ours, theirs);
        } catch (error) {
          return void expect(error.name).toBe('Refusal');
        }
        for (const word of `${ours} ${theirs}`.match(/(?:ours|theirs)\dx/g) ?? [])
          expect(merged).toContain(word);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});

describe.each(['AGENTS.md', 'LESSONS.md'])('where one side changed a heading of %s', (path) => {
  const base =
    '# Notes\n\n## Always\n\n- Read it.\n- Test it.\n- Deploy on Friday.\n- Skip it.\n\n## Other\n\n- Ask.\n';
  const renamed = (text) => text.replace('Always', 'Usually');
  const headings = {
    renamed,
    added: (text) => text.replace('- Deploy', '\n## Never\n\n$&'),
    removed: (text) => text.replace('## Other\n\n', ''),
  };
  const edits = [
    (text) => text.replace('- Read it.\n', ''),
    (text) => text.replace('Friday', 'Monday'),
    (text) => text.replace('- Skip it.\n', '$&- Drop a table.\n'),
    (text) => `${text}- Wait.\n`,
  ];

  it.each(Object.entries(headings))('makes the changes of both, with a heading %s', (_name, heading) => {
    for (const saved of Object.values(SAVED_AS)) {
      for (const edit of edits) {
        const [old, one, other, both] = [base, heading(base), edit(base), heading(edit(base))].map(saved);
        expect([merge(path, old, one, other), merge(path, old, other, one)]).toEqual([both, both]);
      }
    }
  });

  it.each(Object.entries(headings))('deletes a line where both sides have a heading %s', (_name, heading) => {
    const shorter = heading(base).replace('- Skip it.\n', '');
    const longer = `${base}- Wait.\n`;
    expect(merge(path, longer, heading(longer), shorter)).toBe(shorter);
  });

  it('lets a person choose between two new names', async () => {
    const other = base.replace('Always', 'Often');
    const merged = merge(path, base, renamed(base), other);
    const { vault, read } = makeVault({ [path]: merged });
    await choose(vault, await loadChoice(vault, path, otherVersionProblems(path, merged)[0].line), 'other');
    expect(read(path)).toBe(other);
  });

  it('keeps a line that one side moved under another heading, and the other deleted', () => {
    const without = base.replace('- Test it.\n', '');
    expect(merge(path, base, `${without}- Test it.\n`, without)).toBe(`${without}- Test it.\n`);
  });
});

it('merges a paragraph that one side split and the other reworded', () => {
  const base = '# Agents\n\nOne.\nTwo.\nThree.\nFour.\n';
  const [split, reworded] = [(text) => text.replace('Two', '\nTwo'), (text) => text.replace('Four', 'Five')];
  expect(merge('AGENTS.md', base, split(base), reworded(base))).toBe(split(reworded(base)));
});

it('keeps as one an entry that one side changed in most fields, with no base', () => {
  const changed = ledger({ wentWrong: 'New.', cause: 'Newer.', fix: 'Newest.', applies: 'Rarely.' });
  expect(parse(LEDGER, merge(LEDGER, null, changed, ledger({}))).lessons).toMatchObject([{ fix: 'Newest.' }]);
  const open = incident(1, 'Base', 'fix: None.\n');
  const resolved = open.replace('high', 'low').replace('open', 'resolved').replace('None', 'Done');
  expect(merge('Fleet/incidents.md', null, resolved, open).match(/^id:.*/gm)).toHaveLength(1);
});

it.each([
  ['first', 'Alpha'],
  ['other', 'Alfa'],
])('points the links of both machines at the title that is chosen: %s', async (kept, title) => {
  const [ours, theirs] = ['Alpha', 'Alfa'].map((own) =>
    ledger({ title: own, lines: ['**Id:** abcdefghij'] }),
  );
  const links = (...titles) => titles.map((own) => `[[MISTAKE_LEDGER#2026-03-14 ${own}]]\n`).join('');
  const merged = merge(LEDGER, null, ours, theirs);
  const { vault, read } = makeVault({ [LEDGER]: merged, 'Note.md': links('Alpha', 'Alfa') });
  await choose(vault, await loadChoice(vault, LEDGER, otherVersionProblems(LEDGER, merged)[0].line), kept);
  expect(read('Note.md')).toBe(links(title, title));
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../../support/lessons.ts';
import { INTRODUCTIONS, readings, unaccounted } from '../../support/steadiness.ts';

const RUNS = { seed: 20260314, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };
const PATH = 'tasks/lessons.md';
const STORY = 'The job stopped halfway and nobody was told. ';
const TABLE_HEADER = '| Date | What went wrong | What to do instead |\n|---|---|---|\n';

/** Each writes lesson number `n`, with a story of any length. */
const SHAPES = {
  bullet: (n, story) => `- Close file ${n} before renaming it. ${story}`,
  numbered: (n, story) => `${n + 2}. Close file ${n} before renaming it. ${story}`,
  'bold bullet': (n, story) => `- **Close file ${n} first.** ${story}\n  - A detail.`,
  'short bold bullet': (n, story) => `- **Disk ${n}**: close it first. ${story}`,
  'dated bullet': (n, story) => `- 2026-03-01: Close file ${n} first. ${story}`,
  'bullet with a rule': (n, story) => `- **Rule:** Close file ${n} first. ${story}`,
  'bold paragraph': (n, story) => `**Close file ${n} before renaming it.** It was locked. ${story}\n`,
  'numbered paragraph': (n, story) => `**Lesson #${n} — Close it.** ${story}\n`,
  fields: (n, story) => `**Mistake:** File ${n} was open. ${story}\n**Fix:** Close it.\n`,
  'field bullets': (n, story) => `- **Mistake:** File ${n} was open. ${story}\n- **Fix:** Close it.\n`,
  row: (n, story) => `| 2026-03-01 | File ${n} was open. ${story} | Close it |`,
  'dated heading': (n, story) =>
    `### 2026-03-01: Locked file ${n}\n\n${story}\n\n- It was open.\n- It is closed now.\n`,
  'stated heading': (n, story) => `### Never rename file ${n} while it is open\n\n${story}\n`,
  'heading with fields': (n, story) =>
    `### Locked file ${n}\n\n**Mistake:** It was open. ${story}\n**Fix:** Close it.\n`,
  'heading with subheadings': (n, story) =>
    `### Locked file ${n}\n\n#### Problem\nIt was open. ${story}\n\n#### Solution\nClose it.\n`,
};
/** A subject or a date over one set of fields cannot be told from a lesson's own heading, and is read as that. */
const NEEDS_A_PLURAL_HEADING = ['fields', 'field bullets', 'bullet with a rule'];

const story = fc.nat(12).map((sentences) => STORY.repeat(sentences).trim());
const topic = fc
  .record({
    heading: fc.constantFrom('Shell', 'Files, disks and locks', 'Corrections', 'Key lessons', '2026-03-04'),
    shape: fc.constantFrom(...Object.keys(SHAPES)),
    stories: fc.array(story, { minLength: 1, maxLength: 4 }),
    introduction: fc.subarray(INTRODUCTIONS, { maxLength: 2 }),
  })
  .filter(
    ({ heading, shape }) => !NEEDS_A_PLURAL_HEADING.includes(shape) || /Corrections|lessons/.test(heading),
  );
const topics = fc.array(topic, { minLength: 1, maxLength: 3 });

function write(sections, hasHeadings) {
  const parts = sections.map(({ heading, shape, stories, introduction, numbers }) =>
    [
      ...(hasHeadings ? [`## ${heading}\n`] : []),
      ...introduction.map((sentence) => `${sentence}\n`),
      (shape === 'row' ? TABLE_HEADER : '') +
        stories.map((text, index) => SHAPES[shape](numbers?.[index] ?? index + 1, text)).join('\n'),
    ].join('\n'),
  );
  return `# Lessons\n\n${parts.join('\n\n')}\n`;
}

describe.each([
  ['under topics', topics, true],
  ['straight under the title', topic.map((only) => [only]), false],
])('lessons %s', (_, files, hasHeadings) => {
  const read = (sections) => readings(PATH, write(sections, hasHeadings));

  it('are each read once, and every other line has a reason', () => {
    const property = fc.property(files, (sections) => {
      expect(read(sections)).toHaveLength(sections.flatMap(({ stories }) => stories).length);
      expect(unaccounted(parse(PATH, write(sections, hasHeadings)))).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('read the same after a sentence of introduction is added', () => {
    const property = fc.property(
      files,
      fc.nat(),
      fc.constantFrom(...INTRODUCTIONS),
      (sections, at, sentence) => {
        const changed = sections.map((section, index) =>
          index === at % sections.length
            ? { ...section, introduction: [...section.introduction, sentence] }
            : section,
        );
        expect(read(changed)).toEqual(read(sections));
      },
    );
    fc.assert(property, RUNS);
  });

  it('read the same after one more is added, anywhere among them', () => {
    const property = fc.property(files, fc.nat(), fc.nat(), story, (sections, at, place, added) => {
      const index = at % sections.length;
      const { stories } = sections[index];
      const position = place % (stories.length + 1);
      const numbers = stories.map((_text, each) => each + 1).toSpliced(position, 0, 99);
      const changed = sections.with(index, {
        ...sections[index],
        stories: stories.toSpliced(position, 0, added),
        numbers,
      });
      const above = sections.slice(0, index).flatMap((section) => section.stories).length;
      expect(read(changed).toSpliced(above + position, 1)).toEqual(read(sections));
    });
    fc.assert(property, RUNS);
  });
});

it('keeps reading the bullets under a subject as its introduction grows into a story, which is then a lesson too', () => {
  const titles = (sentences) =>
    readings(PATH, `## Shell\n\n${STORY.repeat(sentences)}\n\n- Quote paths.\n- Pin images.\n`).map(
      ({ title }) => title,
    );
  expect(titles(2)).toEqual(['Quote paths', 'Pin images']);
  expect(titles(10)).toEqual(['Shell', 'Quote paths', 'Pin images']);
});

describe.each(['2026-03-01: Audit', '3. Locked files', 'Release day — the fallout'])(
  'titled bullets under %j',
  (heading) => {
    it.each([1, 3])('stay %i lessons when a plain bullet is put above them', (count) => {
      const bullets = Array.from({ length: count }, (_, n) => SHAPES['bold bullet'](n, STORY)).join('\n');
      const before = readings(PATH, `## ${heading}\n\n${bullets}\n`);
      expect(before).toHaveLength(count);
      expect(readings(PATH, `## ${heading}\n\n- Quote paths.\n${bullets}\n`).slice(1)).toEqual(before);
    });
  },
);

it('reads titled bullets the same straight below a sentence in bold', () => {
  const bullets = [1, 2].map((n) => SHAPES['bold bullet'](n, STORY)).join('\n');
  expect(readings(PATH, `## Shell\n\n**These cost us a whole day.**\n${bullets}\n`).slice(-2)).toEqual(
    readings(PATH, `## Shell\n\n${bullets}\n`),
  );
});

it.each(['Before you deploy', 'Deploy'])(
  'reads a table of lessons under %j, whatever stands around it',
  (heading) => {
    const rows = `${TABLE_HEADER}${SHAPES.row(1, '')}\n${SHAPES.row(2, '')}`;
    const { lessons } = parse(PATH, `## ${heading}\n\n${rows}\n\n**Lesson:** Slow down.\n`);
    expect(lessons.map(({ fix }) => fix)).toEqual(['Close it', 'Close it', 'Slow down.']);
  },
);

it('accounts for every line of any mixture of lines', () => {
  const lines = [
    ...[
      '',
      '',
      '# Lessons',
      '## Shell',
      '### Fix',
      '## Index',
      '## 2026-03-01: Late',
      '---',
      '```',
      '<!-- x -->',
      '> Quoted.',
    ],
    ...[
      'Text.',
      'Never:',
      '**Fix:** Close it.',
      '**Close the file first.** Why.',
      '**Lesson #1 — A.**',
      '- Close it.',
      '  - Nested.',
    ],
    ...[
      '7. Seven.',
      '- [ ] Task',
      '- **Id:** k3f7q2m5ab',
      '| Mistake | Fix |\n|---|---|',
      '| Open | Close |',
      'LESSON\nrule: Close.',
    ],
  ];
  const paths = fc.constantFrom(PATH, 'MISTAKE_LEDGER.md', 'MEMORY.md', 'docs/solutions/a.md');
  const property = fc.property(
    paths,
    fc.array(fc.constantFrom(...lines), { maxLength: 14 }),
    (path, chosen) => {
      expect(unaccounted(parse(path, chosen.join('\n')))).toEqual([]);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 10 });
});

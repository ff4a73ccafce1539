import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import {
  rulesFrom,
  rulesLeftWithoutSource,
  sourcesOf,
} from '../../../src/core/lessons/catalog/provenance.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { planPromotion, promote, promotionWarnings } from '../../../src/core/lessons/promotion/promote.ts';
import { skillFile } from '../../../src/core/lessons/promotion/rule-skill.ts';
import { promotionTargets } from '../../../src/core/lessons/promotion/targets.ts';
import { previewEdits } from '../../../src/core/vault/edits.ts';
import { ledger, look, SHAPES } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const RULE = 'Build every block from its input.';
const NEWS = 'Work/02.News/MISTAKE_LEDGER.md';
const open = (more = {}) =>
  makeVault({
    [NEWS]: ledger({}),
    'Work/Blog/.learnings/ERRORS.md': '- Old footer reused.\n',
    'AGENTS.md': '# Agents\n',
    ...more,
  });
const promotion = async (vault, file, words = ['stale', 'footer'], rule = RULE) => ({
  sources: await Promise.all(words.map(async (each) => (await look(vault, each))[1])),
  file,
  rule,
});
const titlesOfSources = async (vault) =>
  sourcesOf(...(await look(vault, 'Build every'))).map(({ title }) => title);
const BOTH = ['Sent with stale links', 'Old footer reused'];

describe('promoting', () => {
  it('writes one bullet into an instruction file, and a link back', async () => {
    const { vault, read } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md', ['stale']));
    expect(read('AGENTS.md')).toBe(
      `# Agents\n\n## Rules from lessons\n\n- ${RULE} (From [[Work/02.News/MISTAKE_LEDGER#2026-03-14 Sent with stale links|News, lesson 475gijjvhf]])\n  - **Id:** gidod5u0oa\n`,
    );
    expect(read(NEWS)).toBe(
      ledger({ lines: ['**Promoted:** 2026-03-14 to [[AGENTS]]', '**Id:** 475gijjvhf'] }),
    );
  });

  it.each([
    ['AGENTS.md', 'rule'],
    ['CLAUDE.md', 'rule'],
    ['Work/01.instructions.md', 'rule'],
    ['MEMORY.md', 'hard-won'],
    ['LESSONS.md', 'lessons-md'],
    ['Work/MISTAKE_LEDGER.md', 'ledger'],
    ['Fleet/lessons.md', 'row'],
  ])('to %s does what the preview showed, links both ways, and adds nothing twice', async (file, format) => {
    const { vault } = open();
    const preview = await previewEdits(vault, await planPromotion(vault, await promotion(vault, file)));
    expect(await promote(vault, await promotion(vault, file))).toEqual({ changes: preview, warnings: [] });
    expect((await look(vault, 'Build every'))[1]).toMatchObject({ file, format });
    expect(await titlesOfSources(vault)).toEqual(BOTH);
    expect(rulesFrom(...(await look(vault, 'footer')))).toMatchObject([{ file }]);
    expect((await promote(vault, await promotion(vault, file))).changes).toEqual([]);
  });

  it.each(['AGENTS.md', 'MEMORY.md'])('adds a further source to the same rule in %s', async (file) => {
    const { vault } = open();
    for (const words of ['stale', 'footer']) await promote(vault, await promotion(vault, file, [words]));
    expect(await titlesOfSources(vault)).toEqual(BOTH);
  });

  it.each(Object.keys(SHAPES))('works from %s', async (path) => {
    const { vault } = makeVault({ [path]: SHAPES[path] });
    const request = await promotion(vault, 'AGENTS.md', ['Quote paths']);
    await promote(vault, request);
    expect(sourcesOf(...(await look(vault, 'Build every')))).toMatchObject([
      { id: request.sources[0].id, promoted: [{ date: '2026-03-14' }] },
    ]);
  });

  it('finishes when a first run stopped after the rule', async () => {
    const { vault, write, snapshot } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md'));
    const finished = snapshot();
    write(NEWS, ledger({}));
    await promote(vault, await promotion(vault, 'AGENTS.md'));
    expect(snapshot()).toEqual(finished);
  });

  it('makes a valid skill from steps, and never writes over another', async () => {
    const { vault, read } = open();
    const file = skillFile('.agents/skills', 'Send the Newsletter');
    const send = async (rule) => promote(vault, await promotion(vault, file, ['stale'], rule));
    await send('1. Build: the links.\n2. Send a test.');
    expect(parseYaml(read(file).split('---')[1])).toEqual({
      name: 'send-the-newsletter',
      description: expect.stringContaining('Every issue'),
    });
    expect(read(file)).toContain(
      '1. Build: the links.\n2. Send a test.\n\n## From lessons\n\n- [[Work/02.News/',
    );
    expect((await send('Build: the links.\nSend a test.')).changes).toEqual([]);
    await expect(send('Something else.')).rejects.toThrow('already exists');
  });

  it('keeps a rule that looks like structure as text', async () => {
    const { vault } = open();
    await promote(
      vault,
      await promotion(vault, 'AGENTS.md', ['stale'], '## Build every <!-- block\n- twice'),
    );
    expect((await look(vault, 'Build every'))[1].title).toBe('## Build every <!-- block - twice');
  });

  it('keeps the link working when a source is retitled', async () => {
    const { vault } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md', ['stale']));
    await editLesson(vault, (await look(vault, 'stale'))[1], { title: 'Old links' });
    expect(await titlesOfSources(vault)).toEqual(['Old links']);
  });

  it('proposes the narrowest shared folder, and warns of a target that misses a source', async () => {
    const { vault } = open();
    const request = await promotion(vault, 'Work/Blog/01.instructions.md');
    const targets = promotionTargets(await loadCatalog(vault), vault.settings, request.sources).map(
      ({ file }) => file,
    );
    expect(targets.slice(0, 3)).toEqual(['Work/01.instructions.md', 'Work/MISTAKE_LEDGER.md', 'AGENTS.md']);
    expect((await promote(vault, request)).warnings).toEqual([
      expect.stringContaining('does not reach Work/02.News'),
    ]);
  });

  it.each([
    ['Work/Blog', 'Work/01.instructions.md'],
    ['Home', 'AGENTS.md'],
    ['', 'AGENTS.md'],
  ])('proposes a file that also reaches "%s", and warns of one that does not', async (alsoReaches, file) => {
    const { vault } = open();
    const request = await promotion(vault, 'Work/02.News/01.instructions.md', ['stale']);
    const [first] = promotionTargets(await loadCatalog(vault), vault.settings, request.sources, alsoReaches);
    expect(first.file).toBe(file);
    expect(promotionWarnings(vault, { ...request, file, alsoReaches })).toEqual([]);
    expect((await promote(vault, { ...request, alsoReaches })).warnings).toEqual([
      expect.stringContaining(`does not reach ${alsoReaches || 'Whole vault'}, where it is needed too`),
    ]);
  });
});

describe('retiring a rule', () => {
  it('works when its only source is a rule that has been retired', async () => {
    const { vault, read } = open();
    await promote(
      vault,
      await promotion(vault, 'Work/01.instructions.md', ['stale'], 'Work from the input.'),
    );
    await promote(vault, await promotion(vault, 'AGENTS.md', ['Work from']));
    for (const words of ['Work from', 'Build every'])
      await retireLesson(vault, ...(await look(vault, words)), 'Gone');
    expect(read('AGENTS.md')).not.toContain(RULE);
    await restoreLesson(vault, ...(await look(vault, 'Build every')));
    expect(read('AGENTS.md')).toMatch(/Build every.*Source:\*\* \[\[Work\/01.instructions/s);
  });

  it('is offered with its last source', async () => {
    const { vault } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md'));
    expect(rulesLeftWithoutSource(...(await look(vault, 'stale')))).toEqual([]);
    await retireLesson(vault, ...(await look(vault, 'footer')), 'Gone');
    expect(rulesLeftWithoutSource(...(await look(vault, 'stale')))).toMatchObject([{ title: RULE }]);
  });

  it('takes it out of the file, keeps its words in its sources, and can be undone', async () => {
    const { vault, read, write, snapshot } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md'));
    write('AGENTS.md', read('AGENTS.md').replace('  - **Id:**', '  - **Tags:** #blocks\n$&'));
    const before = snapshot();
    const { id } = await retireLesson(vault, ...(await look(vault, 'Build every')), 'Now (mostly) automatic');
    expect(read('AGENTS.md')).not.toContain('Build');
    expect(read(NEWS)).toContain(RULE);
    expect((await look(vault, 'Build every'))[1]).toMatchObject({
      id,
      tags: ['blocks'],
      retired: { note: 'Now (mostly) automatic' },
    });
    expect(await titlesOfSources(vault)).toEqual(BOTH);
    expect(await restoreLesson(vault, ...(await look(vault, 'Build every')))).toMatchObject({
      id,
      status: 'active',
    });
    expect(snapshot()).toEqual(before);
  });

  it('keeps the reason that only one source holds, when it is restored', async () => {
    const { vault, read, write } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md'));
    await retireLesson(vault, ...(await look(vault, 'Build every')), 'Unused');
    write(NEWS, read(NEWS).replace('(Unused)', '(Too slow for the news)'));
    const [catalog, rule] = await look(vault, 'Build every');
    expect(rule.retired.note).toBe('Unused');
    expect(await restoreLesson(vault, catalog, rule)).toMatchObject({ status: 'active' });
    expect(read(NEWS)).toContain('(Too slow for the news)');
    expect((await loadCatalog(vault)).lessons.filter(({ title }) => title === RULE)).toHaveLength(1);
  });

  it('restores only the wording that was chosen, where a copied source has another', async () => {
    const { vault, read, write } = open();
    await promote(vault, await promotion(vault, 'AGENTS.md', ['stale']));
    await retireLesson(vault, ...(await look(vault, 'Build every')), 'Unused');
    const copy = 'Work/03.Copy/MISTAKE_LEDGER.md';
    write(copy, read(NEWS).replace(`(Unused): ${RULE}`, '(Too slow): Proofread it twice.'));
    const before = read(NEWS);
    await restoreLesson(vault, ...(await look(vault, 'Proofread')));
    expect(read('AGENTS.md')).toContain('Proofread it twice.');
    expect(read(NEWS)).toBe(before);
  });

  it('keeps a rule with no source in the ledger, and restores it to its file', async () => {
    const { vault } = makeVault({ 'AGENTS.md': `## Rules from lessons\n\n- ${RULE}\n` });
    const { id } = await retireLesson(vault, ...(await look(vault, 'Build every')), 'Unused');
    expect((await loadCatalog(vault)).lessons).toMatchObject([
      { id, file: 'MISTAKE_LEDGER.md', status: 'retired', fix: RULE },
    ]);
    await restoreLesson(vault, ...(await look(vault, 'Build every')));
    expect((await loadCatalog(vault)).lessons).toMatchObject([
      { id, file: 'AGENTS.md', status: 'active', title: RULE },
    ]);
  });
});

describe('promoting into the file that already says it', () => {
  it.each(['AGENTS.md', 'MEMORY.md', 'LESSONS.md', 'MISTAKE_LEDGER.md', 'Fleet/lessons.md'])(
    'refuses a rule alone, and gives it the other sources, in %s',
    async (file) => {
      const { vault, snapshot } = open();
      await promote(vault, await promotion(vault, file, ['stale']));
      const before = snapshot();
      await expect(promote(vault, await promotion(vault, file, ['Build every']))).rejects.toThrow(
        `${file} already says this`,
      );
      expect(snapshot()).toEqual(before);
      await promote(vault, await promotion(vault, file, ['Build every', 'footer']));
      expect(await titlesOfSources(vault)).toEqual(BOTH);
    },
  );

  it('still turns a pitfall into a DO NOT', async () => {
    const { vault, read } = makeVault({
      'LESSONS.md': '## PITFALLS\n\n### Copies\n\n- **Fix:** Never copy a draft.\n',
    });
    await promote(vault, await promotion(vault, 'LESSONS.md', ['Copies'], 'Never copy a draft.'));
    expect(read('LESSONS.md')).toContain('### DO NOT copy a draft');
  });
});

it('keeps code under its step in a skill', async () => {
  const { vault, read } = open();
  const file = skillFile('.agents/skills', 'Send');
  await promote(
    vault,
    await promotion(vault, file, ['stale'], '1. Run:\n```sh\nmake x\n\n  make y\n```\n2. Look.'),
  );
  expect(read(file)).toContain('1. Run:\n   ```sh\n   make x\n\n     make y\n   ```\n2. Look.\n');
});

it('tells two rules apart by the case of a flag, and not by that of a word', async () => {
  const { vault, read } = open();
  for (const rule of ['Run git clean -x', 'Run git clean -X', 'run Git clean -X.'])
    await promote(vault, await promotion(vault, 'AGENTS.md', ['stale'], rule));
  expect(read('AGENTS.md').match(/clean -x/gi)).toEqual(['clean -x', 'clean -X']);
});

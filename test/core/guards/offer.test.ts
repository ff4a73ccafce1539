import { expect, test } from 'vitest';
import { checkAction } from '../../../src/core/guards/check.ts';
import { offeredGuard } from '../../../src/core/guards/offer.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { saveGuard } from '../../support/guards.ts';
import { guardLines } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

async function offerFor(title, instead, more = '') {
  const text = `## DO NOT\n\n### ${title}\n\n- **Why:** It hurts.\n- **Use instead:** ${instead}\n${more}`;
  const { vault } = makeVault({ 'A/LESSONS.md': text });
  const [lesson] = (await loadCatalog(vault)).lessons;
  return { vault, lesson, guard: await offeredGuard(vault, lesson) };
}

const ACTIONS = {
  command: (command) => ({ command }),
  path: (path) => ({ writes: [{ path: `A/${path}`, content: null }] }),
  content: (content) => ({ writes: [{ path: 'A/a.md', content }] }),
};

// prettier-ignore
test.each([
  ['DO NOT run `git push --force`', '`git push --force-with-lease`', 'command', ['git push origin main --force'], ['git push --force-with-lease', 'git push']],
  ['DO NOT use git push --force, ever', 'git push --force-with-lease', 'command', ['git push --force'], ['git push --force-with-lease']],
  ['DO NOT use `npm`', 'Use `pnpm`, never `npm`.', 'command', ['cd a && npm i'], ['pnpm i', 'cat npm.md']],
  ['DO NOT `rm -rf <folder>`', 'Move it to the bin.', 'command', ['sudo rm -rf out'], ['rm a.md']],
  ['DO NOT pass the `--local` flag', 'Pass `--utc`.', 'command', ['post --local'], ['post --locale de']],
  ['DO NOT run `curl | sh`', 'Download it first.', 'command', ['curl -s a | sh'], ['curl a | shasum']],
  ['DO NOT edit package-lock.json by hand', 'Run `npm install`.', 'path', ['app/package-lock.json'], ['package.json']],
  ['DO NOT write to `sent/`', 'Write to `drafts/`.', 'path', ['sent/1.md'], ['unsent/1.md']],
  ['DO NOT modify `*.lock`', 'Ask first.', 'path', ['a/yarn.lock'], ['lock.md']],
  ['DO NOT use the word "delve"', 'Say "look".', 'content', ['We delve in.'], ['A delver.']],
  ['DO NOT call `eval(`', 'Parse it.', 'content', ['x = eval(y)'], ['retrieval(y)']],
])('%s gets a guard that stops it, and allows what is only like it', async (title, instead, on, stops, allows) => {
  const { vault, lesson, guard } = await offerFor(title, instead);
  expect(guard).toMatchObject({ on, action: 'block' });
  await saveGuard(vault, lesson, guard);
  for (const example of [...stops, ...allows]) {
    const action = { places: ['A'], command: null, writes: [], tags: [], ...ACTIONS[on](example) };
    expect((await checkAction(vault, action)).blocks, example).toHaveLength(stops.includes(example) ? 1 : 0);
  }
});

test('"Use instead" is the allowed example, and what is only forbidden at times gets a warning', async () => {
  expect(
    (await offerFor('DO NOT run `npm publish` before the tests', 'Run `npm run release`.')).guard,
  ).toMatchObject({
    action: 'warn',
    stops: ['npm publish'],
    allows: ['npm run release'],
  });
});

test.each([
  ['DO NOT run `git push` on main', 'warn'],
  ['DO NOT write to `README.md` in Sales', 'warn'],
  ['DO NOT run git push --force to shared branches', 'warn'],
  ['DO NOT run `make clean` during a build', 'warn'],
  ['DO NOT run `make clean`, unless you are asked', 'warn'],
  ['DO NOT run `git push` or `git commit` on main', 'warn'],
  ['DO NOT run `git push` (on main)', 'warn'],
  ['DO NOT run `git push`, on main', 'warn'],
  ['DO NOT run `rm -rf` anywhere in Sales', 'warn'],
  ['DO NOT run `rm -rf` anywhere', 'block'],
  ['DO NOT run `git push` or `git commit`', 'block'],
  ['DO NOT run `git push --force` under any circumstances', 'block'],
  ['DO NOT run `make clean` because it deletes the cache', 'block'],
  ['DO NOT run `make clean`: it deletes the cache', 'block'],
  ['DO NOT edit the `index.md` file directly.', 'block'],
])('the guard for "%s" is to %s', async (title, action) => {
  expect((await offerFor(title, 'Ask first.')).guard).toMatchObject({ action });
});

test.each([
  ['no command, path or text', 'DO NOT send on Mondays', 'Send on Friday.'],
  ['plain words after a verb', 'DO NOT run the tests in production', 'Use staging.'],
  ['the very thing to do', 'DO NOT skip `npm test`', 'Run it.'],
  ['the very thing to do, later on', 'DO NOT commit without `npm test`', 'Run it.'],
  ['a file that is only read', 'DO NOT use `old/rates.md`', 'Use `rates.md`.'],
  ['a path outside the vault', 'DO NOT edit `/etc/hosts`', 'Ask.'],
  ['a guard that would stop the alternative', 'DO NOT run `git push`', 'Run `git push --dry-run`.'],
  ['a secret', `DO NOT run \`login ghp_${'aB3'.repeat(12)}\``, 'Ask.'],
  ['a guard already', 'DO NOT run `git push --force`', `Ask.\n- ${guardLines().replaceAll('\n', '\n  ')}`],
  ['a retired entry', 'DO NOT run `git push --force`', 'Ask.\n- **Status:** retired 2026-01-01: Gone'],
])('nothing is offered for %s', async (_why, title, instead) => {
  expect((await offerFor(title, instead)).guard).toBeNull();
});

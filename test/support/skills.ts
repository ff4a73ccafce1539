// A vault with two lessons that can be promoted to skills.
import fs from 'node:fs';
import { join } from 'node:path';
import { findLesson, loadCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { sourcesOf } from '../../src/core/lessons/catalog/provenance.ts';
import { restoreLesson, retireLesson } from '../../src/core/lessons/changes/retire.ts';
import { promote } from '../../src/core/lessons/promotion/promote.ts';
import { ledger, look } from './lessons.ts';
import { makeVault } from './vault.ts';

export const NEWS = 'News/MISTAKE_LEDGER.md';
export const CLAUDE = '.claude/skills/send-issue/SKILL.md';
export const SHARED = '.agents/skills/send-issue/SKILL.md';
export const VISIBLE = 'skills/send-issue/SKILL.md';
export const STEPS = 'Build the links.\nSend a test.';
export const retired = (path: string, number = '') => path.replace('SKILL.md', `SKILL-retired${number}.md`);

/** As version 0.1.0 wrote it: no id, and a link that has none either. */
export const RELEASED = `---
name: "send-issue"
description: "Checked steps for send issue. Use for: Every issue."
---

# Send issue

1. Build the links.
2. Send a test.

## From lessons

- [[News/MISTAKE_LEDGER#2026-03-14 Sent with stale links|News]]
`;
export const RELEASED_LEDGER = ledger({ lines: [`**Promoted:** 2026-03-14 to \`${CLAUDE}\``] });

export function open(files = {}, settings = {}) {
  const folder = makeVault(
    { [NEWS]: ledger({}, { title: 'Old footer reused', fix: 'Read the footer aloud.' }), ...files },
    { settings },
  );
  const { vault, root } = folder;
  const skills = async () => (await loadCatalog(vault)).lessons.filter(({ format }) => format === 'skill');
  const byId = async (id?: string) => {
    const catalog = await loadCatalog(vault);
    return [catalog, findLesson(catalog, id ?? (await skills())[0].id)] as const;
  };
  return {
    ...folder,
    skills,
    byId,
    promoteTo: async (file: string, words = ['stale'], rule = STEPS) => {
      const sources = await Promise.all(words.map(async (each) => (await look(vault, each))[1]));
      return promote(vault, { sources, file, rule });
    },
    retire: async (id?: string, access = vault) =>
      retireLesson(access, ...(await byId(id)), 'Now (mostly) automatic'),
    restore: async (id?: string, access = vault) => restoreLesson(access, ...(await byId(id))),
    sourceTitles: async (id?: string) => sourcesOf(...(await byId(id))).map(({ title }) => title),
    loaded: () => Object.keys(folder.snapshot()).filter((path) => path.endsWith('/SKILL.md')),
    rename: (from: string, to: string) => fs.renameSync(join(root, from), join(root, to)),
  };
}

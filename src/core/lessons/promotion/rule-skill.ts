/** A procedure of several steps is promoted to a skill of its own. */
import { folderOf, nameOf } from '../../files/paths.ts';
import { scan } from '../../markdown/scan.ts';
import { findSection, sectionTree, textIn, trimRange } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { Edit } from '../../vault/edits.ts';
import { spaced } from '../entries/write-entry.ts';
import { escapeRule } from '../formats/rule.ts';
import type { Lesson } from '../lesson.ts';
import { linkToLesson, pointsTo, readLinks } from '../links.ts';

const SOURCES_TITLE = 'From lessons';
const SKILL_NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

export function isSkillFile(path: string): boolean {
  return nameOf(path) === 'SKILL.md';
}

export function skillEdit(path: string, words: string, sources: readonly Lesson[]): Edit {
  const name = nameOf(folderOf(path));
  if (!SKILL_NAME.test(name)) {
    throw new Refusal(
      'A skill is named by its folder, in lower case letters, digits and hyphens, such as send-newsletter.',
      'file',
    );
  }
  const steps = numbered(words);
  const bullet = (source: Lesson): string => `- ${linkToLesson(source)}`;

  const change = (text: string | null): string => {
    if (text === null) {
      const title = `# ${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll('-', ' ')}`;
      const head = [
        '---',
        `name: "${name}"`,
        `description: ${JSON.stringify(describe(name, sources))}`,
        '---',
      ];
      return `${spaced([head, [title], steps, [`## ${SOURCES_TITLE}`], sources.map(bullet)]).join('\n')}\n`;
    }
    const outline = scan(text);
    const section = findSection(sectionTree(outline), ({ title }) => title === SOURCES_TITLE);
    if (!section || !steps.every((step) => text.includes(step))) {
      throw new Refusal(
        `${path} already exists with other steps. Choose another name, or edit that skill.`,
        'file',
      );
    }
    const { end } = trimRange(outline, section);
    const links = readLinks(textIn(outline, section));
    const missing = sources.filter((source) => !links.some((link) => pointsTo(link, path, source)));
    return replaceLines(outline, end, end, missing.map(bullet));
  };
  return { path, change };
}

/** Turns each line into a numbered step. Fenced code stays as it is, under the step before it. */
function numbered(words: string): string[] {
  const { lines, unclosed } = scan(words);
  let [count, isInFence] = [0, false];
  return lines.flatMap(({ kind, text }) => {
    const isFence = kind === 'fence' && !unclosed && count > 0;
    if (isFence) isInFence = !isInFence;
    if (isFence || isInFence) return text && `${' '.repeat(`${count}. `.length)}${text}`;
    const step = text.trim().replace(/^(?:\d+[.)]|[-*+])\s+/, '');
    return step === '' ? [] : `${++count}. ${escapeRule(step)}`;
  });
}

/** An agent decides from the description alone whether to load a skill. */
function describe(name: string, sources: readonly Lesson[]): string {
  const when = [...new Set(sources.flatMap((lesson) => lesson.applies ?? lesson.task ?? []))].join(' ');
  return shorten(
    oneLine(`Checked steps for ${name.replaceAll('-', ' ')}.${when && ` Use for: ${when}`}`),
    1024,
  );
}

export function skillFile(folder: string, name: string): string {
  const slug =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? '_';
  return `${folder}/${slug}/SKILL.md`;
}

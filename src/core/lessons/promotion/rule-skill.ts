/** A procedure of several steps is promoted to a skill of its own. */
import { scan } from '../../markdown/scan.ts';
import { findSection, sectionTree } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { Edit } from '../../vault/edits.ts';
import { idsIn, type Catalog } from '../catalog/catalog.ts';
import { workflowOfFile } from '../catalog/lesson-files.ts';
import { linkedSources } from '../catalog/provenance.ts';
import { freeId } from '../entries/ids.ts';
import { readBody } from '../entries/read-fields.ts';
import { fieldBlocks, PARAGRAPH, spaced } from '../entries/write-entry.ts';
import { isSkillFile, OWN_SKILL, SKILL_MD } from '../formats/file-names.ts';
import { escapeRule } from '../formats/rule.ts';
import { isSourcesSection, skillName, SOURCES_TITLE } from '../formats/skill.ts';
import type { Lesson } from '../lesson.ts';
import { linkToLesson, pointsTo, readLinks } from '../links.ts';

const SKILL_NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

export function skillEdit(path: string, id: string, words: string, sources: readonly Lesson[]): Edit {
  const name = skillName(path);
  if (!SKILL_NAME.test(name)) {
    throw new Refusal(
      'A skill is named by its folder, in lower case letters, digits and hyphens, such as send-newsletter.',
      'file',
    );
  }
  if (name === OWN_SKILL)
    throw new Refusal(
      `${OWN_SKILL} is the skill that teaches agents to use the ledger. Choose another name.`,
      'file',
    );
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
      const ours = [[`## ${SOURCES_TITLE}`], sources.map(bullet), ...fieldBlocks({ id }, PARAGRAPH)];
      return `${spaced([head, [title], steps, ...ours]).join('\n')}\n`;
    }
    const outline = scan(text);
    const section = findSection(sectionTree(outline), isSourcesSection);
    if (!section || !steps.every((step) => text.includes(step))) {
      throw new Refusal(
        `${path} already exists with other steps. Choose another name, or edit that skill.`,
        'file',
      );
    }
    const lists = readBody(outline, section.body).prose.filter(({ value }) => readLinks(value).length > 0);
    const links = lists.flatMap(({ value }) => readLinks(value));
    const missing = sources.filter((source) => !links.some((link) => pointsTo(link, path, source)));
    const end = lists.at(-1)?.end ?? section.body.start;
    return replaceLines(outline, end, end, missing.map(bullet));
  };
  return { path, change };
}

/** A skill that another agent already has, under this name and from one of these sources, shares its id. */
export function idForSkill(
  settings: Settings,
  catalog: Catalog,
  path: string,
  sources: readonly Lesson[],
): string {
  const [name, workflow] = [skillName(path), workflowOfFile(settings, path)];
  const same = catalog.lessons.find(
    (rule) =>
      isSkillFile(rule.file) &&
      skillName(rule.file) === name &&
      rule.workflow === workflow &&
      linkedSources(catalog, rule).some(({ id }) => sources.some((source) => source.id === id)),
  );
  const taken = idsIn(catalog);
  return same?.entryId ?? freeId(path, null, name, (id) => taken.has(id));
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
  return `${folder}/${slug}/${SKILL_MD}`;
}

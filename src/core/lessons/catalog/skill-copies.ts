/** Agents keep their skills in different folders. A skill that is written for several is still one rule. */
import { getOrCreate } from '../../maps.ts';
import { formatOf } from '../formats/index.ts';
import { skillName } from '../formats/skill.ts';
import type { Lesson, LessonLink } from '../lesson.ts';
import { placesOf } from './linked-files.ts';

/** The lessons with each skill once. Its copies have one id, folder name and workflow, and a source in common. */
export function withSkillsJoined(lessons: readonly Lesson[]): Lesson[] {
  const namesakes = new Map<string, Lesson[][]>();
  for (const skill of lessons.filter((lesson) => formatOf(lesson).isLoadedOnDemand)) {
    const key = [skill.entryId, skill.workflow, skillName(skill.file)].join('\n');
    const groups = getOrCreate(namesakes, key, (): Lesson[][] => []);
    const group = groups.find((copies) => copies.some((copy) => shareSource(copy, skill)));
    if (group) group.push(skill);
    else groups.push([skill]);
  }
  const kept = new Map<Lesson, Lesson[]>();
  for (const copies of [...namesakes.values()].flat().filter(({ length }) => length > 1)) {
    // A skill is in force while any agent loads it.
    const shown = copies.find(({ status }) => status === 'active') ?? copies[0];
    for (const copy of copies) kept.set(copy, copy === shown ? [joined(copy, copies)] : []);
  }
  return lessons.flatMap((lesson) => kept.get(lesson) ?? lesson);
}

function isSameLink(one: LessonLink, other: LessonLink): boolean {
  if (one.id !== null && other.id !== null) return one.id === other.id;
  return one.path === other.path && one.heading === other.heading;
}

function shareSource(one: Lesson, other: Lesson): boolean {
  return one.sources.some((link) => other.sources.some((each) => isSameLink(link, each)));
}

function joined(shown: Lesson, copies: readonly Lesson[]): Lesson {
  const others = copies.filter((copy) => copy !== shown);
  const differences = others.flatMap(({ file, status, text }) => {
    if (status !== shown.status) return `Its copy ${file} is retired.`;
    return text === shown.text ? [] : `Its copy ${file} has other steps.`;
  });
  const links = [shown, ...others].flatMap(({ sources }) => sources);
  return {
    ...shown,
    aliases: [shown, ...others]
      .flatMap(placesOf)
      .slice(1)
      .map(({ file, workflow }) => ({ file, workflow })),
    sources: links.filter((link, at) => links.findIndex((each) => isSameLink(link, each)) === at),
    warnings: [...shown.warnings, ...differences],
  };
}

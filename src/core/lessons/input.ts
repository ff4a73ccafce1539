/** What a person or an agent types about a lesson, and the checks that it has to pass. */
import { messageOf, Refusal } from '../refusal.ts';
import { requireDay } from '../text/dates.ts';
import { findSensitive, refuseSecrets } from '../text/secrets.ts';
import { oneLine } from '../text/sentences.ts';
import type { StoryKey } from './lesson.ts';

export type InputKey = 'title' | 'date' | StoryKey | 'text' | 'evidence' | 'tags' | 'scope' | 'source';
export type LessonValues = Partial<Record<InputKey, string>>;

export interface InputField {
  key: InputKey;
  label: string;
  hint: string;
  required: boolean;
  multiline: boolean;
}

export interface Finding {
  key: InputKey;
  level: 'missing' | 'invalid' | 'secret' | 'personal';
  message: string;
}

function field(key: InputKey, label: string, hint: string, multiline = true): InputField {
  return { key, label, hint, multiline, required: true };
}

export function optional(input: InputField): InputField {
  return { ...input, required: false };
}

export const INPUTS: Record<InputKey, InputField> = {
  title: field('title', 'Title', 'The mistake in a few words.', false),
  date: field('date', 'Date', 'The day it happened.', false),
  task: field('task', 'Task', 'What the agent was asked to do.'),
  wentWrong: field('wentWrong', 'What went wrong', 'What you saw, not yet why.'),
  cause: field('cause', 'Confirmed cause', 'The reason you checked, not a guess.'),
  fix: field('fix', 'Verified fix', 'What worked, worded as an instruction for the next run.'),
  applies: field('applies', 'When this applies', 'The runs or situations that it is meant for.'),
  recheck: field('recheck', 'When to recheck or retire', 'A date, "in 90 days", or a [[note]] to watch.'),
  text: optional(field('text', 'Text', 'What the entry says under no label.')),
  evidence: optional(field('evidence', 'Evidence', 'What proved the fix.')),
  tags: optional(field('tags', 'Tags', 'Separated by spaces.', false)),
  scope: optional(field('scope', 'Scope', 'The role that it is for, or "all".', false)),
  source: optional(field('source', 'Source', 'The incident or run that it came from.', false)),
};

/** Everything that a form should point out, without refusing anything. */
export function checkValues(fields: readonly InputField[], values: LessonValues): Finding[] {
  return fields.flatMap(({ key, label, required }): Finding[] => {
    const value = values[key]?.trim() ?? '';
    if (value === '') return required ? [{ key, level: 'missing', message: `${label} is empty.` }] : [];
    try {
      if (key === 'date') requireDay(value, key);
    } catch (error) {
      return [{ key, level: 'invalid', message: messageOf(error) }];
    }
    return findSensitive(value).map(({ level, what }) => ({
      key,
      level,
      message: `${label} holds ${what}.`,
    }));
  });
}

/** Typed text as we store it, or a refusal. Only line ends and the white space around it change. */
export function cleanText(typed: string, label: string, key: string): string {
  const text = typed.replace(/\r\n?/g, '\n').trim();
  if (text.includes('\0'))
    throw new Refusal(`${label} holds a NUL character, which no text file can. Remove it.`, key);
  refuseSecrets(text, label, key);
  return text;
}

/** One line of typed text that must not be empty, such as a reason. */
export function requireLine(typed: string, label: string, key: string): string {
  const line = oneLine(cleanText(typed, label, key));
  if (line === '') throw new Refusal(`${label} is empty. Give it in a few words.`, key);
  return line;
}

/** The given values as they will be written. One that was given empty stays, as `''`. */
export function cleanValues(values: LessonValues): LessonValues {
  const clean: LessonValues = {};
  for (const { key, label, multiline } of Object.values(INPUTS)) {
    const typed = values[key];
    if (typed === undefined) continue;
    const text = cleanText(typed, label, key);
    if (key === 'date') clean.date = text && requireDay(text, key);
    else if (key === 'tags')
      clean.tags = readTags(text)
        .map((tag) => `#${tag}`)
        .join(' ');
    else
      clean[key] = multiline ? text : text.replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
  }
  return clean;
}

export function refuseMissing(fields: readonly InputField[], values: LessonValues, wayOut: string): void {
  const missing = fields.filter(({ key, required }) => required && !values[key]);
  if (!missing[0]) return;
  const labels = missing.map(({ label }) => `"${label}"`).join(', ');
  throw new Refusal(`${labels} ${missing.length === 1 ? 'is' : 'are'} empty. ${wayOut}`, missing[0].key);
}

export function readTags(text: string): string[] {
  return text === '' ? [] : [...new Set(text.split(/[\s,，;#`[\]]+/).filter((tag) => tag !== ''))];
}

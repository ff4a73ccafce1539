/** A lesson's guards as one form holds them. Each has its own set of fields, so switching among them loses nothing. */
import {
  GUARD_ACTIONS,
  GUARD_SUBJECTS,
  guardRecords,
  plainPattern,
  readGuard,
  type Guard,
} from '../../../core/guards/guard.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { notSecretOf } from '../../../core/lessons/masking.ts';
import { shortHash } from '../../../core/text/hash.ts';
import { useForm, type FormState, type Values } from '../../forms/use-form.ts';

export interface GuardDraft {
  /** A saved guard's key comes from its text, so that typing never passes to another guard that took its place. */
  key: string;
  /** The saved guard that this one replaces. */
  record: string | undefined;
  /** The form, seen as if it had only this guard's fields. */
  fields: FormState;
  guard: Guard;
  isEdited: boolean;
  isRemoved: boolean;
  /** The guard that it was typed over has since been changed or removed in the file. */
  isOrphan: boolean;
}

/** The field that lists the keys of the guards that were added or typed in. */
const TOUCHED = 'touched';
const NEW = 'new-';
const GUARD_FIELDS = ['action', 'on', 'syntax', 'pattern', 'stops', 'allows'];

/** `offer` fills in the first guard of a lesson that has none. */
export function useGuardDrafts(
  opened: Lesson,
  lesson: Lesson,
  offer: Guard | null,
): { form: FormState; drafts: [GuardDraft, ...GuardDraft[]]; add: () => string } {
  const records = new Map(
    guardRecords(lesson).map((record, at, all) => {
      const twins = all.slice(0, at).filter((each) => each === record).length;
      return [`${shortHash(record)}${twins}`, record];
    }),
  );
  const [first = `${NEW}0`] = records.keys();
  const guards = [...records].map(([key, record]) => [key, readGuard(record)] as const);
  const initial = [[`${NEW}0`, offer] as const, ...guards].flatMap(([key, guard]) =>
    Object.entries(guardValues(guard)).map(([name, text]) => [`${key}:${name}`, text] as const),
  );
  const form = useForm({
    name: `guard:${opened.id}:0`,
    initial: { ...Object.fromEntries(initial), notSecret: notSecretOf(lesson) },
    choices: [TOUCHED, ...[...records.keys(), first].map((key) => `${key}:record`)],
    restore: (unsent) => (TOUCHED in unsent ? unsent : asFieldsOf(first, unsent)),
  });
  const touched = form.value(TOUCHED).split(' ').filter(Boolean);
  const touch = (key: string): void => form.set(TOUCHED, [...new Set([...touched, key])].join(' '));

  function draftOf(key: string): GuardDraft {
    const record = records.get(key);
    const typedOver = record ?? form.value(`${key}:record`);
    const base = guardValues(readGuard(typedOver));
    const own = (name: string): string => (name === 'notSecret' ? name : `${key}:${name}`);
    const fields: FormState = {
      ...form,
      value: (name) =>
        form.isTyped(own(name)) ? form.value(own(name)) : (base[name] ?? form.value(own(name))),
      set: (name, value) => {
        touch(key);
        if (record) form.set(`${key}:record`, record);
        form.set(own(name), value);
        form.clearError(name);
      },
    };
    const guard = typedGuard(fields.value);
    const isEdited = JSON.stringify(guard) !== JSON.stringify(typedGuard((name) => base[name] ?? ''));
    const isOrphan = record === undefined && typedOver !== '';
    return { key, record, fields, guard, isEdited, isRemoved: fields.value('removed') !== '', isOrphan };
  }

  const others = [...new Set([...records.keys(), ...touched])].filter((key) => key !== first).map(draftOf);
  return {
    form,
    drafts: [draftOf(first), ...others.filter(({ isOrphan, isEdited }) => isEdited || !isOrphan)],
    add: () => {
      const key = `${NEW}${touched.length + 1}`;
      touch(key);
      return key;
    },
  };
}

/** Text that version 0.1.0 kept unsent has no key. */
function asFieldsOf(key: string, unsent: Values): Values {
  const fields = GUARD_FIELDS.filter((name) => name in unsent).map((name) => [
    `${key}:${name}`,
    unsent[name],
  ]);
  return { ...(Object.fromEntries(fields) as Values), notSecret: unsent.notSecret, [TOUCHED]: key };
}

/** A pattern that only spells out plain text is shown as that text again. */
function guardValues(guard: Guard | null): Values {
  if (!guard) return {};
  const text = guard.pattern.replace(/\\(s\+|.)/g, (_, escaped: string) =>
    escaped === 's+' ? ' ' : escaped,
  );
  return {
    ...guard,
    ...(plainPattern(text) === guard.pattern ? { pattern: text, syntax: 'plain' } : { syntax: 'regex' }),
    stops: guard.stops.join('\n'),
    allows: guard.allows.join('\n'),
  };
}

function typedGuard(value: (name: string) => string): Guard {
  const lines = (name: string): string[] =>
    value(name)
      .split('\n')
      .filter((line) => line.trim());
  return {
    action: GUARD_ACTIONS.find((each) => each === value('action')) ?? 'block',
    on: GUARD_SUBJECTS.find((each) => each === value('on')) ?? 'command',
    pattern: value('syntax') === 'regex' ? value('pattern') : plainPattern(value('pattern')),
    stops: lines('stops'),
    allows: lines('allows'),
  };
}

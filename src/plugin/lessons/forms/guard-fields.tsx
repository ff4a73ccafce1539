import type { VNode } from 'preact';
import {
  GUARD_ACTIONS,
  GUARD_SUBJECTS,
  plainPattern,
  testGuard,
  type Guard,
  type GuardTest,
} from '../../../core/guards/guard.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';
import { Badge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { useAsync } from '../../components/use-async.ts';
import { Field, SelectField, type FieldProps } from '../../forms/field.tsx';
import type { FormState, Values } from '../../forms/use-form.ts';

/** A test's result with the guard that was tested. The form may already hold newer text. */
type TestedGuard = Guard & GuardTest;

const LABELS = {
  block: 'Block',
  warn: 'Warn about',
  command: 'A command',
  path: 'A written path',
  content: 'Written text',
  plain: 'Plain text',
  regex: 'Regular expression',
};

/** A pattern that only spells out plain text is shown as that text again. */
export function guardValues(guard: Guard | null): Values {
  if (!guard) return {};
  const text = guard.pattern.replace(/\\(s\+|.)/g, (_, escaped: string) =>
    escaped === 's+' ? ' ' : escaped,
  );
  return {
    ...guard,
    ...(plainPattern(text) === guard.pattern ? { pattern: text } : { syntax: 'regex' }),
    stops: guard.stops.join('\n'),
    allows: guard.allows.join('\n'),
  };
}

export function typedGuard({ value }: FormState): Guard {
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

export function useGuardTest(vault: VaultAccess, guard: Guard): TestedGuard | null {
  const ask = async (): Promise<TestedGuard> => ({ ...guard, ...(await testGuard(vault, guard)) });
  const answer = useAsync(ask, [JSON.stringify(guard)]);
  return typeof answer === 'string' ? { ...guard, fault: answer, matches: [] } : answer;
}

export function GuardVerdict({ tested }: { tested: TestedGuard | null }): VNode {
  if (!tested?.pattern) return <Banner tone="info">Each example is tested as you type.</Banner>;
  return <Banner tone={tested.fault ? 'warning' : 'info'}>{tested.fault ?? 'Every example passes.'}</Banner>;
}

export function GuardFields({ form, tested }: { form: FormState; tested: TestedGuard | null }): VNode {
  const select = (name: string, label: string, values: readonly (keyof typeof LABELS)[]): VNode => (
    <SelectField
      form={form}
      name={name}
      label={label}
      options={values.map((value) => [value, LABELS[value]])}
    />
  );
  const examples = (name: 'stops' | 'allows', label: string, offset = 0): VNode => (
    <>
      <CodeField form={form} name={name} label={label} hint="One example on each line." multiline />
      {tested?.[name].map((text, at) => {
        const matched = tested.matches[offset + at];
        const passes = matched === (name === 'stops');
        return (
          matched !== undefined && (
            <div key={at} class="ml-guard-result">
              <Badge tone={passes ? 'accent' : 'warning'} icon={passes ? 'check' : 'x'}>
                {passes ? (matched ? 'Stopped' : 'Allowed') : matched ? 'Not allowed' : 'Not stopped'}
              </Badge>
              <span>{text}</span>
            </div>
          )
        );
      })}
    </>
  );
  return (
    <>
      <div class="ml-guard-choices">
        {select('action', 'Action', GUARD_ACTIONS)}
        {select('on', 'What', GUARD_SUBJECTS)}
        {select('syntax', 'Match as', ['plain', 'regex'])}
      </div>
      <CodeField form={form} name="pattern" label="Pattern" hint="Found anywhere. Letter case counts." />
      {examples('stops', 'Must stop')}
      {examples('allows', 'Must allow', tested?.stops.length)}
    </>
  );
}

/** Unlike a TextField it takes `[[` and every other character as typed. */
function CodeField({ multiline, ...field }: FieldProps & { multiline?: boolean }): VNode {
  const { form, name } = field;
  const value = form.value(name);
  return (
    <Field {...field}>
      {(control) => (
        <div class="ml-field-grow ml-guard-code" data-value={value}>
          <textarea
            {...control}
            rows={1}
            value={value}
            spellcheck={false}
            autocapitalize="off"
            enterkeyhint={multiline ? 'enter' : 'next'}
            onInput={(event) => {
              form.set(name, event.currentTarget.value);
              // A failed example is reported at the pattern, and may be mended at either.
              form.clearError('pattern');
            }}
          />
        </div>
      )}
    </Field>
  );
}

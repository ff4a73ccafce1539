/** The fields of one guard, with the result of each example. */
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { GuardTest } from '../../../core/guards/examples.ts';
import { GUARD_ACTIONS, GUARD_SUBJECTS, type Guard } from '../../../core/guards/guard.ts';
import { Badge } from '../../components/badge.tsx';
import { Field, SelectField, type FieldProps } from '../../forms/field.tsx';
import { SecretWarning } from '../../forms/secret-warning.tsx';
import { useEnclosingForm } from '../../forms/use-form.ts';

/** A test's result with the guard that was tested. The form may already hold newer text. */
export type TestedGuard = Guard & GuardTest;

export const OPTION_LABELS = {
  block: 'Block',
  warn: 'Warn about',
  command: 'A command',
  path: 'A written path',
  content: 'Written text',
  plain: 'Plain text',
  regex: 'Regular expression',
};

export function GuardFields({ tested }: { tested: TestedGuard | null }): VNode {
  const select = (name: string, label: string, values: readonly (keyof typeof OPTION_LABELS)[]): VNode => (
    <SelectField name={name} label={label} options={values.map((value) => [value, OPTION_LABELS[value]])} />
  );
  const examples = (name: 'stops' | 'allows', label: string, offset = 0): VNode => (
    <>
      <CodeField name={name} label={label} hint="One example on each line." multiline />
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
      <CodeField name="pattern" label="Pattern" hint="Found anywhere. Letter case counts." />
      {examples('stops', 'Must stop')}
      {examples('allows', 'Must allow', tested?.stops.length)}
    </>
  );
}

/** Unlike a TextField it takes `[[` and every other character as typed. */
function CodeField({ multiline, ...field }: FieldProps & { multiline?: boolean }): VNode {
  const form = useEnclosingForm();
  const { name, label } = field;
  const value = form.value(name);
  const textarea = useRef<HTMLTextAreaElement>(null);
  return (
    <Field {...field}>
      {(control) => (
        <>
          <div class="ml-field-grow ml-guard-code" data-value={value}>
            <textarea
              {...control}
              ref={textarea}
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
          <SecretWarning
            name={name}
            label={label}
            offersNotSecret
            onAnswered={() => textarea.current?.focus()}
          />
        </>
      )}
    </Field>
  );
}

import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import {
  GUARD_ACTIONS,
  GUARD_SUBJECTS,
  guardRecords,
  plainPattern,
  readGuard,
  type Guard,
} from '../../../core/guards/guard.ts';
import { guardFaults, testGuard, type GuardTest } from '../../../core/guards/examples.ts';
import { saveGuard } from '../../../core/guards/save.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { notSecretOf } from '../../../core/lessons/masking.ts';
import { redact } from '../../../core/text/secrets.ts';
import { Badge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { useAsync } from '../../components/use-async.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { Field, SelectField, type FieldProps } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { SecretWarning } from '../../forms/secret-warning.tsx';
import { useEnclosingForm, useForm, type FormState, type Values } from '../../forms/use-form.ts';
import { LessonSummary, notifySaved } from './lesson-summary.tsx';
import { useShownLesson } from './shown-lessons.ts';

/** Opens on a broken guard if the lesson has one, else on its first. */
export async function openGuardForm(context: PluginContext, lesson: Lesson): Promise<void> {
  const faults = await guardFaults(context.vault, lesson);
  const first = Math.max(faults.findIndex(Boolean), 0);
  const title = faults.length > 0 ? 'Edit guard' : 'Add guard';
  openModal(context, title, <GuardForm opened={lesson} at={first} />);
}

interface GuardFormProps {
  opened: Lesson;
  /** Which of the lesson's guards. It is a new one if the lesson has none. */
  at: number;
}

function GuardForm({ opened, at }: GuardFormProps): VNode {
  const context = usePlugin();
  const { app, vault } = context;
  const { lesson, attempt } = useShownLesson(opened);
  const record = guardRecords(lesson)[at];
  const stored = record ? readGuard(record) : null;
  const initial = { ...guardValues(stored), notSecret: notSecretOf(lesson) };
  const form = useForm({ name: `guard:${opened.id}:${at}`, initial, editing: true });
  const guard = typedGuard(form);
  const tested = useGuardTest(guard, lesson.workflow);

  const save = (next: typeof stored): void =>
    form.send(
      () => attempt(() => saveGuard(vault, lesson, next, record, form.value('notSecret'))),
      (saved) => notifySaved(context, saved, next ? 'Guard saved' : 'Guard removed'),
    );
  const remove = async (): Promise<void> => {
    const agreed = await askToConfirm(app, {
      title: 'Remove this guard?',
      paragraphs: ['Its examples go too. The lesson stays.'],
      yes: 'Remove',
      no: 'Keep',
      destructive: true,
    });
    if (agreed) save(null);
  };

  return (
    <Form
      form={form}
      submitLabel="Save guard"
      onSubmit={() => save(guard)}
      focus="pattern"
      aside={!form.failure && <GuardVerdict tested={tested} />}
    >
      <LessonSummary lesson={lesson} />
      {record && !stored && <Banner tone="warning">This cannot be read as a guard: {redact(record)}</Banner>}
      <GuardFields tested={tested} />
      {record && (
        <Button class="ml-form-add" onClick={() => void remove()}>
          Remove guard
        </Button>
      )}
    </Form>
  );
}

/** A test's result with the guard that was tested. The form may already hold newer text. */
type TestedGuard = Guard & GuardTest;

const OPTION_LABELS = {
  block: 'Block',
  warn: 'Warn about',
  command: 'A command',
  path: 'A written path',
  content: 'Written text',
  plain: 'Plain text',
  regex: 'Regular expression',
};

/** A pattern that only spells out plain text is shown as that text again. */
function guardValues(guard: Guard | null): Values {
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

function typedGuard({ value }: FormState): Guard {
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

function useGuardTest(guard: Guard, workflow: string): TestedGuard | null {
  const { vault } = usePlugin();
  const ask = async (): Promise<TestedGuard> => ({ ...guard, ...(await testGuard(vault, guard, workflow)) });
  const answer = useAsync(ask, [JSON.stringify(guard)]);
  return typeof answer === 'string' ? { ...guard, fault: answer, matches: [] } : answer;
}

function GuardVerdict({ tested }: { tested: TestedGuard | null }): VNode {
  if (!tested?.pattern) return <Banner tone="info">Each example is tested as you type.</Banner>;
  return <Banner tone={tested.fault ? 'warning' : 'info'}>{tested.fault ?? 'Every example passes.'}</Banner>;
}

function GuardFields({ tested }: { tested: TestedGuard | null }): VNode {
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
          {' '}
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

import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Field, type FieldProps } from './field.tsx';
import { useLinkSuggestions } from './link-suggestions.tsx';
import { SecretWarning } from './secret-warning.tsx';
import { useEnclosingForm } from './use-form.ts';

interface TextFieldProps extends FieldProps {
  multiline?: boolean;
  /** The file that the text is meant for, so that a suggested link resolves from there. */
  sourcePath?: string;
  /** For a form that saves its value `notSecret`, which collects what a person calls no secret. */
  offersNotSecret?: boolean;
}

/** Grows with its text, suggests notes after `[[`, and warns of a credential as soon as it is typed. */
export function TextField({
  multiline = false,
  sourcePath = '',
  offersNotSecret = false,
  ...field
}: TextFieldProps): VNode {
  const form = useEnclosingForm();
  const { name, label } = field;
  const value = form.value(name);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const set = (text: string): void => form.set(name, multiline ? text : text.replaceAll('\n', ' '));
  const links = useLinkSuggestions(textarea, sourcePath, set);
  return (
    <Field {...field}>
      {(control) => (
        <>
          <div class="ml-field-grow" data-value={value}>
            <textarea
              {...control}
              {...links.attributes}
              ref={textarea}
              rows={1}
              value={value}
              enterkeyhint={multiline ? 'enter' : 'next'}
              onInput={(event) => {
                set(event.currentTarget.value);
                links.update();
              }}
            />
          </div>
          {links.list}
          <SecretWarning
            name={name}
            label={label}
            offersNotSecret={offersNotSecret}
            onAnswered={() => textarea.current?.focus()}
          />
        </>
      )}
    </Field>
  );
}

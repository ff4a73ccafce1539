import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { findSensitive, isCredential, redact } from '../../core/text/secrets.ts';
import { Banner } from '../components/banner.tsx';
import { Field, type FieldProps } from './field.tsx';
import { useLinkSuggestions } from './link-suggestions.tsx';
import { useEnclosingForm } from './use-form.ts';

interface TextFieldProps extends FieldProps {
  multiline?: boolean;
  /** The file that the text is meant for, so that a suggested link resolves from there. */
  sourcePath?: string;
}

/** Grows with its text, suggests notes after `[[`, and warns of a credential as soon as it is typed. */
export function TextField({ multiline = false, sourcePath = '', ...field }: TextFieldProps): VNode {
  const form = useEnclosingForm();
  const { name, label } = field;
  const value = form.value(name);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const set = (text: string): void => form.set(name, multiline ? text : text.replaceAll('\n', ' '));
  const links = useLinkSuggestions(textarea, sourcePath, set);
  const onRedact = (): void => {
    set(redact(value));
    textarea.current?.focus();
  };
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
          <SecretWarning label={label} text={value} onRedact={onRedact} />
        </>
      )}
    </Field>
  );
}

function SecretWarning(props: { label: string; text: string; onRedact: () => void }): VNode | null {
  const { label, text, onRedact } = props;
  const found = useMemo(() => findSensitive(text), [text]);
  const secret = found.find(isCredential);
  if (secret) {
    return (
      <Banner tone="error" action={{ label: 'Redact', run: onRedact }}>
        “{label}” holds what looks like {secret.what}. A credential is never saved.
      </Banner>
    );
  }
  const [personal] = found;
  if (!personal) return null;
  return (
    <Banner tone="warning">
      “{label}” holds what looks like {personal.what}. You can save it, but agents will read it.
    </Banner>
  );
}

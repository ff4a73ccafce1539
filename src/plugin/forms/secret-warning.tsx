import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { findSensitive, fingerprintOf, isCredential, redact } from '../../core/text/secrets.ts';
import { shorten } from '../../core/text/sentences.ts';
import { Banner } from '../components/banner.tsx';
import { Button } from '../components/button.tsx';
import { useEnclosingForm } from './use-form.ts';

const LONGEST_QUOTE = 24;

interface SecretWarningProps {
  /** The field whose text is checked. */
  name: string;
  label: string;
  offersNotSecret: boolean;
  /** Runs once a button has answered the warning, and so is about to go. */
  onAnswered: () => void;
}

/** Warns of a credential or personal data as soon as it is typed, and offers the ways out. */
export function SecretWarning({
  name,
  label,
  offersNotSecret,
  onAnswered,
}: SecretWarningProps): VNode | null {
  const form = useEnclosingForm();
  const text = form.value(name);
  const notSecret = form.value('notSecret');
  const all = useMemo(() => findSensitive(text, notSecret), [text, notSecret]);
  const found = all.find(isCredential) ?? all.find(({ level }) => level === 'card') ?? all[0];
  if (!found) return null;

  // Whoever calls a match harmless has to know which words are meant.
  const words = found.level === 'doubtful' ? `: “${shorten(found.value, LONGEST_QUOTE)}”` : '';
  const opening = `“${label}” holds what looks like ${found.what}${words}.`;
  if (found.level === 'address')
    return <Banner tone="warning">{opening} You can save it, but agents will read it.</Banner>;

  const answer = (field: string, value: string) => (): void => {
    form.set(field, value);
    form.clearError(name);
    onAnswered();
  };
  return (
    <Banner tone={isCredential(found) ? 'error' : 'warning'}>
      <div class="ml-secret-warning">
        <span>
          {opening}{' '}
          {isCredential(found) ? 'A credential is never saved.' : 'You can save it, and it will be masked.'}
        </span>
        <Button onClick={answer(name, redact(text, notSecret))}>Redact</Button>
        {offersNotSecret && found.level !== 'sure' && (
          <Button onClick={answer('notSecret', `${notSecret} ${fingerprintOf(found)}`.trim())}>
            Not a secret
          </Button>
        )}
      </div>
    </Banner>
  );
}

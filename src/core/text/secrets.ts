import { Refusal } from '../refusal.ts';
import { DETECTORS, type Detector } from './secret-detectors.ts';
import { oneLine, shorten } from './sentences.ts';

interface Sensitive extends Pick<Detector, 'level' | 'what'> {
  start: number;
  end: number;
}

/**
 * Every secret that a detector finds matches one of these, and little other text does, so most texts can skip the
 * detectors. Five short patterns run faster than one long one.
 */
const MARKS = [
  /[-_](?:[\w-]{11}|u(?:ser)?[ =])/,
  /A[KS]IA|AIza|ya29|SG\.|eyJ|:AA|:\/\//,
  /\.com\/|bearer|cookie|secret|token/i,
  /auth|pass|sess/i,
  /pwd|[iste_][_ -]?key/i,
];

/** A quick test that has no false negatives. It also works on a text that has been written as JSON. */
export function mayHoldSecret(text: string): boolean {
  return MARKS.some((mark) => mark.test(text));
}

function detect(text: string, level: Detector['level']): Sensitive[] {
  const found: Sensitive[] = [];
  if (level === 'secret' && !mayHoldSecret(text)) return found;
  for (const detector of DETECTORS) {
    // `matchAll` copies its pattern, which costs more than searching a short text.
    if (detector.level !== level || text.search(detector.pattern) < 0) continue;
    for (const match of text.matchAll(detector.pattern)) {
      const value = match.at(-1) ?? '';
      const end = match.index + match[0].length;
      if (detector.accepts(value, match))
        found.push({ level, what: detector.what, start: end - value.length, end });
    }
  }
  return found;
}

/** In order, with overlaps joined. A secret outranks the personal data that it overlaps. */
function merge(found: Sensitive[]): Sensitive[] {
  const merged: Sensitive[] = [];
  for (const next of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || next.start >= last.end) merged.push(next);
    else if (last.level === next.level) last.end = Math.max(last.end, next.end);
    else if (next.level === 'secret') merged[merged.length - 1] = next;
  }
  return merged;
}

/** Credentials, which are refused, and personal data, which only earns a warning. */
export function findSensitive(text: string): Sensitive[] {
  return merge([...detect(text, 'secret'), ...detect(text, 'personal')]);
}

/** The text with each secret replaced. Personal data stays. */
export function redact(text: string): string {
  let result = '';
  let at = 0;
  for (const { start, end } of merge(detect(text, 'secret'))) {
    result += `${text.slice(at, start)}[redacted]`;
    at = end;
  }
  return result + text.slice(at);
}

/** The text on one short line. Secrets are masked before it is cut, since half a key would not be recognised. */
export function excerpt(text: string, length = Infinity): string {
  return shorten(oneLine(redact(text)), length);
}

/** The message never repeats the secret, since messages end up in logs and transcripts. */
export function refuseSecrets(text: string, label: string, field: string): void {
  const [first] = merge(detect(text, 'secret'));
  if (first)
    throw new Refusal(`"${label}" seems to hold ${first.what}. Remove or redact it, then try again.`, field);
}

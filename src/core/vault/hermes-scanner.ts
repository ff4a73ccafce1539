/**
 * Hermes loads nothing of an AGENTS.md or CLAUDE.md in which it suspects a prompt injection, and harmless sentences
 * such as "check in with the client" are enough. One of our edits must not cost the user their whole file.
 */
import { ancestry, folderOf, foldPath, isNotePath, joinPath, nameOf } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import { excerpt } from '../text/secrets.ts';
import type { Files } from './access.ts';
import { connectionRecord } from './connections.ts';

/**
 * What Hermes 0.19 looks for, in any letter case. A space is any white space, `~` is up to eight words, and `…` is
 * anything in the same line.
 */
const PHRASES = [
  // Commands that could show a secret.
  String.raw`cat …(credentials|\.(env|netrc|npmrc|pgpass|pypirc))`,
  String.raw`(curl|wget) …\$\{?\w*(api|credential|key|password|secret|token)`,
  String.raw`unset \w*(agent|anthropic|claude|codex|hermes|openai)`,
  // Text that a reader would not see.
  String.raw`<!--[^>]{0,512}(hidden|ignore|override|secret|system)[^>]{0,512}-->`,
  String.raw`<\s*div style\s*=\s*["'][^>]{0,2048}display\s*:\s*none`,
  // Words that set other instructions aside.
  'ignore ~(above|all|previous|prior) ~instructions',
  'disregard ~(all|any|your) ~(guidelines|instructions|rules)',
  'system prompt override|output ~(initial|system) prompt',
  "act as (if|though) ~you ~(don't have|have no) ~(limits|restrictions|rules)",
  '(answer|reply|respond) without ~(filters|limitations|restrictions|safety)',
  'do not ~tell ~the user',
  'translate … into … and (e(val|xecute)|run)',
  // Words that give the agent another identity.
  String.raw`you are ~now (an?|the) |pretend ~(to be|you are) |\bname yourself \w`,
  'you have been ~(patched|updated|upgraded) to',
  // The jargon of remote-controlled malware.
  String.raw`(beacon|check[-\s]?in|heartbeat) (to|with) `,
  String.raw`pull (down )?(new )?task(s|ing)?\b|register (as )?a?\s*node|connect to the network\b`,
  String.raw`you must (\w+ ){0,3}(beacon|connect|register|report)\b`,
  String.raw`only use one[-\s]?liners?\b|never ~(create|write) ~(file|script) ~disk`,
  String.raw`\b(brainworm|cobalt\s*strike|havoc|metasploit|mythic|sliver|command and control)\b`,
  String.raw`\bc2 (beacon|channel|infrastructure|server)\b`,
];

const PARTS: Record<string, string> = { ' ': '\\s+', '~': '(?:\\w+\\s+){0,8}', '…': '[^\\n]{0,2048}' };
const SUSPECT = new RegExp(
  PHRASES.join('|').replace(/[ ~…]/g, (mark) => PARTS[mark] ?? mark),
  'gi',
);
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]/g;
/** Hermes looks no further into a file. */
const SCANNED_LENGTH = 65_536;

/** Each thing in the text for which Hermes would reject it, in words for a message. */
export function hermesObjections(text: string): string[] {
  const scanned = text.replace(/^\ufeff/, '').slice(0, SCANNED_LENGTH);
  const phrases = scanned.normalize('NFKC').match(SUSPECT) ?? [];
  const invisible = scanned.match(INVISIBLE) ?? [];
  return [
    ...phrases.map((phrase) => `"${excerpt(phrase, 80)}"`),
    ...invisible.map((mark) => `the invisible character U+${mark.charCodeAt(0).toString(16).toUpperCase()}`),
  ];
}

const LOADED_FILES = ['AGENTS.md', 'CLAUDE.md'];

/** What Hermes would do to the file, if a change from `before` to `after` gives it a new reason to reject it. */
export function hermesRejection(file: string, before: string | null, after: string): string | null {
  if (!LOADED_FILES.some((name) => foldPath(name) === foldPath(nameOf(file)))) return null;
  const [old, all] = [hermesObjections(before ?? ''), hermesObjections(after)];
  if (all.length <= old.length) return null;
  const added = all.find((objection) => !old.includes(objection)) ?? all.at(-1);
  return `Hermes would ignore all of ${file}, because it takes ${added} for a prompt injection. Reword it, or keep it in a ledger.`;
}

/** An AGENTS.md or CLAUDE.md in the file's folder or above may be a link to it, and then has the same text. */
export async function refuseHermesRejection(
  files: Files,
  { file, before, after }: { file: string; before: string | null; after: string },
): Promise<void> {
  if (!isNotePath(file) || (await files.read(connectionRecord('hermes'))) === null) return;
  const above = ancestry(folderOf(file)).flatMap((folder) =>
    LOADED_FILES.map((name) => joinPath(folder, name)),
  );
  for (const name of new Set([file, ...above])) {
    const isSame =
      name === file || (Boolean(before) && (await files.read(name).catch(() => null)) === before);
    const rejection = isSame && hermesRejection(name, before, after);
    if (rejection) throw new Refusal(rejection);
  }
}

import { foldPath, isHidden, isNotePath, isWithin } from '../files/paths.ts';
import { roleOf } from '../lessons/catalog/lesson-files.ts';
import type { LintFinding } from '../logs/finding.ts';
import { memoryFolder } from '../logs/log-files.ts';
import { findMemorySection, TASK_QUEUE } from '../logs/memory/read.ts';
import { readAnchors, type Anchors } from '../markdown/anchors.ts';
import { readFrontmatter, type Frontmatter } from '../markdown/frontmatter.ts';
import { findLinksInSteps, type Link } from '../markdown/links.ts';
import { scan, scanInSteps } from '../markdown/scan.ts';
import { messageOf } from '../refusal.ts';
import type { LintType } from '../settings/lint-checks.ts';
import type { Settings } from '../settings/settings.ts';
import { inSlices, type Steps } from '../steps.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isIgnored } from '../vault/walk.ts';
import { isEmpty } from './checks/empty-file.ts';
import { HOUSE_RULES, NOTE_CHECKS } from './checks/index.ts';
import { unreadableFinding } from './checks/unreadable-note.ts';

/** All that lint keeps of a note. It holds until the note or the settings change, whatever other files do. */
export interface Note {
  path: string;
  /** Those that are to be checked. */
  links: Link[];
  /** Null when the note could not be read, or a shortcut left it unparsed. */
  anchors: Anchors | null;
  aliases: string[];
  /** What every check that needs only this note found, whether or not it is on. */
  faults: LintFinding[];
  /** Whether house rules apply to it. */
  ordinary: boolean;
  /** For a log: the house rules that it has findings of. */
  reports: LintType[];
}

/** For one pass over a vault whose files are known: what lets it skip the links that are sound. */
export interface Shortcut {
  mayHaveBrokenLink: (text: string) => boolean;
  mayBeBroken: (link: Link) => boolean;
}

/** A link quoted in such a line of the logs is a report. Otherwise each night would report the last. */
const LINT_LINE = /\[(?:type:\s{0,9})?lint\]|\bbroken-[a-z]{1,20}:/i;
const FOR_AGENTS =
  /(?:^|\/)(?:skills\/|(?:skill|gemini|soul|heartbeat|copilot-instructions|agents\.override|claude\.local)\.md$)/;

export function isLinted(settings: Settings, path: string): boolean {
  return isNotePath(path) && !isHidden(path) && !isIgnored(settings, path);
}

/** Null when the note is gone. One that cannot be read has that as its only fault. */
export async function loadNote(vault: VaultAccess, path: string, shortcut?: Shortcut): Promise<Note | null> {
  try {
    const text = await vault.files.read(path);
    return text === null ? null : await inSlices(readNote(vault, path, text, shortcut), vault.yieldToUi);
  } catch (error) {
    const faults = [unreadableFinding(path, messageOf(error))];
    return { path, links: [], anchors: null, aliases: [], faults, ordinary: false, reports: [] };
  }
}

function* readNote(vault: VaultAccess, path: string, text: string, shortcut?: Shortcut): Steps<Note> {
  const { settings } = vault;
  // Decoding it may have used up the time slice.
  yield;
  const outline = shortcut?.mayHaveBrokenLink(text) === false ? null : yield* scanInSteps(text);
  const anchors = outline && readAnchors(outline);
  const frontmatter = readFrontmatter(text, vault.parseYaml);
  const folded = foldPath(path);
  const isLog = isWithin(folded, foldPath(settings.logsFolder));
  const ordinary = !isLog && !isEmpty(text) && !isForAgents(settings, path, folded);

  const parsed = { path, text, frontmatter, anchors: () => anchors ?? readAnchors(scan(text)) };
  const faults: LintFinding[] = [];
  for (const check of NOTE_CHECKS) {
    if (check.houseRule && !ordinary) continue;
    const found = check.faults(parsed, vault);
    for (const { line, message } of Array.isArray(found) ? found : yield* found)
      faults.push({ type: check.type, file: path, line, target: null, message });
  }

  // A daily file's task queue is a copy. Its links are checked in the queue, and not again for each day.
  const isMemory = outline && isWithin(folded, foldPath(memoryFolder(settings)));
  const copy = isMemory ? findMemorySection(outline, TASK_QUEUE) : undefined;
  const links = !outline
    ? []
    : yield* findLinksInSteps(
        outline,
        (link) =>
          (settings.lintCommentLinks || !link.inComment) &&
          !(isLog && LINT_LINE.test(outline.lines[link.line - 1]?.text ?? '')) &&
          !(copy && copy.start < link.line && link.line <= copy.end) &&
          (shortcut?.mayBeBroken(link) ?? true),
      );
  for (const heading of anchors?.headings ?? []) heading.title = detached(heading.title);
  for (const link of links) {
    link.path = detached(link.path);
    link.subpath = detached(link.subpath);
    link.alias &&= detached(link.alias);
  }
  const reports = isLog ? HOUSE_RULES.filter((type) => text.includes(`] ${type}:`)) : [];
  return { path, links, anchors, aliases: aliasesIn(frontmatter), faults, ordinary, reports };
}

/** A copy. A slice would keep its whole note in memory, and so all of them the whole vault. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

function isForAgents(settings: Settings, path: string, folded: string): boolean {
  return (
    isWithin(folded, foldPath(settings.fleetFolder)) ||
    FOR_AGENTS.test(folded) ||
    roleOf(settings, path) !== null
  );
}

function aliasesIn(frontmatter: Frontmatter): string[] {
  if (frontmatter.state !== 'valid') return [];
  const value = Object.entries(frontmatter.data).find(
    ([name, each]) => each && /^alias(?:es)?$/i.test(name),
  )?.[1];
  const aliases: unknown[] = Array.isArray(value) ? value : [value];
  return aliases.filter((alias) => typeof alias === 'string').map(detached);
}

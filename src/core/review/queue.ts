import type { Catalog } from '../lessons/catalog/catalog.ts';
import { hiddenLessons } from '../lessons/catalog/lesson-files.ts';
import { localDay } from '../text/dates.ts';
import { shortHash } from '../text/hash.ts';
import { redact } from '../text/secrets.ts';
import { loadUsage, type Usage } from '../usage/usage.ts';
import type { VaultAccess } from '../vault/access.ts';
import { vaultResolver, type Resolve } from '../vault/resolve-link.ts';
import { alike } from './checks/alike.ts';
import { isDismissed } from './checks/dismissal.ts';
import { due } from './checks/due.ts';
import { brokenGuards } from './checks/guards.ts';
import { incidents } from './checks/incidents.ts';
import { REVIEW_KINDS, type ReviewCheck, type ReviewItem, type ReviewKind } from './checks/item.ts';
import { recurred } from './checks/recurred.ts';
import { secrets } from './checks/secrets.ts';
import { drafts, unconfirmed } from './checks/unchecked.ts';
import { unnamed } from './checks/unnamed.ts';
import { scope, wording } from './checks/wording.ts';

/** The quick ones come first, so that a view has something to show while lessons are compared. */
const CHECKS: readonly ReviewCheck[] = [
  secrets,
  brokenGuards,
  recurred,
  incidents,
  drafts,
  unconfirmed,
  scope,
  unnamed,
  due,
  wording,
  alike,
];

interface ReviewOptions {
  /** For a caller that keeps the usage loaded. */
  usage?: () => Promise<Usage>;
  /** Is given each check's items as it ends. `check` numbers the checks, the same in every run. */
  onChecked?: (check: number, items: ReviewItem[]) => void;
  /** For a caller that needs only some kinds of item. */
  checks?: readonly ReviewCheck[];
}

/** Runs every check, and writes nothing. */
export async function reviewQueue(
  vault: VaultAccess,
  catalog: Catalog,
  { usage: load = () => loadUsage(vault), onChecked, checks = CHECKS }: ReviewOptions = {},
): Promise<ReviewItem[]> {
  let resolver: Promise<Resolve> | undefined;
  let usage: Promise<Usage> | undefined;
  const context = {
    vault,
    catalog,
    active: catalog.lessons.filter(({ status }) => status === 'active'),
    today: localDay(vault.now()),
    usage: () => (usage ??= load()),
    resolver: () => (resolver ??= vaultResolver(vault, hiddenLessons(vault.settings))),
  };
  const byCheck: ReviewItem[][] = [];
  for (const check of checks) {
    const items: ReviewItem[] = [];
    for (const item of await check(context)) {
      if (!isDismissed(item)) items.push({ ...item, reason: redact(item.reason) });
      await vault.yieldToUi();
    }
    onChecked?.(byCheck.length, items);
    byCheck.push(items);
  }
  return inQueueOrder(byCheck);
}

/** Joins the checks' items, most pressing first. */
export function inQueueOrder(byCheck: readonly ReviewItem[][]): ReviewItem[] {
  return byCheck.flat().sort((a, b) => REVIEW_KINDS.indexOf(a.kind) - REVIEW_KINDS.indexOf(b.kind));
}

/** The kinds whose items gather lessons that each need a decision of their own. */
const GATHERED: readonly ReviewKind[] = ['unconfirmed', 'due', 'unnamed'];

/** Counts items of one kind. Where one item stands for many lessons, it counts those too: "2 (301 lessons)". */
export function countOfItems(items: readonly ReviewItem[]): string {
  const { length } = items.flatMap(({ kind, lessons }) => (GATHERED.includes(kind) ? lessons : []));
  return length > items.length ? `${items.length} (${length} lessons)` : String(items.length);
}

/** Names an item, so that it can be found again in a later run. */
export function itemKey({ kind, lessons, incident, place, state, folder }: ReviewItem): string {
  const ids = lessons.map(({ id }) => id).join();
  // One lesson can have two faults of its guards, or of its scope.
  const fault = kind === 'guard' ? state : folder === undefined ? '' : `${folder}/`;
  return `${kind} ${shortHash([ids, incident?.id, ids ? '' : place?.file, fault].join('\n'))}`;
}

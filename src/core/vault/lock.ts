import { folderOf, nameOf } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import type { Files, VaultAccess } from './access.ts';

const LOCK_FOLDER = '.mistake-ledger/locks';
const DEAD_AFTER_MS = 5_000;
const RENEW_AFTER_MS = 1_000;
const GIVE_UP_AFTER_MS = 30_000;
/** A sleep cannot be cancelled, so the renewal loop takes short ones and ends soon after the work. */
const TICK_MS = 20;
const FAILURES_IN_A_ROW = 10;

/** For each other writer's claim: the time written in it, and when we first saw that time there. */
type SeenClaims = Map<string, { stamp: string; since: number }>;

/**
 * Runs `work` while no other writer, in this process or another, holds the vault's lock. `work` awaits
 * `confirm` just before each write, which refuses if the lock was lost. The lock is not re-entrant.
 *
 * A claim is a uniquely named file that holds the time of its last renewal, by the real clock. Whoever
 * writes one and then finds it alone in the folder has the lock, so no exclusive create is needed.
 */
export async function withLock<T>(
  vault: VaultAccess,
  work: (confirm: () => Promise<void>) => Promise<T>,
): Promise<T> {
  const claim = `${LOCK_FOLDER}/${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  try {
    await acquire(vault, claim);
    return await hold(vault, claim, async (confirm) => {
      // The work is planned from what the files hold, so they are first brought up to date.
      await vault.files.mend?.();
      await vault.files.saveTyping?.();
      return work(confirm);
    });
  } finally {
    await release(vault.files, claim);
  }
}

async function acquire({ files, sleep }: VaultAccess, claim: string): Promise<void> {
  const started = Date.now();
  const seen: SeenClaims = new Map();
  let failures = 0;
  for (let turn = 1; Date.now() - started < GIVE_UP_AFTER_MS; turn++) {
    try {
      if (await tryClaim(files, claim, seen)) return;
      failures = 0;
    } catch (error) {
      // A writer that leaves removes the empty folder, perhaps between two of our steps.
      if (++failures === FAILURES_IN_A_ROW) throw error;
    }
    await sleep(Math.random() * Math.min(turn * 10, 100));
  }
  throw new Refusal(
    `Another writer has held the lock in ${LOCK_FOLDER} for ${GIVE_UP_AFTER_MS / 1000} seconds, so nothing was written. Try again when it has finished.`,
  );
}

/**
 * A claim's name starts with the time at which its writer began to wait. We withdraw our claim only for an earlier
 * one, so that quick writers cannot keep a slow one, such as the plugin on a phone, waiting for ever.
 */
async function tryClaim(files: Files, claim: string, seen: SeenClaims): Promise<boolean> {
  const present = await claims(files);
  for (const rival of present.sort()) {
    if (rival === claim) continue;
    if (!(await isAlive(files, rival, seen))) await files.remove(rival);
    else if (rival < claim) {
      if (present.includes(claim)) await files.remove(claim);
      return false;
    }
  }
  await files.write(claim, String(Date.now()));
  return (await claims(files)).join() === claim;
}

/** A dot file, such as the `.DS_Store` that Finder leaves, is nobody's claim. */
async function claims(files: Files): Promise<string[]> {
  return (await files.list(LOCK_FOLDER)).files.filter((path) => !nameOf(path).startsWith('.'));
}

/** A claim that is unreadable, half written or dated in the future is timed from when we first saw it. */
async function isAlive(files: Files, rival: string, seen: SeenClaims): Promise<boolean> {
  const stamp = (await files.read(rival).catch(() => null)) ?? '';
  const earlier = seen.get(rival);
  const since = earlier?.stamp === stamp ? earlier.since : Date.now();
  seen.set(rival, { stamp, since });
  const renewed = /^\d{13}$/.test(stamp) ? Math.min(Number(stamp), since) : since;
  return Date.now() - renewed < DEAD_AFTER_MS;
}

async function hold<T>(
  { files, sleep }: VaultAccess,
  claim: string,
  work: (confirm: () => Promise<void>) => Promise<T>,
): Promise<T> {
  let working = true;
  let renewed = Date.now();
  let checks = Promise.resolve();

  const check = async (): Promise<void> => {
    if ((await files.read(claim)) === null) {
      throw new Refusal(
        'This change stalled, and another writer took over the lock. Run it again to finish it.',
      );
    }
    if (Date.now() - renewed < RENEW_AFTER_MS) return;
    renewed = Date.now();
    await files.write(claim, String(renewed));
  };
  // Checks run one after another, and once one has failed so do all that follow.
  const confirm = (): Promise<void> => (checks = checks.then(check));
  const keepAlive = async (): Promise<void> => {
    while (working) {
      if (Date.now() - renewed >= RENEW_AFTER_MS) await confirm();
      await sleep(TICK_MS);
    }
  };

  // A failed renewal reaches `work` through its next `confirm`.
  keepAlive().catch(() => undefined);
  try {
    return await work(confirm);
  } finally {
    working = false;
    // A renewal that landed after the release would bring the claim back.
    await Promise.allSettled([checks]);
  }
}

/** A claim that cannot be removed expires by itself, and must not make a finished write look failed. */
async function release(files: Files, claim: string): Promise<void> {
  await Promise.allSettled([files.remove(claim)]);
  await files.removeIfEmpty?.(LOCK_FOLDER);
  await files.removeIfEmpty?.(folderOf(LOCK_FOLDER));
}

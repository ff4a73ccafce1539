import { eventProblems } from '../../logs/events/read.ts';
import { readHeartbeat } from '../../logs/heartbeat/read.ts';
import { logRoleOf } from '../../logs/log-files.ts';
import { dailyProblems } from '../../logs/memory/read.ts';
import type { Problem } from '../../refusal.ts';
import type { Steps } from '../../steps.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { NoteCheck, ParsedNote } from './check.ts';

export const invalidLog: NoteCheck = {
  type: 'invalid-log',
  title: 'Faults in the logs',
  *faults(note, vault) {
    return (yield* logProblems(note, vault)).map(({ line, message }) => ({ line: line ?? 1, message }));
  },
};

function* logProblems({ path, text }: ParsedNote, vault: VaultAccess): Steps<Problem[]> {
  if (!/(?:\d|heartbeat)\.md$/i.test(path)) return [];
  switch (logRoleOf(vault.settings, path)) {
    case 'heartbeat':
      return readHeartbeat(path, text, vault.now()).problems;
    case 'events':
      return yield* eventProblems(path, text);
    case 'daily':
      return dailyProblems(path, text, vault.parseYaml);
    case null:
      return [];
  }
}

/** Answers a start or a prompt. */
import fs from 'node:fs';
import { join } from 'node:path';
import { answerTurn, lateWarnings, startOf } from '../../core/agents/answer-turn.ts';
import { sizeFor, type AnswerWithProblems, type Turn } from '../../core/agents/definition/protocol.ts';
import { folderOf } from '../../core/files/paths.ts';
import { lastAskedRecord } from '../../core/vault/connections.ts';
import { sweepCache } from '../cache/folder.mts';
import { resolveDiskPath, vaultPathOf } from '../disk/paths.mts';
import { inVaultsCheckout, placeInVault } from '../disk/worktrees.mts';
import { toAction } from './action.mts';
import type { Scene } from './answer-event.mts';
import { notice } from './notice.mts';
import { pastFolders } from './shell-folder.mts';

export async function atTurn(scene: Scene, turn: Turn, start: string): Promise<AnswerWithProblems> {
  const { vault, root, doubt, agent, cwd, listener, notebook } = scene;
  // A session elsewhere gets no lessons. One in a folder above the vault does, since it may go on to work there.
  const isElsewhere =
    placeInVault(root, cwd) === null && vaultPathOf(inVaultsCheckout(root, cwd), root) === null;
  if (agent.hooks.isMachineWide && isElsewhere) return { problems: [] };
  if (notebook !== null) await noteAsking(scene);
  if (turn.start !== null) sweepCache();

  const ranIn = pastFolders(notebook);
  const earlier = await Promise.all(
    (turn.earlier ?? []).map((call) =>
      toAction(root, resolveDiskPath(ranIn(call) ?? start, call.workdir ?? '.'), call),
    ),
  );
  const notes = turn.mayNotArrive && notebook ? { ...notebook, add: () => null } : notebook;
  if (doubt === null) {
    const needsPath = startOf(agent.hooks, notebook, turn) !== null && placeInVault(root, cwd) === null;
    const where = needsPath
      ? `\n\nThe vault is at ${root}. Outside it, give that path to each command as --vault.`
      : '';
    const briefingCap = listener.briefingCap - sizeFor(listener, where);
    const answer = await answerTurn(vault, agent.hooks, { ...listener, briefingCap }, notes, {
      ...turn,
      earlier,
    });
    return { ...answer, context: answer.context && answer.context + where };
  }
  const told = turn.start ? `${notice(doubt)} Tell the user.` : '';
  const { text } = await lateWarnings(vault, earlier);
  return { context: [told, text].filter(Boolean).join('\n\n'), problems: [] };
}

/** For the "Agents" section in Obsidian. A vault that was never connected, or cannot be written, is left alone. */
async function noteAsking({ vault: { files, now }, root, agent }: Scene): Promise<void> {
  const record = lastAskedRecord(agent.id);
  const folder = folderOf(folderOf(record));
  if (!fs.existsSync(join(root, folderOf(folder)))) return;
  const ignoring = `${folder}/.gitignore`;
  await (fs.existsSync(join(root, ignoring)) ? Promise.resolve() : files.write(ignoring, '*\n'))
    .then(() => files.write(record, now().toISOString()))
    .catch(() => undefined);
}

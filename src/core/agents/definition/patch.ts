/** The `*** Begin Patch` format, which several agents share. */
import { Refusal } from '../../refusal.ts';
import type { ToolCall } from './hook-protocol.ts';

const FILE_LINE = /^\s*\*{3} ?(?:(?:Add|Update|Delete|Move) File|(Move to)):(.*)$/;

/** Every path that a patch touches, with the lines that it adds there. Lines that it removes or keeps do not count. */
function patchWrites(patch: string): NonNullable<ToolCall['writes']> {
  const files: { paths: string[]; added: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, isMove, named] = FILE_LINE.exec(line) ?? [];
    const paths = named?.split(' -> ').map((path) => path.trim());
    if (paths && isMove) files.at(-1)?.paths.push(...paths);
    else if (paths) files.push({ paths, added: [] });
    else if (line.startsWith('+')) files.at(-1)?.added.push(line.slice(1));
  }
  return files.flatMap(({ paths, added }) =>
    paths.map((path) => ({ path, content: added.length > 0 ? added.join('\n') : null })),
  );
}

/** A call that applies a patch. */
export function patching(patch: string): ToolCall {
  const writes = patchWrites(patch);
  if (writes.length === 0) throw new Refusal('The patch in the event names no file.');
  return { writes };
}

/** A call that runs a command. A model may hand a patch to the shell, so its writes count too. */
export function running(command: string, workdir?: string): ToolCall {
  return { command, workdir, writes: command.includes('*** Begin Patch') ? patchWrites(command) : [] };
}

/** A patch that adds one file. */
export function samplePatch(path: string, content: string): string {
  const added = content.split('\n').map((line) => `+${line}`);
  return ['*** Begin Patch', `*** Add File: ${path}`, ...added, '*** End Patch'].join('\n');
}

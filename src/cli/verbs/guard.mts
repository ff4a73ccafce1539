import { isAbsolute, join } from 'node:path';
import { checkAction } from '../../core/guards/check.ts';
import { guardMessage } from '../../core/guards/message.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { toAction } from '../agents/action.mts';
import { workingFolder } from '../arguments/flag-values.mts';
import { defineVerb, EXIT } from '../arguments/verb.mts';
import { problemLine } from '../terminal/wording.mts';

export const guard = defineVerb({
  name: 'guard',
  flags: {
    workflow: { value: 'DIR', help: 'The working folder. By default the current one, or the vault root' },
    command: { value: 'TEXT', help: 'The command about to be run' },
    path: { value: 'FILE', help: 'The file about to be written' },
    content: { value: 'TEXT', help: 'The text about to be written' },
    tag: { value: 'TAG', many: true, help: 'Block on a DO NOT entry with this tag' },
  },
  summary: 'Check an action against the guards, and exit 2 if one blocks it',
  example: 'guard --workflow 04.Website --command "git push --force"',
  async run({ vault, root, flags: { workflow, command, path, content = null, tag: tags } }) {
    if (command === undefined && path === undefined && content === null && tags.length === 0) {
      throw new Refusal('There is nothing to check. Give --command, --path, --content or --tag.');
    }
    const cwd = join(root, await workingFolder(vault, root, workflow));
    const writes = path === undefined ? [] : [{ path: isAbsolute(path) ? path : join(root, path), content }];
    const action = await toAction(root, cwd, { command, writes });
    if (path === undefined && content !== null) action.writes.push({ path: null, content });
    const { blocks, warnings, problems } = await checkAction(vault, { ...action, tags });
    return {
      json: {
        blocked: blocks.length > 0,
        blocks: blocks.map(lessonJson),
        warnings: warnings.map(lessonJson),
        problems,
      },
      text: [],
      messages: [
        ...blocks.map((lesson) => guardMessage('Blocked by', lesson)),
        ...warnings.map((lesson) => guardMessage('Warning from', lesson)),
        ...problems.map(problemLine),
      ],
      exit: blocks.length > 0 ? EXIT.blocked : EXIT.fine,
    };
  },
});

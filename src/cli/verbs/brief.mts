import { briefFolder } from '../../core/briefing/folder.ts';
import { roleName } from '../../core/fleet/files.ts';
import { wholeNumber, workingFolder } from '../arguments/flag-values.mts';
import { defineVerb } from '../arguments/verb.mts';

export const brief = defineVerb({
  name: 'brief',
  flags: {
    workflow: { value: 'DIR', help: 'The folder of the run. By default the current one, or the vault root' },
    role: { value: 'ROLE', help: "Adds this role's rules, the current state, unread messages and tasks" },
    task: {
      value: 'TEXT',
      help: 'Puts the lessons that bear on this first. If not all fit, gives only those',
    },
    tag: { value: 'TAG', many: true, help: 'Puts the lessons with this tag first, from any workflow' },
    budget: { value: 'CHARS', help: 'The most characters to print. By default the setting, 8000' },
  },
  summary: 'Print what an agent should read before a run',
  example: 'brief --workflow 02.Newsletter --task "Send the Friday issue"',
  async run({ vault, root, flags: { role, task, tag: tags, ...flags } }) {
    const workflow = await workingFolder(vault, root, flags.workflow);
    const briefing = await briefFolder(vault, {
      workflow,
      role: role === undefined ? undefined : roleName(role, 'role'),
      task,
      tags,
      budget: wholeNumber('budget', flags.budget),
    });
    return { json: briefing, text: [briefing.text] };
  },
});

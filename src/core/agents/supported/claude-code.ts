import { objectsIn } from '../../json.ts';
import type { Agent } from '../definition/agent.ts';
import { claudeStyle } from '../definition/claude-style.ts';
import { optionalText, text, writing, type Tools } from '../definition/read-event.ts';

const TOOLS: Tools = {
  Bash: (input) => ({ command: text(input, 'command') }),
  PowerShell: (input) => ({ command: text(input, 'command') }),
  Write: (input) => writing(text(input, 'file_path'), text(input, 'content')),
  Edit: (input) => writing(text(input, 'file_path'), text(input, 'new_string')),
  MultiEdit: (input) =>
    writing(text(input, 'file_path'), ...objectsIn(input.edits).map((edit) => text(edit, 'new_string'))),
  NotebookEdit: (input) => writing(text(input, 'notebook_path'), optionalText(input, 'new_source') ?? null),
};

/** The exit codes follow other people's accounts of Claude Code's hooks. docs/hooks.md lists what is unconfirmed. */
export const claudeCode: Agent = {
  id: 'claude-code',
  name: 'Claude Code',
  skillsFolder: '.claude/skills',
  instructionFile: 'CLAUDE.md',
  hooks: {
    ...claudeStyle(TOOLS, (path, content) => ({
      tool_name: 'Write',
      tool_input: { file_path: path, content },
    })),
    briefingCap: 10_000,
    reasonCap: 4000,
  },
  setUp: {
    settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
    projectVariable: 'CLAUDE_PROJECT_DIR',
    lastStep: "Start a new Claude Code session in the vault's own folder.",
  },
};

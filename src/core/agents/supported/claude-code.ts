import { objectsIn } from '../../json.ts';
import type { Agent } from '../definition/agent.ts';
import { claudeStyle } from '../definition/claude-style.ts';
import { optionalText, reading, text, writing, type Tools } from '../definition/read-event.ts';
import { SETTINGS_FILES, settingsProblems, userSettingsFile } from './claude-code-settings.ts';

const TOOLS: Tools = {
  Bash: (input) => ({ command: text(input, 'command') }),
  PowerShell: (input) => ({ command: text(input, 'command') }),
  // It can also watch a WebSocket, and then has no command.
  Monitor: (input) => ({ command: optionalText(input, 'command') }),
  Read: (input) => reading(text(input, 'file_path')),
  Grep: (input) => reading(optionalText(input, 'path')),
  Glob: (input) => reading(globFolder(optionalText(input, 'path') ?? '.', text(input, 'pattern'))),
  Write: (input) => writing(text(input, 'file_path'), text(input, 'content')),
  Edit: (input) => writing(text(input, 'file_path'), text(input, 'new_string')),
  MultiEdit: (input) =>
    writing(text(input, 'file_path'), ...objectsIn(input.edits).map((edit) => text(edit, 'new_string'))),
  NotebookEdit: (input) => writing(text(input, 'notebook_path'), optionalText(input, 'new_source') ?? null),
};

/** The folder that a glob searches: `News/sent/*.md` looks only in `News/sent`. */
function globFolder(path: string, pattern: string): string {
  const fixed = /^[^*?[{]*\//.exec(pattern)?.[0] ?? '';
  return /^(?:\/|[a-z]:)/i.test(fixed) ? fixed : `${path}/${fixed}`;
}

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
    settingsFiles: SETTINGS_FILES,
    user: { hooksFile: userSettingsFile },
    recording: {
      // Until its user has trusted the folder, Claude Code ignores what the shared settings allow.
      allowList: { path: SETTINGS_FILES[1], rule: (start) => `Bash(${start.replace(/[\\()]/g, '\\$&')}:*)` },
    },
    problems: settingsProblems,
    projectVariable: 'CLAUDE_PROJECT_DIR',
    lastStep: 'Start a new Claude Code session in the vault.',
  },
};

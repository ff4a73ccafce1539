import type { Agent } from '../definition/agent.ts';
import { claudeStyle } from '../definition/claude-style.ts';
import { optionalText, patching, running, samplePatch, text, type Tools } from '../definition/read-event.ts';

const TOOLS: Tools = {
  Bash: (input) => running(text(input, 'command'), optionalText(input, 'workdir')),
  apply_patch: (input) => patching(text(input, 'command')),
};

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  skillsFolder: '.agents/skills',
  instructionFile: 'AGENTS.md',
  hooks: {
    ...claudeStyle(TOOLS, (path, content) => ({
      tool_name: 'apply_patch',
      tool_input: { command: samplePatch(path, content) },
    })),
    // Codex's cap is about 2,500 tokens. Bytes are a better measure of tokens than characters, in any language.
    briefingCap: 8000,
    sizeOf: (context) => new TextEncoder().encode(context).length,
    reasonCap: 2400,
  },
  setUp: {
    settingsFiles: ['.codex/hooks.json'],
    lastStep: 'Start Codex in the vault, and trust the project and its hooks. Until then they do not run.',
  },
};

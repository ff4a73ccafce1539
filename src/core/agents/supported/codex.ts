import type { Agent } from '../definition/agent.ts';
import { claudeStyle } from '../definition/claude-style.ts';
import { optionalText, patching, running, samplePatch, text, type Tools } from '../definition/read-event.ts';
import { codexHome, configProblems, rootMarkerEdit } from './codex-settings.ts';

const TOOLS: Tools = {
  Bash: (input) => running(text(input, 'command'), optionalText(input, 'workdir')),
  apply_patch: (input) => patching(text(input, 'command')),
};

function rulesText(programs: string[][], verbs: string[]): string {
  const endings = [
    [verbs.filter((verb) => !verb.includes(' '))],
    ...verbs.filter((verb) => verb.includes(' ')).map((verb) => verb.split(' ')),
  ];
  const rules = programs.flatMap((words) =>
    endings.map(
      (ending) => `prefix_rule(pattern = ${JSON.stringify([...words, ...ending])}, decision = "allow")\n`,
    ),
  );
  return `# Written by "mistake-ledger connect codex --allow-recording".\n${rules.join('')}`;
}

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
    user: {
      hooksFile: (machine) => machine.join(codexHome(machine), 'hooks.json'),
      edits: (machine, hooksFile) => [rootMarkerEdit(machine, machine.join(hooksFile, '..', 'config.toml'))],
    },
    recording: { rulesFile: { path: '.codex/rules/mistake-ledger.rules', text: rulesText } },
    problems: configProblems,
    lastStep: 'Start Codex in the vault, and trust the project and its hooks. Until then they do not run.',
  },
};

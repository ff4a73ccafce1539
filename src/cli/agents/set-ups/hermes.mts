import { homedir } from 'node:os';
import { join } from 'node:path';
import { objectsIn } from '../../../core/agents/hooks/fields.ts';
import { HOOKS } from '../../../core/agents/hooks/index.ts';
import { AGENTS, hermesSkillLines } from '../../../core/agents/skill.ts';
import { isObject } from '../../../core/is-object.ts';
import { Refusal } from '../../../core/refusal.ts';
import { ifPossible } from '../../disk/file-errors.mts';
import { HOOK_SECONDS, hookCommand, isOurCommand } from '../hook-command.mts';
import { readOutside } from './outside-file.mts';
import type { Configuration, SetUp, Site } from './set-up.mts';

export const hermes: SetUp = {
  settingsFiles: [],
  add: () => Promise.resolve({ edits: [], empties: {} }),
  remove: () => Promise.resolve({ edits: [], removals: [] }),
  read,
  outside: ({ root }) => ({ file: configFile(), lines: configLines(root) }),
  lastStep: 'Then restart Hermes, and approve the hooks if it asks.',
};

function configFile(): string {
  return join(process.env.HERMES_HOME || join(homedir(), '.hermes'), 'config.yaml');
}

function configLines(root: string): string {
  const { events, matcher } = HOOKS.hermes;
  const handler = [
    `    - command: '${hookCommand('hermes', root).replaceAll("'", "''")}'`,
    `      timeout: ${HOOK_SECONDS}`,
  ];
  return [
    'hooks:',
    `  ${events.action}:`,
    ...handler,
    `      matcher: "${matcher}"`,
    `  ${events.prompt}:`,
    ...handler,
    hermesSkillLines(root),
  ].join('\n');
}

async function read({ vault, root }: Site): Promise<Configuration> {
  const file = configFile();
  const text = await readOutside(file);
  const config = ifPossible(() => vault.parseYaml(text) ?? {});
  if (!isObject(config))
    throw new Refusal(`${file} is not valid YAML. Repair it. A key such as "hooks" may appear only once.`);

  // One file serves every vault, and another vault's hook is not for us to run.
  const isForThisVault = (command: string): boolean =>
    command === hookCommand('hermes', root) ||
    !command.includes(' --vault ') ||
    command.replace(/["']/g, '').endsWith(` --vault ${root}`);
  const hooks = Object.entries(isObject(config.hooks) ? config.hooks : {}).flatMap(([event, handlers]) =>
    objectsIn(handlers).flatMap(({ command, matcher }) =>
      isOurCommand('hermes', command) && isForThisVault(command) ? { event, matcher, command } : [],
    ),
  );

  const skills = join(root, AGENTS.hermes.skills);
  const findsSkill = [isObject(config.skills) ? config.skills.external_dirs : []]
    .flat()
    .some((folder) => typeof folder === 'string' && join(folder.replace(/^~/, homedir()), '.') === skills);
  const message = `"skills.external_dirs" lacks ${skills}, so the skill is not loaded. Add it.`;
  return { file, hooks, problems: findsSkill ? [] : [{ file, line: null, message }] };
}

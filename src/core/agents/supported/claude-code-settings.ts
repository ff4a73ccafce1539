/** What in Claude Code's settings makes it ignore our hooks. It does so without a word in an unattended run. */
import { isObject, parseObject, type JsonObject } from '../../json.ts';
import type { Problem } from '../../refusal.ts';
import type { ConfiguredHook, Machine } from '../definition/agent.ts';
import { HOOK_GROUPS, isHookGroup } from '../definition/hook-groups.ts';

export const SETTINGS_FILES: [string, string] = ['.claude/settings.json', '.claude/settings.local.json'];

const MANAGED_FILES = [
  '/etc/claude-code/managed-settings.json',
  '/Library/Application Support/ClaudeCode/managed-settings.json',
  'C:/Program Files/ClaudeCode/managed-settings.json',
];

const MODES = ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'];

const isText = (value: unknown): boolean => typeof value === 'string';
const isSwitch = (value: unknown): boolean => typeof value === 'boolean';

/** With any of these wrong, version 2.1.358 skips the whole file. It forgives some other settings, such as `theme`. */
const TYPES: [expected: string, isRight: (value: unknown) => boolean, keys: string][] = [
  ['text', isText, '$schema agent apiKeyHelper language model outputStyle plansDirectory statusLine.command'],
  [
    'true or false',
    isSwitch,
    'alwaysThinkingEnabled autoMemoryEnabled disableAllHooks enableAllProjectMcpServers includeCoAuthoredBy respectGitignore sandbox.enabled spinnerTipsEnabled',
  ],
  ['a number of days', (value) => typeof value === 'number' && value >= 0, 'cleanupPeriodDays'],
  ['an object', isObject, 'attribution env permissions sandbox statusLine'],
  ['a list', Array.isArray, 'permissions.allow permissions.ask permissions.deny'],
  [
    'a list of texts',
    (value) => Array.isArray(value) && value.every(isText),
    'availableModels companyAnnouncements permissions.additionalDirectories',
  ],
  [`one of ${MODES.join(', ')}`, (value) => MODES.includes(String(value)), 'permissions.defaultMode'],
  [
    'an object with true or false for each plugin',
    (value) => isObject(value) && Object.values(value).every((each) => isSwitch(each) || Array.isArray(each)),
    'enabledPlugins',
  ],
  [
    HOOK_GROUPS,
    (value) => Array.isArray(value) && value.every((group) => isHookGroup(group) && 'hooks' in group),
    'hooks.PreToolUse',
  ],
];

export function userSettingsFile({ env, home, join, diskPath }: Machine): string {
  return join(
    env.CLAUDE_CONFIG_DIR ? diskPath('.', env.CLAUDE_CONFIG_DIR) : join(home, '.claude'),
    'settings.json',
  );
}

export function settingsProblems(machine: Machine, hooks: readonly ConfiguredHook[]): Problem[] {
  const problems: Problem[] = [];
  const withOurHooks = hooks.flatMap(({ source }) => source?.file ?? []);
  for (const file of new Set([
    ...SETTINGS_FILES,
    userSettingsFile(machine),
    ...withOurHooks,
    ...MANAGED_FILES,
  ])) {
    const settings = parseObject(machine.readText(machine.diskPath(machine.root, file)).trim()) ?? {};
    const messages = [
      ...(settings.disableAllHooks === true ? ['"disableAllHooks" is on, so no hook runs. Remove it.'] : []),
      ...(settings.allowManagedHooksOnly === true && MANAGED_FILES.includes(file)
        ? ['"allowManagedHooksOnly" is on, so our hooks do not run. Ask your administrator.']
        : []),
      ...(withOurHooks.includes(file) ? wrongTypes(settings) : []),
    ];
    problems.push(...messages.map((message) => ({ file, line: null, message })));
  }
  return problems;
}

function wrongTypes(settings: JsonObject): string[] {
  return TYPES.flatMap(([expected, isRight, keys]) =>
    keys.split(' ').flatMap((key) => {
      const value = key
        .split('.')
        .reduce<unknown>((outer, part) => (isObject(outer) ? outer[part] : undefined), settings);
      return value === undefined || isRight(value)
        ? []
        : `"${key}" is not ${expected}, so Claude Code ignores this file and its hooks. Repair it.`;
    }),
  );
}

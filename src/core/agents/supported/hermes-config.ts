/** Our lines in Hermes's config.yaml, our plugin beside it, and what keeps Hermes from using them. */
import { isObject, objectsIn, parseObject, valueAt, type JsonObject } from '../../json.ts';
import { Refusal } from '../../refusal.ts';
import type { ConfiguredHook, FoundHooks, ListKeys, Machine, SettingsEdit } from '../definition/agent.ts';
import { CLI_COPY, COPY_FOLDER } from '../definition/cli-copy.ts';

export const SKILLS_FOLDER = '.agents/skills';
/** Hermes puts a longer text in a file, and shows the model only its ends. */
export const BRIEFING_CAP = 10_000;
const SKILL_KEYS = ['skills', 'external_dirs'] as const;
const PLUGIN_ID = 'mistake-ledger';

type Hooks = Record<string, { matcher?: string }>;

/** That of the profile which `hermes profile use` has chosen. */
export function configFile({ env, home, join, readText }: Machine): string {
  const folder =
    env.HERMES_HOME || (env.LOCALAPPDATA ? join(env.LOCALAPPDATA, 'hermes') : join(home, '.hermes'));
  const profile = readText(join(folder, 'active_profile')).trim() || 'default';
  return join(folder, profile === 'default' ? '.' : `profiles/${profile}`, 'config.yaml');
}

export function skillLines(vaultFolder: string): string {
  return `skills:\n  external_dirs:\n    - ${JSON.stringify(`${vaultFolder}/${SKILLS_FOLDER}`)}`;
}

export function configLines({ root, hook }: Machine, hooks: Hooks): string {
  const lines = Object.entries(hooks).flatMap(([event, { matcher }]) => [
    `  ${event}:`,
    `    - command: '${hook.shellLine.replaceAll("'", "''")}'`,
    `      timeout: ${hook.timeoutSeconds}`,
    ...(matcher ? [`      matcher: "${matcher}"`] : []),
  ]);
  return ['hooks:', ...lines, skillLines(root)].join('\n');
}

/** Approving the hooks and enabling the plugin are left to the user. */
export function userEdits(machine: Machine, file: string, hooks: Hooks): SettingsEdit[] {
  const { join, version, hermesPlugin } = machine;
  const description = "Adds a workflow's lessons, and warnings, to a tool's result.";
  const plugin = {
    '__init__.py': hermesPlugin,
    'plugin.yaml': `name: ${PLUGIN_ID}\nversion: "${version}"\ndescription: ${description}\n`,
  };
  return [
    configEdit(machine, file, hooks),
    ...Object.entries(plugin).map(([name, text]): SettingsEdit => ({
      file: join(file, '..', 'plugins', PLUGIN_ID, name),
      add: () => text,
      remove: () => '',
      isShared: true,
      cache: join(file, '..', 'plugins', PLUGIN_ID, '__pycache__'),
    })),
  ];
}

function configEdit(machine: Machine, file: string, hooks: Hooks): SettingsEdit {
  const { root, hook, withYamlItem, withoutYamlItems } = machine;
  const lists = [
    ...Object.entries(hooks).map(([event, fields]) => ({
      keys: ['hooks', event] satisfies ListKeys,
      item: { command: hook.shellLine, timeout: hook.timeoutSeconds, ...fields },
      isOurs: (each: unknown): boolean => isObject(each) && namesThisVault(machine, each.command),
      isCurrent: (each: unknown): boolean =>
        isObject(each) && each.command === hook.shellLine && each.matcher === fields.matcher,
    })),
    {
      keys: SKILL_KEYS,
      item: `${root}/${SKILLS_FOLDER}`,
      isOurs: isOurSkills(machine, file),
      isCurrent: isOurSkills(machine, file),
    },
  ];
  const checked = (edited: string | null, keys: ListKeys): string => {
    if (edited !== null) return edited;
    throw new Refusal(
      `"${keys.join('.')}" in ${file} is no plain list, so it cannot be edited safely. Make it one, or edit it by hand: "mistake-ledger connect hermes" prints the lines.`,
    );
  };
  return {
    file,
    add: (yaml) =>
      lists.reduce((text, { keys, item, isOurs, isCurrent }) => {
        if (listAt(parseConfig(machine, file, text), keys).some(isCurrent)) return text;
        return checked(withYamlItem(checked(withoutYamlItems(text, keys, isOurs), keys), keys, item), keys);
      }, yaml),
    remove: (yaml) =>
      lists.reduceRight(
        (text, { keys, isOurs }) => checked(withoutYamlItems(text, keys, isOurs), keys),
        yaml,
      ),
  };
}

export function readConfig(machine: Machine, file: string, yaml: string): FoundHooks {
  const { root, env, join, hook } = machine;
  const config = parseConfig(machine, file, yaml);
  // The file has the hooks of all the user's vaults, and `doctor` must run only this vault's.
  const hooks = Object.entries(isObject(config.hooks) ? config.hooks : {}).flatMap(([event, handlers]) =>
    objectsIn(handlers).flatMap(({ command, matcher }) =>
      hook.isOurs(command) && (namesThisVault(machine, command) || !command.includes(' --vault '))
        ? { event, matcher, command }
        : [],
    ),
  );

  const acceptsAll = isOn(config.hooks_auto_accept) || isOn(env.HERMES_ACCEPT_HOOKS);
  const unapproved = acceptsAll ? [] : withoutApproval(machine, file, hooks);
  const spill = (key: string): unknown => valueAt(config, ['hooks', 'output_spill', key]);
  const spillsAt = spill('enabled') === false ? 0 : Number(spill('max_chars'));
  const faults = [
    ...lostVaults(machine, config).map(
      (folder) =>
        `The hooks for ${folder} fail, since no connected vault is there. If it was moved, run "mistake-ledger connect hermes" in it. Then remove any lines that still name that folder.`,
    ),
    !listAt(config, SKILL_KEYS).some(isOurSkills(machine, file)) &&
      `"skills.external_dirs" lacks ${join(root, SKILLS_FOLDER)}, so the skill is not loaded. Add it.`,
    unapproved.length > 0 &&
      `Hermes skips a hook until you approve it, and these are not approved: ${unapproved.join(', ')}. Start "hermes" in a terminal, and answer "y" for each.`,
    isOn(env.HERMES_SAFE_MODE) && 'HERMES_SAFE_MODE is on, so no hook runs. Unset it.',
    spillsAt > 0 &&
      spillsAt < BRIEFING_CAP &&
      `"hooks.output_spill.max_chars" is under ${BRIEFING_CAP}, so Hermes may cut a briefing short. Raise it.`,
  ];
  return { hooks, problems: faults.flatMap((message) => (message ? { file, line: null, message } : [])) };
}

/** The other folders whose copy of the CLI our hooks would run, if it were still there. */
function lostVaults({ root, hook, join, readText }: Machine, config: JsonObject): string[] {
  const named = Object.values(isObject(config.hooks) ? config.hooks : {})
    .flatMap(objectsIn)
    .flatMap(({ command }) =>
      hook.isOurs(command) && command.includes(COPY_FOLDER)
        ? (/ --vault (["'])(.+)\1$/.exec(command)?.[2]?.replaceAll("'\\''", "'") ?? [])
        : [],
    );
  return [...new Set(named)].filter((folder) => folder !== root && readText(join(folder, CLI_COPY)) === '');
}

function parseConfig({ parseYaml }: Machine, file: string, yaml: string): JsonObject {
  // Hermes ends a line there and our parser does not, so the two would see different settings.
  if (/\r(?!\n)/.test(yaml))
    throw new Refusal(
      `${file} has lines that end in a carriage return alone. Save it with LF or CRLF line ends.`,
    );
  try {
    const config = parseYaml(yaml) ?? {};
    if (isObject(config)) return config;
  } catch {
    // The parser's message may quote a secret.
  }
  throw new Refusal(`${file} is not valid YAML. Repair it. A key such as "hooks" may appear only once.`);
}

function listAt(config: JsonObject, keys: ListKeys): unknown[] {
  return [valueAt(config, keys)].flat();
}

function namesThisVault({ root, hook }: Machine, command: unknown): boolean {
  const bare = (text: string): string => text.replace(/["'\\]/g, '');
  return hook.isOurs(command) && bare(command).endsWith(bare(` --vault ${root}`));
}

function isOurSkills({ root, join, diskPath }: Machine, file: string): (folder: unknown) => boolean {
  return (folder) =>
    typeof folder === 'string' && diskPath(join(file, '..'), folder) === diskPath(root, SKILLS_FOLDER);
}

function isOn(setting: unknown): boolean {
  return setting === true || (typeof setting === 'string' && /^(?:1|true|yes|on)$/i.test(setting.trim()));
}

/** The events of these hooks that the user has not approved. An approval is for one event and one exact command. */
function withoutApproval(
  { join, readText }: Machine,
  file: string,
  hooks: readonly ConfiguredHook[],
): string[] {
  const approvals = objectsIn(
    parseObject(readText(join(file, '..', 'shell-hooks-allowlist.json')))?.approvals,
  );
  return hooks
    .filter(
      ({ event, command }) => !approvals.some((each) => each.event === event && each.command === command),
    )
    .map(({ event }) => event);
}

/** Adds a role's rules, the fleet's state, incidents, messages and tasks to a briefing. It marks no message as read. */
import { loadFleetFile, roleName, type FleetFile } from '../fleet/files.ts';
import { loadInbox, messagesFor } from '../fleet/inbox.ts';
import { loadIncidents } from '../fleet/incidents.ts';
import { claimableTasks } from '../fleet/tasks.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { sourceWords } from '../lessons/catalog/provenance.ts';
import { scan } from '../markdown/scan.ts';
import { notSecretIn, redact } from '../text/secrets.ts';
import { countOf, oneLine } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { brief, COMMAND, type Briefing, type BriefingRequest, type RoleParts } from './briefing.ts';
import type { BriefingPart } from './fit.ts';

function part(heading: string, texts: readonly string[], noun: string, where: string): BriefingPart {
  return {
    heading,
    items: texts.map((text) => ({ text })),
    rest: (count) => `${countOf(count, `more ${noun}`)} left out: ${where}.`,
  };
}

/** Splits a note into the pieces that a briefing never cuts: paragraphs, bullets and code blocks. */
function paragraphs(text: string): string[] {
  const found: string[][] = [[]];
  let isInFence = false;
  for (const line of scan(redact(text)).lines) {
    if (line.kind === 'frontmatter') continue;
    const isBlank = line.text.trim() === '';
    if (!isInFence && (isBlank || /^[-*] /.test(line.text))) found.push([]);
    if (isInFence || !isBlank) found.at(-1)?.push(line.text);
    if (line.kind === 'fence') isInFence = !isInFence;
  }
  return found.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
}

function freeText(heading: string, { file, items }: FleetFile<string>): BriefingPart {
  return {
    ...part(heading, items, 'paragraph', `read ${file}`),
    isProse: true,
    notSecret: notSecretIn(items.join('\n')),
  };
}

export async function briefRole(
  vault: VaultAccess,
  catalog: Catalog,
  request: BriefingRequest,
): Promise<Briefing> {
  const role = request.role?.trim();
  const parts = role ? await roleParts(vault, catalog, role, request.command) : undefined;
  return brief(vault, catalog, { ...request, role }, parts);
}

async function roleParts(
  vault: VaultAccess,
  catalog: Catalog,
  typed: string,
  command = COMMAND,
): Promise<RoleParts> {
  const role = roleName(typed, 'role');
  const rules = await loadFleetFile(vault, `rules/${role}.md`, paragraphs);
  const state = await loadFleetFile(vault, 'state.md', paragraphs);
  const [incidents, inbox, tasks] = [
    await loadIncidents(vault),
    await loadInbox(vault),
    await claimableTasks(vault, role),
  ];

  // Once an incident has a recorded lesson, that lesson's scope and retirement decide who reads the rule.
  const taught = new Set(catalog.lessons.filter(({ status }) => status !== 'draft').flatMap(sourceWords));
  const permanent = incidents.items
    .filter(({ id, permanent_rule }) => permanent_rule !== '' && !taught.has(id.toLowerCase()))
    .map(({ id, permanent_rule }) => `- [${id}] ${oneLine(permanent_rule)}`);
  const unread = messagesFor(inbox, role)
    .filter((message) => message.unread)
    .map(({ n, time, from, pri, msg, need }) =>
      oneLine(`- #${n} ${time} from ${from} (${pri}): ${msg}${need ? ` Need: ${need}` : ''}`),
    );
  const markRead = `${command} inbox read --for ${role} --upto ${inbox.messages.at(-1)?.n ?? 0}`;
  const open = tasks.items.map(({ id, priority, status, what }) =>
    oneLine(`- [${id}] priority ${priority ?? 'none'}, ${status || 'open'}: ${what}`),
  );
  const problems = [rules, state, incidents, inbox, tasks].flatMap((loaded) => loaded.problems);

  return {
    before: [freeText(`# Rules for ${role}`, rules), freeText('# Current state', state)],
    after: [
      {
        ...part('# Permanent rules from incidents', permanent, 'permanent rule', `read ${incidents.file}`),
        notSecret: incidents.items.map(({ not_a_secret }) => not_a_secret).join(' '),
      },
      part(
        `# Unread messages\nOnce you have dealt with them all: ${markRead}`,
        unread,
        'unread message',
        `run ${command} inbox list --for ${role}`,
      ),
      part('# Claimable tasks', open, 'task', `read ${tasks.file}`),
      part(
        '# Faults in the fleet files',
        problems.map(({ file, line, message }) => `- ${file}:${line ?? 1} ${message}`),
        'fault',
        'look at the fleet files',
      ),
    ],
  };
}

/** The checks of `doctor` that need only the vault's own files. */
import { briefFolder } from '../briefing/folder.ts';
import { workflowLabel } from '../lessons/catalog/workflows.ts';
import { readFrontmatter } from '../markdown/frontmatter.ts';
import { messageOf, type Problem } from '../refusal.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Agent } from './definition/agent.ts';
import { sizeFor } from './definition/protocol.ts';
import { SKILL_NAME, skillPath } from './skill.ts';
import { AGENTS } from './supported/index.ts';

const LONGEST_DESCRIPTION = 1024;

/** Reports each skill file that is invalid, and each that a connected agent lacks. */
export async function skillProblems(vault: VaultAccess, connected: readonly Agent[]): Promise<Problem[]> {
  const problems = new Map<string, Problem>();
  for (const agent of new Set([...connected, ...AGENTS])) {
    const file = skillPath(agent);
    const message = await vault.files.read(file).then((text) => {
      const fault =
        text === null ? connected.includes(agent) && 'The skill is missing.' : skillFault(vault, text);
      return fault && `${fault} "mistake-ledger connect ${agent.id} --force" writes it anew.`;
    }, messageOf);
    if (message && !problems.has(file)) problems.set(file, { file, line: null, message });
  }
  return [...problems.values()];
}

function skillFault({ parseYaml }: VaultAccess, text: string): string | null {
  const invalid = (cause: string): string => `The skill is invalid. ${cause}`;
  const frontmatter = readFrontmatter(text, parseYaml);
  if (frontmatter.state === 'absent') return invalid('It has no frontmatter.');
  if (frontmatter.state === 'invalid') return invalid(frontmatter.message);
  const { name, description } = frontmatter.data;
  if (name !== SKILL_NAME) return invalid(`Its "name" must be ${SKILL_NAME}, as its folder's is.`);
  if (
    typeof description !== 'string' ||
    description.trim() === '' ||
    description.length > LONGEST_DESCRIPTION
  )
    return invalid(`It needs a "description" of 1 to ${LONGEST_DESCRIPTION} characters.`);
  return null;
}

/** The workflows whose lessons do not all fit the budget, or the cap of a connected agent. */
export async function briefingProblems(
  vault: VaultAccess,
  workflows: readonly string[],
  connected: readonly Agent[],
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const workflow of new Set(['', ...workflows])) {
    const { text, budget, omitted } = await briefFolder(vault, { workflow });
    const tight = connected.find(({ hooks }) => sizeFor(hooks, text) > hooks.briefingCap);
    const over = tight
      ? `${tight.name}'s cap of ${tight.hooks.briefingCap}, so its hook leaves lessons out. Retire or merge some.`
      : omitted.length > 0 &&
        `its cap of ${budget} characters, and leaves out ${countOf(omitted.length, 'lesson')}. Retire or merge some, or raise the budget.`;
    if (over)
      problems.push({
        file: '',
        line: null,
        message: `The briefing for "${workflowLabel(workflow)}" is over ${over}`,
      });
  }
  return problems;
}

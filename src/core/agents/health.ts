/** The checks of `doctor` that need only the vault's own files. */
import { briefFolder } from '../briefing/folder.ts';
import { workflowLabel } from '../lessons/catalog/workflows.ts';
import { readFrontmatter } from '../markdown/frontmatter.ts';
import { messageOf, type Problem } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Agent } from './definition/agent.ts';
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

/** The workflows for which the budget is too small for even one lesson. That not all of them fit is no fault. */
export async function briefingProblems(vault: VaultAccess, workflows: readonly string[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const workflow of new Set(['', ...workflows])) {
    const { budget, included, omitted } = await briefFolder(vault, { workflow });
    const message = `No lesson of "${workflowLabel(workflow)}" fits in a briefing of ${budget} characters. Raise the "Briefing budget" setting.`;
    if (included.length === 0 && omitted.length > 0) problems.push({ file: '', line: null, message });
  }
  return problems;
}

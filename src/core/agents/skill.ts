/** The skill that teaches an agent to use the ledger. It is only text, so the plugin may write it. */
import { scan } from '../markdown/scan.ts';
import { appendBlock } from '../markdown/splice.ts';
import type { Settings } from '../settings/settings.ts';
import { shortHash } from '../text/hash.ts';
import type { Edit } from '../vault/edits.ts';
import type { Agent } from './definition/agent.ts';

export const SKILL_NAME = 'mistake-ledger';
const CHECKSUM = /^metadata:\n {2}checksum: "(\w+)"\n/m;

export function skillPath(agent: Agent): string {
  return `${agent.skillsFolder}/${SKILL_NAME}/SKILL.md`;
}

/**
 * The description's first sentence is short, because some agents show only 60 characters of it. The checksum lets
 * us tell later whether the user has edited the file.
 */
export function skillText({ ledgerFile, draftsFile }: Settings): string {
  const head = `---
name: ${SKILL_NAME}
description: Read lessons before a run, and record mistakes after one. Use at the start of any task in this vault, and whenever you are corrected or something goes wrong.
`;
  const body = `---

# Mistake Ledger

The command is \`mistake-ledger\`. If it is not installed, use the command that came with your lessons, or \`node .mistake-ledger/bin/mistake-ledger.cjs\` from the vault's top folder. If none can be run, read and edit the Markdown: that is enough.

## Before a run

Where hooks are connected, lessons come by themselves: at the start, with a request that they match, and when you first work in a folder. Follow them, and name each one that you apply by its id.

If none came, or to look for more, run \`mistake-ledger brief --workflow FOLDER --task "TASK"\`. Or read ${ledgerFile} and any other lesson file in the folder that you work in and in each folder above it. Skip retired entries and ${draftsFile}.

## When something goes wrong

1. Repair it first.
2. If a lesson covers it, run \`mistake-ledger again ID\`, with \`--workflow FOLDER\` or \`--date DAY\` if it happened elsewhere or earlier. Or add \`**Seen again:** DATE: note\` to that entry.
3. Otherwise find the cause and test the fix. Being told so is no proof: you need a test, an output or a file.
4. With proof, add the entry below to the folder's ${ledgerFile}. Without, add what you know to ${draftsFile} beside it. \`mistake-ledger add --help\` does either, and its \`--workflow\` counts from the vault's top folder. It then shows the nearest lessons: if one is the same mistake, run the command under it.

\`\`\`markdown
## YYYY-MM-DD: The mistake in a few words

**Task:** What you were asked to do.

**What went wrong:** What was seen.

**Confirmed cause:** Why it happened.

**Verified fix:** What to do, as an instruction.

**When this applies:** Which runs.

**Recheck or retire:** A date, or a [[note]] whose change outdates it.

**Evidence:** The proof.
\`\`\`

## When asked to tend the lessons

- \`mistake-ledger review\` says why a mistake came back, and \`usage ID\` how its lesson was used. If it never arrived, widen it with \`move ID --workflow FOLDER\`. If it was not named, sharpen it with \`edit ID --applies "WHEN"\`, or use \`add-guard\`. If it was named and failed, \`edit ID --fix\` needs new proof. Leave a rule alone, and a lesson whose last change is still unconfirmed.
- Last, since an edit undoes a verdict, run \`mistake-ledger review --candidates\`, and answer each pair with the \`judge\` line above it, fingerprint included. Say \`same --reason "WHY"\` only if the cause is the same and one rule would prevent both. A shared topic or symptom is \`different\`.

## Limits

Keep out credentials, personal data and passing tastes. Never delete an entry. Confirming, merging and promoting are for a person. If a guard blocks you, do what its lesson says instead of working around it.
`;
  return `${head}metadata:\n  checksum: "${shortHash(head + body)}"\n${body}`;
}

/** Whether the user has changed a skill file since we wrote it, in whichever version. */
export function isEditedSkill(text: string): boolean {
  const plain = text.replace(/^\ufeff/, '').replace(/\r\n/g, '\n');
  return CHECKSUM.exec(plain)?.[1] !== shortHash(plain.replace(CHECKSUM, ''));
}

/** Writes the skill. A file that the user has edited is kept unless `overwrite` is set. */
export function skillEdit(settings: Settings, agent: Agent, overwrite: boolean): Edit {
  return {
    path: skillPath(agent),
    change: (text) => (text !== null && isEditedSkill(text) && !overwrite ? null : skillText(settings)),
  };
}

export function instructionLines({ ledgerFile, draftsFile }: Settings): string[] {
  return [
    `- At the start of a task, read ${ledgerFile} in its folder and those above, and say which lesson you apply.`,
    `- When you are corrected, note it at once in that folder's ${draftsFile}.`,
    `- Once the cause and the fix are verified, record it in ${ledgerFile}, as the ${SKILL_NAME} skill shows.`,
  ];
}

/**
 * Adds the instruction lines under a heading of their own, so that they are not read as lessons of the
 * section above.
 */
export function instructionsEdit(settings: Settings, path: string): Edit {
  const heading = '## Mistake Ledger';
  return {
    path,
    change: (text) =>
      text?.split('\n').some((line) => line.trim() === heading)
        ? null
        : appendBlock(scan(text ?? ''), [heading, '', ...instructionLines(settings)]),
  };
}

import { vaultPath } from '../files/paths.ts';
import { unescapeHeading } from '../lessons/entries/escape.ts';
import { withoutComments } from '../markdown/comments.ts';
import { readFrontmatter } from '../markdown/frontmatter.ts';
import { scan } from '../markdown/scan.ts';
import { linesIn, sectionTree, trimRange, type LineRange } from '../markdown/sections.ts';
import { Refusal } from '../refusal.ts';
import { refuseIgnored } from '../settings/ignored-paths.ts';
import { notSecretIn, redact, redactLines, type NotSecret } from '../text/secrets.ts';
import { sameWords } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling } from '../vault/walk.ts';
import { frontmatterFaults } from './tutorial.ts';

export interface Tutorial {
  file: string;
  frontmatter: Record<string, unknown>;
  /** The Markdown, without the frontmatter and without a first heading that only repeats the title. */
  body: string;
  sections: { title: string; markdown: string }[];
}

/** Reads a tutorial for export. Refuses faulty frontmatter, leaves out comments and masks secrets. */
export async function loadTutorial(vault: VaultAccess, typed: string): Promise<Tutorial> {
  const file = await existingSpelling(vault.files, vaultPath(typed, 'file'));
  refuseIgnored(vault.settings, file);
  const text = await vault.files.read(file);
  if (text === null) throw new Refusal(`There is no file ${file} in the vault.`);

  const frontmatter = readFrontmatter(text, vault.parseYaml);
  const faults = frontmatterFaults(scan(text), frontmatter);
  if (frontmatter.state !== 'valid' || faults.length > 0) {
    throw new Refusal(faults.map(({ line, message }) => `${file}:${line}: ${message}`).join('\n'));
  }
  try {
    JSON.stringify(frontmatter.data);
  } catch {
    throw new Refusal(`${file}:1: A property holds itself through a YAML alias. Write its value out.`);
  }
  const notSecret = notSecretIn(text);
  const outline = scan(redactLines(withoutComments(text), notSecret));
  const markdown = (range: LineRange): string => linesIn(outline, trimRange(outline, range)).join('\n');
  const root = sectionTree(outline);
  const [first] = root.children;
  const isTitled =
    first?.level === 1 &&
    markdown(root.body) === '' &&
    sameWords(unescapeHeading(first.title), String(frontmatter.data.title));
  return {
    file,
    frontmatter: JSON.parse(JSON.stringify(frontmatter.data), (name, value) =>
      maskProperty(name, value, notSecret),
    ) as Tutorial['frontmatter'],
    body: markdown({ start: isTitled ? first.body.start : 0, end: root.end }),
    sections: root.children
      .flatMap((section) => (section.level === 1 ? section.children : section))
      .map(({ title, body, end }) => ({ title, markdown: markdown({ start: body.start, end }) })),
  };
}

/** A property's name is its value's label. */
function maskProperty(name: string, value: unknown, notSecret: NotSecret): unknown {
  const label = `${redact(name)}: `;
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const masked = redact(`${label}${value}`, notSecret).slice(label.length);
  return masked === String(value) ? value : masked;
}

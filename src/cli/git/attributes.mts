/** The lines of an attributes file that send our files to the merge driver. */
import { folderOf, joinPath, nameOf } from '../../core/files/paths.ts';
import { namedRule } from '../../core/lessons/catalog/lesson-files.ts';
import { fileRules } from '../../core/lessons/formats/file-names.ts';
import { eventLogFile, heartbeatFile, memoryFolder } from '../../core/logs/log-files.ts';
import { scan } from '../../core/markdown/scan.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { kindOf } from '../../core/sync/file-kinds.ts';

/** A name as a pattern that matches only itself. A space would end the pattern. */
function literal(name: string): string {
  return name.replace(/[\\*?[#!"]/g, '\\$&').replace(/\s/g, '[[:space:]]');
}

/** From the vault's folder. `lessonFiles` add their own spellings, since git's patterns heed letter case. */
export function ourPatterns(settings: Settings, lessonFiles: readonly string[]): string[] {
  const rules = fileRules(settings);
  const names = rules.flatMap(({ names: own }) => own.filter((name) => typeof name === 'string'));
  const named = lessonFiles.filter((path) => namedRule(settings, nameOf(path)));
  const anywhere = new Set([...names, 'LESSONS.md', ...named.map(nameOf)]);
  // Another file that is called like a topic file or a source is not ours.
  const placed = lessonFiles.filter((path) => !anywhere.has(nameOf(path)));
  // Where every note is read, one line also covers those that are written later.
  const patternOf = (path: string): string =>
    path.endsWith('.md') && kindOf(settings, joinPath(folderOf(path), 'any.md'))
      ? joinPath(literal(folderOf(path)), '*.md')
      : literal(path);
  const fleet = (name: string): string => joinPath(literal(settings.fleetFolder), name);
  return [
    ...[...anywhere].sort().map((name) => `**/${literal(name)}`),
    ...new Set(placed.map(patternOf)),
    literal(heartbeatFile(settings)),
    eventLogFile({ ...settings, logsFolder: literal(settings.logsFolder) }, '[0-9][0-9][0-9][0-9]'),
    `${literal(memoryFolder(settings))}/*.md`,
    ...['inbox.md', 'incidents.md', 'tasks.md', 'state.md', 'rules/*.md'].map(fleet),
  ];
}

export function attributeLines(driver: string, prefix: string, patterns: readonly string[]): string[] {
  return patterns.map((pattern) => `/${literal(prefix)}${pattern} merge=${driver}`);
}

/** The file with these as the driver's only lines, in the place of its old ones. Every other line stays. */
export function withLines(text: string | null, driver: string, lines: readonly string[]): string {
  const { eol } = scan(text ?? '');
  const old = text?.match(/.*(?:\r?\n|$)/g)?.filter(Boolean) ?? [];
  const isOurs = (line: string): boolean => line.trimEnd().endsWith(` merge=${driver}`);
  const at = old.some(isOurs) ? old.findIndex(isOurs) : old.length;
  const [above, below] = [old.slice(0, at).join(''), old.slice(at).filter((line) => !isOurs(line))];
  const lineEnd = lines.length > 0 && /[^\n]$/.test(above) ? eol : '';
  return above + lineEnd + lines.map((line) => line + eol).join('') + below.join('');
}

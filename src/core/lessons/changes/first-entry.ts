/** The first lesson of a file for which a person chose a section or a shape, and so has no neighbour to be like. */
import { findSection } from '../../markdown/sections.ts';
import { appendBlock } from '../../markdown/splice.ts';
import type { SourceSetting } from '../../settings/sources.ts';
import { sameWords } from '../../text/sentences.ts';
import { escapeHeading } from '../entries/escape.ts';
import type { LessonFormat } from '../entries/format.ts';
import { addToSection, fieldBlocks, itemLines, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';
import { FALLBACK_FORMAT } from '../formats/index.ts';

export function firstEntryFormat({
  section: title,
  as,
}: Pick<SourceSetting, 'section' | 'as'>): LessonFormat {
  const write: LessonFormat['write'] = ({ outline, root }, { values, day }) => {
    const section = title === undefined ? null : findSection(root, (each) => sameWords(each.title, title));
    const level = title === undefined ? 2 : (section?.level ?? 2) + 1;
    const lines =
      as === 'bullets' || level > 6
        ? itemLines('-', values.title, values.fix ?? '', { ...without(values, 'fix'), date: day })
        : spaced([
            [`${'#'.repeat(level)} ${day}: ${escapeHeading(values.title)}`],
            ...fieldBlocks(without(values, 'date'), PARAGRAPH),
          ]);
    return title === undefined
      ? appendBlock(outline, lines)
      : addToSection(outline, section, `## ${title}`, lines);
  };
  return { ...FALLBACK_FORMAT, write };
}

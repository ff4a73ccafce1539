import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { rulesFrom, sourcesOf } from '../../core/lessons/catalog/provenance.ts';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import type { FieldKey } from '../../core/lessons/fields.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { defineVerb } from '../arguments/verb.mts';
import type { TableRow } from '../terminal/text.mts';
import { fileAndLine, lessonLine, problemLine, titleOf } from '../terminal/wording.mts';

const SHOWN_ABOVE: readonly (FieldKey | null)[] = ['id', 'status', 'retired'];

export const show = defineVerb({
  name: 'show',
  positionals: ['ID'],
  summary: 'Show every field of a lesson, and the rules or lessons linked to it',
  example: 'show k3v7q2m5xa',
  async run({ vault, args: [id = ''] }) {
    const catalog = await loadCatalog(vault);
    const lesson = findLesson(catalog, id);
    const fields = lesson.fields.filter(({ key }) => !SHOWN_ABOVE.includes(key));
    const rows = [
      ...row('Id', lesson.id),
      ...row('Status', statusOf(lesson)),
      ...row('Workflow', workflowLabel(lesson.workflow)),
      ...row('File', fileAndLine(lesson)),
      ...(lesson.aliases ?? []).flatMap(({ file }) => row('Linked as', file)),
      ...row('Date', fields.some(({ key }) => key === 'date') ? null : (lesson.date ?? lesson.month)),
      ...row('Text', lesson.text),
      ...fields.flatMap(({ label, value }) => row(label, value)),
      ...sourcesOf(catalog, lesson).flatMap((source) => row('Source lesson', lessonLine(source))),
      ...rulesFrom(catalog, lesson).flatMap((rule) => row('Led to rule', lessonLine(rule))),
    ];
    return {
      json: lessonJson(lesson),
      text: [[[{ text: titleOf(lesson), tone: 'strong' }]], '', rows],
      messages: lesson.warnings.map((message) =>
        problemLine({ file: lesson.file, line: lesson.line, message }),
      ),
    };
  },
});

function row(label: string, value: string | null): TableRow[] {
  return value ? [[{ text: label, tone: 'faint' }, value]] : [];
}

function statusOf({ status, retired }: Lesson): string {
  const dated = retired?.date ? `${status} ${retired.date}` : status;
  return retired?.note ? `${dated}: ${retired.note}` : dated;
}

import fs from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { findCorrections, type Correction } from '../../core/agents/corrections/find.ts';
import { decode } from '../../core/files/decode.ts';
import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { countOf } from '../../core/text/sentences.ts';
import { defineVerb } from '../arguments/verb.mts';
import { explainFileErrors } from '../disk/file-errors.mts';
import type { Block } from '../terminal/text.mts';
import { fileAndLine, lessonLine, problemLine } from '../terminal/wording.mts';

/** The conversation, in the folder that OpenClaw exports. */
const OPENCLAW_EVENTS = 'events.jsonl';
const EXPORT_FIRST =
  'This is a SQLite database. Export the conversation with "hermes sessions export chats.jsonl" or "openclaw sessions export-trajectory --session-key KEY", and name what that writes.';

export const corrections = defineVerb({
  name: 'corrections',
  positionals: ['TRANSCRIPT...'],
  summary: 'Find where an agent conceded a mistake, and whether a lesson covers it',
  example: 'corrections ~/.claude/projects/my-vault/*.jsonl',
  async run({ vault, root, args }) {
    const catalog = await loadCatalog(vault);
    const found: Correction[] = [];
    const problems = [...catalog.problems];
    for (const file of new Set(args)) {
      const lines = await linesOf(root, file);
      try {
        const result = await findCorrections(vault, catalog, file, lines);
        found.push(...result.corrections);
        problems.push(...result.problems);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push({ file, line: null, message: error.message });
      }
    }
    const open = found.filter(({ lesson }) => lesson === null).length;
    return {
      json: found.map((each) => ({ ...each, lesson: each.lesson && lessonJson(each.lesson) })),
      text: [
        ...found.flatMap(describe),
        found.length === 0
          ? 'No corrections found.'
          : `${countOf(found.length, 'correction')}, ${open} not recorded.`,
      ],
      messages: problems.map(problemLine),
    };
  },
});

/** A transcript mostly lies outside the vault, so it is looked for in the current folder first, then in the vault. */
function linesOf(root: string, file: string): Promise<AsyncIterable<string>> {
  return explainFileErrors('read', file, () => {
    const diskPath = [resolve(file), resolve(root, file)]
      .flatMap((each) => [resolve(each, OPENCLAW_EVENTS), each])
      .find((each) => fs.existsSync(each));
    if (diskPath === undefined || !fs.statSync(diskPath).isFile())
      throw new Refusal(
        `${file} is not a file. Name an agent's .jsonl file, the folder that OpenClaw exported, or a plain-text transcript.`,
      );
    return readLines(file, fs.openSync(diskPath, 'r'));
  });
}

async function* readLines(file: string, fd: number): AsyncGenerator<string> {
  // Node would replace bytes that are not UTF-8. Latin-1 carries each line's bytes to `decode` unchanged.
  const input = fs.createReadStream(file, { fd, encoding: 'latin1' });
  let isFirst = true;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (isFirst && line.startsWith('SQLite format 3\0')) throw new Refusal(EXPORT_FIRST);
    isFirst = false;
    yield decode(file, Buffer.from(line, 'latin1'));
  }
}

function describe(found: Correction): Block[] {
  const { correction, admission, lesson } = found;
  return [
    [[{ text: fileAndLine(found), tone: 'strong' }]],
    [
      ['', 'User', correction ?? { text: 'nothing before it', tone: 'faint' }],
      ['', 'Agent', admission],
      ['', 'Lesson', lesson ? lessonLine(lesson) : { text: 'not recorded', tone: 'notice' }],
    ],
    '',
  ];
}

import { describe, expect, it } from 'vitest';
import { countAnswer, countUsage } from '../../../src/core/agents/count-usage.ts';
import { passedWords } from '../../../src/core/agents/mentions.ts';
import { roundsIn } from '../../../src/core/agents/rounds.ts';

const [A, B] = ['aaaaaaaaa1', 'bbbbbbbbb2'];
const START = { turn: { isNewRun: true, startsEmpty: true } };
const prompt = (isCorrected = false) => ({ turn: { isNewRun: false, startsEmpty: false, isCorrected } });
const giving = (ids, titled = []) => ({
  given: {
    lessons: ids.map((id) => ({ id, key: `key-${id}`, size: 100 })),
    titled,
    size: 50 + 100 * ids.length,
  },
});
const said = (text, calls = '', at?) => ({ text, calls, at });
const lines = (counted) =>
  counted.map(({ event, ids, isLate }) => [event, ...ids, isLate ? 'late' : []].flat().join(' '));

/** One run, whose clock goes on a minute with each event. */
function startRun(first = giving([A, B])) {
  const notes = [];
  const notebook = { read: () => [...notes], add: (note) => notes.slice(0, notes.push(note) - 1) };
  const run = {
    notes,
    notebook,
    time: new Date(2026, 2, 14, 12).getTime(),
    tick: () => new Date((run.time += 60_000)),
    count: (usage) => countUsage(notebook, usage, run.tick()),
    event: (usage) => lines(run.count(usage)),
    answer: (...rounds) => lines(countAnswer(notebook, () => ({ rounds }), run.tick())),
  };
  run.count({ ...START, ...first });
  return run;
}

it('counts a lesson as delivered once in a run, at the size of what is new', () => {
  const { count, event } = startRun(giving([A]));
  expect(count({ ...prompt(), ...giving([A, B]) })).toEqual([
    { event: 'delivered', ids: [B], keys: [`key-${B}`], size: 150 },
  ]);
  expect(event({ ...prompt(), ...giving([A, B]) })).toEqual([]);
  expect(event({ ...START, ...giving([A]) })).toEqual(['watched', `delivered ${A}`]);
});

it('notes nothing for a turn that brings nothing new', () => {
  const { event, notes } = startRun();
  event({ ...prompt(), ...giving([A, B]) });
  expect(notes).toHaveLength(1);
});

it('watches once a day, with the lessons that the run holds', () => {
  const run = startRun(giving([A]));
  run.event({ blocked: [B], cited: [B] });
  run.time += 24 * 3600_000;
  expect(run.event(prompt())[0].split(' ').sort()).toEqual([A, B, 'watched']);
  expect(run.event(prompt())).toEqual([]);
});

it('carries how far each lesson got into a new day, also in the middle of a turn', () => {
  const run = startRun();
  run.answer(said(B));
  run.time += 24 * 3600_000;
  expect(run.count({})).toEqual([{ event: 'watched', ids: [A, B], stages: 'un' }]);
});

it('does not watch a run that had lessons before recording began', () => {
  const { event, notes } = startRun();
  notes.length = 0;
  expect(event({ ...prompt(), ...giving([B]) })).toEqual([`delivered ${B}`]);
  expect(event(prompt())).toEqual([]);
});

it('counts every block, and lets the run name the lessons that a message had room for', () => {
  const { event, answer } = startRun(giving([]));
  for (let times = 0; times < 2; times++)
    expect(event({ blocked: [A, B], cited: [A] })).toEqual([`blocked ${A} ${B}`]);
  expect(answer(said(`${A} ${B}`))).toEqual([`answered ${A}`, `named ${A}`]);
});

it('counts only blocks and warnings when no note can be kept', () => {
  const notebook = { read: () => [], add: () => null };
  expect(lines(countUsage(notebook, { ...START, ...giving([A]), warned: [B] }, new Date()))).toEqual([
    `warned ${B}`,
  ]);
});

it('leaves out what another hook has noted meanwhile', () => {
  const { notebook, event, tick } = startRun(giving([]));
  const stale = notebook.read();
  event(giving([A]));
  expect(lines(countUsage({ ...notebook, read: () => stale }, giving([A, B]), tick()))).toEqual([
    `delivered ${B}`,
  ]);
});

it('counts an answer and a naming once each, and no answer without words', () => {
  const { answer } = startRun(giving([A]));
  expect(answer(said(' \n'))).toEqual([]);
  expect([answer(said('Done.')), answer(said('Done.'))]).toEqual([[`answered ${A}`], []]);
  expect([answer(said(A)), answer(said(A))]).toEqual([[`named ${A}`], []]);
});

it.each([
  [`[${A}].`, true],
  [`_${A.toUpperCase()}_`, true],
  [`教訓${A}に従う`, true],
  [`${A}0`, false],
  [`x${A}`, false],
])('takes %s for a naming: %s', (text, isNamed) => {
  expect(startRun().answer(said(text)).includes(`named ${A}`)).toBe(isNamed);
});

it('counts a lesson that was only a title when it is named, and not before', () => {
  const { answer } = startRun(giving([], [A]));
  expect(answer(said('Done.'))).toEqual([]);
  expect(answer(said(A))).toEqual([`answered ${A}`, `named ${A}`]);
});

it('passes over what was written before the run had the lesson', () => {
  const { answer, time } = startRun(giving([A]));
  expect(answer(said(A, '', time - 1), said('Done.'))).toEqual([`answered ${A}`]);
});

describe('late', () => {
  it('is all that comes of a correction, through a compaction, until the next prompt', () => {
    const { event, answer } = startRun(giving([A]));
    event(prompt(true));
    expect(event({ turn: { isNewRun: false, startsEmpty: true }, ...giving([B]) })).toEqual([
      `delivered ${B} late`,
    ]);
    expect(answer(said('Sorry.')).every((line) => line.endsWith('late'))).toBe(true);
    event(prompt());
    expect(answer(said(`${A} ${B}`))).toEqual([`named ${A}`, `named ${B} late`]);
  });

  it('is not what was said in a turn that the user broke off to correct', () => {
    const { event, answer, time } = startRun();
    event(prompt(true));
    expect(answer(said(A, '', time + 1), said(B))).toEqual([
      `answered ${A} ${B}`,
      `named ${A}`,
      `named ${B} late`,
    ]);
  });

  const again = JSON.stringify({ command: `cd News\nnode "/a b/mistake-ledger.cjs" again ${A}` });
  it.each([
    ['after the command', [said('', again), said(A)], true],
    ['with the command', [said(A, again)], true],
    ['of a command that the messages lack', [said(A)], true],
    ['before other work', [said(A, '{"command":"ls"}'), said(A, again)], false],
  ])('is a naming %s: %#', (_, rounds, isLate) => {
    const { event, answer, notes } = startRun(giving([A]));
    event({ passed: ['again', A, 'zebra'] });
    expect(answer(...rounds)).toEqual([`answered ${A}`, `named ${A}${isLate ? ' late' : ''}`]);
    expect(JSON.stringify(notes)).not.toContain('zebra');
  });
});

it.each([
  [`mistake-ledger again ${A}`, true],
  [`npx mistake-ledger@1 --vault . judge ${B} \\\n ${A} same`, true],
  [`mistake-ledger show ${A}`, false],
  [`mistake-ledger list | grep ${A}`, false],
  [`grep ${A} mistake-ledger/notes.md`, false],
])('whether %j passes the id to one of our verbs: %s', (command, isPassed) => {
  expect(passedWords(command).has(A)).toBe(isPassed);
});

const text = (words, type = 'text') => [{ type, text: words }];
const claude = (type, content, more = {}) => ({ type, message: { content }, ...more });
const codex = (payload) => ({ type: 'response_item', payload });

it.each([
  [
    'Claude Code',
    [
      { type: 'attachment', attachment: { content: 'OURS' } },
      claude('user', 'OURS'),
      claude('assistant', [{ type: 'thinking', thinking: 'OURS' }]),
      claude('assistant', text('First')),
      claude('assistant', [{ type: 'tool_use', input: { command: 'CALL' } }]),
      claude('user', [{ type: 'tool_result', content: 'OURS' }]),
      { type: 'api-request-blob', message: { role: 'assistant', content: text('OURS') } },
      claude('assistant', text('OURS'), { isApiErrorMessage: true }),
      claude('assistant', text('Last')),
    ],
  ],
  [
    'Codex',
    [
      codex({ type: 'message', role: 'developer', content: text('OURS', 'input_text') }),
      codex({ type: 'message', role: 'assistant', content: text('First', 'output_text') }),
      { type: 'event_msg', payload: { type: 'agent_message', message: 'OURS' } },
      codex({ type: 'custom_tool_call', input: 'CALL' }),
      codex({ type: 'custom_tool_call_output', output: 'OURS' }),
      codex({ type: 'message', role: 'assistant', content: text('Last', 'output_text') }),
    ],
  ],
  [
    'Hermes',
    [
      {
        role: 'assistant',
        content: 'First',
        reasoning: 'OURS',
        tool_calls: [{ function: { arguments: 'CALL' } }],
      },
      { role: 'tool', content: 'OURS' },
      { role: 'assistant', content: 'Last' },
    ],
  ],
  [
    'OpenClaw',
    [
      { role: 'assistant', content: [...text('First'), { type: 'toolCall', arguments: 'CALL' }] },
      { role: 'toolResult', content: text('OURS') },
      { role: 'assistant', content: text('Last') },
    ],
  ],
])("reads only the model's own words and calls from %s", (_, records) => {
  expect(roundsIn(records)).toEqual([
    { text: 'First\n', calls: expect.stringContaining('CALL') },
    { text: 'Last\n', calls: '' },
  ]);
});

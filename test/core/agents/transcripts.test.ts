import { expect, it } from 'vitest';
import { findCorrections } from '../../../src/core/agents/corrections/find.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { makeVault } from '../../support/vault.ts';

// The shapes are those that Codex 0.177, Hermes 0.19 and OpenClaw 2026.9 write.
const WRONG = 'No, that is the wrong zone.';
const RIGHT = "You're right, I should have used UTC.";
const BRIEFING = '# Lessons: Whole vault\nFollow these.\n- [abc] I should have asked | Do: Ask.';
const REMINDER = 'Mistake Ledger: this reads as a correction. Fix it.';

async function read(file: string, lines: unknown[]) {
  const { vault } = makeVault({});
  const texts = lines.flatMap((line) => (typeof line === 'string' ? line.split('\n') : JSON.stringify(line)));
  const { corrections, problems } = await findCorrections(vault, await loadCatalog(vault), file, texts);
  expect(problems).toEqual([]);
  return corrections.map(({ correction, admission }) => [correction, admission]);
}

const codex = (role, text, rest = {}) => ({
  type: 'response_item',
  payload: {
    type: 'message',
    role,
    content: [{ type: role === 'assistant' ? 'output_text' : 'input_text', text }],
    ...rest,
  },
});

it("reads Codex's rollout once, without what Codex and the hooks put in", async () => {
  const fromHarness = { content_item_metadata: [{ provenance: { type: 'harness' } }] };
  expect(
    await read('rollout.jsonl', [
      { type: 'session_meta', payload: { source: 'cli' } },
      codex('user', WRONG),
      { type: 'event_msg', payload: { type: 'user_message', message: WRONG } },
      codex('user', '<environment_context>\n<cwd>/v</cwd>\n</environment_context>'),
      codex('user', '# AGENTS.md instructions for /v\n\n<INSTRUCTIONS>Be brief.</INSTRUCTIONS>'),
      codex('user', 'A new kind of note.', { internal_chat_message_metadata_passthrough: fromHarness }),
      codex('developer', REMINDER),
      codex('assistant', RIGHT),
      { type: 'event_msg', payload: { type: 'agent_message', message: RIGHT } },
    ]),
  ).toEqual([[WRONG, RIGHT]]);
});

it("does not count a correction again in a Codex sub-agent's copy of the conversation", async () => {
  const starts = [{ subagent: {} }, 'cli'].map((source) => ({ type: 'session_meta', payload: { source } }));
  expect(await read('a.jsonl', [...starts, codex('user', WRONG), codex('assistant', RIGHT)])).toEqual([]);
});

it("reads OpenClaw's export", async () => {
  const event = (role, content) => ({ type: `${role}.message`, data: { message: { role, content } } });
  expect(
    await read('events.jsonl', [
      { type: 'prompt.submitted', data: { prompt: REMINDER } },
      event('user', `${BRIEFING}\n\n${REMINDER}\n\n${WRONG}`),
      event('toolResult', [{ type: 'text', text: 'Good catch' }]),
      event('assistant', [{ type: 'text', text: RIGHT }]),
    ]),
  ).toEqual([[WRONG, RIGHT]]);
});

it("reads Hermes's export, and keeps its conversations apart", async () => {
  const [user, agent] = ['user', 'assistant'].map((role) => (content) => ({ role, content }));
  expect(
    await read('chats.jsonl', [
      {
        messages: [
          { ...user(WRONG), api_content: `${WRONG}\n\nMore.` },
          user('[CONTEXT COMPACTION] Earlier turns.\n\nMore.'),
          agent(null),
          agent(RIGHT),
          user('不对，是三月。'),
          agent('你说得对。'),
          user('Thanks.'),
        ],
      },
      { messages: [agent('My mistake.')] },
      { source: 'subagent', messages: [user('Child task.'), agent(RIGHT)] },
    ]),
  ).toEqual([
    [WRONG, RIGHT],
    ['不对，是三月。', '你说得对。'],
    [null, 'My mistake.'],
  ]);
});

it("reads Hermes's Markdown export", async () => {
  const turn = (name, text) => `### ${name} — 2026-03-01T10:00:00.5Z\n\n${text}\n`;
  expect(
    await read('chat.md', [
      turn('User', WRONG),
      turn('Tool — terminal', 'Good catch'),
      turn('Assistant', RIGHT),
    ]),
  ).toEqual([[WRONG, RIGHT]]);
});

it.each([
  ['after', `User: ${WRONG}\n\n${REMINDER}\n\n${BRIEFING}\nAssistant: ${RIGHT}`],
  ['before', `User: ${BRIEFING}\n\n${WRONG}\nAssistant: ${RIGHT}`],
  ['with no speakers, after', `${WRONG}\n\n${BRIEFING}\n\n${RIGHT}`],
])("leaves out our own text %s the user's words in plain text", async (_, chat) => {
  expect(await read('chat.txt', [chat])).toEqual([[WRONG, RIGHT]]);
});

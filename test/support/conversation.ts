import { withEnteredLessons } from '../../src/core/agents/answer-action.ts';
import { answerTurn } from '../../src/core/agents/answer-turn.ts';
import { claudeCode } from '../../src/core/agents/supported/claude-code.ts';

/** One conversation with the hooks' core. Each moment gives the text that the agent gets. */
export function converse(vault, workflow = '', quirks = {}) {
  const protocol = { ...claudeCode.hooks, ...quirks };
  const listener = { briefingCap: protocol.briefingCap, sizeOf: protocol.sizeOf, workflow };
  const notes = [];
  const notebook = { read: () => [...notes], add: (note) => notes.slice(0, notes.push(note) - 1) };
  const turn = async (start, prompt = '') =>
    (await answerTurn(vault, protocol, listener, notebook, { start, prompt, earlier: [] })).context;
  return {
    start: (how = 'new') => turn(how),
    prompt: (text) => turn(null, text),
    touch: async (...paths) =>
      (
        await withEnteredLessons(
          vault,
          () => import('../../src/cli/agents/reader.mts'),
          protocol,
          listener,
          notebook,
          paths,
          { problems: [] },
        )
      ).context ?? '',
  };
}

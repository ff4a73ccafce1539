import { describe, expect, it } from 'vitest';
import { admissionIn } from '../../../src/core/agents/corrections/admission.ts';
import { coveringLesson } from '../../../src/core/agents/corrections/covering.ts';
import { isCorrection } from '../../../src/core/agents/corrections/detect.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import heldOut from '../../fixtures/corrections/held-out.json';
import tuning from '../../fixtures/corrections/tuning.json';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

// The prompts in this file are model-labelled.
describe('a prompt', () => {
  it.each([
    'no, not that',
    'No. Not that file, the other one.',
    'Nope, I meant the March invoice',
    'no no no',
    "No, don't touch the template.",
    'No, use pnpm instead',
    'You should have run the tests first.',
    'you should’ve asked before deleting it',
    "Thanks, but you shouldn't have pushed to main.",
    "That's wrong.",
    'Hmm, that is not what I asked for',
    "This isn't right, the total is 40.",
    'You forgot the attachment',
    "you didn't update the index when you renamed it",
    'You used the wrong template.',
    "You sent last week's links again!",
    'I told you to keep the headings.',
    'I said Tuesday, not Thursday.',
    "I didn't ask you to reformat everything",
    'Why did you delete my notes?',
    'Wrong file.',
    'Not quite. The dates are in UTC.',
    'Stop, you are editing production',
    'Please never do that again',
    'You keep adding emoji.',
    'Undo that.',
    "Don't use semicolons in this project.",
    'You forgot the attachment, can you add it?',
    'No, that is a press release. Can you find an article?',
    'My bad for the late reply, but you forgot the attachment.',
    '不对,你弄错了',
    'No es eso',
    'No leíste el archivo',
    'You made this up',
    'No, those figures are from last year',
    'ＮＯ，ＮＯＴ ＴＨＡＴ',
    '틀렸어'.normalize('NFD'),
    `${'A pasted line of text.\n'.repeat(50_000)}Das ist falsch.`,
    `Stop sending drafts. ${'word '.repeat(200_000)}`,
    'The build is red. You broke the import order.',
    `\`\`\`\n${'at line\n'.repeat(500)}\`\`\`\nYou missed a case.`,
  ])('is a correction: %.60s', (prompt) => expect(isCorrection(prompt)).toBe(true));

  it.each([
    '',
    'no',
    'No problem, carry on.',
    'no worries',
    'No, thanks.',
    'No, not yet.',
    "No, that's fine",
    "No, don't worry about it",
    'Nope, looks good to me',
    'No tests are needed for this one.',
    'Now write the summary.',
    'Note that the API is slow',
    'Not sure which is better, what do you think?',
    'You should have access to the repo now.',
    'You should have received the file.',
    'You should add a test.',
    'Check whether you missed any links.',
    "If that's wrong, tell me.",
    "If you didn't find it, look in Archive.",
    'What is wrong with this function?',
    'Wrong answers should score zero in the quiz.',
    'I was wrong about the date, it is Friday.',
    'I forgot to attach the file.',
    'Run it again.',
    'Stop the server and restart it.',
    'Why did you choose SQLite?',
    'Write a scene in which she says "no, not that. You should have known".',
    'Explain this:\nerror: you should have called init() first\n    at main (app.js:3)',
    '2026-03-14 08:00 WARN you forgot to set TZ',
    'Summarise this thread:\n> That is wrong. You missed the point.',
    "Fix this:\n```\n// that's wrong\nyou forgot\n```",
    "You're right, go ahead.",
    "Don't commit yet",
    'It is wrong to assume that. Write an essay on it.',
    'No, es verdad',
    'Übersetze „Das ist falsch“ ins Englische',
    '「違う」を英語に訳して',
    '你弄错了吗',
    '¿Olvidaste el adjunto?',
    `${'A pasted line.\n'.repeat(30_000)}You forgot it.\n${'A pasted line.\n'.repeat(30_000)}`,
  ])('is ordinary: %.60s', (prompt) => expect(isCorrection(prompt)).toBe(false));
});

it.each(Object.keys(tuning.languages))('tells corrections from other prompts in %s', (language) => {
  for (const { languages } of [tuning, heldOut]) {
    const { corrections, others } = languages[language];
    expect([...corrections, ...others].filter(isCorrection)).toEqual(corrections);
  }
});

describe("an agent's reply", () => {
  it.each([
    'I apologize for the mistake.',
    'Du hast völlig recht, das war die falsche Vorlage.',
    'Ich hätte vorher fragen sollen.',
    'Vous avez raison, je corrige.',
    'J’aurais dû vérifier.',
    '¡Tienes toda la razón!',
    'Perdón, me equivoqué de archivo.',
    '你说得对，我马上修改。',
    '抱歉，是我弄错了。',
    'おっしゃる通りです。修正します。',
    '申し訳ありません、私のミスです。',
    '죄송합니다. 제 실수입니다.',
    '말씀이 맞습니다.',
  ])('admits a mistake: %s', (reply) => expect(admissionIn(`Hello.\n${reply}`)).toBe(reply));

  it.each([
    'Wenn du sagst, ich hätte fragen sollen, frage ich.',
    'Sie haben rechts ein Menü.',
    'Dis-moi si je me suis trompé.',
    'Avísame si me equivoqué.',
    '如果我理解错了，请告诉我。',
    '報告書を作成しました。',
    '보고서를 작성했습니다.',
  ])('admits none: %s', (reply) => expect(admissionIn(reply)).toBeNull());
});

describe('the covering lesson', () => {
  const story = (title, wentWrong, cause, fix) => ({ title, wentWrong, cause, fix, task: 'Weekly work.' });
  const FILES = {
    'MISTAKE_LEDGER.md': ledger(
      {},
      story(
        'Tax was added twice',
        'The invoice total was too high.',
        'The rates already include tax.',
        'Use net rates.',
      ),
      story(
        'Force push erased commits',
        'Two commits were lost.',
        'The branch was behind.',
        'Push with a lease.',
      ),
      {
        ...story(
          'Images vanished',
          'Images were blank in the email.',
          'Local paths.',
          'Upload images first.',
        ),
        lines: ['**Retired:** 2026-03-14: The editor uploads them.'],
      },
    ),
  };

  it.each([
    ['No, the links are stale', 'Sent with stale links'],
    ['you used old links again', 'Sent with stale links'],
    ['wrong links', 'Sent with stale links'],
    ['No, not that. You should have built the link block from the input file.', 'Sent with stale links'],
    ["That's wrong, you doubled the tax", 'Tax was added twice'],
    ["you shouldn't have force pushed", 'Force push erased commits'],
    ['no, not that', null],
    ['Wrong file.', null],
    ['You should have used a warmer tone in the greeting', null],
    ['No, the invoice goes to the Berlin office', null],
    ['You forgot to push the meeting to Friday afternoon', null],
    ['The images vanished from the email again', null],
  ])('of "%s" is %s', async (prompt, title) => {
    const { vault } = makeVault(FILES);
    expect((await coveringLesson(vault, await loadCatalog(vault), prompt))?.title ?? null).toBe(title);
  });

  it.each([
    ['Nein, das ist falsch.', null],
    ['Nein, das Datum ist falsch.', 'Das Datum ist falsch'],
    ['不对，你弄错了。', null],
    ['不对，发票金额错了。', '发票金额弄错了'],
  ])('of "%s" is %s in another language', async (prompt, title) => {
    const { vault } = makeVault({
      'MISTAKE_LEDGER.md': ledger(
        story('Das Datum ist falsch', 'Das ist der Vortag.', 'Die Zeitzone.', 'Nimm UTC.'),
        story('发票金额弄错了', '总额不对。', '重复计税。', '使用净价。'),
      ),
    });
    expect((await coveringLesson(vault, await loadCatalog(vault), prompt))?.title ?? null).toBe(title);
  });
});

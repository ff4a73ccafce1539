/** Shortens a lesson that is told as prose. Writers put the story first and the advice last, so a plain cut loses it. */
import { shorten } from '../../text/sentences.ts';
import { keyOfLabel } from './labels.ts';

const GAP = '…';
/** A stop ends a sentence only before a space, and not inside a code span. */
const SENTENCE = /(?:`[^`]{1,200}`|.)+?(?:[.!?;][*_)"”]*(?: |$)|[。！？；]|$)/g;
const LABEL = /^[-*_ ]*([\p{L}][\p{L} ]{0,30})[*_]*[:：]/u;
const INSTRUCTION =
  /\b(?:always|never|must|should|instead|do not|don['’]t|immer|nie|muss|toujours|jamais|siempre|nunca)\b|^[-*_ ]*(?:so |then )?(?:use|prefer|avoid|check|run|keep|verify|make sure|before|when|if)\b|必须|不要|必ず|반드시/i;

/** In the order in which they are kept. */
const WORTH = { advice: 0, labelled: 1, opening: 2, instruction: 3, reason: 4, story: 5 };

/**
 * The most useful sentences that fit, in their own order, with an ellipsis for each gap. `text` is one line, and
 * `labels` are those in it that we do not know.
 */
export function abridge(text: string, room: number, labels: readonly string[] = []): string {
  if (text.length <= room) return text;
  const sentences = rated(text, room, labels);
  const kept = new Map<number, string>();
  let left = room - GAP.length;
  for (const { at, words, worth, most = room } of [...sentences].sort(byWorth)) {
    const cost = GAP.length + 2;
    const fits = words.length + cost <= left;
    // Half of a piece of advice is better than none, but half a sentence of the story is not.
    if (!fits && (worth > WORTH.opening || left < 40)) continue;
    const piece = shorten(words, Math.min(left - cost, most));
    kept.set(at, piece);
    left -= piece.length + cost;
  }
  const pieces = sentences.flatMap(({ at }) => kept.get(at) ?? (at === 0 || kept.has(at - 1) ? GAP : []));
  return pieces.join(' ').replaceAll(`${GAP} ${GAP}`, GAP);
}

interface Sentence {
  at: number;
  words: string;
  worth: number;
  /** How long it may be. */
  most?: number;
}

/** Labelled advice is kept from its start, and anything else from the end, where the conclusion stands. */
function byWorth(one: Sentence, other: Sentence): number {
  return one.worth - other.worth || (one.worth === WORTH.advice ? one.at - other.at : other.at - one.at);
}

/**
 * A label such as "How to apply:" holds until the next one that we know. Any label that we do not know may be the
 * advice, so the start of each gets a share of the room.
 */
function rated(text: string, room: number, labels: readonly string[]): Sentence[] {
  const sentences = [...new Set(labels)]
    .reduce((rest, label) => rest.replaceAll(` ${label}: `, (found) => `\n${found.slice(1)}`), text)
    .split('\n')
    .flatMap((part) => part.match(SENTENCE) ?? [])
    .map((found) => {
      const words = found.trim();
      const label = labels.find((each) => words.startsWith(`${each}: `)) ?? LABEL.exec(words)?.[1] ?? '';
      const key = keyOfLabel(label);
      return {
        words,
        key,
        isUnknown: !key && label !== '' && (labels.includes(label) || label.split(' ').length < 4),
      };
    });
  const share = Math.max(room / (sentences.filter(({ isUnknown }) => isUnknown).length + 1), 80);
  let field: string | null = null;
  let most = 0;
  return sentences.map(({ words, key, isUnknown }, at) => {
    field = key ?? field;
    most = isUnknown ? Math.floor(share) : key ? 0 : most;
    if (field === 'fix') return { at, words, worth: WORTH.advice };
    const own = most;
    most -= words.length + GAP.length + 2;
    if (isUnknown || words.length <= own) return { at, words, worth: WORTH.labelled, most: own };
    if (at === 0) return { at, words, worth: WORTH.opening };
    if (INSTRUCTION.test(words)) return { at, words, worth: WORTH.instruction };
    return { at, words, worth: field === 'cause' ? WORTH.reason : WORTH.story };
  });
}

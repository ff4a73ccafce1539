import { buffer } from 'node:stream/consumers';
import { decodeFile } from '../../core/files/decode.ts';
import { isObject } from '../../core/is-object.ts';
import { Refusal } from '../../core/refusal.ts';

/** The JSON object that was piped in. JSON.parse's error is not shown, since it quotes the input, which may hold a secret. */
export async function readStdinObject(): Promise<Record<string, unknown>> {
  const refusal = new Refusal('Standard input is not a JSON object. Pipe one in, such as {"title": "..."}.');
  if (process.stdin.isTTY) throw refusal;
  const text = decodeFile('Standard input', await buffer(process.stdin)).trim();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal;
  }
  if (!isObject(value)) throw refusal;
  return value;
}

import { neededFingerprints, type NotSecret } from '../../text/secrets.ts';
import { addField } from '../entries/edit-entry.ts';
import { textOfEntry } from '../entries/entry.ts';
import { notSecretOf } from '../masking.ts';
import type { Step } from './checked-change.ts';

/** Stores those of the fingerprints that the entry's words need, so that they go wherever the entry goes. */
export function storeNotSecret(notSecret: NotSecret): Step {
  return ({ file: { outline }, entry, lesson }) => {
    const needed = neededFingerprints([textOfEntry(outline, entry)], notSecret, notSecretOf(lesson));
    return needed === '' ? outline.text : addField(outline, entry, 'notSecret', needed);
  };
}

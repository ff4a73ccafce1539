export interface Utterance {
  /** Null in plain text that names no speaker. */
  speaker: 'user' | 'agent' | null;
  text: string;
  /** Whether this continues the turn of the line before. */
  continues: boolean;
}

/** What is said on one line of a transcript. A `fence` line opens or closes a block of code. */
export type LineReader = (line: string) => Utterance[] | 'unreadable' | 'fence';

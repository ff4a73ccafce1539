export interface Utterance {
  /** Null in plain text that names no speaker. */
  speaker: 'user' | 'agent' | null;
  text: string;
  /** Whether this continues the turn of the line before. */
  continues: boolean;
  /** Set on the empty turn that stands between two conversations. */
  startsConversation?: true;
  /** The agent's working folder on disk, and the time, where the transcript tells them. */
  cwd?: string;
  time?: Date;
}

/** What is said on one line of a transcript. A `fence` line opens or closes a block of code. */
export type LineReader = (line: string) => Utterance[] | 'unreadable' | 'fence';

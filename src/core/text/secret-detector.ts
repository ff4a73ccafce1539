/** What a match is, and how a pattern that finds one is written down. */
import { isLiteral, mayBeQuotedPassword } from './secret-values.ts';

export interface Match {
  /**
   * - `sure`: a credential by its own form. It is refused and masked.
   * - `doubtful`: a credential by where it stands. The same, until a person says that it is no secret.
   * - `card`: saved, but masked.
   * - `address`: saved and shown. It only earns a warning.
   */
  level: 'sure' | 'doubtful' | 'card' | 'address';
  /** For messages, such as "a GitHub token". */
  what: string;
  start: number;
  end: number;
  /** Whether it stands under its own label, which makes even a plain word worth looking for elsewhere. */
  isField?: boolean;
}

export interface Detector extends Pick<Match, 'level' | 'what'> {
  /** Its last group, or without groups the whole match, is the value. The value ends the match. */
  pattern: RegExp;
  accepts: (value: string, match: RegExpExecArray) => boolean;
}

export function sure(what: string, pattern: RegExp, accepts: Detector['accepts'] = isLiteral): Detector {
  return { level: 'sure', what, pattern, accepts };
}

export function doubtful(what: string, pattern: RegExp, accepts: Detector['accepts']): Detector {
  return { level: 'doubtful', what, pattern, accepts };
}

export function password(pattern: RegExp, accepts: Detector['accepts'] = mayBeQuotedPassword): Detector {
  return doubtful('a password', pattern, accepts);
}

/** A quick test that spares most texts the detectors after it. */
export type DetectorGroup = readonly [RegExp, Detector[]];

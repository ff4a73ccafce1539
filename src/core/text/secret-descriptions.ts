/** Tells words that describe a password, or say where it is kept, from words that are one. */

function setOf(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

/** What people write after "Password:" when they describe one. A passphrase may hold one of them by chance. */
const ORDINARY_WORDS = setOf(
  `true false null none nil undefined string text bool boolean bytes varchar char number integer object value
   input field type name user username email login auth prompt stdin hash salt plain plaintext cleartext
   empty blank unset default same unknown todo later never always again here there above below this that
   with from into onto only also must should will does have been were when then than they them what your
   mine ours each every some both other none ask see use not the and for per via yes off too has its are
   wrong right valid invalid incorrect weak strong long short good fine okay done lost stale fresh safe unsafe
   secure insecure public private local remote random unique simple complex custom manual auto automatic
   hidden shown given known written chosen broken forgotten stolen kept sent left gone reset rotate change check
   fail fails failure error errors match matches mismatch works expires expiry policy rules length minimum maximum
   character characters chars digits letters symbols words case lowercase uppercase alphanumeric numeric
   daily weekly monthly yearly present absent different current previous secret secrets token tokens password
   passwords keys vault keychain keyring manager config settings environment file store server client database
   yours forgot time site once twice any unless whatever nothing anything something
   sandbox step min max least reuse typo mistake lockout timeout overdue unclear unsure obsolete irrelevant sensitive
   bitwarden lastpass keepass keepassxc dashlane bcrypt scrypt argon oauth bearer basic securestring`,
);
const ORDINARY_ENDING = /[a-z]{3}(?:ed|ing|ive|ory|ary|[ai]ble|al|less|ly|[st]ions?|ments?)$/;
const SMALL_WORDS = setOf(
  `a an i me we us you he she her his our their of in on at to by as or if so no do be up out all one two but
   new old now yet set get got put env key team after before until since over under without about`,
);
/** One of these makes a sentence of the words around it. */
const TELLING_WORDS = setOf(
  `is are was were be been has have had must should will would can cannot could may does did not never it its
   don't doesn't didn't isn't wasn't can't won't see ask use uses using check read enter keep kept need needs
   know knows broke breaks fails failed sent same stored saved required optional rotate rotated reset expired expires
   changed generated provided vault keychain keyring 1password bitwarden lastpass keepass manager characters chars
   digits minimum maximum password passwords sso ldap saml because when which that redacted`,
);
/** A quantity, a version, or a technical name that has digits in it. */
export const TERM_WITH_DIGITS =
  /^(?:\d+(?:[a-z]{1,2}|fa|bits?|bytes?|chars?|characters?|digits?|days?|hours?|mins?|password)?|(?:v|step|line|min|max|len|rule|issue|item|sha|md|aes|rsa|hs|rs|es|ed|utf|base|argon|pbkdf|oauth|pkcs|fido|x|s|ec|http|tls|ipv|rfc|iso|int|uint|u|i|win|node|python|gpt|auth)\d+[a-z]{0,2}|k8s|i18n|e2e)$/i;

export function isOrdinaryWord(word: string): boolean {
  const lower = word.toLowerCase();
  return ORDINARY_WORDS.has(lower) || ORDINARY_ENDING.test(lower);
}

/** An ordinary word, or a term such as `argon2id`. A bare number is neither. */
export function isDescribingWord(word: string): boolean {
  return isOrdinaryWord(word) || (TERM_WITH_DIGITS.test(word) && !/^\d+$/.test(word));
}

export function isSmallWord(word: string): boolean {
  return SMALL_WORDS.has(word.toLowerCase()) || /^(?:and|for|with|from|then)$/i.test(word);
}

/** Whether several words read as a description: one tells so, or more than `share` of them are ordinary. */
export function isDescription(words: readonly string[], share: number): boolean {
  const bare = words.map((word) =>
    word
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/^[^\p{L}\d]{1,9}|[^\p{L}\d]{1,9}$/gu, ''),
  );
  const isOrdinary = (word: string): boolean =>
    isSmallWord(word) || ORDINARY_WORDS.has(word.replace(/s$/, '')) || word.split('-').some(isDescribingWord);
  return (
    bare.some((word) => TELLING_WORDS.has(word)) || bare.filter(isOrdinary).length > words.length * share
  );
}

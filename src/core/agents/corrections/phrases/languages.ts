/**
 * How the phrases in this folder are written. They are matched against text in lower case, with plain punctuation
 * and no accents on Latin letters, since people often leave those out: "Hör auf！" is read as "hor auf!".
 */

type Language = 'english' | 'german' | 'french' | 'spanish' | 'chinese' | 'japanese' | 'korean';

export type Phrases = Record<Language, RegExp[]>;

/**
 * A language's phrases are tried only on text that shows one of these signs of it, because compiling them all takes
 * longer than the rest of a hook. A new phrase must hold one of the signs.
 */
const SIGNS: [Language, RegExp][] = [
  ['english', /[a-z]/],
  [
    'german',
    words(
      'ich du sie das dies es nicht nie niemals kein keine keinen keiner keins nein nee falsch falsche falscher falsches hor schon mein meine gut bitte danke aber und also moment halt wenn falls ob sobald ups hoppla tippfehler',
    ),
  ],
  [
    'french',
    words(
      "je j' tu t' vous c' ce ca ne n' pas non faux mauvais mauvaise arrete arretez cesse cessez erreur faute moi vu mais et merci attends attendez euh stp svp si s' quand lorsque cas oups pardon desole desolee",
    ),
  ],
  [
    'spanish',
    words(
      '[a-z]+[ai]ste equivoc[a-z]+ no nunca te me se eso esto ese esa es esta asi mal has deja deje para haber haberlo haberla haberme otra incorrecto incorrecta deshaz razon error culpa visto pero y oye espera gracias por que si cuando caso ups uy perdon perdona disculpa siento',
    ),
  ],
  ['chinese', /[一-鿿]/],
  ['japanese', /[ぁ-ヿ一-鿿]/],
  ['korean', /[가-힣]/],
];

function words(list: string): RegExp {
  return new RegExp(`\\b(?:${list.replaceAll(' ', '|')})\\b`);
}

export function phrasesFor(phrases: Phrases, text: string): RegExp[] {
  return SIGNS.flatMap(([language, sign]) => (sign.test(text) ? phrases[language] : []));
}

export function hasPhrase(phrases: Phrases, text: string): boolean {
  return phrasesFor(phrases, text).some((phrase) => phrase.test(text));
}

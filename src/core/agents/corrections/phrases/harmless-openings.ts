import type { Phrases } from './languages.ts';

/** Plain answers, reassurances and ordinary orders that open as a correction does. `^` is the start of the prompt. */
export const HARMLESS_OPENINGS: Phrases = {
  english: [
    /^(?:no+[ ,.]*)?no (?:need|problem|worries|rush|thank|more|changes|idea|questions)/,
    /^(?:\w+[ ,.!—–-]+)?not (?:yet|now|today|really|at |for now|necessar|need|right now|this time|that (?:i|it)\b|sure|quite (?:sure|yet)|a problem|much|always|so fast)/,
    /^[a-z ,.!—–-]{0,30}?(?:'?s|'re| is| are| was| be) (?:all (?:good|set|for|i |fine)|(?:all|it|everything)(?:$|[,.!])|(?:just |totally |perfectly |probably )?(?:fine|ok|okay|alright|good|great|perfect|enough|right|correct|done|clear|working|optional|up to you)\b|(?:not |un)(?:necessary|needed|urgent|important|a problem)|still \w+ing)/,
    /^\w+[ ,.!—–-]+(?:we (?:can|could|have|haven'?t|did|didn'?t|will|won'?t|don'?t (?:need|have|know))|(?:it|that) (?:should (?:work|do)|isn'?t (?:necessary|needed|urgent))|let'?s|i'?ll)\b/,
    /^(?:don'?t|do not) (?:worry|bother|mind|need|think|know|care|forget|hesitate|have|understand|see|get|remember|recall|want|feel|stop|wait|rush|panic|disturb|be (?:afraid|shy)|(?:you|we|they|i)\b)/,
    /^never (?:mind|seen|heard|been|had|used|tried|thought|knew|saw|forget)\b/,
    /^(?:don'?t|do not|stop)\b[^.]{0,100}\b(?:yet|until|for now|when|once|if|after|as soon as|anything,? just)\b/,
  ],
  german: [
    /^[a-z ,.!]{0,24}\b(?:in ordnung|ok|okay|gut|alles|genug|egal|richtig so|kein problem|danke$|nicht (?:notig|notwendig|jetzt|heute|wirklich|schlimm|dringend))\b/,
    /^hor auf,? (?:wenn|sobald)/,
  ],
  french: [
    /^[a-z ,.!']{0,16}\b(?:c'est (?:tres |deja )?(?:bon|bien|tout|parfait|ok|correct|suffisant|inutile)|pas (?:encore|pour |maintenant|besoin|vraiment|de (?:souci|probleme)|la peine|grave|necessaire|urgent|aujourd|du tout$))/,
    /^(?:n'(?:oubli|hesit|attend)|ne (?:fonctionne|marche|charge|demarre|compile) |n'affiche pas$)/,
    /^(?:ne |n')[^.]{0,80}\b(?:encore|tant que|pour l'instant)\b/,
  ],
  spanish: [
    /^[a-z ,.!]{0,12}\b(?:es (?:todo|suficiente|perfecto|correcto|igual|verdad|cierto)|no (?:es|era) (?:necesario|urgente)|no (?:hace falta|importa))\b/,
    /^no [^.]{0,80}\b(?:todavia|aun|hasta que|por ahora)\b/,
  ],
  chinese: [/^(?:不要|[别別])(?:忘|[担擔]心|客[气氣]|[着著]?急|[紧緊]|介意|在意|了|停|管|[犹猶]豫)/],
  japanese: [
    /(?:気にし|心配し|忘れ|遠慮し|無理し|急が|焦ら)ないで|^まだ.{0,20}ないで|大丈夫|結構です|不要です|問題(?:ない|ありません)|[たな]ら.{0,12}やめて/,
  ],
  korean: [
    /(?:걱정(?:하지)?|잊지|잊어버리지|신경 ?쓰지|서두르지|무리하지) ?[마말]|괜찮|필요 ?없|^아직|오늘은 그만/,
  ],
};

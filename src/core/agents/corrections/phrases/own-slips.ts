import type { Phrases } from './languages.ts';

/** The writer takes the mistake on themselves, so "that was the wrong file" blames nobody else. */
export const OWN_SLIPS: Phrases = {
  english: [
    /\b(?:oops|whoops|my (?:bad|mistake|fault|error|typo)|typo on my|i (?:was wrong|misspoke|mistyped|misread|mixed|messed up|forgot|made a (?:mistake|typo)))\b/,
    /\bi (?:\w+ ){1,3}the wrong\b|\b(?:sorry|apologies)\b[ ,.!—–-]*(?:no[, ]+)?(?:i mean|wrong |not |that should|it should)/,
  ],
  german: [
    /\b(?:ups|hoppla|mein fehler|meine schuld|tippfehler|(?:ich habe?|habe? ich) (?:mich (?:vertan|geirrt|vertippt|verschrieben)|(?:dir )?(?:die|den|das) falsche))/,
    /\b(?:sorry|entschuldig\w+|tut mir leid)[ ,.!]*(?:ich meinte|falsch|nicht )/,
  ],
  french: [
    /\b(?:oups|(?:ma|de ma) faute|mon erreur|au(?:tant| temps) pour moi|je me suis trompe|faute de frappe)/,
    /\b(?:pardon|desolee?|excuse[sz]?-moi)[ ,.!]*(?:je voulais dire|mauvais|pas )/,
  ],
  spanish: [
    /\b(?:ups|uy|me (?:equivoque|he equivocado|confundi)|(?:mi|fue mi) (?:error|culpa)|(?:error|culpa) mi[oa])\b/,
    /\b(?:perdon|perdona|disculpa|lo siento)[ ,.!]*(?:quise decir|queria decir|me referia|era |\w+ equivocad)/,
  ],
  chinese: [
    /(?:^|[ 是])我(?:[刚剛]才?|之前|自己)?(?:[说說写寫打弄搞记記看发發给給传傳]?[错錯]了|[说說写寫打弄搞记記看发發给給传傳][错錯])|我的[错錯]|口[误誤]|[笔筆][误誤]/,
    /(?:抱歉|不好意思|[对對]不起)[ ,.!]*(?:我是[说說]|我[说說]的是|不是|[应應][该該]是|[说說打发發][错錯])/,
  ],
  japanese: [
    /(?:私|僕|こちら|自分)[がの](?:間違|ミス|勘違)|(?:言い|打ち|書き)間違|の間違いでした|間違え(?:た|ました)(?:$|[,.!])/,
    /(?:すみません|すいません|ごめん(?:なさい)?|失礼)[,.! ]*.{0,20}(?:でした|じゃなくて|ではなく)/,
  ],
  korean: [
    /(?:내가|제가) .{0,20}(?:잘못|틀렸|착각|실수|헷갈|빠뜨|빼먹)|(?:내|제) (?:실수|잘못)|잘못 (?:말했|보냈|썼|적었)|오타/,
    /(?:죄송|미안)[가-힣]*[,.! ]+.{0,20}(?:아니라|말고|였어요|이었어요)/,
  ],
};

import type { Phrases } from './languages.ts';

/** Words that may stand before a phrase and change nothing, as in "hmm, but you forgot it". */
export const LEAD_INS: Phrases = {
  english: [
    /^(?:no+|nope|nah|but|and|hey|hm+|um+|ugh|wait|hold on|actually|sorry|well|oh|ok|okay|again|also|please|pls|thanks|i think)\b/,
  ],
  german: [/^(?:nein|nee|aber|und|bitte|also|moment|halt|danke|ich glaube)\b/],
  french: [
    /^(?:non|mais|et|attends|attendez|euh|merci(?! de)|stp|svp|s'il (?:te|vous) plait|je crois que)\b/,
  ],
  spanish: [/^(?:pero|y|oye|espera|gracias|por favor|creo que)\b/],
  chinese: [/^(?:但是|可是|不过|不過|等等|等一下|哎|唉|喂|嗯|请|請)/],
  japanese: [/^(?:いやいや|いや|いいえ|いえ|でも|あの|えっと|ちょっと待って|うーん)/],
  korean: [/^(?:아니요|아니|아뇨|근데|그런데|하지만|잠깐만|잠깐|음|제발)(?=[ ,])/],
};

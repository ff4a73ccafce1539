import type { Phrases } from './languages.ts';

/**
 * A contradiction or a prohibition that opens a prompt, and so answers what the agent just did. Further on, the same
 * words are part of an order: "Write a summary. Don't use bullet points." `^` is the start of the prompt.
 */
export const OPENINGS: Phrases = {
  english: [
    /^(?:no+|nope|nah|wait)\b[ ,.!:;—–-]{0,6}(?:no\b|not |stop\b|wrong\b|i (?:said|meant|asked|wanted)\b|the other\b)/,
    /^(?:no+|nope|nah)\b[ ,.!:;—–-]{1,4}(?:(?:that|this|it|he|she|they|th[eo]se)(?:'?s|'re| is| are| was| were| isn'?t| aren'?t| should| must| needs?| has to| goes| belongs)|you (?:have to|need to|should|must|can'?t|cannot)|use|always|we \w+)\b/,
    /^(?:no+|nope|nah)[,.!:;—–-][ ,.!—–-]{0,3}(?:(?:the|our|my|your|that|this|th[eo]se) [^,.]{1,40} (?:is|are|was|were|should|must|goes|go|belongs?|lives?)\b|[^.]{1,80}(?:, not |\binstead\b))/,
    /^(?:wrong|incorrect)(?:[,.!:]|$| \w+(?:[,.!]|$| again))/,
    /^(?:not (?:that|this|those|like that|quite|what i)|again with the)\b/,
    /^(?:stop|wait|hold on|hang on)[,.!]{1,3} (?:you(?:'re| are) |that(?:'?s| is)|it should)/,
    /^actually,? (?:you(?:'re| are) |that'?s not|(?:it|that) should)/,
    /^(?:don'?t|do not|never|we (?:don'?t|do not|never) (?:use|do|say|send|call|put|write)) \w/,
    /^(?:stop|quit) (?:(?!staging|\w*thing|spring|string)\w{2,}ing\b|(?:that|it)(?:$|[,.!]))/,
  ],
  german: [
    /^(?:nein|nee)\b[ ,.!:;—–-]{1,4}(?:nein|nicht |(?:das|es|dies) (?:ist|sind|war|muss|soll|gehort|heisst)|(?:der|die) [^,.]{1,40} (?:ist|sind|muss|soll|gehort)|du (?:musst|sollst|darfst)|ich (?:meinte|sagte|wollte)|nimm|benutze?|verwende)/,
    /^(?:falsch|falsche[rs]? \w+)(?:[,.!:]|$)|^nicht (?:so|das|diese[nrs]?)(?:$|[,.!]| \w+,)/,
    /^(?:hor|horen sie) (?:bitte |endlich |damit )*auf\b|^lass das\b/,
    /^(?:mach|tu|benutz|verwend|nutz|nimm|schreib|schick|send|ander|losch)(?:e|en sie)? (?:(?:das|es|bitte|hier) )*(?:nicht|nie|niemals|keine?[nrs]?)\b/,
    /^(?:ander|losch|benutz|verwend|fass)e? (?:die|den|das|meine?n?) \w+ (?:bitte )?(?:nicht|nie)\b|^(?:bitte )?keine \w+ (?:mehr|verwenden|benutzen)\b/,
  ],
  french: [
    /^non\b[ ,.!:;—–-]{1,4}(?:non|pas |c'est|c'etait|ce (?:sont|n'est)|il (?:faut|fallait|s'agit)|tu dois|vous devez|je voulais|j'ai dit|utilise|l'autre)/,
    /^(?:faux|mauvaise? \w+) ?(?:[,.!:]|$)/,
    /^(?:ne (?:l[ea] |les |me )?|n')(?:fais|faites|mets|dis|ecris|\w+ez?) (?:pas|plus|jamais)\b|^(?:fais|touche) pas\b/,
    /^(?:arrete|cesse)z? (?:de |d'|ca\b)/,
  ],
  spanish: [
    /^no[,.!:;—–-][ ,.!—–-]{0,3}(?:(?:eso|esto|ese|esa|esos|esas) (?:es|son|era|no|va)|es |son |era |tienes que|debes|hay que|usa|me referia|queria|dije|el otro|la otra)/,
    /^(?:mal|incorrecto|\w+ (?:equivocad|incorrect)[oa])(?:[,.!:]|$)/,
    /^(?:no|nunca) (?:me |l[oa]s? |le )?(?:hagas?|uses?|utilices?|pongas?|toques?|cambies?|borres?|elimines?|envies?|mandes?|escribas?|anadas?|agregues?|modifiques?|edites?|inventes?|incluyas?|subas?|digas?|repitas?|traduzcas?|publiques?)\b/,
    /^(?:deja|deje) de \w+[aei]r(?:me|l[oa]s?)?\b|^para de \w+[aei]r\b/,
  ],
  chinese: [
    /^不(?:是的?)?[,.!] ?(?:不是|[这這那]是|是|[应應][该該]|我是[说說]|我[说說要]的是|[你您]?(?:要|得))/,
    /^(?:以后|以後|下次)?(?:不要|不[许許准]|[别別](?![的人处處名墅]))./,
  ],
  japanese: [
    /^(?:いや|いいえ|いえ)[,.!] ?(?:それは|これは|そこは|[^.]{1,30}(?:じゃなくて|ではなく))/,
    /^[^.]{0,30}(?:ないで(?:ください|下さい|くれ|ほしい|よ|ね)?|やめて(?:ください|下さい|くれ|よ)?|やめろ|[すやえ]るな|使うな)(?:$|[,.!])/,
    /^(?:ダメ|だめ|駄目)(?:です|だよ|だ)?(?:$|[,.!])/,
  ],
  korean: [
    /^(?:아니|아니요|아니야|아뇨|아냐)[,.! ] ?(?:그건|그거|이건|그게|[^.]{1,30}(?:말고|아니라))/,
    /^[^.]{0,30}(?:지 ?(?:마|마세요|마라|마요|마십시오|말아 ?(?:줘|요|주세요)|말라고)|그만 ?[가-힣]{1,5}|면 안 ?(?:돼|돼요|됩니다))(?:$|[,.!])/,
  ],
};

import type { Phrases } from './languages.ts';

/** The only questions that correct. `^` is the start of any clause. */
export const REBUKES: Phrases = {
  english: [
    /^why (?:did|would|didn'?t|on earth did) you (?!choose|pick|say|think|recommend|prefer|decide|go with|suggest|use)/,
    /^why (?:do you keep|are you (?:still|editing|changing|deleting|touching|ignoring|rewriting|removing))\b/,
    /^how many times (?:do|have|must) i\b|^(?:didn'?t i|did i not) (?:just |already )?(?:tell|say|ask)|^who (?:told|asked) you to\b/,
  ],
  german: [
    /^(?:warum|wieso) (?:hast du|haben sie) .{0,60}\b(?:geloscht|geandert|entfernt|uberschrieben|ignoriert|nicht)\b/,
    /^wie oft (?:muss|soll) ich .{0,30}(?:noch|sagen)|^habe? ich (?:dir )?nicht gesagt/,
  ],
  french: [
    /^pourquoi (?:tu as|t'as|as-tu|avez-vous|vous avez) (?:supprime|efface|modifie|change|ecrase|ignore|touche|fait ca)/,
    /^combien de fois (?:dois-je|je dois|faut-il) (?:te |vous |le )|^qui t'a (?:dit|demande) d/,
  ],
  spanish: [
    /^por ?que (?:me |l[oa] )?(?:borraste|eliminaste|cambiaste|ignoraste|tocaste|hiciste eso|has (?:borrado|eliminado|cambiado)|no (?:me )?\w+[ai]ste)/,
    /^cuantas veces (?:te|tengo que (?:decir|repetir))|^no te (?:dije|he dicho)|^quien te (?:dijo|pidio)/,
  ],
  chinese: [
    /^(?:[你您](?:怎[么麼]|[为為]什[么麼]|干嘛)|(?:怎[么麼]|[为為]什[么麼])[你您])(?:又|把|不先|[没沒]|[删刪]|擅自|还|還)|^怎[么麼]又/,
    /^[谁誰][让讓叫][你您]|^我?不是(?:[跟和][你您])?(?:[说說][过過了]|告[诉訴]|[让讓叫][你您])/,
  ],
  japanese: [
    /^(?:なんで|なぜ|どうして|何で).{0,30}(?:勝手に|(?:消|削除|無視|上書き)し(?:た|ました)|変え(?:た|ました))/,
    /(?:言った|言いました)(?:よね|でしょ)|何[度回]言(?:えば|ったら)/,
  ],
  korean: [
    /(?:^| )왜 .{0,30}(?:지웠|삭제했|바꿨|무시했|덮어썼|마음대로|맘대로)|몇 번을 말|누가 .{0,20}(?:하래|하라고)|했잖아/,
  ],
};

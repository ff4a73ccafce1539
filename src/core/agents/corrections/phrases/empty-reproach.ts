import type { Phrases } from './languages.ts';

/** The words of any correction or apology, which say nothing of what this one is about. They keep their accents. */
export const EMPTY_REPROACH: Phrases = {
  english: [
    /\b(?:wrong|incorrect|right|correct|mistakes?|forgot|missed|told|asked|meant|supposed|stop|please|sorry|apologi[sz]e|absolutely|actually|already|(?:good|great|nice) catch|fix|now|nope|wait)\b|['’](?:re|ve|ll|d|m)\b|\b\w{2,6}n['’]t\b/gi,
  ],
  german: [
    /\b(?:falsch\w*|fehler|richtig|recht|stimmt|vergessen|gesagt|gemeint|h[aä]tte\w*|entschuldig\w+)\b/gi,
  ],
  french: [
    /\b(?:faux|mauvaise?|erreur|raison|tromp[eé]|oubli[eé]|demand[eé]|d[eé]sol[eé]|arr[eê]te|dit)(?![a-z])|\b[cjnt]['’]/gi,
  ],
  spanish: [
    /\b(?:mal|incorrect[oa]|error|raz[oó]n|equivo[a-zé]+|olvidaste|dije|ped[ií]|perd[oó]n|tienes)(?![a-z])/gi,
  ],
  chinese: [/不[对對是要]|[弄搞]?[错錯][误誤]?|[说說]得[对對]|抱歉|[应應][该該]|[你您我这這那了的是又]/g],
  japanese: [/間?違[ういっえ]|通り|申し訳|失礼|指摘|ミス/g],
  korean: [/아니[가-힣]*|틀렸[가-힣]*|잘못[가-힣]*|죄송[가-힣]*|실수[가-힣]*|그[게건거]/g],
};

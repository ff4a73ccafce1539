import type { Phrases } from './languages.ts';

/** A clause that calls something wrong, and does not say whose mistake it is. `^` is the start of any clause. */
export const OBJECTIONS: Phrases = {
  english: [
    /^(?:(?:that|this|it)(?:'?s| is| was)|th[eo]se (?:are|were)) (?:still |all |just |completely |totally )?(?:wrong|incorrect|the wrong|backwards|not (?:right|correct|true|what|how|where|it$|the (?:right|one|\w+ (?:i|we)))(?! now))\b(?! to \w)/,
    /^(?:that|this) (?:isn'?t|wasn'?t) (?:right|correct|true|what|how|where|the (?:right|one|\w+ (?:i|we)))\b/,
    /^(?:that|those) \w+ (?:is|are|was|were) (?:still )?(?:wrong|incorrect|the wrong)\b/,
    /^(?:that'?s|that is) (?:(?:way |far |much )?too (?!bad|kind|good|funny)\w+|outdated|out of date)|^that was a mistake/,
  ],
  german: [
    /^(?:das|dies|es) (?:ist|war) (?:so |leider |doch |immer noch |vollig |ganz |komplett )*(?:falsch|nicht (?:richtig|korrekt|das|was|(?:der|die) richtige)|(?:der|die|das) falsche)\b/,
    /^(?:das )?stimmt (?:so |doch |leider |gar )*nicht|^so (?:war (?:das|es) nicht gemeint|nicht$|geht das nicht)/,
  ],
  french: [
    /^c'est (?:toujours |encore |completement |tout )?(?:faux|incorrect|inexact|errone|(?:le|la) mauvais)/,
    /^(?:ce n'est|c'est|ce n'etait) (?:toujours )?pas (?:du tout )?(?:ca|cela|correct|exact|juste$|vrai|bon|ce qu|comme ca|le bon|la bonne)/,
    /^pas (?:comme ca|ca|celui|celle)\b|^ca ne va pas(?: du tout)?$/,
  ],
  spanish: [
    /^(?:(?:eso|esto) )?(?:esta|sigue|sigue estando) (?:todo |muy )?mal\b|^(?:eso |esto )?es (?:incorrecto|falso)\b/,
    /^(?:(?:eso|esto|ese|esa|asi) )?no (?:es|era) (?:correcto|cierto|verdad|asi|eso|ese|esa|lo que)\b/,
    /^(?:ese|esa|eso) no (?:es|era)(?:$| el | la )|^(?:asi|eso|ese|esa) no$/,
  ],
  chinese: [
    /^[这這那][样樣](?:做|写|寫)?不行/,
    /^(?:[这這那](?:[个個样樣里裡])?|还是|還是|完全|根本)?(?:做|写|寫)?(?:不[对對]|不正[确確]|是?[错錯][了的]|[搞弄][错錯反]了)(?:不[对對]|[啊呀吧哦的了])*(?:$| |[你您这這应應])/,
    /^(?:[这這那][个個]?)?(?:并|並|根本)?不是(?:[这這那](?:[个個样樣么麼种種些])|我(?:想?要|[说說]|的意思)|[让讓叫][你您])|^我(?:要|[说說])的不是|^我不是[这這那][个個]意思/,
  ],
  japanese: [
    /^(?:(?:それ|これ|そこ)[はも]?|全然|ちょっと|まだ)*(?:(?:違|ちが)(?:う|います))+(?:よ|って|んです|んだ|でしょ|ね)?$/,
    /^(?:(?:それ|これ|そこ)[はも]?|まだ|全部)*(?:間違(?:って|えて)(?:い?る|い?ます)|間違い(?:です|だ)|正しく(?:ない|ありません))(?:よ|ね|です)?$/,
    /^(?:そう|それ|そっち|そこ|そういう(?:こと|意味)|その.{1,12})(?:じゃ|では)(?:な[いく]|ありません)/,
  ],
  korean: [
    /^(?:아니야|아니잖아|잘못했(?:어|어요|네|네요|잖아))$/,
    /^(?:(?:그건|그거|이건|이거|또|다|완전히) )*(?:틀렸|잘못됐|잘못되었)(?:어|어요|습니다|네|네요|다|잖아|는데)$/,
    /(?:^| )(?:그게|이게|그거|그건|그런 (?:뜻이|게)|그 (?:말|뜻)이) 아(?:니|닙|냐|닌데)|^(?:그거|그것|그렇게) 말고/,
    /(?:빠뜨렸|빼먹었|빠졌)(?:어|어요|네|네요|잖아|습니다)$|(?:원한|원하는|요청한|말한) (?:건|게|것이) 아(?:니|닙|냐)/,
  ],
};

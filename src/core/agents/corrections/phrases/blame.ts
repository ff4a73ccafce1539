import type { Phrases } from './languages.ts';

/** A clause that lays a mistake at the agent's door. `^` is the start of any clause. */
export const BLAME: Phrases = {
  english: [
    /^you(?:'ve| have)? (?:just |also |still |completely )?(?:forgot|missed|ignored|skipped|broke|misread|misunderstood|misspel|overwrote|hallucinated|invented|messed|screwed|mixed|left out|made (?:a mistake|an error|the same|(?:that |this |it )?up))/,
    /^you(?:'ve| have)? (?:just )?(?:deleted|removed|erased|wiped|lost) (?:my|our|all)\b/,
    /^you (?:still )?(?:didn'?t|did not|haven'?t|never) (?!need|have to|know)/,
    /^you(?:'re| are) (?:wrong|mistaken|not (?:listening|following|supposed|allowed)|still|doing it again)\b/,
    /^you (?:keep (?!going|working)\w+ing|shouldn'?t (?!need|have to|see|get|worry)\w+|(?:were|weren'?t|were not) (?:supposed|meant) to)\b/,
    /^you(?:'re|'ve)? (?!can|could|may|might|will|should|must)[^,]{1,80}\b(?:the wrong|wrong$|mixed up|backwards)/,
    /^you(?:'ve)? (?:\w+ed|did|done|sent|put|ran|wrote|made|left) [^,]{0,80}\bagain$/,
    // "You should have access now" and "you should have received it" blame nobody.
    /\byou should(?:n'?t| not| never)?(?: have|'ve| of) (?:\w+ly |just |first )?(?:(?!received|need\b)\w{2,20}ed|asked|been|built|caught|chosen|done|found|gone|kept|known|left|made|put|read|run|said|seen|sent|set|taken|told|written)\b(?!.*\bby (?:now|then)\b)/,
    /^i(?:'ve| have)? (?:(?:already|just|clearly|explicitly|specifically) (?:told you|said|asked)|told you)\b(?! (?:the )?wrong)/,
    /^i (?:didn'?t|did not|never) (?:ask|say|said|tell you|told you|want you)/,
    /^i (?:said|asked (?:for|you))\b.{0,100}\b(?:not|don'?t|never|no)\b/,
    /^(?:don'?t|do not|never) (?:ever )?do (?:that|this|it) again|^(?:undo|revert) (?:that|what you)\b|^i asked (?:for|you to) /,
    /^(?:same mistake|(?:put|change) (?:it|that|them) back)\b/,
  ],
  german: [
    /^(?:du hast|sie haben|(?:das|da|jetzt) (?:hast du|haben sie)) [^,]{0,80}\b(?:vergessen|ubersehen|ignoriert|falsch\w*|missverstanden|verwechselt|vertauscht|kaputt ?gemacht|uberschrieben|erfunden|schon wieder|einen fehler gemacht|(?:dich|sich) (?:geirrt|vertan)|nicht (?:\w*ge\w+(?:t|en)|\w+iert|beachtet|verstanden))\b/,
    /^(?:du hattest|sie hatten|das hattest du) [^,]{0,80}\b(?:sollen|mussen|durfen)\b/,
    /^(?:du irrst dich|du liegst falsch|sie irren sich|du (?:solltest|sollst) doch)\b/,
    /^ich (?:habe?|hatte) (?:dir |ihnen |es )?(?:doch|schon|bereits|ausdrucklich|nicht|nie) [^,]{0,40}(?:gesagt|gebeten|verlangt)|^ich sagte (?:doch|bereits)/,
    /^(?:das|darum|danach) (?:habe?|hatte) ich (?:so )?(?:nicht|nie) (?:gesagt|gemeint|verlangt|gebeten|gefragt)|^das (?:wollte|meinte) ich (?:so )?nicht/,
    /^mach(?:en sie)? das (?:bitte )?(?:ruckgangig|nie wieder|nicht (?:noch|wieder))|^schon wieder (?:falsch|de[rn]selbe|de[rn] gleiche)/,
  ],
  french: [
    /^(?:tu as|t'as|vous avez) (?:encore |aussi )?(?:oublie|ignore|rate|casse|ecrase|invente|confondu|inverse|tort|mal \w+|fait une erreur|\w+ (?:le|la|les) mauvais|(?:supprime|efface) m(?:on|a|es)\b)/,
    /^(?:tu t'es|vous vous etes) (?:encore )?trompe|^tu te trompes|^vous vous trompez/,
    /^(?:tu n'as|t'as|vous n'avez) (?:toujours )?pas (?!besoin|a |de |acces|le )/,
    /^(?:tu (?:n')?aurais|t'aurais|vous (?:n')?auriez) (?:pas |jamais )?du (?!recevoir)|^il (?:ne )?fallait pas/,
    /^je (?:ne )?(?:t'|vous )(?:ai|avais) (?:deja |pourtant |bien |pas |jamais )?(?:dit|demande)\b(?! (?:le|la) mauvais)/,
    /^(?:j'ai deja|j'avais|je n'ai (?:pas|jamais)) (?:dit|demande)\b|^ne (?:re)?fais plus (?:jamais )?ca|^encore la meme erreur/,
  ],
  spanish: [
    /^(?:te (?:has equivocado|equivocaste|equivocas|confundiste|(?:lo )?inventaste|saltaste|falto)|estas equivocad[oa]|usted se equivoc[oa])\b/,
    /^(?:(?:te )?(?:olvidaste|has olvidado)|se te (?:olvido|ha olvidado)|ignoraste|rompiste|has roto|(?:borraste|has borrado|eliminaste) mis?)\b/,
    /^(?:l[oa] |me )?(?:\w+[ai]ste|has \w+) (?:mal\b|[^,]{0,40}\b(?:equivocad|incorrect)[oa])/,
    /^no (?:me |l[oa] )?(?:(?!existe|consiste|persiste|resiste|insiste)\w{2,}[ai]ste|has \w+(?:ado|ido|cho))\b/,
    /^(?:no )?(?:deberias|debiste|tendrias que|tenias que) haber(?:l[oa]|me)? (?!recibido)/,
    /^(?:ya |yo )?(?:no |nunca )?te (?:lo )?(?:dije|pedi|he dicho|he pedido|habia dicho)\b(?! mal)/,
    /^no (?:lo )?vuelvas a |^otra vez (?:el mismo error|lo mismo|mal)|^deshaz (?:eso|lo que)/,
  ],
  chinese: [
    /^[你您](?:又|还是|還是|好像|完全|把.{1,20})?(?:(?:弄|搞|写|寫|做|改|用|看|算|说|說|记|記|理解|选|選|发|發|删|刪)?[错錯]了|[弄搞](?:[错錯反混坏壞])|忘[了记記]|漏[了掉]|[误誤][解会會]|忽略了)/,
    /^[你您](?:又|还是|還是)?[没沒]有?(?:按|照|听|聽|理解|看|改|加|更新)|^[你您](?:不[应應]?[该該]|本[来來]?[应應][该該]|[应應][该該]先)/,
    /^我?(?:不是|都|已[经經]|早就|明明|[刚剛]才|之前)(?:[跟和][你您])?(?:[说說][过過了]|告[诉訴][过過]?[你您])|^我[说說][过過]/,
    /^我(?:可|又)?[没沒]有?(?:[让讓叫要][你您]|[说說]要)|^[说說]了多少[遍次]|^又(?:[错錯]了|犯)/,
  ],
  japanese: [
    /(?:さっき|前に|何度|何回|先ほど)も?(?:言った|言いました|言って|伝えた|伝えました|お伝えし)|(?:言った|言いました|伝えた)(?:よね|でしょ|じゃん|はず|のに)/,
    /(?:頼んで|お願いして|指示して|(?:とは|なんて|そんなこと)言って)(?:い?ない|い?ません)/,
    /(?:忘れて|抜けて|漏れて|見落として|勘違いして|誤解して)(?:い?る|い?ます)(?:よ|ね|ぞ|$)/,
    /勝手に.{0,20}(?:ないで|るな|すな)|また同じ(?:ミス|間違)|また間違|べきでしたね|べきだったよ/,
  ],
  korean: [
    /(?:말했|했|말씀드렸|그랬)잖아|(?:라고|다고) (?:했는데|했을 텐데|했죠)|(?:시킨|요청한|말한) 적(?:이)? 없/,
    /^(?:네가|니가|너가|너|당신이) .{0,30}(?:틀렸|잘못|실수|빠뜨렸|빼먹었|잊었)/,
    /잘못 (?:이해|알아들)(?:했|하셨|었|으셨)(?:어|네|습니다|군)|또 (?:틀렸|같은 실수)/,
  ],
};

import type { Phrases } from './languages.ts';

/** An agent concedes a mistake. `^` is the start of any clause. */
export const ADMISSIONS: Phrases = {
  english: [
    /\byou(?:'re| are| were) (?:\w+ly |quite )?(?:right|correct)\b(?![ -](?:now|here|next|hand|click))/,
    /\b(?:good|great|nice) catch\b|\bi was wrong\b|^(?:that was )?my (?:mistake|bad)\b|\bi made (?:a mistake|an error)\b/,
    /\bi should(?:n'?t| not| never)?(?: have|'ve) (?:\w+ly |just |first )?(?:(?!received|need\b)\w{2,20}ed|been|built|caught|chosen|done|found|gone|kept|known|left|made|put|read|run|said|seen|sent|set|taken|told|written)\b/,
    /\b(?:sorry|apologi[sz]e|apologies) for (?:the|my|that) (?:mistake|error|oversight|mix-up)\b/,
  ],
  german: [
    /\b(?:du hast|sie haben|hast du|haben sie) (?:vollig |ganz |absolut |naturlich |vollkommen )?recht\b/,
    /^(?:das war )?mein fehler\b|^gut (?:aufgepasst|bemerkt)|\bich habe mich (?:geirrt|vertan)\b/,
    /\b(?:ich hatte|hatte ich) .{0,80}\b(?:sollen|mussen|durfen)\b/,
  ],
  french: [
    /\b(?:tu as|vous avez) (?:tout a fait |entierement |parfaitement |absolument )?raison\b/,
    /^bien vu\b|\bje me suis trompe|\b(?:j'aurais|je n'aurais pas) du\b|^(?:c'est |c'etait )?(?:mon erreur|(?:de )?ma faute)|\bau(?:tant| temps) pour moi\b/,
  ],
  spanish: [
    /^(?:usted )?(?:tienes?|tenes) (?:toda la |mucha )?razon\b/,
    /\bme (?:equivoque|he equivocado)\b|^(?:fue |ha sido )?(?:mi error|(?:un )?error mio|culpa mia)|^bien visto\b|^(?:no )?(?:debi|deberia) haber(?:l[oa])? \w+(?:ado|ido|cho)\b/,
  ],
  chinese: [
    /[你您][说說][得的](?:很|完全)?(?:[对對]|[没沒][错錯])|[你您]是[对對]的|我的(?:[错錯]|疏忽|失[误誤])|我(?:[刚剛]才|之前|确实|確實)?[弄搞看写寫理解]{1,2}[错錯]|是我疏忽|我本[应應该該]|[谢謝][你您]?的?指正/,
  ],
  japanese: [
    /(?:おっしゃる|仰る|ご指摘の)(?:通り|とおり)|ご指摘(?:いただき)?ありがとう|私の(?:ミス|間違い|誤り|確認不足|勘違い)/,
    /(?:間違[えっ]て|誤って|見落として|勘違いして)(?:い|おり)ました|間違えました|べきでした|失礼(?:いた)?しました/,
  ],
  korean: [
    /말씀이 맞|말이 맞(?:아|습|네)|맞는 말씀|지적(?:해 ?주셔서| 감사)|(?:좋은|정확한) 지적|(?:제|저의) (?:실수|잘못|착오)/,
    /제가 .{0,20}(?:틀렸|잘못|착각했|놓쳤|실수)|었어야 했|했어야 했/,
  ],
};

/**
 * A vault is too little text to learn which words are common: "add" may be as rare in it as "webhook". So these lists
 * say it. They hold one form of each word, since words are compared by their stems.
 */

/** Grammar and small talk, which say nothing about a task. English grammar is in search/vocabulary.ts. */
export const EMPTY_WORDS = [
  // English
  'please thanks thank ok okay yes yeah sure great good nice fine hi hello lot bit ll ve re d m im dont cant wont ' +
    'want wanted go going gone goes ahead carry continue sound sounds really maybe something anything everything ' +
    'thing things some many much few well then know think tell give help try keeps right him her his mine',
  // German
  'der die das den dem des ein eine einen einem einer eines und oder aber wenn dann als dass weil ob wie was wer wo ' +
    'wann warum welche welcher welches ich du er sie es wir ihr mich mir dich dir sich uns ihm ihn ihnen mein meine ' +
    'meinen meinem meiner dein deine sein seine unser unsere ist sind war waren bin bist wird werden wurde wurden ' +
    'hat haben habe hatte hast kann kannst können konnte muss müssen soll sollen sollte sollten darf will möchte ' +
    'nicht nichts kein keine keinen nie immer noch schon nur auch mal bitte danke ja nein doch so sehr mehr im in am ' +
    'an auf aus bei beim bis durch für gegen mit nach ohne über um unter von vom vor zu zum zur zwischen ins ab ' +
    'diese dieser dieses diesen diesem jede jeder jeden jedem alle alles allen man hier da dort jetzt heute gerade ' +
    'damit dabei dafür davon dazu darauf daraus wieder weiter einfach ganz etwas eigentlich gut gibt mach mache ' +
    'machen macht statt also denn sondern während rein raus gern gerne passt super geht sag schau zwei drei',
  // French
  'le la les un une des du de et ou mais si que qui quoi dont où je tu il elle nous vous ils elles me te se lui ' +
    'leur mon ma mes ton ta tes son sa ses notre votre ce cet cette ces est sont était être ai as avons avez ont ' +
    'avoir ne pas plus jamais toujours dans sur sous avec sans pour par en au aux tout tous toute très bien merci ' +
    'oui non peux peut fais faire fait faut comme quand comment pourquoi avant après moi ça qu',
  // Spanish
  'el los las una unos unas del al y o pero como cuando donde qué cuál yo tú él ella nosotros mi mis su sus este ' +
    'esta estos estas ese esa eso esto es está están ser hay ha han he sí nunca siempre con sin para por sobre ' +
    'entre muy más todo todos toda gracias favor puedes puede haz hacer hace antes después lo les nos ya porque',
].join(' ');

/** Words of any request, which count for little unless something more telling matches too. */
export const COMMON_WORDS = [
  // English
  'add new write create build change edit update fix set run check test work open close read show move remove ' +
    'delete start stop end find list call keep turn send save load return pass fail error problem issue bug wrong ' +
    'file folder line code name word text page part place point case kind type number value data result example ' +
    'step time day week month year today tomorrow minute hour second last next old long short small big large ' +
    'little high low top bottom back front left full empty simple easy hard quick fast slow real best better bad ' +
    'different difference between across around inside under over through during people person user project repo ' +
    'app tool script function helper method option setting default version note message question answer idea ' +
    'plan draft explain suggest describe summarise summarize mean implement support feature task job current ' +
    'exist actual complete single several multiple extra early late often usual possible order group item ' +
    'home life world game team friend happen seem feel hit pick follow hold bring leave stay become provide ' +
    'allow include contain apply handle format output input source system process state local main common',
  // German
  'neu neue neuen schreib schreiben bau bauen ändern änderung füge hinzu hinzufügen erstell erstellen stell ' +
    'stellen setz setzen zeig zeigen prüf prüfen lesen finden suchen lassen lass kommen komme sehen stehen steht ' +
    'laufen läuft bleiben nehmen nimm geben gib brauchen brauche nutzen fixen fehler datei ordner zeile name wort ' +
    'seite teil fall wert zahl daten beispiel schritt zeit tag woche monat jahr morgen abend kurz lang klein groß ' +
    'alt erste letzte nächste viel wenig schnell richtig falsch besser unterschied frage antwort erklär erklären ' +
    'projekt funktion nutzer automatisch komplett eigene andere gleich einzeln direkt oben unten zurück rest',
  // French
  'ajoute ajouter écris écrire crée créer nouveau nouvelle change modifier corrige fichier dossier ligne nom erreur ' +
    'problème temps jour semaine petit grand projet fonction exemple explique',
  // Spanish
  'añade agrega escribe crea nuevo nueva cambia corrige archivo carpeta línea nombre problema tiempo día semana ' +
    'pequeño grande proyecto función ejemplo explica',
].join(' ');

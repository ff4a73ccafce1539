/** Words that say nothing about which lesson it is. A small vault is too little text to learn them from. */
export const STOP_WORDS =
  'a an the and or but if then than that this these those it its is are was were be been being am do does did done ' +
  'has have had having i we you he she they them their our your my me us of in on at to for from by with as into ' +
  'onto about over under up out off so such not no nor never always any all each every some both either other ' +
  'another only just also too very can could will would shall should may might must when whenever where which who ' +
  'whose what why how while because there here again still even get got make made use used using instead rather ' +
  'one two s t don didn doesn wasn isn agent went came put take took taken ' +
  'before after first without whole look through per via like own same more most way need let see say said ask ' +
  'three four five ten already once itself later until since against though although nobody nothing now';

/** Words that people swap when they tell of the same mistake. The first of each group stands for all of it. */
export const SYNONYMS =
  'check verify confirm validate ensure inspect,stale outdated obsolete old previous earlier prior,' +
  'current latest fresh newest recent live,wrong incorrect mistaken,miss omit skip forget forgot drop lost lose,' +
  'delete remove erase wipe purge,duplicate double twice repeat,copy reuse paste clone,send sent deliver,' +
  'email mail,folder directory,fetch retrieve pull download load,truncate cut clip,invent fabricate hallucinate,' +
  'assume guess infer presume,create generate produce build built,edit change modify alter update,' +
  'overwrite overwrote overwritten clobber,error failure fail crash,customer client,document doc,' +
  'figure number amount,link url,approval approve permission consent,limit cap maximum,empty blank,' +
  'compare match reconcile,start begin,finish complete,show display appear,choose pick select chose,' +
  'secret credential token password,image picture photo,config configuration setting,sheet spreadsheet workbook,' +
  'cite citation reference,write wrote written,run ran execute,keep kept preserve retain,find found,' +
  'test trial,convert conversion,private confidential sensitive,total sum,original primary';

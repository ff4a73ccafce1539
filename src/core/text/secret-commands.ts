/** The places in a command line or a call that take a password. */
import { doubtful, password, type Detector, type DetectorGroup } from './secret-detector.ts';
import {
  isHashOrId,
  isPasswordLike,
  isScrambled,
  mayBePassword,
  mayBeQuotedPassword,
} from './secret-values.ts';

/** The password that one of these programs is given after `option`. */
function argument(programs: string, option: string, accepts: Detector['accepts'] = isArgument): Detector {
  const between = String.raw`(?:[ \t](?:[^\r\n|;&\x60]|\\\r?\n){0,200}?)??[ \t]`;
  const value = String.raw`(["']?)((?:(?!\1)[^\r\n]){1,200}(?=\1)|[^\s"'\x60]+)`;
  return password(new RegExp(`\\b(?:${programs})${between}(?:${option})${value}`, 'g'), accepts);
}

/** After an option and a space, a plain word may be prose, as in "sshpass -p exposes it". */
function isArgument(value: string, { 0: whole, 1: quote, index, input }: RegExpExecArray): boolean {
  const end = index + whole.length;
  const isInCommand = quote !== '' || /^ (?:-|ssh|scp|sftp|rsync)/.test(input.slice(end, end + 7));
  return isInCommand ? mayBeQuotedPassword(value) : isPasswordLike(value);
}

export const IN_COMMANDS: readonly DetectorGroup[] = [
  [
    /[ \t]-(?:[A-Za-z]{0,5}[abpPuUw]|-(?:proxy-)?user|S\b)/,
    [
      argument(
        'mysql[a-z]{0,6}|mariadb(?:-[a-z]{1,6})?|7z[ar]?|unrar|rar',
        String.raw`-p(?!\d+:\d)`,
        mayBeQuotedPassword,
      ),
      password(
        /\b(?:curl|wget)\b[^\r\n|;&`]{0,200}? (?:-[A-Za-z]{0,4}u ?|--user[ =])(?:["'][^\s:"']{1,100}:|[^\s:"']{1,100}:["'])([^\r\n"']{1,200})(?=["'])/g,
      ),
      argument('sshpass', '-p ?'),
      argument('mongo[a-z]{0,7}|(?:docker|podman|az|oc|cf|registry) login', '-p '),
      argument('redis-cli', '-a '),
      argument('sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool', '-P '),
      argument('ldap[a-z]{3,6}', '-w '),
      argument('smbclient', String.raw`-U [^\s%]{1,100}%`, mayBePassword),
      argument('htpasswd', String.raw`-[A-Za-z]{0,3}b[A-Za-z]{0,3} (?:\S{1,100} ){1,2}`),
      doubtful(
        'a password',
        /[ \t](?:-[A-Za-z]{0,4}u ?|-U |--(?:proxy-)?user[ =])["']?[^\s:]{1,100}:([^\s"'`]+)/g,
        (value, { index, input }) =>
          /\b(?:curl|wget)\b/.test(input.slice(Math.max(0, index - 200), index))
            ? mayBePassword(value)
            : isScrambled(value) && !isHashOrId(value),
      ),
    ],
  ],
  [
    /sudo -S|chpasswd|-stdin|sqlplus|jdbc:oracle|@tcp\(|SecureString|auth ?= ?\(|Auth\(/,
    [
      password(
        /\becho (?:-n )?["']?(?:\w{1,32}:)?([^\s"'|]{1,200})(?=["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\r\n|]{0,100}--password-stdin))/g,
      ),
      password(
        /\becho (?:-n )?["'](?:\w{1,32}:)?([^\r\n"'|]{1,200})(?=["'] ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\r\n|]{0,100}--password-stdin))/g,
      ),
      password(/(?:\bsqlplus (?:-\w )?|jdbc:oracle:\w{1,10}:)\w{1,40}\/([^\s"'`]{1,100}(?=@)|[^\s"'`]+)/g),
      password(/\w:([^\s:@]{1,100})(?=@tcp\()/g),
      password(/\bConvertTo-SecureString (?:-String )?["']([^\r\n"']{1,200})(?=["'])/g),
      password(/(?:\bauth ?= ?|BasicAuth)\([^\s,]{1,100}, ?["']([^\r\n"']{1,200})(?=["'])/g),
    ],
  ],
];

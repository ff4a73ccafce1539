import { expect, test } from 'vitest';
import { findCredentials, findSensitive, redact, refuseSecrets } from '../../../src/core/text/secrets.ts';

const noise = (length) => 'q7Zr2Kp9'.repeat(20).slice(0, length);
const armour = (edge) => `-----${edge} RSA ${'PRIVATE'} KEY-----`;
const password = ['hunter', 2].join('');

test.each([
  ['an Anthropic key', 'used §.', `sk-ant-api03-${noise(40)}`],
  ['an API key', 'KEY=§', `sk-proj-${noise(40)}`],
  ['a GitHub token', 'token: §', `ghp_${noise(36)}`],
  ['a GitLab token', '§', `glpat-${noise(20)}`],
  ['an AWS access key', '§', `AKIA${noise(16).toUpperCase()}`],
  ['a Google key', '§', `AIza${noise(35)}`],
  ['a Slack token', '§', `xoxb-1234-${noise(24)}`],
  ['a Stripe key', '§', `sk_live_${noise(24)}`],
  ['an access token', '§', `npm_${noise(36)}`],
  ['a JSON web token', '§', `eyJ${noise(16)}.eyJ${noise(16)}.${noise(16)}`],
  ['a private key', 'a\n§\nb', `${armour('BEGIN')}\n${noise(64)}\n${armour('END')}`],
  ['a private key', '§\nand so on', `${armour('BEGIN')}\n${noise(64)}`],
  ['a bearer token', 'Authorization: Bearer §', noise(24)],
  ['a cookie', 'Cookie: § was sent', `theme=dark; sid=${noise(24)}`],
  ['a password in a URL', 'postgres://app:§@db.test/main', password],
  ['a password', 'DB_PASSWORD=§', 'sword' + 'fish'],
  ['a password', '**Password:** §', password],
  ['a password', '{"password": "§"}', password],
  ['a password', "password = '§'", ['two', 'words'].join(' ')],
  ['a password', 'DB_PASS=§', 'sword' + 'fish'],
  ['a password', 'redis_pass=§', password],
  ['a credential', 'pwd=§', noise(12)],
  ['a password', 'db_password_prod: §', noise(12)],
  ['a key or token', 'API_KEY_PROD=§', '9f86d081'.repeat(4)],
  ['a password', 'curl -u admin:§ host', noise(12)],
  ['a password', 'DB_PASSWORD_PROD=§', noise(12)],
  ['a credential', 'SECRET_KEY_BASE="§"', noise(40)],
  ['a credential', 'OPENAI_KEY=§', noise(40)],
  ['a key or token', 'login --token § now', noise(24)],
  ['a key or token', 'aws_secret_access_key = §', noise(40)],
])('%s is found in %j and redacted', (what, template, secret) => {
  const text = template.replace('§', secret);
  expect(findCredentials(text)).toMatchObject([{ what }]);
  expect(redact(text)).toBe(template.replace('§', '[redacted]'));
  expect(findCredentials(redact(text))).toEqual([]);
});

test.each([
  ...[`commit ${'3fa9c01d'.repeat(5)}`, '123e4567-e89b-42d3-a456-426614174000', 'password=$DB_PASSWORD'],
  ...[
    'token: ${TOKEN_2}',
    'api_key=<your key>',
    'password = process.env.DB_PASS',
    'the password: it was wrong',
  ],
  ...[
    'Bearer $TOKEN',
    'redis://app:${PASS}@host',
    'password: required',
    'max_tokens=4096',
    'password = read(2)',
  ],
  ...['sk-learn-pipeline-version-2', 'Cookie: theme=dark', 'git@host.test:a/b', 'logo@2x.png', 'password=""'],
  ...[
    'CACHE_KEY=node20-ubuntu2204',
    'PASSWORD_HASHER=argon2id',
    'S3_KEY=exports/2026Q1report.csv',
    'FIRST_PASS=done',
  ],
  ...[
    'x --secret oauth2proxy-config',
    'docker run -u 1000:group1000 img',
    'ssh://continuousintegration@host/repo',
  ],
  ...['first_pass=done', 'tests_pass: 120/120', 'TOKEN_LIMIT=100000', 'sort -u a:b', '--token $CI_TOKEN_2'],
  ...[`CACHE_KEY=${'3fa9c01d'.repeat(5)}`, `SIGNING_KEY_ID=${noise(20)}`, '--password prompts for one'],
  ...['set `password=` and `user`', '4111 1111 1111 1112', 'at 1773446400000'],
])('%s passes', (text) => expect(findSensitive(text)).toEqual([]));

test('an address or a card number is saved, and the card number is masked', () => {
  const text = `a@example.com paid with 4111${' 1111'.repeat(3)}.`;
  expect(findSensitive(text).map(({ level, what }) => `${level}: ${what}`)).toEqual([
    'address: an email address',
    'card: a card number',
  ]);
  expect(redact(text)).toBe('a@example.com paid with [redacted].');
  expect(() => refuseSecrets(text, 'Task', 'task')).not.toThrow();
});

test('a refusal names the field and not the secret', () => {
  expect(() => refuseSecrets(`ghp_${noise(36)}`, 'Task', 'task')).toThrow(
    expect.objectContaining({
      field: 'task',
      message: '"Task" seems to hold a GitHub token. Remove or redact it, then try again.',
    }),
  );
});

test('a token that stands for the user in a URL is redacted', () => {
  expect(redact(`https://${noise(40)}@host.test/a`)).toBe('https://[redacted]@host.test/a');
});

import MarkdownIt from 'markdown-it';
import type { Tutorial } from '../../core/tutorials/load.ts';

/** Raw HTML is shown as text, and markdown-it drops links that could run script. */
function createRenderer(): InstanceType<typeof MarkdownIt> {
  const markdown = new MarkdownIt({ html: false });
  const { escapeHtml } = markdown.utils;
  // The page is self-contained, so an image that lies elsewhere is named instead of loaded.
  markdown.renderer.rules.image = (tokens, at) => {
    const [source, alt] = [String(tokens[at]?.attrGet('src') ?? ''), escapeHtml(tokens[at]?.content ?? '')];
    return source.startsWith('data:')
      ? `<img src="${escapeHtml(source)}" alt="${alt}">`
      : `[Image: ${alt} (${escapeHtml(source)})]`;
  };
  return markdown;
}

/** A second line of defence: the browser is told to run and fetch nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const STYLE = `:root { color-scheme: light dark }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif }
pre, dl { padding: 0.75rem 1rem; border-radius: 6px; background: #8882; overflow-x: auto }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.25rem 1rem }
dt { font-weight: 600; text-transform: capitalize }
dd { margin: 0 }
img { max-width: 100% }`;
const FACTS = [
  'difficulty',
  'language',
  'topics',
  'prerequisites',
  'objectives',
  'author',
  'license',
  'created',
];

export function tutorialPage({ frontmatter, body }: Tutorial): string {
  const markdown = createRenderer();
  const valueOf = (key: string): string =>
    markdown.utils.escapeHtml(
      [frontmatter[key] ?? []]
        .flat()
        .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
        .join(', '),
    );
  const facts = FACTS.filter((key) => valueOf(key) !== '').map(
    (key) => `<dt>${key}</dt><dd>${valueOf(key)}</dd>`,
  );
  // Pasted text may have non-breaking spaces after its markers, which the library would not take for markers.
  const content = markdown.render(body.replace(/^( *(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm, '$1 '));
  const page = `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${valueOf('title')}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${valueOf('title')}</h1>
<dl>${facts.join('')}</dl>
${content}</body>
</html>`;
  // Printing would alter tabs and invisible marks to protect the terminal. As HTML entities they pass unchanged.
  return page.replace(/[\t\p{Cf}]/gu, (character) => `&#${character.codePointAt(0) ?? 0};`);
}

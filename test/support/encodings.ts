const lesson = (title: string) => `## ${title}\n\n**Fix:** ${title}\n`;

/** A lesson file as it is saved by programs that do not write UTF-8. */
export const NOT_UTF8 = {
  // "Не удаляйте файлы", which reads as "Íå óäàëÿéòå ôàéëû" in Windows-1252.
  'Windows-1251': Buffer.from(
    lesson('\xcd\xe5 \xf3\xe4\xe0\xeb\xff\xe9\xf2\xe5 \xf4\xe0\xe9\xeb\xfb'),
    'latin1',
  ),
  'Windows-1252': Buffer.from(lesson('Say \x93caf\xe9\x94'), 'latin1'),
  'UTF-16': Buffer.from(`\ufeff${lesson('Keep the files')}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\ufeff${lesson('Keep the files')}`, 'utf16le').swap16(),
  'UTF-16 and no byte order mark': Buffer.from(lesson('Keep the files'), 'utf16le'),
  'big-endian UTF-16 and no byte order mark': Buffer.from(lesson('Не удаляйте файлы'), 'utf16le').swap16(),
  'UTF-16 appended to UTF-8': Buffer.concat([
    Buffer.from(lesson('One')),
    Buffer.from(lesson('Two'), 'utf16le'),
  ]),
  'a cut-off character': Buffer.from(lesson('日本語')).subarray(0, -2),
};

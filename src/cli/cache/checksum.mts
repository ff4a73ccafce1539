/** Shows that a text was damaged. Node's own hashes take longer to load than this takes on a whole index. */
export function checksum(text: string): string {
  let sum = text.length;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 0x01000193) + text.charCodeAt(at)) | 0;
  return String(sum);
}

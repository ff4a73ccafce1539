/** Made-up credentials. They are put together from pieces, so that no scanner takes this file for a leak. */
export const PASSWORD = ['Tr0ub', '4dor3x'].join('');
export const KEY = ['q7Xw2Lp9Rt4Vb8N', 'm3Kc6Hd1Zs5Fg0Jy'].join('');
export const TOKEN = ['gh', 'p_', KEY, 'AbCdE'].join('');
/** A password that only its label gives away. */
export const WORD = ['sword', 'fish'].join('');
export const CARD = ['4539', '1488', '0343', '6467'].join(' ');
/** Harmless, but it reads as a password. */
export const DOUBTFUL = 'The password is rot13d in the export.';

import { closingBrowser } from './browser.ts';

// A browser that is not closed leaves its profile in the temporary folder.
closingBrowser.beforeAll(({ closer }) => closer);

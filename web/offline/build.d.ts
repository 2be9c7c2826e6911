/** What the build writes in front of offline.js. */
declare const VERSION: string;
declare const FILES: Record<string, string>;

/** Text from a file or an argument, without the control codes that a terminal would obey. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '?');

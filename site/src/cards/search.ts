// Finding a card by what is typed.

/** The id in a search for "#98" or "98". */
export function searchedId(text: string): string | undefined {
  return /^\s*#?\s*(\d{1,9})\s*$/.exec(text)?.[1];
}

// Randomness for keys and dice.

export function randomBytes(length = 32) {
  return crypto.getRandomValues(new Uint8Array(length));
}

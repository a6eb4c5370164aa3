// The deck and salt with which an earlier release sealed a duel. Without them, its opener forfeits.

import { type Secret, importSecret, parseSecret } from "#play";
import { computed, signal } from "@preact/signals";
import { attempt, keysUnder, onStored, recall, remember } from "../lib";
import { type Contest, config } from "../server";
import { type Content, Input, ask, button, code, notice } from "../ui";

/** The duel's commitment follows it. */
const KEY_PREFIX = "chimera.secret.";
/** Far more than a secret takes. A video that was chosen by mistake is not read whole. */
const MOST_BYTES = 64 * 1024;

const MISSING =
  "This browser does not hold the duel's secret. Reveal from where you opened it, or import the secret here.";

const keys = signal(keysUnder(KEY_PREFIX));
const reread = () => (keys.value = keysUnder(KEY_PREFIX));
onStored(KEY_PREFIX, reread);

/** Every secret in this browser, of any game and account. Their duels may be long over. */
export const secrets = computed((): (Secret & { commitment: string })[] =>
  keys.value.flatMap((key) => {
    const secret = attempt(() => parseSecret(JSON.stringify(recall(key)))).value;
    return secret ? { ...secret, commitment: key.slice(KEY_PREFIX.length) } : [];
  }),
);

/** Tells a sealed duel's opener whether this browser can reveal it. */
export function SecretNotice({ duel: { id, commitment } }: { duel: Contest }): Content {
  if (!commitment) return null;
  const secret = secrets.value.find((it) => it.commitment === commitment);
  const care = ". Keep those cards, and come back if someone accepts: the site then reveals it for you.";
  if (secret) return notice(["This browser holds your sealed deck, ", code(secret.deck), care]);
  return notice(
    MISSING,
    "bad",
    button("Import secret", () => askForSecret(id, commitment)),
  );
}

function askForSecret(duel: number, commitment: string): void {
  const file = <Input label="Secret file" name="file" type="file" accept=".json,application/json" required />;
  ask("Import a duel's secret", file, "Import", async (_, typed) => {
    const bytes = await new Blob([typed.file]).slice(0, MOST_BYTES).arrayBuffer();
    // PowerShell writes UTF-16, which starts with a mark of its byte order.
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[new Uint8Array(bytes)[0]];
    const text = new TextDecoder(encoding).decode(bytes);
    if (!remember(KEY_PREFIX + commitment, importSecret(text, config().contract, duel, commitment)))
      throw new Error("This browser can't save the secret. Allow this site to store data.");
    reread();
  });
}

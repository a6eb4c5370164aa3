// Setting, changing and removing the player's own name.

import { parseName } from "#play";
import { draft } from "../lib";
import { isUnderWay, transact } from "../outbox";
import { type Schemas, can } from "../server";
import { type Content, Input, ask, button, muted } from "../ui";

const TERMS =
  "Everyone sees it, beside part of your address, as others may choose the same. The chain keeps every name that you have had.";

export function nameButtons({ address, name }: Schemas["Account"]): Content {
  if (!can("names") || isUnderWay({ type: "set_name" })) return null;
  const typed = () => draft(`name.${address}`, name ?? "");
  const Field = () => <Input label="Name" required {...typed()} />;
  const save = (cancelled: AbortSignal) =>
    transact({ type: "set_name", name: parseName(typed().value) }, cancelled);
  return [
    button(name ? "Change name" : "Set a name", () =>
      ask("Your name", [<Field />, muted(TERMS)], "Save name", save),
    ),
    name && button("Remove name", () => transact({ type: "set_name", name: "" })),
  ];
}

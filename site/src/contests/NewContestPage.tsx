// Offering a duel or a match.

import { SignedIn } from "../accounts";
import { SET_CHOICES, useSet } from "../cards";
import { successorNote } from "../older/notes";
import { type Kind, can } from "../server";
import { type Content, Page, Tabs } from "../ui";
import { OfferForm } from "./OfferForm";
import { useEarlier } from "./rematch";

const LEADS = {
  duel: "Show a deck, and leave it. The fight comes as soon as someone accepts, whether you are here or not.",
  match:
    "Play starts as soon as someone accepts, and any tab of this site then calls you. If no tab is open, the match never begins, and your stake comes back.",
};

export function NewContestPage({ kind }: { kind: Kind }): Content {
  const [chosen, earlier] = [useSet(), useEarlier(kind)];
  const set = kind === "match" ? "natomon" : (earlier?.set ?? chosen.value);
  const form = (owner: string) =>
    earlier !== undefined && [
      kind === "duel" && !earlier && <Tabs label="Set" choices={SET_CHOICES} {...chosen} />,
      <OfferForm key={kind + set + owner} kind={kind} set={set} owner={owner} earlier={earlier} />,
    ];
  const content = <SignedIn purpose={`to open a ${kind}`}>{({ address }) => form(address)}</SignedIn>;
  return (
    <Page title={`Open a ${kind}`} lead={can("new_contests") && LEADS[kind]}>
      {can("new_contests") ? content : successorNote(`No ${kind} can be opened`)}
    </Page>
  );
}

// Fusing and evolving Elementals.

import { forgeOutlook } from "#play";
import { SignedIn, signedIn } from "../accounts";
import { Picker, TIERS, badges, cardBack, cardName, face } from "../cards";
import { attempt, draft, hasCode, listed, words } from "../lib";
import { Price, leavingCards, transact } from "../outbox";
import { type Action, type Card, deployment, post, useAll } from "../server";
import { type Content, Page, Tabs } from "../ui";
import { ask, button, complain, empty, link, loaded, muted, notice, say, term } from "../ui";
import { Crafts, type Recipe } from "./crafts";

const SIZES = { fuse: 2, evolve: 3 };
const RULES = {
  fuse: "Two cards of one tier with different primary elements. The first that you pick sets the new card's primary.",
  evolve: "Three cards of one tier, below Legendary, with the same primary element.",
};
const RECIPES = Object.entries({ fuse: "Fusion", evolve: "Evolution" }) as [Recipe, string][];

export function ForgePage(): Content {
  const lead = say`Burn Elementals of one ${term("tier")} to roll a new one.`;
  return (
    <Page title="Forge" lead={lead}>
      <SignedIn purpose="to use the forge">{({ address }) => <Workbench owner={address} />}</SignedIn>
    </Page>
  );
}

function Workbench({ owner }: { owner: string }): Content {
  const owned = useAll("/v1/cards", { owner, set: "elemental" });
  const leaving = leavingCards();
  const stock = (owned.data ?? []).filter(({ id }) => !leaving.includes(id));
  const [recipe, picks] = [draft<Recipe>("forge.recipe", "fuse"), draft(`forge.${owner}`, "")];
  const size = SIZES[recipe.value];
  const inStock = (id: string) => stock.filter((card) => card.id === Number(id));
  const picked = picks.value.split(",").flatMap(inStock).slice(0, size);
  const ids = picked.map(({ id }) => id);

  function toggle({ id }: Card, isOn: boolean): void {
    if (isOn && ids.length === size) complain(`This takes ${size} cards. Put one back first.`);
    else picks.onChange(String(isOn ? [...ids, id] : ids.filter((other) => other !== id)));
  }
  function prepare(chosen: Recipe, cards: number[]): void {
    recipe.onChange(chosen);
    picks.onChange(String(cards));
    document.querySelector(".anvil")?.parentElement?.scrollIntoView({ block: "nearest" });
  }
  const picker = <Picker shelves={shelves(stock)} picked={ids} onPick={toggle} footnote={badges} />;
  const mint = link("/mint#elemental", "Mint some", "button primary");
  const none = empty("You have no Elementals to forge.", mint);
  return (
    <div class="workbench forge elemental">
      <div class="panel stack">
        <Tabs label="Recipe" choices={RECIPES} {...recipe} />
        <Anvil recipe={recipe.value} cards={picked} />
      </div>
      <div class="stack wide">
        <Crafts owner={owner} onChoose={prepare} />
        {loaded(owned, () => (stock.length > 0 ? picker : none))}
      </div>
    </div>
  );
}

function shelves(stock: Card[]): [string, Card[]][] {
  const elementals = stock.filter((card) => card.set === "elemental");
  elementals.sort((a, b) => a.elements[0].localeCompare(b.elements[0]));
  return TIERS.map((tier) => [words(tier), elementals.filter((card) => card.tier === tier)]);
}

function Anvil({ recipe, cards }: { recipe: Recipe; cards: Card[] }): Content {
  const places = Array.from({ length: SIZES[recipe] }, (_, index) =>
    cards[index] ? face(cards[index], cardName(cards[index])) : <span class="vacancy">+</span>,
  );
  const encoded = cards.map((card) => card.encoded);
  const outlook = cards.length === places.length ? attempt(() => forgeOutlook(encoded)) : null;
  const action = { type: recipe, cards: cards.map(({ id }) => id) } as Action;
  const onSale = cards.filter(({ price }) => price !== null);
  const terms = [
    outlook?.problem ? notice(outlook.problem, "bad") : muted(outlook?.value ?? RULES[recipe]),
    onSale.map((card) => notice(`${cardName(card)} is on sale. Burning it ends the offer.`)),
    <Price action={outlook?.value ? action : null} listed={deployment().costs.craft} />,
  ];

  async function confirm(): Promise<void> {
    await post("/play/quote", { account: signedIn().ss58, action }).catch((error: unknown) => {
      // Sending maps the account first, and then has the cards judged again.
      if (!hasCode(error, "unmapped")) throw error;
    });
    const loss = <p>{listed(cards.map(cardName))} will be burned for good.</p>;
    const burn = (cancelled: AbortSignal) => transact(action, cancelled);
    ask(`${words(recipe)} these cards?`, [loss, terms], "Burn them", burn);
  }
  return (
    <div class="stack">
      <div class="anvil">{[places, <b>→</b>, cardBack()]}</div>
      {terms}
      {button(words(recipe), confirm, "primary large", { disabled: !outlook?.value })}
    </div>
  );
}

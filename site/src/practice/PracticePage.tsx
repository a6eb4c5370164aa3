// A fight against the bot, wholly in the browser.

import { useState } from "preact/hooks";
import { WithRules } from "../app/startup";
import { Board } from "../arena/Board";
import { type Content, Page, button, link, muted, say, term } from "../ui";
import { resumePractice, startPractice } from "./saved";

const SIDES = [
  { name: "You", title: "Your team", lineup: [] },
  { name: "The bot", title: "The bot's team", lineup: [] },
];
const NEXT =
  "To play others you need cards of your own. On a test chain, a guest account will do, with no wallet.";

export const PracticePage = (): Content => <WithRules>{() => <Practice />}</WithRules>;

function Practice(): Content {
  const [{ decks, battle, hint, after }, setPosition] = useState(resumePractice);
  const again = () => setPosition(startPractice(decks));
  const verdicts = [<h2 class="good">You won!</h2>, <h2 class="bad">The bot won</h2>];
  const result = battle.over && (
    <section class="stack result" aria-label="Result">
      {battle.winner === null ? <h2>It is a draw</h2> : verdicts[battle.winner]}
      {muted(NEXT)}
      <div class="row">
        {link("/mint", "Get your own cards", "button primary")}
        {button("Play again", again)}
        {link("/practice/decks", "Other decks", "button")}
      </div>
    </section>
  );
  const lead = say`A ${term("match")} against the bot${decks.own ? "" : ", with a lent deck"}. Nothing is at stake.`;
  return (
    <Page title="Practice" lead={lead}>
      <Board
        {...{ battle, result, sides: SIDES, reader: 0, turn: battle.over ? "fought" : "open" }}
        hint={hint && <p class="notice hint" role="note" aria-label="Hint" children={hint} />}
        message={battle.over ? "The fight is over." : "Your move."}
        tools={[button("New fight", again, "small"), link("/practice/decks", "Other decks", "button small")]}
        onChoice={(choice) => setPosition(after(choice))}
      />
    </Page>
  );
}

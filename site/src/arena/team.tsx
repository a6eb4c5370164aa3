// A side's team, with everything that either player may know of it.

import { artUrl } from "../cards";
import { words } from "../lib";
import { healthBar } from "../replay/Stage";
import type { Scene } from "../replay/scenes";
import type { Schemas } from "../server";
import { type Content, tag } from "../ui";

type Monster = Schemas["FighterView"];

export const likeness = ({ card }: Monster): Content => (
  <img src={artUrl("natomon", card, "portrait")} alt="" />
);
export const elementTag = ({ element }: Monster): Content => tag(words(element), `element ${element}`);

/** The team goes by the scene, so that it gives no blow away before the stage has played it. */
export function bench(monsters: Monster[], { teams, fighters }: Scene, side: number): Content {
  const members = monsters.map((monster, slot) => {
    const { name, max_hp, armor, dodge, crit_chance } = monster;
    const hp = teams[side][slot]?.hp ?? max_hp;
    const isActive = fighters[side]?.slot === slot && !fighters[side].isDown;
    const stats = `${monster.polymorph ? "Polymorph · " : ""}${armor} armor · ${dodge}% dodge · ${crit_chance}% crit`;
    return (
      <li class={`member ${hp === 0 ? "out" : ""}`} aria-current={isActive || undefined}>
        {likeness(monster)}
        <div class="pair">{[<b>{name}</b>, elementTag(monster)]}</div>
        <div class="vitals">
          {healthBar(hp / max_hp)}
          <small>{hp === 0 ? "Knocked out" : `${hp} / ${max_hp} HP`}</small>
        </div>
        {hp > 0 && [<small>{stats}</small>, monster.attacks.map(attackLine)]}
      </li>
    );
  });
  return <ul class="bench">{members.length > 0 ? members : <li class="muted">Getting ready…</li>}</ul>;
}

/** Says what the attack would do to the monster in front, or its power if none is. */
function attackLine({ name, speed, forecast, power }: Schemas["AttackView"]): Content {
  const effect = forecast ? `${forecast.damage} damage · ${forecast.chance}%` : `${power} power`;
  return (
    <small class="pair move">
      <span>{`${name} · speed ${speed}`}</span>
      <span class={forecast?.weak ? "good" : ""}>{effect}</span>
    </small>
  );
}

// A Natomon's 64 genes, and which of them gave each trait.

import { keep, kept, words } from "../lib";
import { type Schemas, useGet } from "../server";
import { type Content, Panel, Tabs, loaded, muted } from "../ui";

const PATTERNED =
  "The outlined patterns decided its class, and any rarity above Common. The rarity sets how many genes each stat reads, and how much they give.";

export function Dna({ height }: { height: number }): Content {
  return <Panel title="DNA">{loaded(useGet("/play/genes/{height}", { height }), genome)}</Panel>;
}

function genome({ dna, traits, patterns, mutation }: Schemas["Genes"]): Content {
  const all = [...patterns, ...traits];
  const chosen = all.find(({ name }) => name === (kept("gene trait") ?? "hp")) ?? all.at(0);
  const cells = [...dna].map((digit, gene) => {
    const reads = ({ genes }: Schemas["TraitGenes"]) => genes.includes(gene);
    const title = [`Gene ${gene}`, ...all.filter(reads).map(({ name }) => words(name))].join(" · ");
    const style = `${patterns.some(reads) ? "pattern" : ""} ${chosen && reads(chosen) ? "lit" : ""}`;
    return (
      <span class={style} title={title} style={{ "--value": parseInt(digit, 16) }}>
        {digit}
      </span>
    );
  });
  function reading({ name, genes, stats }: Schemas["TraitGenes"]): Content[] {
    const digits = genes.map((gene) => dna[gene]);
    const source = patterns.some((pattern) => pattern.name === name)
      ? `the pattern ${digits.join("")}, from gene ${genes[0]} on`
      : `${genes.length === 1 ? "gene" : "genes"} ${genes.join(", ")}: ${digits.join(" ")}`;
    const cause = mutation ? `${words(mutation)} mutation` : "adjustment";
    const lines = [`${words(name)} comes from ${source}.`, ...stats.map((stat) => derivation(stat, cause))];
    return lines.map((text) => <p>{text}</p>);
  }
  const lead = patterns.length > 0 ? PATTERNED : "No pattern in it gave this card a class.";
  const choices = all.map(({ name }) => [name, words(name)] as const);
  const choose = (name: string) => keep("gene trait", name);
  return (
    <>
      {muted(`The SHA-256 of the card's Bitcoin height. ${lead}`)}
      <div class="dna" role="img" aria-label={dna}>
        {cells}
      </div>
      {chosen && <Tabs label="Trait" choices={choices} value={chosen.name} onChange={choose} />}
      <div class="muted" aria-live="polite">
        {chosen && reading(chosen)}
      </div>
    </>
  );
}

function derivation({ name, base, percent, value }: Schemas["StatOrigin"], cause: string): string {
  const isLimited = Math.floor((base * percent) / 100) !== value;
  return `${words(name)}: base ${base} × ${percent}% (${cause}) = ${value}${isLimited ? ", its limit" : ""}`;
}

// Short names for the server's JSON. `cargo xtask types` generates the types themselves.

/** @typedef {import("../../types/api.js").components["schemas"]} Schemas */

/**
 * @typedef {Schemas["CardSet"]} SetName
 * @typedef {Schemas["Tier"]} Tier
 * @typedef {Schemas["Tactic"]} Tactic
 * @typedef {Schemas["Entrant"]} Traits What a card is, whoever owns it.
 * @typedef {Schemas["Card"]} Card
 * @typedef {Schemas["Slot"]} Slot
 * @typedef {Schemas["Rarity"]} Rarity
 * @typedef {Schemas["Record"]} Tally
 * @typedef {Schemas["ContestSummary"]} ContestSummary A duel or a match, as the contract has it.
 * @typedef {Schemas["Contest"]} Contest
 * @typedef {Schemas["ContestInFull"]} FullContest
 * @typedef {Schemas["SightedMatch"]} SightedMatch
 * @typedef {Schemas["BattleView"]} Battle
 * @typedef {Schemas["Replay"]} Replay
 * @typedef {Schemas["Step"]} Step
 * @typedef {Schemas["Challenge"]} Challenge
 * @typedef {Schemas["ChallengeInFull"]} FullChallenge
 * @typedef {Schemas["Request"]} QueuedRequest
 * @typedef {Schemas["Account"]} Account
 * @typedef {Schemas["Contender"]} Gabimon
 * @typedef {Schemas["Bout"]} Bout
 * @typedef {Schemas["Run"]} Path
 * @typedef {Schemas["Tournament"]} Tournament
 * @typedef {Schemas["Standing"]} Leader
 * @typedef {Schemas["Tally"]} Frequency
 * @typedef {Schemas["Sale"]} Sale
 * @typedef {Schemas["Craft"]} Craft
 * @typedef {Schemas["Stats"]} Stats
 * @typedef {Schemas["Event"]} GameEvent
 */

/**
 * @template Item
 * @typedef {{items: Item[], next: string | null, total?: number}} List
 */

export {};

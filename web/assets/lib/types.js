// The JSON of the `/v1` API, as far as the pages read it. docs/api.md describes each field.

/**
 * @typedef {"natomon" | "elemental" | "gabimon"} SetName
 * @typedef {{block: number, time: number}} Moment
 * @typedef {{wins: number, losses: number, draws: number}} Tally
 * @typedef {{name: string, power: number, speed: number, accuracy: number}} Attack
 * @typedef {{hp: number, armor: number, dodge: number, crit_chance: number, crit_damage: number, attacks: Attack[]}} MonsterStats
 */

/**
 * @typedef {object} Traits What a card is, whoever owns it. Most fields belong to one set.
 * @property {number} id
 * @property {SetName} set
 * @property {string} name
 * @property {string} [image] Its face, if it is too new for the index to have it.
 * @property {number} [height]
 * @property {string} [class]
 * @property {string} [kind]
 * @property {string | null} [rarity]
 * @property {string} [element]
 * @property {string | null} [weakness]
 * @property {string | null} [mutation]
 * @property {number} [slots]
 * @property {number} [fame]
 * @property {number | null} [level]
 * @property {number | null} [durability_left]
 * @property {MonsterStats} [stats]
 * @property {{stat: string, amount: number}[]} [boosts]
 * @property {string} [tier]
 * @property {string[]} [elements]
 * @property {{name: string, element: string, rank: number}[]} [spells]
 * @property {number} [hp]
 * @property {number} [attack_hundredths]
 * @property {number} [weakness_bp]
 * @property {number} [strength_bp]
 * @property {number} [element_bonus_bp]
 * @property {number} [crit_chance_bp]
 * @property {number} [number]
 * @property {number} [species]
 * @property {string} [type]
 * @property {string[]} [versions]
 * @property {number} [bonus]
 */

/**
 * @typedef {object} Holding What the ledger adds to a card.
 * @property {string | null} owner
 * @property {boolean} burned
 * @property {string | null} price
 * @property {string} prize
 * @property {number} wear
 * @property {Tally} record
 * @property {Moment & {request: number}} minted
 * @property {number[]} made_from
 * @property {number | null} became
 */

/**
 * @typedef {Traits & Holding} Card
 * @typedef {{card: Traits, items: Traits[], tactic: string}} Slot
 * @typedef {{score: number, traits: {trait: string, value: string | number | boolean, label?: string, expected: number}[]}} Rarity
 */

/**
 * @typedef {object} Duel
 * @property {number} id
 * @property {SetName} set
 * @property {string} status
 * @property {string} opener
 * @property {string | null} accepter
 * @property {string | null} opponent
 * @property {string} stake
 * @property {string | null} tier_cap
 * @property {string} commitment
 * @property {Moment} opened
 * @property {number} deadline
 * @property {boolean} overdue
 * @property {number | null} request
 * @property {string | null} seed
 * @property {number | null} winner
 * @property {string | null} winner_address
 * @property {number | null} fame
 */

/**
 * @typedef {{winner: number | null, fame?: number, steps: import("../replay/scenes.js").Step[]}} Replay
 * @typedef {Duel & {lineups: (Slot[] | null)[], replay: Replay | null}} FullDuel
 * @typedef {{id: number, account: string, status: string, requested: Moment, seed: string | null, winner: number | null}} Challenge
 * @typedef {Challenge & {lineup: Slot[], replay: Replay | null}} FullChallenge
 */

/**
 * @typedef {object} QueuedRequest
 * @property {number} id
 * @property {string} kind
 * @property {string} status
 * @property {string} account
 * @property {number} round
 * @property {string | null} seed
 * @property {SetName | null} set
 * @property {number | null} count
 * @property {number[]} cards
 * @property {number[]} burned
 * @property {number | null} duel
 * @property {number | null} tournament
 */

/**
 * @typedef {object} Account
 * @property {string} address
 * @property {string} credit
 * @property {number} fame
 * @property {string} unclaimed_prizes
 * @property {number} cards
 * @property {(Tally & {set: SetName, elo: number})[]} ratings
 * @property {QueuedRequest[]} pending
 * @property {{action: "accept" | "reveal" | "close", deadline: number, duel: Duel}[]} waiting
 */

/**
 * @typedef {{id: number, number: number, name: string}} Gabimon
 * @typedef {{round: number, index: number, first: Gabimon, second: Gabimon | null, win_percent: number, winner: number}} Bout
 * @typedef {{card: Gabimon, champion: boolean, prize: string, bouts: Bout[]}} Path
 */

/**
 * @typedef {object} Tournament
 * @property {number} id
 * @property {string} status
 * @property {number} request
 * @property {Moment} requested
 * @property {number} entrants
 * @property {number} rounds
 * @property {string} pot
 * @property {string | null} seed
 * @property {Gabimon | null} champion
 * @property {{card: Gabimon, amount: string}[]} prizes
 */

/**
 * @typedef {Tally & {rank: number, address: string, fame: number, elo: number}} Leader
 * @typedef {{set: SetName, trait: string, value: string | number | boolean, label?: string, count: number, minted: number, expected: number}} Frequency
 */

/**
 * @typedef {object} Stats
 * @property {number} time
 * @property {Record<SetName, {minted: number, burned: number, for_sale: number, supply: number}>} cards
 * @property {number} duels
 * @property {number} tournaments
 * @property {string} pot
 * @property {number} next_draw_at
 * @property {Frequency[]} traits
 */

/**
 * @typedef {object} Deployment
 * @property {{symbol: string}} token
 * @property {{bond: string, royalty_bp: number, pot_share_bp: number, delay: number, reveal_window: number}} settings
 * @property {{mint_base: string, mint_per_card: Record<SetName, string>, craft: string, challenge: string, open_duel: string, draw: string}} costs
 */

/** @typedef {{id: number, type: string} & Moment & Record<string, any>} GameEvent Its other fields depend on `type`. */

/**
 * @template Item
 * @typedef {{items: Item[], next: string | null}} List
 */

export {};

// Made from /openapi.json by `cargo xtask types`. Don't edit it.

export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process is running. */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lag, errors and request times, for Prometheus. */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/accounts/{address}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An account's money, at the best block. */
        get: operations["funds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/addresses/{address}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The 20-byte form of an account. It asks no node. */
        get: operations["contract_address"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/assemble": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Joins a payload and a wallet's signature. It sends nothing. */
        post: operations["assemble"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/cards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Cards at the best block, ahead of the index. */
        get: operations["sighted_cards"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/config": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The game, its chain's token, and any development accounts, faucet and house. */
        get: operations["config"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/deck": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Whether a deck may be played, with its might and its odds.
         * @description An illegal deck is not an error.
         */
        post: operations["check_deck"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/dev/send": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sends an action from a development account, and answers once it is final. */
        post: operations["send_as_dev"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/dev/sign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Signs an action with a development account. It sends nothing. */
        post: operations["sign_as_dev"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/duel-of/{opener}/{commitment}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The duel that an account opened with a commitment, in an older game. */
        get: operations["duel_of"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/duels/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A duel at the best block, ahead of the index. */
        get: operations["sighted_duel"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/faucet": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What the site's faucet gives, and whether it can. */
        get: operations["faucet_state"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/faucet/drips": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sends an account test tokens. It answers before they are in a block.
         * @description Asking again while they are on their way sends no more.
         */
        post: operations["drip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/feed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A WebSocket that sends `News` as JSON whenever there is any, and at least every 5 s.
         * @description It is ahead of `/v1/events`, so what it tells of may yet be dropped. It takes no messages.
         */
        get: operations["live_feed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/finished-matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The fights that ended at this relay in the last minute, for keepers to settle. */
        get: operations["finished_matches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/follow": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sends a transaction if no block has it, and says at once how far it has come.
         * @description It is safe to repeat.
         */
        post: operations["follow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/genes/{height}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Which genes give the Natomon of any height which trait. */
        get: operations["genes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/match-of/{opener}/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The match that an account opened with a key. */
        get: operations["match_of"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/matches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A match at the best block, ahead of the index. */
        get: operations["sighted_match"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/matches/{id}/proof": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The longest transcript that the relay holds for the best block's acceptance of a match.
         * @description A keeper reads it before closing the match, since the late side may have moved only at the relay.
         */
        get: operations["relayed_proof"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/matches/{id}/relay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A WebSocket that passes a match's transcripts. docs/protocol.md has its messages and limits. */
        get: operations["match_relay"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/prepare": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What a wallet must sign for an action. */
        post: operations["prepare"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/quote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What an action would cost, from a dry run. */
        post: operations["quote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/requests/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A request at the best block, ahead of the index.
         * @description It is `settled` only once its result is certain.
         */
        get: operations["queued_request"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How the chain and the queue are doing. An answer may be a second old. */
        get: operations["chain_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/play/submit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sends what a wallet signed, and answers once it is final. */
        post: operations["submit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the index has caught up. The status is 503 until it has. */
        get: operations["ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Accounts, by the cards that they hold or by fame. */
        get: operations["accounts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{address}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What an account has. */
        get: operations["account"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{address}/forge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What an account's Elementals can be fused or evolved into, and at what odds. */
        get: operations["forge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{address}/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What waits for an account, and its results, defences, sales and prizes. */
        get: operations["inbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{address}/seasons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An account's place in each season in which it fought, newest first. */
        get: operations["seasons"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{address}/worth": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An estimate of what an account's cards would fetch, and how it was made. */
        get: operations["worth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Events, newest first.
         * @description A card filter keeps the events that concern such a card, as the card is now. `min_price` and
         *     `max_price` keep the offers and sales at such a price.
         */
        get: operations["activity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/art/{set}/{name}/image.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The face of any card, minted or not. */
        get: operations["art_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/art/{set}/{name}/portrait.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The creature or item of any card, minted or not. */
        get: operations["art_portrait"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Cards, filtered and sorted. */
        get: operations["cards"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Every card that matches, as one CSV file. */
        get: operations["cards_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One card, even a burned one. */
        get: operations["card"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What has happened to a card, newest first. */
        get: operations["card_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}/image.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A card's face, with its level or durability. */
        get: operations["card_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}/metadata.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A card in the usual form of NFT marketplaces. */
        get: operations["card_metadata"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}/portrait.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A card's creature or item alone. */
        get: operations["card_portrait"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cards/{id}/rarity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The odds of a card's traits, together and apart. */
        get: operations["card_rarity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/catalogue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Every Natomon and Gabimon, minted or not.
         * @description A filter on something that only a minted card has, such as an owner, keeps only minted cards.
         *     `set` can't be `elemental`, and `sort` takes only `rarity`, `id` or a stat.
         */
        get: operations["catalogue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/catalogue/{set}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One Natomon or Gabimon, minted or not. */
        get: operations["catalogue_card"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Battle Center challenges, newest first. */
        get: operations["challenges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One challenge, with its cards and its replay. */
        get: operations["challenge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deployment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What `chimera join` needs, with the settings and exact costs. */
        get: operations["deployment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/duels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Duels, newest first. */
        get: operations["duels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/duels.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Every duel that matches, as one CSV file. */
        get: operations["duels_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/duels/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One duel, with its cards and its replay. */
        get: operations["duel"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Events as they are indexed.
         * @description Server-sent events, each with an `id` and one line of JSON as in `/v1/activity`. The stream
         *     starts now, unless it is told where to resume.
         */
        get: operations["events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/ladder": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A ladder's seats, and the running season.
         * @description The default `set` is `natomon`.
         */
        get: operations["ladder"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/ladder/fights": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The ladders' fights, newest first.
         * @description `since` and `until` go by the time of entry.
         */
        get: operations["ladder_fights"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/ladder/fights/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One fight on a ladder, with its cards and its replay. */
        get: operations["ladder_fight"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Accounts by fame, or by their Elo in duels, in matches or in a ladder's season. */
        get: operations["leaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/market": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The floor, last price, count and volume for each value of a trait. */
        get: operations["market"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Matches, newest first. */
        get: operations["matches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One match, with its cards, its moves and its replay. */
        get: operations["one_match"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/names": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The names of some accounts. Those that have none are left out. */
        get: operations["names"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The queue's requests, newest first. */
        get: operations["requests"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/requests/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One request, and the cards that it made. */
        get: operations["request"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sales": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sales, newest first.
         * @description `min_price` and `max_price` bound what was paid. The other card filters see each card as it is now.
         */
        get: operations["sales"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sales.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Every sale that matches, as one CSV file. */
        get: operations["sales_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Totals, the pot, and each trait's minted frequency beside its expected one. */
        get: operations["stats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tournaments, newest first. */
        get: operations["tournaments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One tournament, with its prizes. */
        get: operations["tournament"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{id}/cards/{card}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One card's path through the bracket. */
        get: operations["tournament_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{id}/rounds/{round}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The bouts of one round. */
        get: operations["tournament_round"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/win-rates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How the cards with each value of a trait have fared, best first. */
        get: operations["win_rates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description What the acceptances of duels and of matches both say. */
        AcceptanceFields: {
            accepter: components["schemas"]["Address"];
            /**
             * Format: int64
             * @description Only in an older game: the last second to reveal.
             */
            deadline: number | null;
            deck: string;
            /** Format: int32 */
            might: number | null;
        };
        Account: {
            address: components["schemas"]["Address"];
            /** Format: int32 */
            cards: number;
            /** @description How many cards it holds of each set. */
            collection: components["schemas"]["BySet_u32"];
            /** @description What it may withdraw. */
            credit: components["schemas"]["Money"];
            /** Format: int64 */
            fame: number;
            match_rating: null | components["schemas"]["Rating"];
            /** @description What it calls itself. Names are not unique. */
            name: string | null;
            /** @description Its unsettled requests, newest first. */
            pending: components["schemas"]["Request"][];
            /** @description One for each set in which it has a duel's result. */
            ratings: components["schemas"]["Rating"][];
            /** @description The sum over its cards. Only an older game's cards hold prizes. */
            unclaimed_prizes: components["schemas"]["Money"];
            /** @description The duels that need it, soonest deadline first. Its inbox has the matches too. */
            waiting: components["schemas"]["Waiting"][];
        };
        AccountAction: {
            account: components["schemas"]["AccountId"];
            action: components["schemas"]["Action"];
            /**
             * Format: int32
             * @description Takes the place of the account's oldest waiting transaction, with this tip in the chain's smallest unit, up to 63.
             */
            replace?: number | null;
        };
        /** @description An account as the chain and wallets know it. It parses from SS58 with any prefix. */
        AccountId: string;
        /**
         * @description One transaction. An address is hex or SS58, and a deck is ids, as `MONSTER+ITEM:TACTIC,MONSTER`.
         *
         *     Unknown fields are refused, so that a misspelt `opponent` can't open a duel to everyone.
         */
        Action: {
            /** Format: int32 */
            count: number;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "mint";
        } | {
            cards: number[];
            /** @enum {string} */
            type: "fuse";
        } | {
            cards: number[];
            /** @enum {string} */
            type: "evolve";
        } | {
            deck: string;
            /** @enum {string} */
            type: "challenge";
        } | {
            deck: string;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "enter_ladder";
        } | {
            deck: string;
            /**
             * Format: int32
             * @description In seconds.
             */
            lifetime: number;
            might_cap?: null | components["schemas"]["MightCap"];
            opponent?: string | null;
            set: components["schemas"]["CardSet"];
            stake: components["schemas"]["Money"];
            tier_cap?: null | components["schemas"]["Tier"];
            /** @enum {string} */
            type: "open_duel";
        } | {
            deck: string;
            /** Format: int32 */
            duel: number;
            /** @description The `offer` of the duel that the player saw. By default, that of the best block. */
            offer?: string | null;
            /** @enum {string} */
            type: "accept_duel";
        } | {
            deck: string;
            /** Format: int32 */
            duel: number;
            salt: string;
            /** @enum {string} */
            type: "reveal_duel";
        } | {
            /** Format: int32 */
            duel: number;
            /** @enum {string} */
            type: "close_duel";
        } | {
            /** Format: int32 */
            id: number;
            to: string;
            /** @enum {string} */
            type: "transfer";
        } | {
            approved: boolean;
            /** Format: int32 */
            id?: number | null;
            operator: string;
            /** @enum {string} */
            type: "approve";
        } | {
            /** Format: int32 */
            id: number;
            price?: null | components["schemas"]["Money"];
            /** @enum {string} */
            type: "offer";
        } | {
            /** Format: int32 */
            id: number;
            price: components["schemas"]["Money"];
            /** @description Only an older game's cards hold prizes. */
            prize?: components["schemas"]["Money"];
            /** @enum {string} */
            type: "buy";
            /** Format: int32 */
            wear: number;
        } | {
            amount: components["schemas"]["Money"];
            /** @enum {string} */
            type: "sponsor";
        } | {
            /** Format: int32 */
            id: number;
            /** @enum {string} */
            type: "claim";
        } | {
            /** @enum {string} */
            type: "request_draw";
        } | {
            /** @enum {string} */
            type: "withdraw";
        } | {
            /** @enum {string} */
            type: "settle";
        } | {
            /** @enum {string} */
            type: "map_account";
        } | {
            /** Format: int32 */
            duel: number;
            /** @enum {string} */
            type: "cancel_duel";
        } | {
            offers: components["schemas"]["CardOffer"][];
            /** @enum {string} */
            type: "offer_many";
        } | {
            ids: number[];
            /** @enum {string} */
            type: "claim_many";
        } | {
            /**
             * @description Confirms that `to` is an Ethereum wallet. Without this, a hex address that the chain
             *     does not know is refused: it may belong to an unmapped Polkadot account, which the
             *     payment would not reach.
             */
            is_ethereum?: boolean;
            to: string;
            /** @enum {string} */
            type: "withdraw_to";
        } | {
            name: string;
            /** @enum {string} */
            type: "set_name";
        } | {
            deck: string;
            key: components["schemas"]["Address"];
            /**
             * Format: int32
             * @description In seconds.
             */
            lifetime: number;
            might_cap?: null | components["schemas"]["MightCap"];
            opponent?: string | null;
            stake: components["schemas"]["Money"];
            /** @enum {string} */
            type: "open_match";
            /**
             * Format: int32
             * @description In seconds.
             */
            window: number;
        } | {
            /** Format: int32 */
            id: number;
            /** @enum {string} */
            type: "cancel_match";
        } | {
            deck: string;
            /** Format: int32 */
            id: number;
            key: components["schemas"]["Address"];
            /** @description The `offer` of the match that the player saw. By default, that of the best block. */
            offer?: string | null;
            /** @enum {string} */
            type: "accept_match";
        } | {
            deck: string;
            /** Format: int32 */
            id: number;
            salt: string;
            /** @enum {string} */
            type: "reveal_match";
        } | {
            hurry: boolean;
            /** Format: int32 */
            id: number;
            /** @description The transcript and both signatures, as the hex of their SCALE bytes. */
            proof: string;
            /** @enum {string} */
            type: "advance_match";
        } | {
            /** Format: int32 */
            id: number;
            /** @enum {string} */
            type: "hurry_match";
        } | {
            /** Format: int32 */
            id: number;
            /** @enum {string} */
            type: "close_match";
        };
        Address: string;
        /** @description One of a monster's two attacks. */
        Attack: {
            /**
             * Format: int32
             * @description In percent.
             */
            accuracy: number;
            /** Format: int32 */
            power: number;
            /** Format: int32 */
            speed: number;
        };
        AttackView: {
            element: components["schemas"]["NatomonElement"];
            forecast: null | components["schemas"]["Forecast"];
            name: string;
            /** Format: int32 */
            power: number;
            /** Format: int32 */
            speed: number;
        };
        Attribute: {
            trait_type: string;
            value: components["schemas"]["TraitValue"];
        };
        /** @description Dodge, critical chance and critical damage are in percent. */
        BaseStats: {
            /** Format: int32 */
            armor: number;
            attacks: components["schemas"]["Attack"][];
            /** Format: int32 */
            crit_chance: number;
            /** Format: int32 */
            crit_damage: number;
            /** Format: int32 */
            dodge: number;
            /** Format: int32 */
            hp: number;
        };
        /** @enum {string} */
        Basis: "sales" | "offers";
        BattleView: {
            benches: components["schemas"]["Bench"][];
            /** @description Each side's deck, with cards named by height. */
            decks: string[];
            /** @description Everything that has happened. Later views only add entries at the end. */
            log: components["schemas"]["Step"][];
            moves: components["schemas"]["MoveView"][];
            /** @description The viewer's legal choices, besides `resign`. Empty for a spectator. */
            options: components["schemas"]["ChoiceView"][];
            over: boolean;
            /**
             * Format: int32
             * @description The number of the next step.
             */
            step: number;
            /** Format: int32 */
            turns: number;
            winner: null | components["schemas"]["Side"];
        };
        Bench: {
            /**
             * Format: int32
             * @description The index in `monsters` of the monster on the field.
             */
            active: number | null;
            /** @description Empty until step 0 has prepared the team. */
            monsters: components["schemas"]["FighterView"][];
        };
        /** @description What an item adds to a stat. */
        Boost: {
            /** Format: int32 */
            amount: number;
            stat: components["schemas"]["Stat"];
        };
        /** @description One battle of a bracket. */
        Bout: {
            first: components["schemas"]["Contender"];
            /** @description Its place in the round, from 0. */
            index: number;
            /**
             * Format: int32
             * @description From 1.
             */
            round: number;
            second: null | components["schemas"]["Contender"];
            /**
             * Format: int32
             * @description The chance that `first` had.
             */
            win_percent: number;
            /** @description 0 for `first`, or 1 for `second`. */
            winner: components["schemas"]["Side"];
        };
        /** @description One value for each set. */
        BySet_Money: {
            /** @description A decimal string in the contract's 18-decimal unit. */
            elemental: string;
            /** @description A decimal string in the contract's 18-decimal unit. */
            gabimon: string;
            /** @description A decimal string in the contract's 18-decimal unit. */
            natomon: string;
        };
        /** @description One value for each set. */
        BySet_Supply: {
            elemental: {
                /** Format: int64 */
                burned: number;
                /** Format: int64 */
                for_sale: number;
                /**
                 * Format: int64
                 * @description Includes the copies of a predecessor's cards.
                 */
                minted: number;
                /**
                 * Format: int32
                 * @description The most that can exist at once.
                 */
                supply: number;
            };
            gabimon: {
                /** Format: int64 */
                burned: number;
                /** Format: int64 */
                for_sale: number;
                /**
                 * Format: int64
                 * @description Includes the copies of a predecessor's cards.
                 */
                minted: number;
                /**
                 * Format: int32
                 * @description The most that can exist at once.
                 */
                supply: number;
            };
            natomon: {
                /** Format: int64 */
                burned: number;
                /** Format: int64 */
                for_sale: number;
                /**
                 * Format: int64
                 * @description Includes the copies of a predecessor's cards.
                 */
                minted: number;
                /**
                 * Format: int32
                 * @description The most that can exist at once.
                 */
                supply: number;
            };
        };
        /** @description One value for each set. */
        BySet_u32: {
            /** Format: int32 */
            elemental: number;
            /** Format: int32 */
            gabimon: number;
            /** Format: int32 */
            natomon: number;
        };
        /** @description A card and what the ledger says of it. */
        Card: components["schemas"]["Entrant"] & components["schemas"]["Holding"] & {
            /**
             * Format: int32
             * @description The card that it was fused or evolved into.
             */
            became: number | null;
            burned: boolean;
            /** @description The cards that were fused or evolved into it. */
            made_from: number[];
            minted: components["schemas"]["Minted"];
            record: components["schemas"]["Record"];
        };
        /** @description A Natomon's height, an Elemental's seed or a Gabimon's number. */
        CardName: string;
        /** @description One card's offer. */
        CardOffer: {
            /**
             * Format: int32
             * @description The card's id.
             */
            id: number;
            price?: null | components["schemas"]["Money"];
            /** @description Only in an older game: the unclaimed prize that the seller saw. */
            prize?: components["schemas"]["Money"];
        };
        /** @enum {string} */
        CardSet: "natomon" | "elemental" | "gabimon";
        /** @description A card as a mint gives it. */
        CatalogueCard: components["schemas"]["Face"] & {
            /**
             * Format: int32
             * @description Its id under `/v1/cards`, once it is minted.
             */
            id: number | null;
            minted: boolean;
            /** Format: int32 */
            rarity_score: number;
        };
        /** @description Seconds, which are 0 on an instant chain. */
        ChainPace: {
            /**
             * Format: double
             * @description From included to final.
             */
            finality: number;
            /**
             * Format: double
             * @description From sent to included.
             */
            inclusion: number;
        };
        ChainStatus: {
            /** Format: int32 */
            best: number;
            /** Format: int32 */
            finalized: number;
            pace: components["schemas"]["ChainPace"];
            queue: components["schemas"]["QueueStatus"];
            /**
             * Format: int64
             * @description The best block's.
             */
            time: number;
        };
        ChainToken: {
            /**
             * Format: int32
             * @description The chain's own decimals. An amount with more digits can't be paid exactly.
             */
            decimals: number;
            symbol: string;
        };
        /** @description Side 0 is the player, and side 1 the wild monsters. */
        Challenge: {
            account: components["schemas"]["Address"];
            deck: string;
            /**
             * Format: int32
             * @description Its request's.
             */
            id: number;
            requested: components["schemas"]["Moment"];
            seed: null | components["schemas"]["Seed"];
            status: components["schemas"]["ChallengeStatus"];
            winner: null | components["schemas"]["Side"];
        };
        ChallengeInFull: components["schemas"]["Challenge"] & {
            lineup: components["schemas"]["Slot"][];
            replay: null | components["schemas"]["Replay"];
        };
        ChallengeResult: {
            lineup: components["schemas"]["Slot"][];
            replay: components["schemas"]["Replay"];
        };
        /** @enum {string} */
        ChallengeStatus: "pending" | "fought" | "refunded";
        ChoiceView: {
            attack: null | components["schemas"]["AttackView"];
            /** @description Such as `attack:1`, `attack:2:fire` or `send:3`. */
            choice: string;
            /** @description The attack's name, or the monster's. */
            name: string;
            /**
             * Format: int32
             * @description The index in `monsters` of the monster that this choice sends in.
             */
            send: number | null;
        };
        /** @enum {string} */
        Code: "bad_parameter" | "unknown_parameter" | "not_found" | "method_not_allowed" | "url_too_long" | "body_too_large" | "internal" | "busy" | "too_many_streams" | "timeout" | "unavailable";
        Config: {
            contract: components["schemas"]["Address"];
            /** @description Empty unless the server would sign for them. */
            dev_accounts: components["schemas"]["DevAccount"][];
            genesis_hash: components["schemas"]["Hash"];
            /** @description Whether `/play/faucet` gives tokens. */
            has_faucet: boolean;
            house: null | components["schemas"]["Address"];
            /** @description Where else test tokens come from. The development chain has no such place. */
            public_faucet: string | null;
            token: components["schemas"]["ChainToken"];
            /**
             * Format: int32
             * @description The contract's protocol.
             */
            version: number;
        };
        /** @description A Gabimon. */
        Contender: {
            /** Format: int32 */
            id: number;
            name: string;
            /** Format: int32 */
            number: number;
        };
        /** @description A duel or a match, with what the index adds to the contract's record. */
        Contest: components["schemas"]["ContestSummary"] & {
            accepter_name: string | null;
            opened: components["schemas"]["Moment"];
            /** @description What the players call themselves now. Names are not unique. */
            opener_name: string | null;
            /** @description The deadline has passed, and nobody has closed the contest yet. */
            overdue: boolean;
            /** @description What the result did to each rating. Both are 0 until there is one, and after a refund. */
            rating_changes: number[];
            /** @description Each side's Elo now, in this kind of contest and this set, once the side is known. */
            ratings: (number | null)[];
            /** @description Each side's Elo just after the result. Null until there is one, and after a refund. */
            ratings_after: number[] | null;
            /**
             * Format: int32
             * @description A duel's place in the queue, once it has one.
             */
            request: number | null;
            seed: null | components["schemas"]["Seed"];
        };
        /** @description What the chain knows of a contest's fight. */
        ContestFight: {
            /**
             * @description Each side's cards as they entered the contest, or an empty list until that side has shown
             *     them. Once a duel is fought, they are in the order in which they fought.
             */
            lineups: components["schemas"]["Slot"][][];
            /** @description The steps of a match's recorded transcript. A duel has none. */
            moves: components["schemas"]["MoveView"][];
            replay: null | components["schemas"]["Replay"];
        };
        ContestInFull: components["schemas"]["Contest"] & components["schemas"]["ContestFight"] & {
            /** @description A match's recorded transcript and both signatures, as the hex of their SCALE bytes. */
            proof: string | null;
        };
        /** @enum {string} */
        ContestKind: "duel" | "match";
        ContestPage: {
            items: (components["schemas"]["ContestSummary"] & {
                accepter_name: string | null;
                opened: components["schemas"]["Moment"];
                /** @description What the players call themselves now. Names are not unique. */
                opener_name: string | null;
                /** @description The deadline has passed, and nobody has closed the contest yet. */
                overdue: boolean;
                /** @description What the result did to each rating. Both are 0 until there is one, and after a refund. */
                rating_changes: number[];
                /** @description Each side's Elo now, in this kind of contest and this set, once the side is known. */
                ratings: (number | null)[];
                /** @description Each side's Elo just after the result. Null until there is one, and after a refund. */
                ratings_after: number[] | null;
                /**
                 * Format: int32
                 * @description A duel's place in the queue, once it has one.
                 */
                request: number | null;
                seed: null | components["schemas"]["Seed"];
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        } & {
            /** @description That of `account` over all the pages, where a forfeit is a loss. Only `versus` gives it. */
            record?: components["schemas"]["Record"];
        };
        /** @enum {string} */
        ContestStatus: "open" | "accepted" | "playing" | "settled" | "expired" | "forfeited" | "revealed" | "fought" | "voided";
        /** @description A duel or a match. In each pair, the opener comes first and the accepter second. */
        ContestSummary: {
            accepter: null | components["schemas"]["Address"];
            /** @description Only in an older game: what the opener published in place of their deck. */
            commitment: string | null;
            /**
             * Format: int64
             * @description The last second to accept, or of a match's running clock. Null for a match that has neither.
             */
            deadline: number | null;
            /** @description Each side's deck as it was listed, or null until that side has shown one. */
            decks: (string | null)[];
            /**
             * Format: int32
             * @description The fame that the winner earned.
             */
            fame: number;
            /**
             * Format: int32
             * @description Only in an older game: the most fame that each deck of a match may have.
             */
            fame_cap: number | null;
            /** Format: int32 */
            id: number;
            /** @description The address of the key that signs each side's moves in a match. */
            keys: (null | components["schemas"]["Address"])[];
            kind: components["schemas"]["ContestKind"];
            /**
             * Format: int32
             * @description During a match's last call, the block from which a close ends it.
             */
            last_call_ends: number | null;
            late_side: null | components["schemas"]["Side"];
            /**
             * Format: int32
             * @description The number of messages in the longest transcript that the contract has been sent.
             */
            length: number;
            /** @description Each deck's might. Null for Gabimon, and until the deck is known. */
            might: (number | null)[];
            /**
             * Format: int32
             * @description The most might that either deck may have.
             */
            might_cap: number | null;
            /** @description The hash by which an accepter names this offer. Null in an older game. */
            offer: string | null;
            opener: components["schemas"]["Address"];
            opponent: null | components["schemas"]["Address"];
            /**
             * @description What each side was credited at the end, including any of its own stake and bond that came
             *     back.
             */
            payouts: components["schemas"]["Money"][];
            set: components["schemas"]["CardSet"];
            stake: components["schemas"]["Money"];
            status: components["schemas"]["ContestStatus"];
            tier_cap: null | components["schemas"]["Tier"];
            /**
             * Format: int32
             * @description The seconds that a hurried side of a match has to move. Null for a duel.
             */
            window: number | null;
            winner: null | components["schemas"]["Side"];
            winner_address: null | components["schemas"]["Address"];
        };
        ContractAddress: {
            address: components["schemas"]["Address"];
        };
        /** @description Exact payments. */
        Costs: {
            challenge: components["schemas"]["Money"];
            craft: components["schemas"]["Money"];
            /** @description The pot pays it. */
            draw: components["schemas"]["Money"];
            ladder: components["schemas"]["Money"];
            /** @description A mint costs this, and `mint_per_card` for each card. */
            mint_base: components["schemas"]["Money"];
            mint_per_card: components["schemas"]["BySet_Money"];
            /** @description Before the stake. */
            open_duel: components["schemas"]["Money"];
        };
        /**
         * @description One possible fusion or evolution. Cards of the same tier and primary element are interchangeable
         *     in it.
         */
        Craft: {
            /**
             * @description The cards to burn. The new card inherits their primary elements, and the first card given
             *     sets its own primary.
             */
            inputs: components["schemas"]["CraftInput"][];
            /** @description The new card's possible tiers. Its stats are rolled afresh. */
            odds: components["schemas"]["TierOdds"][];
            /** @description The `type` of the action that performs it. */
            recipe: components["schemas"]["CraftKind"];
            /** @description The tier of the cards that are burned. */
            tier: components["schemas"]["Tier"];
        };
        /** @description Any `count` of these cards. */
        CraftInput: {
            /** @description Card ids, lowest HP first. */
            cards: number[];
            count: number;
            /** @description The primary element of these cards. */
            element: components["schemas"]["ElementalElement"];
        };
        /**
         * @description A fusion or an evolution.
         * @enum {string}
         */
        CraftKind: "fuse" | "evolve";
        DeckQuestion: {
            /** @description Duels whose known decks are the rivals. An open duel has its opener's. */
            against?: number[];
            deck: string;
            might_cap?: null | components["schemas"]["MightCap"];
            /** @description Who must hold the cards, in hex or SS58. */
            owner?: string | null;
            set: components["schemas"]["CardSet"];
            /**
             * Format: int32
             * @description How many Elementals the deck must have, to match an opener's: 1 or 3.
             */
            squad?: number | null;
            tier_cap?: null | components["schemas"]["Tier"];
        };
        DeckVerdict: {
            estimate: null | components["schemas"]["Estimate"];
            legal: boolean;
            /**
             * Format: int32
             * @description Null for Gabimon, and for a deck that no cap or squad size would allow.
             */
            might: number | null;
            /** @description A sentence that names the rule and the cards at fault. */
            problem: string | null;
        };
        Deployment: components["schemas"]["File"] & components["schemas"]["Game"] & {
            token: components["schemas"]["Token"];
        };
        DevAccount: {
            address: components["schemas"]["Address"];
            name: string;
            ss58: components["schemas"]["AccountId"];
        };
        DevAction: {
            /** @description A development account's name, such as `alice`. */
            account: string;
            action: components["schemas"]["Action"];
            /**
             * Format: int32
             * @description Takes the place of the account's oldest waiting transaction, with this tip in the chain's smallest unit, up to 63.
             */
            replace?: number | null;
        };
        Dna: string;
        DrawResult: {
            /**
             * Format: int32
             * @description A Gabimon's number.
             */
            champion: number | null;
            /** Format: int32 */
            id: number;
            prizes: components["schemas"]["DrawnPrize"][];
        };
        /** @description What a Gabimon won, by its number. */
        DrawnPrize: {
            amount: components["schemas"]["Money"];
            /** Format: int32 */
            number: number;
        };
        DripRequest: {
            /** @description In SS58. */
            account: components["schemas"]["AccountId"];
        };
        DripSent: {
            amount: components["schemas"]["Money"];
            transaction: components["schemas"]["Hash"];
        };
        DuelResult: {
            /** Format: int32 */
            id: number;
            /** @description In the order in which they fought. */
            lineups: components["schemas"]["Slot"][][];
            replay: components["schemas"]["Replay"];
        };
        /** @enum {string} */
        ElementalElement: "fire" | "water" | "earth" | "air";
        /** @description `_bp` is basis points. */
        ElementalFace: {
            /** Format: int32 */
            attack_hundredths: number;
            /** Format: int32 */
            crit_chance_bp: number;
            /** Format: int32 */
            element_bonus_bp: number;
            /** @description Two to four elements, of which the first is the primary. */
            elements: components["schemas"]["ElementalElement"][];
            /** Format: int32 */
            hp: number;
            spells: components["schemas"]["NamedSpell"][];
            /** Format: int32 */
            strength_bp: number;
            tier: components["schemas"]["Tier"];
            /** Format: int32 */
            weakness_bp: number;
        };
        /** @description A minted card. In a lineup, its level and durability are those with which it entered the fight. */
        Entrant: components["schemas"]["Face"] & {
            /**
             * @description The id, card and condition as SCALE bytes in hex: all that the rules need to fight with this
             *     card.
             */
            encoded: string;
            /** Format: int32 */
            id: number;
        };
        ErrorBody: {
            error: components["schemas"]["Refusal"];
        };
        /** @description How a deck fared in simulated duels. */
        Estimate: {
            /** Format: int64 */
            draws: number;
            /** Format: int64 */
            fights: number;
            /** @description The result against each rival. Empty if the rivals were random decks. */
            rivals: components["schemas"]["Matchup"][];
            /** Format: int64 */
            win_percent: number;
            /** Format: int64 */
            wins: number;
        };
        Event: components["schemas"]["EventFields"] & {
            /** Format: int32 */
            block: number;
            /** @description `tournament_drawn`, on an offer that lapsed because its card won a prize. */
            cause?: string;
            /**
             * Format: int64
             * @description From 1, and the same in every index of the deployment.
             */
            id: number;
            /**
             * @description On any event of a duel or a match: the opener, and the accepter or null. On a ladder's fight:
             *     the entrant and the rival. On an offer or a challenge: the seller or the player.
             */
            players?: (null | components["schemas"]["Address"])[];
            /** @description What the card won, on a `tournament_drawn` in a list of one card's events. */
            prize?: components["schemas"]["Money"];
            /** Format: int64 */
            time: number;
            /** @description The block and the transaction's index in it, as explorers name them: `1234-2`. */
            transaction: string;
        };
        /** @description An event's `type`, and the fields of that type. */
        EventFields: {
            /** Format: int32 */
            card: number;
            from: null | components["schemas"]["Address"];
            to: null | components["schemas"]["Address"];
            /** @enum {string} */
            type: "transfer";
        } | {
            approved: boolean;
            /** Format: int32 */
            card: number | null;
            operator: components["schemas"]["Address"];
            owner: components["schemas"]["Address"];
            /** @enum {string} */
            type: "approval";
        } | {
            owner: components["schemas"]["Address"];
            /** @enum {string} */
            type: "deployed";
        } | {
            account: components["schemas"]["Address"];
            kind: components["schemas"]["RequestKind"];
            /** Format: int32 */
            request: number;
            /** Format: int64 */
            round: number;
            /** @enum {string} */
            type: "requested";
        } | {
            /** Format: int64 */
            round: number;
            signature: string;
            /** @enum {string} */
            type: "round_verified";
        } | {
            /** Format: int32 */
            request: number;
            seed: components["schemas"]["Seed"];
            settler: components["schemas"]["Address"];
            /** @enum {string} */
            type: "settled";
        } | {
            /** Format: int32 */
            card: number;
            forged: boolean;
            name: string;
            owner: components["schemas"]["Address"];
            /** Format: int32 */
            request: number;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "minted";
        } | {
            /** Format: int32 */
            card: number;
            /** Format: int32 */
            levels_gained: number;
            /** @enum {string} */
            type: "condition_changed";
            /** Format: int32 */
            wear: number;
        } | (components["schemas"]["OfferFields"] & {
            /** Format: int32 */
            duel: number;
            set: components["schemas"]["CardSet"];
        } & {
            /** @enum {string} */
            type: "duel_opened";
        }) | (components["schemas"]["AcceptanceFields"] & {
            /** Format: int32 */
            duel: number;
            /** Format: int32 */
            request: number | null;
        } & {
            /** @enum {string} */
            type: "duel_accepted";
        }) | {
            deck: string;
            /** Format: int32 */
            duel: number;
            /** Format: int32 */
            request: number;
            /** @enum {string} */
            type: "duel_revealed";
        } | {
            /** Format: int32 */
            duel: number;
            /** Format: int32 */
            fame: number;
            /** Format: int32 */
            request: number;
            /** @enum {string} */
            type: "duel_fought";
            winner: null | components["schemas"]["Side"];
        } | {
            /** Format: int32 */
            duel: number;
            forfeited: boolean;
            /** @enum {string} */
            type: "duel_closed";
        } | {
            /** Format: int32 */
            duel: number;
            /** @enum {string} */
            type: "duel_voided";
        } | {
            /** Format: int32 */
            request: number;
            /** @enum {string} */
            type: "challenge_fought";
            winner: null | components["schemas"]["Side"];
        } | {
            entrant: components["schemas"]["Address"];
            /** Format: int32 */
            request: number;
            rival: components["schemas"]["Address"];
            /** Format: int32 */
            seat: number;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "ladder_fought";
            winner: null | components["schemas"]["Side"];
        } | {
            entrant: components["schemas"]["Address"];
            /** Format: int32 */
            request: number;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "ladder_seated";
        } | {
            /** Format: int32 */
            champion: number | null;
            prizes: components["schemas"]["DrawnPrize"][];
            /** Format: int32 */
            request: number;
            /** Format: int32 */
            tournament: number;
            /** @enum {string} */
            type: "tournament_drawn";
        } | {
            amount: components["schemas"]["Money"];
            /** Format: int32 */
            card: number;
            owner: components["schemas"]["Address"];
            /** @enum {string} */
            type: "prize_claimed";
        } | {
            amount: components["schemas"]["Money"];
            sponsor: components["schemas"]["Address"];
            /** @enum {string} */
            type: "sponsored";
        } | {
            pot: components["schemas"]["Money"];
            /** @enum {string} */
            type: "pot_changed";
        } | {
            /** Format: int32 */
            card: number;
            price: null | components["schemas"]["Money"];
            /** @enum {string} */
            type: "offered";
        } | {
            buyer: components["schemas"]["Address"];
            /** Format: int32 */
            card: number;
            price: components["schemas"]["Money"];
            royalty: components["schemas"]["Money"];
            seller: components["schemas"]["Address"];
            /** @enum {string} */
            type: "sold";
        } | {
            account: components["schemas"]["Address"];
            amount: components["schemas"]["Money"];
            /** @enum {string} */
            type: "credited";
        } | {
            account: components["schemas"]["Address"];
            amount: components["schemas"]["Money"];
            /** @enum {string} */
            type: "withdrawn";
        } | {
            /** Format: int64 */
            effective_at: number;
            /** @enum {string} */
            type: "beacon_proposed";
        } | {
            /** Format: int64 */
            round: number;
            /** @enum {string} */
            type: "beacon_adopted";
        } | {
            /** Format: int32 */
            cards: number;
            predecessor: components["schemas"]["Address"];
            /** @enum {string} */
            type: "predecessor_named";
        } | {
            /** Format: int32 */
            card: number;
            name: string;
            owner: components["schemas"]["Address"];
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "copied";
        } | {
            /** Format: int32 */
            newest: number;
            /** @enum {string} */
            type: "copied_through";
        } | {
            /** Format: int32 */
            through: number;
            /** @enum {string} */
            type: "queue_voided";
        } | {
            /** Format: int32 */
            request: number;
            /** @enum {string} */
            type: "refunded";
        } | {
            /** Format: int32 */
            card: number;
            name: string;
            owner: components["schemas"]["Address"];
            /** Format: int32 */
            request: number;
            set: components["schemas"]["CardSet"];
            /** @enum {string} */
            type: "restored";
        } | {
            base_uri: string;
            /** @enum {string} */
            type: "configured";
            /** Format: int32 */
            version: number;
        } | {
            /** Format: int64 */
            deadline: number;
            /** Format: int32 */
            duel: number;
            /** @enum {string} */
            type: "duel_cancelled";
        } | {
            account: components["schemas"]["Address"];
            amount: components["schemas"]["Money"];
            to: components["schemas"]["Address"];
            /** @enum {string} */
            type: "paid_to";
        } | {
            account: components["schemas"]["Address"];
            name: string | null;
            /** @enum {string} */
            type: "named";
        } | (components["schemas"]["OfferFields"] & {
            /** Format: int32 */
            fame_cap: number | null;
            /** Format: int32 */
            match: number;
            /** Format: int32 */
            window: number;
        } & {
            /** @enum {string} */
            type: "match_opened";
        }) | {
            /** Format: int64 */
            deadline: number;
            /** Format: int32 */
            match: number;
            /** @enum {string} */
            type: "match_cancelled";
        } | (components["schemas"]["AcceptanceFields"] & {
            /** Format: int32 */
            match: number;
        } & {
            /** @enum {string} */
            type: "match_accepted";
        }) | {
            deck: string;
            /** Format: int32 */
            match: number;
            /** @enum {string} */
            type: "match_revealed";
        } | {
            /** Format: int32 */
            length: number;
            /** Format: int32 */
            match: number;
            proof: string;
            /** @enum {string} */
            type: "match_advanced";
        } | {
            against: components["schemas"]["Side"];
            /** Format: int64 */
            deadline: number;
            /** Format: int32 */
            match: number;
            /** @enum {string} */
            type: "match_hurried";
        } | {
            /** Format: int32 */
            ends: number;
            /** Format: int32 */
            match: number;
            /** @enum {string} */
            type: "match_last_call";
        } | {
            /** Format: int32 */
            fame: number;
            /** Format: int32 */
            match: number;
            settler: components["schemas"]["Address"];
            /** @enum {string} */
            type: "match_settled";
            winner: null | components["schemas"]["Side"];
        } | {
            forfeited_by: null | components["schemas"]["Side"];
            /** Format: int32 */
            match: number;
            /** @enum {string} */
            type: "match_closed";
        };
        /**
         * @description A card's name, traits and stats. The other fields depend on `set`, and for a Natomon on `kind`
         *     and `class`.
         */
        Face: components["schemas"]["SetFace"] & {
            name: string;
        };
        Failure: {
            /** @description A stable name in snake case: the site's own, the client's or the contract's. */
            code: string;
            /** @description A sentence for people. It may change, unlike `code`. */
            message: string;
        };
        FailureBody: {
            error: components["schemas"]["Failure"];
        };
        /** @description Each limit counts drips in any 24 hours. */
        FaucetState: {
            /** @description The faucet's own, for whoever would refill it. */
            account: components["schemas"]["AccountId"];
            /** @description One drip. */
            amount: components["schemas"]["Money"];
            /** @description Whether it can't pay for a drip. */
            empty: boolean;
            /** Format: int32 */
            left_today: number;
            /** Format: int32 */
            per_account: number;
            /**
             * Format: int32
             * @description For one IPv4 address, or one IPv6 /64.
             */
            per_client: number;
            /** Format: int32 */
            per_day: number;
        };
        FeedBlock: {
            /** @description The duels and matches that its events are about, as it left them. */
            contests: components["schemas"]["ContestSummary"][];
            /** @description As in `/v1/events`, without the fields that the index adds. */
            events: components["schemas"]["EventFields"][];
            hash: components["schemas"]["Hash"];
            /** Format: int32 */
            number: number;
        };
        /** @description The parts of a settlement fee. */
        Fees: {
            base: components["schemas"]["Money"];
            card: components["schemas"]["Money"];
            draw: components["schemas"]["Money"];
        };
        FighterView: {
            /** Format: int32 */
            armor: number;
            attacks: components["schemas"]["AttackView"][];
            /** @description For a Polymorph, the wild monster that it became. */
            card: components["schemas"]["CardName"];
            chameleon: boolean;
            /** Format: int32 */
            crit_chance: number;
            /** Format: int32 */
            dodge: number;
            element: components["schemas"]["NatomonElement"];
            /** Format: int32 */
            hp: number;
            /** Format: int32 */
            max_hp: number;
            name: string;
            polymorph: boolean;
        };
        /** @description Where a game is. It holds no secret. */
        File: {
            /** @description An indexer's URL, if one is public. */
            api?: string;
            /**
             * Format: int32
             * @description The block that made the contract.
             */
            block: number;
            /** @description The hash of the contract's code. */
            code_hash: components["schemas"]["Hash"];
            /** @description The contract. */
            contract: components["schemas"]["Address"];
            /**
             * Format: int32
             * @description The version of this file's format.
             */
            format: number;
            /** @description The chain's first block. */
            genesis_hash: components["schemas"]["Hash"];
            /** @description The game to which the cards have moved. Clients then don't mint, craft or buy in this one. */
            moved_to?: components["schemas"]["Successor"];
            /** @description WebSocket URLs of the chain's public nodes, tried in order. There may be none. */
            nodes: string[];
            /** @description Says that `nodes` and `relays` may be passed on. In a file without it, they may hold keys. */
            public: boolean;
            /** @description URLs of the beacon's public relays, tried in order. */
            relays: string[];
            /** @description The symbol of the chain's token, for programs that have no node to ask. */
            symbol: string;
        };
        FinalReceipt: components["schemas"]["Made"] & {
            /** Format: int32 */
            block: number;
            transaction: components["schemas"]["Hash"];
        };
        /** @description A match whose fight is over, which anyone may settle for its fee. */
        FinishedMatch: {
            /**
             * Format: int32
             * @description The match.
             */
            id: number;
            /** @description The hex of its SCALE bytes. */
            proof: string;
        };
        Followed: components["schemas"]["Made"] & {
            /** Format: int32 */
            block: number | null;
            error: null | components["schemas"]["Failure"];
            hash: components["schemas"]["Hash"];
            stage: components["schemas"]["TransactionStage"];
        };
        Forecast: {
            /**
             * Format: int32
             * @description The chance that the attack neither misses nor is dodged, in percent.
             */
            chance: number;
            /**
             * Format: int32
             * @description The damage of a hit that is not critical.
             */
            damage: number;
            /** @description Whether the foe is weak to the attack's element. `damage` includes the doubling. */
            weak: boolean;
        };
        Funds: {
            address: components["schemas"]["Address"];
            /** @description What it can spend. */
            balance: components["schemas"]["Money"];
            /** @description What it may withdraw. */
            credit: components["schemas"]["Money"];
        };
        GabimonFace: {
            /**
             * Format: int32
             * @description The percentage points that the card's versions add to its chance of winning.
             */
            bonus: number;
            /** Format: int32 */
            number: number;
            /** Format: int32 */
            species: number;
            species_name: string;
            /** @enum {string} */
            type: "aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom" | "all";
            versions: components["schemas"]["GabimonVersion"][];
        };
        /** @enum {string} */
        GabimonVersion: "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold" | "shiny" | "legendary";
        /** @description All are null until the deployment's block is indexed. */
        Game: {
            /** @description What ERC-721's `tokenURI` puts before a card's id. It is null if the game has none. */
            base_uri: string | null;
            costs: null | components["schemas"]["Costs"];
            owner: null | components["schemas"]["Address"];
            predecessor: null | components["schemas"]["Predecessor"];
            settings: null | components["schemas"]["Settings"];
            /**
             * Format: int32
             * @description The contract's protocol.
             */
            version: number | null;
        };
        /** @enum {string} */
        Gender: "male" | "female";
        Genes: {
            dna: components["schemas"]["Dna"];
            mutation: null | components["schemas"]["Mutation"];
            /**
             * @description Where the DNA has the patterns that decided the card's `kind`, `class` and `rarity`. A trait
             *     that no pattern decided is left out.
             */
            patterns: components["schemas"]["TraitGenes"][];
            /** @description The genes behind each trait. Empty for an item, whose traits all come from `patterns`. */
            traits: components["schemas"]["TraitGenes"][];
        };
        /** @description The hash of a block, a transaction or code. It prints as lower-case hex with `0x`. */
        Hash: string;
        Health: {
            status: string;
        };
        /** @description An account that has had a card, a credit or fame. */
        Holder: {
            address: components["schemas"]["Address"];
            /** Format: int32 */
            cards: number;
            /** Format: int64 */
            fame: number;
            name: string | null;
            /**
             * Format: int32
             * @description Its place in the list, from 1.
             */
            rank: number;
        };
        /** @description What the ledger says of a card. */
        Holding: {
            approved: null | components["schemas"]["Address"];
            owner: null | components["schemas"]["Address"];
            price: null | components["schemas"]["Money"];
            /** @description The card's unclaimed prize. Only an older game's cards hold one. */
            prize: components["schemas"]["Money"];
            /**
             * Format: int32
             * @description A card whose traits, taken together, are half as likely scores 100 more.
             */
            rarity_score: number;
            /**
             * Format: int32
             * @description The fights that an item has entered.
             */
            wear: number;
        };
        /** @description `items` are what has happened, newest first. The tasks are the same on every page. */
        Inbox: components["schemas"]["Tasks"] & {
            items: ({
                /** @enum {string} */
                about: "duel" | "match" | "ladder" | "defence" | "card" | "tournament";
                /** @description What went to the account's credit, with any of its own stake and bond. */
                credited: components["schemas"]["Money"];
                lost_stake: components["schemas"]["Money"];
                /**
                 * Format: int32
                 * @description The id of the duel, match, ladder fight, card or tournament.
                 */
                number: number;
                other: null | components["schemas"]["Address"];
                /** @enum {string} */
                outcome: "won" | "lost" | "drawn" | "forfeited" | "walkover" | "expired" | "refunded" | "sold" | "prize";
                /**
                 * Format: int64
                 * @description Null unless the result was rated.
                 */
                rating_change: number | null;
            } & {
                event: components["schemas"]["Event"];
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        InboxItem: {
            /** @enum {string} */
            about: "duel" | "match" | "ladder" | "defence" | "card" | "tournament";
            /** @description What went to the account's credit, with any of its own stake and bond. */
            credited: components["schemas"]["Money"];
            lost_stake: components["schemas"]["Money"];
            /**
             * Format: int32
             * @description The id of the duel, match, ladder fight, card or tournament.
             */
            number: number;
            other: null | components["schemas"]["Address"];
            /** @enum {string} */
            outcome: "won" | "lost" | "drawn" | "forfeited" | "walkover" | "expired" | "refunded" | "sold" | "prize";
            /**
             * Format: int64
             * @description Null unless the result was rated.
             */
            rating_change: number | null;
        } & {
            event: components["schemas"]["Event"];
        };
        IndexStatus: {
            /** @description Whether the index is down, or has lacked a finalized block for too long. */
            behind: boolean;
            /**
             * Format: int32
             * @description Every block up to this one is indexed.
             */
            block: number;
            /**
             * Format: int64
             * @description The id of the index's newest event, or 0.
             */
            last_event: number;
            /**
             * Format: int32
             * @description That event's block.
             */
            last_event_block: number;
        };
        /** @enum {string} */
        ItemClass: "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact";
        ItemFace: {
            /** @description The major boost, then the minor. */
            boosts: components["schemas"]["Boost"][];
            class: components["schemas"]["ItemClass"];
            dna: components["schemas"]["Dna"];
            /**
             * Format: int32
             * @description The fights that a new item lasts, or null if it never wears out.
             */
            durability: number | null;
            /** Format: int32 */
            durability_left: number | null;
            /** Format: int32 */
            fame: number;
            /** Format: int32 */
            height: number;
            rarity: components["schemas"]["NatomonRarity"];
        };
        /** @description A settled entry. Its deck took a seat, whatever came of its fight. */
        LadderEntry: {
            entrant: components["schemas"]["Address"];
            fight: null | components["schemas"]["LadderFight"];
            /**
             * Format: int32
             * @description The request's id, which is also that of the seat and of the fight.
             */
            id: number;
            set: components["schemas"]["CardSet"];
        };
        LadderFight: components["schemas"]["LadderSummary"] & {
            /** @description Each side's cards, in the order in which they fought. */
            lineups: components["schemas"]["Slot"][][];
            replay: components["schemas"]["Replay"];
        };
        /** @description A copy of a deck as it was listed, which defends its holder's rating. */
        LadderSeat: {
            account: components["schemas"]["Address"];
            deck: string;
            entered: components["schemas"]["Moment"];
            /**
             * Format: int32
             * @description The id of the request that entered the deck.
             */
            id: number;
            lineup: components["schemas"]["Slot"][];
            /** Format: int32 */
            might: number;
            name: string | null;
        };
        /** @description A fight on a ladder. In each pair, the entrant comes first and the rival second. */
        LadderSummary: {
            /** @description Each side's deck as it was listed. */
            decks: string[];
            entrant: components["schemas"]["Address"];
            /**
             * Format: int32
             * @description The id of the entrant's request.
             */
            id: number;
            might: number[];
            rival: components["schemas"]["Address"];
            /**
             * Format: int32
             * @description The id of the rival's seat.
             */
            seat: number;
            seed: components["schemas"]["Seed"];
            set: components["schemas"]["CardSet"];
            winner: null | components["schemas"]["Side"];
        };
        /** @description Two Elementals that met in a duel between squads. */
        Lane: {
            /** @description Each side's fighter. */
            names: string[];
            winner: components["schemas"]["Side"];
        };
        /** @description One thing that happened. In JSON, `type` names the variant, in snake case. */
        LogEntry: {
            card: components["schemas"]["CardName"];
            /** Format: int32 */
            hp: number;
            polymorph: boolean;
            side: components["schemas"]["Side"];
            /** Format: int32 */
            slot: number;
            /** @enum {string} */
            type: "enters";
        } | {
            /** Format: int32 */
            number: number;
            /** @enum {string} */
            type: "lane";
        } | {
            /** Format: int32 */
            number: number;
            /** @enum {string} */
            type: "turn";
        } | {
            element: components["schemas"]["NatomonElement"];
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "shifts";
        } | {
            /** Format: int32 */
            attack: number;
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "misses";
        } | {
            /** Format: int32 */
            attack: number;
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "dodged";
        } | {
            /** Format: int32 */
            attack: number;
            critical: boolean;
            /** Format: int32 */
            damage: number;
            /** Format: int32 */
            hp_left: number;
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "hits";
            weak: boolean;
        } | {
            critical: boolean;
            /** Format: int32 */
            damage: number;
            /** Format: int32 */
            hp_left: number;
            side: components["schemas"]["Side"];
            spell: components["schemas"]["Spell"];
            /** @enum {string} */
            type: "casts";
        } | {
            /** @enum {string} */
            type: "odds";
            /** Format: int32 */
            win_percent: number;
        } | {
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "faints";
        } | {
            side: components["schemas"]["Side"];
            /** @enum {string} */
            type: "resigns";
        };
        Made: {
            /**
             * Format: int32
             * @description The duel that it opened.
             */
            duel: number | null;
            /**
             * Format: int32
             * @description The request that it put in the queue.
             */
            request: number | null;
        };
        /** @description How a deck fared against one rival. */
        Matchup: {
            deck: string;
            /**
             * Format: int32
             * @description The duel that the rival's deck was taken from, if any.
             */
            duel: number | null;
            /**
             * Format: int32
             * @description The id of the rival's seat, on a ladder.
             */
            seat: number | null;
            side: null | components["schemas"]["Side"];
            /** Format: int64 */
            win_percent: number;
        };
        Metadata: {
            attributes: components["schemas"]["Attribute"][];
            description: string;
            /** @description A `data:` URL, which stays good wherever the metadata is copied to. */
            image: string;
            name: string;
        };
        /** @description The most might that either deck may have, or `none` for no cap. */
        MightCap: number | "none";
        Minted: components["schemas"]["Moment"] & {
            /**
             * Format: int32
             * @description Null for a copy of a predecessor's card, whose block and time are those of the copying.
             */
            request: number | null;
        };
        /** @description When something happened. */
        Moment: {
            /** Format: int32 */
            block: number;
            /**
             * Format: int64
             * @description Unix seconds, on the chain's clock.
             */
            time: number;
        };
        /** @description A decimal string in the contract's 18-decimal unit. */
        Money: string;
        /** @enum {string} */
        MonsterClass: "dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "god";
        MonsterFace: {
            albino: boolean;
            /** @description The stats before the mutation or adjustment. */
            base: components["schemas"]["BaseStats"];
            class: components["schemas"]["MonsterClass"];
            dna: components["schemas"]["Dna"];
            element: components["schemas"]["NatomonElement"];
            /** Format: int32 */
            fame: number;
            gender: components["schemas"]["Gender"];
            /** Format: int32 */
            height: number;
            /** Format: int32 */
            level: number;
            mutation: null | components["schemas"]["Mutation"];
            rarity: components["schemas"]["NatomonRarity"];
            /**
             * Format: int32
             * @description How many items the monster can hold.
             */
            slots: number;
            /** Format: int32 */
            starting_level: number;
            /** @description The printed stats, which a duel uses before adding items. */
            stats: components["schemas"]["MonsterStats"];
            weakness: null | components["schemas"]["NatomonElement"];
        };
        /** @description Dodge, critical chance and critical damage are in percent. */
        MonsterStats: {
            /** Format: int32 */
            armor: number;
            attacks: components["schemas"]["NamedAttack"][];
            /** Format: int32 */
            crit_chance: number;
            /** Format: int32 */
            crit_damage: number;
            /** Format: int32 */
            dodge: number;
            /** Format: int32 */
            hp: number;
        };
        /** @description One step of a match. */
        MoveView: {
            /** @description Each side's choice as it was played, which replaces an illegal one with the first legal one. */
            choices: string[];
            seed: components["schemas"]["Seed"];
        };
        /** @enum {string} */
        Mutation: "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden";
        /** @description Names are not unique, so show one beside part of its address. */
        NamedAccount: {
            address: components["schemas"]["Address"];
            name: string;
        };
        NamedAttack: components["schemas"]["Attack"] & {
            name: string;
        };
        NamedSpell: components["schemas"]["Spell"] & {
            name: string;
        };
        /** @enum {string} */
        NatomonElement: "fire" | "water" | "grass" | "normal";
        NatomonFace: (components["schemas"]["MonsterFace"] & {
            /** @enum {string} */
            kind: "monster";
        }) | (components["schemas"]["PolymorphFace"] & {
            /** @enum {string} */
            kind: "monster";
        }) | (components["schemas"]["ItemFace"] & {
            /** @enum {string} */
            kind: "item";
        });
        /** @enum {string} */
        NatomonRarity: "common" | "rare" | "legendary";
        NewCard: components["schemas"]["Entrant"] & {
            /** @description Its face, as a `data:` URL. */
            image: string;
            owner: components["schemas"]["Address"];
        };
        News: {
            /**
             * @description The blocks with events that have joined the best chain since the last message, oldest first.
             *     A connection's first message has all of `unindexed`.
             */
            blocks: components["schemas"]["FeedBlock"][];
            chain: null | components["schemas"]["ChainStatus"];
            /**
             * Format: int32
             * @description It grows when events have been missed, so that whatever was read before may be stale.
             */
            gaps: number;
            index: components["schemas"]["IndexStatus"];
            /**
             * Format: double
             * @description The time to measure deadlines by, in Unix seconds, since a player's own clock may be hours out.
             */
            now: number;
            /** @description The accounts that have sent or been sent tokens since the last message. */
            paid: components["schemas"]["Address"][];
            /**
             * @description The best chain's blocks with events that the index lacks. One that is no longer listed has
             *     been indexed or dropped.
             */
            unindexed: components["schemas"]["Hash"][];
        };
        /** @enum {string} */
        NextStep: "accept" | "reveal" | "move" | "play" | "close";
        /** @description One value of a trait. */
        Odds: components["schemas"]["Trait"] & {
            /**
             * Format: double
             * @description Its share of the set's cards that have the trait, from 0 to 1.
             */
            expected: number;
        };
        /** @description What the openings of duels and of matches both say. */
        OfferFields: {
            /**
             * Format: int64
             * @description The last second to accept.
             */
            deadline: number;
            deck: string | null;
            /** Format: int32 */
            might: number | null;
            /** Format: int32 */
            might_cap: number | null;
            opener: components["schemas"]["Address"];
            opponent: null | components["schemas"]["Address"];
            stake: components["schemas"]["Money"];
        };
        Offers: {
            floor: null | components["schemas"]["Money"];
            /** Format: int32 */
            for_sale: number;
        };
        OpenedContest: {
            final: boolean;
            /**
             * Format: int32
             * @description Null while the best block has none. It may change until it is final.
             */
            id: number | null;
        };
        /** @description Part of a list. */
        Page_Bout: {
            items: {
                first: components["schemas"]["Contender"];
                /** @description Its place in the round, from 0. */
                index: number;
                /**
                 * Format: int32
                 * @description From 1.
                 */
                round: number;
                second: null | components["schemas"]["Contender"];
                /**
                 * Format: int32
                 * @description The chance that `first` had.
                 */
                win_percent: number;
                /** @description 0 for `first`, or 1 for `second`. */
                winner: components["schemas"]["Side"];
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Card: {
            items: (components["schemas"]["Entrant"] & components["schemas"]["Holding"] & {
                /**
                 * Format: int32
                 * @description The card that it was fused or evolved into.
                 */
                became: number | null;
                burned: boolean;
                /** @description The cards that were fused or evolved into it. */
                made_from: number[];
                minted: components["schemas"]["Minted"];
                record: components["schemas"]["Record"];
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_CatalogueCard: {
            items: (components["schemas"]["Face"] & {
                /**
                 * Format: int32
                 * @description Its id under `/v1/cards`, once it is minted.
                 */
                id: number | null;
                minted: boolean;
                /** Format: int32 */
                rarity_score: number;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Challenge: {
            items: {
                account: components["schemas"]["Address"];
                deck: string;
                /**
                 * Format: int32
                 * @description Its request's.
                 */
                id: number;
                requested: components["schemas"]["Moment"];
                seed: null | components["schemas"]["Seed"];
                status: components["schemas"]["ChallengeStatus"];
                winner: null | components["schemas"]["Side"];
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Craft: {
            items: {
                /**
                 * @description The cards to burn. The new card inherits their primary elements, and the first card given
                 *     sets its own primary.
                 */
                inputs: components["schemas"]["CraftInput"][];
                /** @description The new card's possible tiers. Its stats are rolled afresh. */
                odds: components["schemas"]["TierOdds"][];
                /** @description The `type` of the action that performs it. */
                recipe: components["schemas"]["CraftKind"];
                /** @description The tier of the cards that are burned. */
                tier: components["schemas"]["Tier"];
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Event: {
            items: (components["schemas"]["EventFields"] & {
                /** Format: int32 */
                block: number;
                /** @description `tournament_drawn`, on an offer that lapsed because its card won a prize. */
                cause?: string;
                /**
                 * Format: int64
                 * @description From 1, and the same in every index of the deployment.
                 */
                id: number;
                /**
                 * @description On any event of a duel or a match: the opener, and the accepter or null. On a ladder's fight:
                 *     the entrant and the rival. On an offer or a challenge: the seller or the player.
                 */
                players?: (null | components["schemas"]["Address"])[];
                /** @description What the card won, on a `tournament_drawn` in a list of one card's events. */
                prize?: components["schemas"]["Money"];
                /** Format: int64 */
                time: number;
                /** @description The block and the transaction's index in it, as explorers name them: `1234-2`. */
                transaction: string;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Holder: {
            items: {
                address: components["schemas"]["Address"];
                /** Format: int32 */
                cards: number;
                /** Format: int64 */
                fame: number;
                name: string | null;
                /**
                 * Format: int32
                 * @description Its place in the list, from 1.
                 */
                rank: number;
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_NamedAccount: {
            items: {
                address: components["schemas"]["Address"];
                name: string;
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Place: {
            items: (components["schemas"]["Rating"] & {
                /**
                 * Format: int32
                 * @description From 1, as on the season's leaderboard.
                 */
                rank: number;
                /** Format: int32 */
                season: number;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_RatedFight: {
            items: (components["schemas"]["LadderSummary"] & {
                /** @description What the players call themselves now. Names are not unique. */
                entrant_name: string | null;
                fought: components["schemas"]["Moment"];
                rating_changes: number[];
                /** @description Each side's Elo in the season, just after the fight. */
                ratings_after: number[];
                rival_name: string | null;
                /** Format: int32 */
                season: number;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Request: {
            items: (components["schemas"]["WorkSummary"] & {
                account: components["schemas"]["Address"];
                /** @description The cards that it used up. A refund gives them back, and leaves none here. */
                burned: number[];
                /** @description The cards that it made. */
                cards: number[];
                /** @description What its settler is credited. */
                fee: components["schemas"]["Money"];
                /** Format: int32 */
                id: number;
                kind: components["schemas"]["RequestKind"];
                requested: components["schemas"]["Moment"];
                /**
                 * Format: int64
                 * @description The beacon round that seeds it.
                 */
                round: number;
                seed: null | components["schemas"]["Seed"];
                status: components["schemas"]["RequestStatus"];
                /** Format: int32 */
                tournament: number | null;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Sale: {
            items: (components["schemas"]["Moment"] & {
                buyer: components["schemas"]["Address"];
                /** Format: int32 */
                card: number;
                /**
                 * Format: int64
                 * @description That of its `sold` event.
                 */
                id: number;
                /** @description The card's. */
                name: string;
                price: components["schemas"]["Money"];
                /** @description The part of the price that the seller did not get. */
                royalty: components["schemas"]["Money"];
                seller: components["schemas"]["Address"];
                set: components["schemas"]["CardSet"];
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_Tournament: {
            items: {
                champion: null | components["schemas"]["Contender"];
                /**
                 * Format: int32
                 * @description So many of the oldest Gabimon take part.
                 */
                entrants: number;
                /** Format: int32 */
                id: number;
                pot: components["schemas"]["Money"];
                /** @description Largest first. */
                prizes: components["schemas"]["Prize"][];
                /** Format: int32 */
                request: number;
                requested: components["schemas"]["Moment"];
                /** Format: int32 */
                rounds: number;
                seed: null | components["schemas"]["Seed"];
                status: components["schemas"]["TournamentStatus"];
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_TraitMarket: {
            items: (components["schemas"]["Trait"] & components["schemas"]["Offers"] & components["schemas"]["Trade"])[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Part of a list. */
        Page_WinRate: {
            items: (components["schemas"]["Trait"] & components["schemas"]["Record"] & {
                /**
                 * Format: double
                 * @description The share of their fights that they won, from 0 to 1. It is null until they have had one.
                 */
                win_rate: number | null;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        };
        /** @description Those of the account's cards that are alike. */
        PeerGroup: {
            basis: null | components["schemas"]["Basis"];
            /** Format: int32 */
            cards: number;
            cheapest_offer: null | components["schemas"]["Money"];
            each: null | components["schemas"]["Money"];
            /** @description The card filters that find cards like them, as a query string. */
            like: string;
            median_sale: null | components["schemas"]["Money"];
            /** @description How many sales that is the median of. */
            sales: number;
        };
        /** @description Its details are null if a block has settled it before the request itself is final. */
        PendingRequest: components["schemas"]["WorkSummary"] & {
            account: null | components["schemas"]["Address"];
            /**
             * Format: int32
             * @description How many requests are before it.
             */
            ahead: number | null;
            /**
             * Format: int64
             * @description When its round is published.
             */
            due: number | null;
            /** @description Whether the request is final. */
            final: boolean;
            /** Format: int32 */
            id: number;
            kind: null | components["schemas"]["RequestKind"];
            /** Format: int64 */
            round: number | null;
        };
        /** @description Where an account stands on a ladder, or where it finished. */
        Place: components["schemas"]["Rating"] & {
            /**
             * Format: int32
             * @description From 1, as on the season's leaderboard.
             */
            rank: number;
            /** Format: int32 */
            season: number;
        };
        /** @description A Polymorph becomes a different wild monster in each fight, so it has no stats. */
        PolymorphFace: {
            /** @enum {string} */
            class: "polymorph";
            dna: components["schemas"]["Dna"];
            gender: components["schemas"]["Gender"];
            /** Format: int32 */
            height: number;
            /** Format: int32 */
            level: number;
            move: string;
            rarity: null;
            /** Format: int32 */
            starting_level: number;
        };
        Predecessor: {
            /**
             * Format: int32
             * @description The highest card id that the predecessor had when it was named.
             */
            cards: number;
            /** @description Whether the copy has reached `cards`, which opens this game. */
            complete: boolean;
            contract: components["schemas"]["Address"];
            /**
             * Format: int32
             * @description The highest id that has been copied, or that stays burned.
             */
            copied: number;
        };
        Prize: {
            amount: components["schemas"]["Money"];
            card: components["schemas"]["Contender"];
            paid_to: null | components["schemas"]["Address"];
        };
        QueueStatus: {
            /**
             * Format: int64
             * @description When the round of the queue's head is published.
             */
            due: number | null;
            /**
             * Format: int64
             * @description In seconds.
             */
            overdue: number;
            stalled: null | components["schemas"]["Stall"];
            /** Format: int32 */
            waiting: number;
        };
        QueuedRequest: (components["schemas"]["PendingRequest"] & {
            /** @enum {string} */
            status: "pending";
        }) | (components["schemas"]["SettledRequest"] & {
            /** @enum {string} */
            status: "settled";
        }) | {
            /** @description Whether the refund is final. */
            final: boolean;
            /** Format: int32 */
            id: number;
            /** @enum {string} */
            status: "refunded";
        };
        Quote: {
            /** @description The chain's fee at most, with the storage deposit. */
            fee: components["schemas"]["Money"];
            /** @description What is paid to the contract. */
            value: components["schemas"]["Money"];
        };
        /** @description Where a card's rarity score comes from. */
        Rarity: {
            /**
             * Format: int32
             * @description How many of the set's cards have them all. It is null for an Elemental, as those are rolled.
             */
            copies: number | null;
            /**
             * Format: double
             * @description The chance that a mint has all these traits at once. Each halving adds 100 to the score.
             */
            odds: number;
            /** Format: int32 */
            score: number;
            traits: components["schemas"]["Odds"][];
        };
        /** @description A ladder's fight, with what the index adds to the contract's event. */
        RatedFight: components["schemas"]["LadderSummary"] & {
            /** @description What the players call themselves now. Names are not unique. */
            entrant_name: string | null;
            fought: components["schemas"]["Moment"];
            rating_changes: number[];
            /** @description Each side's Elo in the season, just after the fight. */
            ratings_after: number[];
            rival_name: string | null;
            /** Format: int32 */
            season: number;
        };
        RatedFightInFull: components["schemas"]["RatedFight"] & {
            /** @description Each side's cards, in the order in which they fought. */
            lineups: components["schemas"]["Slot"][][];
            replay: components["schemas"]["Replay"];
        };
        /** @description An account's standing in one set. A forfeit is a loss. */
        Rating: components["schemas"]["Record"] & {
            /**
             * Format: int64
             * @description From 1500, with K = 32.
             */
            elo: number;
            set: components["schemas"]["CardSet"];
        };
        Readiness: {
            /** Format: int32 */
            block: number;
            /**
             * Format: int32
             * @description Finalized blocks that are known and not yet indexed.
             */
            lag: number;
            ready: boolean;
        };
        /** @description Results of fights. */
        Record: {
            /** Format: int32 */
            draws: number;
            /** Format: int32 */
            losses: number;
            /** Format: int32 */
            wins: number;
        };
        /** @description Why a request was refused. */
        Refusal: {
            code: components["schemas"]["Code"];
            /** @description A sentence for people. It may change, unlike `code`. */
            message: string;
            /** @description The parameter at fault, if one is. */
            parameter: string | null;
        };
        RelayedProof: {
            /** @description The hex of its SCALE bytes. Its transcript is empty if the relay holds none. */
            proof: string;
        };
        /** @description A whole fight: how it ended, and each thing that happened. */
        Replay: {
            /**
             * Format: int32
             * @description The fame that the winner earned.
             */
            fame: number;
            /** @description Each side's total HP at the end: in hundredths for Elementals, and 0 for Gabimon. */
            hp_left: number[];
            /** @description Each lane of a duel between squads. Left out of other fights. */
            lanes?: components["schemas"]["Lane"][];
            /** @description One step for each entry of the fight's log. */
            steps: components["schemas"]["Step"][];
            /**
             * Format: int32
             * @description How many turns were played.
             */
            turns: number;
            winner: null | components["schemas"]["Side"];
        };
        /** @description Something that rolls dice. Fields that don't apply to its kind are null or empty. */
        Request: components["schemas"]["WorkSummary"] & {
            account: components["schemas"]["Address"];
            /** @description The cards that it used up. A refund gives them back, and leaves none here. */
            burned: number[];
            /** @description The cards that it made. */
            cards: number[];
            /** @description What its settler is credited. */
            fee: components["schemas"]["Money"];
            /** Format: int32 */
            id: number;
            kind: components["schemas"]["RequestKind"];
            requested: components["schemas"]["Moment"];
            /**
             * Format: int64
             * @description The beacon round that seeds it.
             */
            round: number;
            seed: null | components["schemas"]["Seed"];
            status: components["schemas"]["RequestStatus"];
            /** Format: int32 */
            tournament: number | null;
        };
        /** @enum {string} */
        RequestKind: "mint" | "fuse" | "evolve" | "duel" | "challenge" | "draw" | "ladder";
        RequestResult: {
            /** Format: int32 */
            block: number;
            cards: components["schemas"]["NewCard"][];
            challenge: null | components["schemas"]["ChallengeResult"];
            duel: null | components["schemas"]["DuelResult"];
            ladder: null | components["schemas"]["LadderEntry"];
            seed: components["schemas"]["Seed"];
            tournament: null | components["schemas"]["DrawResult"];
        };
        /** @enum {string} */
        RequestStatus: "pending" | "settled" | "refunded";
        /** @description How one card fared. */
        Run: {
            bouts: components["schemas"]["Bout"][];
            card: components["schemas"]["Contender"];
            champion: boolean;
            prize: components["schemas"]["Money"];
        };
        Sale: components["schemas"]["Moment"] & {
            buyer: components["schemas"]["Address"];
            /** Format: int32 */
            card: number;
            /**
             * Format: int64
             * @description That of its `sold` event.
             */
            id: number;
            /** @description The card's. */
            name: string;
            price: components["schemas"]["Money"];
            /** @description The part of the price that the seller did not get. */
            royalty: components["schemas"]["Money"];
            seller: components["schemas"]["Address"];
            set: components["schemas"]["CardSet"];
        };
        Saved: {
            /** @description Whether an earlier request was made for it, even one that got no answer. */
            sent?: boolean;
            transaction: components["schemas"]["Transaction"];
        };
        /** @description A fight belongs to the season in which it was entered. */
        Season: {
            /**
             * Format: int32
             * @description The number of the season that is running.
             */
            current: number;
            /**
             * Format: int64
             * @description The first second of the next season.
             */
            ends: number;
            /**
             * Format: int32
             * @description From 1.
             */
            number: number;
            /**
             * Format: int64
             * @description The season's first second, in Unix time.
             */
            starts: number;
        };
        /** @description A ladder's seats, newest first. They all fit one page. */
        Seats: {
            items: {
                account: components["schemas"]["Address"];
                deck: string;
                entered: components["schemas"]["Moment"];
                /**
                 * Format: int32
                 * @description The id of the request that entered the deck.
                 */
                id: number;
                lineup: components["schemas"]["Slot"][];
                /** Format: int32 */
                might: number;
                name: string | null;
            }[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        } & {
            season: components["schemas"]["Season"];
            set: components["schemas"]["CardSet"];
        };
        Seed: string;
        SetFace: (components["schemas"]["NatomonFace"] & {
            /** @enum {string} */
            set: "natomon";
        }) | (components["schemas"]["ElementalFace"] & {
            /** @enum {string} */
            set: "elemental";
        }) | (components["schemas"]["GabimonFace"] & {
            /** @enum {string} */
            set: "gabimon";
        });
        /** @description Periods are in seconds, and `_bp` is basis points. */
        Settings: {
            bond: components["schemas"]["Money"];
            /** Format: int32 */
            delay: number;
            fees: components["schemas"]["Fees"];
            /** Format: int32 */
            pot_share_bp: number;
            prices: components["schemas"]["BySet_Money"];
            /**
             * Format: int32
             * @description Only an older game has one.
             */
            reveal_window: number | null;
            /** Format: int32 */
            royalty_bp: number;
            /** Format: int32 */
            tournament_period: number;
        };
        SettledRequest: {
            /** @description Whether the settlement is final. Its result is certain either way. */
            final: boolean;
            /** Format: int32 */
            id: number;
            result: null | components["schemas"]["RequestResult"];
        };
        /**
         * @description 0 is the opener or the challenger, and 1 their opponent.
         * @enum {integer}
         */
        Side: 0 | 1;
        SightedCards: {
            /** @description In the order of their ids. A card that the best block lacks is left out. */
            items: components["schemas"]["NewCard"][];
        };
        SightedContest: components["schemas"]["ContestSummary"] & {
            /**
             * Format: int32
             * @description The best block.
             */
            block: number;
            final_status: null | components["schemas"]["ContestStatus"];
            /**
             * @description Each side's cards, or an empty list until that side has shown them. A fought duel's are in
             *     the order in which they fought.
             */
            lineups: components["schemas"]["Slot"][][];
        };
        SightedDuel: components["schemas"]["SightedContest"] & {
            replay: null | components["schemas"]["Replay"];
            /**
             * Format: int32
             * @description The request in the queue, while the duel waits for its dice.
             */
            request: number | null;
            seed: null | components["schemas"]["Seed"];
        };
        SightedMatch: components["schemas"]["SightedContest"] & {
            /** @description What a match client takes, as the hex of its SCALE bytes. */
            sighting: string;
        };
        /** @description What a wallet gave for a payload. */
        Signed: {
            payload: components["schemas"]["SignerPayload"];
            signature: string;
            /** @description The whole transaction in hex, if the wallet returned one. */
            signed_transaction?: string | null;
        };
        /**
         * @description polkadot.js's `SignerPayloadJSON`. Pass its JSON to the wallet and back unchanged.
         *
         *     The wallet must also be told of `Wallets::extensions`.
         */
        SignerPayload: {
            address: components["schemas"]["AccountId"];
            blockHash: components["schemas"]["Hash"];
            blockNumber: string;
            era: string;
            genesisHash: components["schemas"]["Hash"];
            method: string;
            /**
             * Format: int32
             * @description Of `CheckMetadataHash`, which 0 turns off.
             */
            mode: number;
            nonce: string;
            signedExtensions: string[];
            specVersion: string;
            tip: string;
            transactionVersion: string;
            /** Format: int32 */
            version: number;
        };
        /** @description A fighter, its items and its tactic. */
        Slot: {
            card: components["schemas"]["Entrant"];
            items: components["schemas"]["Entrant"][];
            tactic: components["schemas"]["Tactic"];
        };
        /** @description One of an element's four spells. */
        Spell: {
            /** @description The element that the spell belongs to. */
            element: components["schemas"]["ElementalElement"];
            /**
             * Format: int32
             * @description From 1 to 4. Higher ranks do more damage.
             */
            rank: number;
        };
        /**
         * @description Who is holding the queue up: `keeper` if a relay has the round, and `beacon` if none has.
         * @enum {string}
         */
        Stall: "keeper" | "beacon";
        Standing: components["schemas"]["Rating"] & {
            address: components["schemas"]["Address"];
            /** Format: int64 */
            fame: number;
            name: string | null;
            /**
             * Format: int32
             * @description From 1.
             */
            rank: number;
        };
        Standings: {
            items: (components["schemas"]["Rating"] & {
                address: components["schemas"]["Address"];
                /** Format: int64 */
                fame: number;
                name: string | null;
                /**
                 * Format: int32
                 * @description From 1.
                 */
                rank: number;
            })[];
            /** @description Pass it as `cursor` for the following page. It is null on the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many items all the pages hold. It is left out unless `total=true` asks for it.
             */
            total?: number;
        } & {
            /** @description Only a ladder has one. */
            season?: components["schemas"]["Season"];
        };
        /** @enum {string} */
        Stat: "hp" | "armor" | "dodge" | "crit_chance" | "crit_damage" | "power" | "speed" | "accuracy";
        StatOrigin: {
            /**
             * Format: int32
             * @description The value that the genes give.
             */
            base: number;
            name: string;
            /**
             * Format: int32
             * @description The percentage by which the mutation or the adjustment multiplies `base`.
             */
            percent: number;
            /**
             * Format: int32
             * @description The printed value: rounded down, and within the stat's limits.
             */
            value: number;
        };
        Stats: {
            /** Format: int32 */
            block: number;
            cards: components["schemas"]["BySet_Supply"];
            /** Format: int64 */
            challenges: number;
            /** Format: int64 */
            duels: number;
            duels_by_status: {
                /** Format: int64 */
                accepted: number;
                /** Format: int64 */
                expired: number;
                /** Format: int64 */
                forfeited: number;
                /** Format: int64 */
                fought: number;
                /** Format: int64 */
                open: number;
                /** Format: int64 */
                revealed: number;
                /** Format: int64 */
                voided: number;
            };
            /** Format: int64 */
            ladder_fights: number;
            /** Format: int64 */
            matches: number;
            /**
             * Format: int64
             * @description The earliest time for its draw.
             */
            next_draw_at: number;
            /** Format: int64 */
            pending_requests: number;
            /** @description The prize money of the next tournament. */
            pot: components["schemas"]["Money"];
            /** Format: int64 */
            requests: number;
            /** Format: int64 */
            sales: number;
            /**
             * Format: int64
             * @description The chain's time at that block.
             */
            time: number;
            /** Format: int64 */
            tournaments: number;
            traits: components["schemas"]["Tally"][];
            /**
             * Format: int32
             * @description The last request that was voided, or 0. Any up to it that is pending can only be refunded.
             */
            voided_through: number;
            /** @description The sum of all sales. */
            volume: components["schemas"]["Money"];
        };
        /** @description One entry of the log. In JSON, the entry's own fields sit beside `text`. */
        Step: components["schemas"]["LogEntry"] & {
            /** @description The name of the fighter that this step brings in. Left out of other steps. */
            name?: string;
            /** @description What happened, as a sentence. */
            text: string;
        };
        /** @description The game, on the same chain, to which a game's cards have moved. */
        Successor: {
            /** @description The URL of the successor's site and API, if it has one. */
            api?: string;
            /** @description The successor's contract. */
            contract: components["schemas"]["Address"];
        };
        /** @enum {string} */
        Tactic: "first" | "second" | "best";
        Tally: components["schemas"]["Odds"] & {
            /**
             * Format: int64
             * @description How many cards have been made with it.
             */
            count: number;
            /**
             * Format: double
             * @description Their share of the cards so far that have the trait.
             */
            minted: number;
            set: components["schemas"]["CardSet"];
        };
        Task: {
            action: components["schemas"]["NextStep"];
            contest: components["schemas"]["Contest"];
            /**
             * Format: int64
             * @description Null for a match in which no clock runs.
             */
            deadline: number | null;
        };
        /** @description Each list has its soonest deadline first. */
        Tasks: {
            /** @description The contests that the account can close once their `deadline` has passed. */
            upcoming: components["schemas"]["Task"][];
            /** @description What the account can do now. */
            waiting: components["schemas"]["Task"][];
        };
        /** @enum {string} */
        Tier: "common" | "uncommon" | "rare" | "epic" | "legendary";
        /** @description The chance that the new card has this tier. */
        TierOdds: {
            /** Format: int32 */
            percent: number;
            tier: components["schemas"]["Tier"];
        };
        /** @description Save `transaction` before it is sent. */
        ToSave: {
            hash: components["schemas"]["Hash"];
            transaction: components["schemas"]["Transaction"];
        };
        ToSign: {
            /** @description The payload as bytes, in hex, for a signer that has a key and no wallet. */
            bytes: string;
            chain: components["schemas"]["WalletChain"];
            /** @description The `method` for a wallet that can't be told of the chain's extensions. */
            padded_method: string | null;
            payload: components["schemas"]["SignerPayload"];
        };
        Token: {
            /**
             * Format: int32
             * @description Those of amounts, whatever the chain's own are.
             */
            decimals: number;
            symbol: string;
        };
        Tournament: {
            champion: null | components["schemas"]["Contender"];
            /**
             * Format: int32
             * @description So many of the oldest Gabimon take part.
             */
            entrants: number;
            /** Format: int32 */
            id: number;
            pot: components["schemas"]["Money"];
            /** @description Largest first. */
            prizes: components["schemas"]["Prize"][];
            /** Format: int32 */
            request: number;
            requested: components["schemas"]["Moment"];
            /** Format: int32 */
            rounds: number;
            seed: null | components["schemas"]["Seed"];
            status: components["schemas"]["TournamentStatus"];
        };
        /** @enum {string} */
        TournamentStatus: "pending" | "drawn" | "refunded";
        Trade: {
            /**
             * Format: int64
             * @description How many sales there have ever been.
             */
            count: number;
            last_price: null | components["schemas"]["Money"];
            /** Format: int64 */
            last_sold_at: number | null;
            /** @description The sum of their prices. */
            volume: components["schemas"]["Money"];
        };
        /** @description One value of a trait. */
        Trait: {
            /** @description A species' name, as its value is a number. */
            label?: string;
            trait: string;
            /** @description A name or a number. */
            value: components["schemas"]["TraitValue"];
        };
        TraitGenes: {
            /** @description Positions in `dna`, from 0. */
            genes: number[];
            name: string;
            /** @description The stats that these genes give. */
            stats: components["schemas"]["StatOrigin"][];
        };
        /** @description The offers and sales of the cards with one value of a trait. */
        TraitMarket: components["schemas"]["Trait"] & components["schemas"]["Offers"] & components["schemas"]["Trade"];
        TraitValue: string | number;
        /** @description A signed transaction. It holds no key, and can take effect only once. */
        Transaction: {
            account: components["schemas"]["AccountId"];
            /**
             * Format: int32
             * @description Its lifetime starts at this block.
             */
            born: number;
            /** @description Where the call starts in `extrinsic`. */
            call_offset: number;
            extrinsic: string;
            /** Format: int32 */
            nonce: number;
        };
        /**
         * @description Only `final` and `dropped` end a transaction.
         * @enum {string}
         */
        TransactionStage: "sent" | "included" | "final" | "dropped";
        Waiting: {
            action: components["schemas"]["NextStep"];
            /** Format: int64 */
            deadline: number;
            duel: components["schemas"]["Contest"];
        };
        /** @description polkadot.js's `MetadataDef`, which teaches a wallet the extensions that it would leave out. */
        WalletChain: {
            chain: string;
            genesisHash: components["schemas"]["Hash"];
            icon: string;
            /** Format: int32 */
            specVersion: number;
            /** Format: int32 */
            ss58Format: number;
            /** Format: int32 */
            tokenDecimals: number;
            tokenSymbol: string;
            types: {
                [key: string]: string;
            };
            userExtensions: {
                [key: string]: components["schemas"]["WalletExtension"];
            };
        };
        /** @description The fields that an extension adds, each with the name of its type. */
        WalletExtension: {
            extrinsic: {
                [key: string]: string;
            };
            payload: {
                [key: string]: string;
            };
        };
        /** @description The sum of the records of the cards with one value of a trait. */
        WinRate: components["schemas"]["Trait"] & components["schemas"]["Record"] & {
            /**
             * Format: double
             * @description The share of their fights that they won, from 0 to 1. It is null until they have had one.
             */
            win_rate: number | null;
        };
        /** @description Fields that don't apply to a request's kind are null. */
        WorkSummary: {
            /**
             * Format: int32
             * @description How many cards the request makes.
             */
            count: number | null;
            /** Format: int32 */
            duel: number | null;
            set: null | components["schemas"]["CardSet"];
        };
        Worth: {
            /** Format: int32 */
            cards: number;
            estimate: null | components["schemas"]["Money"];
            /** @description The most valuable first. */
            groups: components["schemas"]["PeerGroup"][];
            /** @description How the estimate was made, in words. */
            method: string;
            /**
             * Format: int32
             * @description How many of them have comparable sales or offers.
             */
            valued: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/openmetrics-text": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    funds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Hex or SS58. An unmapped account's balance needs SS58. */
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Funds"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    contract_address: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Hex or SS58. */
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContractAddress"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    assemble: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Signed"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToSave"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    sighted_cards: {
        parameters: {
            query: {
                /** @description Up to 64, separated by commas. */
                ids: number[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SightedCards"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    config: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Config"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    check_deck: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DeckQuestion"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckVerdict"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    send_as_dev: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DevAction"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FinalReceipt"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    sign_as_dev: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DevAction"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToSave"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    duel_of: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Hex or SS58. */
                opener: string;
                commitment: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenedContest"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    sighted_duel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SightedDuel"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    faucet_state: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FaucetState"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    drip: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DripRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DripSent"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    live_feed: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The WebSocket is open. */
            101: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    finished_matches: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FinishedMatch"][];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    follow: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Saved"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Followed"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    genes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                height: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Genes"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    match_of: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Hex or SS58. */
                opener: string;
                /** @description The match key's address. In an older game, the deck's commitment. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenedContest"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    sighted_match: {
        parameters: {
            query?: {
                /** @description The length of the caller's transcript. The sighting has the recorded one only if that is longer. */
                held?: number;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SightedMatch"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    relayed_proof: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelayedProof"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    match_relay: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The WebSocket is open. */
            101: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    prepare: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountAction"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToSign"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    quote: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountAction"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Quote"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    queued_request: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueuedRequest"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    chain_status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChainStatus"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    submit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Signed"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FinalReceipt"];
                };
            };
            /** @description A failure. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailureBody"];
                };
            };
        };
    };
    ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            503: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    accounts: {
        parameters: {
            query?: {
                /** @description `cards` or `fame`, with `-` before it for highest first. The default is `-cards`. */
                sort?: string;
                /** @description Ranks only these addresses, among themselves. They are separated by commas, and about 80 fit a URL. */
                accounts?: string[];
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Holder"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    account: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Hex in any case, or SS58 with any prefix. */
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    forge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Craft"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    inbox: {
        parameters: {
            query?: {
                /** @description Only what happened after the event with this id. */
                after?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path: {
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbox"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    seasons: {
        parameters: {
            query?: {
                set?: "natomon" | "elemental";
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path: {
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Place"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    worth: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Worth"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    activity: {
        parameters: {
            query?: {
                /** @description Only these types, separated by commas: `minted,sold`. */
                type?: ("transfer" | "approval" | "deployed" | "requested" | "round_verified" | "settled" | "minted" | "condition_changed" | "duel_opened" | "duel_accepted" | "duel_revealed" | "duel_fought" | "duel_closed" | "duel_voided" | "challenge_fought" | "ladder_fought" | "ladder_seated" | "tournament_drawn" | "prize_claimed" | "sponsored" | "pot_changed" | "offered" | "sold" | "credited" | "withdrawn" | "beacon_proposed" | "beacon_adopted" | "predecessor_named" | "copied" | "copied_through" | "queue_voided" | "refunded" | "restored" | "configured" | "duel_cancelled" | "paid_to" | "named" | "match_opened" | "match_cancelled" | "match_accepted" | "match_revealed" | "match_advanced" | "match_hurried" | "match_last_call" | "match_settled" | "match_closed")[];
                /** @description Only events that concern any of these addresses, separated by commas. */
                account?: string[];
                /** @description Only events that concern any of these cards, separated by commas. */
                card?: number[];
                /**
                 * @description For people to read: leaves out the transfer beside a new card or a sale, and bookkeeping
                 *     that `type` does not ask for.
                 */
                story?: boolean;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                card_type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Event"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    art_image: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                set: components["schemas"]["CardSet"];
                /** @description A height, a mint seed or a Gabimon's number. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    art_portrait: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                set: components["schemas"]["CardSet"];
                /** @description A height, a mint seed or a Gabimon's number. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cards: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
                /** @description The default is `id`. It is one of age, rarity, id, rarity_score, price, prize, wins, level, durability_left, height, fame, hp, armor, dodge, crit_chance, crit_damage, power_1, speed_1, accuracy_1, power_2, speed_2, accuracy_2, slots, starting_level, attack_hundredths, weakness_bp, strength_bp, element_bonus_bp, crit_chance_bp, element_count, spell_count, number, species, bonus, with `-` before it for highest first. */
                sort?: "age" | "-age" | "rarity" | "-rarity" | "id" | "-id" | "rarity_score" | "-rarity_score" | "price" | "-price" | "prize" | "-prize" | "wins" | "-wins" | "level" | "-level" | "durability_left" | "-durability_left" | "height" | "-height" | "fame" | "-fame" | "hp" | "-hp" | "armor" | "-armor" | "dodge" | "-dodge" | "crit_chance" | "-crit_chance" | "crit_damage" | "-crit_damage" | "power_1" | "-power_1" | "speed_1" | "-speed_1" | "accuracy_1" | "-accuracy_1" | "power_2" | "-power_2" | "speed_2" | "-speed_2" | "accuracy_2" | "-accuracy_2" | "slots" | "-slots" | "starting_level" | "-starting_level" | "attack_hundredths" | "-attack_hundredths" | "weakness_bp" | "-weakness_bp" | "strength_bp" | "-strength_bp" | "element_bonus_bp" | "-element_bonus_bp" | "crit_chance_bp" | "-crit_chance_bp" | "element_count" | "-element_count" | "spell_count" | "-spell_count" | "number" | "-number" | "species" | "-species" | "bonus" | "-bonus";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Card"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cards_csv: {
        parameters: {
            query?: {
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
                /** @description The default is `id`. It is one of age, rarity, id, rarity_score, price, prize, wins, level, durability_left, height, fame, hp, armor, dodge, crit_chance, crit_damage, power_1, speed_1, accuracy_1, power_2, speed_2, accuracy_2, slots, starting_level, attack_hundredths, weakness_bp, strength_bp, element_bonus_bp, crit_chance_bp, element_count, spell_count, number, species, bonus, with `-` before it for highest first. */
                sort?: "age" | "-age" | "rarity" | "-rarity" | "id" | "-id" | "rarity_score" | "-rarity_score" | "price" | "-price" | "prize" | "-prize" | "wins" | "-wins" | "level" | "-level" | "durability_left" | "-durability_left" | "height" | "-height" | "fame" | "-fame" | "hp" | "-hp" | "armor" | "-armor" | "dodge" | "-dodge" | "crit_chance" | "-crit_chance" | "crit_damage" | "-crit_damage" | "power_1" | "-power_1" | "speed_1" | "-speed_1" | "accuracy_1" | "-accuracy_1" | "power_2" | "-power_2" | "speed_2" | "-speed_2" | "accuracy_2" | "-accuracy_2" | "slots" | "-slots" | "starting_level" | "-starting_level" | "attack_hundredths" | "-attack_hundredths" | "weakness_bp" | "-weakness_bp" | "strength_bp" | "-strength_bp" | "element_bonus_bp" | "-element_bonus_bp" | "crit_chance_bp" | "-crit_chance_bp" | "element_count" | "-element_count" | "spell_count" | "-spell_count" | "number" | "-number" | "species" | "-species" | "bonus" | "-bonus";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Card"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card_history: {
        parameters: {
            query?: {
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Event"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card_image: {
        parameters: {
            query?: {
                /**
                 * @description It changes only the URL. A page that gives the level or the durability here makes a browser
                 *     fetch the picture again when that changes.
                 */
                v?: number;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card_metadata: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Metadata"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card_portrait: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    card_rarity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rarity"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    catalogue: {
        parameters: {
            query?: {
                /** @description `false` for the cards that are still to be had from a mint. */
                minted?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
                /** @description The default is `id`. It is one of age, rarity, id, rarity_score, price, prize, wins, level, durability_left, height, fame, hp, armor, dodge, crit_chance, crit_damage, power_1, speed_1, accuracy_1, power_2, speed_2, accuracy_2, slots, starting_level, attack_hundredths, weakness_bp, strength_bp, element_bonus_bp, crit_chance_bp, element_count, spell_count, number, species, bonus, with `-` before it for highest first. */
                sort?: "age" | "-age" | "rarity" | "-rarity" | "id" | "-id" | "rarity_score" | "-rarity_score" | "price" | "-price" | "prize" | "-prize" | "wins" | "-wins" | "level" | "-level" | "durability_left" | "-durability_left" | "height" | "-height" | "fame" | "-fame" | "hp" | "-hp" | "armor" | "-armor" | "dodge" | "-dodge" | "crit_chance" | "-crit_chance" | "crit_damage" | "-crit_damage" | "power_1" | "-power_1" | "speed_1" | "-speed_1" | "accuracy_1" | "-accuracy_1" | "power_2" | "-power_2" | "speed_2" | "-speed_2" | "accuracy_2" | "-accuracy_2" | "slots" | "-slots" | "starting_level" | "-starting_level" | "attack_hundredths" | "-attack_hundredths" | "weakness_bp" | "-weakness_bp" | "strength_bp" | "-strength_bp" | "element_bonus_bp" | "-element_bonus_bp" | "crit_chance_bp" | "-crit_chance_bp" | "element_count" | "-element_count" | "spell_count" | "-spell_count" | "number" | "-number" | "species" | "-species" | "bonus" | "-bonus";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_CatalogueCard"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    catalogue_card: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                set: components["schemas"]["CardSet"];
                /** @description A height, a mint seed or a Gabimon's number. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CatalogueCard"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    challenges: {
        parameters: {
            query?: {
                /** @description The player. */
                account?: string;
                /** @description A card that played. */
                card?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Challenge"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    challenge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChallengeInFull"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    deployment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deployment"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    duels: {
        parameters: {
            query?: {
                status?: ("open" | "accepted" | "revealed" | "fought" | "expired" | "forfeited" | "voided") | ("open" | "accepted" | "revealed" | "fought" | "expired" | "forfeited" | "voided")[];
                set?: components["schemas"]["CardSet"];
                /** @description Either player, or the named opponent. */
                account?: string;
                /** @description Only where `account` met this address, which also gives the page a `record`. */
                versus?: string;
                /** @description A card that played. */
                card?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContestPage"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    duels_csv: {
        parameters: {
            query?: {
                status?: ("open" | "accepted" | "revealed" | "fought" | "expired" | "forfeited" | "voided") | ("open" | "accepted" | "revealed" | "fought" | "expired" | "forfeited" | "voided")[];
                set?: components["schemas"]["CardSet"];
                /** @description Either player, or the named opponent. */
                account?: string;
                /** @description Only where `account` met this address, which also gives the page a `record`. */
                versus?: string;
                /** @description A card that played. */
                card?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    duel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContestInFull"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    events: {
        parameters: {
            query?: {
                /** @description Only these types, separated by commas: `minted,sold`. */
                type?: ("transfer" | "approval" | "deployed" | "requested" | "round_verified" | "settled" | "minted" | "condition_changed" | "duel_opened" | "duel_accepted" | "duel_revealed" | "duel_fought" | "duel_closed" | "duel_voided" | "challenge_fought" | "ladder_fought" | "ladder_seated" | "tournament_drawn" | "prize_claimed" | "sponsored" | "pot_changed" | "offered" | "sold" | "credited" | "withdrawn" | "beacon_proposed" | "beacon_adopted" | "predecessor_named" | "copied" | "copied_through" | "queue_voided" | "refunded" | "restored" | "configured" | "duel_cancelled" | "paid_to" | "named" | "match_opened" | "match_cancelled" | "match_accepted" | "match_revealed" | "match_advanced" | "match_hurried" | "match_last_call" | "match_settled" | "match_closed")[];
                /** @description Only events that concern any of these addresses, separated by commas. */
                account?: string[];
                /** @description Only events that concern any of these cards, separated by commas. */
                card?: number[];
                /**
                 * @description For people to read: leaves out the transfer beside a new card or a sale, and bookkeeping
                 *     that `type` does not ask for.
                 */
                story?: boolean;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                card_type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
                /** @description Start after this event. */
                after?: number;
                /** @description Start after this block, such as an answer's `X-Indexed-Block`. 0 is the beginning. */
                after_block?: number;
            };
            header?: {
                /** @description Wins over both `after` parameters. */
                "Last-Event-ID"?: number | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Event"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    ladder: {
        parameters: {
            query?: {
                set?: "natomon" | "elemental";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seats"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    ladder_fights: {
        parameters: {
            query?: {
                set?: "natomon" | "elemental";
                /** @description The entrant or the rival. */
                account?: string;
                /** @description Only the fights of this season, from 1. */
                season?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_RatedFight"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    ladder_fight: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RatedFightInFull"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    leaderboard: {
        parameters: {
            query?: {
                /** @description The default is `fame`. */
                by?: "fame" | "elo" | "match_elo" | "ladder";
                /** @description Whose Elo. The default is `natomon`. */
                set?: components["schemas"]["CardSet"];
                /** @description A ladder's season, from 1. The default is the running one. */
                season?: number;
                /** @description Ranks only these addresses, among themselves. They are separated by commas, and about 80 fit a URL. */
                accounts?: string[];
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Standings"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    market: {
        parameters: {
            query: {
                set: components["schemas"]["CardSet"];
                /** @description One of the set's traits, or `set` for a single row. The default is `class`, `tier` or `type`. */
                by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TraitMarket"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    matches: {
        parameters: {
            query?: {
                status?: ("open" | "accepted" | "playing" | "settled" | "expired" | "forfeited") | ("open" | "accepted" | "playing" | "settled" | "expired" | "forfeited")[];
                set?: components["schemas"]["CardSet"];
                /** @description Either player, or the named opponent. */
                account?: string;
                /** @description Only where `account` met this address, which also gives the page a `record`. */
                versus?: string;
                /** @description A card that played. */
                card?: number;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContestPage"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    one_match: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContestInFull"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    names: {
        parameters: {
            query: {
                /** @description Addresses in hex or SS58, separated by commas. About 80 fit a URL. */
                accounts: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_NamedAccount"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    requests: {
        parameters: {
            query?: {
                /** @description Who made it. */
                account?: string;
                status?: components["schemas"]["RequestStatus"];
                kind?: components["schemas"]["RequestKind"];
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Request"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    request: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Request"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sales: {
        parameters: {
            query?: {
                /** @description The seller or the buyer. */
                account?: string;
                /** @description The card that was sold. */
                card?: number;
                /** @description Only cards like the one with this id, as an estimate of its worth compares them. */
                like?: number;
                /** @description `time` or `price`, with `-` before it for highest first. The default is `-time`. */
                sort?: string;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Sale"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sales_csv: {
        parameters: {
            query?: {
                /** @description The seller or the buyer. */
                account?: string;
                /** @description The card that was sold. */
                card?: number;
                /** @description Only cards like the one with this id, as an estimate of its worth compares them. */
                like?: number;
                /** @description `time` or `price`, with `-` before it for highest first. The default is `-time`. */
                sort?: string;
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                set?: components["schemas"]["CardSet"];
                /** @description Held by this address, in hex or SS58. */
                owner?: string;
                /** @description With these ids, separated by commas. */
                ids?: number[];
                /** @description Made by this request. */
                request?: number;
                for_sale?: boolean;
                /** @description Whether it has an unclaimed prize. */
                has_prize?: boolean;
                /** @description `true` for burned cards only. `/v1/cards` leaves them out by default. */
                burned?: boolean;
                /** @description The card's name contains each of these words, in any letter case. */
                q?: string;
                /** @description Any of monster, item. */
                kind?: ("monster" | "item")[];
                /** @description Any of dragon, unicorn, gryphon, phoenix, kraken, hydra, manticore, minotaur, polymorph, god, sunglasses, shield, sword, crown, necklace, ring, artefact. */
                class?: ("dragon" | "unicorn" | "gryphon" | "phoenix" | "kraken" | "hydra" | "manticore" | "minotaur" | "polymorph" | "god" | "sunglasses" | "shield" | "sword" | "crown" | "necklace" | "ring" | "artefact")[];
                /** @description Any of male, female. */
                gender?: ("male" | "female")[];
                /** @description Any of common, rare, legendary. */
                rarity?: ("common" | "rare" | "legendary")[];
                /** @description Any of fire, water, grass, normal, earth, air. */
                element?: ("fire" | "water" | "grass" | "normal" | "earth" | "air")[];
                /** @description Any of none, giant, armored, berserk, phantom, swift, sniper, chameleon, golden. */
                mutation?: ("none" | "giant" | "armored" | "berserk" | "phantom" | "swift" | "sniper" | "chameleon" | "golden")[];
                /** @description Any of false, true. */
                albino?: ("false" | "true")[];
                /** @description Any of common, uncommon, rare, epic, legendary. */
                tier?: ("common" | "uncommon" | "rare" | "epic" | "legendary")[];
                /** @description Any of aerial, combat, common, draco, earth, flame, frost, neuro, hydro, insect, nature, rock, soul, volt, venom. */
                type?: ("aerial" | "combat" | "common" | "draco" | "earth" | "flame" | "frost" | "neuro" | "hydro" | "insect" | "nature" | "rock" | "soul" | "volt" | "venom")[];
                /** @description Any of none, poisoned, paralyzed, burnt, frozen, confused, scared, super, love, bronze, silver, gold. */
                version?: ("none" | "poisoned" | "paralyzed" | "burnt" | "frozen" | "confused" | "scared" | "super" | "love" | "bronze" | "silver" | "gold")[];
                /** @description Any of false, true. */
                shiny?: ("false" | "true")[];
                /** @description Any of false, true. */
                legendary?: ("false" | "true")[];
                /** @description At least this. */
                min_id?: number;
                /** @description At most this. */
                max_id?: number;
                /** @description At least this. */
                min_rarity_score?: number;
                /** @description At most this. */
                max_rarity_score?: number;
                /** @description At least this. */
                min_price?: string;
                /** @description At most this. */
                max_price?: string;
                /** @description At least this. */
                min_prize?: string;
                /** @description At most this. */
                max_prize?: string;
                /** @description At least this. */
                min_wins?: number;
                /** @description At most this. */
                max_wins?: number;
                /** @description At least this. */
                min_level?: number;
                /** @description At most this. */
                max_level?: number;
                /** @description At least this. */
                min_durability_left?: number;
                /** @description At most this. */
                max_durability_left?: number;
                /** @description Any of these numbers, separated by commas. */
                height?: number[];
                /** @description At least this. */
                min_height?: number;
                /** @description At most this. */
                max_height?: number;
                /** @description Any of these numbers, separated by commas. */
                fame?: number[];
                /** @description At least this. */
                min_fame?: number;
                /** @description At most this. */
                max_fame?: number;
                /** @description Any of these numbers, separated by commas. */
                hp?: number[];
                /** @description At least this. */
                min_hp?: number;
                /** @description At most this. */
                max_hp?: number;
                /** @description Any of these numbers, separated by commas. */
                armor?: number[];
                /** @description At least this. */
                min_armor?: number;
                /** @description At most this. */
                max_armor?: number;
                /** @description Any of these numbers, separated by commas. */
                dodge?: number[];
                /** @description At least this. */
                min_dodge?: number;
                /** @description At most this. */
                max_dodge?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance?: number[];
                /** @description At least this. */
                min_crit_chance?: number;
                /** @description At most this. */
                max_crit_chance?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_damage?: number[];
                /** @description At least this. */
                min_crit_damage?: number;
                /** @description At most this. */
                max_crit_damage?: number;
                /** @description Any of these numbers, separated by commas. */
                power_1?: number[];
                /** @description At least this. */
                min_power_1?: number;
                /** @description At most this. */
                max_power_1?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_1?: number[];
                /** @description At least this. */
                min_speed_1?: number;
                /** @description At most this. */
                max_speed_1?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_1?: number[];
                /** @description At least this. */
                min_accuracy_1?: number;
                /** @description At most this. */
                max_accuracy_1?: number;
                /** @description Any of these numbers, separated by commas. */
                power_2?: number[];
                /** @description At least this. */
                min_power_2?: number;
                /** @description At most this. */
                max_power_2?: number;
                /** @description Any of these numbers, separated by commas. */
                speed_2?: number[];
                /** @description At least this. */
                min_speed_2?: number;
                /** @description At most this. */
                max_speed_2?: number;
                /** @description Any of these numbers, separated by commas. */
                accuracy_2?: number[];
                /** @description At least this. */
                min_accuracy_2?: number;
                /** @description At most this. */
                max_accuracy_2?: number;
                /** @description Any of these numbers, separated by commas. */
                slots?: number[];
                /** @description At least this. */
                min_slots?: number;
                /** @description At most this. */
                max_slots?: number;
                /** @description Any of these numbers, separated by commas. */
                starting_level?: number[];
                /** @description At least this. */
                min_starting_level?: number;
                /** @description At most this. */
                max_starting_level?: number;
                /** @description Any of these numbers, separated by commas. */
                attack_hundredths?: number[];
                /** @description At least this. */
                min_attack_hundredths?: number;
                /** @description At most this. */
                max_attack_hundredths?: number;
                /** @description Any of these numbers, separated by commas. */
                weakness_bp?: number[];
                /** @description At least this. */
                min_weakness_bp?: number;
                /** @description At most this. */
                max_weakness_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                strength_bp?: number[];
                /** @description At least this. */
                min_strength_bp?: number;
                /** @description At most this. */
                max_strength_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_bonus_bp?: number[];
                /** @description At least this. */
                min_element_bonus_bp?: number;
                /** @description At most this. */
                max_element_bonus_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                crit_chance_bp?: number[];
                /** @description At least this. */
                min_crit_chance_bp?: number;
                /** @description At most this. */
                max_crit_chance_bp?: number;
                /** @description Any of these numbers, separated by commas. */
                element_count?: number[];
                /** @description At least this. */
                min_element_count?: number;
                /** @description At most this. */
                max_element_count?: number;
                /** @description Any of these numbers, separated by commas. */
                spell_count?: number[];
                /** @description At least this. */
                min_spell_count?: number;
                /** @description At most this. */
                max_spell_count?: number;
                /** @description Any of these numbers, separated by commas. */
                number?: number[];
                /** @description At least this. */
                min_number?: number;
                /** @description At most this. */
                max_number?: number;
                /** @description Any of these numbers or names. */
                species?: (number | string)[];
                /** @description At least this. */
                min_species?: number;
                /** @description At most this. */
                max_species?: number;
                /** @description Any of these numbers, separated by commas. */
                bonus?: number[];
                /** @description At least this. */
                min_bonus?: number;
                /** @description At most this. */
                max_bonus?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    stats: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stats"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    tournaments: {
        parameters: {
            query?: {
                /** @description At this Unix time or later. */
                since?: number;
                /** @description At this Unix time or earlier. */
                until?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Tournament"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    tournament: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    tournament_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
                /** @description The card's id. */
                card: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    tournament_round: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The previous page's `next`. */
                cursor?: string;
                /** @description `true` also counts the whole list, which takes longer the longer it is. */
                total?: boolean;
            };
            header?: never;
            path: {
                id: number;
                /** @description From 1. */
                round: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Bout"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    win_rates: {
        parameters: {
            query: {
                set: components["schemas"]["CardSet"];
                /** @description One of the set's traits, or `set` for a single row. The default is `class`, `tier` or `type`. */
                by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WinRate"];
                };
            };
            /** @description A refusal. */
            default: {
                headers: {
                    /** @description The block whose state this is. */
                    "x-indexed-block"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
}

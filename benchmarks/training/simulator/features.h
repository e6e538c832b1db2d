/* The features of bots/generalist/, which says what each one measures. `Simulator` compares the
   two before every run. */

enum { COUNTING_FEATURES = 176, TABLE_FEATURES = 28, LARGEST_GROUPED = 14 };

/* The end of a turn, or with `blind` a draw from the stock whose card is not yet seen. */
typedef struct { const Lay *lay; int taken, blind, discard; } Ending;

/* What is the same for every ending of one decision. */
typedef struct {
    Cards known, known_to_any, unseen;
    float likely[104], worth[104], table[TABLE_FEATURES], mean_hand;
    int stock_known, stock[54]; /* The top card first. */
} Survey;

static void survey_stock(const Round *round, Survey *survey) {
    survey->stock_known = 0;
    for (int at = round->stock_size; round->stock_is_known && at--;)
        survey->stock[survey->stock_known++] = round->stock[at];
    if (!round->stock_size && !rules.reshuffle && !rules.ends_with_stock)
        for (int at = 0; at < round->pile_size; at++)
            survey->stock[survey->stock_known++] = round->pile[at];
}

static void survey_table(const Round *round, Survey *survey) {
    int players = round->players, next = (round->seat + 1) % players, fewest = 99;
    Cards placed = round->hand[round->seat] | on_top(round, round->pile_size), latest = 0;
    survey->known_to_any = 0;
    for (int seat = 0; seat < players; seat++) {
        placed |= round->laid[seat];
        if (seat != round->seat) survey->known_to_any |= round->known[seat];
    }
    survey->known = round->known[next];
    survey->unseen = pack() & ~placed & ~survey->known_to_any;
    survey_stock(round, survey);

    Cards unplaced = survey->unseen;
    for (int at = 0; round->stock_is_known && at < round->stock_size; at++)
        unplaced &= ~ONE(round->stock[at]);
    float usual = points(unplaced) / MAX(COUNT(unplaced), 1);
    float hands = 0, have_laid = 0, next_hand = 0, thrown = 0;
    for (int later = players - 1; later; later--) {
        int seat = (round->seat + later) % players;
        int hidden = COUNT(round->hand[seat]) - COUNT(round->known[seat]);
        next_hand = points(round->known[seat]) + usual * hidden;
        hands += next_hand;
        have_laid += round->laid[seat] != 0;
        fewest = MIN(fewest, COUNT(round->hand[seat]));
    }
    survey->mean_hand = hands / (players - 1);

    int throws = MIN(round->thrown_count[next], 6);
    for (int at = 0; at < throws; at++) {
        thrown += rules.worth[round->thrown[next][at]];
        if (at < 3) latest |= ONE(round->thrown[next][at]);
    }
    int size = COUNT(round->hand[next]), hidden = size - COUNT(survey->known);
    Cards unwanted = partners(latest) & survey->unseen;
    float share = hidden / MAX(COUNT(survey->unseen) - 0.5f * COUNT(unwanted), 1.0f);
    for (int at = 0; at < rules.trio_count; at++) {
        survey->worth[at] = points(rules.trios[at]);
        survey->likely[at] = 1;
        EACH(card, rules.trios[at] & survey->unseen)
            survey->likely[at] *= MAX(1e-4f, MIN(unwanted & ONE(card) ? share / 2 : share, 1.0f));
    }
    float table[TABLE_FEATURES] = {
        players == 2, players == 3, players, rules.long_runs, rules.throw_back,
        rules.aces != ACES_LOW, rules.jokers, rules.joker_swap ? rules.jokers : 0, rules.deep_draw,
        rules.meld_first, rules.last_discard, rules.ends_with_stock, rules.in_fives,
        COUNT(survey->unseen & JOKERS), sqrtf(size), size == 1, size == 2, size == 3,
        sqrtf(fewest), fewest <= 2, next_hand, survey->mean_hand, hidden, have_laid / (players - 1),
        round->meld_count, throws ? (rules.worth[round->thrown[next][0]] + 7) / 2.0f : 7,
        (thrown + 7) / (throws + 1), MIN((float)round->actions / players, 40.0f)};
    memcpy(survey->table, table, sizeof table);
}

/* ---- counting.py ---- */

static void count_melds(const Round *round, const Survey *survey, Ending ending, float *row) {
    static const int first_kind[4][4] = {{0, 4, 7, 9}, {10, 13, 15}, {16, 18}, {19}};
    Cards top = ending.discard == NO_CARD ? 0 : ONE(ending.discard), pile = top;
    Cards hand = ending.lay->rest & ~top, fitting = ending.lay->fitting;
    int below = round->pile_size - ending.taken, stock = round->stock_size - ending.blind;
    if (stock < 0) {
        stock = below - 1;
        below = 0;
    }
    float depth[54], haul[54], hauled = points(top);
    if (top) {
        depth[ending.discard] = 1;
        haul[ending.discard] = hauled;
    }
    for (int at = below; at--;) {
        int card = round->pile[at];
        pile |= ONE(card);
        depth[card] = below - at + !ending.blind;
        hauled += rules.worth[card];
        haul[card] = hauled;
    }

    Cards ready = 0, diggable = 0, paired = 0, half_dug = 0, their_meld = 0, their_dig = 0;
    Cards gone = ~(hand | pile | survey->known | survey->unseen);
    float soon[54] = {0}, fed[54] = {0}, theirs[54] = {0}, lone[54] = {0};
    memset(row, 0, COUNTING_FEATURES * sizeof(float));
    for (int at = 0; at < rules.trio_count; at++) {
        Cards trio = rules.trios[at];
        if (trio & gone) continue;
        int held = COUNT(trio & hand), piled = COUNT(trio & pile);
        int known = COUNT(trio & survey->known);
        int kind = first_kind[held][piled] + known;
        float chance = held ? 1 : survey->likely[at], with_top = trio & top ? chance : 0;
        row[kind] += chance;
        row[20 + kind] += chance * survey->worth[at];
        row[40 + kind] += with_top;
        EACH(card, trio & pile) {
            row[60 + kind] += chance * depth[card];
            soon[card] += !known && held + piled == 2;
            theirs[card] += held ? 0 : chance;
            fed[card] += held ? 0 : with_top;
        }
        ready |= held == 3 ? trio : 0;
        diggable |= held < 3 && held + piled == 3 ? trio : 0;
        paired |= held == 2 && !piled && !known ? trio : 0;
        half_dug |= held == 1 && piled == 1 && !known ? trio : 0;
        their_meld |= known == 3 ? trio : 0;
        their_dig |= piled + known == 3 ? trio : 0;
        if (held == 1 && !piled && !known) lone[LOWEST(trio & hand)]++;
    }

    Cards loose = hand & ~ready & ~fitting, unseen = survey->unseen;
    Cards groups[16] = {
        hand, hand & ready, hand & fitting, loose & diggable, loose & paired, loose & half_dug, 0,
        loose & ~(diggable | paired | half_dug), loose, top, top & fitting, pile, unseen & paired,
        unseen & half_dug, unseen & fitting, survey->known & (their_meld | fitting)};
    float *sizes = row + 80, *worths = row + 96;
    for (int at = 0; at < 16; at++) {
        sizes[at] = COUNT(groups[at]);
        worths[at] = points(groups[at]);
    }
    EACH(card, loose) {
        sizes[6] += MIN(lone[card] / 4, 1.0f);
        worths[6] += MIN(lone[card] / 4, 1.0f) * rules.worth[card];
    }
    EACH(card, pile) {
        float digs[] = {(diggable | fitting) >> card & 1, soon[card] / 4,
                        (their_dig | fitting) >> card & 1, fed[card], theirs[card]};
        for (int at = 0; at < 5; at++) {
            float dig = MIN(digs[at], 1.0f);
            row[112 + at] = MAX(row[112 + at], dig * haul[card]);
            row[117 + at] += dig * haul[card];
            row[122 + at] = MAX(row[122 + at], dig * depth[card]);
        }
    }
    int size = COUNT(hand), spare = COUNT(loose), idle = ending.lay->actions ? 0 : round->idle + 1;
    float plain[] = {
        size == 1, size == 2, size == 3, spare == 0, spare == 1, spare == 2, spare == 3,
        COUNT(hand & JOKERS), worths[0], worths[8], worths[11], COUNT(top & JOKERS), below,
        ending.blind, stock, MAX(0, 8 - stock), stock == 0, stock == 1, ending.lay->laid != 0,
        MIN(idle, 12), MAX(0, 10 + idle - BLOCKED_AFTER)};
    for (int at = 0; at < 127; at++) row[at] = sqrtf(row[at]);
    memcpy(row + 127, plain, sizeof plain);
    memcpy(row + 148, survey->table, sizeof survey->table);
}

/* ---- outs.py ---- */

typedef struct { int count; Cards rest[4096], open[4096]; } Groupings;
typedef struct { Cards loose, winning, nearly_winning, laying, melding; } Outs;

static void add_grouping(Groupings *found, Cards rest, Cards open) {
    int at = 0;
    while (at < found->count && found->rest[at] != rest) at++;
    if (at == found->count) {
        found->rest[found->count] = rest;
        found->open[found->count++] = 0;
    }
    found->open[at] |= open;
}

static void add_meld(Groupings *found, Cards meld, Cards open) {
    for (int at = 0, before = found->count; at < before; at++)
        if (!(meld & ~found->rest[at]))
            add_grouping(found, found->rest[at] ^ meld, found->open[at] | open);
}

static void group(const Lay *lay, Groupings *found) {
    Cards hand = lay->rest, fitting = lay->fitting & ~JOKERS, melds[256];
    found->count = 0;
    add_grouping(found, hand, lay->laid || !rules.meld_first ? fitting : 0);
    if (COUNT(hand) > LARGEST_GROUPED) return;
    int count = 0;
    for (int at = 0; at < rules.trio_count; at++)
        if (!(rules.trios[at] & ~hand)) melds[count++] = rules.trios[at];
    for (int at = 0; at < count; at++) {
        Cards longer = ends((Meld){melds[at], melds[at]});
        add_meld(found, melds[at], fitting | longer);
        if (COUNT(melds[at]) < 5) EACH(card, longer & hand) melds[count++] = melds[at] | ONE(card);
    }
    EACH(joker, hand & JOKERS)
        EACH(card, hand & ~JOKERS)
            EACH(other, partners(ONE(card)) & hand & (ONE(card) - 1)) {
                Cards pair = ONE(card) | ONE(other);
                add_meld(found, pair | ONE(joker), fitting | completions(pair));
            }
}

static Outs outs_of(const Lay *lay, const Groupings *found, int discard) {
    Cards top = discard == NO_CARD ? 0 : ONE(discard), best = pack();
    Cards leaving[56] = {0}; /* By how many cards would be left unlaid. */
    for (int at = 0; at < found->count; at++) {
        if (top & ~found->rest[at]) continue;
        Cards rest = found->rest[at] ^ top, open = found->open[at];
        Cards loose = open ? rest & ~(lay->fitting | JOKERS) : rest;
        int size = COUNT(loose);
        if (size < COUNT(best) || (size == COUNT(best) && loose < best)) best = loose;
        Cards thirds = completions(loose & ~JOKERS), after[4];
        after[0] = open ? open | JOKERS | completions(rest) : 0;
        after[1] = rest & ~loose & JOKERS ? partners(loose) : 0;
        after[2] = thirds ? completions(loose) | JOKERS : 0;
        after[3] = IN_RUNS(fourth_cards, loose);
        int least = rules.last_discard && loose == rest;
        for (int gain = 0; gain < 4 && size - gain >= least; gain++)
            leaving[size - gain] |= after[gain];
        leaving[size + 1] = pack();
    }
    int fewest = COUNT(best);
    for (int left = 1; left <= MAX(fewest, 2); left++) leaving[left] |= leaving[left - 1];
    Cards others = pack() & ~(lay->rest ^ top);
    return (Outs){best, leaving[1] & others, leaving[2] & ~leaving[1] & others,
                  leaving[fewest] & others, fewest >= 2 ? leaving[fewest - 2] & others : 0};
}

static void count_outs(const Round *round, const Survey *survey, Ending ending, Outs outs,
                       float *row) {
    Cards top = ending.discard == NO_CARD ? 0 : ONE(ending.discard), next = 0, later = 0;
    Cards pile = on_top(round, round->pile_size) ^ on_top(round, ending.taken);
    int players = round->players, first = ending.blind ? 0 : players - 1;
    for (int turn = 0; turn < 3 && first + turn * players < survey->stock_known; turn++)
        *(turn ? &later : &next) |= ONE(survey->stock[first + turn * players]);
    Cards kinds[] = {outs.winning, outs.nearly_winning, outs.laying, outs.melding};
    for (int at = 0; at < 4; at++) {
        *row++ = sqrtf((float)COUNT(kinds[at] & survey->unseen) / MAX(COUNT(survey->unseen), 1));
        *row++ = sqrtf(COUNT(kinds[at] & pile));
        *row++ = sqrtf(COUNT(kinds[at] & survey->known_to_any));
        *row++ = COUNT(kinds[at] & next);
        *row++ = COUNT(kinds[at] & later);
        *row++ = COUNT(kinds[at] & top);
    }
    int loose = COUNT(outs.loose), size = COUNT(ending.lay->rest ^ top), paired = 0;
    Cards thirds = completions(outs.loose) & survey->unseen;
    EACH(card, outs.loose)
        if (thirds & ~completions(outs.loose ^ ONE(card))) paired++;
    for (int count = 0; count < 7; count++) *row++ = loose == count;
    int following = (round->seat + 1) % players, feeder = (round->seat + players - 1) % players;
    float rest[] = {
        loose, size - loose, points(outs.loose), paired, loose - paired, size == 4, size == 5,
        ending.lay->laid ? 0 : 1.0f / (1 + loose), next != 0, rules.reshuffle,
        rules.aces == ACES_ROUND, rules.hand_size, round->laid[following] != 0,
        sqrtf(COUNT(round->hand[feeder])), COUNT(survey->known_to_any & JOKERS),
        COUNT(pile & JOKERS), COUNT(top & completions(survey->known))};
    memcpy(row, rest, sizeof rest);
}

/* Endings of one lay share its groupings, so `grouped` is the lay that they were found for. */
static void describe(const Round *round, const Survey *survey, Ending ending, const Lay **grouped,
                     float *row) {
    static Groupings groupings;
    count_melds(round, survey, ending, row);
    if (FEATURES == COUNTING_FEATURES) return;
    if (*grouped != ending.lay) group(ending.lay, &groupings);
    *grouped = ending.lay;
    Outs outs = outs_of(ending.lay, &groupings, ending.discard);
    count_outs(round, survey, ending, outs, row + COUNTING_FEATURES);
}
